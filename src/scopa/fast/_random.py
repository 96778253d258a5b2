"""The functions of `scopa.fast.kernel` that draw random numbers."""

from scopa import ScopaError
from scopa._compiled import kernel as _kernel
from scopa._compiled.jit import array_of, compiled, entry, signed
from scopa._core.game import resolve_seed
from scopa.fast._handles import Rng


@entry
def _seed(rng: _kernel.Rng, seed: int) -> None:
    _kernel.reseed(rng, seed, 0)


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
    rng = _kernel.Rng.new()
    _seed(rng, (resolve_seed(seed) + 2**63) % 2**64 - 2**63)  # The same bits, signed.
    return Rng._around(array_of(rng))


@compiled()
def below(rng: Rng, bound: int) -> int:
    """Draw a whole number. Each one's chance is within 1 in 2**32 of the fair one.

    Args:
        rng: The source of randomness.
        bound: From 1 to 2**32.

    Returns:
        A number from 0 to `bound - 1`.

    Raises:
        ScopaError: The bound is out of range.

    Examples:
        >>> from scopa.fast import kernel
        >>> rng = kernel.new_rng(1)
        >>> sorted({kernel.below(rng, 3) for _ in range(100)})
        [0, 1, 2]
    """
    if not 1 <= bound <= 1 << 32:
        raise ScopaError("bound must be from 1 to 2**32")
    return _kernel.below(rng._inside[0], signed(bound))


@compiled()
def uniform(rng: Rng) -> float:
    """Draw a fraction, in steps of 1 in 2**32.

    Args:
        rng: The source of randomness.

    Returns:
        A number that is at least 0 and less than 1.

    Examples:
        >>> from scopa.fast import kernel
        >>> 0 <= kernel.uniform(kernel.new_rng(1)) < 1
        True
    """
    return _kernel.uniform(rng._inside[0])
