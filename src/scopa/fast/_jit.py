"""How the kernel is compiled, and the bit and random-number helpers beneath it.

Compiled functions allocate nothing. Callers pass every array in, which lets Numba's reference
counting be switched off.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from scopa.fast._cache import cache_on_disk

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise ImportError("the kernel cannot run as plain Python: unset NUMBA_DISABLE_JIT")

F = TypeVar("F", bound=Callable[..., Any])
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]

OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "fastmath": True}


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache it on disk if possible."""
    dispatcher = numba.njit(**OPTIONS)(function)
    cache_on_disk(dispatcher)
    return cast(F, dispatcher)


def inner(function: F) -> F:
    """Compile a function that only compiled code calls, into the body of each caller."""
    return _internal(function, forceinline=True)


def outlined(function: F) -> F:
    """As `inner`, for a function that is too large or too seldom run to copy into its callers."""
    return _internal(function, forceinline=False)


def _internal(function: F, *, forceinline: bool) -> F:
    options: dict[str, Any] = {**OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(**options, forceinline=forceinline)(function)
    with suppress(AttributeError):  # It is one of Numba's internals, and only saves time.
        dispatcher.get_call_template = _ignoring_constants(dispatcher.get_call_template)
    return cast(F, dispatcher)


def _ignoring_constants(resolve: Callable[..., Any]) -> Callable[..., Any]:
    """Left to itself, Numba compiles a function again for each constant that it is called with."""

    def resolve_once(arguments: Any, *others: Any, **keywords: Any) -> Any:
        return resolve(tuple(map(numba.types.unliteral, arguments)), *others, **keywords)

    return resolve_once


def _popcount(context: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


def _select(context: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        # Without this, the compiler may turn it back into a branch.
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return numba.int64(numba.boolean, numba.int64, numba.int64), generate


def _unsigned(context: Any, index: Any) -> Any:
    return numba.uint64(numba.int64), lambda _, __, ___, args: args[0]


def _signed(context: Any, number: Any) -> Any:
    return numba.int64(numba.int64), lambda _, __, ___, args: args[0]


_Intrinsic = Callable[[Any], int]
popcount = cast(_Intrinsic, intrinsic(_popcount))
lowest = cast(_Intrinsic, intrinsic(_lowest))
"""The index of the lowest set bit."""
unsigned = cast(_Intrinsic, intrinsic(_unsigned))
"""Marks an index as not negative, which spares the test for wrapping round."""
signed = cast(_Intrinsic, intrinsic(_signed))
"""A user's integer of any width as the kernel's own kind."""
select = cast(Callable[[Any, Any, Any], int], intrinsic(_select))
"""`select(condition, a, b)` is `a if condition else b` without a branch to be mispredicted."""


@inner
def mix(number: Any) -> Any:
    """The output function of SplitMix64."""
    z = np.uint64(number)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


@inner
def reseed(rng: Ints, seed: int, stream: int) -> None:
    """Start one of a seed's independent streams. The generator's state is `rng[0]`."""
    rng[0] = np.int64(mix(np.uint64(seed) + mix(stream)))


@inner
def below(rng: Ints, bound: int) -> int:
    """A random number from 0 up to the bound. Its bias is under `bound / 2**32`."""
    state = np.uint64(rng[0]) + np.uint64(0x9E3779B97F4A7C15)
    rng[0] = np.int64(state)
    return np.int64((mix(state) >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32))  # type: ignore[return-value]
