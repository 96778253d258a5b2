"""How far each level's figures stray from a long search, beyond the noise of its own.

The numbers were fitted with tests/benchmarks/verdicts.py, on positions kept apart for tuning.
"""

from typing import NamedTuple

from scopa import View
from scopa._core.rules import CLASSIC
from scopa._core.worth import worth_under
from scopa.bots._evaluation import ROUGH, is_crowded


class Trust(NamedTuple):
    """In points.

    Attributes:
        kept: The share of the gap between two moves that tends to be real.
        gap_error: The standard error of a gap near zero.
        growth: What that error gains for each point of the gap.
        margin_error: The standard error of a margin.
    """

    kept: float
    gap_error: float
    growth: float
    margin_error: float

    @property
    def can_judge(self) -> bool:
        """Whether a loss of a point would stand out."""
        return self.gap_error <= 0.45


NONE = Trust(0.5, ROUGH, 0, ROUGH)
_NETWORK = Trust(1, 0.035, 0.05, 0.15)
_NETWORK_LONG_HANDS = Trust(1, 0.08, 0.15, 0.3)
_SHORT_HANDS = Trust(0.8, 0.07, 0.28, 0.6)
_SOLVED_WORLDS = Trust(0.8, 0.35, 0.25, 0.55)
_LONG_HANDS = Trust(0.4, 0.6, 0.2, 1.5)
_MAXIMS, _MAXIMS_LATE = Trust(1, 0.15, 0.2, 1.1), Trust(1, 0.4, 0.25, 0.9)
_SHORT_HAND, _LATE = 3, 18


def in_network(view: View) -> Trust:
    return _for(view, _NETWORK if max(view.hand_sizes) <= _SHORT_HAND else _NETWORK_LONG_HANDS)


def in_playouts(view: View) -> Trust:
    """Greedy play tells little of a long hand, or of the last deal, where good play is exact."""
    is_fair = view.stock_size and max(view.hand_sizes) <= _SHORT_HAND
    return _for(view, _SHORT_HANDS if is_fair else _LONG_HANDS)


def in_maxims(view: View) -> Trust:
    return _for(view, _MAXIMS_LATE if sum(view.hand_sizes) <= _LATE else _MAXIMS)


def in_solved_worlds(view: View) -> Trust:
    return _for(view, _SOLVED_WORLDS)


def _for(view: View, usual: Trust) -> Trust:
    """Errors grow with what is at stake. No search looks far from a crowded table."""
    if is_crowded(view):
        return NONE
    stakes, classic = (sum(map(abs, worth_under(rules).cards)) for rules in (view.rules, CLASSIC))
    scale = max(stakes / classic, 1)
    return usual._replace(
        gap_error=usual.gap_error * scale, margin_error=usual.margin_error * scale
    )
