"""The master's sparring partner: textbook single-observer ISMCTS on the compiled kernel.

10,000 iterations, UCB with availability counts, playouts by baseline.py's greedy rule with 10%
noise, and the point margin as reward. It stays unchanged, so that margins remain comparable.
"""

import numba
import numpy as np

import scopa
from scopa.fast._native import (
    MOVES,
    TURN,
    below,
    compile_rules,
    copy_game,
    find_moves,
    is_over,
    new_game,
    new_work,
    pack_game,
    play,
    play_out,
    redeal_hidden,
    reseed,
    score,
    unpack_move,
)
from tests.benchmarks.baseline import _worth

EXPLORATION = 2.0  # About one standard deviation of the reward.
POLICY = np.array([*map(_worth, scopa.DECK), 110, 10, 0], np.float32)
MOVE, SEAT, CHILD, SIBLING, VISITS, AVAILABLE, REWARD = range(7)


@numba.njit
def _search(plan, scoring, policy, seed, iterations, world, game, work):
    tree = np.zeros((iterations + 1, 7), np.int64)
    path, points, size = np.zeros(41, np.int64), np.zeros(2, np.int64), 1
    reseed(work, seed, 0)
    for _ in range(iterations):
        redeal_hidden(plan, world, world[TURN], work)
        copy_game(world, game)
        node, depth, expanded = 0, 0, False
        while not expanded and not is_over(game):
            untried, fresh, best, best_bound = 0, 0, 0, -1e9
            for i in range(MOVES, MOVES + find_moves(plan, game, work)):
                child = tree[node, CHILD]
                while child and tree[child, MOVE] != work[i]:
                    child = tree[child, SIBLING]
                if not child:
                    untried += 1
                    fresh = work[i] if below(work, untried) == 0 else fresh
                    continue
                tree[child, AVAILABLE] += 1
                visits = tree[child, VISITS]
                bonus = EXPLORATION * np.sqrt(np.log(tree[child, AVAILABLE]) / visits)
                if tree[child, REWARD] / visits + bonus > best_bound:
                    best, best_bound = child, tree[child, REWARD] / visits + bonus
            if untried:
                best, size, expanded = size, size + 1, True
                tree[best, MOVE], tree[best, SEAT], tree[best, AVAILABLE] = fresh, game[TURN], 1
                tree[best, SIBLING], tree[node, CHILD] = tree[node, CHILD], best
            node = path[depth] = best
            depth += 1
            play(plan, game, tree[node, MOVE])
        play_out(plan, game, work, policy)
        score(plan, scoring, game, points)
        for i in range(depth):
            seat = tree[path[i], SEAT]
            tree[path[i], VISITS] += 1
            tree[path[i], REWARD] += points[seat] - points[1 - seat]

    child = best = tree[0, CHILD]
    while child:
        best = child if tree[child, VISITS] > tree[best, VISITS] else best
        child = tree[child, SIBLING]
    return tree[best, MOVE]


def ismcts(view, rng):
    moves = scopa.legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    room = pack_game(view), new_game(), new_work()
    return unpack_move(
        _search(*compile_rules(view.rules), POLICY, rng.getrandbits(62), 10_000, *room)
    )
