"""The strongest bot. It runs on the compiled kernel, so it is imported on first use."""

from scopa.bots._master.bot import master

__all__ = ["master"]
