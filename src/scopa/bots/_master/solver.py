"""Solve a round between two sides, with every card known."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from scopa._compiled.jit import (
    Doubles,
    Ints,
)
from scopa._compiled.kernel import (
    END,
    Game,
    room_for_moves,
)
from scopa.bots._master.alphabeta import (
    ANY_MOVE,
    DEEPEST,
    Ledger,
    Node,
    Tools,
    follow,
    solve_worlds,
)
from scopa.bots._master.network import Model
from scopa.bots._master.transpositions import Bounds

T = TypeVar("T")
ResultUtility = Callable[[tuple[int, ...], int], float]
"""Values the points by side, with the outright winner or NOBODY."""

_SMALLEST_TABLE, _LARGEST_TABLE = 10, 22  # In bits.


class Solver:
    """Solves one game, in any worlds, until it has visited `budget` positions in all.

    Values are for the side that is to play in that game. It plays for the margin, unless it is
    given a `utility`.
    """

    def __init__(
        self,
        model: Model,
        game: Game,
        budget: int,
        utility: ResultUtility | None = None,
        *,
        rival_is_greedy: bool = False,
    ) -> None:
        self._game, self._utility = game, utility
        cards = END - game.top + sum(hand.bit_count() for hand in game.hands.tolist())
        self._tools = Tools(
            plan=model.plan,
            scoring=model.scoring,
            greedy=model.greedy,
            stack=Node.many(DEEPEST + 1),
            table=Bounds.many(1 << min(max(cards - 2, _SMALLEST_TABLE), _LARGEST_TABLE)),
            ledger=Ledger.new(
                side=game.turn % 2,
                budget=budget,
                by_margin=utility is None,
                rival_is_greedy=rival_is_greedy,
            ),
            room=room_for_moves(model.plan),
        )

    def best_values(self, hands: Ints) -> Doubles:
        """By world, the value of the best move, whatever the mover then holds."""
        values = self.values(hands, np.array([ANY_MOVE]))
        assert values is not None
        return values[:, 0]

    def values(self, hands: Ints, moves: Ints) -> Doubles | None:
        """The value by world and move under best play by all, or `None` if the budget ran out."""
        values = np.empty((len(hands), len(moves)))
        self._run(lambda: solve_worlds(self._tools, hands, moves, values))
        return None if self._tools.ledger.budget < 0 else values

    def lines(self, moves: Ints) -> list[Ints] | None:
        """By move, best play to the round's end, or `None` if the budget ran out."""
        values = self.values(self._game.hands[None, : self._tools.plan.players], moves)
        if values is None:
            return None
        lines = []
        for move, value in zip(moves, values[0], strict=True):
            line = np.empty(DEEPEST, np.int64)
            lines.append(line[: self._run(partial(follow, self._tools, move, value, line))])
        return None if self._tools.ledger.budget < 0 else lines

    def _run(self, search: Callable[[], T]) -> T:
        """Compiled code cannot ask for a result's utility. So price the new ones, and run again."""
        ledger = self._tools.ledger
        while True:
            self._tools.stack["game"][0], priced = self._game, ledger.listed
            found = search()
            if self._utility is None or ledger.listed == priced or ledger.budget < 0:
                return found
            for i in range(priced, ledger.listed):
                points, winner = tuple(ledger.points[i].tolist()), int(ledger.winners[i])
                ledger.utilities[i] = self._utility(points, winner)
            self._tools.table["key"] = 0
