"""The one place that touches Numba, and the bit and random-number helpers built on it.

Compiled functions allocate nothing. Callers pass every array in, which lets Numba's reference
counting be switched off.
"""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]

_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "fastmath": True}
_INTERNAL: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


# Numba checks a cached function against its own file only, not the files of those it calls. Naming
# the cache after all of them keeps an edit or an upgrade from running stale code.
@cache
def _fingerprint(folder: Path) -> int:
    sources = sorted({*Path(__file__).parent.glob("*.py"), *folder.glob("*.py")})
    return zlib.crc32(b"".join(map(Path.read_bytes, sources)))


def entry(function: F) -> F:
    """Compile a function that is large or that Python calls, and cache it on disk if possible."""
    function.__qualname__ += f"_{_fingerprint(Path(function.__code__.co_filename).parent):08x}"
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # There is no folder that the cache could be written to.
        return cast(F, numba.njit(**_OPTIONS)(function))


def inner(function: F) -> F:
    """Compile a function that only compiled code calls, into the body of each caller."""
    return cast(F, numba.njit(**_INTERNAL, forceinline=True)(function))


def outlined(function: F) -> F:
    """As `inner`, for a function that is too large or too seldom run to copy into its callers."""
    return cast(F, numba.njit(**_INTERNAL)(function))


def _popcount(context: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


def _select(context: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    signature = numba.int64(numba.boolean, numba.int64, numba.int64)
    return signature, lambda _, builder, __, args: builder.select(*args)


def _unsigned(context: Any, index: Any) -> Any:
    return numba.uint64(numba.int64), lambda _, __, ___, args: args[0]


_Intrinsic = Callable[[Any], int]
popcount = cast(_Intrinsic, intrinsic(_popcount))
lowest = cast(_Intrinsic, intrinsic(_lowest))
"""The index of the lowest set bit."""
unsigned = cast(_Intrinsic, intrinsic(_unsigned))
"""Marks an index as not negative, which spares the test for wrapping round."""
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
