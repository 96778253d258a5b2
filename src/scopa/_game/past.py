"""Step through a game again."""

from collections.abc import Iterator
from typing import TypeVar, overload

from scopa._cards import Card, CardSet, union
from scopa._checks import require_int, wrong_type
from scopa._errors import ScopaError
from scopa._game.deal import begin, gather_hands
from scopa._game.frozen import evolve
from scopa._game.match import apply, concede, round_of, start_match, starting_totals, with_round
from scopa._game.score import tally
from scopa._game.state import MatchState, RoundState, View
from scopa._game.view import observe, sample_state
from scopa._words import phrase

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
        state: A round or a match, finished or not. In a match, each `next_round` and a concession
            are steps too. A view gives that seat's earlier views of the current round.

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
    """Take back a seat's last play, and all that followed it.

    Args:
        state: A round or a match.
        seat: Whose play to take back.

    Returns:
        The game as it was when that seat last played. It may be in an earlier round.

    Raises:
        ScopaError: The seat has not played yet.

    Examples:
        >>> start = scopa.new_match(seed=7)
        >>> scopa.undo(scopa.apply(start, scopa.legal_moves(start)[0]), 0) == start
        True
    """
    seat = require_int(seat, "seat", 0, round_of(state).rules.players - 1)
    found = None
    for step in replay(state):
        current = round_of(step)
        if current.turn == seat and not current.is_over and step.move_count < state.move_count:
            found = step
    if found is None:
        raise ScopaError(phrase("there is nothing to undo"))
    return found


def rewind(state: RoundState) -> RoundState:
    """The state where the history starts: each card played goes back to its hand."""
    rules = state.rules
    hands, stock = [list(hand) for hand in state.hands], state.stock
    for entry in reversed(state.history):
        if all(len(hand) == rules.deal.hand for hand in hands):
            hands, stock = [[] for _ in hands], gather_hands(hands, state.dealer) + stock
        hands[entry.seat].append(entry.move.card)
    start = begin(
        rules,
        state._opening,
        tuple(map(CardSet, hands)),
        state._opening_stock or stock,
        state.dealer,
        turn=state.history[0].seat if state.history else state.turn,
    )
    move_count = state.move_count - len(state.history)
    return evolve(start, move_count=move_count, _standing=state._standing)


def deck_of(state: RoundState) -> tuple[Card, ...]:
    """A deck that deals this round, which must not have been set up in mid-play."""
    start = rewind(state)
    table = union([start.table, *start.piles])  # The dealer may have taken it.
    return (*gather_hands(start.hands, start.dealer), *table, *start.stock)


def all_rounds(match: MatchState) -> tuple[RoundState, ...]:
    return match.rounds if match.round.is_over else (*match.rounds, match.round)


def _steps(state: State, played: RoundState) -> Iterator[State]:
    yield state
    for entry in played.history:
        state = apply(state, entry.move)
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
    if state and match.conceded is not None:
        yield concede(state, match.conceded, to=match.winner)


def _replay_view(view: View) -> Iterator[View]:
    """Any state that fits the view has the same past, as far as its seat could see."""
    from random import Random  # Few programs need it, and it is slow to import.

    totals = view.totals
    if totals is not None and view.is_over:
        totals = tuple(now - won for now, won in zip(totals, tally(view).points, strict=True))
    drawn = sample_state(view, Random(0))
    *earlier, _ = _steps(rewind(drawn), drawn)
    for state in earlier:
        yield evolve(observe(state, view.seat), totals=totals)
    if view.conceded is not None:
        yield evolve(view, winner=None, conceded=None)
    yield view
