"""Solve the end of a round by alpha-beta. For two players with no stock, nothing is hidden."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random
from typing import NamedTuple, TypeAlias, TypeVar

from scopa import (
    Choice,
    Move,
    RoundScore,
    RoundState,
    View,
    choices,
    legal_moves,
    sample_state,
    tally,
)
from scopa._core.game import choose, play
from scopa.bots._evaluation.appraiser import Appraiser
from scopa.bots._evaluation.budget import PLAY_WORK, SCORING_WORK, Budget, is_crowded

# This covers the whole last deal of up to four cards each. Longer hands take too long.
_MAX_CARDS = 8
SOLVER_WORK = 80_000

Measure: TypeAlias = Callable[[RoundScore, RoundState], float]
Action: TypeAlias = Move | Choice
A = TypeVar("A", bound=Action)


class Line(NamedTuple):
    """Where best play by both leads."""

    value: float
    end: RoundState


def open_ending(view: View, most: int = _MAX_CARDS) -> RoundState | None:
    """The whole state, if the view hides nothing and no more than so many cards are left."""
    if view.rules.players > 2 or view.stock_size or sum(view.hand_sizes) > most:
        return None
    return None if is_crowded(view) else sample_state(view, Random(0))


def solve(
    world: RoundState,
    actions: Sequence[A],
    measure: Measure,
    budget: Budget,
    *,
    rival_is_greedy: bool = False,
) -> dict[A, Line]:
    """Each action's line between two sides that see every card. It may raise `OverBudget`."""

    def is_ours(state: RoundState) -> bool:
        return (state.turn - world.turn) % 2 == 0

    def best_line(state: RoundState, floor: float, ceiling: float) -> Line:
        if state.is_over:
            budget.spend(SCORING_WORK)
            return Line(measure(tally(state), state), state)
        ours = is_ours(state)
        best = Line(-inf if ours else inf, state)
        for after in successors(state, worth_trying(state)):
            line = best_line(after, floor, ceiling)
            if ours and line.value > best.value:
                best, floor = line, max(floor, line.value)
            elif not ours and line.value < best.value:
                best, ceiling = line, min(ceiling, line.value)
            if floor >= ceiling:
                break
        return best

    def worth_trying(state: RoundState) -> list[Action]:
        moves = legal_moves(state)
        if moves and rival_is_greedy and not is_ours(state):
            return [Appraiser(state.rules).greediest(moves, state)]
        # The higher cards and larger captures cut off sooner.
        return [*choices(state), *reversed(moves)]

    def successors(state: RoundState, tried: Sequence[Action]) -> Iterator[RoundState]:
        for action in tried:
            budget.spend(PLAY_WORK + len(tried))
            yield play(state, action) if isinstance(action, Move) else choose(state, action)

    lines = (best_line(after, -inf, inf) for after in successors(world, actions))
    return dict(zip(actions, lines, strict=True))
