"""How rules, games and moves are laid out for the kernel, and the way in from Python values."""

from typing import NamedTuple

import numpy as np

from scopa import parts
from scopa._cards import ALL_MASK, DECK, Move, from_mask
from scopa._errors import RulesError
from scopa._game import RoundState, View, legal_moves
from scopa._rules import Rules, require_rules
from scopa.fast._jit import Ints

# A game is one array. Cards are masks, except in the stock, which runs from game[NEXT] to END.
HANDS, PILES, SCOPAS = 0, 6, 12
TABLE, TURN, LAST_CAPTURER, DEALER, NEXT, STOCK, END = 18, 19, 20, 21, 22, 23, 63

# The work array: the random generator, the capture search's notes, and the moves it found.
# A move is `card index << 40 | mask of the cards taken`.
CARDS, REACHABLE, PENDING, MOVES = 1, 42, 84, 700

FIRST, FREE, NEVER = range(3)
PLAIN, SWEEPS, CLEARS = range(3)
KINGS, THREE_OF_A_KIND, ACES, NO_REDEAL = range(4)
FOR_SCOPAS, FOR_CARDS, FOR_COINS, FOR_BONUS, FOR_NAPOLA, FOR_PRIMIERA, FOR_SEVENS = range(7)


class Plan(NamedTuple):
    """The rules of play, as numbers."""

    players: int
    sides: int
    hand: int
    table: int
    redeal: int
    dealer_fifteen: bool
    equal: int
    sums: bool
    fifteen: bool
    fewest: bool
    max_cards: int
    optional: bool
    ace: int
    last_scopa: bool
    leftovers_to_dealer: bool


def _most_moves() -> int:
    """More moves than any position has: every card in the hand, and every card on the table."""
    groups = [1] + [0] * 14
    for card in DECK:
        for total in range(14, card.value - 1, -1):
            groups[total] += groups[total - card.value]
    return sum(groups[card.value] + groups[15 - card.value] + 1 for card in DECK)


_WORK_SIZE = MOVES + _most_moves()


def new_work() -> Ints:
    return np.zeros(_WORK_SIZE, np.int64)


def new_game() -> Ints:
    return np.zeros(END, np.int64)


def _refuse(part: object) -> RulesError:
    return RulesError(
        f"the compiled kernel cannot run {type(part).__name__}: it runs the built-in parts, "
        "apart from declarations"
    )


def _scoring_row(part: object) -> list[int]:
    row: list[int]
    match part:
        case _ if type(part) not in parts._BUILT_IN:
            raise _refuse(part)
        case parts.Bonus():
            row = [FOR_BONUS, part.cards._mask, part.points, part.wins_match]
        case parts.Napola():
            row = [FOR_NAPOLA, part.cap]
        case parts.Primiera():
            row = [FOR_PRIMIERA, part.four_suits, part.compare == "best-first", *part.scale]
        case parts.MostSevens():
            row = [FOR_SEVENS, part.then_sixes]
        case _:
            kinds: dict[type, int] = {
                parts.Scopas: FOR_SCOPAS,
                parts.MostCards: FOR_CARDS,
                parts.MostCoins: FOR_COINS,
            }
            row = [kinds[type(part)]]
    return row + [0] * (13 - len(row))


def compile_rules(rules: Rules) -> tuple[Plan, Ints]:
    """The plan of play, and a row for each scoring part. How the match ends plays no part."""
    if require_rules(rules).declarations is not None:
        raise _refuse(rules.declarations)
    deal, capture, last_play = rules.deal, rules.capture, rules.last_play
    for part in (deal, capture, last_play):
        if type(part) not in parts._BUILT_IN:
            raise _refuse(part)
    assert isinstance(capture, parts.Capture)
    plan = Plan(
        players=rules.players,
        sides=rules.sides,
        hand=deal.hand,
        table=deal.table,
        redeal=("kings", "three-of-a-kind", "aces", "never").index(deal.redeal),
        dealer_fifteen=deal.dealer_fifteen,
        equal=("first", "free", "never").index(capture.equal),
        sums=capture.sums,
        fifteen=capture.fifteen,
        fewest=capture.fewest,
        max_cards=capture.max_cards or 40,
        optional=capture.optional,
        ace=("plain", "sweeps", "clears").index(capture.ace),
        last_scopa=last_play.scopa,
        leftovers_to_dealer=last_play.leftovers == "dealer",
    )
    return plan, np.array([_scoring_row(part) for part in rules.scoring], np.int64)


def pack_game(state: RoundState | View) -> Ints:
    """A view's unseen cards fill the other hands and the stock in order, ready to be shuffled."""
    if isinstance(state, View):
        stock, hands = list(state.unseen), []
        for seat, size in enumerate(state.hand_sizes):
            own = seat == state.seat
            hands.append(
                state.hand._mask if own else sum(1 << stock.pop().index for _ in range(size))
            )
    else:
        stock, hands = list(state.stock), [hand._mask for hand in state.hands]
    game = new_game()
    game[HANDS : HANDS + len(hands)] = hands
    game[PILES : PILES + len(state.piles)] = [pile._mask for pile in state.piles]
    game[SCOPAS : SCOPAS + len(state.scopas)] = state.scopas
    game[TABLE], game[TURN], game[DEALER] = state.table._mask, state.turn, state.dealer
    game[LAST_CAPTURER] = -1 if state.last_capturer is None else state.last_capturer
    game[NEXT] = END - len(stock)
    game[END - len(stock) :] = [card.index for card in stock]
    return game


def pack_move(move: Move) -> int:
    return move.card.index << 40 | move.captures._mask


def pack_legal_moves(view: View) -> Ints:
    return np.array([pack_move(move) for move in legal_moves(view)], np.int64)


def unpack_move(move: int) -> Move:
    return Move(DECK[move >> 40], from_mask(int(move) & ALL_MASK))
