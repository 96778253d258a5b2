"""Learn the master bot's networks by self-play, on two cores: python scripts/train_master.py

Every seat plays the move that the network values most, and now and then a random one. Each legal
move's target is the value of the same seat's next move, with the same hidden cards for all. The
error that the moves share is mostly the luck of those cards, so it gets little weight. That learns
several times as fast as temporal differences along the moves played.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import numpy as np

from scopa import variants
from scopa.bots._master.inputs import MAX_ACTIVE, list_inputs
from scopa.bots._master.net import (
    FAMILIES,
    NARROW,
    OUTPUT,
    SECOND,
    SECOND_BIAS,
    SIZE,
    WEIGHTS,
    WIDE,
    Model,
    Scratch,
    aligned,
    best_move,
    forward,
    new_model,
    new_scratch,
    value_after,
)
from scopa.fast._jit import Floats, Ints, below, inner, popcount
from scopa.fast._layout import HANDS, MOVES, PILES, SCOPAS, TABLE, TURN, new_game, new_work
from scopa.fast._moves import find_moves
from scopa.fast._round import copy_game, deal, play

ROUNDS = (8_000_000, 650_000, 3_200_000)  # For each family.
BATCH, RATE, EXPLORE_PERCENT, SHARED_WEIGHT = 12, 8e-4, 5, 0.15
jit = numba.njit(fastmath=True, error_model="numpy", nogil=True)


@inner
def add_gradient(
    net: Floats,
    active: Ints,
    count: int,
    error: float,
    hidden: Floats,
    back: Floats,
    gradient: Floats,
) -> None:
    """Add the gradient of half the squared error, for the layers that `forward` left."""
    for j in range(WIDE):
        back[j] = 0
    for k in range(NARROW):
        if hidden[WIDE + k] > 0:
            gradient[OUTPUT + k] += error * hidden[WIDE + k]
            share, row = error * net[OUTPUT + k], SECOND + WIDE * k
            gradient[SECOND_BIAS + k] += share
            weights, slopes = net[row : row + WIDE], gradient[row : row + WIDE]
            for j in range(WIDE):
                slopes[j] += share * hidden[j]
                back[j] += share * weights[j]
    for j in range(WIDE):
        back[j] = back[j] if hidden[j] > 0 else np.float32(0)
    for i in range(count):
        slopes = gradient[WIDE * active[i] : WIDE * (active[i] + 1)]
        for j in range(WIDE):
            slopes[j] += back[j]


@jit
def look_ahead(model: Model, game: Ints, work: Ints, scratch: Scratch) -> float:
    """Play on from just after a seat's move to its next move, or the round's last, and value it."""
    left = 40 - popcount(game[TABLE] | game[PILES] | game[PILES + 1])
    plies = min(model.plan.players, left)
    for _ in range(plies - 1):
        play(model.plan, game, best_move(model, game, work, scratch))
    most = -1e9
    for i in range(find_moves(model.plan, game, work)):
        most = max(most, value_after(model, game, work[MOVES + i], scratch))
    return -most if plies & 1 else most


@jit
def learn_moves(model: Model, game: Ints, work: Ints, scratch: Scratch, gradient: Floats) -> int:
    """Add the gradient for every legal move, and choose one to play."""
    plan, seat, side = model.plan, game[TURN], game[TURN] & 1
    count = find_moves(plan, game, work)
    moves, after = work[MOVES : MOVES + count].copy(), game.copy()
    active, sizes = np.empty((count, MAX_ACTIVE), np.int64), np.empty(count, np.int64)
    hidden, back = np.empty((count, WIDE + NARROW), np.float32), np.empty(WIDE, np.float32)
    values, errors = np.empty(count), np.empty(count)
    for i in range(count):
        copy_game(game, after)
        play(plan, after, moves[i])
        hand = game[HANDS + seat] ^ 1 << (moves[i] >> 40)
        sizes[i] = list_inputs(plan, model.variant, after, side, hand, active[i])
        scopas = after[SCOPAS + side] - after[SCOPAS + 1 - side]
        values[i] = model.sign * (scopas + forward(model.net, active[i], sizes[i], hidden[i]))
        errors[i] = model.sign * (values[i] - look_ahead(model, after, work, scratch))
    shared = errors.mean()
    for i in range(count):
        error = np.float32(errors[i] - shared + SHARED_WEIGHT * shared / count)
        add_gradient(model.net, active[i], sizes[i], error, hidden[i], back, gradient)
    return moves[below(work, count) if below(work, 100) < EXPLORE_PERCENT else values.argmax()]


@jit
def self_play(
    model: Model, rounds: int, game: Ints, work: Ints, scratch: Scratch, gradient: Floats
) -> None:
    for _ in range(rounds):
        deal(model.plan, game, work)
        for _ in range(39 - model.plan.table):  # The last play is scored, so it needs no value.
            play(model.plan, game, learn_moves(model, game, work, scratch, gradient))


@jit
def adam(net: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    for i in range(SIZE):
        slope = gradient[i] + np.float32(1e-9)  # Keeps idle weights clear of slow denormals.
        mean[i] += np.float32(0.1) * (slope - mean[i])
        square[i] += np.float32(0.002) * (slope * slope - square[i])
        net[i] -= np.float32(rate) * mean[i] / (np.sqrt(square[i]) + np.float32(1e-2))
        gradient[i] = 0


def train(family: tuple[str, ...], rounds: int, seed: int) -> Floats:
    net, gradient, mean, square = (aligned(SIZE) for _ in range(4))
    net[:] = np.random.default_rng(seed).normal(0, 0.1, SIZE)
    net[:SECOND] *= 0.3
    models = [new_model(variants.get(name), net, i) for i, name in enumerate(family)]
    game, work, scratch = new_game(), new_work(), new_scratch()
    work[0] = seed
    each = BATCH // len(models)
    steps, started = max(1, rounds // (each * len(models))), time.monotonic()
    for step in range(steps):
        for model in models:
            self_play(model, each, game, work, scratch, gradient)
        adam(net, gradient, mean, square, RATE * min(1, (step + 1) / 300) * (1 - step / steps))
        if (step + 1) % max(1, steps // 10) == 0:
            minutes = (time.monotonic() - started) / 60
            print(f"{family[0]}: {(step + 1) / steps:.0%} after {minutes:.1f} min", flush=True)
    return net


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rounds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    with ThreadPoolExecutor(2) as pool:
        jobs = [
            pool.submit(train, family, int(rounds * arguments.scale), arguments.seed)
            for family, rounds in zip(FAMILIES, ROUNDS, strict=True)
        ]
    np.save(arguments.out, np.array([job.result() for job in jobs], np.float16))
