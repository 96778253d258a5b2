"""Textbook information-set Monte Carlo tree search (ISMCTS), on the compiled kernel.

It plays any preset that has two sides, and needs the extra `fast`. Run this file to see it play
the `medium` bot.
"""

import math
from random import Random

import numba
import numpy as np
from numpy.typing import NDArray

import scopa
from scopa import arena
from scopa.fast import kernel

EXPLORATION = 2.0  # About one standard deviation of a round's margin.

# The tree is an array with a row for each node, and these columns. A node's children are a chain
# that starts at its CHILD and runs through their SIBLINGs. The root is nobody's child or sibling.
MOVE, SIDE, PARENT, CHILD, SIBLING, VISITS, AVAILABLE, REWARD = range(8)
ROOT = NONE = 0
Tree = NDArray[np.int64]


@numba.njit(inline="always")
def select(tree: Tree, node: int, game: kernel.Game, rng: kernel.Rng) -> tuple[int, int]:
    """An untried move and NONE if this deal allows one, or the most promising move and child."""
    untried, fresh_move, best, best_bound = 0, 0, NONE, -math.inf
    for move in kernel.legal_moves(game):
        child = tree[node, CHILD]
        while child != NONE and tree[child, MOVE] != move:
            child = tree[child, SIBLING]
        if child == NONE:
            untried += 1
            if kernel.below(rng, untried) == 0:  # Each untried move has the same chance.
                fresh_move = move
            continue
        tree[child, AVAILABLE] += 1
        visits = tree[child, VISITS]
        bonus = EXPLORATION * math.sqrt(math.log(tree[child, AVAILABLE]) / visits)
        bound = tree[child, REWARD] / visits + bonus
        if bound > best_bound:
            best, best_bound = child, bound
    return (fresh_move, NONE) if untried else (tree[best, MOVE], best)


@numba.njit(nogil=True)
def grow(tree: Tree, world: kernel.Game, policy: kernel.Policy, rng: kernel.Rng) -> None:
    """Run an iteration for each row of the tree after the root. Each adds a node at most."""
    game = kernel.copy(world)
    for spare in range(1, len(tree)):
        kernel.deal_hidden(world, kernel.turn(world), rng)
        kernel.restore(game, world)

        node = ROOT
        while node != spare and not kernel.is_over(game):
            move, child = select(tree, node, game, rng)
            if child == NONE:
                child = spare
                tree[child, MOVE] = move
                tree[child, SIDE] = kernel.side_of(game, kernel.turn(game))
                tree[child, AVAILABLE] = 1
                tree[child, PARENT] = node
                tree[child, SIBLING] = tree[node, CHILD]
                tree[node, CHILD] = child
            kernel.play(game, move)
            node = child

        kernel.play_out(game, policy, rng)

        margin = kernel.margin(game, 0)
        while node != ROOT:
            tree[node, VISITS] += 1
            tree[node, REWARD] += margin if tree[node, SIDE] == 0 else -margin
            node = tree[node, PARENT]


def search(view: scopa.View, rng: Random, iterations: int = 10_000) -> scopa.Move:
    """The move that the search visits most. With its default, this function is a bot."""
    moves = scopa.legal_moves(view)
    if not moves or view.rules.sides != 2 or iterations < 1:
        raise scopa.ScopaError("the search needs a move to make, two sides and an iteration")
    if len(moves) == 1:
        return moves[0]
    tree = np.zeros((1 + iterations, REWARD + 1), np.int64)
    policy = kernel.greedy(view.rules, noise=10)
    grow(tree, kernel.load(view), policy, kernel.new_rng(rng.getrandbits(64)))
    first_moves = tree[tree[:, PARENT] == ROOT]
    return kernel.to_move(first_moves[first_moves[:, VISITS].argmax(), MOVE])


if __name__ == "__main__":
    print(arena.compare(search, "medium", deals=20, seed=1))
