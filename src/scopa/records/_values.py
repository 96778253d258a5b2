"""The tag that gives each legal move of a position a value."""

import re
from collections.abc import Mapping

from scopa import Move, ScopaError, View, legal_moves
from scopa._core.checks import short_repr

VALUES_TAG = "MoveValues"
_NUMBER = r"[0-9]{1,4}(?:\.[0-9]{1,17})?"
_ENTRY = re.compile(rf"\s*(\S+)\s+([-+]?{_NUMBER})\s+({_NUMBER})\s*")


def values_text(values: Mapping[Move, tuple[float, float]]) -> str:
    return ", ".join(f"{move} {value:+z.2f} {error:.2f}" for move, (value, error) in values.items())


def read_values(text: str, view: View | None) -> dict[Move, tuple[float, float]]:
    moves = {str(move): move for move in legal_moves(view)} if view else {}
    if not moves:
        raise ScopaError(f"{VALUES_TAG} needs a record that ends with the hand of the seat to play")
    values = {}
    for entry in text.split(","):
        if not (found := _ENTRY.fullmatch(entry)):
            raise ScopaError(
                f"{VALUES_TAG} takes a move, its value and its error, as in 7Hx7D +1.25 0.05, "
                f"not {short_repr(entry.strip())}"
            )
        if found[1] not in moves:
            raise ScopaError(f"{VALUES_TAG} has {short_repr(found[1])} twice, or it is not legal")
        values[moves.pop(found[1])] = float(found[2]), float(found[3])
    if moves:
        raise ScopaError(f"{VALUES_TAG} lacks the legal move {next(iter(moves))}")
    return values
