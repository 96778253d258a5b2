"""How many cards each deal of a round gives. The size of the stock tells which deal it is."""

from scopa._core.checks import english_list, require_choice, require_int, require_type
from scopa._core.errors import RulesError
from scopa._core.plugins.dealing import DealRule
from scopa._core.plugins.options import each_of

CUT_STOCK = 39
"""The stock while the leader looks at the cut. No deal leaves so many."""


class Schedule:
    """A deal's numbers, checked against the players.

    Attributes:
        sizes: The size of the hands in each deal.
        plays: The cards played in a round.
        current: By the size of the stock, that of the hands which were last dealt.
        upcoming: Likewise, that of the hands to be dealt next.
    """

    __slots__ = ("current", "plays", "sizes", "upcoming")

    def __init__(self, deal: DealRule, players: int) -> None:
        _check_attributes(deal)
        self.plays = left = 40 - int(deal.table)
        self.sizes = _sizes(deal, players, left)
        self.current: dict[int, int] = {CUT_STOCK: 1} if deal.cut else {}
        self.upcoming: dict[int, int] = {}
        for size in self.sizes:
            self.upcoming[left] = size
            left -= players * size
            self.current[left] = size


def _check_attributes(deal: DealRule) -> None:
    name = type(deal).__name__
    for size in each_of(deal.hand):
        require_int(size, f"{name}.hand", 1, 20, RulesError)
    require_int(deal.table, f"{name}.table", 0, 10, RulesError)
    require_choice(deal.leader, f"{name}.leader", ("rotates", "fixed"), RulesError)
    if require_type(deal.cut, bool, f"{name}.cut") and not deal.table:
        raise RulesError("the cut needs an opening table, for the card to be laid on")
    if deal.category is not None:
        require_type(deal.category, str, f"{name}.category")


def _sizes(deal: DealRule, players: int, cards: int) -> tuple[int, ...]:
    if isinstance(deal.hand, tuple):
        if players * sum(deal.hand) != cards:
            raise RulesError(
                f"deals of {english_list(deal.hand) or 'no'} cards to {players} players use "
                f"{players * sum(deal.hand)} cards, but {cards} are left after the table"
            )
        return deal.hand
    deals, left_over = divmod(cards, players * deal.hand)
    if left_over:
        raise RulesError(
            f"the {cards} cards left after the table do not deal evenly to "
            f"{players} players, {deal.hand} at a time"
        )
    return (int(deal.hand),) * int(deals)
