"""Try moves in worlds, with every seat playing on quickly in its own style."""

from typing import NamedTuple

from scopa.bots._master.clues import advance, copy_position
from scopa.bots._master.net import (
    Model,
    Room,
    best_move,
    final_margin,
    list_moves,
    value_moves,
)
from scopa.bots._master.reading import AIMLESS, GREEDY, STRONG, Doubles, policy_move
from scopa.bots._master.vectors import spliced
from scopa.fast._native import (
    MOVES,
    NEXT,
    TABLE,
    TURN,
    Ints,
    below,
    entry,
    give_hands,
    inner,
    is_over,
    play,
    popcount,
    reseed,
    shuffle,
    side_of,
)

TO_THE_END = 40
_CROWDED = 10  # On a larger table, the kernel's policy is charged for every move that it weighs.
_DRAWS = 1 << 30


class Horizon(NamedTuple):
    """How far a playout goes. The move tried is its first play."""

    first: int  # Its value is the mean of what the network expects at each play from this one
    last: int  # to this. If the round ends first, it is the true margin.


class Trials(NamedTuple):
    """Moves to try in worlds, and room for what comes of each, by world and move."""

    hands: Ints
    moves: Ints
    margins: Doubles
    ends: Ints  # The last positions. With no rows, they are not kept.


class Scene(NamedTuple):
    """Where the playouts start, who plays how, and the arrays that they work in."""

    now: Ints
    styles: Doubles  # By seat, the chance of each style.
    seated: Ints  # By seat, the style drawn for this world.
    world: Ints
    position: Ints


@inner
def _draw_style(chances: Doubles, work: Ints) -> int:
    mark = below(work, _DRAWS) / _DRAWS
    for style in range(len(chances)):
        mark -= chances[style]
        if mark < 0:
            return style
    return STRONG


@spliced
def _quick_move(model: Model, position: Ints, style: int, room: Room) -> int:
    if model.learned and style == AIMLESS:
        return int(room.work[MOVES + below(room.work, list_moves(model.plan, position, room))])
    if model.learned and style != GREEDY:
        return best_move(model, position, room)
    if popcount(position[TABLE]) > _CROWDED:
        room.spent[0] += list_moves(model.plan, position, room) // 4
    room.spent[0] += 1
    policy = model.greedy if model.learned else model.cautious
    return policy_move(model.plan, position, room.work, policy)


@spliced
def _play_on(model: Model, scene: Scene, move: int, horizon: Horizon, room: Room) -> float:
    """Play from `scene.position`, and give the margin to expect for the side that starts."""
    plan, position = model.plan, scene.position
    side, total, terms = side_of(plan, position[TURN]), 0.0, 0
    for ply in range(2, horizon.last + 2):
        if model.learned:
            advance(plan, position, move)
        else:
            play(plan, position, move)
        if is_over(position):
            return float(final_margin(model, position, side, room.points))
        if ply > horizon.last:
            break
        style, ours = scene.seated[position[TURN]], side_of(plan, position[TURN]) == side
        # With more than two sides, a rival's margin does not give ours.
        valued = ply >= horizon.first and (ours or plan.sides == 2)
        if valued:
            move, value = value_moves(model, position, room)
            total += value if ours else -value
            terms += 1
        if not valued or style in (GREEDY, AIMLESS):
            move = _quick_move(model, position, style, room)
    return total / terms


@entry
def run_trials(
    model: Model, scene: Scene, trials: Trials, horizon: Horizon, seed: int, limit: int, room: Room
) -> int:
    """Try every move in each world, until `room.spent` passes the limit. Give the worlds done."""
    reseed(room.work, seed, 0)
    copy_position(scene.now, scene.world)
    for world in range(len(trials.hands)):
        give_hands(scene.world, trials.hands[world])
        shuffle(scene.world, scene.world[NEXT], room.work)
        for seat in range(model.plan.players):
            scene.seated[seat] = _draw_style(scene.styles[seat], room.work)
        for i in range(len(trials.moves)):
            copy_position(scene.world, scene.position)
            trials.margins[world, i] = _play_on(model, scene, trials.moves[i], horizon, room)
            if len(trials.ends):
                copy_position(scene.position, trials.ends[world, i])
            room.spent[0] += 1
        if room.spent[0] > limit:
            return world + 1
    return len(trials.hands)
