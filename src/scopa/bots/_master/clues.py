"""What each seat's plays in this deal suggest about its hand."""

from typing import Annotated

from scopa._compiled.jit import Ints, Struct, inner, lowest, outlined, unsigned
from scopa._compiled.kernel import (
    MOST_SEATS,
    NEVER,
    PLAIN,
    SWEEPS,
    Game,
    Plan,
    card_of,
    face_value,
    play,
    taken_by,
    without_lowest,
)

# The seat laid a card of the rank, captured with one, laid a card when one of this rank would have
# captured, or let go a scopa or the settebello that one of this rank would have taken.
LAID, CAPTURED, PASSED, PASSED_PRIZE = 1, 2, 4, 8

_SETTEBELLO = 1 << 24
_ACES = 15
_ALL_RANKS = (1 << 10) - 1
_SMALL_TOTALS = (1 << 21) - 1  # No rule captures a larger total.


class Position(Struct):
    game: Game
    clues: Annotated[Ints, MOST_SEATS]  # By seat. Like a mask of cards, each has four bits a rank.


@inner
def rank_of(card: int) -> int:
    """A card's rank, counted from 0."""
    return card >> 2


@inner
def is_coin(card: int) -> bool:
    return card & 3 == 0


@inner
def without_rank(word: int, rank: int) -> int:
    return word & ~(15 << 4 * rank)


@inner
def rank_bits(word: int, rank: int) -> int:
    """The four bits that a mask of cards, or a word of clues, has for a rank."""
    return word >> 4 * rank & 15


@inner
def _totals(cards: int) -> tuple[int, int]:
    """A bit for the total of each group of the cards, and a bit for the total of them all."""
    groups = whole = 1
    while cards:
        value = face_value(lowest(cards))
        groups |= groups << value
        whole = whole << value & _SMALL_TOTALS
        cards = without_lowest(cards)
    return groups, whole


@inner
def _ranks_for(plan: Plan, totals: int) -> int:
    """A bit for each rank that matches one of the totals, or completes it to the rules' total."""
    ranks = 0 if plan.equal == NEVER and not plan.sums else totals >> 1 & _ALL_RANKS
    if plan.fifteen:
        for rank in range(10):
            ranks |= (totals >> (plan.total - 1 - rank) & 1) << rank
    return ranks


@inner
def reach(plan: Plan, table: int) -> tuple[int, int]:
    """A bit for each rank that could capture here, and for each that could sweep.

    It is a quick estimate that only feeds the network. The kernel decides what is legal.
    """
    groups, whole = _totals(table)
    takers, sweepers = _ranks_for(plan, groups), _ranks_for(plan, whole)
    if plan.ace != PLAIN and table and not table & _ACES:
        takers |= 1
        sweepers = sweepers | 1 if plan.ace == SWEEPS else sweepers & ~1
    return takers, sweepers


@inner
def _mark(ranks: int, clue: int) -> int:
    word = 0
    while ranks:
        word |= clue << 4 * lowest(ranks)
        ranks = without_lowest(ranks)
    return word


@inner
def clues_from(plan: Plan, table: int, move: int) -> int:
    """What making this move on this table suggests."""
    card, taken = card_of(move), taken_by(move)
    takers, prizes = reach(plan, table)
    if table & _SETTEBELLO and not taken & _SETTEBELLO:
        others, _ = _totals(table ^ _SETTEBELLO)
        prizes |= _ranks_for(plan, others << 7)
    word = (CAPTURED if taken else LAID) << 4 * rank_of(card)
    if not taken:
        word |= _mark(takers, PASSED)
    if taken != table:
        word |= _mark(prizes, PASSED_PRIZE)
    return word


@outlined
def advance(plan: Plan, position: Position, move: int) -> None:
    """Make a move, and keep the clues up to date. A new deal wipes them."""
    game, top = position.game, position.game.top
    position.clues[unsigned(game.turn)] |= clues_from(plan, game.table, move)
    play(plan, game, move)
    if game.top != top:
        for seat in range(MOST_SEATS):
            position.clues[seat] = 0
