"""A small network that values the position after each move, and plays by its values.

It estimates the margin that the mover's side has still to gain: all but the scopas and declarations
already made. It has two hidden layers of rectifiers, the first in 16-bit whole numbers.
"""

from typing import Annotated, NamedTuple

import numpy as np

from scopa._compiled.jit import (
    Doubles,
    Floats,
    Ints,
    Struct,
    Structs,
    assign,
    inner,
    lowest,
    outlined,
    popcount,
    scratch,
)
from scopa._compiled.kernel import (
    Game,
    Plan,
    Policy,
    Rng,
    card_of,
    find_moves,
    is_over,
    margin,
    movers_hand,
    play,
    room_for_moves,
    score,
    side_of,
    taken_by,
    unseen_by_mover,
    wild_of,
    without_lowest,
)
from scopa.bots._master.clues import Position, is_coin, rank_of
from scopa.bots._master.inputs import (
    INPUTS,
    Active,
    list_common,
    list_move,
    list_piles,
    points_made,
)
from scopa.bots._master.vectors import NARROW, WIDE, Shorts, add_rows, feed

# On a crowded table, quick play looks at only about this many moves, evenly spread.
_MOST_VALUED = 48


class Network(Struct):
    """The weights. Each unit of a layer has a row of weights into the next."""

    first: Annotated[Shorts, INPUTS, WIDE]
    second: Annotated[Floats, WIDE, NARROW]
    bias: Annotated[Floats, NARROW]
    output: Annotated[Floats, NARROW]


class Layers(Struct):
    """The sums in the hidden layers. Those of the wide one are built up in stages."""

    common: Annotated[Shorts, WIDE]  # Over the inputs that all moves share,
    quiet: Annotated[Shorts, WIDE]  # then with the piles as they stand,
    wide: Annotated[Shorts, WIDE]  # and over all the inputs of one move.
    narrow: Annotated[Floats, NARROW]


class Correction(Struct):
    """Where the rules score cards otherwise than those that the network learned."""

    cards: int
    points: Annotated[Doubles, 40]  # By card: what winning it adds to the network's margin.


class Model(NamedTuple):
    """Compiled rules, and the ways to play them quickly."""

    plan: Plan
    scoring: Structs
    learned: bool  # If not, the network is blank.
    network: Network
    variant: int  # The rules' place in the network's family.
    correction: Correction
    greedy: Policy  # For a greedy player, whose `noise` is that of a rival of known level,
    cautious: Policy  # and for a good one where there is no network.


class Meter(Struct):
    work: int  # So far, counted in moves valued.


class Room(NamedTuple):
    """What a search works in. Compiled code allocates nothing of its own."""

    moves: Ints  # The legal moves, as last listed.
    values: Doubles  # One for each of those.
    meter: Meter
    rng: Rng


def new_room(plan: Plan | None) -> Room:
    moves = room_for_moves(plan)
    return Room(moves, np.empty(len(moves)), Meter.new(), Rng.new())


@inner
def final_margin(model: Model, game: Game, side: int) -> int:
    score(model.plan, model.scoring, game)
    return margin(model.plan, game, side)


@inner
def plays_left(plan: Plan, game: Game) -> int:
    return popcount(unseen_by_mover(plan, game) | movers_hand(game))


@inner
def margin_made(plan: Plan, game: Game, side: int) -> int:
    """The margin by the points that are already sure. They are left in `game.points`."""
    for each in range(plan.sides):
        game.points[each] = points_made(game, each)
    return margin(plan, game, side)


@outlined
def _corrected(model: Model, game: Game, side: int) -> float:
    """What the piles are worth to a side beyond what the network makes of them."""
    total, sides = 0.0, model.plan.sides
    for each in range(sides):
        cards, share = (
            game.piles[each] & model.correction.cards,
            1 if each == side else -1 / (sides - 1),
        )
        while cards:
            total += share * model.correction.points[lowest(cards)]
            cards = without_lowest(cards)
    return total


@inner
def upper_layers(network: Network, layers: Layers) -> float:
    """The output, from the wide layer's sums."""
    feed(network.bias, network.second, layers.wide, layers.narrow)
    output = np.float32(0)
    for unit in range(NARROW):
        level = layers.narrow[unit]
        output += (level if level > 0 else np.float32(0)) * network.output[unit]
    return float(output)


@inner
def lays_alike(move: int, other: int) -> bool:
    """Whether both moves lay plain cards of one rank, which the network cannot tell apart."""
    if taken_by(move | other) or wild_of(move) != wild_of(other):
        return False
    card, twin = card_of(move), card_of(other)
    return rank_of(card) == rank_of(twin) and not is_coin(card) and not is_coin(twin)


@outlined
def value_listed(model: Model, position: Position, count: int, stride: int, room: Room) -> int:
    """Fill `room.values` with the final margin to expect from each listed move. Give the best.

    With a `stride` above 1, the moves between are passed over.
    """
    plan, weights, game = model.plan, model.network.first, position.game
    moves, values = room.moves, room.values
    after, active, layers = scratch(Game), scratch(Active), scratch(Layers)
    side, left = side_of(plan, game.turn), plays_left(plan, game) - 1
    for unit in range(WIDE):
        layers.common[unit] = 0
    active.count = 0
    list_common(plan, model.variant, position, active)
    add_rows(layers.common, weights, active.places, active.count, layers.common)
    active.count = 0
    list_piles(plan, game, side, left, active)
    add_rows(layers.common, weights, active.places, active.count, layers.quiet)

    best, corrects = 0, model.correction.cards != 0
    for i in range(0, count, stride):
        move = moves[i]
        if i and stride == 1 and left and not corrects and lays_alike(move, moves[i - 1]):
            values[i] = values[i - 1]
            continue
        assign(after, game)
        play(plan, after, move)
        if is_over(after):
            values[i] = final_margin(model, after, side)
        else:
            start, active.count = layers.quiet, 0
            if taken_by(move):
                start = layers.common
                list_piles(plan, after, side, left, active)
            list_move(plan, position, move, after.table, active)
            add_rows(start, weights, active.places, active.count, layers.wide)
            values[i] = margin_made(plan, after, side) + upper_layers(model.network, layers)
            if corrects:
                values[i] += _corrected(model, after, side)
        room.meter.work += 1
        if values[i] > values[best]:
            best = i
    return best


@outlined
def list_moves(plan: Plan, game: Game, room: Room) -> int:
    """List the legal moves in `room.moves`, and give their number."""
    count = find_moves(plan, game, room.moves)
    room.meter.work += 1 + count // 32
    return count


@inner
def best_listed(model: Model, position: Position, count: int, room: Room) -> int:
    """The place of the network's move among those listed, in quick play."""
    return value_listed(model, position, count, 1 + count // _MOST_VALUED, room)
