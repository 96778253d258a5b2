"""Which moves are legal."""

from collections.abc import Iterable

from scopa._core.cards.card import Card, as_card, standing_for
from scopa._core.cards.cardset import EMPTY, Cards, CardSet, as_set, is_in_either
from scopa._core.cards.move import Move
from scopa._core.checks import wrong_type
from scopa._core.errors import PositionError
from scopa._core.game.choosing import owed_choices
from scopa._core.game.declaring import declared_with_move, wild_value, with_wild_value
from scopa._core.game.facts import facts_of
from scopa._core.game.state import MatchState, Public, RoundState, View, has_ended
from scopa._core.plugins.guard import NO_GAME
from scopa._core.rules.rules import CLASSIC, Rules, require_rules


def legal_moves(state: RoundState | MatchState | View) -> tuple[Move, ...]:
    """Every move of the seat whose turn it is.

    The order is fixed: by the card played, in the order of `DECK`; then by the matta's value;
    then by the number of cards taken; then by those cards, in the order of `DECK`.

    Args:
        state: A round, a match, or a seat's view.

    Returns:
        The moves. There are none once the round or match is over, while one of `choices` is owed,
            or if it is not the view's turn.

    Examples:
        >>> state = scopa.position(hands=["2D JH", "KD KH"], table="AD 3H 4S 5C 7H", rest="piles",
        ...                        last_capturer=1)
        >>> print(*scopa.legal_moves(state))
        2D JHxAD+7H JHx3H+5C JHxAD+3H+4S
    """
    if isinstance(state, RoundState):
        hand = state.hands[state.turn]
    elif isinstance(state, View):
        if state.seat != state.turn or has_ended(state):
            return ()
        hand = state.hand
    elif isinstance(state, MatchState):
        return () if state.is_over else legal_moves(state.round)
    else:
        raise wrong_type("state", "a RoundState, a MatchState or a View", state)
    if state.rules._offers.may_be_owed and owed_choices(state, hand):
        return ()
    return _moves_of_hand(state, hand)


def card_moves(state: RoundState) -> tuple[Move, ...]:
    """As `legal_moves`, for a search that passes over any choice that is owed."""
    return _moves_of_hand(state, state.hands[state.turn])


def _moves_of_hand(state: Public, hand: CardSet) -> tuple[Move, ...]:
    cache = state.rules._moves
    if cache.always_plain or _is_plain(state, hand):
        return cache.moves(hand, state.table)
    return _moves_of_cards(state, hand, hand)


def _is_plain(state: Public, hand: CardSet) -> bool:
    """Whether the moves follow from the hand and the table alone, with no facts and no matta."""
    cache = state.rules._moves
    if cache.sees_facts:
        return False
    return cache.matta is None or not is_in_either(cache.matta, hand, state.table)


def is_legal(state: RoundState, move: Move) -> bool:
    rules, hand, table = state.rules, state.hands[state.turn], state.table
    if rules._moves.always_plain or _is_plain(state, hand):
        return rules._moves.allows(move, hand, table)
    if move.card not in hand:
        return False
    if not rules._moves.is_crowded(table):
        return move in moves_of_card(state, hand, move.card)
    # Listing every move of a crowded table is slow, so ask about this one alone.
    wilds = declared_with_move(state, hand).wilds
    card, *lying = with_wild_value(rules, [move.card, *table], wild_value(state, hand, move))
    names_its_value = move.wild in wilds if len(wilds) > 1 else move.wild is None
    return names_its_value and rules._moves.allows_alone(card, lying, move)


def moves_of_card(state: Public, hand: CardSet, card: Card) -> tuple[Move, ...]:
    if state.rules._moves.always_plain:
        return state.rules._moves.moves_of_card(card, state.table, None, None)
    return _moves_of_cards(state, hand, [card])


def _moves_of_cards(state: Public, hand: CardSet, cards: Iterable[Card]) -> tuple[Move, ...]:
    """The moves of some cards in the mover's hand, at each value that the matta may have."""
    cache, table = state.rules._moves, state.table
    facts = facts_of(state) if cache.sees_facts else None
    mattas: list[Card | None] = [None]
    if cache.matta is not None:
        values = declared_with_move(state, hand).wilds or (state.wild or cache.matta.value,)
        mattas = [standing_for(cache.matta, value) for value in values]
    moves: list[Move] = []
    for card in cards:
        for matta in mattas:
            found = cache.moves_of_card(card, table, matta, facts)
            if matta and len(mattas) > 1:  # Only then is the value the player's to name.
                found = tuple([Move(card, move.captures, wild=matta.value) for move in found])
            moves += found
    return tuple(moves)


def captures(card: Card | str, table: Cards, rules: Rules = CLASSIC) -> tuple[CardSet, ...]:
    """The groups of table cards that a card may take, in the order of `legal_moves`.

    Args:
        card: The card played.
        table: The cards on the table.
        rules: The variant. By default, classic Scopa.

    Returns:
        The groups. There are none if the card can only be laid down.

    Raises:
        PositionError: The card is on the table itself.
        RulesError: The capture rule asks for the `facts` of a game. Use `legal_moves`.

    Examples:
        >>> scopa.captures("4D", "AD 3H 4S 7C", variants.QUINDICI)
        (CardSet.parse('4S 7C'), CardSet.parse('AD 3H 7C'))
    """
    deck = require_rules(rules).style
    card, table = as_card(card, "card", deck), as_set(table, "table", deck)
    if card in table:
        raise PositionError(f"{card} cannot be played: it is on the table")
    moves = rules._moves.moves_of_card(card, table, None, NO_GAME)
    return tuple(move.captures for move in moves if move.captures is not EMPTY)
