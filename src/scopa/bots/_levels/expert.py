"""A bot that searches sampled worlds, in pure Python, under any rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any

from scopa import Choice, Move, ScopaError, View
from scopa._core.checks import require_amount, require_int, require_type
from scopa._hosting import choice_first, moves_to_choose
from scopa.bots._evaluation import (
    ITERATIONS,
    MAX_ITERATIONS,
    MAX_SECONDS,
    SOLVER_WORK,
    Budget,
    OverBudget,
    Playouts,
    Utility,
    budget_for,
    open_ending,
    solve,
)
from scopa.bots._levels.choosing import sensible_choice

_WITH_DECLARATIONS = 600  # Declarations make each playout slower, so there are fewer.
# Card worths are steady but blind to the match. A finish by lot sees it, but is noisy.
_FINISH_WEIGHT = 0.75


@dataclass(frozen=True, kw_only=True)
class Expert:
    """The `"expert"` bot, with a budget of your choice.

    It deals the unseen cards at random, tries every move in that same world, plays on greedily to
    just past the end of the deal, and weighs the cards won. With two players it solves the last
    eight cards exactly. At Scopone it also reads the play, and heeds the maxims.
    Near the end of a match it plays to win the match. On a crowded table it tries only the moves
    that gain most, and looks less far, to keep its budget.

    Args:
        iterations: Playouts for each decision, by default 1,000, or 600 where the rules have
            declarations. At most a billion. Repeatable from the `rng`.
        seconds: Think for this long instead, at most a million. Not repeatable.

    Raises:
        ScopaError: Both are given, or one is not a positive number within its limit.

    Examples:
        >>> from scopa import bots
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> bots.Expert(iterations=50)(view, random.Random(1)) in scopa.legal_moves(view)
        True
    """

    iterations: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.iterations is not None:
            iterations = require_int(self.iterations, "iterations", 1, MAX_ITERATIONS)
            object.__setattr__(self, "iterations", iterations)
        if self.seconds is not None:
            seconds = require_amount(self.seconds, "seconds", MAX_SECONDS)
            object.__setattr__(self, "seconds", seconds)
            if self.iterations is not None:
                raise ScopaError("give either iterations or seconds, not both")

    def __call__(self, view: View, rng: Random) -> Move | Any:
        iterations, budget, solver_budget = self._limits(view)
        if choice := choice_first(self.choose, view, rng):
            return choice
        moves = moves_to_choose(view, rng)
        if len(moves) == 1:
            return moves[0]
        if world := open_ending(view):
            with suppress(OverBudget):
                lines = solve(world, moves, Utility(view), solver_budget)
                return max(lines, key=lambda move: lines[move].value)
        return _search(view, moves, rng, iterations, budget)

    def choose(self, view: View, rng: Random) -> Choice | None:
        """Answer the open choices, as `hard` does.

        Args:
            view: The view of the seat to play.
            rng: A `random.Random`.

        Returns:
            One of `scopa.choices(view)`, or `None` to play a card.
        """
        return sensible_choice(view, rng)

    def _limits(self, view: View) -> tuple[float, Budget, Budget]:
        """The number of playouts, their budget, and the solver's. Any clock starts now."""
        if self.seconds is not None:
            return inf, Budget(seconds=self.seconds), Budget(seconds=self.seconds * 0.75)
        declares = require_type(view, View, "view").rules.declarations is not None
        iterations = self.iterations or (_WITH_DECLARATIONS if declares else ITERATIONS)
        return iterations, budget_for(iterations), Budget(SOLVER_WORK)


def _search(
    view: View, moves: Sequence[Move], rng: Random, iterations: float, budget: Budget
) -> Move:
    playouts, utility = Playouts(view, moves), Utility(view)
    if len(playouts.moves) == 1:
        return playouts.moves[0]
    totals, worlds = dict.fromkeys(playouts.moves, 0.0), 0
    for stops in playouts.run(rng, iterations, budget):
        worlds += 1
        lots = playouts.draw_lots(rng) if utility.match_in_play else []
        for move, stop in zip(playouts.moves, stops, strict=True):
            if stop.is_over:
                totals[move] += utility(*playouts.finish(stop, lots))
            elif utility.match_in_play:
                totals[move] += _FINISH_WEIGHT * utility(*playouts.finish(stop, lots))
                totals[move] += (1 - _FINISH_WEIGHT) * playouts.appraiser.margin(stop, utility.side)
            else:
                totals[move] += playouts.appraiser.margin(stop, utility.side)
    means = playouts.with_maxims({move: total / worlds for move, total in totals.items()})
    return max(means, key=means.__getitem__)
