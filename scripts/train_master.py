"""Learn the master bot's networks by self-play, on two cores: python scripts/train_master.py

Every seat plays the move that the network values most, and now and then a random one. Each legal
move's target is the value of the same seat's next move, with the same hidden cards for all. The
error that the moves share is mostly the luck of those cards, so it gets little weight. That learns
several times as fast as temporal differences along the moves played.

With two sides, no target looks past the end of a deal, where nothing is hidden but the stock. The
value there is learned from many cuts of the stock, with much weight, as every search ends on it.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from scopa.bots._master.clues import advance, copy_position, new_position
from scopa.bots._master.families import FAMILIES, WEIGHTS, new_model, read_network
from scopa.bots._master.inputs import (
    INPUTS,
    MAX_ACTIVE,
    VARIANT,
    list_common,
    list_move,
    list_piles,
)
from scopa.bots._master.net import (
    Model,
    Network,
    Room,
    best_move,
    final_margin,
    lays_alike,
    list_moves,
    margin_made,
    new_room,
    plays_left,
    upper_layers,
    value_listed,
    value_moves,
)
from scopa.bots._master.vectors import NARROW, WIDE, Shorts, add_rows, aligned
from scopa.fast._native import (
    END,
    HANDS,
    MOVES,
    NEXT,
    RANDOM,
    TABLE,
    TURN,
    Floats,
    Ints,
    Plan,
    below,
    deal,
    inner,
    is_over,
    popcount,
    side_of,
    unsigned,
)

# By family: the rounds to play, and the family whose network it starts from, if not a random one.
COURSES = {
    "scopa": (1_600_000, None),
    "fifteens": (1_700_000, None),
    "pairs": (1_400_000, "scopa"),
    "cousins": (900_000, "scopa"),
    "aces": (1_000_000, "scopa"),
    "escoba-pairs": (450_000, "fifteens"),
    "a-perdere": (800_000, None),
    "cirulla": (400_000, "escoba-pairs"),
    "three": (500_000, "scopa"),
    "scopone": (1_500_000, "pairs"),
}
BATCH, RATE, WARM_UP, EXPLORE_PERCENT = 72, 1e-3, 200, 4
SHARED_WEIGHT, DEAL_END_WEIGHT = 0.35, 4.0
# A move that is valued this far below the best is studied only now and then. No more than so many
# moves are studied in one position.
POOR, POOR_PERCENT, MOST_STUDIED = 0.5, 30, 16

# The trainer keeps every weight as a float, in one array. The first layer is played in whole
# numbers of 1 / SCALE.
SCALE = 512
SECOND = INPUTS * WIDE
BIAS = SECOND + WIDE * NARROW
OUTPUT = BIAS + NARROW
SIZE = OUTPUT + NARROW

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Compile as the kernel does, but with no cache, which would miss a change to the master."""
    options: dict[str, Any] = {
        "fastmath": True,
        "error_model": "numpy",
        "nogil": True,
        "_nrt": False,
    }
    return cast(F, numba.njit(**options)(function))


class Study(NamedTuple):
    """The arrays for learning from one position. Most have a row for each move studied."""

    gradient: Floats
    position: Ints
    after: Ints
    moves: Ints
    errors: Floats
    common: Ints
    active: Ints
    sizes: Ints
    wide: Shorts
    narrow: Floats
    narrow_slopes: Floats
    slopes: Floats
    common_slopes: Floats


def new_study() -> Study:
    return Study(
        gradient=aligned(SIZE, np.float32),
        position=new_position(),
        after=new_position(),
        moves=np.zeros(MOST_STUDIED, np.int64),
        errors=np.zeros(MOST_STUDIED, np.float32),
        common=np.zeros(MAX_ACTIVE, np.int64),
        active=np.zeros((MOST_STUDIED, MAX_ACTIVE), np.int64),
        sizes=np.zeros(MOST_STUDIED, np.int64),
        wide=np.zeros((MOST_STUDIED, WIDE), np.int16),
        narrow=np.zeros((MOST_STUDIED, NARROW), np.float32),
        narrow_slopes=aligned(NARROW, np.float32),
        slopes=aligned(WIDE, np.float32),
        common_slopes=aligned(WIDE, np.float32),
    )


@jit
def back_to_wide(
    network: Network, wide: Shorts, narrow: Floats, error: float, study: Study
) -> None:
    """Add the upper layers' gradient of half the squared error. Leave the wide layer's slopes."""
    gradient, narrow_slopes = study.gradient, study.narrow_slopes
    for k in range(NARROW):
        passed = np.float32(error) if narrow[k] > 0 else np.float32(0)
        narrow_slopes[k] = passed * network.output[k]
        gradient[OUTPUT + k] += passed * narrow[k]
        gradient[BIAS + k] += narrow_slopes[k]
    for unit in range(WIDE):
        slope = np.float32(0)
        if wide[unit] > 0:
            level = np.float32(wide[unit]) * np.float32(1 / SCALE)
            for k in range(NARROW):
                gradient[unsigned(SECOND + NARROW * unit + k)] += level * narrow_slopes[k]
                slope += narrow_slopes[k] * network.second[unsigned(NARROW * unit + k)]
        study.slopes[unit] = slope * np.float32(SCALE)


@jit
def back_to_inputs(active: Ints, count: int, slopes: Floats, gradient: Floats) -> None:
    for i in range(count):
        start = WIDE * active[i]
        for unit in range(WIDE):
            gradient[unsigned(start + unit)] += slopes[unit]


@inner
def ends_deal(plan: Plan, position: Ints) -> bool:
    """Whether the next move is the last before more cards are dealt."""
    held = 0
    for seat in range(plan.players):
        held |= position[HANDS + seat]
    return popcount(held) == 1 and bool(position[NEXT] < END)


@jit
def value_ahead(model: Model, after: Ints, seat: int, is_dealt: bool, room: Room) -> float:
    """Play on to the next move whose value holds for a seat, and give that value.

    That is the seat's own move. Between two sides it is also the last move of a deal, or the first
    of one that `is_dealt` just now, since the seat then knows nothing that the mover does not.
    """
    plan, side = model.plan, side_of(model.plan, seat)
    while not is_over(after):
        if after[TURN] == seat or (plan.sides == 2 and (is_dealt or ends_deal(plan, after))):
            _, value = value_moves(model, after, room)
            return value if side_of(plan, after[TURN]) == side else -value
        advance(plan, after, best_move(model, after, room))
    return float(final_margin(model, after, side, room.points))


@jit
def target(model: Model, move: int, room: Room, study: Study) -> float:
    """What a move of `study.position` should be worth.

    At the end of a deal it is the mean over every cut of the stock. Each card is then dealt to each
    seat equally often, so little luck is left.
    """
    position, after = study.position, study.after
    is_dealt = ends_deal(model.plan, position)
    top, total = position[NEXT], 0.0
    cuts = END - top if is_dealt else 1
    for cut in range(cuts):
        copy_position(position, after)
        for i in range(END - top if cut else 0):
            after[top + i] = position[top + (i + cut) % (END - top)]
        advance(model.plan, after, move)
        total += value_ahead(model, after, position[TURN], is_dealt, room)
    return total / cuts


@inner
def pick_moves(model: Model, room: Room, study: Study) -> tuple[int, int]:
    """Choose the moves to study. Give their number, and the move to play."""
    count = list_moves(model.plan, study.position, room)
    moves = room.work[MOVES:]
    best = value_listed(model, study.position, count, 1, room)
    study.moves[0], picked = moves[best], 1
    for i in range(count):
        repeats = i == best or (i > 0 and lays_alike(moves[i], moves[i - 1]))
        poor = room.values[i] < room.values[best] - POOR
        if picked == MOST_STUDIED or repeats:
            continue
        if not poor or below(room.work, 100) < POOR_PERCENT:
            study.moves[picked] = moves[i]
            picked += 1
    explores = below(room.work, 100) < EXPLORE_PERCENT
    return picked, moves[below(room.work, count) if explores else best]


@jit
def learn_position(model: Model, room: Room, study: Study) -> int:
    """Add the gradient for the moves of `study.position`, and choose one to play."""
    plan, network, position, after = model.plan, model.network, study.position, study.after
    side, left = side_of(plan, position[TURN]), plays_left(plan, position) - 1
    count, chosen = pick_moves(model, room, study)
    common = list_common(plan, model.variant, position, study.common)
    for i in range(count):  # Valuing the moves left the common sums here. The targets will not.
        for unit in range(WIDE):
            study.wide[i, unit] = room.common[unit]
    shared = 0.0
    for i in range(count):
        copy_position(position, after)
        advance(plan, after, study.moves[i])
        size = list_piles(plan, after, side, left, study.active[i], 0)
        study.sizes[i] = list_move(
            plan, position, study.moves[i], after[TABLE], study.active[i], size
        )
        add_rows(study.wide[i], network.first, study.active[i], study.sizes[i], study.wide[i])
        made = margin_made(model, after, side, room.points)
        value = made + upper_layers(network, study.wide[i], study.narrow[i])
        study.errors[i] = value - target(model, study.moves[i], room, study)
        shared += study.errors[i] / count
    study.common_slopes[:] = 0
    weight = DEAL_END_WEIGHT if ends_deal(plan, position) else SHARED_WEIGHT
    for i in range(count):
        error = study.errors[i] - shared + weight * shared / count
        back_to_wide(network, study.wide[i], study.narrow[i], error, study)
        back_to_inputs(study.active[i], study.sizes[i], study.slopes, study.gradient)
        for unit in range(WIDE):
            study.common_slopes[unit] += study.slopes[unit]
    back_to_inputs(study.common, common, study.common_slopes, study.gradient)
    return int(chosen)


@jit
def self_play(model: Model, rounds: int, room: Room, study: Study) -> None:
    for _ in range(rounds):
        study.position[:] = 0
        deal(model.plan, study.position, room.work)
        while plays_left(model.plan, study.position) > 1:  # The last play needs no value.
            advance(model.plan, study.position, learn_position(model, room, study))


@jit
def adam(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    for i in range(SIZE):
        slope = gradient[i] + np.float32(1e-9)  # Keeps idle weights clear of slow denormals.
        mean[i] += np.float32(0.1) * (slope - mean[i])
        square[i] += np.float32(0.002) * (slope * slope - square[i])
        weights[i] -= np.float32(rate) * mean[i] / (np.sqrt(square[i]) + np.float32(1e-2))
        gradient[i] = 0


@jit
def publish(weights: Floats, network: Network) -> None:
    """Copy the trainer's weights into the form that plays."""
    for i in range(SECOND):
        network.first[i] = np.int32(np.rint(weights[i] * np.float32(SCALE)))
    for i in range(WIDE * NARROW):
        network.second[i] = weights[SECOND + i] * np.float32(1 / SCALE)
    for k in range(NARROW):
        network.bias[k], network.output[k] = weights[BIAS + k], weights[OUTPUT + k]


def new_network() -> Network:
    return Network(
        first=aligned(SECOND, np.int16),
        second=aligned(WIDE * NARROW, np.float32),
        bias=aligned(NARROW, np.float32),
        output=aligned(NARROW, np.float32),
    )


def random_weights(seed: int) -> Floats:
    weights = aligned(SIZE, np.float32)
    weights[:] = np.random.default_rng(seed).normal(0, 0.1, SIZE)
    weights[:SECOND] *= 0.3
    return weights


def stored_weights(path: Path) -> Floats:
    weights = aligned(SIZE, np.float32)
    first, second, bias, output = read_network(path)
    weights[:] = np.concatenate([first / SCALE, second * SCALE, bias, output])
    return weights


def by_input(weights: Floats) -> Floats:
    """The first layer, with a row for each input."""
    return weights[:SECOND].reshape(INPUTS, WIDE)


def inherited_weights(path: Path, family: str) -> Floats:
    """Another family's weights, with all of this one's rules taken for the first of that one's."""
    weights = stored_weights(path)
    rows = by_input(weights)
    rows[VARIANT : VARIANT + len(FAMILIES[family])] = rows[VARIANT]
    return weights


def train(
    family: str, start: Floats | None, rounds: int, rate: float, seed: int, out: Path
) -> None:
    """Learn one family's network, and write it out after each tenth of the rounds.

    It goes on from the weights `start`, or else begins with random ones.
    """
    weights = random_weights(seed) if start is None else start
    is_learned = np.full(INPUTS, start is not None)
    network = new_network()
    mean, square = aligned(SIZE, np.float32), aligned(SIZE, np.float32)
    models = [new_model(rules, network, i) for i, rules in enumerate(FAMILIES[family])]
    room, study = new_room(None), new_study()
    room.work[RANDOM] = seed
    steps, started = max(1, rounds // BATCH), time.monotonic()
    publish(weights, network)
    for step in range(1, steps + 1):
        for model in models:
            self_play(model, BATCH // len(models), room, study)
        is_learned |= by_input(study.gradient).any(axis=1)
        pace = min(1, step / WARM_UP) * (1 - (step - 1) / steps)
        adam(weights, study.gradient, mean, square, rate * pace)
        if step == steps:  # An input that never came on should do nothing, and take no room.
            by_input(weights)[~is_learned] = 0
        publish(weights, network)
        if step % max(1, steps // 10) == 0 or step == steps:
            np.savez_compressed(out, **network._asdict())
            minutes = (time.monotonic() - started) / 60
            print(f"{family}: {step / steps:.0%} after {minutes:.1f} min", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(COURSES), help=", ".join(COURSES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rounds")
    parser.add_argument("--rate", type=float, default=RATE, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a folder of networks to go on from")
    parser.add_argument("--out", type=Path, default=Path("build/weights"), help="where to write")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if unknown := [family for family in options.families if family not in COURSES]:
        parser.error(f"there is no family {unknown[0]!r}")
    options.out.mkdir(parents=True, exist_ok=True)
    runs: dict[str, Future[Path]] = {}

    def run(family: str) -> Path:
        rounds, parent = COURSES[family]
        weights: Floats | None
        if options.start:
            weights = stored_weights(options.start / f"{family}.npz")
        elif parent:
            path = runs[parent].result() if parent in runs else WEIGHTS / f"{parent}.npz"
            weights = inherited_weights(path, family)
        else:
            weights = None
        out: Path = options.out / f"{family}.npz"
        train(family, weights, int(rounds * options.scale), options.rate, options.seed, out)
        return out

    with ThreadPoolExecutor(options.jobs) as pool:
        for family in COURSES:  # In this order, a family's parent has always begun before it.
            if family in options.families:
                runs[family] = pool.submit(run, family)
        for each in runs.values():
            each.result()


if __name__ == "__main__":
    main()
