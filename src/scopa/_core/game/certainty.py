"""The points that a side cannot lose, however the round goes on."""

from collections.abc import Iterator
from itertools import accumulate, permutations, product
from operator import or_

from scopa._core.cards.cardset import ALL, CardSet, union
from scopa._core.cards.names import Rank, Suit
from scopa._core.game.score import count, count_with_the_rest, round_or_view, tally
from scopa._core.game.sheet import RoundScore
from scopa._core.game.state import MatchState, RoundState, View, declared_points
from scopa._core.plugins.options import BUILT_IN

_MOST_WAYS_LISTED = 1024


def certain_points(state: RoundState | MatchState | View) -> tuple[int, ...]:
    """The points of this round that each side is sure of, which decide a claim to the match.

    In each category they are the fewest that the side could end with, wherever the cards not yet
    captured go. So a penalty card that is still out counts against every side.

    A scoring part of your own is asked about every way to share those cards out, if there are at
    most 1,024. Until then it is asked about each card, rank and suit going its own way, about
    piles of every size, and about further scopas. It is not asked about plays still to be made.

    Args:
        state: A round, a match (for its current round), or any view.

    Returns:
        The points, by side.

    Examples:
        >>> state = scopa.position(hands=["KH", "KS"], table="", stock="", rest="piles",
        ...                        piles=["7D", ""], last_capturer=0)
        >>> scopa.certain_points(scopa.new_round()), scopa.certain_points(state)[0] > 0
        ((0, 0), True)
    """
    current = round_or_view(state)
    outcomes = list(_outcomes(current))
    return tuple(fewest_points(outcomes, side) for side in range(current.rules.sides))


def fewest_points(outcomes: list[RoundScore], side: int) -> int:
    by_category = zip(*(outcome.categories for outcome in outcomes), strict=True)
    return sum(min(category.points[side] for category in cases) for cases in by_category)


def _sides(state: RoundState | View) -> range:
    return range(state.rules.sides)


def _outcomes(state: RoundState | View) -> Iterator[RoundScore]:
    """A built-in part is at its worst for a side when some one side takes all that is left."""
    if state.is_over:
        yield tally(state)
        return
    yield from (count_with_the_rest(state, heir) for heir in _sides(state))
    if all(type(part) in BUILT_IN for part in state.rules.scoring):
        return
    rest = ALL - union(state.piles)
    for shares in _ways_to_share(rest, state.rules.sides):
        piles = tuple(map(or_, state.piles, shares))
        yield count(state.rules, piles, state.scopas, declared_points(state), state)
    for heir, more in product(_sides(state), range(1, len(rest) // 2 + 1)):
        piles = tuple(p | rest if side == heir else p for side, p in enumerate(state.piles))
        scopas = tuple(n + more if side == heir else n for side, n in enumerate(state.scopas))
        yield count(state.rules, piles, scopas, declared_points(state), state)


def _ways_to_share(cards: CardSet, sides: int) -> Iterator[list[CardSet]]:
    if sides ** len(cards) <= _MOST_WAYS_LISTED:
        for heirs in product(range(sides), repeat=len(cards)):
            gifts = list(zip(cards, heirs, strict=True))
            yield [CardSet(card for card, heir in gifts if heir == side) for side in range(sides)]
        return
    singles = [CardSet([card]) for card in cards]
    groups = {*singles, *accumulate(singles, or_), *map(cards.of_rank, Rank)}
    groups.update(map(cards.of_suit, Suit))
    for (one, other), group in product(permutations(range(sides), 2), groups):
        shares = [CardSet()] * sides
        shares[one], shares[other] = group, cards - group
        yield shares
