"""What a hand is declared for, and the value that this gives the matta."""

from collections.abc import Iterable

from scopa._core.cards.card import Card, standing_for
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import DECLARE
from scopa._core.cards.move import Move
from scopa._core.game.events import Chosen
from scopa._core.game.facts import facts_of
from scopa._core.game.frozen import evolve
from scopa._core.game.state import Public, dealt_size
from scopa._core.rules.declaration_cache import NOT_DECLARED, Verdict
from scopa._core.rules.rules import Rules


def declarable(state: Public, hand: CardSet) -> Verdict:
    """What a hand would be declared for now, and the matta's values that achieve it."""
    declared = state.rules._declared
    if declared is None or len(hand) != dealt_size(state):  # Only a fresh hand is declared.
        return NOT_DECLARED
    return declared.verdict(hand, facts_of(state) if declared.sees_facts else None)


def has_declared(state: Public, hand: CardSet) -> bool:
    return bool(hand & state._shown)


def declared_with_move(state: Public, hand: CardSet) -> Verdict:
    """The declaration that goes with the next move, whether it was chosen or is compulsory."""
    if not state.rules._offers.declare:
        return declarable(state, hand)
    if len(hand) != dealt_size(state) or not has_declared(state, hand):
        return NOT_DECLARED
    return declarable(_before_declaring(state), hand)


def _before_declaring(state: Public) -> Public:
    """A part that reads the facts must be given those on which it has already answered."""
    for place, entry in reversed(list(enumerate(state._log))):
        if type(entry) is Chosen and entry.choice == DECLARE:
            return evolve(state, _log=state._log[:place])
    return state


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
