"""The kernel's capture rule. It mirrors `parts.Capture`, and tests hold it to that."""

from typing import NamedTuple

from scopa.fast._declare import declaration, declared_matta
from scopa.fast._jit import Ints, inner, lowest, outlined, popcount, select, unsigned
from scopa.fast._layout import (
    CARDS,
    HANDS,
    MOVES,
    PENDING,
    REACHABLE,
    TABLE,
    TURN,
    VALUES,
    move_of,
    taken_by,
)
from scopa.fast._plan import CLEARS, FIRST, NEVER, PLAIN, Plan
from scopa.fast._values import (
    NO_MATTA,
    Matta,
    of_value,
    only_lowest,
    total_with,
    under_value,
    value_of,
    without_lowest,
)

# An unfinished group takes three places on the stack.
_GROUP, _MISSING, _CHOICES, _TASK_SIZE = range(4)
_EMPTY_TOTAL = 1  # The totals that no cards make: just 0.
_EVERY_VALUE, _JUST_ONE = -1, 1 << 1  # Sets of values, with bit v for the value v.


class Totals(NamedTuple):
    """Sets of totals. Bit t is set if some cards of the table add up to t."""

    by_any: int
    by_groups: int  # Of two cards or more.


@inner
def _has(totals: int, total: int) -> bool:
    return (totals >> total) & 1 == 1


@inner
def _append_if(wanted: bool, move: int, work: Ints, end: int) -> int:
    """Write the move whatever happens, and keep it by moving on: a branch would cost more."""
    work[unsigned(end)] = move
    return end + int(wanted)


@inner
def _note_table(table: int, matta: Matta, work: Ints) -> Totals:
    """List the table's cards from the lowest up, with the totals that each prefix can make."""
    reached, by_groups, count = _EMPTY_TOTAL, 0, 0
    work[REACHABLE] = reached
    while table:
        matta_is_next = table & matta.card and not table & under_value(matta.value, matta)
        card = lowest(matta.card) if matta_is_next else lowest(table & ~matta.card)
        table = table ^ (1 << card) if matta.card else without_lowest(table)
        value = value_of(card, matta)
        by_groups |= (reached ^ _EMPTY_TOTAL) << value
        reached |= reached << value
        work[unsigned(CARDS + count)] = card
        work[unsigned(VALUES + count)] = value
        count += 1
        work[unsigned(REACHABLE + count)] = reached
    return Totals(reached, by_groups)


@inner
def _add_groups(move: int, missing: int, choices: int, work: Ints, end: int) -> int:
    """Append the move with each group, among the first `choices` noted cards, of this total."""
    top = PENDING
    while True:
        while _has(work[unsigned(REACHABLE + choices)], missing):
            choices -= 1
            grown = move | 1 << work[unsigned(CARDS + choices)]
            rest = missing - work[unsigned(VALUES + choices)]
            end = _append_if(rest == 0, grown, work, end)
            work[unsigned(top + _GROUP)] = grown
            work[unsigned(top + _MISSING)] = rest
            work[unsigned(top + _CHOICES)] = choices
            can_finish = (rest > 0) & _has(work[unsigned(REACHABLE + choices)], max(rest, 0))
            top += _TASK_SIZE if can_finish else 0
        if top == PENDING:
            return end
        top -= _TASK_SIZE
        move = work[unsigned(top + _GROUP)]
        missing = work[unsigned(top + _MISSING)]
        choices = work[unsigned(top + _CHOICES)]


@inner
def _keep_small(plan: Plan, work: Ints, start: int, end: int) -> int:
    limit = plan.max_cards
    if plan.fewest:
        for i in range(start, end):
            limit = min(limit, popcount(taken_by(work[i])))
    kept = start
    for i in range(start, end):
        kept = _append_if(popcount(taken_by(work[i])) <= limit, work[i], work, kept)
    return kept


@inner
def _is_privileged(plan: Plan, value: int, table: int, matta: Matta) -> bool:
    """Whether a card takes the whole table for being an ace."""
    return plan.ace != PLAIN and value == 1 and table != 0 and not table & of_value(1, matta)


@inner
def _add_moves(
    plan: Plan, hand: int, table: int, matta: Matta, choice: int, work: Ints, end: int
) -> int:
    """Append each card's moves, marked with the `choice` of value for the matta."""
    totals = _note_table(table, matta, work)
    # The options become sets here, empty where they are off, so that no card tests them again.
    sums = select(plan.sums, totals.by_groups, 0)
    fifteens = select(plan.fifteen, totals.by_any, 0)
    equals = select(plan.equal != NEVER, table, 0)
    overriding = select(plan.equal == FIRST, table, 0)
    privileged = select(plan.ace != PLAIN, _JUST_ONE, 0)
    special = select(plan.optional, _EVERY_VALUE, privileged)
    while hand:
        card = lowest(hand)
        hand = without_lowest(hand)
        laid_down, value = move_of(card, 0, choice), value_of(card, matta)
        equal = equals & of_value(value, matta)
        may_group = (overriding & equal) == 0
        by_sum = may_group & _has(sums, value)
        by_fifteen = may_group & _has(fifteens, plan.total - value)

        # Most cards have one move, which takes an equal card or nothing.
        work[unsigned(end)] = laid_down | equal
        several_equal = without_lowest(equal) != 0
        if not (by_sum | by_fifteen | several_equal | _has(special, value)):
            end += 1
            continue

        start = end
        if _is_privileged(plan, value, table, matta):
            end = _append_if(True, laid_down | table, work, end)
        else:
            if by_fifteen and 2 * value == plan.total:  # The others would be listed twice.
                equal, by_sum = 0, False
            while equal:
                end = _append_if(True, laid_down | only_lowest(equal), work, end)
                equal = without_lowest(equal)
            if by_sum:
                lower = popcount(table & under_value(value, matta))
                end = _add_groups(laid_down, value, lower, work, end)
            if by_fifteen:
                end = _add_groups(laid_down, plan.total - value, popcount(table), work, end)
            if plan.fewest or plan.max_cards < 40:
                end = _keep_small(plan, work, start, end)
        end = _append_if((end == start) | plan.optional, laid_down, work, end)
    return end


@outlined
def _add_matta_moves(plan: Plan, game: Ints, work: Ints) -> int:
    hand, matta = game[HANDS + game[TURN]], declared_matta(plan, game)
    _, values = declaration(plan, hand)
    has_choice, end = popcount(values) > 1, MOVES
    while True:
        if values:
            matta = Matta(plan.matta, lowest(values))
        end = _add_moves(
            plan, hand, game[TABLE], matta, matta.value if has_choice else 0, work, end
        )
        values = without_lowest(values)
        if not values:
            return end


@inner
def find_moves(plan: Plan, game: Ints, work: Ints) -> int:
    """Write the legal moves from `work[MOVES]` on, and give their number."""
    hand, table = game[unsigned(HANDS + game[TURN])], game[TABLE]
    if (hand | table) & plan.matta:
        return _add_matta_moves(plan, game, work) - MOVES
    return _add_moves(plan, hand, table, NO_MATTA, 0, work, MOVES) - MOVES


@inner
def sweep_counts(plan: Plan, card: int, table: int, matta: Matta) -> bool:
    """Whether taking the whole table with this card is a scopa, the last play aside."""
    if plan.ace == CLEARS and _is_privileged(plan, value_of(card, matta), table, matta):
        makes_total = plan.fifteen and 1 + total_with(table, matta) == plan.total
        return makes_total and popcount(table) <= plan.max_cards
    return True
