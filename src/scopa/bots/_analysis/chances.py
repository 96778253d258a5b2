"""The chance of the match, between rounds."""

from collections.abc import Sequence

from scopa import PositionError, Rules
from scopa._core.checks import require_ints
from scopa._core.game import resolve_dealer
from scopa._core.rules import require_rules
from scopa.bots._evaluation import equity_under


def win_chance(rules: Rules, totals: Sequence[int], dealer: int | None = None) -> tuple[float, ...]:
    """Each side's chance of the match, before a round is dealt, between equal sides.

    Args:
        rules: The variant.
        totals: The score, by side.
        dealer: The seat that deals that round. By default the last, as in `new_match`.

    Returns:
        The chances, by side. They are 1 and 0 if the totals have decided the match.

    Raises:
        ScopaError: There is not a total for each side, or no such seat.

    Examples:
        >>> from scopa import bots
        >>> ahead, behind = bots.win_chance(variants.SCOPA, (10, 7))
        >>> round(ahead, 1), round(behind, 1)
        (0.8, 0.2)
    """
    score = require_ints(totals, "totals", require_rules(rules).sides, None, PositionError)
    dealer = resolve_dealer(rules, dealer)
    return tuple(equity_under(rules).chance(score, side, dealer) for side in range(rules.sides))
