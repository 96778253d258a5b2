"""What the network sees: a position just after a seat's move, as that seat sees it.

Nearly all inputs are 0, so a position is a short list of those that are on. The list is made in
three parts, since the first is common to all of a seat's moves and the second to all that capture
nothing. No input tells apart the three suits that are not coins, and none reads a hidden card.
"""

from math import prod
from typing import Annotated

import numpy as np

from scopa._compiled.jit import Ints, Struct, inner, lowest, outlined, popcount, unsigned
from scopa._compiled.kernel import (
    Game,
    Plan,
    card_of,
    movers_hand,
    side_of,
    taken_by,
    unseen_by_mover,
    without_lowest,
)
from scopa._core.cards import COINS_MASK
from scopa.bots._master.clues import (
    LAID,
    PASSED,
    PASSED_PRIZE,
    Position,
    is_coin,
    rank_bits,
    rank_of,
    reach,
    without_rank,
)

_blocks: list[Ints] = []


def _block(*shape: int) -> Ints:
    """Declare the next inputs. Indexing the block gives an input's place among them all."""
    start = sum(block.size for block in _blocks)
    _blocks.append(np.arange(start, start + prod(shape)).reshape(shape))
    return _blocks[-1]


def _blocks_by_rival(*shapes: tuple[int, ...]) -> list[Ints]:
    """Declare blocks that come once for each of two rival sides. That is their first index."""
    first, second = ([_block(*shape) for shape in shapes] for _ in range(2))
    return list(map(np.stack, zip(first, second, strict=True)))


# A rank's power is 0 if it takes nothing from the table, 1 if it captures, and 2 if it sweeps.
# Seats are counted on from the mover's, and a lead from the most negative that is told apart.
VARIANT = _block(8)
_PLAYS_LEFT = _block(40)
_UNSEEN = _block(10, 4, 2)  # Rank, how many plain cards, the coin.
_CLUE = _block(4, 10, 16)  # Seat, rank, its clues.
_FACE_UP = _block(4, 10)  # Seat, rank.

_OWN_COIN = _block(10)
_OWN_CARDS = _block(22)
_LAST_CAPTURE = _block(2, 2)  # Whether the end is near, whether the last capture is ours.
_RIVALS_GAP = _block(7)  # With three sides: one rival's lead over the other in points made.
# Where these have two numbers, the first is for our pile and the second for the rival's.
_RIVAL_CARDS, _CARD_LEAD, _COINS, _SEVENS, _BEST_IN_SUIT, _PRIMIERA_LEAD = _blocks_by_rival(
    (22,), (25,), (7, 7), (5, 5), (9, 9), (31,)
)

_PLAYED = _block(10, 2, 3)  # Rank, whether it captured, how many of the rank are still held.
_TABLE_SIZE = _block(9)
_HELD = _block(10, 2)  # Rank, whether it is the coin.
_ON_TABLE = _block(10, 2)  # The same.
_CHANCE = _block(10, 3, 4)  # A rank that is held, its power, how many are unseen.
_THREAT = _block(10, 2, 5)  # A rank with some power, that power less 1, how many are unseen.
_HOLDER = _block(2, 3, 4**3)  # Those two, each less 1, and a sign of the rank for each other seat.
_OPEN_THREAT = _block(4, 2)  # A seat with a rank face up, that rank's power less 1.

INPUTS = sum(block.size for block in _blocks)

# Each rank's grade in the primiera, each grade's worth, and the coins above each grade. A missing
# suit has grade 0, and the worth of a low card because it seldom stays missing.
_GRADES = (6, 2, 3, 4, 5, 7, 8, 1, 1, 1)
_WORTHS = (12, 12, 12, 13, 14, 15, 16, 18, 21)
_ABOVE = tuple(sum(1 << 4 * r for r in range(10) if _GRADES[r] > grade) for grade in range(9))
_SEVEN = 6
_NO_SIGN, _LAID_ONE, _PERHAPS_NOT, _SURELY_NOT = range(4)  # Of a seat's holding a rank.


class Active(Struct):
    """The inputs that are on."""

    places: Annotated[Ints, 192]
    count: int


@inner
def _put(active: Active, place: int) -> None:
    count = active.count
    active.places[unsigned(count)] = place
    active.count = count + 1


@inner
def _clamp(lead: int, limit: int) -> int:
    """A lead's place among those from `-limit` to `limit`."""
    return limit + max(-limit, min(lead, limit))


@inner
def _seat_after(plan: Plan, seat: int, steps: int) -> int:
    return unsigned(seat + steps if seat + steps < plan.players else seat + steps - plan.players)


@inner
def list_common(plan: Plan, variant: int, before: Position, active: Active) -> None:
    """Add what no move changes: the unseen cards, and the clues to who holds them."""
    game = before.game
    hand, unseen = movers_hand(game), unseen_by_mover(plan, game)
    _put(active, VARIANT[variant])
    _put(active, _PLAYS_LEFT[popcount(hand | unseen) - 1])
    for rank in range(10):
        cards = rank_bits(unseen, rank)
        _put(active, _UNSEEN[rank, popcount(cards >> 1), cards & 1])
    for steps in range(plan.players):
        seat = _seat_after(plan, game.turn, steps)
        clues, in_play = before.clues[seat], unseen if steps else unseen | hand
        while clues:
            rank = rank_of(lowest(clues))
            if rank_bits(in_play, rank):
                _put(active, _CLUE[steps, rank, rank_bits(clues, rank)])
            clues = without_rank(clues, rank)
        shown = game.hands[seat] & game.shown
        while shown:
            _put(active, _FACE_UP[steps, rank_of(lowest(shown))])
            shown = without_lowest(shown)


@inner
def _best_grade(pile: int) -> int:
    """The grade of the best coin. Shift the pile down for another suit."""
    grade = 0
    for above in _ABOVE:
        grade += pile & above != 0
    return grade


@inner
def _list_contests(rival: int, mine: int, theirs: int, active: Active) -> None:
    """Add how two piles stand in cards, coins, sevens and the primiera."""
    coins = min(popcount(mine & COINS_MASK), 6), min(popcount(theirs & COINS_MASK), 6)
    sevens = popcount(rank_bits(mine, _SEVEN)), popcount(rank_bits(theirs, _SEVEN))
    _put(active, _RIVAL_CARDS[rival, min(popcount(theirs), 21)])
    _put(active, _CARD_LEAD[rival, _clamp(popcount(mine) - popcount(theirs), 12)])
    _put(active, _COINS[rival, coins[0], coins[1]])
    _put(active, _SEVENS[rival, sevens[0], sevens[1]])
    lead = 0
    for suit in range(4):
        own, other = _best_grade(mine >> suit), _best_grade(theirs >> suit)
        _put(active, _BEST_IN_SUIT[rival, own, other])
        lead += _WORTHS[own] - _WORTHS[other]
    _put(active, _PRIMIERA_LEAD[rival, _clamp(lead, 15)])


@inner
def points_made(game: Game, side: int) -> int:
    """The points that a side is already sure of: its scopas and declarations."""
    points: int = game.scopas[unsigned(side)] + game.declared[unsigned(side)]
    return points


@outlined
def list_piles(plan: Plan, after: Game, side: int, left: int, active: Active) -> None:
    """Add what only a capture changes, with `left` plays to come."""
    mine, capturer = after.piles[unsigned(side)], after.last_capturer
    is_ours = (capturer >= 0) & (side_of(plan, capturer) == side)
    _put(active, _LAST_CAPTURE[int(left <= 6), int(is_ours)])
    _put(active, _OWN_CARDS[min(popcount(mine), 21)])
    coins = mine & COINS_MASK
    while coins:
        _put(active, _OWN_COIN[rank_of(lowest(coins))])
        coins = without_lowest(coins)
    for rival in range(plan.sides - 1):
        _list_contests(rival, mine, after.piles[side_of(plan, side + 1 + rival)], active)
    if plan.sides == 3:
        gap = points_made(after, (side + 1) % 3) - points_made(after, (side + 2) % 3)
        _put(active, _RIVALS_GAP[_clamp(gap, 3)])


@inner
def _list_cards(block: Ints, cards: int, active: Active) -> None:
    while cards:
        _put(active, block[rank_of(lowest(cards)), int(is_coin(lowest(cards)))])
        cards = without_lowest(cards)


@inner
def _sign_of(clues: int) -> int:
    """A rank's clues on one scale."""
    sign = _LAID_ONE if clues & LAID else _NO_SIGN
    sign = _PERHAPS_NOT if clues & PASSED else sign
    return _SURELY_NOT if clues & PASSED_PRIZE else sign


@inner
def _list_holders(
    plan: Plan, before: Position, rank: int, power: int, hidden: int, active: Active
) -> None:
    """Add who may hold a rank that would capture."""
    game, signs = before.game, 0
    for steps in range(1, plan.players):
        seat = _seat_after(plan, game.turn, steps)
        sign, shown = _sign_of(rank_bits(before.clues[seat], rank)), game.hands[seat] & game.shown
        if rank_bits(shown, rank):
            _put(active, _OPEN_THREAT[steps, power - 1])
        elif shown:
            sign = _SURELY_NOT
        signs = 4 * signs + sign
    _put(active, _HOLDER[power - 1, min(hidden, 3) - 1, signs])


@inner
def list_move(plan: Plan, before: Position, move: int, table: int, active: Active) -> None:
    """Add the card played, and the hand and the table that it leaves."""
    card, unseen = card_of(move), unseen_by_mover(plan, before.game)
    hand = movers_hand(before.game) ^ 1 << card
    twins = min(popcount(rank_bits(hand, rank_of(card))), 2)
    _put(active, _PLAYED[rank_of(card), int(taken_by(move) != 0), twins])
    _put(active, _TABLE_SIZE[min(popcount(table), 8)])
    _list_cards(_HELD, hand, active)
    _list_cards(_ON_TABLE, table, active)
    takers, sweepers = reach(plan, table)
    while hand:
        rank = rank_of(lowest(hand))
        power = (takers >> rank & 1) + (sweepers >> rank & 1)
        _put(active, _CHANCE[rank, power, min(popcount(rank_bits(unseen, rank)), 3)])
        hand = without_rank(hand, rank)
    while takers:
        rank = lowest(takers)
        power, hidden = 1 + (sweepers >> rank & 1), popcount(rank_bits(unseen, rank))
        _put(active, _THREAT[rank, power - 1, hidden])
        if hidden:
            _list_holders(plan, before, rank, power, hidden, active)
        takers = without_lowest(takers)
