"""The order of a round's deals.

Seats play in the order in which they are dealt to. So the cards for the hands can be numbered like
the plays: the card dealt at each *place* belongs to the seat that makes the play of that number.
"""

from itertools import accumulate, pairwise

from scopa._core.checks import english_list, require_choice, require_int, require_type
from scopa._core.errors import RulesError
from scopa._core.plugins.dealing import DealRule
from scopa._core.plugins.options import each_of


class Schedule:
    """A deal's numbers, checked against the players.

    Attributes:
        sizes: The size of the hands in each deal.
        plays: The cards played in a round.
        deals: The places of each deal.
        ends: The numbers of plays that end a deal.
        deal_at: By the number of plays made, the places of the deal that is in the hands.
        hand_sizes: By dealer and by the number of plays made, how many cards each seat holds.
    """

    __slots__ = ("deal_at", "deals", "ends", "hand_sizes", "plays", "sizes")

    def __init__(self, deal: DealRule, players: int) -> None:
        _check_attributes(deal)
        self.plays = 40 - int(deal.table)
        self.sizes = _sizes(deal, players, self.plays)
        starts = accumulate((players * size for size in self.sizes), initial=0)
        self.deals = tuple(range(start, stop) for start, stop in pairwise(starts))
        self.ends = frozenset(places.stop for places in self.deals)
        self.deal_at = (*(places for places in self.deals for _ in places), self.deals[-1])
        from_leader = [
            tuple((places.stop - made + step) // players for step in range(players))
            for made, places in enumerate(self.deal_at)
        ]
        self.hand_sizes = [
            [sizes[-dealer - 1 :] + sizes[: -dealer - 1] for sizes in from_leader]
            for dealer in range(players)
        ]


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
