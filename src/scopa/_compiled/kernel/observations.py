"""Write observations in the kernel. This mirrors `rl.encode`, and tests hold it to that."""

from typing import Any

from numpy.typing import NDArray

from scopa._compiled.jit import Bytes, Floats, Ints, inner, popcount, unsigned, write_byte
from scopa._compiled.kernel.game import END, Game, side_of
from scopa._compiled.kernel.notes import NO_CARD, Draft, History
from scopa._compiled.kernel.plan import Plan
from scopa._compiled.layout import BOUND, CHOOSE, PLANE, PLAY, POINTS_SCALE, STOP, TAKE
from scopa._core.cards import ALL_MASK

# Each function writes some blocks into `out` from the place `at`, and gives the next free place.


@inner
def _bits(out: NDArray[Any], at: int, bits: int, count: int) -> int:
    in_whole_bytes = count - count % 8
    for i in range(0, in_whole_bytes, 8):
        write_byte(out, at + i, bits >> i)
    for i in range(in_whole_bytes, count):
        out[unsigned(at + i)] = bits >> i & 1
    return at + count


@inner
def _plane(out: Floats, at: int, cards: int) -> int:
    return _bits(out, at, cards, PLANE)


@inner
def _rotated(first: int, steps: int, count: int) -> int:
    """The seat or side that is so many steps after the first."""
    return unsigned(first + steps if first + steps < count else first + steps - count)


@inner
def _planes(out: Floats, at: int, masks: Ints, first: int, count: int) -> int:
    for i in range(count):
        at = _plane(out, at, masks[_rotated(first, i, count)])
    return at


@inner
def _cards(
    plan: Plan, game: Game, history: History, draft: Draft, seat: int, out: Floats, at: int
) -> int:
    """The blocks from `hand` to `face_up`."""
    hand = game.hands[unsigned(seat)]
    seen = hand | game.table | game.shown
    for side in range(plan.sides):
        seen |= game.piles[side]
    at = _plane(out, at, hand)
    at = _plane(out, at, game.table)
    at = _plane(out, at, ALL_MASK & ~seen)
    at = _plane(out, at, 0 if draft.chosen == NO_CARD else 1 << draft.chosen)
    at = _plane(out, at, draft.picked)
    at = _planes(out, at, game.piles, side_of(plan, seat), plan.sides)
    at = _planes(out, at, history.played, seat, plan.players)
    at = _planes(out, at, history.last_played, seat, plan.players)
    for i in range(plan.players):
        at = _plane(out, at, game.hands[_rotated(seat, i, plan.players)] & game.shown)
    return at


@inner
def _numbers(
    plan: Plan, game: Game, history: History, draft: Draft, own: int, out: Floats, at: int
) -> int:
    """The blocks from `hand_sizes` to `wild`."""
    players, sides = plan.players, plan.sides
    for i in range(players):
        seat = _rotated(own, i, players)
        out[unsigned(at + i)] = popcount(game.hands[seat]) / plan.hand
        out[unsigned(at + players + i)] = seat == unsigned(game.turn)
        out[unsigned(at + 2 * players + i)] = seat == unsigned(game.dealer)
        out[unsigned(at + 3 * players + i)] = seat == unsigned(game.last_capturer)
    at += 4 * players
    for i in range(sides):
        side = _rotated(side_of(plan, own), i, sides)
        out[unsigned(at + i)] = min(game.scopas[side] / POINTS_SCALE, BOUND)
        out[unsigned(at + sides + i)] = min(game.declared[side] / POINTS_SCALE, BOUND)
        out[unsigned(at + 2 * sides + i)] = history.totals[side]
    at += 3 * sides
    out[unsigned(at)] = (END - game.top) / PLANE
    wild = draft.wild or game.wild
    return _bits(out, at + 1, 1 << wild - 1 if wild else 0, 10)


@inner
def _order_of_play(plan: Plan, history: History, own: int, out: Floats, at: int) -> int:
    """The blocks that layout 2 adds."""
    at = _planes(out, at, history.taken, own, plan.players)
    for card in range(PLANE):
        out[unsigned(at + card)] = history.played_when[card] / PLANE
    for card in range(PLANE):
        out[unsigned(at + PLANE + card)] = history.taken_when[card] / PLANE
    return at + 2 * PLANE


@inner
def observe(
    plan: Plan,
    game: Game,
    history: History,
    draft: Draft,
    seat: int,
    version: int,
    vector: Floats,
    mask: Bytes,
) -> None:
    at = _cards(plan, game, history, draft, seat, vector, 0)
    at = _numbers(plan, game, history, draft, seat, vector, at)
    if version >= 2:
        at = _order_of_play(plan, history, seat, vector, at)
    _bits(mask, PLAY, draft.may_play, PLANE)
    _bits(mask, TAKE, draft.may_take, PLANE)
    _bits(mask, STOP, draft.may_say, CHOOSE - STOP)
    # What layout 3 adds stays blank, as the kernel runs no rules that have a choice.
    _bits(vector, at, 0, len(vector) - at)
    _bits(mask, CHOOSE, 0, len(mask) - CHOOSE)
