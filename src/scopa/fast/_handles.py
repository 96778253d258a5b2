"""The three objects of `scopa.fast.kernel`.

Each holds the kernel's structs in arrays of one, as Numba keeps an array alive and not a record.
"""

from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from scopa import Rules
from scopa._compiled import kernel as _kernel
from scopa._compiled.jit import Handle, Ints, Structs, array_of, as_bytes, teach_numba
from scopa._compiled.layout import NEWEST_VERSION, action_count, observation_size
from scopa._core.checks import not_constructed_by_users
from scopa._core.rules import CLASSIC


class Insides(NamedTuple):
    plan: Structs
    scoring: Structs
    stamp: int  # A hash of the two above.
    sizes: Ints  # By layout, from 1: the lengths of an observation and of a mask.
    game: Structs
    history: Structs
    moves: Ints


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
class Rng(Handle[Structs]):
    """A random generator, which changes as it is used. It comes from `new_rng`.

    Examples:
        >>> from scopa.fast import kernel
        >>> isinstance(kernel.new_rng(1), kernel.Rng)
        True
    """

    __slots__ = ()
    _maker = "new_rng"


@not_constructed_by_users
class Policy(Handle[Structs]):
    """How `play_out` and `policy_move` choose moves. It comes from `greedy`, and never changes.

    Examples:
        >>> from scopa.fast import kernel
        >>> isinstance(kernel.greedy(variants.SCOPA), kernel.Policy)
        True
    """

    __slots__ = ()
    _maker = "greedy"


def insides(rules: Rules, game: _kernel.Game, history: _kernel.History) -> Insides:
    plan, scoring = _kernel.compile_rules(rules)
    stamp = int.from_bytes(blake2b(as_bytes(plan) + scoring.tobytes(), digest_size=7).digest())
    versions = range(1, NEWEST_VERSION + 1)
    sizes = [(observation_size(rules, n), action_count(rules, n)) for n in versions]
    return Insides(
        array_of(plan),
        scoring,
        stamp,
        np.array(sizes, np.int64),
        array_of(game),
        array_of(history),
        _kernel.room_for_moves(plan),
    )


teach_numba(Game, insides(CLASSIC, _kernel.Game.new(), _kernel.History.new()))
teach_numba(Rng, _kernel.Rng.many(1))
teach_numba(Policy, _kernel.Policy.many(1))
