"""The blocks of an observation that every seat shares, kept up to date through a round.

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
from scopa._core.cards import EMPTY, mask_of, masks_of
from scopa._core.game import declared_points, face_up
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
    """It holds no hand, so that one can serve every seat. Each observation adds the seat's own.

    It knows no rules: it is shown each new state, and redraws the cards that have moved.
    """

    def __init__(self, view: scopa.View, version: int) -> None:
        self._rules = rules = view.rules
        self._version, self._choices = version, listed_choices(rules, version)
        self._full_hand, self._totals = max(schedule_of(rules).sizes), view.totals
        self._concealed, self._table, self._on_table = array("f", [1]) * PLANE, _BLANK[:], 0
        self._piles, self._shown_piles = [_BLANK[:] for _ in view.piles], (EMPTY,) * rules.sides
        self._face_up = [_BLANK[:] for _ in range(rules.players)]
        self._played = [_BLANK[:] for _ in range(rules.players)]
        self._last_played = [_BLANK[:] for _ in range(rules.players)]
        self._taken = [_BLANK[:] for _ in range(rules.players)]
        self._plays, self._played_when, self._taken_when = 0, _BLANK[:], _BLANK[:]
        self._stock, self._wild = array("f", [0]), _wild_block(None)
        self._declared, self._scopas = (0,) * rules.sides, view.scopas
        self._declarations: tuple[scopa.Declaration, ...] = ()
        self._blocks_by_seat: dict[int, list[Block]] = {}
        self.catch_up(view)

    def catch_up(self, state: scopa.RoundState | scopa.View) -> None:
        """Show a later state of the round, with the plays that led to it."""
        for play in state.history[self._plays :]:
            self.note(play.seat, play.move)
        self.show(state)

    def note(self, seat: int, move: scopa.Move) -> None:
        """Add a play to the blocks that tell the history."""
        self._plays += 1
        card, last_played = move.card.index, self._last_played[seat]
        last_played[:] = _BLANK
        self._played[seat][card] = last_played[card] = 1.0
        self._face_up[seat][card] = 0.0
        if self._version >= 2:
            when = self._played_when[card] = self._plays / PLANE
            for taken in card_indices(mask_of(move.captures)):
                self._taken[seat][taken], self._taken_when[taken] = 1.0, when

    def show(self, state: scopa.RoundState | scopa.View) -> None:
        """Bring up to date the blocks that tell how things stand."""
        if isinstance(state, scopa.View):
            self._hand_sizes, self._stock[0] = state.hand_sizes, state.stock_size / PLANE
        else:
            self._hand_sizes = tuple(map(int.bit_count, masks_of(state.hands)))
            self._stock[0] = len(state.stock) / PLANE
        self._marked = state.turn, state.dealer, state.last_capturer
        table = mask_of(state.table)
        self._redraw(self._table, self._on_table ^ table)
        self._on_table = table
        if state.piles is not self._shown_piles:
            for side, pile in enumerate(state.piles):
                if pile is not self._shown_piles[side]:
                    self._redraw(
                        self._piles[side], mask_of(pile) ^ mask_of(self._shown_piles[side])
                    )
            self._shown_piles = state.piles
        if state.scopas != self._scopas:
            self._scopas, self._blocks_by_seat = state.scopas, {}
        if self._rules.declarations is not None and state.declarations != self._declarations:
            self._show_declarations(state)

    def _show_declarations(self, state: scopa.RoundState | scopa.View) -> None:
        shown = state.face_up if isinstance(state, scopa.View) else face_up(state)
        for plane, cards in zip(self._face_up, shown, strict=True):
            plane[:] = _BLANK
            self._redraw(plane, mask_of(cards))
        self._declarations, self._declared = state.declarations, declared_points(state)
        self._wild, self._blocks_by_seat = _wild_block(state.wild), {}

    def _redraw(self, plane: Plane, moved: int) -> None:
        """Add or remove each card of a mask, in a plane that every seat can see."""
        while moved:
            card = moved.bit_length() - 1
            moved ^= 1 << card
            plane[card], self._concealed[card] = 1.0 - plane[card], 0.0

    def observation(self, draft: Draft) -> Observation:
        """The observation of the seat that has this draft."""
        seat = draft.seat
        blocks = self._blocks_by_seat.get(seat) or self._arrange(seat)
        blocks[self._plane_count] = _seat_blocks(
            seat, self._hand_sizes, self._full_hand, self._marked
        )
        if draft.wild is not None:
            blocks = [_wild_block(draft.wild) if each is self._wild else each for each in blocks]
        joined = bytearray().join(blocks)
        if self._choices:
            joined += _choice_blocks(draft.state, seat, self._choices)
        numbers = memoryview(joined).cast("f")
        for held in draft.held:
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
        self._blocks_by_seat[seat] = blocks
        return blocks


def _floats(numbers: Iterable[float]) -> bytes:
    return array("f", numbers).tobytes()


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


def _choice_blocks(
    state: scopa.RoundState | scopa.View, seat: int, listed: Sequence[scopa.Choice]
) -> bytes:
    """`choices`, and then `cut`."""
    made = {(each.seat, each.choice) for each in state.chosen}
    seats, cut = _starting_at(seat, range(state.rules.players)), _BLANK[:]
    if isinstance(state, scopa.View) and state.cut is not None:
        cut[state.cut.index] = 1.0
    return _floats((other, choice) in made for other in seats for choice in listed) + cut.tobytes()


def _wild_block(wild: int | None) -> Plane:
    block = _BLANK[:10]
    if wild is not None:
        block[wild - 1] = 1.0
    return block
