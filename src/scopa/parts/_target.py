"""When a match ends."""

from collections.abc import Sequence

import attrs

from scopa._cards import Style
from scopa._plugins import Configurable, EndRule, between, flag


@attrs.frozen(repr=False)
class Target(Configurable, EndRule):
    """The match ends after a round in which some side has reached a number of points.

    Args:
        points: The total to reach.
        lead: How far clear of every rival the winner must be. Until then, play goes on.
        lowest_wins: Whether the side at the bottom wins, as in Scopa a perdere.

    Examples:
        >>> rules = variants.SCOPA.replace(end=parts.Target(16, lead=2))
        >>> rules.winner([17, 16]), rules.winner([18, 16])
        (None, 0)
    """

    points: int = attrs.field(default=11, validator=between(1, 1_000_000))
    lead: int = attrs.field(default=1, kw_only=True, validator=between(1, 1000))
    lowest_wins: bool = attrs.field(default=False, kw_only=True, validator=flag)

    def winner(self, totals: Sequence[int]) -> int | None:
        """The side that has won at these totals, or `None` to play on."""
        first, second = sorted(totals, reverse=not self.lowest_wins)[:2]
        decided = max(totals) >= self.points and abs(first - second) >= self.lead
        return totals.index(first) if decided else None

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        place = "at the bottom" if self.lowest_wins else "on top"
        clear = f" by at least {self.lead} points" * (self.lead > 1)
        return (
            f"Once a side has {self.points} or more after a round, the side alone {place}{clear} "
            "wins the match. Until there is one, play goes on."
        )
