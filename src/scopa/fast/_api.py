"""The public functions of `scopa.fast`."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from scopa._cards import Move
from scopa._checks import require_choice, require_int, require_type
from scopa._errors import RulesError
from scopa._game import View, derive_seed, legal_moves, resolve_seed
from scopa._rules import CLASSIC, Rules
from scopa.fast._jit import Floats, Ints
from scopa.fast._layout import new_game, new_work, pack_game, pack_legal_moves
from scopa.fast._plan import compile_rules
from scopa.fast._playout import greedy_policy, random_policy, simulate_rounds, try_moves

_BATCH = 1 << 15  # Short enough for Ctrl-C to be heard between batches.


def supports(rules: Rules) -> bool:
    """Whether the kernel runs these rules: every preset, and house rules of built-in parts.

    Args:
        rules: The variant. Its `end` may be anything, as the kernel plays single rounds.

    Examples:
        >>> from scopa import fast
        >>> fast.supports(variants.CIRULLA)
        True
    """
    try:
        compile_rules(rules)
    except RulesError:
        return False
    return True


def simulate(
    rules: Rules = CLASSIC,
    *,
    rounds: int,
    seed: int | None,
    policy: Literal["random", "greedy"] = "random",
    threads: int = 1,
) -> NDArray[np.int64]:
    """Deal, play and score many rounds. Seat 0 leads each one.

    Args:
        rules: The variant.
        rounds: How many rounds.
        seed: Fixes the result, whatever `threads` is. The deals are not those of `new_round`.
        policy: Every seat plays uniformly at `"random"`, or is `"greedy"` like the medium bot.
        threads: How many threads share the work.

    Returns:
        The points, rounds by sides.

    Raises:
        RulesError: The kernel cannot run one of the parts. The message names it.

    Examples:
        >>> from scopa import fast
        >>> fast.simulate(variants.SCOPONE, rounds=1000, seed=1).shape
        (1000, 2)
    """
    plan, scoring = compile_rules(rules)
    weights, key = named_policy(rules, policy), kernel_seed(seed)
    threads = require_int(threads, "threads", 1)
    points = np.empty((require_int(rounds, "rounds", 0), rules.sides), np.int64)
    size = max(1, min(_BATCH, -(-len(points) // threads)))

    def run(first: int) -> None:
        batch = points[first : first + size]
        simulate_rounds(plan, scoring, weights, key, first, new_game(), new_work(plan), batch)

    starts = range(0, len(points), size)
    if threads == 1:
        for first in starts:
            run(first)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(run, starts))
    return points


def move_values(
    view: View, *, playouts: int, seed: int | None, policy: Literal["random", "greedy"] = "greedy"
) -> dict[Move, float]:
    """Value each legal move by dealing the unseen cards at random and playing the round out.

    Args:
        view: The view of the seat whose turn it is. Any other has no moves to value.
        playouts: How many for each move. All moves meet the same deals.
        seed: Fixes the result.
        policy: How every seat plays on, as in `simulate`.

    Returns:
        The mean of `rules.margin` for each move, in the order of `legal_moves`.

    Raises:
        RulesError: The kernel cannot run one of the parts.

    Examples:
        >>> from scopa import fast
        >>> state = scopa.position(hands=["7H KS", "2C 3C"], table="7D 7S QH", rest="stock",
        ...                        last_capturer=1)
        >>> values = fast.move_values(scopa.observe(state, 0), playouts=2000, seed=1)
        >>> max(values, key=values.get)
        Move.parse('7Hx7D')
    """
    rules = require_type(view, View, "view").rules
    moves, weights, key = legal_moves(view), named_policy(rules, policy), kernel_seed(seed)
    totals, size = np.zeros(len(moves)), max(1, _BATCH // max(1, len(moves)))
    for first in range(0, require_int(playouts, "playouts", 1), size):
        results = playout_results(view, weights, min(size, playouts - first), key + first)
        totals += margins(rules, results, view.turn % rules.sides).sum(axis=0)
    return dict(zip(moves, (totals / playouts).tolist(), strict=True))


def kernel_seed(seed: int | None) -> int:
    return derive_seed(resolve_seed(seed), "kernel") % 2**62


def named_policy(rules: Rules, name: str) -> Floats:
    if require_choice(name, "policy", ("random", "greedy")) == "random":
        return random_policy()
    return greedy_policy(rules)


def playout_results(view: View, policy: Floats, playouts: int, seed: int) -> Ints:
    """By playout and legal move: each side's points, then the outright winner or -1."""
    plan, scoring = compile_rules(view.rules)
    moves = pack_legal_moves(view)
    results = np.empty((playouts, len(moves), plan.sides + 1), np.int64)
    try_moves(
        plan, scoring, policy, seed, pack_game(view), moves, new_game(), new_work(plan), results
    )
    return results


def margins(rules: Rules, results: Ints, side: int) -> Ints:
    """`rules.margin` for a whole array of results."""
    signed = results[..., : rules.sides] * (-1 if rules.end.lowest_wins else 1)
    best_rival: Ints = np.delete(signed, side, axis=-1).max(axis=-1)
    return signed[..., side] - best_rival
