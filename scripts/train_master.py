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
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, cast

import numba
import numpy as np

from scopa._compiled.jit import (
    OPTIONS,
    F,
    Floats,
    Struct,
    Structs,
    array_of,
    assign,
    inner,
    outlined,
    popcount,
    scratch,
    unsigned,
)
from scopa._compiled.kernel import END, Game, Plan, below, deal, is_over, play, side_of
from scopa.bots._master.clues import Position, advance
from scopa.bots._master.families import FAMILIES, WEIGHTS, new_model, read_network
from scopa.bots._master.inputs import INPUTS, VARIANT, Active, list_common, list_move, list_piles
from scopa.bots._master.network import (
    Layers,
    Model,
    Network,
    Room,
    best_listed,
    final_margin,
    lays_alike,
    list_moves,
    margin_made,
    new_room,
    plays_left,
    upper_layers,
    value_listed,
)
from scopa.bots._master.vectors import NARROW, WIDE, add_rows

# By family: the rounds to play, and the family whose network it starts from, if not a random one.
COURSES = {
    "scopa": (1_600_000, None),
    "fifteens": (1_700_000, None),
    "pairs": (1_400_000, "scopa"),
    "cousins": (900_000, "scopa"),
    "aces": (1_000_000, "scopa"),
    "escoba-pairs": (450_000, "fifteens"),
    "escopa": (600_000, "fifteens"),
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

# The trainer keeps every weight as a float. The first layer is played in whole
# numbers of 1 / SCALE.
SCALE = 512


def jit(function: F) -> F:
    """Compile as the kernel does, but with no cache, which would miss a change to the master."""
    return cast(F, numba.njit(**OPTIONS)(function))


class Weights(Struct):
    """A number for each of a network's weights."""

    first: Annotated[Floats, INPUTS, WIDE]
    second: Annotated[Floats, WIDE, NARROW]
    bias: Annotated[Floats, NARROW]
    output: Annotated[Floats, NARROW]


def flat(weights: Weights) -> Floats:
    """The same numbers as one array."""
    return array_of(weights).view(np.float32)


class Study(Struct):
    """What is kept about one move while a position is learned."""

    move: int
    error: np.float32
    active: Active
    layers: Layers


class Slopes(Struct):
    """Those of the error, by each unit of the wide layer."""

    wide: Annotated[Floats, WIDE]


@outlined
def back_to_wide(
    network: Network, layers: Layers, error: float, gradient: Weights, slopes: Slopes
) -> None:
    """Add the upper layers' gradient of half the squared error. Set the wide layer's slopes."""
    narrow_slopes = scratch(Layers).narrow
    for k in range(NARROW):
        passed = np.float32(error) if layers.narrow[k] > 0 else np.float32(0)
        narrow_slopes[k] = passed * network.output[k]
        gradient.output[k] += passed * layers.narrow[k]
        gradient.bias[k] += narrow_slopes[k]
    for unit in range(WIDE):
        slope = np.float32(0)
        if layers.wide[unit] > 0:
            level = np.float32(layers.wide[unit]) * np.float32(1 / SCALE)
            for k in range(NARROW):
                gradient.second[unit, k] += level * narrow_slopes[k]
                slope += narrow_slopes[k] * network.second[unit, k]
        slopes.wide[unit] = slope * np.float32(SCALE)


@outlined
def back_to_inputs(active: Active, slopes: Slopes, gradient: Weights) -> None:
    for i in range(active.count):
        row = unsigned(active.places[i])
        for unit in range(WIDE):
            gradient.first[row, unit] += slopes.wide[unit]


@inner
def ends_deal(plan: Plan, game: Game) -> bool:
    """Whether the next move is the last before more cards are dealt."""
    held = 0
    for seat in range(plan.players):
        held |= game.hands[seat]
    return popcount(held) == 1 and game.top < END


@inner
def value_ahead(model: Model, after: Position, seat: int, is_dealt: bool, room: Room) -> float:
    """Play on to the next move whose value holds for a seat, and give that value.

    That is the seat's own move. Between two sides it is also the last move of a deal, or the first
    of one that `is_dealt` just now, since the seat then knows nothing that the mover does not.
    """
    plan, game, side = model.plan, after.game, side_of(model.plan, seat)
    while not is_over(game):
        count = list_moves(plan, game, room)
        if game.turn == seat or (plan.sides == 2 and (is_dealt or ends_deal(plan, game))):
            value = float(room.values[best_listed(model, after, count, room)])
            return value if side_of(plan, game.turn) == side else -value
        advance(
            plan, after, room.moves[0 if count == 1 else best_listed(model, after, count, room)]
        )
    return float(final_margin(model, game, side))


@outlined
def target(model: Model, position: Position, move: int, room: Room) -> float:
    """What a move should be worth.

    At the end of a deal it is the mean over every cut of the stock. Each card is then dealt to each
    seat equally often, so little luck is left.
    """
    game, after = position.game, scratch(Position)
    is_dealt, top, total = ends_deal(model.plan, game), game.top, 0.0
    cuts = END - top if is_dealt else 1
    for cut in range(cuts):
        assign(after, position)
        for i in range(END - top if cut else 0):
            after.game.stock[top + i] = game.stock[top + (i + cut) % (END - top)]
        advance(model.plan, after, move)
        total += value_ahead(model, after, game.turn, is_dealt, room)
    return total / cuts


@inner
def pick_moves(model: Model, position: Position, room: Room, studies: Structs) -> tuple[int, int]:
    """Choose the moves to study. Give their number, and the move to play."""
    count, moves = list_moves(model.plan, position.game, room), room.moves
    best = value_listed(model, position, count, 1, room)
    studies[0].move, picked = moves[best], 1
    for i in range(count):
        repeats = i == best or (i > 0 and lays_alike(moves[i], moves[i - 1]))
        poor = room.values[i] < room.values[best] - POOR
        if picked == MOST_STUDIED or repeats:
            continue
        if not poor or below(room.rng, 100) < POOR_PERCENT:
            studies[picked].move = moves[i]
            picked += 1
    explores = below(room.rng, 100) < EXPLORE_PERCENT
    return picked, moves[below(room.rng, count) if explores else best]


@inner
def forward(model: Model, position: Position, common: Active, study: Study) -> float:
    """The network's value of a move. Its inputs and layers are left in the study."""
    plan, game, after, layers = model.plan, position.game, scratch(Game), study.layers
    side, left = side_of(plan, game.turn), plays_left(plan, game) - 1
    assign(after, game)
    play(plan, after, study.move)
    study.active.count = 0
    list_piles(plan, after, side, left, study.active)
    list_move(plan, position, study.move, after.table, study.active)
    layers.wide[:] = 0
    for active in (common, study.active):
        add_rows(layers.wide, model.network.first, active.places, active.count, layers.wide)
    return margin_made(plan, after, side) + upper_layers(model.network, layers)


@inner
def learn_position(
    model: Model, position: Position, room: Room, studies: Structs, gradient: Weights
) -> int:
    """Add the gradient for the moves of a position, and choose one to play."""
    count, chosen = pick_moves(model, position, room, studies)
    common, slopes, common_slopes = scratch(Active), scratch(Slopes), scratch(Slopes)
    common.count, shared = 0, 0.0
    list_common(model.plan, model.variant, position, common)
    for study in studies[:count]:
        value = forward(model, position, common, study)
        study.error = value - target(model, position, study.move, room)
        shared += study.error / count
    common_slopes.wide[:] = 0
    weight = DEAL_END_WEIGHT if ends_deal(model.plan, position.game) else SHARED_WEIGHT
    for study in studies[:count]:
        error = study.error - shared + weight * shared / count
        back_to_wide(model.network, study.layers, error, gradient, slopes)
        back_to_inputs(study.active, slopes, gradient)
        for unit in range(WIDE):
            common_slopes.wide[unit] += slopes.wide[unit]
    back_to_inputs(common, common_slopes, gradient)
    return int(chosen)


@jit
def self_play(model: Model, rounds: int, room: Room, studies: Structs, gradient: Weights) -> None:
    plan, position = model.plan, scratch(Position)
    for _ in range(rounds):
        position.clues[:] = 0
        deal(plan, position.game, plan.players - 1, room.rng)
        while plays_left(plan, position.game) > 1:  # The last play needs no value.
            advance(plan, position, learn_position(model, position, room, studies, gradient))


@jit
def adam(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    for i in range(len(weights)):
        slope = gradient[i] + np.float32(1e-9)  # Keeps idle weights clear of slow denormals.
        mean[i] += np.float32(0.1) * (slope - mean[i])
        square[i] += np.float32(0.002) * (slope * slope - square[i])
        weights[i] -= np.float32(rate) * mean[i] / (np.sqrt(square[i]) + np.float32(1e-2))
        gradient[i] = 0


@jit
def publish(weights: Weights, network: Network) -> None:
    """Copy the trainer's weights into the form that plays."""
    for row in range(INPUTS):
        for unit in range(WIDE):
            network.first[row, unit] = np.int32(
                np.rint(weights.first[row, unit] * np.float32(SCALE))
            )
    for k in range(NARROW):
        for unit in range(WIDE):
            network.second[unit, k] = weights.second[unit, k] * np.float32(1 / SCALE)
        network.bias[k], network.output[k] = weights.bias[k], weights.output[k]


def random_weights(seed: int) -> Weights:
    weights = Weights.new()
    flat(weights)[:] = np.random.default_rng(seed).normal(0, 0.1, flat(weights).size)
    weights.first[:] *= 0.3
    return weights


def stored_weights(path: Path) -> Weights:
    network = read_network(path)
    first, second = network.first / SCALE, network.second * SCALE
    return Weights.new(first=first, second=second, bias=network.bias, output=network.output)


def inherited_weights(path: Path, family: str) -> Weights:
    """Another family's weights, with all of this one's rules taken for the first of that one's."""
    weights = stored_weights(path)
    weights.first[VARIANT[: len(FAMILIES[family])]] = weights.first[VARIANT[0]]
    return weights


def train(
    family: str, start: Weights | None, rounds: int, rate: float, seed: int, out: Path
) -> None:
    """Learn one family's network, and write it out after each tenth of the rounds.

    It goes on from the weights `start`, or else begins with random ones.
    """
    weights = random_weights(seed) if start is None else start
    is_learned = np.full(INPUTS, start is not None)
    network, gradient, studies = Network.aligned(), Weights.new(), Study.many(MOST_STUDIED)
    mean, square = flat(Weights.new()), flat(Weights.new())
    models = [new_model(rules, network, i) for i, rules in enumerate(FAMILIES[family])]
    room = new_room(None)
    room.rng.state = seed
    steps, started = max(1, rounds // BATCH), time.monotonic()
    publish(weights, network)
    for step in range(1, steps + 1):
        for model in models:
            self_play(model, BATCH // len(models), room, studies, gradient)
        is_learned |= gradient.first.any(axis=1)
        pace = min(1, step / WARM_UP) * (1 - (step - 1) / steps)
        adam(flat(weights), flat(gradient), mean, square, rate * pace)
        if step == steps:  # An input that never came on should do nothing, and take no room.
            weights.first[~is_learned] = 0
        publish(weights, network)
        if step % max(1, steps // 10) == 0 or step == steps:
            np.savez_compressed(
                out, **{name: getattr(network, name) for name in Network.dtype.names}
            )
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
        weights: Weights | None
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
