"""The compiled loops behind `simulate` and `move_values`."""

from scopa._compiled.jit import Ints, Structs, assign, entry, scratch
from scopa._compiled.kernel import (
    Game,
    Plan,
    Policy,
    Rng,
    deal,
    play,
    play_out,
    redeal_hidden,
    reseed,
    score,
)


@entry
def simulate_rounds(
    plan: Plan, scoring: Structs, policy: Policy, seed: int, first: int, moves: Ints, points: Ints
) -> None:
    """Fill `points`. Each round has its own random stream, so any split gives the same result."""
    game, rng = scratch(Game), scratch(Rng)
    for i in range(len(points)):
        reseed(rng, seed, first + i)
        deal(plan, game, plan.players - 1, rng)
        play_out(plan, game, policy, rng, moves)
        score(plan, scoring, game)
        for side in range(plan.sides):
            points[i, side] = game.points[side]


@entry
def try_moves(
    plan: Plan,
    scoring: Structs,
    policy: Policy,
    seed: int,
    root: Game,
    candidates: Ints,
    first: int,
    moves: Ints,
    points: Ints,
) -> None:
    """Fill a row of `points` for each trial from the first, which take the candidates in rotation.

    Within one rotation, every candidate meets the same hidden cards and the same random numbers.
    """
    world, game, after_dealing, rng = scratch(Game), scratch(Game), scratch(Rng), scratch(Rng)
    for row in range(len(points)):
        rotation, place = divmod(first + row, len(candidates))
        if row == 0 or place == 0:
            reseed(after_dealing, seed, rotation)
            assign(world, root)
            redeal_hidden(plan, world, world.turn, after_dealing)
        assign(rng, after_dealing)
        assign(game, world)
        play(plan, game, candidates[place])
        play_out(plan, game, policy, rng, moves)
        score(plan, scoring, game)
        for side in range(plan.sides):
            points[row, side] = game.points[side]
