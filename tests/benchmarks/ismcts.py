"""The master's sparring partner: textbook single-observer ISMCTS on the compiled kernel.

10,000 iterations, UCB with availability counts, playouts by baseline.py's greedy rule with 10%
noise, and the point margin as reward. Its play stays unchanged, so that margins remain comparable.
"""

import numba
import numpy as np

import scopa
from scopa.fast import kernel
from tests.benchmarks.baseline import _worth

EXPLORATION = 2.0  # About one standard deviation of the reward.
POLICY = kernel.greedy(scopa.variants.SCOPA, noise=10, card_worth=_worth, scopa_worth=110)
MOVE, SIDE, CHILD, SIBLING, VISITS, AVAILABLE, REWARD = range(7)


@numba.njit
def _search(world, policy, rng, iterations):
    tree = np.zeros((iterations + 1, 7), np.int64)
    game, path, size = kernel.copy(world), np.zeros(41, np.int64), 1
    for _ in range(iterations):
        kernel.deal_hidden(world, kernel.turn(world), rng)
        kernel.restore(game, world)
        node, depth, expanded = 0, 0, False
        while not expanded and not kernel.is_over(game):
            untried, fresh, best, best_bound = 0, 0, 0, -1e9
            for move in kernel.legal_moves(game):
                child = tree[node, CHILD]
                while child and tree[child, MOVE] != move:
                    child = tree[child, SIBLING]
                if not child:
                    untried += 1
                    fresh = move if kernel.below(rng, untried) == 0 else fresh
                    continue
                tree[child, AVAILABLE] += 1
                visits = tree[child, VISITS]
                bonus = EXPLORATION * np.sqrt(np.log(tree[child, AVAILABLE]) / visits)
                if tree[child, REWARD] / visits + bonus > best_bound:
                    best, best_bound = child, tree[child, REWARD] / visits + bonus
            if untried:
                best, size, expanded = size, size + 1, True
                tree[best, MOVE], tree[best, AVAILABLE] = fresh, 1
                tree[best, SIDE] = kernel.side_of(game, kernel.turn(game))
                tree[best, SIBLING], tree[node, CHILD] = tree[node, CHILD], best
            node = path[depth] = best
            depth += 1
            kernel.play(game, tree[node, MOVE])
        kernel.play_out(game, policy, rng)
        margin = kernel.margin(game, 0)
        for i in range(depth):
            tree[path[i], VISITS] += 1
            tree[path[i], REWARD] += margin if tree[path[i], SIDE] == 0 else -margin

    child = best = tree[0, CHILD]
    while child:
        best = child if tree[child, VISITS] > tree[best, VISITS] else best
        child = tree[child, SIBLING]
    return tree[best, MOVE]


def ismcts(view, rng):
    moves = scopa.legal_moves(view)
    if len(moves) == 1:
        return moves[0]
    stream = kernel.new_rng(rng.getrandbits(62))
    return kernel.to_move(_search(kernel.load(view), POLICY, stream, 10_000))
