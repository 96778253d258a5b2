"""The kernel's capture rule. It mirrors `parts.Capture`, and tests hold it to that."""

from scopa.fast._declare import declaration, declared_matta
from scopa.fast._jit import Ints, inner, lowest, outlined, popcount, unsigned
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


@inner
def _has(totals: int, total: int) -> bool:
    return (totals >> total) & 1 == 1


@inner
def _append_if(wanted: bool, move: int, work: Ints, end: int) -> int:
    """Write the move whatever happens, and keep it by moving on: a branch would cost more."""
    work[unsigned(end)] = move
    return end + int(wanted)


@inner
def _note_table(table: int, matta: Matta, work: Ints) -> int:
    """List the table's cards, with the totals that each prefix can make. Give all the totals."""
    totals, count = 1, 0
    work[REACHABLE] = totals
    while table:
        card = lowest(table & ~matta.card)
        if table & matta.card and not table & under_value(matta.value, matta):
            card = lowest(matta.card)
        table = table ^ (1 << card) if matta.card else without_lowest(table)
        totals |= totals << value_of(card, matta)
        work[unsigned(CARDS + count)] = 1 << card
        work[unsigned(VALUES + count)] = value_of(card, matta)
        count += 1
        work[unsigned(REACHABLE + count)] = totals
    return totals


@inner
def _add_groups(move: int, missing: int, choices: int, work: Ints, end: int) -> int:
    """Append the move with each group, among the first `choices` noted cards, of this total."""
    top = PENDING
    while True:
        while _has(work[unsigned(REACHABLE + choices)], missing):
            choices -= 1
            grown = move | work[unsigned(CARDS + choices)]
            rest = missing - work[unsigned(VALUES + choices)]
            end = _append_if(rest == 0, grown, work, end)
            work[unsigned(top + _GROUP)] = grown
            work[unsigned(top + _MISSING)] = rest
            work[unsigned(top + _CHOICES)] = choices
            can_finish = (rest > 0) & _has(work[unsigned(REACHABLE + choices)], rest & 63)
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
def _add_captures(
    plan: Plan, move: int, value: int, table: int, totals: int, matta: Matta, work: Ints, end: int
) -> int:
    """Append the move with each group that a card of this value takes, privileges aside."""
    start = end
    equal = 0 if plan.equal == NEVER else table & of_value(value, matta)
    if plan.equal == FIRST and equal:
        totals = 0
    # Where the card is half of the total, its fifteens are all its other captures over again.
    only_fifteens = plan.fifteen and 2 * value == plan.total and totals != 0
    if not only_fifteens:
        end = _append_if(equal != 0, move | only_lowest(equal), work, end)
        equal = without_lowest(equal)
        while equal:
            end = _append_if(True, move | only_lowest(equal), work, end)
            equal = without_lowest(equal)
        if plan.sums and _has(totals, value):
            end = _add_groups(move, value, popcount(table & under_value(value, matta)), work, end)
    if plan.fifteen and _has(totals, plan.total - value):
        end = _add_groups(move, plan.total - value, popcount(table), work, end)
    if plan.fewest or plan.max_cards < 40:
        end = _keep_small(plan, work, start, end)
    return end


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
    while hand:
        card, start = lowest(hand), end
        hand = without_lowest(hand)
        laid_down, value = move_of(card, 0, choice), value_of(card, matta)
        if _is_privileged(plan, value, table, matta):
            end = _append_if(True, laid_down | table, work, end)
        else:
            end = _add_captures(plan, laid_down, value, table, totals, matta, work, end)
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
