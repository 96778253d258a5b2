"""The reference bots, from `random` to `master`."""

from scopa.bots._levels.expert import Expert
from scopa.bots._levels.master import Master
from scopa.bots._levels.names import get, names

__all__ = ["Expert", "Master", "get", "names"]
