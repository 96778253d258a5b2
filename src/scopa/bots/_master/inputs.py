"""What the network sees: a position just after a seat's move, as that seat sees it.

Nearly all inputs are 0, so a position is a short list of those that are on. The list is made in
three parts, since the first is common to all of a seat's moves and the second to all that capture
nothing. No input tells apart the three suits that are not coins, and none reads a hidden card.
"""

from math import prod

from scopa._cards import ALL_MASK, COINS_MASK
from scopa.bots._master.clues import (
    CLUES,
    LAID,
    PASSED,
    PASSED_PRIZE,
    is_coin,
    rank_bits,
    rank_of,
    reach,
    without_rank,
)
from scopa.fast._native import (
    DECLARED,
    HANDS,
    LAST_CAPTURER,
    PILES,
    SCOPAS,
    SHOWN,
    TABLE,
    TURN,
    Ints,
    Plan,
    card_of,
    inner,
    lowest,
    popcount,
    side_of,
    taken_by,
    unsigned,
    without_lowest,
)

_sizes: list[int] = []


def _group(*shape: int) -> int:
    """Make room for a table of inputs, and give the place where it starts."""
    start = sum(_sizes)
    _sizes.append(prod(shape))
    return start


# A kind of card is its rank and whether it is a coin. A rank's power is 0 if it takes nothing from
# the table, 1 if it captures, and 2 if it sweeps. Seats are counted on from the mover's.
VARIANT = _group(8)
_PLAYS_LEFT = _group(40)
_UNSEEN = _group(10, 4, 2)  # Rank, how many plain cards, the coin.
_CLUE = _group(4, 10, 16)  # Seat, rank, its clues.
_FACE_UP = _group(4, 10)  # Seat, rank.

_OWN_COIN = _group(10)
_OWN_CARDS = _group(22)
_LAST_CAPTURE = _group(2, 2)  # Whether the end is near, whether the last capture is ours.
_RIVALS_GAP = _group(7)  # With three sides: one rival's lead over the other in points made.
# The groups from here to the end of the piles' come once for each rival side.
_RIVAL_CARDS = _group(22)
_CARD_LEAD = _group(25)
_COINS = _group(7, 7)
_SEVENS = _group(5, 5)
_BEST_IN_SUIT = _group(9, 9)
_PRIMIERA_LEAD = _group(31)
_RIVAL_SIZE = sum(_sizes) - _RIVAL_CARDS
_group(_RIVAL_SIZE)

_PLAYED = _group(10, 2, 3)  # Rank, whether it captured, how many of the rank are still held.
_TABLE_SIZE = _group(9)
_HELD = _group(20)  # Kind.
_ON_TABLE = _group(20)  # Kind.
_CHANCE = _group(10, 3, 4)  # A rank that is held, its power, how many are unseen.
_THREAT = _group(10, 2, 5)  # A rank with some power, that power, how many are unseen.
_HOLDER = _group(2, 3, 4, 4, 4)  # Power, how many are unseen, each other seat's sign of the rank.
_OPEN_THREAT = _group(4, 2)  # A seat with a rank face up, that rank's power.

INPUTS = sum(_sizes)
MAX_ACTIVE = 192

# Each rank's grade in the primiera, each grade's worth, and the coins above each grade. A missing
# suit has grade 0, and the worth of a low card because it seldom stays missing.
_GRADES = (6, 2, 3, 4, 5, 7, 8, 1, 1, 1)
_WORTHS = (12, 12, 12, 13, 14, 15, 16, 18, 21)
_ABOVE = tuple(sum(1 << 4 * r for r in range(10) if _GRADES[r] > grade) for grade in range(9))
_SEVEN = 6
_NO_SIGN, _LAID_ONE, _PERHAPS_NOT, _SURELY_NOT = range(4)  # Of a seat's holding a rank.


@inner
def _put(active: Ints, count: int, place: int) -> int:
    active[unsigned(count)] = place
    return count + 1


@inner
def _clamp(lead: int, limit: int) -> int:
    """A lead's place among those from `-limit` to `limit`."""
    return limit + max(-limit, min(lead, limit))


@inner
def _seat_after(plan: Plan, seat: int, steps: int) -> int:
    return seat + steps if seat + steps < plan.players else seat + steps - plan.players


@inner
def _not_held(plan: Plan, position: Ints) -> int:
    """The cards still to be played by others or dealt."""
    cards = ALL_MASK ^ position[TABLE] ^ position[unsigned(HANDS + position[TURN])]
    for side in range(plan.sides):
        cards ^= position[PILES + side]
    return int(cards)


@inner
def _face_up(position: Ints, seat: int) -> int:
    return int(position[unsigned(HANDS + seat)] & position[SHOWN])


@inner
def list_common(plan: Plan, variant: int, before: Ints, active: Ints) -> int:
    """List what no move changes: the unseen cards, and the clues to who holds them."""
    hand, unseen = before[unsigned(HANDS + before[TURN])], _not_held(plan, before)
    count = _put(active, 0, VARIANT + variant)
    count = _put(active, count, _PLAYS_LEFT + popcount(hand | unseen) - 1)
    for rank in range(10):
        cards = rank_bits(unseen, rank)
        count = _put(active, count, _UNSEEN + 8 * rank + 2 * popcount(cards >> 1) + (cards & 1))
    for steps in range(plan.players):
        seat = _seat_after(plan, before[TURN], steps)
        clues, in_play = before[unsigned(CLUES + seat)], unseen if steps else unseen | hand
        while clues:
            rank = rank_of(lowest(clues))
            if rank_bits(in_play, rank):
                count = _put(
                    active, count, _CLUE + 160 * steps + 16 * rank + rank_bits(clues, rank)
                )
            clues = without_rank(clues, rank)
        shown = _face_up(before, seat)
        while shown:
            count = _put(active, count, _FACE_UP + 10 * steps + rank_of(lowest(shown)))
            shown = without_lowest(shown)
    return count


@inner
def _best_grade(pile: int) -> int:
    """The grade of the best coin. Shift the pile down for another suit."""
    grade = 0
    for above in _ABOVE:
        grade += 1 if pile & above else 0
    return grade


@inner
def _add_contests(active: Ints, count: int, shift: int, mine: int, theirs: int) -> int:
    """How two piles stand in cards, coins, sevens and the primiera."""
    coins = 7 * min(popcount(mine & COINS_MASK), 6) + min(popcount(theirs & COINS_MASK), 6)
    sevens = 5 * popcount(rank_bits(mine, _SEVEN)) + popcount(rank_bits(theirs, _SEVEN))
    count = _put(active, count, shift + _RIVAL_CARDS + min(popcount(theirs), 21))
    count = _put(active, count, shift + _CARD_LEAD + _clamp(popcount(mine) - popcount(theirs), 12))
    count = _put(active, count, shift + _COINS + coins)
    count = _put(active, count, shift + _SEVENS + sevens)
    lead = 0
    for suit in range(4):
        own, other = _best_grade(mine >> suit), _best_grade(theirs >> suit)
        count = _put(active, count, shift + _BEST_IN_SUIT + 9 * own + other)
        lead += _WORTHS[own] - _WORTHS[other]
    return _put(active, count, shift + _PRIMIERA_LEAD + _clamp(lead, 15))


@inner
def points_made(position: Ints, side: int) -> int:
    """The points that a side is already sure of: its scopas and declarations."""
    return int(position[unsigned(SCOPAS + side)] + position[unsigned(DECLARED + side)])


@inner
def list_piles(plan: Plan, after: Ints, side: int, left: int, active: Ints, count: int) -> int:
    """Add what only a capture changes, with `left` plays to come."""
    mine, capturer = after[unsigned(PILES + side)], after[LAST_CAPTURER]
    ending = 2 if left <= 6 else 0
    ours = 1 if side_of(plan, capturer) == side and capturer >= 0 else 0
    count = _put(active, count, _LAST_CAPTURE + ending + ours)
    count = _put(active, count, _OWN_CARDS + min(popcount(mine), 21))
    coins = mine & COINS_MASK
    while coins:
        count = _put(active, count, _OWN_COIN + rank_of(lowest(coins)))
        coins = without_lowest(coins)
    for rival in range(plan.sides - 1):
        theirs = after[unsigned(PILES + side_of(plan, side + 1 + rival))]
        count = _add_contests(active, count, rival * _RIVAL_SIZE, mine, theirs)
    if plan.sides == 3:
        gap = points_made(after, (side + 1) % 3) - points_made(after, (side + 2) % 3)
        count = _put(active, count, _RIVALS_GAP + _clamp(gap, 3))
    return count


@inner
def _add_kinds(active: Ints, count: int, start: int, cards: int) -> int:
    while cards:
        card = lowest(cards)
        count = _put(active, count, start + 2 * rank_of(card) + (1 if is_coin(card) else 0))
        cards = without_lowest(cards)
    return count


@inner
def _sign_of(clues: int) -> int:
    """A rank's clues on one scale."""
    sign = _LAID_ONE if clues & LAID else _NO_SIGN
    sign = _PERHAPS_NOT if clues & PASSED else sign
    return _SURELY_NOT if clues & PASSED_PRIZE else sign


@inner
def _add_holders(
    plan: Plan, before: Ints, rank: int, power: int, hidden: int, active: Ints, count: int
) -> int:
    """Who may hold a rank that would capture."""
    signs = 0
    for steps in range(1, plan.players):
        seat = _seat_after(plan, before[TURN], steps)
        sign = _sign_of(rank_bits(before[unsigned(CLUES + seat)], rank))
        shown = _face_up(before, seat)
        if rank_bits(shown, rank):
            count = _put(active, count, _OPEN_THREAT + 2 * steps + power - 1)
        elif shown:
            sign = _SURELY_NOT
        signs = 4 * signs + sign
    return _put(active, count, _HOLDER + 192 * (power - 1) + 64 * (min(hidden, 3) - 1) + signs)


@inner
def list_move(plan: Plan, before: Ints, move: int, table: int, active: Ints, count: int) -> int:
    """Add the card played, and the hand and the table that it leaves."""
    card, unseen = card_of(move), _not_held(plan, before)
    hand = before[unsigned(HANDS + before[TURN])] ^ 1 << card
    captured = 3 if taken_by(move) else 0
    twins = min(popcount(rank_bits(hand, rank_of(card))), 2)
    count = _put(active, count, _PLAYED + 6 * rank_of(card) + captured + twins)
    count = _put(active, count, _TABLE_SIZE + min(popcount(table), 8))
    count = _add_kinds(active, count, _HELD, hand)
    count = _add_kinds(active, count, _ON_TABLE, table)
    takers, sweepers = reach(plan, table)
    while hand:
        rank = rank_of(lowest(hand))
        power = (takers >> rank & 1) + (sweepers >> rank & 1)
        hidden = min(popcount(rank_bits(unseen, rank)), 3)
        count = _put(active, count, _CHANCE + 12 * rank + 4 * power + hidden)
        hand = without_rank(hand, rank)
    while takers:
        rank = lowest(takers)
        power, hidden = 1 + (sweepers >> rank & 1), popcount(rank_bits(unseen, rank))
        count = _put(active, count, _THREAT + 10 * rank + 5 * (power - 1) + hidden)
        if hidden:
            count = _add_holders(plan, before, rank, power, hidden, active, count)
        takers = without_lowest(takers)
    return count
