"""The legal moves, as `parts.Capture` has them."""

from typing import Annotated, NamedTuple

from scopa._compiled.jit import (
    Ints,
    Struct,
    inner,
    lowest,
    outlined,
    popcount,
    scratch,
    select,
    unsigned,
)
from scopa._compiled.kernel.declare import declaration, declared_matta
from scopa._compiled.kernel.game import Game, movers_hand
from scopa._compiled.kernel.move import move_of, taken_by
from scopa._compiled.kernel.plan import CLEARS, PLAIN, Plan
from scopa._compiled.kernel.values import (
    NO_MATTA,
    Matta,
    of_value,
    only_lowest,
    total_with,
    under_value,
    value_of,
    without_lowest,
)

_EMPTY_TOTAL = 1  # The totals that no cards make: just 0.


class Notes(Struct):
    """The table's cards from the lowest value up, for the search for groups."""

    cards: Annotated[Ints, 40]
    values: Annotated[Ints, 40]
    reachable: Annotated[Ints, 41]  # Bit t of entry n is set if some of the first n add up to t.


class Pending(Struct):
    """A stack of unfinished groups. Each has fewer cards to choose from than the one before."""

    groups: Annotated[Ints, 41]
    missing: Annotated[Ints, 41]
    choices: Annotated[Ints, 41]


class Totals(NamedTuple):
    """Sets of values, with bit v set if a card of value v could take a group of the table."""

    sums: int  # A group of two cards or more that adds up to it.
    fifteens: int  # One that makes the rules' total with it.


@inner
def _has(totals: int, total: int) -> bool:
    return (totals >> total) & 1 == 1


@inner
def _append_if(wanted: bool, move: int, moves: Ints, end: int) -> int:
    """Write the move whatever happens, and keep it by moving on: a branch would cost more."""
    moves[unsigned(end)] = move
    return end + wanted


@inner
def _note_table(plan: Plan, table: int, matta: Matta, notes: Notes) -> Totals:
    reached, by_groups, lacking, count = _EMPTY_TOTAL, 0, plan.fifteen << plan.total, 0
    notes.reachable[0] = reached
    while table:
        matta_is_next = table & matta.card and not table & under_value(matta.value, matta)
        card = lowest(matta.card) if matta_is_next else lowest(table & ~matta.card)
        table = table ^ (1 << card) if matta.card else without_lowest(table)
        value = value_of(card, matta)
        by_groups |= (reached ^ _EMPTY_TOTAL) << value
        reached |= reached << value
        lacking |= lacking >> value
        notes.cards[unsigned(count)], notes.values[unsigned(count)] = card, value
        count += 1
        notes.reachable[unsigned(count)] = reached
    return Totals(select(plan.sums, by_groups, 0), lacking)


@inner
def _add_groups(move: int, missing: int, choices: int, notes: Notes, moves: Ints, end: int) -> int:
    """Append the move with each group, among the first `choices` noted cards, of this total.

    There must be one. It is a depth-first search that enters only branches with a group in them.
    """
    pending, depth = scratch(Pending), 0
    while True:
        choices -= 1
        place, top = unsigned(choices), unsigned(depth)
        grown, rest = move | 1 << notes.cards[place], missing - notes.values[place]
        reachable = notes.reachable[place]
        end = _append_if(rest == 0, grown, moves, end)
        pending.groups[top], pending.missing[top], pending.choices[top] = grown, rest, choices
        depth += _has(reachable ^ _EMPTY_TOTAL, max(rest, 0))
        if not _has(reachable, missing):
            if depth == 0:
                return end
            depth -= 1
            top = unsigned(depth)
            move, missing, choices = pending.groups[top], pending.missing[top], pending.choices[top]


@outlined
def _keep_small(plan: Plan, moves: Ints, start: int, end: int) -> int:
    limit = plan.max_cards
    if plan.fewest:
        for i in range(start, end):
            limit = min(limit, popcount(taken_by(moves[i])))
    kept = start
    for i in range(start, end):
        kept = _append_if(popcount(taken_by(moves[i])) <= limit, moves[i], moves, kept)
    return kept


@inner
def _is_privileged(plan: Plan, value: int, table: int, matta: Matta) -> bool:
    """Whether a card takes the whole table for being an ace."""
    return plan.ace != PLAIN and value == 1 and table != 0 and not table & of_value(1, matta)


@inner
def _add_moves(
    plan: Plan, hand: int, table: int, matta: Matta, choice: int, moves: Ints, end: int
) -> int:
    """Append each card's moves, marked with the `choice` of value for the matta."""
    notes = scratch(Notes)
    totals = _note_table(plan, table, matta, notes)
    while hand:
        card = lowest(hand)
        hand = without_lowest(hand)
        laid_down, value = move_of(card, 0, choice), value_of(card, matta)
        equal = table & of_value(value, matta) & plan.may_be_equal
        grouping = select(equal & plan.equal_first != 0, 0, totals.sums | totals.fifteens)

        # Most cards have one move, which takes an equal card or nothing.
        moves[unsigned(end)] = laid_down | equal
        if not (_has(grouping | plan.special_values, value) | (without_lowest(equal) != 0)):
            end += 1
            continue

        by_sum, by_fifteen = (
            _has(grouping & totals.sums, value),
            _has(grouping & totals.fifteens, value),
        )
        start = end
        if _is_privileged(plan, value, table, matta):
            end = _append_if(True, laid_down | table, moves, end)
        else:
            if by_fifteen and 2 * value == plan.total:  # The others would be listed twice.
                equal, by_sum = 0, False
            while equal:
                end = _append_if(True, laid_down | only_lowest(equal), moves, end)
                equal = without_lowest(equal)
            if by_sum:
                lower = popcount(table & under_value(value, matta))
                end = _add_groups(laid_down, value, lower, notes, moves, end)
            if by_fifteen:
                end = _add_groups(laid_down, plan.total - value, popcount(table), notes, moves, end)
            if plan.fewest or plan.max_cards < 40:
                end = _keep_small(plan, moves, start, end)
        end = _append_if((end == start) | plan.optional, laid_down, moves, end)
    return end


@outlined
def _add_matta_moves(plan: Plan, game: Game, moves: Ints) -> int:
    hand, matta = movers_hand(game), declared_matta(plan, game)
    _, values = declaration(plan, game, hand)
    has_choice, end = popcount(values) > 1, 0
    while True:
        if values:
            matta = Matta(plan.matta, lowest(values))
        end = _add_moves(
            plan, hand, game.table, matta, matta.value if has_choice else 0, moves, end
        )
        values = without_lowest(values)
        if not values:
            return end


@inner
def find_moves(plan: Plan, game: Game, moves: Ints) -> int:
    """List the legal moves in `moves`, and give their number."""
    hand = movers_hand(game)
    if (hand | game.table) & plan.matta:
        return _add_matta_moves(plan, game, moves)
    return _add_moves(plan, hand, game.table, NO_MATTA, 0, moves, 0)


@outlined
def sweep_counts(plan: Plan, card: int, table: int, matta: Matta) -> bool:
    """Whether taking the whole table with this card is a scopa, the last play aside."""
    if plan.ace == CLEARS and _is_privileged(plan, value_of(card, matta), table, matta):
        makes_total = plan.fifteen and 1 + total_with(table, matta) == plan.total
        return makes_total and popcount(table) <= plan.max_cards
    return True
