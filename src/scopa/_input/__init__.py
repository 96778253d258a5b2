"""From what a person types, taps or sets up, to a legal move or a valid state."""

from scopa._input.moves import Selection, exactly, resolve_move, select
from scopa._input.positions import position

__all__ = ["Selection", "exactly", "position", "resolve_move", "select"]
