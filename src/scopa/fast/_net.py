"""A small network that values positions of classic two-player Scopa, and play by its values.

It sees a position just after a seat's move, as that seat sees it, and estimates the margin that
the seat will gain from there: all points but the scopas already made. scripts/train_master.py
learns the weights.
"""

import numpy as np

from scopa._cards.cardset import ALL_MASK, COINS_MASK
from scopa.fast._jit import Floats, Ints, at, entry, inner, lowest, popcount
from scopa.fast._layout import HANDS, LAST_CAPTURER, MOVES, PILES, SCOPAS, TABLE, TURN, Plan
from scopa.fast._moves import find_moves, total_of
from scopa.fast._round import copy_game, is_over, play
from scopa.fast._score import score

# Every input is 0 or 1. These are the places where each group of inputs starts.
_STARTS = np.cumsum([0, 40, 40, 40, 37, 150, 120, 44, 25, 49, 25, 176, 31, 3, 4, 9, 1]).tolist()
_HELD, _ON_TABLE, _UNSEEN, _PLY, _THREAT, _CHANCE, _CARDS, _CARD_LEAD, _COINS = _STARTS[:9]
_SEVENS, _BEST, _PRIMIERA_LEAD, _SETTEBELLO, _LAST, _TABLE_SIZE, _PADDING, INPUTS = _STARTS[9:]
_PRIMIERA = (16, 12, 13, 14, 15, 18, 21, 10, 10, 10)

# The weights are one flat array: two hidden layers of rectifiers, then one linear output.
WIDE, NARROW = 128, 32
SECOND = INPUTS * WIDE
SECOND_BIAS = SECOND + NARROW * WIDE
OUTPUT = SECOND_BIAS + NARROW
SIZE = OUTPUT + NARROW

MAX_ACTIVE = 80


@inner
def _add_cards(active: Ints, count: int, start: int, cards: int) -> int:
    while cards:
        active[at(count)] = start + lowest(cards)
        count += 1
        cards &= cards - 1
    return count


@inner
def _add_reach(active: Ints, count: int, hand: int, table: int, unseen: int) -> int:
    """For each value: how many are unseen, and whether it would capture or sweep."""
    sums, rest, total = 1, table, total_of(table)
    while rest:
        sums |= sums << (lowest(rest) >> 2) + 1
        rest &= rest - 1
    for rank in range(10):
        power = (sums >> rank + 1 & 1) + (total == rank + 1)
        hidden = popcount(unseen >> 4 * rank & 15)
        active[at(count)] = _THREAT + 15 * rank + 5 * power + hidden
        active[at(count + 1)] = _CHANCE + 12 * rank + 4 * power + min(hidden, 3)
        count += 1 + (hand >> 4 * rank & 15 != 0)
    return count


@inner
def _add_piles(active: Ints, count: int, mine: int, theirs: int) -> int:
    lead = 0
    for suit in range(4):
        own = other = 0
        for rank in range(10):
            own = max(own, _PRIMIERA[rank] * (mine >> 4 * rank + suit & 1))
            other = max(other, _PRIMIERA[rank] * (theirs >> 4 * rank + suit & 1))
        active[at(count + 2 * suit)] = _BEST + 44 * suit + own
        active[at(count + 2 * suit + 1)] = _BEST + 44 * suit + 22 + other
        lead += max(own, 12) - max(other, 12)
    own, other = popcount(mine), popcount(theirs)
    coins = 7 * min(popcount(mine & COINS_MASK), 6) + min(popcount(theirs & COINS_MASK), 6)
    active[at(count + 8)] = _PRIMIERA_LEAD + 15 + max(-15, min(lead, 15))
    active[at(count + 9)] = _CARDS + min(own, 21)
    active[at(count + 10)] = _CARDS + 22 + min(other, 21)
    active[at(count + 11)] = _CARD_LEAD + 12 + max(-12, min(own - other, 12))
    active[at(count + 12)] = _COINS + coins
    active[at(count + 13)] = _SEVENS + 5 * popcount(mine & 15 << 24) + popcount(theirs & 15 << 24)
    active[at(count + 14)] = _SETTEBELLO + (mine >> 24 & 1) + 2 * (theirs >> 24 & 1)
    return count + 15


@inner
def list_inputs(game: Ints, seat: int, hand: int, active: Ints) -> int:
    """List the inputs that are 1, padded to a multiple of four. No hand in `game` is read."""
    table, mine, theirs = game[TABLE], game[at(PILES + seat)], game[at(PILES + 1 - seat)]
    unseen = ALL_MASK ^ hand ^ table ^ mine ^ theirs
    ply = popcount(table | mine | theirs) - 4
    active[0] = _PLY + ply
    active[1] = _LAST + 2 * (ply >= 30) + (game[LAST_CAPTURER] == seat)
    active[2] = _TABLE_SIZE + min(popcount(table), 8)
    count = _add_cards(active, 3, _HELD, hand)
    count = _add_cards(active, count, _ON_TABLE, table)
    count = _add_cards(active, count, _UNSEEN, unseen)
    count = _add_reach(active, count, hand, table, unseen)
    count = _add_piles(active, count, mine, theirs)
    for i in range(3):
        active[at(count + i)] = _PADDING
    return count + 3 & ~3


@inner
def forward(net: Floats, active: Ints, count: int, hidden: Floats) -> float:
    """The network's output. Both hidden layers are left in `hidden`, the wide one first."""
    zero = np.float32(0)
    for j in range(WIDE):
        hidden[j] = zero
    for i in range(0, count, 4):
        a, b = WIDE * active[at(i)], WIDE * active[at(i + 1)]
        c, d = WIDE * active[at(i + 2)], WIDE * active[at(i + 3)]
        for j in range(WIDE):
            hidden[j] += net[at(a + j)] + net[at(b + j)] + net[at(c + j)] + net[at(d + j)]
    for j in range(WIDE):
        hidden[j] = np.maximum(hidden[j], zero)
    output = zero
    for k in range(NARROW):
        total = net[SECOND_BIAS + k]
        for j in range(WIDE):
            total += hidden[j] * net[at(SECOND + WIDE * k + j)]
        hidden[WIDE + k] = np.maximum(total, zero)
        output += hidden[WIDE + k] * net[OUTPUT + k]
    return float(output)


def aligned(size: int) -> Floats:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    room = np.zeros(size + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][:size]


Scratch = tuple[Ints, Ints, Ints, Floats]


def new_scratch() -> Scratch:
    """Room for a game, the network's inputs, a score, and the hidden layers."""
    return (
        np.zeros(64, np.int64),
        np.zeros(MAX_ACTIVE, np.int64),
        np.zeros(2, np.int64),
        aligned(WIDE + NARROW),
    )


@entry
def value_after(
    plan: Plan, scoring: Ints, net: Floats, game: Ints, move: int, scratch: Scratch
) -> float:
    """The round's final margin that the mover may expect from a move."""
    after, active, points, hidden = scratch
    seat = game[TURN]
    copy_game(game, after)
    play(plan, after, move)
    if is_over(after):
        score(plan, scoring, after, points)
        return float(points[seat] - points[1 - seat])
    count = list_inputs(after, seat, game[at(HANDS + seat)] ^ 1 << (move >> 40), active)
    return float(
        after[SCOPAS + seat] - after[SCOPAS + 1 - seat] + forward(net, active, count, hidden)
    )


@entry
def best_move(
    plan: Plan, scoring: Ints, net: Floats, game: Ints, work: Ints, scratch: Scratch
) -> int:
    count = find_moves(plan, game, work)
    choice, most = work[MOVES], -1e9
    for i in range(count if count > 1 else 0):
        value = value_after(plan, scoring, net, game, work[MOVES + i], scratch)
        if value > most:
            choice, most = work[MOVES + i], value
    return int(choice)
