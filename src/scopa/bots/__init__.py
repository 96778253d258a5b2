"""Reference bots, analysis, and helpers that let bots play. `import scopa` loads none of this."""

from scopa.bots._analysis import (
    Decision,
    Hint,
    Review,
    beliefs,
    believed_states,
    hints,
    review,
)
from scopa.bots._bot import Bot, BotError
from scopa.bots._expert import Expert
from scopa.bots._external import external
from scopa.bots._levels import get, names
from scopa.bots._master_bot import Master
from scopa.bots._table import play_match, play_round

__all__ = [
    "Bot",
    "BotError",
    "Decision",
    "Expert",
    "Hint",
    "Master",
    "Review",
    "beliefs",
    "believed_states",
    "external",
    "get",
    "hints",
    "names",
    "play_match",
    "play_round",
    "review",
]
