"""Solve the end of a round by alpha-beta. For two players with no stock, nothing is hidden."""

from collections.abc import Callable, Iterator
from math import inf
from random import Random
from typing import NamedTuple, TypeAlias

from scopa import Move, RoundScore, RoundState, View, sample_state, tally
from scopa._core.game import card_moves, play
from scopa.bots._evaluation.appraiser import Appraiser
from scopa.bots._evaluation.budget import PLAY_WORK, SCORING_WORK, Budget, OverBudget, is_crowded

# This covers the whole last deal of up to four cards each. Longer hands take too long.
_MAX_CARDS = 8
SOLVER_WORK = 80_000

Measure: TypeAlias = Callable[[RoundScore, RoundState], float]


class Line(NamedTuple):
    """Where best play by both leads."""

    value: float
    end: RoundState


def best_lines(
    view: View, measure: Measure, budget: Budget, *, rival_is_greedy: bool = False
) -> dict[Move, Line] | None:
    """Each move's line, or `None` if cards are hidden or the ending is too large to solve."""
    if view.rules.players > 2 or view.stock_size or sum(view.hand_sizes) > _MAX_CARDS:
        return None
    try:
        return solve(
            sample_state(view, Random(0)), measure, budget, rival_is_greedy=rival_is_greedy
        )
    except OverBudget:
        return None


def solve(
    world: RoundState, measure: Measure, budget: Budget, *, rival_is_greedy: bool = False
) -> dict[Move, Line]:
    """Each move's line between two sides that see every card. It may raise `OverBudget`."""

    def is_ours(state: RoundState) -> bool:
        return (state.turn - world.turn) % 2 == 0

    def best_line(state: RoundState, floor: float, ceiling: float) -> Line:
        if state.is_over:
            budget.spend(SCORING_WORK)
            return Line(measure(tally(state), state), state)
        ours = is_ours(state)
        best = Line(-inf if ours else inf, state)
        for _, after in successors(state):
            line = best_line(after, floor, ceiling)
            if ours and line.value > best.value:
                best, floor = line, max(floor, line.value)
            elif not ours and line.value < best.value:
                best, ceiling = line, min(ceiling, line.value)
            if floor >= ceiling:
                break
        return best

    def successors(state: RoundState) -> Iterator[tuple[Move, RoundState]]:
        if is_crowded(state):
            raise OverBudget
        moves = card_moves(state)
        if rival_is_greedy and not is_ours(state):
            moves = (Appraiser(state.rules).greediest(moves, state),)
        for move in reversed(moves):  # The higher cards and larger captures cut off sooner.
            budget.spend(PLAY_WORK + len(moves))
            yield move, play(state, move)

    lines = {move: best_line(after, -inf, inf) for move, after in successors(world)}
    return dict(reversed(lines.items()))
