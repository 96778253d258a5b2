"""The public functions of `scopa.fast`."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from scopa import Move, Rules, RulesError, ScopaError, View, legal_moves
from scopa._compiled.kernel import (
    compile_rules,
    kernel_seed,
    named_policy,
    pack_game,
    pack_legal_moves,
    room_for_moves,
)
from scopa._core.checks import require_int, require_type
from scopa._core.rules import CLASSIC, margins_of
from scopa.fast._rounds import simulate_rounds, try_moves
from scopa.fast._slices import share_out, slices

_MOST_REPEATS = 10**12  # Weeks of work, and far from overflowing a count.


def supports(rules: Rules) -> bool:
    """Whether the kernel runs these rules: every preset, and house rules of built-in parts.

    Args:
        rules: The variant. Its `end` may be anything, as the kernel plays single rounds.

    Returns:
        False if `simulate` would refuse them. Its error names the part or option.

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
        rounds: How many rounds, up to 10**12 or as many as memory can hold the points of.
        seed: Fixes the result, whatever `threads` is. The deals are not those of `new_round`.
        policy: Every seat plays uniformly at `"random"`, or is `"greedy"` like the medium bot.
        threads: How many threads share the work. No more are started than there are cores.

    Returns:
        The points, rounds by sides.

    Raises:
        RulesError: The kernel cannot run one of the parts. The message names it.
        ScopaError: A number is out of range.

    Examples:
        >>> from scopa import fast
        >>> fast.simulate(variants.SCOPONE, rounds=1000, seed=1).shape
        (1000, 2)
    """
    plan, scoring = compile_rules(rules)
    weights, key = named_policy(rules, policy), kernel_seed(seed)
    threads = require_int(threads, "threads", 1)
    rounds = require_int(rounds, "rounds", 0, _MOST_REPEATS)
    try:
        points = np.empty((rounds, rules.sides), np.int64)
    except MemoryError:
        raise ScopaError(f"the points of {rounds:,} rounds do not fit in memory") from None

    def run(piece: range) -> None:
        filled = points[piece.start : piece.stop]
        simulate_rounds(plan, scoring, weights, key, piece.start, room_for_moves(plan), filled)

    share_out(range(rounds), threads, run)
    return points


def move_values(
    view: View, *, playouts: int, seed: int | None, policy: Literal["random", "greedy"] = "greedy"
) -> dict[Move, float]:
    """Value each legal move by dealing the unseen cards at random and playing the round out.

    Args:
        view: The view of the seat whose turn it is. Any other has no moves to value.
        playouts: How many for each move, up to 10**12. All moves meet the same deals.
        seed: Fixes the result.
        policy: How every seat plays on, as in `simulate`.

    Returns:
        The mean of `rules.margin` for each move, in the order of `legal_moves`.

    Raises:
        RulesError: The kernel cannot run one of the parts.
        ScopaError: `playouts` is out of range.

    Examples:
        >>> from scopa import fast
        >>> state = scopa.position(hands=["7H KS", "2C 3C"], table="7D 7S QH", rest="stock",
        ...                        last_capturer=1)
        >>> values = fast.move_values(scopa.observe(state, 0), playouts=2000, seed=1)
        >>> max(values, key=values.get)
        Move.parse('7Hx7D')
    """
    rules = require_type(view, View, "view").rules
    playouts = require_int(playouts, "playouts", 1, _MOST_REPEATS)
    weights, key = named_policy(rules, policy), kernel_seed(seed)
    (plan, scoring), root, candidates = (
        compile_rules(rules),
        pack_game(view),
        pack_legal_moves(view),
    )
    room, totals = room_for_moves(plan), np.zeros(len(candidates))
    for piece in slices(range(playouts * len(candidates))):
        points = np.empty((len(piece), rules.sides), np.int64)
        try_moves(plan, scoring, weights, key, root, candidates, piece.start, room, points)
        margins = margins_of(rules, points, rules.side_of(view.turn))
        np.add.at(totals, np.arange(piece.start, piece.stop) % len(candidates), margins)
    return dict(zip(legal_moves(view), (totals / playouts).tolist(), strict=True))
