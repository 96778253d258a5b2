"""Choose moves by a simple policy, and play rounds out with it."""

from typing import Annotated

import numpy as np

from scopa import Rules
from scopa._compiled.jit import (
    Floats,
    Ints,
    Struct,
    inner,
    lowest,
    outlined,
    popcount,
    select,
    unsigned,
)
from scopa._compiled.kernel.captures import find_moves
from scopa._compiled.kernel.game import Game, is_over, seat_after, unseen_by_mover
from scopa._compiled.kernel.move import card_of, taken_by
from scopa._compiled.kernel.plan import Plan
from scopa._compiled.kernel.random import Rng, below
from scopa._compiled.kernel.turn import goes_to_pile, is_scopa, play
from scopa._compiled.kernel.values import of_rank, total_of, without_lowest
from scopa._core.checks import require_choice
from scopa._core.worth import worth_under

_NO_CARD = 40


class Policy(Struct):
    worths: Annotated[Floats, _NO_CARD + 1]  # Each card's by its index, and 0 for no card.
    scopa: np.float32  # A scopa's worth.
    caution: np.float32  # The cost of leaving a table that the next player sweeps.
    noise: int  # The percentage of moves made at random.


def greedy_policy(rules: Rules, caution: float = 0) -> Policy:
    """The medium bot's worths. It fears a sweep as `caution` scopas."""
    worth = worth_under(rules)
    return Policy.new(worths=[*worth.cards, 0], scopa=worth.scopa, caution=caution * worth.scopa)


def named_policy(rules: Rules, name: str) -> Policy:
    if require_choice(name, "policy", ("random", "greedy")) == "random":
        return Policy.new(noise=100)
    return greedy_policy(rules)


@inner
def gain_of(plan: Plan, game: Game, move: int, policy: Policy) -> np.float32:
    """What a capture wins, or what a card laid down puts at risk, as a loss."""
    taken, worths = taken_by(move), policy.worths
    # Most moves take one card or none, and so are priced without a branch.
    sign = select(goes_to_pile(plan, game, move), 1, -1)
    first = select(taken != 0, lowest(taken), _NO_CARD)
    gain: np.float32 = np.float32(sign) * worths[unsigned(card_of(move))] + worths[unsigned(first)]
    others = without_lowest(taken)
    while others:
        gain += worths[unsigned(lowest(others))]
        others = without_lowest(others)
    if is_scopa(plan, game, move):
        gain += policy.scopa
    return gain


@outlined
def _chance_of_sweep(plan: Plan, game: Game, move: int) -> float:
    """Roughly how likely the next player is to sweep the table that this move leaves."""
    taken, unseen = taken_by(move), unseen_by_mover(plan, game)
    left = game.table ^ taken if taken else game.table | 1 << card_of(move)
    total, sweepers = total_of(left), 0
    if 1 <= total <= 10 and (plan.sums or popcount(left) == 1):
        sweepers |= of_rank(total)
    if plan.fifteen and 1 <= plan.total - total <= 10:
        sweepers |= of_rank(plan.total - total)
    held = popcount(game.hands[unsigned(seat_after(plan, game.turn))]) or plan.hand
    return popcount(sweepers & unseen) * held / max(popcount(unseen), 1)


@inner
def greediest(plan: Plan, game: Game, policy: Policy, moves: Ints, count: int) -> int:
    """The first of the moves listed that gains most."""
    choice, most = 0, np.float32(-1e30)
    for i in range(count):
        gain = gain_of(plan, game, moves[i], policy)
        if policy.caution:
            gain -= policy.caution * np.float32(_chance_of_sweep(plan, game, moves[i]))
        choice, most = select(gain > most, moves[i], choice), gain if gain > most else most
    return choice


@inner
def choose(plan: Plan, game: Game, policy: Policy, rng: Rng, moves: Ints) -> int:
    """The policy's move for the seat to play. It lists the legal ones in `moves`."""
    count = find_moves(plan, game, moves)
    if policy.noise >= 100 or (policy.noise and below(rng, 100) < policy.noise):
        return int(moves[unsigned(below(rng, count))])
    return int(moves[0]) if count == 1 else greediest(plan, game, policy, moves, count)


@inner
def play_out(plan: Plan, game: Game, policy: Policy, rng: Rng, moves: Ints) -> None:
    while not is_over(game):
        play(plan, game, choose(plan, game, policy, rng, moves))
