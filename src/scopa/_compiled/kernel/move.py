"""A move as one integer: the mask of the cards taken, the card's index and the matta's value."""

from functools import cache
from typing import Any, cast

import numpy as np

from scopa import DECK, Move, View, legal_moves
from scopa._compiled.jit import F, Ints, inner
from scopa._compiled.kernel.plan import Plan
from scopa._core.cards import ALL_MASK, from_mask, mask_of

_CARD_SHIFT, _WILD_SHIFT = 40, 46


@inner
def move_of(card: int, taken: int, wild: int) -> int:
    return wild << _WILD_SHIFT | card << _CARD_SHIFT | taken


@inner
def card_of(move: int) -> int:
    """The index of the card played."""
    return move >> _CARD_SHIFT & 63


@inner
def taken_by(move: int) -> int:
    """The mask of the cards taken."""
    return move & ALL_MASK


@inner
def wild_of(move: int) -> int:
    """The value chosen for the matta, or 0 where there is no choice, as in `Move.wild`."""
    return move >> _WILD_SHIFT


def _in_python(function: F) -> F:
    return cast(F, cast(Any, function).py_func)


def pack_move(move: Move) -> int:
    return _in_python(move_of)(move.card.index, mask_of(move.captures), move.wild or 0)


def _parts_of(move: int) -> tuple[int, int, int]:
    return _in_python(card_of)(move), _in_python(taken_by)(move), _in_python(wild_of)(move)


def is_move(number: int) -> bool:
    card, taken, wild = _parts_of(number)
    return card < len(DECK) and not taken & (1 << card) and 0 <= wild <= 10


def unpack_move(move: int) -> Move:
    card, taken, wild = _parts_of(int(move))
    return Move(DECK[card], from_mask(taken), wild=wild or None)


def pack_legal_moves(view: View) -> Ints:
    return np.array([pack_move(move) for move in legal_moves(view)], np.int64)


@cache
def _groups_totalling(total: int) -> int:
    """How many groups make the total, in a deck with one more card of any value for the matta."""
    groups = [1] + [0] * total
    for card in DECK:
        for reached in range(total, card.value - 1, -1):
            groups[reached] += groups[reached - card.value]
    return groups[total] + groups[total - 1]


def _most_moves(hand: int, total: int, has_matta: bool) -> int:
    """More moves than a hand has on any table. `total` is 0 where there are no fifteens."""
    for_one_card = _groups_totalling(10) + 2
    if total:
        for_one_card += _groups_totalling(total - 1)
    matta_values = 10 if has_matta else 1
    return hand * matta_values * for_one_card


def room_for_moves(plan: Plan | None = None) -> Ints:
    """Room for those of any position under the plan. With no plan, it takes megabytes."""
    if plan is None:
        most = max(
            _most_moves(hand=20, total=20, has_matta=False),
            _most_moves(hand=3, total=20, has_matta=True),
        )
    else:
        most = _most_moves(plan.hand, plan.total if plan.fifteen else 0, plan.matta != 0)
    return np.empty(most, np.int64)  # Memory that is never touched costs nothing.
