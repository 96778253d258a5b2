"""The kernel's capture rule. It mirrors `parts.Capture`, and tests hold it to that."""

from scopa._cards import ALL_MASK
from scopa.fast._jit import Ints, inner, lowest, popcount, unsigned
from scopa.fast._layout import (
    CARDS,
    CLEARS,
    FIRST,
    HANDS,
    MOVES,
    NEVER,
    PENDING,
    PLAIN,
    REACHABLE,
    TABLE,
    TURN,
    Plan,
)


@inner
def total_of(cards: int) -> int:
    total = 0
    while cards:
        total += (lowest(cards) >> 2) + 1
        cards &= cards - 1
    return total


@inner
def note_sums(table: int, work: Ints) -> int:
    """List the table's cards, with the totals that each prefix can make. Give all the totals."""
    sums, count = 1, 0
    work[REACHABLE] = 1
    while table:
        card = lowest(table)
        table &= table - 1
        sums |= sums << (card >> 2) + 1
        work[unsigned(CARDS + count)] = card
        count += 1
        work[unsigned(REACHABLE + count)] = sums
    return sums


@inner
def _add_groups(played: int, total: int, count: int, work: Ints, end: int) -> int:
    """Append the groups among the first `count` noted cards that make the total."""
    top, missing, group = PENDING, total, played
    while True:
        while work[unsigned(REACHABLE + count)] >> missing & 1:
            count -= 1
            card = work[unsigned(CARDS + count)]
            rest, grown = missing - (card >> 2) - 1, group | 1 << card
            # Both are written whatever happens, and kept by moving on: branches cost more.
            work[unsigned(end)] = grown
            end += rest == 0
            work[unsigned(top)] = grown | rest << 48 | count << 56
            top += (rest > 0) & (work[unsigned(REACHABLE + count)] >> (rest & 63) & 1)
        if top == PENDING:
            return end
        top -= 1
        task = work[unsigned(top)]
        group, missing, count = task & (1 << 48) - 1, task >> 48 & 255, task >> 56


@inner
def _keep_small(plan: Plan, work: Ints, start: int, end: int) -> int:
    limit = plan.max_cards
    if plan.fewest:
        for i in range(start, end):
            limit = min(limit, popcount(work[i] & ALL_MASK))
    kept = start
    for i in range(start, end):
        work[kept] = work[i]
        kept += popcount(work[i] & ALL_MASK) <= limit
    return kept


@inner
def find_moves(plan: Plan, game: Ints, work: Ints) -> int:
    """Write the legal moves from `work[MOVES]` on, and give their number."""
    hand, table = game[unsigned(HANDS + game[TURN])], game[TABLE]
    sums, end = note_sums(table, work), MOVES
    while hand:
        card = lowest(hand)
        hand &= hand - 1
        played, value, start = card << 40, (card >> 2) + 1, end
        if plan.ace != PLAIN and value == 1 and table and not table & 15:
            work[unsigned(end)] = played | table
            end += 1
        else:
            equal = 0 if plan.equal == NEVER else table & 15 << (card & ~3)
            others = 0 if plan.equal == FIRST and equal else sums
            work[unsigned(end)] = played | equal & -equal
            end += equal != 0
            equal &= equal - 1
            while equal:
                work[unsigned(end)] = played | equal & -equal
                end += 1
                equal &= equal - 1
            if plan.sums and others >> value & 1:
                end = _add_groups(
                    played, value, popcount(table & (1 << (card & ~3)) - 1), work, end
                )
            if plan.fifteen and others >> 15 - value & 1:
                end = _add_groups(played, 15 - value, popcount(table), work, end)
            if plan.fewest or plan.max_cards < 40:
                end = _keep_small(plan, work, start, end)
        work[unsigned(end)] = played
        end += (end == start) | plan.optional
    return end - MOVES


@inner
def is_scopa(plan: Plan, card: int, table: int) -> bool:
    """Whether taking the whole table with this card counts, the last play aside."""
    if plan.ace == CLEARS and card < 4 and not table & 15:
        return plan.fifteen and total_of(table) == 14 and popcount(table) <= plan.max_cards
    return True
