"""A round whose cards become known as they are shown."""

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import ALL, EMPTY, Cards, CardSet, as_set, union, with_card
from scopa._core.cards.citing import Citer
from scopa._core.cards.move import Move
from scopa._core.cards.names import Style
from scopa._core.cards.wording import cards_text
from scopa._core.errors import IllegalMoveError, PositionError
from scopa._core.game.choosing import owed_choices
from scopa._core.game.clues import clues, redeal_test
from scopa._core.game.deal import deal_as_seen, join_deck, opening_of, split_deck
from scopa._core.game.events import Cut
from scopa._core.game.frozen import evolve
from scopa._core.game.moves import moves_of_card
from scopa._core.game.rewind import first_deal
from scopa._core.game.state import (
    Hidden,
    RoundState,
    State,
    View,
    cut_answer,
    hand_sizes,
    is_followed,
    is_known,
    movers_hand,
    round_of,
)
from scopa._core.game.unseen import UNSEEN, unless_it_looks
from scopa._core.plugins.guard import ask_redeal
from scopa._core.rules.rules import Rules
from scopa._core.words.phrases import Phrase, phrase


def followed_round(rules: Rules, table: Cards, dealer: int) -> RoundState:
    """A round of which only the opening table is known. At a cut, not even that need be."""
    cards = require_table(rules, as_set(table, "table", rules.style))
    dealt = deal_as_seen(rules, join_deck(rules, cards, [None] * rules._schedule.plays), dealer)
    return evolve(dealt, _hidden=Hidden(dealt._hidden.deck, told=EMPTY))


def require_table(rules: Rules, table: CardSet) -> CardSet:
    if rules._offers.cut and not table:
        return table
    if len(table) != rules.deal.table:
        problem = phrase(
            "the table starts with {cards}, not {n}",
            cards=Phrase(cards_text, rules.deal.table),
            n=len(table),
        )
        raise PositionError(problem, field="table")
    if unless_it_looks(ask_redeal, rules.deal, table, (UNSEEN,) * rules.players):
        cards = Citer(rules.style, None).cards(table)
        problem = phrase("a table of {cards} calls for a redeal under these rules", cards=cards)
        raise PositionError(problem, field="table")
    return table


def with_hand_revealed(state: RoundState, seat: int, cards: CardSet) -> RoundState:
    size, held = hand_sizes(state)[seat], state.hands[seat]
    if len(cards) != size:
        problem = phrase(
            "this hand has {cards}, not {n}", cards=Phrase(cards_text, size), n=len(cards)
        )
        raise PositionError(problem, field="cards")
    if elsewhere := cards - held - state.unknown:
        raise PositionError(_whereabouts(state, min(elsewhere), None), field="cards")
    was_seen = state._shown | CardSet([state.cut] if state.cut and state.phase == "play" else [])
    if left_out := (held - cards) & was_seen:
        cited = Citer(state.rules.style, None).cards(left_out)
        raise PositionError(phrase("this hand must include {cards}", cards=cited), field="cards")
    deck, told = state._hidden
    after = evolve(_with_hand(state, seat, cards), _hidden=Hidden(deck, (told - held) | cards))
    if state.phase == "cut" and cards:
        return evolve(after, _log=(Cut(seat=seat, card=min(cards)),))
    if objection := _objection(after, seat):
        raise PositionError(objection, field="cards")
    return after


def holding(state: RoundState, move: Move, style: Style | None = None) -> RoundState:
    """The state with a move's card in the hand of the seat to play, if it may be there."""
    seat, card = state.turn, move.card
    if state.phase != "play" or card in state.hands[seat]:
        return state
    if card not in state.unknown:
        raise IllegalMoveError(
            _whereabouts(state, card, style), "not-in-hand", move=move, options=()
        )
    if is_known(state, seat):
        return state
    after = _with_hand(state, seat, with_card(state.hands[seat], card))
    if is_known(after, seat) and (objection := _objection(after, seat)):
        raise IllegalMoveError(objection, "not-in-hand", move=move, options=())
    return after


def possible_moves(state: RoundState | View, card: Card) -> tuple[Move, ...]:
    """The legal moves of a card that the seat to play holds, or may hold."""
    if isinstance(state, RoundState) and state.unknown:
        try:
            state = holding(state, Move(card))
        except IllegalMoveError:
            return ()
    hand = movers_hand(state)
    return moves_of_card(state, hand, card) if card in hand and not owed_choices(state) else ()


def _with_hand(state: RoundState, seat: int, cards: CardSet) -> RoundState:
    hands = (*state.hands[:seat], cards, *state.hands[seat + 1 :])
    return evolve(state, hands=hands, unknown=(state.unknown | state.hands[seat]) - cards)


def _objection(state: RoundState, seat: int) -> Phrase | None:
    """Why a hand that is now wholly known cannot be that seat's, if it cannot."""
    for clue in clues(state):
        if clue.seat == seat and (objection := clue.objection(state.hands[seat])):
            return objection
    if redeal_test(state) and calls_for_redeal(state):
        return phrase("these hands call for a redeal under these rules")
    return None


def calls_for_redeal(state: RoundState) -> bool:
    """Whether the opening table does, with what is known of the first hands."""
    start, leader = first_deal(state), state.dealer + 1
    hands = [hand if is_known(start, seat) else UNSEEN for seat, hand in enumerate(start.hands)]
    table, from_leader = start._opening.dealt_table, (*hands[leader:], *hands[:leader])
    return bool(unless_it_looks(ask_redeal, state.rules.deal, table, from_leader))


def was_dealt(state: RoundState) -> bool:
    """Whether the round began as a deal does, and not as some other position."""
    rules, opening = state.rules, state._opening
    if state.phase == "cut":
        return True
    if len(state.history) < state.plays_made or rules._offers.cut != bool(cut_answer(state)):
        return False
    as_dealt = opening_of(rules, opening.dealt_table, state.dealer)
    return opening == as_dealt and not calls_for_redeal(state)


def _whereabouts(state: RoundState, card: Card, style: Style | None) -> Phrase:
    cited = Citer(state.rules.style, style).cards([card])
    if card in state.table:
        return phrase("{card} is on the table", card=cited)
    if card in union(state.piles):
        return phrase("{card} has already been captured", card=cited)
    if card in state.stock:
        return phrase("{card} is still to be dealt", card=cited)
    return phrase("{card} is in another player's hand", card=cited)


def forgetting(state: RoundState) -> RoundState:
    """A state of a replay, less what only hindsight knows of it."""
    deck, told = state._hidden
    if not is_followed(state):
        return state
    if state.phase == "cut":
        table, places = split_deck(state.rules, deck)
        deck = join_deck(state.rules, table, [None] * len(places))
        return evolve(state, _hidden=Hidden(deck, state.hands[state.turn]))
    kept = told | state._shown
    hands = tuple(hand & kept for hand in state.hands)
    unknown = ALL - union((*hands, state.table, *state.piles))
    hidden = Hidden((None,) * len(deck), told - unknown)
    return evolve(state, hands=hands, stock=(), unknown=unknown, _hidden=hidden)


def require_whole(state: RoundState) -> RoundState:
    if state.unknown:
        raise PositionError(
            "this needs every card's place, but some are unknown: "
            "give a view, or sample_state of one"
        )
    return state


def with_told(game: State, told: CardSet) -> State:
    """The game, with a note of which of its known cards `undo` is to keep."""
    current = round_of(game)
    current = evolve(current, _hidden=Hidden(current._hidden.deck, told))
    return current if isinstance(game, RoundState) else evolve(game, round=current)
