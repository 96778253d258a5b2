"""Check piles and counts that a caller gives."""

from collections.abc import Mapping, Sequence

from scopa._core.cards.cardset import EMPTY, CardSet
from scopa._core.checks import count_of, require_ints
from scopa._core.errors import PositionError
from scopa._core.plugins.guard import MOST_AWARDED_SCOPAS
from scopa._core.plugins.options import BUILT_IN
from scopa._core.rules.rules import Rules


def by_index(name: str, groups: Sequence[CardSet]) -> dict[str, CardSet]:
    return {f"{name}[{index}]": cards for index, cards in enumerate(groups)}


def disjoint_union(places: Mapping[str, CardSet]) -> CardSet:
    """All the cards, provided that none is in two places."""
    seen = EMPTY
    for name, cards in places.items():
        if twice := seen & cards:
            card = min(twice)
            other = next(place for place, held in places.items() if card in held)
            raise PositionError(
                f"{card} is in both {other} and {name}",
                field=other,
                cards=CardSet([card]),
                places=(other, name),
            )
        seen |= cards
    return seen


def checked_scopas(
    rules: Rules, scopas: Sequence[int] | None, piles: Sequence[CardSet]
) -> tuple[int, ...]:
    if scopas is None:
        return (0,) * len(piles)
    counts = require_ints(scopas, "scopas", len(piles), 0, PositionError)
    for side, (count, pile) in enumerate(zip(counts, piles, strict=True)):
        # A scopa takes two cards at least, but a dealer's 30 may make two from three.
        most = (len(pile) + 1) // 2
        if type(rules.deal) not in BUILT_IN:
            most += MOST_AWARDED_SCOPAS * min(len(pile), rules.deal.table)
        if count > most:
            raise PositionError(
                f"scopas[{side}] is too many for a pile of {count_of(len(pile), 'card')}",
                field=f"scopas[{side}]",
            )
    return counts


def most_scopas(rules: Rules) -> int:
    """After a sweep, a card must be laid down before there can be another."""
    plays = rules._schedule.plays - (not rules.last_play.scopa)
    awarded = 2 * getattr(rules.deal, "dealer_fifteen", False)
    if type(rules.deal) not in BUILT_IN:
        awarded = MOST_AWARDED_SCOPAS * rules.deal.table
    return max((plays + bool(rules.deal.table)) // 2, awarded + plays // 2)
