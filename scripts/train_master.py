"""Learn the master bot's weights by self-play, on one core: python scripts/train_master.py

Both seats play the move that the network values most, and now and then a random one. Each
position's target is the TD(lambda) return along the same seat's later positions.
"""

import argparse
import time
from pathlib import Path

import numba
import numpy as np

from scopa import variants
from scopa.fast._jit import Floats, Ints, below, inner, reseed
from scopa.fast._layout import HANDS, MOVES, SCOPAS, Plan, compile_rules, new_game, new_work
from scopa.fast._moves import find_moves
from scopa.fast._net import (
    MAX_ACTIVE,
    NARROW,
    OUTPUT,
    SECOND,
    SECOND_BIAS,
    SIZE,
    WIDE,
    Scratch,
    aligned,
    best_move,
    forward,
    list_inputs,
    new_scratch,
    value_after,
)
from scopa.fast._round import deal, play

WEIGHTS = Path(__file__).parent.parent / "src" / "scopa" / "fast" / "master.npy"
PLIES, BATCH, LAMBDA, EXPLORE_PERCENT = 36, 64, 0.6, 5
jit = numba.njit(fastmath=True, error_model="numpy")


@inner
def add_gradient(
    net: Floats,
    active: Ints,
    count: int,
    target: float,
    hidden: Floats,
    back: Floats,
    gradient: Floats,
) -> float:
    """Add the gradient of half the squared error at one position, and give the error."""
    error = np.float32(forward(net, active, count, hidden) - target)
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
    return float(error)


@jit
def self_play(
    plan: Plan,
    scoring: Ints,
    net: Floats,
    seed: int,
    first: int,
    game: Ints,
    work: Ints,
    scratch: Scratch,
    gradient: Floats,
) -> float:
    """Play one batch of rounds, add up their gradient, and give the mean squared error."""
    active, counts = np.zeros((PLIES, MAX_ACTIVE), np.int64), np.zeros(PLIES, np.int64)
    best, banked, explored = np.zeros(PLIES), np.zeros(PLIES), np.zeros(PLIES, np.bool_)
    back, loss = np.zeros(WIDE, np.float32), 0.0
    for number in range(first, first + BATCH):
        reseed(work, seed, number)
        deal(plan, game, work)
        for ply in range(PLIES):
            seat = ply % 2
            move = choice = best_move(plan, scoring, net, game, work, scratch)
            best[ply] = value_after(plan, scoring, net, game, choice, scratch)
            if ply < PLIES - 1 and below(work, 100) < EXPLORE_PERCENT:
                move = work[MOVES + below(work, find_moves(plan, game, work))]
            explored[ply] = move != choice
            hand = game[HANDS + seat] ^ 1 << (move >> 40)
            if ply == PLIES - 1:
                break
            play(plan, game, move)
            counts[ply] = list_inputs(game, seat, hand, active[ply])
            banked[ply] = game[SCOPAS + seat] - game[SCOPAS + 1 - seat]

        returns = np.array([-best[-1], best[-1]])
        for ply in range(PLIES - 2, -1, -1):
            seat = ply % 2
            target = returns[seat] - banked[ply]
            loss += (
                add_gradient(net, active[ply], counts[ply], target, scratch[3], back, gradient) ** 2
            )
            trace = 0.0 if explored[ply] else LAMBDA
            returns[seat] = trace * returns[seat] + (1 - trace) * best[ply]
    return loss / (BATCH * (PLIES - 1))


@jit
def adam(net: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    for i in range(SIZE):
        slope = gradient[i] + np.float32(1e-9)  # Keeps idle weights clear of slow denormals.
        mean[i] += np.float32(0.1) * (slope - mean[i])
        square[i] += np.float32(0.002) * (slope * slope - square[i])
        net[i] -= np.float32(rate) * mean[i] / (np.sqrt(square[i]) + np.float32(1e-2))
        gradient[i] = 0


def train(rounds: int, seed: int) -> Floats:
    plan, scoring = compile_rules(variants.SCOPA)
    net, gradient, mean, square = (aligned(SIZE) for _ in range(4))
    net[:] = np.random.default_rng(seed).normal(0, 0.1, SIZE)
    net[:SECOND] *= 0.3
    game, work, scratch = new_game(), new_work(), new_scratch()
    steps, losses, started = max(1, rounds // BATCH), [], time.monotonic()
    for step in range(steps):
        losses.append(
            self_play(plan, scoring, net, seed, step * BATCH, game, work, scratch, gradient)
        )
        adam(net, gradient, mean, square, 8e-4 * min(1, (step + 1) / 300) * (1 - step / steps))
        if len(losses) * 20 >= steps:
            minutes = (time.monotonic() - started) / 60
            print(
                f"{(step + 1) * BATCH:>11,} rounds  loss {np.mean(losses):.4f}  {minutes:.1f} min"
            )
            losses.clear()
    return net


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    np.save(arguments.out, train(arguments.rounds, arguments.seed))
