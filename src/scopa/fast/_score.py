"""The kernel's scoring. It mirrors the built-in scoring parts, and tests hold it to them."""

from scopa._cards import COINS_MASK
from scopa.fast._jit import Ints, inner, lowest, popcount
from scopa.fast._layout import (
    FOR_BONUS,
    FOR_CARDS,
    FOR_COINS,
    FOR_NAPOLA,
    FOR_PRIMIERA,
    FOR_SCOPAS,
    PILES,
    SCOPAS,
    Plan,
)


@inner
def _primiera_key(row: Ints, pile: int) -> int:
    # Each suit's best worth plus one, so that 0 means that the suit is missing.
    a = b = c = d = 0
    for rank in range(10):
        worth, held = row[3 + rank] + 1, pile >> 4 * rank
        a, b = max(a, worth * (held & 1)), max(b, worth * (held >> 1 & 1))
        c, d = max(c, worth * (held >> 2 & 1)), max(d, worth * (held >> 3 & 1))
    suits = (a > 0) + (b > 0) + (c > 0) + (d > 0)
    total = a + b + c + d - suits
    if total == 0 or (row[1] and suits < 4):
        return 0
    if not row[2]:
        return total
    a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
    a, c, b, d = max(a, c), min(a, c), max(b, d), min(b, d)
    return a << 30 | max(b, c) << 20 | min(b, c) << 10 | d


@inner
def _contest_key(row: Ints, pile: int) -> int:
    if row[0] == FOR_CARDS:
        return popcount(pile)
    if row[0] == FOR_COINS:
        return popcount(pile & COINS_MASK)
    if row[0] == FOR_PRIMIERA:
        return _primiera_key(row, pile)
    return 10 * popcount(pile & 15 << 24) + (popcount(pile & 15 << 20) if row[1] else 0)


@inner
def score(plan: Plan, scoring: Ints, game: Ints, points: Ints) -> int:
    """Write each side's points. Give the side that wins the match outright, or -1."""
    winner = -1
    for side in range(plan.sides):
        points[side] = 0
    for part in range(len(scoring)):
        row = scoring[part]
        best, leader, alone = 0, 0, False
        for side in range(plan.sides):
            pile = game[PILES + side]
            if row[0] == FOR_SCOPAS:
                points[side] += game[SCOPAS + side]
            elif row[0] == FOR_BONUS:
                complete = pile & row[1] == row[1]
                points[side] += row[2] * complete
                if row[3] and complete and winner < 0:
                    winner = side
            elif row[0] == FOR_NAPOLA:
                run = min(lowest(COINS_MASK & ~pile) >> 2, row[1])
                points[side] += run if run >= 3 else 0
            else:
                key = _contest_key(row, pile)
                alone = (key > best) | (alone & (key < best))
                leader, best = side if key > best else leader, max(key, best)
        points[leader] += alone
    return winner
