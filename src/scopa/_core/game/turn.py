"""One turn, from top to bottom: any choices, and then a card."""

from collections.abc import Callable

from scopa._core.cards.cardset import EMPTY, CardSet, capture, with_card, without_card
from scopa._core.cards.choice import DECLARE, Choice
from scopa._core.cards.move import Move
from scopa._core.game.deal import deal_after_the_cut, deal_hands
from scopa._core.game.declaring import (
    declarable,
    declared_with_move,
    wild_value,
    with_wild_value,
)
from scopa._core.game.drafts import RoundDraft
from scopa._core.game.events import Captured, Chosen, Dealt, LeftoversAwarded, Swept
from scopa._core.game.facts import facts_of
from scopa._core.game.frozen import drafter, freeze
from scopa._core.game.log import Declaration, shared_play
from scopa._core.game.moves import is_legal
from scopa._core.game.refusals import refusal, require_turn
from scopa._core.game.state import Public, RoundState, movers_hand
from scopa._core.plugins.guard import ask_is_scopa
from scopa._core.rules.rules import Rules

_draft_round: Callable[[RoundState], RoundDraft] = drafter(RoundState)


# These entries recur, and finding one is quicker than building it.
_SWEPT = [Swept(seat=seat) for seat in range(6)]
_DEALT = [Dealt(dealer=seat, hand=EMPTY, table=EMPTY) for seat in range(6)]


def choose(state: RoundState, choice: Choice) -> RoundState:
    """The state after a choice that is open. A user's part acts on its own, through the facts."""
    chosen = Chosen(seat=state.turn, choice=choice, plays_made=state.plays_made)
    if state.phase == "cut":
        after = _draft_round(deal_after_the_cut(state, choice))
        after._log, after._standing = (*state._log, chosen, *after._log), state._standing
    else:
        after = _draft_round(state)
        after._log += (chosen,)
    after.move_count = state.move_count + 1
    if choice == DECLARE:
        points, wilds = declarable(state, state.hands[state.turn])
        _show_hand(after, points, wilds[0] if len(wilds) == 1 else None)  # Or the move names it.
    return freeze(after, RoundState)


def play(state: RoundState, move: Move) -> RoundState:
    """Check a move, and give the state after it. Its card must be known to be in the hand."""
    rules, seat = state.rules, state.turn
    if not is_legal(state, move):
        require_turn(state, seat)
        raise refusal(state, move)

    after = _draft_round(state)
    if rules.declarations is not None:
        _declare(after, state, move)

    hands = list(state.hands)
    hands[seat] = without_card(hands[seat], move.card)
    after.hands, after.turn = tuple(hands), (seat + 1) % rules.players
    after._log += (shared_play(seat, move),)
    after.move_count = state.move_count + 1
    after.plays_made = made = state.plays_made + 1

    if move.captures is not EMPTY:
        piles, side = list(state.piles), seat % rules.sides
        after.table, piles[side] = capture(move.card, move.captures, state.table, piles[side])
        after.piles, after.last_capturer = tuple(piles), seat
        if after.table is EMPTY:
            may_score = rules.last_play.scopa or made < rules._schedule.plays
            if may_score and is_scopa(state, move):
                _score_scopa(after, seat)
    elif state.table is EMPTY and takes_itself(state, move):
        after._log += (Captured(seat=seat, card=move.card, cards=EMPTY),)
        after.last_capturer = seat
        _add_to_pile(after, seat, CardSet([move.card]))
    else:
        after.table = with_card(state.table, move.card)

    if made in rules._schedule.ends:
        if made < rules._schedule.plays:
            _deal_again(after)
        else:
            _end_round(after)
    return freeze(after, RoundState)


def _declare(after: RoundDraft, state: RoundState, move: Move) -> None:
    hand = state.hands[state.turn]
    points, wilds = declared_with_move(state, hand)
    wild = move.wild or (wilds[0] if wilds else None)
    if points and not state.rules._offers.declare:
        _show_hand(after, points, wild)
    elif wild:
        after.wild = wild


def _show_hand(after: RoundDraft, points: int, wild: int | None) -> None:
    hand = after.hands[after.turn]
    after._log += (Declaration(after.turn, hand, points=points, wild=wild),)
    after._shown, after.wild = after._shown | hand, wild or after.wild


def takes_itself(state: Public, move: Move) -> bool:
    """Whether a card that is played to an empty table goes to the pile, as an ace may."""
    rules, card = state.rules, move.card
    if rules.declarations is not None:
        (card,) = with_wild_value(rules, [card], wild_value(state, movers_hand(state), move))
    return rules._moves.takes_itself(card, facts_of(state) if rules._moves.sees_facts else None)


def is_scopa(state: Public, move: Move) -> bool:
    """Whether a move that takes the whole table counts, the last play aside."""
    rules, card, table = state.rules, move.card, list(state.table)
    if rules.declarations is not None:
        wild = wild_value(state, movers_hand(state), move)
        card, *table = with_wild_value(rules, [card, *table], wild)
    return ask_is_scopa(rules.capture, card, table, facts_of(state))


def _score_scopa(after: RoundDraft, seat: int) -> None:
    scopas = list(after.scopas)
    scopas[seat % after.rules.sides] += 1
    after.scopas = tuple(scopas)
    after._log += (_SWEPT[seat],)


def _add_to_pile(after: RoundDraft, seat: int, cards: CardSet) -> None:
    piles = list(after.piles)
    piles[seat % after.rules.sides] |= cards
    after.piles = tuple(piles)


def _deal_again(after: RoundDraft) -> None:
    deal_hands(after, after._hidden.deck[after.plays_made - after.rules._schedule.plays :])
    after._log += (_DEALT[after.dealer],)


def heir_of(rules: Rules, dealer: int, last_capturer: int | None) -> int | None:
    """The seat that takes what is left on the table when the round ends."""
    return {"last-capturer": last_capturer, "dealer": dealer}.get(rules.last_play.leftovers)


def _end_round(after: RoundDraft) -> None:
    after.phase = "over"
    heir = heir_of(after.rules, after.dealer, after.last_capturer)
    if heir is not None and after.table is not EMPTY:
        after._log += (LeftoversAwarded(side=heir % after.rules.sides, cards=after.table),)
        _add_to_pile(after, heir, after.table)
        after.table = EMPTY
