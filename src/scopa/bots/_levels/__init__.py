"""The reference bots, from `random` to `master`."""

from scopa.bots._levels.expert import Expert
from scopa.bots._levels.ladder import get, names
from scopa.bots._levels.master import Master

__all__ = ["Expert", "Master", "get", "names"]
