"""Reference bots, analysis, and helpers that let bots play. `import scopa` loads none of this."""

from scopa._hosting import Bot, BotError, external
from scopa.bots._analysis import (
    Decision,
    Hint,
    Review,
    beliefs,
    believed_hands,
    believed_states,
    hints,
    luck,
    review,
    solve,
    win_chance,
)
from scopa.bots._levels import Expert, Master, get, names
from scopa.bots._play import advance, play_match, play_round

__all__ = [
    "Bot",
    "BotError",
    "Decision",
    "Expert",
    "Hint",
    "Master",
    "Review",
    "advance",
    "beliefs",
    "believed_hands",
    "believed_states",
    "external",
    "get",
    "hints",
    "luck",
    "names",
    "play_match",
    "play_round",
    "review",
    "solve",
    "win_chance",
]
