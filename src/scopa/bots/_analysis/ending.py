"""One imagined end of a round, reduced to what hints and reasons need."""

from typing import NamedTuple

from scopa import RoundScore, RoundState, View
from scopa._core.rules import margin_of
from scopa.bots._evaluation import Utility


class Ending(NamedTuple):
    """For the side that is to play.

    Attributes:
        margin: The round's margin.
        utility: What the result is worth to the side.
        chance: The chance of the match, or 0 in a round played by itself.
        by_category: The margin, split among the categories.
        took_last: Whether the side made the last capture, if the round was played that far.
    """

    margin: float
    utility: float
    chance: float
    by_category: tuple[int, ...]
    took_last: bool | None


def ending_of(
    view: View,
    utility: Utility,
    score: RoundScore,
    state: RoundState | View,
    last_capturer: int | None,
) -> Ending:
    rules, side, points = view.rules, utility.side, score.points

    def lead(points: tuple[int, ...], rival: int) -> int:
        return margin_of(rules, (points[side], points[rival]), 0)

    rivals = [other for other in range(rules.sides) if other != side]
    best_rival = min(rivals, key=lambda rival: lead(points, rival))
    margin = lead(points, best_rival)
    in_match = view.totals is not None
    return Ending(
        margin=margin,
        utility=utility(score, state) if in_match else margin,
        chance=utility.chance(score, state) if in_match else 0,
        by_category=tuple(lead(category.points, best_rival) for category in score.categories),
        took_last=None if last_capturer is None else last_capturer % rules.sides == side,
    )
