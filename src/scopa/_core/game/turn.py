"""One turn, from top to bottom: any choices, and then a card."""

from collections.abc import Callable

from scopa._core.cards.cardset import EMPTY, capture, with_card, without_card
from scopa._core.cards.choice import DECLARE, TABLE, Choice
from scopa._core.cards.move import Move
from scopa._core.game.deal import deal_again, deal_out, with_cut_tabled
from scopa._core.game.declaring import (
    declarable,
    declared_with_move,
    has_just_declared,
    wild_value,
    with_wild_value,
)
from scopa._core.game.drafts import RoundDraft
from scopa._core.game.events import Captured, Chosen
from scopa._core.game.facts import facts_of
from scopa._core.game.frozen import drafter, freeze
from scopa._core.game.log import Declaration, shared_play
from scopa._core.game.moves import is_legal
from scopa._core.game.refusals import refusal, require_turn
from scopa._core.game.state import Public, RoundState, is_at_the_cut, movers_hand, plays_made
from scopa._core.parts.capture import Capture
from scopa._core.plugins.guard import ask_is_scopa
from scopa._core.rules.rules import Rules

_draft_round: Callable[[RoundState], RoundDraft] = drafter(RoundState)


def choose(state: RoundState, choice: Choice) -> RoundState:
    """The state after a choice that is open. A user's part acts on its own, through the facts."""
    after = _deal_after_the_cut(state, choice) if is_at_the_cut(state) else _draft_round(state)
    after.chosen += (Chosen(seat=state.turn, choice=choice, plays_made=plays_made(state)),)
    after.move_count = state.move_count + 1
    if choice == DECLARE:
        hand = state.hands[state.turn]
        points, wilds = declarable(state, hand)
        wild = wilds[0] if len(wilds) == 1 else None  # Otherwise the move will name it.
        after.declarations += (Declaration(state.turn, hand, points=points, wild=wild),)
    return freeze(after, RoundState)


def _deal_after_the_cut(state: RoundState, answer: Choice) -> RoundDraft:
    deck = (*state.hands[state.turn], *state.stock)
    if answer == TABLE:
        deck = with_cut_tabled(state.rules, deck)
    after = _draft_round(deal_out(state.rules, deck, state.dealer))
    after.cut, after._opening_stock, after._standing = state.cut, state.stock, state._standing
    return after


def play(state: RoundState, move: Move) -> RoundState:
    """Check a move, and give the state after it."""
    rules, seat = state.rules, state.turn
    if not is_legal(state, move):
        require_turn(state, seat)
        raise refusal(state, move)

    after = _draft_round(state)
    after.history += (shared_play(seat, move),)
    after.move_count += 1
    after.turn = (seat + 1) % rules.players
    if rules.declarations is not None:
        _declare(after, state, move)

    hands = list(state.hands)
    hands[seat] = without_card(hands[seat], move.card)
    after.hands = tuple(hands)
    deal_is_over = hands[after.turn] is EMPTY

    if move.captures is EMPTY and not (state.table is EMPTY and takes_itself(state, move)):
        after.table = with_card(state.table, move.card)
    else:
        piles, side = list(state.piles), seat % rules.sides
        after.table, piles[side] = capture(move.card, move.captures, state.table, piles[side])
        after.piles, after.last_capturer = tuple(piles), seat
        if after.table is EMPTY and state.table is not EMPTY:
            is_last_play = deal_is_over and not state.stock
            if (rules.last_play.scopa or not is_last_play) and is_scopa(state, move):
                _score_scopa(after, seat, move)

    if deal_is_over and state.stock:
        after.hands, after.stock = deal_again(rules, state.stock, state.dealer)
    elif deal_is_over:
        _award_leftovers(after)
    return freeze(after, RoundState)


def _declare(after: RoundDraft, state: RoundState, move: Move) -> None:
    hand = state.hands[state.turn]
    verdict = declared_with_move(state, hand)
    if verdict.points:
        earlier = state.declarations[:-1] if has_just_declared(state, hand) else state.declarations
        wild = wild_value(state, hand, move) if verdict.wilds else None
        after.declarations = (
            *earlier,
            Declaration(state.turn, hand, points=verdict.points, wild=wild),
        )


def takes_itself(state: Public, move: Move) -> bool:
    """Whether a card goes to the pile alone, as an ace may from an empty table."""
    rules = state.rules
    if state.table or not (isinstance(rules.capture, Capture) and rules.capture.ace_takes_itself):
        return False
    (card,) = with_wild_value(rules, [move.card], wild_value(state, movers_hand(state), move))
    return card.value == 1


def is_scopa(state: Public, move: Move) -> bool:
    """Whether a move that takes the whole table counts, the last play aside."""
    rules, card, table = state.rules, move.card, list(state.table)
    if rules.declarations is not None:
        wild = wild_value(state, movers_hand(state), move)
        card, *table = with_wild_value(rules, [card, *table], wild)
    return ask_is_scopa(rules.capture, card, table, facts_of(state))


def _score_scopa(after: RoundDraft, seat: int, move: Move) -> None:
    scopas = list(after.scopas)
    scopas[seat % after.rules.sides] += 1
    after.scopas = tuple(scopas)
    after.sweeps += (Captured(seat=seat, card=move.card, cards=move.captures),)


def heir_of(rules: Rules, dealer: int, last_capturer: int | None) -> int | None:
    """The seat that takes what is left on the table when the round ends."""
    return dealer if rules.last_play.leftovers == "dealer" else last_capturer


def _award_leftovers(after: RoundDraft) -> None:
    heir = heir_of(after.rules, after.dealer, after.last_capturer)
    if heir is not None:
        piles = list(after.piles)
        piles[heir % after.rules.sides] |= after.table
        after.piles, after.table = tuple(piles), EMPTY
