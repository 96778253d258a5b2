"""Step through a game again."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, overload

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet, union
from scopa._core.cards.choice import Choice
from scopa._core.cards.move import Move
from scopa._core.checks import require_int, wrong_type
from scopa._core.errors import ScopaError
from scopa._core.game.deal import Deck, begin, deal, gather_hands, table_to_redeal
from scopa._core.game.ending import reopened
from scopa._core.game.events import Chosen
from scopa._core.game.frozen import evolve
from scopa._core.game.match import apply, round_of, start_match, starting_totals, with_round
from scopa._core.game.score import tally
from scopa._core.game.state import (
    MatchState,
    Public,
    RoundState,
    View,
    cut_answer,
    is_at_the_cut,
    plays_made,
)
from scopa._core.game.view import observe, sample_state
from scopa._core.rules.rules import Rules
from scopa._core.words.phrases import phrase

T = TypeVar("T")
State = TypeVar("State", RoundState, MatchState)


@overload
def replay(state: RoundState) -> Iterator[RoundState]: ...
@overload
def replay(state: MatchState) -> Iterator[MatchState]: ...
@overload
def replay(state: View) -> Iterator[View]: ...
def replay(state: RoundState | MatchState | View) -> Iterator[RoundState | MatchState | View]:
    """Every step of a game, from its start up to and including this one.

    Args:
        state: A round or a match, finished or not. Each choice is a step, and in a match so are
            each `next_round` and a concession. A view gives that seat's earlier views of the
            current round.

    Returns:
        An iterator of values of the same type.

    Examples:
        >>> start = scopa.new_round(seed=7)
        >>> after = scopa.apply(start, scopa.legal_moves(start)[0])
        >>> list(scopa.replay(after)) == [start, after]
        True
    """
    if isinstance(state, RoundState):
        return _steps(rewind(state), state)
    if isinstance(state, MatchState):
        return _replay_match(state)
    if isinstance(state, View):
        return _replay_view(state)
    raise wrong_type("state", "a RoundState, a MatchState or a View", state)


@overload
def undo(state: RoundState, seat: int) -> RoundState: ...
@overload
def undo(state: MatchState, seat: int) -> MatchState: ...
def undo(state: RoundState | MatchState, seat: int) -> RoundState | MatchState:
    """Take back a seat's last play or choice, and all that followed it.

    Args:
        state: A round or a match.
        seat: Whose play to take back.

    Returns:
        The game as it was when that seat last acted. It may be in an earlier round.

    Raises:
        ScopaError: The seat has not played yet.

    Examples:
        >>> start = scopa.new_match(seed=7)
        >>> scopa.undo(scopa.apply(start, scopa.legal_moves(start)[0]), 0) == start
        True
    """
    seat = require_int(seat, "seat", 0, round_of(state).rules.players - 1)
    if isinstance(state, MatchState) and state.claimed is not None and state.round.turn == seat:
        return reopened(state)
    found = None
    for step in replay(state):
        current = round_of(step)
        if current.turn == seat and not current.is_over and step.move_count < state.move_count:
            found = step
    if found is None:
        raise ScopaError(phrase("there is nothing to undo"))
    return found


def rewind(state: RoundState) -> RoundState:
    """The round's first state."""
    start = rewind_plays(state)
    if cut_answer(state) is None:
        return start
    assert state.cut is not None
    deck = (state.cut, *state._opening_stock)
    if not state._opening_stock:
        hands, table = start.hands, union([start.table, *start.piles])
        deck = deck_with_cut(
            state.rules, state.cut, gather_hands(hands, state.dealer), table, start.stock
        )
    at_the_cut = deal(state.rules, deck, state.dealer)
    return evolve(at_the_cut, move_count=start.move_count, _standing=state._standing)


def rewind_plays(state: RoundState) -> RoundState:
    """The cards as they lay before the history's first play, which each go back to their hand."""
    rules = state.rules
    hands, stock = [list(hand) for hand in state.hands], state.stock
    for entry in reversed(state.history):
        if all(len(hand) == rules._schedule.current[len(stock)] for hand in hands):
            hands, stock = [[] for _ in hands], gather_hands(hands, state.dealer) + stock
        hands[entry.seat].append(entry.move.card)
    if true_order := state._opening_stock:
        stock = true_order[len(true_order) - len(stock) :]
    turn = state.history[0].seat if state.history else state.turn
    start = begin(rules, state._opening, tuple(map(CardSet, hands)), stock, state.dealer, turn)
    move_count = state.move_count - len(state.history) - len(state.chosen)
    return evolve(start, move_count=move_count, _standing=state._standing)


def deck_with_cut(rules: Rules, cut: Card, dealt: Deck, table: CardSet, stock: Deck) -> Deck:
    """A deck that starts with the cut, and that gives these first hands and this table.

    The order within a hand or the table is never seen, but it decides which table the other answer
    would have given. So find an order in which that calls for no redeal, if there is one.
    """
    players, to_hands = rules.players, list(dealt)
    if cut in table:  # Had it been kept, the dealer's last card would have gone to the table.
        decks = [
            (cut, *_swapped(to_hands, place, -1), *(table - {cut}), *stock)
            for place in range(len(dealt) - 1, -1, -players)
        ]
    else:  # Had it been tabled, the table's first card would have gone to the dealer.
        to_hands = _swapped(to_hands, 0, to_hands.index(cut))
        decks = [(*to_hands, *_swapped(list(table), 0, n), *stock) for n in range(len(table))]
    return next((deck for deck in decks if table_to_redeal(rules, deck) is None), decks[0])


def _swapped(cards: list[Card], one: int, other: int) -> list[Card]:
    swapped = cards.copy()
    swapped[one], swapped[other] = cards[other], cards[one]
    return swapped


def deck_of(state: RoundState) -> Deck:
    """A deck that deals this round, which must not have been set up in mid-play."""
    start = rewind(state)
    if is_at_the_cut(start):
        return (*start.hands[start.turn], *start.stock)
    table = union([start.table, *start.piles])  # It may have been awarded.
    return (*gather_hands(start.hands, start.dealer), *table, *start.stock)


def in_order(plays: Sequence[T], chosen: Sequence[Chosen], plays_before: int) -> list[T | Chosen]:
    """Plays and choices as they were made. `plays_before` came before the first of the plays."""
    steps: list[T | Chosen] = list(plays)
    for made in reversed(chosen):
        steps.insert(max(made.plays_made - plays_before, 0), made)
    return steps


def actions_of(state: Public) -> list[Move | Choice]:
    """All that was applied since the round's first state."""
    moves = [entry.move for entry in state.history]
    steps = in_order(moves, state.chosen, plays_made(state) - len(moves))
    return [step.choice if isinstance(step, Chosen) else step for step in steps]


def all_rounds(match: MatchState) -> tuple[RoundState, ...]:
    return match.rounds if match.round.is_over else (*match.rounds, match.round)


def _steps(state: State, played: RoundState) -> Iterator[State]:
    yield state
    for action in actions_of(played):
        state = apply(state, action)
        yield state


def _replay_match(match: MatchState) -> Iterator[MatchState]:
    state = None
    for played in all_rounds(match):
        if state is None:
            state = start_match(rewind(played), starting_totals(match), match._seed)
        else:
            state = with_round(state, rewind(played))
        steps = list(_steps(state, played))
        yield from steps
        state = steps[-1]
    if match.claimed is not None or match.conceded is not None:
        yield match


def _replay_view(view: View) -> Iterator[View]:
    """Any state that fits the view has the same past, as far as its seat could see."""
    from random import Random  # Few programs need it, and it is slow to import.

    totals = view.totals
    if totals is not None and view.is_over:
        totals = tuple(now - won for now, won in zip(totals, tally(view).points, strict=True))
    drawn = sample_state(view, Random(0))
    *earlier, _ = _steps(rewind(drawn), drawn)
    for state in earlier:
        yield evolve(observe(state, view.seat), totals=totals, round_index=view.round_index)
    if view.conceded is not None or view.claimed is not None:
        yield reopened(view)
    yield view
