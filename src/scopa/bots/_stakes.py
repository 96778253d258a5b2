"""What a round's result is worth to a side: points early in a match, the match itself later."""

from collections.abc import Sequence
from math import exp, sqrt

from scopa._game import View

_SPREAD = 1.5  # With one round to go, this lead wins about three matches in four.
_USUAL_POINTS = 2.3  # What a side scores in a round.
_MATCH_POINT = 6  # This close to the target, the round may end the match.
_WIN = 10.0


class Stakes:
    """Values finished rounds for the seat that holds a view, in points of margin."""

    def __init__(self, view: View) -> None:
        self._rules, self._totals = view.rules, view.totals
        self.side = view.turn % view.rules.sides
        target = view.rules.target
        self.match_in_play = view.totals is not None and (
            target is None or max(view.totals) + max(view.scopas) >= target - _MATCH_POINT
        )
        self._known: dict[tuple[int, ...], float] = {}

    def value(self, points: tuple[int, ...], outright: int | None) -> float:
        if outright is not None and self._totals is not None:
            return _WIN if outright == self.side else -_WIN
        if points not in self._known:
            margin = self._rules.margin(points, self.side)
            self._known[points] = (
                self._for_match(points) + margin / 100 if self.match_in_play else margin
            )
        return self._known[points]

    def _for_match(self, points: Sequence[int]) -> float:
        """From -10 for a lost match to 10 for a won one, by a rough chance of winning."""
        assert self._totals is not None
        totals = [total + gained for total, gained in zip(self._totals, points, strict=True)]
        winner = self._rules.winner(totals)
        if winner is not None:
            return _WIN if winner == self.side else -_WIN
        target = self._rules.target
        rounds_left = 3 if target is None else max(1, (target - max(totals)) / _USUAL_POINTS)
        lead = self._rules.margin(totals, self.side) / (_SPREAD * sqrt(rounds_left))
        return _WIN * (2 / (1 + exp(-max(-20, min(lead, 20)))) - 1)
