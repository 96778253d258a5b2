"""Try moves in worlds, with every seat playing on quickly in its own style."""

from typing import Annotated, NamedTuple

from scopa._compiled.jit import (
    Doubles,
    Ints,
    Struct,
    Structs,
    assign,
    entry,
    inner,
    popcount,
    scratch,
)
from scopa._compiled.kernel import (
    MOST_SEATS,
    Rng,
    below,
    give_hands,
    greediest,
    is_over,
    play,
    reseed,
    shuffle,
    side_of,
    uniform,
)
from scopa.bots._master.clues import Position, advance
from scopa.bots._master.evidence import AIMLESS, LOOSE, STRONG, STYLES, TOLD
from scopa.bots._master.network import Model, Room, best_listed, final_margin, list_moves

_CROWDED = 10  # On a larger table, the kernel's policy is charged for every move that it weighs.


class Horizon(NamedTuple):
    """How far a playout goes. The move tried is its first play."""

    first: int  # Its value is the mean of what the network expects at each play from this one
    last: int  # to this. If the round ends first, it is the true margin.


TO_THE_END = Horizon(41, 40)
LINE = 8  # So many of a playout's first moves are noted.


class Trials(NamedTuple):
    """Moves to try in worlds, and room for what comes of each, by world and move."""

    hands: Ints
    moves: Ints
    margins: Doubles
    ends: Structs  # The last games. With no rows, they are not kept,
    lines: Ints  # and nor are the first moves.


class Scene(Struct):
    """Where the playouts start, and who plays how."""

    now: Position
    chances: Annotated[Doubles, MOST_SEATS, len(STYLES)]  # By seat, those of each style.
    styles: Annotated[Ints, MOST_SEATS]  # By seat, the one drawn for this world.
    line: Annotated[Ints, LINE]  # The first moves of the last playout.


@inner
def _draw_style(scene: Scene, seat: int, rng: Rng) -> int:
    mark = uniform(rng)
    for style in range(len(STYLES)):
        mark -= scene.chances[seat, style]
        if mark < 0:
            return style
    return STRONG


@inner
def _quick_move(model: Model, position: Position, style: int, room: Room) -> int:
    plan, game = model.plan, position.game
    count = list_moves(plan, game, room)
    is_told = style == TOLD
    is_noise = is_told and below(room.rng, 100) < model.greedy.noise
    if is_noise or (model.learned and style == AIMLESS):
        return int(room.moves[below(room.rng, count)])
    if model.learned and style in (STRONG, LOOSE):
        return int(room.moves[0 if count == 1 else best_listed(model, position, count, room)])
    if popcount(game.table) > _CROWDED:
        room.meter.work += count // 4
    policy = model.greedy if model.learned or is_told else model.cautious
    return greediest(plan, game, policy, room.moves, count)


@inner
def _play_on(
    model: Model, scene: Scene, position: Position, move: int, horizon: Horizon, room: Room
) -> float:
    """Make a move and play on. Give the margin to expect for the side that starts."""
    plan, game = model.plan, position.game
    side, total, terms = side_of(plan, game.turn), 0.0, 0
    for ply in range(2, horizon.last + 2):
        if ply - 2 < LINE:
            scene.line[ply - 2] = move
        if model.learned:
            advance(plan, position, move)
        else:
            play(plan, game, move)
        if is_over(game):
            return float(final_margin(model, game, side))
        if ply > horizon.last:
            break
        style, ours = scene.styles[game.turn], side_of(plan, game.turn) == side
        # With more than two sides, a rival's margin does not give ours.
        valued = ply >= horizon.first and (ours or plan.sides == 2)
        if valued:
            best = best_listed(model, position, list_moves(plan, game, room), room)
            move = room.moves[best]
            total += room.values[best] if ours else -room.values[best]
            terms += 1
        if not valued or style not in (STRONG, LOOSE):
            move = _quick_move(model, position, style, room)
    return total / terms


@entry
def run_trials(
    model: Model, scene: Scene, trials: Trials, horizon: Horizon, seed: int, limit: int, room: Room
) -> int:
    """Try every move in each world, until the work passes the limit. Give the worlds done."""
    world, position = scratch(Position), scratch(Position)
    reseed(room.rng, seed, 0)
    assign(world, scene.now)
    for row in range(len(trials.hands)):
        give_hands(world.game, trials.hands[row])
        shuffle(world.game, world.game.top, room.rng)
        for seat in range(model.plan.players):
            scene.styles[seat] = _draw_style(scene, seat, room.rng)
        for i in range(len(trials.moves)):
            assign(position, world)
            trials.margins[row, i] = _play_on(
                model, scene, position, trials.moves[i], horizon, room
            )
            if len(trials.ends):
                assign(trials.ends[row, i], position.game)
                for ply in range(LINE):
                    trials.lines[row, i, ply] = scene.line[ply]
            room.meter.work += 1
        if room.meter.work > limit:
            return row + 1
    return len(trials.hands)
