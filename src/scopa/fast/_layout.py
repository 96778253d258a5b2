"""How games and moves are laid out for the kernel, and the way in from Python values."""

from functools import cache
from typing import Any, cast

import numpy as np

from scopa._cards import ALL_MASK, DECK, Move, from_mask, mask_of
from scopa._game import RoundState, View, legal_moves
from scopa.fast._jit import F, Ints, inner
from scopa.fast._plan import Plan

# A game is one array, and these are the places in it. A set of cards is a mask of their indices.
HANDS = 0  # By seat.
PILES = 6  # By side.
SCOPAS = 12  # By side.
TABLE = 18
TURN = 19
LAST_CAPTURER = 20  # A seat, or NOBODY.
DEALER = 21
NEXT = 22  # The place of the next card to deal. It is END once the stock is empty.
# From here to STOCK, all is 0 under rules without declarations.
DECLARED = 23  # By side, the points for declarations.
SPENT = 29  # By seat, the cards played from its present hand.
SHOWN = 35  # Every card declared in this round. Those still in a hand are face up.
WILD = 36  # The value that the matta was declared to have, or 0.
STOCK = 37  # Card indices in dealing order, one to a place.
END = STOCK + 40

NOBODY = -1

# The work array holds the random generator, the capture search's notes, and the moves it found.
RANDOM = 0  # First, so that the work array can be passed wherever a generator is wanted.
TALLY = 1  # Room for the points of six sides.
CARDS = TALLY + 6  # The table's cards from the lowest value up.
VALUES = CARDS + 40  # Their values.
REACHABLE = VALUES + 40  # Bit t of entry n is set if some of the first n cards add up to t.
PENDING = REACHABLE + 41  # A stack of unfinished groups. Each has fewer cards left than the last.
MOVES = PENDING + 3 * 41

# A move is the mask of the cards taken, with the card's index and then the matta's value above.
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


def new_work(plan: Plan | None = None) -> Ints:
    """Room for any position under the plan. Without one, under any rules, which is megabytes."""
    if plan is None:
        moves = max(
            _most_moves(hand=20, total=20, has_matta=False),
            _most_moves(hand=3, total=20, has_matta=True),
        )
    else:
        moves = _most_moves(plan.hand, plan.total if plan.fifteen else 0, plan.matta != 0)
    work = np.empty(MOVES + moves, np.int64)  # Memory that is never touched costs nothing.
    work[RANDOM] = 0
    return work


def new_game() -> Ints:
    return np.zeros(END, np.int64)


def pack_game(state: RoundState | View) -> Ints:
    """A view's unseen cards fill the other hands and the stock in order: `redeal_hidden` next."""
    if isinstance(state, View):
        stock, hands = list(state.unseen), []
        for seat, size in enumerate(state.hand_sizes):
            known = state.hand if seat == state.seat else state.face_up[seat]
            hidden = [stock.pop() for _ in range(size - len(known))]
            hands.append(mask_of(known) | mask_of(hidden))
    else:
        stock, hands = list(state.stock), [mask_of(hand) for hand in state.hands]
    game = new_game()
    game[HANDS : HANDS + len(hands)] = hands
    game[PILES : PILES + len(state.piles)] = [mask_of(pile) for pile in state.piles]
    game[SCOPAS : SCOPAS + len(state.scopas)] = state.scopas
    game[TABLE] = mask_of(state.table)
    game[TURN] = state.turn
    game[LAST_CAPTURER] = NOBODY if state.last_capturer is None else state.last_capturer
    game[DEALER] = state.dealer
    game[NEXT] = END - len(stock)
    game[END - len(stock) :] = [card.index for card in stock]
    if state.rules.declarations is not None:
        _pack_declarations(state, hands, game)
    return game


def _pack_declarations(state: RoundState | View, hands: list[int], game: Ints) -> None:
    for shown in state.declarations:
        game[DECLARED + shown.seat % state.rules.sides] += shown.points
        game[SHOWN] |= mask_of(shown.cards)
    game[WILD] = state.wild or 0
    for seat, hand in enumerate(hands):
        latest_first = [play.move.card for play in reversed(state.history) if play.seat == seat]
        game[SPENT + seat] = mask_of(latest_first[: state.rules.deal.hand - hand.bit_count()])
