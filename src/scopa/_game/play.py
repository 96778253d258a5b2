"""Play one card of a round."""

from dataclasses import replace
from functools import lru_cache

from scopa._cards import DECK, CardSet, Move, from_mask
from scopa._game.deal import deal_hands
from scopa._game.moves import declaration, legal_moves
from scopa._game.refusal import refusal, require_turn
from scopa._game.state import Declaration, Play, Public, RoundState, with_wild_value
from scopa._plugins import ask_is_scopa

_new, _set = object.__new__, object.__setattr__
# Hands and history entries recur all the time, and finding one is quicker than building it.
_hand = lru_cache(maxsize=1 << 12)(from_mask)


@lru_cache(maxsize=1 << 14)
def _entry(seat: int, card: int, taken: int, wild: int | None) -> Play:
    return Play(seat, Move(DECK[card], from_mask(taken), wild=wild))


def play(state: RoundState, move: Move) -> RoundState:
    """Check a move, and give the state after it."""
    rules, seat, card = state.rules, state.turn, 1 << move.card.index
    hand, table, taken = state.hands[seat]._mask, state.table._mask, move.captures._mask

    if rules.declarations is None:
        legal = move in rules._generator.moves(hand & card, table)
    elif legal := move in legal_moves(state):
        state = _declare(state, move)
    if not legal:
        require_turn(state, seat)
        raise refusal(state, move)

    # Editing a copy of the fields costs a fraction of the frozen constructor.
    after = state.__dict__.copy()
    after["history"] += (_entry(seat, move.card.index, taken, move.wild),)
    after["move_count"] += 1
    after["turn"] = turn = (seat + 1) % rules.players

    # The card leaves the hand. Once every hand is empty, deal again if there is a stock.
    hands, last_play = list(state.hands), False
    hands[seat] = _hand(hand ^ card)
    if hands[turn]._mask:
        after["hands"] = tuple(hands)
    else:
        last_play = not state.stock
        after["hands"] = deal_hands(rules, state.stock, state.dealer)
        after["stock"] = state.stock[rules.players * rules.deal.hand :]

    # It captures, perhaps for a scopa, or else it stays on the table.
    if taken:
        side = seat % rules.sides
        after["piles"] = _collect(state.piles, side, taken | card)
        after["last_capturer"] = seat
        table ^= taken
        if not table and (rules.last_play.scopa or not last_play) and is_scopa(state, move):
            after["scopas"] = tuple(n + (who == side) for who, n in enumerate(state.scopas))
    else:
        table |= card

    # The leftovers go to their heir.
    if last_play:
        heir = rules.last_play._heir(state.dealer, after["last_capturer"])
        if heir is not None:
            after["piles"], table = _collect(after["piles"], heir % rules.sides, table), 0

    after["table"] = from_mask(table)
    successor = _new(RoundState)
    _set(successor, "__dict__", after)
    return successor


def _collect(piles: tuple[CardSet, ...], side: int, cards: int) -> tuple[CardSet, ...]:
    grown = list(piles)
    grown[side] = from_mask(piles[side]._mask | cards)
    return tuple(grown)


def _declare(state: RoundState, move: Move) -> RoundState:
    hand = state.hands[state.turn]
    points, wilds = declaration(state.rules, hand)
    if not points:
        return state
    wild = move.wild or next(iter(wilds), None)
    shown = Declaration(state.turn, hand, points=points, wild=wild)
    return replace(state, declarations=(*state.declarations, shown))


def is_scopa(state: Public, move: Move) -> bool:
    """Whether a move that takes the whole table counts, the last play aside."""
    card, *table = with_wild_value(state.rules, [move.card, *state.table], move.wild or state.wild)
    return ask_is_scopa(state.rules.capture, card, table)
