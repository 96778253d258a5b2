"""The blocks of an observation that every seat shares, kept up to date from play to play.

A call to NumPy costs as much as a whole block, and a play changes only a few numbers. So each block
is a small buffer of `float32`, and an observation joins them in its seat's order.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias, TypeVar

import numpy as np

import scopa
from scopa._compiled.layout import PLANE, POINTS_SCALE, listed_choices, scaled, scaled_totals
from scopa._core.cards import mask_of
from scopa._core.game import declared_points
from scopa._core.rules import schedule_of
from scopa.rl._actions import Draft, card_indices
from scopa.rl._layout import Observation, layout

T = TypeVar("T")
Plane: TypeAlias = "array[float]"
Block: TypeAlias = "array[float] | bytes"

_FLOAT32 = np.dtype(np.float32)
_BLANK = array("f", [0] * PLANE)
_HAND, _UNSEEN, _CHOSEN, _PICKED = (
    layout()[name].start for name in ("hand", "unseen", "chosen", "picked")
)


class Board:
    """It holds no hand, so that one can serve every seat. Each observation adds the seat's own."""

    def __init__(self, view: scopa.View, version: int) -> None:
        rules = view.rules
        self._rules, self._version = rules, version
        self._full_hand = max(schedule_of(rules).sizes)
        self._played = [_BLANK[:] for _ in range(rules.players)]
        self._last_played = [_BLANK[:] for _ in range(rules.players)]
        self._taken = [_BLANK[:] for _ in range(rules.players)]
        self._played_when, self._taken_when = _BLANK[:], _BLANK[:]
        for number, play in enumerate(view.history, start=1):
            captures = card_indices(mask_of(play.move.captures))
            self._note(number, play.seat, play.move.card.index, captures)
        self._totals = view.totals
        self._choices = _choice_blocks(view, version)
        self._cut = _plane(scopa.CardSet([view.cut] if view.cut else []))
        self._show(view)

    def _show(self, view: scopa.View) -> None:
        """Make anew the blocks that tell how things stand."""
        self._table = _plane(view.table)
        self._piles = [_plane(pile) for pile in view.piles]
        self._face_up = [_plane(cards) for cards in view.face_up]
        # The viewer's own hand counts as concealed too, unless it is face up.
        own = view.hand if view.seat is None else view.hand - view.face_up[view.seat]
        self._concealed = _plane(view.unseen | own)
        self._declarations, self._declared = view.declarations, declared_points(view)
        self._scopas, self._hand_sizes = view.scopas, list(view.hand_sizes)
        self._stock = array("f", [view.stock_size / PLANE])
        self._wild = _wild_block(view.wild)
        self._marked = view.turn, view.dealer, view.last_capturer
        self._blocks_by_seat: dict[int, list[Block]] = {}

    def follow(self, state: scopa.RoundState) -> None:
        """Take in the one play that led to this state."""
        play = state.history[-1]
        seat, card = play.seat, play.move.card.index
        captures = card_indices(mask_of(play.move.captures))
        self._note(len(state.history), seat, card, captures)
        self._hand_sizes[seat] -= 1
        if not any(self._hand_sizes):
            self._hand_sizes = [len(hand) for hand in state.hands]
            self._stock[0] = len(state.stock) / PLANE
        if state.declarations != self._declarations or not any(self._hand_sizes):
            self._show(scopa.observe(state, None))  # More has changed than the play's own cards.
            return
        self._concealed[card] = self._face_up[seat][card] = 0.0
        if captures or not state.table:  # An ace may take itself.
            pile = self._piles[seat % len(self._piles)]
            pile[card] = 1.0
            for taken in captures:
                self._table[taken], pile[taken] = 0.0, 1.0
        else:
            self._table[card] = 1.0
        if state.scopas != self._scopas:
            self._scopas, self._blocks_by_seat = state.scopas, {}
        self._marked = state.turn, state.dealer, state.last_capturer

    def observation(self, seat: int, hand: scopa.CardSet, draft: Draft) -> Observation:
        """The observation of a seat that holds this hand, and is choosing this move."""
        blocks = self._blocks_by_seat.get(seat) or self._arrange(seat)
        hand_sizes = tuple(self._hand_sizes)
        blocks[self._plane_count] = _seat_blocks(seat, hand_sizes, self._full_hand, self._marked)
        if draft.wild is not None:
            blocks = [_wild_block(draft.wild) if each is self._wild else each for each in blocks]
        joined = bytearray().join(blocks)
        numbers = memoryview(joined).cast("f")
        for held in card_indices(mask_of(hand)):
            numbers[_HAND + held], numbers[_UNSEEN + held] = 1.0, 0.0
        if draft.card is not None:
            numbers[_CHOSEN + draft.card.index] = 1.0
            for card in draft.picked:
                numbers[_PICKED + card.index] = 1.0
        return {"observation": np.frombuffer(joined, _FLOAT32), "action_mask": draft.mask()}

    def _arrange(self, seat: int) -> list[Block]:
        """The blocks in this seat's order, with blanks for what `observation` fills in."""
        blocks: list[Block] = [_BLANK, self._table, self._concealed, _BLANK, _BLANK]
        for planes in (self._piles, self._played, self._last_played, self._face_up):
            blocks += _starting_at(seat, planes)
        self._plane_count = len(blocks)
        by_side = _side_blocks(seat, self._rules, self._scopas, self._declared, self._totals)
        blocks += [b"", by_side, self._stock, self._wild]
        if self._version >= 2:
            blocks += [*_starting_at(seat, self._taken), self._played_when, self._taken_when]
        if self._choices:
            blocks += [*_starting_at(seat, self._choices), self._cut]
        self._blocks_by_seat[seat] = blocks
        return blocks

    def _note(self, number: int, seat: int, card: int, captures: Iterable[int]) -> None:
        """Add a play to the blocks that tell the history."""
        self._played[seat][card] = 1.0
        last_played = self._last_played[seat]
        last_played[:] = _BLANK
        last_played[card] = 1.0
        if self._version >= 2:
            when = self._played_when[card] = number / PLANE
            for taken in captures:
                self._taken[seat][taken], self._taken_when[taken] = 1.0, when


def _floats(numbers: Iterable[float]) -> bytes:
    return array("f", numbers).tobytes()


# For each value of a byte, its eight bits as numbers.
_BITS = [_floats(byte >> place & 1 for place in range(8)) for byte in range(256)]


def _plane(cards: scopa.CardSet) -> Plane:
    packed = mask_of(cards).to_bytes(PLANE // 8, "little")
    return array("f", b"".join([_BITS[byte] for byte in packed]))


def _starting_at(seat: int, entries: Sequence[T]) -> list[T]:
    """Entries by seat or by side, in playing order from this seat's own."""
    own = seat % len(entries)
    return [*entries[own:], *entries[:own]]


@lru_cache(maxsize=1 << 12)
def _seat_blocks(
    seat: int, hand_sizes: tuple[int, ...], full_hand: int, marked_seats: tuple[int | None, ...]
) -> bytes:
    """`hand_sizes`, and then a block with a 1 for each marked seat."""
    seats = _starting_at(seat, range(len(hand_sizes)))
    shares = [hand_sizes[other] / full_hand for other in seats]
    return _floats(shares + [other == marked for marked in marked_seats for other in seats])


@lru_cache(maxsize=1 << 12)
def _side_blocks(
    seat: int,
    rules: scopa.Rules,
    scopas: tuple[int, ...],
    declared: tuple[int, ...],
    totals: tuple[int, ...] | None,
) -> bytes:
    """`scopas`, `declared` and `totals`."""
    blocks = [
        [scaled(count, POINTS_SCALE) for count in scopas],
        [scaled(points, POINTS_SCALE) for points in declared],
        scaled_totals(rules, totals or [0] * rules.sides),
    ]
    return _floats(number for block in blocks for number in _starting_at(seat, block))


def _choice_blocks(view: scopa.View, version: int) -> list[bytes]:
    """By seat, a 1 for each choice that it has made in this round."""
    listed = listed_choices(view.rules, version)
    made = {(each.seat, each.choice) for each in view.chosen}
    seats = range(view.rules.players) if listed else ()
    return [_floats((seat, choice) in made for choice in listed) for seat in seats]


def _wild_block(wild: int | None) -> Plane:
    block = _BLANK[:10]
    if wild is not None:
        block[wild - 1] = 1.0
    return block
