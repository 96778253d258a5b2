"""Solve the end of a round between two sides, with every hand known.

It is an alpha-beta search with a transposition table, on a stack of its own since compiled code
allocates nothing. Every value is for the side that plays first.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scopa.bots._master.net import Model
from scopa.bots._master.reading import Doubles
from scopa.bots._master.vectors import spliced
from scopa.fast._native import (
    END,
    HANDS,
    MOVES,
    STOCK,
    TURN,
    Ints,
    entry,
    find_moves,
    inner,
    is_over,
    margin_for,
    mix,
    new_work,
    play,
    popcount,
    score,
    side_of,
    taken_by,
)

Worth = Callable[[tuple[int, ...], int], float]
"""Values the points by side, with the outright winner or NOBODY."""

_DEEPEST, _MOST_MOVES, _MOST_RESULTS = 41, 128, 512
_HUGE = 1e18
_WINNER = 2  # A result is the points of both sides, and then the outright winner.


class _Stack(NamedTuple):
    """By depth: a position, its moves, and the search of them so far."""

    games: Ints
    moves: Ints
    counts: Ints
    tried: Ints
    keys: Ints
    floors: Doubles  # The window that the position was entered with.
    ceilings: Doubles
    bests: Doubles


class _Memory(NamedTuple):
    """The transposition table, and what each result that was met is worth."""

    keys: Ints
    lows: Doubles
    highs: Doubles
    by_margin: bool  # If so, results are not listed.
    results: Ints
    worths: Doubles
    listed: Ints  # One number: how many results.
    budget: Ints  # One number: the positions that may still be visited. Below 0, the search fails.
    points: Ints
    work: Ints


@spliced
def _worth_of_end(model: Model, game: Ints, side: int, memory: _Memory) -> float:
    """A result that is met for the first time is listed, and counts as its margin for now."""
    points, listed = memory.points, memory.listed[0]
    points[_WINNER] = score(model.plan, model.scoring, game, points)
    lead = float(margin_for(model.plan, model.lowest_wins, points, side))
    if memory.by_margin:
        return lead
    for i in range(listed):
        known = memory.results[i]
        if known[0] == points[0] and known[1] == points[1] and known[_WINNER] == points[_WINNER]:
            return float(memory.worths[i])
    if listed == _MOST_RESULTS:
        memory.budget[0] = -1
    else:
        for place in range(_WINNER + 1):
            memory.results[listed, place] = points[place]
        memory.worths[listed] = lead
        memory.listed[0] += 1
    return lead


@inner
def _key_of(game: Ints) -> int:
    """A hash of the position, never 0. With the stock gone, all of it comes before the stock."""
    key = np.uint64(0)
    for place in range(STOCK):
        key = (key ^ key >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(game[place])
    return int(np.int64(mix(key)) | 1)


@inner
def _slot_of(key: int, memory: _Memory) -> int:
    return (key >> 1) & (len(memory.keys) - 1)


@spliced
def _list_moves(model: Model, stack: _Stack, depth: int, memory: _Memory) -> None:
    """Put a position's moves on the stack, with the largest captures first."""
    count, moves = find_moves(model.plan, stack.games[depth], memory.work), stack.moves[depth]
    memory.budget[0] -= count // 8
    if count > _MOST_MOVES:
        memory.budget[0], count = -1, 0
    for i in range(count):
        move, place = memory.work[MOVES + i], i
        while place and popcount(taken_by(moves[place - 1])) < popcount(taken_by(move)):
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = move
    stack.counts[depth], stack.tried[depth] = count, 0


@spliced
def _enter(model: Model, side: int, stack: _Stack, depth: int, memory: _Memory) -> bool:
    """Begin on a position. Give whether its value, in `stack.bests`, is known without a search."""
    game = stack.games[depth]
    memory.budget[0] -= 1
    if is_over(game):
        stack.bests[depth] = _worth_of_end(model, game, side, memory)
        return True
    stack.keys[depth] = 0
    if popcount(game[HANDS + game[TURN]]) > 1:  # Later positions are quicker to solve than to find.
        stack.keys[depth] = _key_of(game)
        slot = _slot_of(stack.keys[depth], memory)
        if memory.keys[slot] == stack.keys[depth]:
            low, high = memory.lows[slot], memory.highs[slot]
            if low == high or low >= stack.ceilings[depth] or high <= stack.floors[depth]:
                stack.bests[depth] = high if high <= stack.floors[depth] else low
                return True
    _list_moves(model, stack, depth, memory)
    stack.bests[depth] = -_HUGE if side_of(model.plan, game[TURN]) == side else _HUGE
    return False


@inner
def _remember(stack: _Stack, depth: int, memory: _Memory) -> None:
    """A value outside the window is only a bound."""
    if stack.keys[depth]:
        slot, value = _slot_of(stack.keys[depth], memory), stack.bests[depth]
        memory.keys[slot] = stack.keys[depth]
        memory.lows[slot] = value if value > stack.floors[depth] else -_HUGE
        memory.highs[slot] = value if value < stack.ceilings[depth] else _HUGE


@spliced
def _solve_move(model: Model, move: int, stack: _Stack, memory: _Memory) -> float:
    """The value of a move from the position at the bottom of the stack."""
    side = side_of(model.plan, stack.games[0, TURN])
    stack.moves[0, 0], stack.counts[0], stack.tried[0], stack.keys[0] = move, 1, 0, 0
    stack.floors[0], stack.ceilings[0], stack.bests[0] = -_HUGE, _HUGE, -_HUGE
    depth = 0
    while memory.budget[0] >= 0:
        floor, ceiling = stack.floors[depth], stack.ceilings[depth]
        if side_of(model.plan, stack.games[depth, TURN]) == side:
            floor = max(floor, stack.bests[depth])
        else:
            ceiling = min(ceiling, stack.bests[depth])
        if floor < ceiling and stack.tried[depth] < stack.counts[depth]:
            for place in range(STOCK):
                stack.games[depth + 1, place] = stack.games[depth, place]
            play(model.plan, stack.games[depth + 1], stack.moves[depth, stack.tried[depth]])
            stack.tried[depth] += 1
            depth += 1
            stack.floors[depth], stack.ceilings[depth] = floor, ceiling
            if not _enter(model, side, stack, depth, memory):
                continue
        elif depth == 0:
            break
        else:
            _remember(stack, depth, memory)
        depth -= 1
        if side_of(model.plan, stack.games[depth, TURN]) == side:
            stack.bests[depth] = max(stack.bests[depth], stack.bests[depth + 1])
        else:
            stack.bests[depth] = min(stack.bests[depth], stack.bests[depth + 1])
    return float(stack.bests[0])


@entry
def _solve_worlds(
    model: Model, hands: Ints, moves: Ints, stack: _Stack, memory: _Memory, values: Doubles
) -> None:
    for world in range(len(hands)):
        for seat in range(model.plan.players):
            stack.games[0, HANDS + seat] = hands[world, seat]
        for i in range(len(moves)):
            values[world, i] = _solve_move(model, moves[i], stack, memory)


class Solver:
    """Solves one position, in any worlds, until it has visited `budget` positions in all.

    It plays for the margin, unless it is given a `worth`.
    """

    def __init__(
        self, model: Model, position: Ints, budget: int, worth: Worth | None = None
    ) -> None:
        self._model, self._worth = model, worth
        self._stack = _Stack(
            games=np.zeros((_DEEPEST, END), np.int64),
            moves=np.empty((_DEEPEST, _MOST_MOVES), np.int64),
            counts=np.empty(_DEEPEST, np.int64),
            tried=np.empty(_DEEPEST, np.int64),
            keys=np.empty(_DEEPEST, np.int64),
            floors=np.empty(_DEEPEST),
            ceilings=np.empty(_DEEPEST),
            bests=np.empty(_DEEPEST),
        )
        self._stack.games[0] = position[:END]
        cards = sum(int(position[HANDS + seat]).bit_count() for seat in range(model.plan.players))
        slots = 1 << min(cards + 2, 18)
        self._memory = _Memory(
            keys=np.zeros(slots, np.int64),
            lows=np.empty(slots),
            highs=np.empty(slots),
            by_margin=worth is None,
            results=np.empty((_MOST_RESULTS, _WINNER + 1), np.int64),
            worths=np.empty(_MOST_RESULTS),
            listed=np.zeros(1, np.int64),
            budget=np.array([budget], np.int64),
            points=np.zeros(_WINNER + 1, np.int64),
            work=new_work(model.plan),
        )

    def values(self, hands: Ints, moves: Ints) -> Doubles | None:
        """The value by world and move under best play by all, or `None` if the budget ran out."""
        memory, values = self._memory, np.empty((len(hands), len(moves)))
        while True:
            priced = int(memory.listed[0])
            _solve_worlds(self._model, hands, moves, self._stack, memory, values)
            if memory.budget[0] < 0:
                return None
            if self._worth is None or memory.listed[0] == priced:
                return values
            # Compiled code cannot ask what a result is worth. Price the new ones, and solve again.
            for i in range(priced, memory.listed[0]):
                *points, winner = memory.results[i].tolist()
                memory.worths[i] = self._worth(tuple(points), winner)
            memory.keys[:] = 0
