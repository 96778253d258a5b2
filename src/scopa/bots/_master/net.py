"""A small network that values the position after each move, and plays by its values.

It estimates the margin that the mover's side has still to gain: all but the scopas and declarations
already made. It has two hidden layers of rectifiers, the first in 16-bit whole numbers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scopa.bots._master.clues import MOST_SEATS, copy_position, is_coin, new_position, rank_of
from scopa.bots._master.inputs import MAX_ACTIVE, list_common, list_move, list_piles, points_made
from scopa.bots._master.vectors import NARROW, WIDE, Shorts, add_rows, aligned, feed, spliced
from scopa.fast._native import (
    MOVES,
    PILES,
    TABLE,
    TURN,
    Floats,
    Ints,
    Plan,
    card_of,
    entry,
    find_moves,
    inner,
    is_over,
    margin_for,
    new_work,
    outlined,
    play,
    popcount,
    score,
    side_of,
    taken_by,
    unsigned,
    wild_of,
)

# On a crowded table, quick play looks at only about this many moves, evenly spread.
_MOST_VALUED = 48


class Network(NamedTuple):
    """The weights. Each unit of a layer has a row of weights into the next."""

    first: Shorts
    second: Floats
    bias: Floats
    output: Floats


class Model(NamedTuple):
    """Compiled rules, and the ways to play them quickly."""

    plan: Plan
    scoring: Ints
    lowest_wins: bool
    learned: bool  # If not, the network is empty.
    network: Network
    variant: int  # The rules' place in the network's family.
    greedy: Floats  # The kernel's policies: for a greedy player,
    cautious: Floats  # and for a good one where there is no network.


class Room(NamedTuple):
    """The arrays that valuing moves works in. Compiled code allocates none of its own."""

    work: Ints  # The kernel's, where it lists the moves.
    values: NDArray[np.float64]  # One for each of those moves.
    spent: Ints  # One number: the work so far, counted in moves valued.
    after: Ints
    points: Ints
    active: Ints
    common: Shorts  # The wide layer's sums over the inputs common to all moves,
    quiet: Shorts  # and those with the piles as they stand.
    wide: Shorts
    narrow: Floats


def new_room(plan: Plan | None) -> Room:
    work = new_work(plan)
    return Room(
        work=work,
        values=np.empty(len(work)),
        spent=np.zeros(1, np.int64),
        after=new_position(),
        points=np.zeros(MOST_SEATS, np.int64),
        active=np.zeros(MAX_ACTIVE, np.int64),
        common=aligned(WIDE, np.int16),
        quiet=aligned(WIDE, np.int16),
        wide=aligned(WIDE, np.int16),
        narrow=aligned(NARROW, np.float32),
    )


@outlined
def final_margin(model: Model, position: Ints, side: int, points: Ints) -> int:
    score(model.plan, model.scoring, position, points)
    return margin_for(model.plan, model.lowest_wins, points, side)


@inner
def plays_left(plan: Plan, position: Ints) -> int:
    played = position[TABLE]
    for side in range(plan.sides):
        played |= position[PILES + side]
    return 40 - popcount(played)


@inner
def margin_made(model: Model, after: Ints, side: int, points: Ints) -> int:
    for each in range(model.plan.sides):
        points[each] = points_made(after, each)
    return margin_for(model.plan, model.lowest_wins, points, side)


@inner
def upper_layers(network: Network, wide: Shorts, narrow: Floats) -> float:
    """The output, from the wide layer's sums. The narrow layer's sums are left in `narrow`."""
    feed(network.bias, network.second, wide, narrow)
    output = np.float32(0)
    for unit in range(NARROW):
        output += np.maximum(narrow[unit], np.float32(0)) * network.output[unit]
    return float(output)


@inner
def lays_alike(move: int, other: int) -> bool:
    """Whether both moves lay plain cards of one rank, which the network cannot tell apart."""
    if taken_by(move) or taken_by(other) or wild_of(move) != wild_of(other):
        return False
    card, twin = card_of(move), card_of(other)
    return rank_of(card) == rank_of(twin) and not is_coin(card) and not is_coin(twin)


@entry
def value_listed(model: Model, position: Ints, count: int, stride: int, room: Room) -> int:
    """Fill `room.values` with the final margin to expect from each listed move. Give the best.

    With a `stride` above 1, the moves between are passed over.
    """
    plan, network, after, active = model.plan, model.network, room.after, room.active
    side, left = side_of(plan, position[TURN]), plays_left(plan, position) - 1
    room.common[:] = 0
    size = list_common(plan, model.variant, position, active)
    add_rows(room.common, network.first, active, size, room.common)
    size = list_piles(plan, position, side, left, active, 0)
    add_rows(room.common, network.first, active, size, room.quiet)

    best = 0
    for i in range(0, count, stride):
        move = room.work[unsigned(MOVES + i)]
        if i and stride == 1 and left and lays_alike(move, room.work[unsigned(MOVES + i - 1)]):
            room.values[i] = room.values[i - 1]
            continue
        copy_position(position, after)
        play(plan, after, move)
        if is_over(after):
            value = float(final_margin(model, after, side, room.points))
        else:
            start, size = room.quiet, 0
            if taken_by(move):
                start, size = room.common, list_piles(plan, after, side, left, active, 0)
            size = list_move(plan, position, move, after[TABLE], active, size)
            add_rows(start, network.first, active, size, room.wide)
            made = margin_made(model, after, side, room.points)
            value = made + upper_layers(network, room.wide, room.narrow)
        room.values[i] = value
        room.spent[0] += 1
        if value > room.values[best]:
            best = i
    return best


@outlined
def list_moves(plan: Plan, position: Ints, room: Room) -> int:
    """List the legal moves in `room.work`, and give their number."""
    count = find_moves(plan, position, room.work)
    room.spent[0] += 1 + count // 32
    return count


@spliced
def value_moves(model: Model, position: Ints, room: Room) -> tuple[int, float]:
    """The network's move, and the final margin that it expects for the mover's side."""
    count = list_moves(model.plan, position, room)
    best = value_listed(model, position, count, 1 + count // _MOST_VALUED, room)
    return int(room.work[unsigned(MOVES + best)]), float(room.values[best])


@spliced
def best_move(model: Model, position: Ints, room: Room) -> int:
    """As `value_moves`, without valuing a forced move."""
    count, best = list_moves(model.plan, position, room), 0
    if count > 1:
        best = value_listed(model, position, count, 1 + count // _MOST_VALUED, room)
    return int(room.work[unsigned(MOVES + best)])
