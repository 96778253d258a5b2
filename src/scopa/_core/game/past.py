"""Step through a game again."""

from collections.abc import Iterator
from typing import overload

from scopa._core.checks import require_int, wrong_type
from scopa._core.errors import ScopaError
from scopa._core.game.ending import reopened
from scopa._core.game.following import forgetting
from scopa._core.game.frozen import evolve
from scopa._core.game.match import all_rounds, totals_before, with_step
from scopa._core.game.rewind import steps_of
from scopa._core.game.score import tally
from scopa._core.game.state import (
    MatchState,
    RoundState,
    View,
    is_known,
    round_of,
)
from scopa._core.game.view import observe
from scopa._core.words.phrases import phrase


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
            current round. In a followed game, each step has the cards that hindsight gives it.

    Returns:
        An iterator of values of the same type.

    Examples:
        >>> start = scopa.new_round(seed=7)
        >>> after = scopa.apply(start, scopa.legal_moves(start)[0])
        >>> list(scopa.replay(after)) == [start, after]
        True
    """
    if isinstance(state, RoundState):
        return steps_of(state)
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
        The game as it was when that seat last acted. It may be in an earlier round. A followed
            game keeps the hands that were revealed in that deal.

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
    rounds = all_rounds(state)
    for index in reversed(range(len(rounds))):
        *earlier, _ = steps_of(rounds[index])
        for step in reversed(earlier):
            if step.turn == seat and isinstance(state, RoundState):
                return forgetting(step)
            if step.turn == seat and isinstance(state, MatchState):
                return with_step(_before_round(state, index), forgetting(step))
    raise ScopaError(phrase("there is nothing to undo"))


def _before_round(match: MatchState, index: int) -> MatchState:
    """The match with no more than so many rounds scored."""
    return evolve(
        reopened(match),
        rounds=match.rounds[:index],
        scores=match.scores[:index],
        totals=totals_before(match, index),
    )


def _replay_match(match: MatchState) -> Iterator[MatchState]:
    state = _before_round(match, 0)
    for played in all_rounds(match):
        for step in steps_of(played):
            state = with_step(state, step)
            yield state
    if match.claimed is not None or match.conceded is not None:
        yield match


def _replay_view(view: View) -> Iterator[View]:
    totals = view.totals
    if totals is not None and view.is_over:
        totals = tuple(now - won for now, won in zip(totals, tally(view).points, strict=True))
    *earlier, _ = steps_of(view)
    for step in earlier:
        if view.seat is None or is_known(step, view.seat):  # A followed cut may not be.
            yield evolve(observe(step, view.seat), totals=totals, round_index=view.round_index)
    if view.conceded is not None or view.claimed is not None:
        yield reopened(view)
    yield view
