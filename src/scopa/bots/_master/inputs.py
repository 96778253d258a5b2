"""What the network sees: a position just after a seat's move, as that seat sees it.

Every input is a count, and nearly all are 0, so a position is a short list of input numbers. No
input tells apart the three suits that are not coins.
"""

import numpy as np

from scopa._cards import ALL_MASK, COINS_MASK
from scopa.fast._native import (
    LAST_CAPTURER,
    PILES,
    PLAIN,
    SWEEPS,
    TABLE,
    Ints,
    Plan,
    inner,
    lowest,
    popcount,
    total_of,
    unsigned,
)

# The places where each group of inputs starts.
_STARTS = np.cumsum([0, 20, 20, 20, 10, 40, 150, 120, 44, 25, 49, 25, 81, 31, 4, 9, 8, 1]).tolist()
_HELD, _ON_TABLE, _UNSEEN, _OWN_COINS, _PLIES_LEFT, _THREAT, _CHANCE, _CARDS = _STARTS[:8]
_CARD_LEAD, _COINS, _SEVENS, _BEST, _PRIMIERA_LEAD, _LAST, _TABLE_SIZE, _VARIANT = _STARTS[8:16]
_PADDING, INPUTS = _STARTS[16:]

MAX_ACTIVE = 80

# Each rank's grade in the primiera, each grade's worth, and the coins above each grade. A missing
# suit has grade 0, and the worth of a low card because it seldom stays missing.
_GRADES = (6, 2, 3, 4, 5, 7, 8, 1, 1, 1)
_WORTHS = (12, 12, 12, 13, 14, 15, 16, 18, 21)
_ABOVE = tuple(sum(1 << 4 * r for r in range(10) if _GRADES[r] > grade) for grade in range(9))


@inner
def _best_grade(pile: int) -> int:
    """The grade of the best coin. Shift the pile down for another suit."""
    grade = 0
    for above in _ABOVE:
        grade += pile & above != 0
    return grade


@inner
def _add_cards(active: Ints, count: int, start: int, cards: int) -> int:
    """Each card's value, and whether it is a coin."""
    while cards:
        card = lowest(cards)
        active[unsigned(count)] = start + 2 * (card >> 2) + (card & 3 == 0)
        count += 1
        cards &= cards - 1
    return count


@inner
def _add_reach(plan: Plan, active: Ints, count: int, hand: int, table: int, unseen: int) -> int:
    """For each value: how many are unseen, and whether it would capture or sweep."""
    sums, rest, total = 1, table, total_of(table)
    while rest:
        sums |= sums << (lowest(rest) >> 2) + 1
        rest &= rest - 1
    for rank in range(10):
        wanted = 14 - rank if plan.fifteen else rank + 1
        power = (sums >> wanted & 1) + (total == wanted)
        if rank == 0 and plan.ace != PLAIN and table and not table & 15:
            power = 1 + (plan.ace == SWEEPS)
        hidden = popcount(unseen >> 4 * rank & 15)
        active[unsigned(count)] = _THREAT + 15 * rank + 5 * power + hidden
        active[unsigned(count + 1)] = _CHANCE + 12 * rank + 4 * power + min(hidden, 3)
        count += 1 + (hand >> 4 * rank & 15 != 0)
    return count


@inner
def _add_piles(active: Ints, count: int, mine: int, theirs: int) -> int:
    own, other = popcount(mine), popcount(theirs)
    coins = 7 * min(popcount(mine & COINS_MASK), 6) + min(popcount(theirs & COINS_MASK), 6)
    active[unsigned(count)] = _CARDS + min(own, 21)
    active[unsigned(count + 1)] = _CARDS + 22 + min(other, 21)
    active[unsigned(count + 2)] = _CARD_LEAD + 12 + max(-12, min(own - other, 12))
    active[unsigned(count + 3)] = _COINS + coins
    active[unsigned(count + 4)] = (
        _SEVENS + 5 * popcount(mine & 15 << 24) + popcount(theirs & 15 << 24)
    )
    count += 5
    for rank in range(10):
        active[unsigned(count)] = _OWN_COINS + rank
        count += mine >> 4 * rank & 1
    return count


@inner
def list_inputs(plan: Plan, variant: int, game: Ints, side: int, hand: int, active: Ints) -> int:
    """List the inputs, padded to a multiple of four. No hand in `game` is read."""
    table, mine, theirs = (
        game[TABLE],
        game[unsigned(PILES + side)],
        game[unsigned(PILES + 1 - side)],
    )
    unseen = ALL_MASK ^ hand ^ table ^ mine ^ theirs
    lead = 0
    for suit in range(4):
        own, other = _best_grade(mine >> suit), _best_grade(theirs >> suit)
        active[suit] = _BEST + 9 * own + other
        lead += _WORTHS[own] - _WORTHS[other]
    left = popcount(hand | unseen)
    active[4] = _PRIMIERA_LEAD + 15 + max(-15, min(lead, 15))
    active[5] = _PLIES_LEFT + left
    active[6] = _LAST + 2 * (left <= 6) + (game[LAST_CAPTURER] & 1 == side)
    active[7] = _TABLE_SIZE + min(popcount(table), 8)
    active[8] = _VARIANT + variant
    count = _add_cards(active, 9, _HELD, hand)
    count = _add_cards(active, count, _ON_TABLE, table)
    count = _add_cards(active, count, _UNSEEN, unseen)
    count = _add_reach(plan, active, count, hand, table, unseen)
    count = _add_piles(active, count, mine, theirs)
    for i in range(3):
        active[unsigned(count + i)] = _PADDING
    return count + 3 & ~3
