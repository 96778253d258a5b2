"""Tell when two positions, or two moves, come to the same thing, so that the solver tries one."""

from typing import Any

import numpy as np

from scopa._compiled.jit import Struct, inner
from scopa._compiled.kernel import Game, Plan, Stakes, card_of, mix, movers_hand, taken_by

_EACH_RANK = 0x1111111111  # Times four bits, it is those suits of every rank.
_ODD = 0x2545F4914F6CDD1D  # Any large odd number.


class Bounds(Struct):
    """An entry of the transposition table."""

    key: int
    low: float
    high: float
    move: int  # The best one found.


@inner
def _hashed(key: Any, cards: int, stakes: Stakes) -> Any:
    """Of the cards whose suit does not matter, only the number of each rank is taken in."""
    alike = cards & ~stakes.cards
    pairs = alike - (alike >> 1 & 0b0101 * _EACH_RANK)
    counts = (pairs & 0b0011 * _EACH_RANK) + (pairs >> 2 & 0b0011 * _EACH_RANK)
    return mix(key + np.uint64((cards & stakes.cards) * _ODD + counts))


@inner
def key_of(plan: Plan, game: Game, stakes: Stakes, more: int) -> int:
    """A hash of all that bears on the points still to be made, and of `more`. It is never 0."""
    heir = 0 if game.last_capturer < 0 else 1 + game.last_capturer % 2
    key: Any = stakes.key + np.uint64(game.turn | heir << 3 | game.wild << 5 | game.top << 9)
    key = _hashed(mix(key + np.uint64(more << 16)), game.table, stakes)
    for seat in range(plan.players):
        key = _hashed(key, game.hands[seat], stakes)
    return int(np.int64(key) | 1)


@inner
def _in_later_suits(cards: int) -> int:
    """Every card that has one of these before it in its rank."""
    return (
        cards << 1 & 0b1110 * _EACH_RANK
        | cards << 2 & 0b1100 * _EACH_RANK
        | cards << 3 & 0b1000 * _EACH_RANK
    )


@inner
def has_earlier_twin(game: Game, stakes: Stakes, move: int) -> bool:
    """Whether a move could play or take a card that is alike, and of an earlier suit."""
    card, taken, alike = 1 << card_of(move), taken_by(move), ~stakes.cards
    in_hand = card & _in_later_suits(movers_hand(game) & alike)
    on_table = taken & _in_later_suits(game.table & ~taken & alike)
    return (in_hand | on_table) & alike != 0
