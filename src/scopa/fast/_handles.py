"""The three objects of `scopa.fast.kernel`, and the ways between it and Python's values."""

from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from scopa._cards import Move
from scopa._checks import (
    not_constructed_by_users,
    require_int,
    require_type,
    short_repr,
    wrong_type,
)
from scopa._errors import PositionError, ScopaError
from scopa._game import MatchState, RoundState, View, resolve_seed
from scopa._rules import CLASSIC, Rules
from scopa.fast._deal import redeal_hidden
from scopa.fast._jit import Floats, Ints, entry, reseed
from scopa.fast._layout import (
    NOBODY,
    is_move,
    new_game,
    new_work,
    pack_game,
    pack_move,
    unpack_move,
)
from scopa.fast._opaque import Handle, teach_numba
from scopa.fast._plan import Plan, compile_rules
from scopa.fast._playout import random_policy


class Insides(NamedTuple):
    plan: Plan
    scoring: Ints
    lowest_wins: bool
    stamp: int  # A hash of the three above.
    cells: Ints
    work: Ints


@not_constructed_by_users
class Game(Handle[Insides]):
    """A round in the kernel, with every card dealt. Unlike a `RoundState`, it changes in place.

    It comes from `load` and `copy`, and only the kernel's functions can read it.

    Examples:
        >>> from scopa.fast import kernel
        >>> isinstance(kernel.load(scopa.new_round()), kernel.Game)
        True
    """

    __slots__ = ()
    _maker = "load or kernel.copy"


@not_constructed_by_users
class Rng(Handle[Ints]):
    """A random generator, which changes as it is used. It comes from `new_rng`.

    Examples:
        >>> from scopa.fast import kernel
        >>> isinstance(kernel.new_rng(1), kernel.Rng)
        True
    """

    __slots__ = ()
    _maker = "new_rng"


@not_constructed_by_users
class Policy(Handle[Floats]):
    """How `play_out` chooses moves. It comes from `greedy`, and never changes.

    Examples:
        >>> from scopa.fast import kernel
        >>> isinstance(kernel.greedy(variants.SCOPA), kernel.Policy)
        True
    """

    __slots__ = ()
    _maker = "greedy"


def _insides(rules: Rules, cells: Ints) -> Insides:
    plan, scoring = compile_rules(rules)
    lowest_wins = rules.end.lowest_wins
    digest = blake2b(repr((plan, scoring.tolist(), lowest_wins)).encode(), digest_size=7).digest()
    return Insides(plan, scoring, lowest_wins, int.from_bytes(digest), cells, new_work(plan))


teach_numba(Game, _insides(CLASSIC, new_game()))
teach_numba(Rng, np.zeros(1, np.int64))
teach_numba(Policy, random_policy())


@entry
def _deal_to_fit(plan: Plan, cells: Ints, viewer: int, work: Ints) -> bool:
    return redeal_hidden(plan, cells, viewer, work)


@entry
def _seed(state: Ints, seed: int) -> None:
    reseed(state, seed, 0)


def load(state: RoundState | MatchState | View) -> Game:
    """Bring a position into the kernel. Python only.

    A view's unseen cards are given a fixed arrangement that tells nothing about the true one.
    Call `deal_hidden` to draw another.

    Args:
        state: A round, a match for its current round, or a view.

    Returns:
        A new game. It has no history, and knows nothing of the match.

    Raises:
        RulesError: The kernel cannot run one of the parts. The message names it.
        ScopaError: The match was conceded.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.stock_size(kernel.load(scopa.observe(scopa.new_round(), 0)))
        30
    """
    if isinstance(state, MatchState | View) and state.conceded is not None:
        raise ScopaError("the match was conceded, so its round cannot be played on")
    if isinstance(state, MatchState):
        state = state.round
    if not isinstance(state, RoundState | View):
        raise wrong_type("state", "a RoundState, a MatchState or a View", state)
    inside = _insides(state.rules, pack_game(state))
    if isinstance(state, View) and inside.plan.declares:
        viewer = NOBODY if state.seat is None else state.seat
        if not _deal_to_fit(inside.plan, inside.cells, viewer, inside.work):
            raise PositionError("no deal of the unseen cards fits this view")
    return Game._around(inside)


def new_rng(seed: int | None) -> Rng:
    """Start a random generator. Python only.

    Args:
        seed: Its lowest 64 bits fix every draw. `None` takes the operating system's randomness.

    Returns:
        The generator. Each thread needs its own.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.below(kernel.new_rng(7), 1000) == kernel.below(kernel.new_rng(7), 1000)
        True
    """
    state = np.zeros(1, np.int64)
    _seed(state, (resolve_seed(seed) + 2**63) % 2**64 - 2**63)  # The same bits, signed.
    return Rng._around(state)


def to_move(move: int) -> Move:
    """Turn one of the kernel's moves into a `Move`. Python only.

    Args:
        move: A number from `legal_moves` or `from_move`.

    Returns:
        The move, as `scopa.apply` takes it.

    Raises:
        ScopaError: The number is no move.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.to_move(kernel.from_move(scopa.Move.parse("7Dx3H+4S")))
        Move.parse('7Dx3H+4S')
    """
    if not is_move(move := require_int(move, "move")):
        raise ScopaError(f"{short_repr(move)} is not one of the kernel's moves")
    return unpack_move(move)


def from_move(move: Move) -> int:
    """Turn a `Move` into one of the kernel's moves. Python only.

    Args:
        move: Any move.

    Returns:
        A number from 0 up. Equal moves have equal numbers, but only within one release.

    Examples:
        >>> from scopa.fast import kernel
        >>> state = scopa.new_round(seed=7)
        >>> kernel.from_move(scopa.legal_moves(state)[0]) in kernel.legal_moves(kernel.load(state))
        True
    """
    return pack_move(require_type(move, Move, "move"))
