"""Play rounds out by a simple policy."""

from scopa._cards import ALL_MASK
from scopa.fast._deal import deal, redeal_hidden, seat_after
from scopa.fast._jit import Floats, Ints, below, entry, inner, lowest, popcount, reseed, unsigned
from scopa.fast._layout import HANDS, MOVES, PILES, RANDOM, TABLE, TURN, card_of, taken_by
from scopa.fast._moves import find_moves
from scopa.fast._plan import Plan
from scopa.fast._round import copy_game, is_over, is_scopa, play
from scopa.fast._score import score
from scopa.fast._values import of_rank, total_of, without_lowest

# A policy is an array: each card's worth by its index, and then these.
SCOPA = 40  # A scopa's worth.
NOISE = 41  # The percentage of moves made at random.
CAUTION = 42  # The cost of leaving a table that the next player sweeps.


@inner
def _sweepers(plan: Plan, table: int, unseen: int) -> int:
    """Roughly how many unseen cards would sweep the table. It only guides the policy."""
    total, cards = total_of(table), 0
    if 1 <= total <= 10 and (plan.sums or popcount(table) == 1):
        cards |= of_rank(total)
    if plan.fifteen and 1 <= plan.total - total <= 10:
        cards |= of_rank(plan.total - total)
    return popcount(cards & unseen)


@inner
def _greediest(plan: Plan, game: Ints, work: Ints, count: int, policy: Floats) -> int:
    table, choice, most = game[TABLE], 0, -1e9
    unseen = ALL_MASK ^ table ^ game[unsigned(HANDS + game[TURN])]
    for side in range(plan.sides):
        unseen ^= game[PILES + side]
    held = popcount(game[unsigned(HANDS + seat_after(plan, game[TURN]))]) or plan.hand
    risk = policy[CAUTION] * held / max(popcount(unseen), 1)
    for i in range(count):
        move = work[unsigned(MOVES + i)]
        card, taken = card_of(move), taken_by(move)
        gain = policy[unsigned(card)] if taken else -policy[unsigned(card)]
        if is_scopa(plan, game, move):
            gain += policy[SCOPA]
        if policy[CAUTION]:
            left = table ^ taken if taken else table | 1 << card
            gain -= risk * _sweepers(plan, left, unseen)
        while taken:
            gain += policy[unsigned(lowest(taken))]
            taken = without_lowest(taken)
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
        generator = work[RANDOM]
        for i in range(len(moves)):
            work[RANDOM] = generator
            copy_game(world, game)
            play(plan, game, moves[i])
            play_out(plan, game, work, policy)
            results[playout, i, plan.sides] = score(plan, scoring, game, results[playout, i])
