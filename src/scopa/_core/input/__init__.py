"""From what a person types, taps or sets up, to a legal move or a valid state."""

from scopa._core.input.moves import exactly
from scopa._core.input.positions import position

__all__ = ["exactly", "position"]
