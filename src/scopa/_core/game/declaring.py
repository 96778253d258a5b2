"""What a hand is declared for, and the value that this gives the matta."""

from collections.abc import Iterable

from scopa._core.cards.card import Card, standing_for
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.move import Move
from scopa._core.game.state import Public, dealt_size
from scopa._core.rules.declaration_cache import NOT_DECLARED, Verdict
from scopa._core.rules.rules import Rules


def declaration(rules: Rules, dealt: CardSet) -> Verdict:
    """What a hand as it was dealt can be declared for, and the matta's values that achieve it."""
    return NOT_DECLARED if rules._declared is None else rules._declared.verdict(dealt)


def must_be_declared(rules: Rules, dealt: CardSet) -> bool:
    """Whether playing from this hand would have shown it."""
    return not rules._offers.declare and declaration(rules, dealt).points > 0


def declarable(state: Public, hand: CardSet) -> Verdict:
    """The same for the hand of the seat to play. Only a fresh one is declared."""
    if state.rules._declared is None or len(hand) != dealt_size(state):
        return NOT_DECLARED
    return state.rules._declared.verdict(hand)


def has_just_declared(state: Public, hand: CardSet) -> bool:
    """Whether the seat to play chose to declare this hand, and has yet to play from it."""
    return bool(state.declarations) and state.declarations[-1].cards == hand


def declared_with_move(state: Public, hand: CardSet) -> Verdict:
    """The declaration that goes with the next move, whether it was chosen or is compulsory."""
    if state.rules._offers.declare and not has_just_declared(state, hand):
        return NOT_DECLARED
    return declarable(state, hand)


def wild_value(state: Public, hand: CardSet, move: Move) -> int | None:
    """The matta's value for a move: as chosen, as this hand's declaration forces, or as it was."""
    forced = declared_with_move(state, hand).wilds
    return move.wild or (forced[0] if forced else state.wild)


def with_wild_value(rules: Rules, cards: Iterable[Card], wild: int | None) -> list[Card]:
    """The cards as rule parts see them, with the matta at its value."""
    if wild is None:
        return list(cards)
    matta = rules._moves.matta
    return [standing_for(card, wild) if card == matta else card for card in cards]
