"""The coach: hints with their reasons, beliefs about the hidden cards, and reviews of games."""

from scopa.bots._analysis.belief import beliefs, believed_states
from scopa.bots._analysis.hint import Hint, hints
from scopa.bots._analysis.reviews import Decision, Review, review

__all__ = ["Decision", "Hint", "Review", "beliefs", "believed_states", "hints", "review"]
