"""A round again from its first state, with each card where hindsight shows it to have been."""

from collections.abc import Iterator

from scopa._core.cards.card import DECK
from scopa._core.cards.cardset import ALL
from scopa._core.cards.choice import Choice
from scopa._core.cards.move import Move
from scopa._core.game.deal import begin, deal, deal_as_seen, in_playing_order, join_deck
from scopa._core.game.events import Chosen, Cut
from scopa._core.game.frozen import evolve
from scopa._core.game.log import Play
from scopa._core.game.state import (
    Deck,
    Hidden,
    Public,
    RoundState,
    hand_sizes,
    known_hands,
    stock_size,
)
from scopa._core.game.turn import choose, play


def actions_of(state: Public) -> list[Move | Choice]:
    """All that was applied since the round's first state."""
    return [
        entry.move if isinstance(entry, Play) else entry.choice
        for entry in state._log
        if isinstance(entry, Play | Chosen)
    ]


def cards_by_place(state: Public) -> Deck:
    """The cards of every place from the history's first play on, as far as they are known."""
    played = [entry.move.card for entry in state.history]
    held = in_playing_order(known_hands(state), state.turn, sum(hand_sizes(state)))
    return (*played, *held, *stock_in_order(state))


def stock_in_order(state: Public) -> Deck:
    return _end_of_the_deck(state, stock_size(state))


def _end_of_the_deck(state: Public, size: int) -> Deck:
    deck = state._hidden.deck if isinstance(state, RoundState) else ()
    return deck[len(deck) - size :] if size <= len(deck) else (None,) * size


def first_deal(state: Public) -> RoundState:
    """The cards as they lay before the history's first play, as a round that has no past."""
    start = begin(state.rules, state._opening, cards_by_place(state), state.dealer)
    stock = _end_of_the_deck(state, stock_size(start))
    if not all(stock):  # Hindsight tells who was dealt each card, though not in which order.
        return start
    return evolve(start, stock=stock, _hidden=Hidden(stock))


def rewind(state: Public) -> RoundState:
    """The round's first state."""
    rules, shuffled = state.rules, _end_of_the_deck(state, len(DECK))
    if not isinstance(state._log[0], Cut):
        start = first_deal(state)
    elif all(shuffled) and not (state.phase == "cut" and getattr(state, "unknown", None)):
        start = deal(rules, tuple(filter(None, shuffled)), state.dealer)
    else:
        start = deal_as_seen(rules, deck_as_seen(state), state.dealer, state.cut)
    told = state._hidden.told if isinstance(state, RoundState) else ALL
    return evolve(
        start,
        move_count=state.move_count - len(actions_of(state)),
        _standing=state._standing,
        _hidden=Hidden(start._hidden.deck, told),
    )


def deck_as_seen(state: Public) -> Deck:
    """For a round that began with a deal: its cards as they came out, as far as they are known."""
    if state.phase == "cut":
        return _end_of_the_deck(state, len(DECK))
    return join_deck(state.rules, state._opening.dealt_table, cards_by_place(state))


def steps_of(state: Public) -> Iterator[RoundState]:
    """Every state of a round, from its first up to this one. A view's has its unknown cards."""
    step = rewind(state)
    yield step
    for action in actions_of(state):
        step = play(step, action) if isinstance(action, Move) else choose(step, action)
        yield step
