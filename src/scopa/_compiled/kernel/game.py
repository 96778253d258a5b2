"""A round as the kernel holds it, and the way in from Python's values."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from scopa import RoundState, View
from scopa._compiled.jit import Ints, Struct, inner, unsigned
from scopa._compiled.kernel.plan import Plan
from scopa._core.cards import ALL_MASK, mask_of, masks_of, union
from scopa._core.game import dealt_size, declared_points, known_hands, require_whole

MOST_SEATS = 6
END = 40  # The place after the stock's last card.
NOBODY = -1


class Game(Struct):
    """A set of cards is a mask of their indices."""

    hands: Annotated[Ints, MOST_SEATS]
    piles: Annotated[Ints, MOST_SEATS]  # By side.
    scopas: Annotated[Ints, MOST_SEATS]  # By side.
    table: int
    turn: int
    last_capturer: int  # A seat, or NOBODY.
    dealer: int
    stock: Annotated[NDArray[np.uint8], END]  # Card indices in dealing order, from the place `top`.
    top: int

    # These are all 0 under rules without declarations.
    declared: Annotated[Ints, MOST_SEATS]  # By side, the points for declarations.
    spent: Annotated[Ints, MOST_SEATS]  # By seat, the cards played from its present hand.
    shown: int  # Every card declared in this round. Those still in a hand are face up.
    secret: int  # A hand with any of these cards is not declared. Only the master sets it.
    wild: int  # The value that the matta was declared to have.

    # These are as `score` last left them.
    points: Annotated[Ints, MOST_SEATS]  # By side.
    outright_winner: int  # A side, or NOBODY.


@inner
def side_of(plan: Plan, seat: int) -> int:
    return seat & 1 if plan.sides == 2 else seat % plan.sides  # Dividing is slow.


@inner
def seat_after(plan: Plan, seat: int) -> int:
    return 0 if seat + 1 == plan.players else seat + 1


@inner
def movers_hand(game: Game) -> int:
    hand: int = game.hands[unsigned(game.turn)]
    return hand


@inner
def is_over(game: Game) -> bool:
    return movers_hand(game) == 0


@inner
def unseen_by_mover(plan: Plan, game: Game) -> int:
    """The cards that are in other hands, face up or not, or in the stock."""
    cards = ALL_MASK ^ game.table ^ movers_hand(game)
    for side in range(plan.sides):
        cards ^= game.piles[side]
    return cards


def pack_game(state: RoundState | View) -> Game:
    """A view's unseen cards fill the other hands and the stock in order: `redeal_hidden` next."""
    if isinstance(state, View):
        stock, hands = list(state.unseen), []
        for known, size in zip(known_hands(state), state.hand_sizes, strict=True):
            hidden = [stock.pop() for _ in range(size - len(known))]
            hands.append(mask_of(known) | mask_of(hidden))
    else:
        stock, hands = list(require_whole(state).stock), [mask_of(hand) for hand in state.hands]
    game = Game.new(
        hands=_by_seat(hands),
        piles=_by_seat(masks_of(state.piles)),
        scopas=_by_seat(state.scopas),
        table=mask_of(state.table),
        turn=state.turn,
        last_capturer=NOBODY if state.last_capturer is None else state.last_capturer,
        dealer=state.dealer,
        stock=[0] * (END - len(stock)) + [card.index for card in stock],
        top=END - len(stock),
    )
    if state.rules.declarations is not None:
        game.declared[:] = _by_seat(declared_points(state))
        game.spent[:] = _by_seat(_spent(state, seat, hand) for seat, hand in enumerate(hands))
        game.shown = mask_of(union(shown.cards for shown in state.declarations))
        game.wild = state.wild or 0
    return game


def _by_seat(numbers: Iterable[int]) -> list[int]:
    return [*numbers, *[0] * MOST_SEATS][:MOST_SEATS]


def _spent(state: RoundState | View, seat: int, hand: int) -> int:
    latest_first = [play.move.card for play in reversed(state.history) if play.seat == seat]
    return mask_of(latest_first[: dealt_size(state) - hand.bit_count()])
