"""Analysis for players: hints and their reasons, beliefs, reviews and luck."""

from scopa.bots._analysis.belief import beliefs, believed_hands, believed_states
from scopa.bots._analysis.chances import win_chance
from scopa.bots._analysis.decision import Decision
from scopa.bots._analysis.fortune import luck
from scopa.bots._analysis.hint import Hint, hints, solve
from scopa.bots._analysis.reviews import Review, review

__all__ = [
    "Decision",
    "Hint",
    "Review",
    "beliefs",
    "believed_hands",
    "believed_states",
    "hints",
    "luck",
    "review",
    "solve",
    "win_chance",
]
