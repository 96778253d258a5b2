"""The kernel's random numbers, by SplitMix64."""

from typing import Any

import numpy as np

from scopa._compiled.jit import Struct, inner
from scopa._core.game import derive_seed, resolve_seed


class Rng(Struct):
    state: int


def kernel_seed(seed: int | None) -> int:
    return derive_seed(resolve_seed(seed), "kernel") % 2**62


@inner
def mix(number: Any) -> Any:
    """The generator's output function, which also serves as a hash."""
    z = np.uint64(number)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


@inner
def reseed(rng: Rng, seed: int, stream: int) -> None:
    """Start one of a seed's independent streams."""
    rng.state = mix(np.uint64(seed) + mix(np.uint64(stream)))


@inner
def below(rng: Rng, bound: int) -> int:
    """A random number from 0 up to the bound. Its bias is under `bound / 2**32`."""
    state: Any = np.uint64(rng.state) + np.uint64(0x9E3779B97F4A7C15)
    rng.state = state
    return np.int64((mix(state) >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32))  # type: ignore[return-value]


@inner
def uniform(rng: Rng) -> float:
    """A random fraction, at least 0 and less than 1."""
    return below(rng, 1 << 32) / (1 << 32)
