"""The moves that the rules allow a known hand."""

from collections.abc import Iterable

from scopa._core.cards.card import Card, as_card, standing_for
from scopa._core.cards.cardset import EMPTY, Cards, CardSet, as_set, is_in_either
from scopa._core.cards.move import Move
from scopa._core.errors import PositionError
from scopa._core.game.declaring import declared_with_move, wild_value, with_wild_value
from scopa._core.game.facts import facts_of
from scopa._core.game.state import Public, RoundState
from scopa._core.plugins.guard import NO_GAME
from scopa._core.rules.rules import CLASSIC, Rules, require_rules


def card_moves(state: RoundState) -> tuple[Move, ...]:
    """As `legal_moves`, for a search that passes over any choice that is owed."""
    return moves_of_hand(state, state.hands[state.turn])


def moves_of_hand(state: Public, hand: CardSet) -> tuple[Move, ...]:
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
