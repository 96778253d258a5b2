"""Tell a match that goes nowhere from one that is only long."""

from collections.abc import Sequence

from scopa import MatchState, Rules, ScopaError
from scopa.parts import Target

_SCORELESS_ROUNDS = 100
_FRUITLESS_ROUNDS = 1_000
_ROUNDS_WITHOUT_TARGET = 10_000


def require_progress(match: MatchState) -> None:
    """Refuse to go on with a match that goes nowhere. Call it before each `next_round`."""
    if len(match.scores) % _SCORELESS_ROUNDS:  # Looking back after every round would be quadratic.
        return
    if cause := why_stalled(match.rules, [score.points for score in match.scores], match.totals):
        raise ScopaError(f"the match is going nowhere: {cause}")


def why_stalled(
    rules: Rules, points_by_round: Sequence[Sequence[int]], totals: Sequence[int]
) -> str | None:
    """Why an undecided match should be given up after these rounds, or `None` to play on."""
    played, end = len(points_by_round), rules.end
    latest = points_by_round[-_SCORELESS_ROUNDS:]
    if len(latest) == _SCORELESS_ROUNDS and not any(any(points) for points in latest):
        return f"nobody has scored in the last {_SCORELESS_ROUNDS} rounds"
    if type(end) is not Target:  # Nothing tells how near a user's own end is.
        return f"no side has won in {played} rounds" if played >= _ROUNDS_WITHOUT_TARGET else None
    if played and played % _FRUITLESS_ROUNDS == 0:
        earlier = [
            total - sum(points[side] for points in points_by_round[-_FRUITLESS_ROUNDS:])
            for side, total in enumerate(totals)
        ]
        if _points_to_go(end, totals) >= _points_to_go(end, earlier):
            return f"the last {_FRUITLESS_ROUNDS} rounds have brought no side nearer to winning"
    return None


def _points_to_go(end: Target, totals: Sequence[int]) -> int:
    """The points still needed to reach the target or to open the lead, whichever is more."""
    first, second = sorted(totals, reverse=not end.lowest_wins)[:2]
    return max(end.points - max(totals), end.lead - abs(first - second))
