"""Play rounds out by a simple policy."""

import numpy as np

from scopa._cards import ALL_MASK
from scopa._rules import Rules
from scopa._worth import worth_under
from scopa.fast._deal import deal, redeal_hidden, seat_after
from scopa.fast._jit import (
    Floats,
    Ints,
    below,
    entry,
    inner,
    lowest,
    popcount,
    reseed,
    select,
    unsigned,
)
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
_NO_CARD = 43  # Always 0.


def random_policy() -> Floats:
    policy = np.zeros(_NO_CARD + 1, np.float32)
    policy[NOISE] = 100
    return policy


def greedy_policy(rules: Rules, caution: float = 0) -> Floats:
    """The medium bot's worths. It fears a sweep as `caution` scopas."""
    worth, policy = worth_under(rules), np.zeros(_NO_CARD + 1, np.float32)
    policy[:SCOPA] = worth.cards
    policy[SCOPA] = worth.scopa
    policy[CAUTION] = caution * worth.scopa
    return policy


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
def _gain(plan: Plan, game: Ints, move: int, policy: Floats) -> float:
    """What a capture wins, or what a card laid down puts at risk, as a loss."""
    taken = taken_by(move)
    # Most moves take one card or none, and so are priced without a branch.
    sign, first = select(taken != 0, 1, -1), select(taken != 0, lowest(taken), _NO_CARD)
    gain: float = np.float32(sign) * policy[unsigned(card_of(move))] + policy[unsigned(first)]
    others = without_lowest(taken)
    while others:
        gain += policy[unsigned(lowest(others))]
        others = without_lowest(others)
    if is_scopa(plan, game, move):
        gain += policy[SCOPA]
    return gain


@inner
def _chance_of_sweep(plan: Plan, game: Ints, move: int) -> float:
    """Roughly how likely the next player is to sweep the table that this move leaves."""
    table, taken = game[TABLE], taken_by(move)
    unseen = ALL_MASK ^ table ^ game[unsigned(HANDS + game[TURN])]
    for side in range(plan.sides):
        unseen ^= game[PILES + side]
    held = popcount(game[unsigned(HANDS + seat_after(plan, game[TURN]))]) or plan.hand
    left = table ^ taken if taken else table | 1 << card_of(move)
    return _sweepers(plan, left, unseen) * held / max(popcount(unseen), 1)


@inner
def _greediest(plan: Plan, game: Ints, work: Ints, count: int, policy: Floats) -> int:
    choice, most = 0, np.float32(-1e30)
    for i in range(count):
        move = work[unsigned(MOVES + i)]
        gain = np.float32(_gain(plan, game, move, policy))
        if policy[CAUTION]:
            gain -= policy[CAUTION] * np.float32(_chance_of_sweep(plan, game, move))
        choice, most = select(gain > most, move, choice), max(gain, most)
    return choice


@inner
def choose(plan: Plan, game: Ints, work: Ints, policy: Floats) -> int:
    """The policy's move for the seat to play."""
    count = find_moves(plan, game, work)
    if policy[NOISE] >= 100 or (policy[NOISE] and below(work, 100) < policy[NOISE]):
        return int(work[unsigned(MOVES + below(work, count))])
    if count == 1:
        return int(work[MOVES])
    return _greediest(plan, game, work, count, policy)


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
    root: Ints,
    moves: Ints,
    first: int,
    world: Ints,
    game: Ints,
    work: Ints,
    results: Ints,
) -> None:
    """Fill a row of `results` for each trial from the first, which take the moves in rotation.

    Within one rotation, every move meets the same hidden cards and the same random numbers.
    """
    generator = 0
    for row in range(len(results)):
        rotation, move = divmod(first + row, len(moves))
        if row == 0 or move == 0:
            reseed(work, seed, rotation)
            copy_game(root, world)
            redeal_hidden(plan, world, world[TURN], work)
            generator = work[RANDOM]
        work[RANDOM] = generator
        copy_game(world, game)
        play(plan, game, moves[move])
        play_out(plan, game, work, policy)
        results[row, plan.sides] = score(plan, scoring, game, results[row])
