"""Reference bots, hints, and helpers that let bots play. `import scopa` loads none of this."""

from scopa.bots._bot import Bot, BotError
from scopa.bots._expert import Expert, Hint, hints
from scopa.bots._external import external
from scopa.bots._levels import get, names
from scopa.bots._table import play_match, play_round

__all__ = [
    "Bot",
    "BotError",
    "Expert",
    "Hint",
    "external",
    "get",
    "hints",
    "names",
    "play_match",
    "play_round",
]
