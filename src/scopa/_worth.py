"""What each card is worth under some rules, found by asking their scoring parts.

The bots and the kernel's greedy policy share this, so none of them restates a scoring rule.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from scopa._cards import from_mask, mask_of
from scopa._game import count, decks
from scopa._rules import Rules

_SPLITS = 240
_OUTRIGHT = 10  # What winning the match outright counts for, in points.


@dataclass(frozen=True)
class Worth:
    """In points of margin. Where the lowest score wins, these are negative.

    Attributes:
        cards: By card index, what a side gains by having the card rather than a rival.
        scopa: What a scopa gains, on the same scale: doubled, as if a rival would have had it.
    """

    cards: tuple[float, ...]
    scopa: float


@lru_cache(maxsize=32)
def worth_under(rules: Rules) -> Worth:
    """Share the deck out at random, many times, and move one card at a time across."""
    sides = rules.sides

    def advantage(piles: list[int], scopas: int = 0) -> float:
        blank = (0,) * sides
        score = count(rules, tuple(map(from_mask, piles)), (scopas, *blank[1:]), blank)
        own, rival = score.points[:2]
        outright = _OUTRIGHT * ((score.outright_winner == 0) - (score.outright_winner == 1))
        return (rival - own if rules.end.lowest_wins else own - rival) + outright

    cards, scopa = [0.0] * 40, 0.0
    for deck, owners in zip(islice(decks(0, 0), _SPLITS), decks(0, 1), strict=False):
        piles = [0] * sides
        for pair in range(20):  # Cards are won in pairs at least, which spreads the pile sizes.
            piles[owners[pair].index % sides] |= mask_of(deck[2 * pair : 2 * pair + 2])
        base = advantage(piles)
        scopa += 2 * (advantage(piles, 1) - base)
        for index in range(40):
            bit = 1 << index
            if (piles[0] | piles[1]) & bit:
                change = advantage([piles[0] ^ bit, piles[1] ^ bit, *piles[2:]]) - base
                cards[index] += (-change if piles[0] & bit else change) * sides / 2
    return Worth(tuple(total / _SPLITS for total in cards), scopa / _SPLITS)
