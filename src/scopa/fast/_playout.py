"""Play rounds out by a simple policy."""

from scopa._cards import ALL_MASK
from scopa.fast._jit import Floats, Ints, below, entry, inner, lowest, popcount, reseed, unsigned
from scopa.fast._layout import HANDS, MOVES, PILES, TABLE, TURN, Plan
from scopa.fast._moves import find_moves, is_scopa, total_of
from scopa.fast._round import copy_game, deal, is_over, play, redeal_hidden
from scopa.fast._score import score

# A policy is an array: each card's worth, a scopa's worth, the percentage of moves made at
# random, and the cost of leaving a table that the next player can sweep.
SCOPA, NOISE, CAUTION = 40, 41, 42


@inner
def _sweepers(plan: Plan, table: int, unseen: int) -> int:
    """Roughly how many unseen cards would sweep the table. It only guides the policy."""
    total, cards = min(total_of(table), 15), 0
    if total and total <= 10 and (plan.sums or popcount(table) == 1):
        cards |= 15 << 4 * (total - 1)
    if plan.fifteen and 5 <= total < 15:
        cards |= 15 << 4 * (14 - total)
    return popcount(cards & unseen)


@inner
def _greediest(plan: Plan, game: Ints, work: Ints, count: int, policy: Floats) -> int:
    table, choice, most = game[TABLE], 0, -1e9
    unseen = ALL_MASK ^ table ^ game[unsigned(HANDS + game[TURN])]
    for side in range(plan.sides):
        unseen ^= game[PILES + side]
    replier = 0 if game[TURN] + 1 == plan.players else game[TURN] + 1
    held = popcount(game[unsigned(HANDS + replier)]) or plan.hand
    risk = policy[CAUTION] * held / max(popcount(unseen), 1)
    for i in range(count):
        card, taken = work[unsigned(MOVES + i)] >> 40, work[unsigned(MOVES + i)] & ALL_MASK
        gain = policy[unsigned(card)] if taken else -policy[unsigned(card)]
        if taken and taken == table and is_scopa(plan, card, table):
            gain += policy[SCOPA]
        if policy[CAUTION]:
            left = table ^ taken if taken else table | 1 << card
            gain -= risk * _sweepers(plan, left, unseen)
        while taken:
            gain += policy[unsigned(lowest(taken))]
            taken &= taken - 1
        choice, most = i if gain > most else choice, max(gain, most)
    return choice


@inner
def choose(plan: Plan, game: Ints, work: Ints, policy: Floats) -> int:
    count = find_moves(plan, game, work)
    if policy[NOISE] >= 100 or (policy[NOISE] and below(work, 100) < policy[NOISE]):
        return int(work[unsigned(MOVES + below(work, count))])
    return int(work[unsigned(MOVES + _greediest(plan, game, work, count, policy))])


@inner
def play_out(plan: Plan, game: Ints, work: Ints, policy: Floats) -> None:
    while not is_over(game):
        play(plan, game, choose(plan, game, work, policy))


@entry
def simulate_rounds(
    plan: Plan,
    scoring: Ints,
    policy: Floats,
    seed: int,
    first: int,
    game: Ints,
    work: Ints,
    points: Ints,
) -> None:
    """Fill `points`. Each round has its own random stream, so any split gives the same result."""
    for i in range(len(points)):
        reseed(work, seed, first + i)
        deal(plan, game, work)
        play_out(plan, game, work, policy)
        score(plan, scoring, game, points[i])


@entry
def try_moves(
    plan: Plan,
    scoring: Ints,
    policy: Floats,
    seed: int,
    world: Ints,
    moves: Ints,
    game: Ints,
    work: Ints,
    results: Ints,
) -> None:
    """Fill `results[playout, move]` with each side's points, then the outright winner or -1.

    Within a playout, every move meets the same hidden cards and the same random numbers.
    """
    for playout in range(len(results)):
        reseed(work, seed, playout)
        redeal_hidden(plan, world, world[TURN], work)
        luck = work[0]
        for i in range(len(moves)):
            work[0] = luck
            copy_game(world, game)
            play(plan, game, moves[i])
            play_out(plan, game, work, policy)
            results[playout, i, plan.sides] = score(plan, scoring, game, results[playout, i])
