"""When a match ends."""

from collections.abc import Sequence

import attrs

from scopa._core.cards.names import Style
from scopa._core.cards.wording import points_text
from scopa._core.errors import RulesError
from scopa._core.plugins.options import Configurable, built_in, flag, number
from scopa._core.plugins.protocols import EndRule
from scopa._core.words.phrases import marked, say


@built_in
@attrs.frozen(repr=False)
class Target(Configurable, EndRule):
    """The match ends after a round in which some side has reached a number of points.

    Args:
        points: The total to reach.
        lead: How far clear of every rival the winner must be. Until then, play goes on.
        lowest_wins: Whether the side at the bottom wins, as in Scopa a perdere.
        claim: Whether the seat to play may call out, by the choice `"claim"`. That ends the match
            at once. Its side wins if its total and its `certain_points` reach the target, and
            otherwise loses as by conceding.

    Raises:
        RulesError: `claim` is set where the lowest score wins.

    Examples:
        >>> rules = variants.SCOPA.with_end(points=16, lead=2)
        >>> rules.winner([17, 16]), rules.winner([18, 16])
        (None, 0)
    """

    points: int = number(11, low=1, high=1_000_000)
    lead: int = number(1, low=1, high=1000, kw_only=True)
    lowest_wins: bool = flag(False, kw_only=True)
    claim: bool = flag(False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.claim and self.lowest_wins:
            raise RulesError("reaching the target cannot be claimed where the lowest score wins")

    def winner(self, totals: Sequence[int]) -> int | None:
        """The side that has won at these totals, or `None` to play on."""
        first, second = sorted(totals, reverse=not self.lowest_wins)[:2]
        decided = max(totals) >= self.points and abs(first - second) >= self.lead
        return totals.index(first) if decided else None

    def claim_holds(self, totals: Sequence[int], side: int) -> bool:
        """Whether the side has reached the target, whatever the others have."""
        return totals[side] >= self.points

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        if self.lowest_wins:
            verdict = marked(
                "Once a side has {points} or more after a round, "
                "the side alone at the bottom wins the match."
            )
        else:
            verdict = marked(
                "Once a side has {points} or more after a round, "
                "the side alone on top wins the match."
            )
        sentences = [say(verdict, points=points_text(self.points))]
        if self.lead > 1:
            sentences.append(
                say("It must be clear by at least {points}.", points=points_text(self.lead))
            )
        sentences.append(say("Until there is one, play goes on."))
        if self.claim:
            sentences.append(
                say(
                    "The player to move may claim the match at once. Their side wins if the "
                    "points already certain bring it to {points}, and otherwise loses.",
                    points=points_text(self.points),
                )
            )
        return " ".join(sentences)
