"""What each card is worth under some rules, found by asking their scoring parts.

The bots and the kernel's greedy policy share this, so none of them restates a scoring rule.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice

from scopa._core.cards.card import DECK
from scopa._core.cards.cardset import CardSet
from scopa._core.game.shuffle import decks
from scopa._core.plugins.guard import ask_score
from scopa._core.plugins.protocols import ScoringRule
from scopa._core.plugins.vetting import asks_for_facts
from scopa._core.rules.rules import Rules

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
    gains = {
        part.name: _measure(part, rules.sides, rules.end.lowest_wins)  # type: ignore[arg-type]
        for part in rules.scoring
        if not asks_for_facts(part, "score")
    }
    trials = _SPLITS * 2 / rules.sides  # A card is tried only when one of the two sides has it.
    return Worth(
        cards=tuple(
            sum(cards[card.index] for cards, _ in gains.values()) / trials for card in DECK
        ),
        scopa=2 * sum(scopa for _, scopa in gains.values()) / _SPLITS,
        by_category={
            name: tuple(gain / trials for gain in cards) for name, (cards, _) in gains.items()
        },
    )


@lru_cache(maxsize=256)
def _measure(part: ScoringRule, sides: int, lowest_wins: bool) -> tuple[list[int], int]:
    """The gain from each card and from a scopa, summed. Variants that share a part share this."""
    none = (0,) * sides

    def advantage(piles: tuple[CardSet, ...], scopas: tuple[int, ...] = none) -> int:
        """The first side's, over the second."""
        category = ask_score(part, piles, scopas, facts=None)
        outright = {0: OUTRIGHT, 1: -OUTRIGHT, None: 0}.get(category.outright_winner, 0)
        lead = category.points[0] - category.points[1]
        return outright + (-lead if lowest_wins else lead)

    alone = [CardSet([card]) for card in DECK]
    card_gains, scopa_gain = [0] * len(DECK), 0
    for piles in _random_piles(sides):
        ours, theirs, *others = piles
        before = advantage(piles)
        scopa_gain += advantage(piles, (1, *none[1:])) - before
        for card in ours | theirs:
            moved = alone[card.index]
            after = advantage((ours ^ moved, theirs ^ moved, *others))
            card_gains[card.index] += before - after if card in ours else after - before
    return card_gains, scopa_gain


@cache
def _random_piles(sides: int) -> list[tuple[CardSet, ...]]:
    splits = []
    for deck, lots in islice(zip(decks(0, 0), decks(0, 1), strict=False), _SPLITS):
        piles = [CardSet()] * sides
        for pair in range(20):  # Cards are won in pairs at least, which spreads the pile sizes.
            piles[lots[pair].index % sides] |= CardSet(deck[2 * pair : 2 * pair + 2])
        splits.append(tuple(piles))
    return splits
