"""Solve the end of a round between two sides, with every hand known.

It is an alpha-beta search with a transposition table. It keeps a stack of its own, as Numba cannot
cache a function that calls itself. Every value is for the side that plays first.
"""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from scopa._compiled.jit import (
    Doubles,
    Ints,
    Struct,
    Structs,
    assign,
    entry,
    inner,
    outlined,
    popcount,
)
from scopa._compiled.kernel import (
    Game,
    Plan,
    Policy,
    find_moves,
    greediest,
    is_over,
    margin,
    mix,
    movers_hand,
    play,
    room_for_moves,
    score,
    side_of,
    taken_by,
)
from scopa.bots._master.network import Model

ResultUtility = Callable[[tuple[int, ...], int], float]
"""Values the points by side, with the outright winner or NOBODY."""

_DEEPEST, _MOST_MOVES, _MOST_RESULTS = 41, 128, 512
_HUGE = 1e18
_ANY_MOVE = -1


class Node(Struct):
    """A position on the stack, its moves, and the search of them so far."""

    game: Game
    is_ours: bool  # Whether the side that plays first is to play.
    key: int  # In the table, or 0 if it is not kept there.
    moves: Annotated[Ints, _MOST_MOVES]
    count: int
    tried: int
    floor: float  # The window that it was entered with.
    ceiling: float
    best: float


class Bounds(Struct):
    """An entry of the transposition table."""

    key: int
    low: float
    high: float


class Ledger(Struct):
    """The budget, and the utility of each result that has been met."""

    budget: int  # The positions that may still be visited. Below 0, the search fails.
    by_margin: bool  # If so, results are not listed.
    rival_is_greedy: bool  # If so, it makes no other move.
    listed: int
    points: Annotated[Ints, _MOST_RESULTS, 2]
    winners: Annotated[Ints, _MOST_RESULTS]
    utilities: Annotated[Doubles, _MOST_RESULTS]


@outlined
def _utility(plan: Plan, game: Game, side: int, ledger: Ledger) -> float:
    """That of a scored game. A new result is listed, and counts as its margin for now."""
    lead, first, second = float(margin(plan, game, side)), game.points[0], game.points[1]
    if ledger.by_margin:
        return lead
    points, new = ledger.points, ledger.listed
    for i in range(new):
        same_points = (points[i, 0] == first) & (points[i, 1] == second)
        if same_points and ledger.winners[i] == game.outright_winner:
            return float(ledger.utilities[i])
    if new == _MOST_RESULTS:
        ledger.budget = -1
    else:
        points[new, 0], points[new, 1] = first, second
        ledger.winners[new], ledger.utilities[new] = game.outright_winner, lead
        ledger.listed += 1
    return lead


@inner
def _key_of(plan: Plan, game: Game) -> int:
    """A hash of all that matters once the stock is gone. It is never 0."""
    key: Any = mix(np.uint64(game.turn + 8 * (game.last_capturer + 8 * game.wild)))
    for seat in range(plan.players):
        key = mix(key + np.uint64(game.hands[seat]))
    for side in range(2):
        key = mix(key + np.uint64(game.piles[side]))
        key = mix(key + np.uint64(game.scopas[side] + (game.declared[side] << 8)))
    return int(np.int64(key) | 1)


@inner
def _bounds_of(node: Node, table: Structs) -> Bounds:
    bounds: Bounds = table[(node.key >> 1) & (len(table) - 1)]
    return bounds


@inner
def _recall(node: Node, bounds: Bounds) -> bool:
    """Whether the table settles the node's value, which is then in `node.best`."""
    if bounds.key != node.key:
        return False
    node.best = bounds.high if bounds.high <= node.floor else bounds.low
    return bounds.low == bounds.high or bounds.low >= node.ceiling or bounds.high <= node.floor


@inner
def _remember(node: Node, bounds: Bounds) -> None:
    """A value outside the window is only a bound."""
    bounds.key = node.key
    bounds.low = node.best if node.best > node.floor else -_HUGE
    bounds.high = node.best if node.best < node.ceiling else _HUGE


@outlined
def _expand(plan: Plan, greedy: Policy, node: Node, ledger: Ledger, room: Ints) -> None:
    """List a node's moves, with the largest captures first."""
    count, moves = find_moves(plan, node.game, room), node.moves
    ledger.budget -= count // 8
    if ledger.rival_is_greedy and not node.is_ours:
        room[0], count = greediest(plan, node.game, greedy, room, count), 1
    if count > _MOST_MOVES:
        ledger.budget, count = -1, 0
    for i in range(count):
        move, place = room[i], i
        while place and popcount(taken_by(moves[place - 1])) < popcount(taken_by(move)):
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = move
    node.count, node.tried, node.best = count, 0, -_HUGE if node.is_ours else _HUGE


@inner
def _descend(plan: Plan, node: Node, child: Node) -> bool:
    """Make the node's next move in its child, unless none is left or they are cut off."""
    child.floor = max(node.floor, node.best) if node.is_ours else node.floor
    child.ceiling = node.ceiling if node.is_ours else min(node.ceiling, node.best)
    if child.floor >= child.ceiling or node.tried == node.count:
        return False
    assign(child.game, node.game)
    play(plan, child.game, node.moves[node.tried])
    node.tried += 1
    return True


@inner
def _solve(
    plan: Plan,
    scoring: Structs,
    greedy: Policy,
    move: int,
    stack: Structs,
    table: Structs,
    ledger: Ledger,
    room: Ints,
) -> float:
    """The value of a move from the game at the bottom of the stack."""
    root, depth = stack[0], 0
    side = side_of(plan, root.game.turn)
    root.moves[0], root.count, root.tried, root.is_ours = move, 1, 0, True
    root.floor, root.ceiling, root.best = -_HUGE, _HUGE, -_HUGE
    if move == _ANY_MOVE:
        _expand(plan, greedy, root, ledger, room)
    while ledger.budget >= 0:
        if _descend(plan, stack[depth], stack[depth + 1]):
            depth += 1
            ledger.budget -= 1
            node = stack[depth]
            # With one card each, a position is quicker to solve than to find.
            node.key = _key_of(plan, node.game) if popcount(movers_hand(node.game)) > 1 else 0
            if is_over(node.game):
                score(plan, scoring, node.game)
                node.best = _utility(plan, node.game, side, ledger)
            elif not (node.key and _recall(node, _bounds_of(node, table))):
                node.is_ours = side_of(plan, node.game.turn) == side
                _expand(plan, greedy, node, ledger, room)
                continue
        elif depth == 0:
            break
        elif stack[depth].key:
            _remember(stack[depth], _bounds_of(stack[depth], table))
        depth -= 1
        parent, value = stack[depth], stack[depth + 1].best
        parent.best = max(parent.best, value) if parent.is_ours else min(parent.best, value)
    return float(root.best)


@entry
def _solve_worlds(
    plan: Plan,
    scoring: Structs,
    greedy: Policy,
    hands: Ints,
    moves: Ints,
    stack: Structs,
    table: Structs,
    ledger: Ledger,
    room: Ints,
    values: Doubles,
) -> None:
    for world in range(len(hands)):
        for seat in range(plan.players):
            stack[0].game.hands[seat] = hands[world, seat]
        for i in range(len(moves)):
            values[world, i] = _solve(plan, scoring, greedy, moves[i], stack, table, ledger, room)


class Solver:
    """Solves one game, in any worlds, until it has visited `budget` positions in all.

    It plays for the margin, unless it is given a `utility`.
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
        self._model, self._utility = model, utility
        self._stack, self._room = Node.many(_DEEPEST + 1), room_for_moves(model.plan)
        self._stack["game"][0] = game
        cards = sum(hand.bit_count() for hand in game.hands.tolist())
        self._table = Bounds.many(1 << min(cards + 2, 18))
        self._ledger = Ledger.new(
            budget=budget, by_margin=utility is None, rival_is_greedy=rival_is_greedy
        )

    def best_values(self, hands: Ints) -> Doubles:
        """By world, the value of the best move, whatever the mover then holds."""
        values = self.values(hands, np.array([_ANY_MOVE]))
        assert values is not None
        return values[:, 0]

    def values(self, hands: Ints, moves: Ints) -> Doubles | None:
        """The value by world and move under best play by all, or `None` if the budget ran out."""
        ledger, values = self._ledger, np.empty((len(hands), len(moves)))
        plan, scoring, stack = self._model.plan, self._model.scoring, self._stack
        while True:
            priced = ledger.listed
            _solve_worlds(
                plan,
                scoring,
                self._model.greedy,
                hands,
                moves,
                stack,
                self._table,
                ledger,
                self._room,
                values,
            )
            if ledger.budget < 0:
                return None
            if self._utility is None or ledger.listed == priced:
                return values
            # Compiled code cannot ask for a result's utility. Price the new ones, and solve again.
            for i in range(priced, ledger.listed):
                points, winner = tuple(ledger.points[i].tolist()), int(ledger.winners[i])
                ledger.utilities[i] = self._utility(points, winner)
            self._table["key"] = 0
