"""What each card is worth under some rules, found by asking their scoring parts.

The bots and the kernel's greedy policy share this, so none of them restates a scoring rule.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from scopa._cards import DECK, CardSet
from scopa._game import count, decks
from scopa._plugins import Category, ScoringRule, asks_for_facts
from scopa._rules import Rules, margin_of
from scopa.parts import Target

_SPLITS = 240
OUTRIGHT = 10  # What winning the match outright counts for, in points.


@dataclass(frozen=True)
class Worth:
    """In points of margin. Where the lowest score wins, these are negative.

    Parts that ask for facts are left out, since piles alone say nothing to them.

    Attributes:
        cards: By card index, what a side gains by having the card rather than a rival.
        scopa: What a scopa gains, on the same scale: doubled, as if a rival would have had it.
        by_category: The share of `cards` that comes from each category, by its name.
    """

    cards: tuple[float, ...]
    scopa: float
    by_category: Mapping[str, tuple[float, ...]]


@lru_cache(maxsize=32)
def worth_under(rules: Rules) -> Worth:
    """Share the deck out at random, many times, and move one card at a time across."""
    on_piles = _scored_by(
        rules, [part for part in rules.scoring if not asks_for_facts(part, "score")]
    )
    if on_piles is None:
        return Worth((0.0,) * len(DECK), 0.0, {})
    return _measure(on_piles)


@lru_cache(maxsize=32)
def scoring_by_facts(rules: Rules) -> Rules | None:
    """Rules that score just what `worth_under` leaves out, if it leaves out anything."""
    return _scored_by(rules, [part for part in rules.scoring if asks_for_facts(part, "score")])


def _scored_by(rules: Rules, scoring: Sequence[ScoringRule]) -> Rules | None:
    """Plain rules for as many sides, so that variants that score alike are measured once."""
    if not scoring:
        return None
    end = Target(lowest_wins=rules.end.lowest_wins)
    if rules.sides == 2:
        return Rules(scoring=scoring, end=end)
    return Rules(
        players=rules.players, sides=rules.sides, deal=rules.deal, scoring=scoring, end=end
    )


@lru_cache(maxsize=32)
def _measure(rules: Rules) -> Worth:
    none = (0,) * rules.sides
    one_scopa = (1, *none[1:])
    alone = [CardSet([card]) for card in DECK]
    gains = {part.name: [0] * len(DECK) for part in rules.scoring}
    scopa_gain = 0

    for piles in islice(_random_piles(rules.sides), _SPLITS):
        ours, theirs, *others = piles
        before = count(rules, piles, none, none).categories
        swept = count(rules, piles, one_scopa, none).categories
        scopa_gain += sum(gain for _, gain in _changes(rules, before, swept))
        for card in ours | theirs:
            moved = alone[card.index]
            after = count(rules, (ours ^ moved, theirs ^ moved, *others), none, none).categories
            without, having = (after, before) if card in ours else (before, after)
            for name, gain in _changes(rules, without, having):
                gains[name][card.index] += gain

    trials = _SPLITS * 2 / rules.sides  # A card is tried only when one of the two sides has it.
    return Worth(
        cards=tuple(sum(shares) / trials for shares in zip(*gains.values(), strict=True)),
        scopa=2 * scopa_gain / _SPLITS,
        by_category={name: tuple(gain / trials for gain in gains[name]) for name in gains},
    )


def _random_piles(sides: int) -> Iterator[tuple[CardSet, ...]]:
    for deck, lots in zip(decks(0, 0), decks(0, 1), strict=False):
        piles = [CardSet()] * sides
        for pair in range(20):  # Cards are won in pairs at least, which spreads the pile sizes.
            piles[lots[pair].index % sides] |= CardSet(deck[2 * pair : 2 * pair + 2])
        yield tuple(piles)


def _changes(
    rules: Rules, before: Sequence[Category], after: Sequence[Category]
) -> Iterator[tuple[str, int]]:
    """What the first side gains on the second, in each category whose award changed."""
    for old, new in zip(before, after, strict=True):
        if old.points != new.points or old.outright_winner != new.outright_winner:
            yield old.name, _advantage(rules, new) - _advantage(rules, old)


def _advantage(rules: Rules, category: Category) -> int:
    outright = {0: OUTRIGHT, 1: -OUTRIGHT, None: 0}.get(category.outright_winner, 0)
    return margin_of(rules, category.points[:2], 0) + outright
