"""From what a person types, taps or sets up, to a legal move or a valid state."""

from scopa._core.input.moves import exactly

__all__ = ["exactly"]
