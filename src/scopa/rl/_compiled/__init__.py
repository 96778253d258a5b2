"""The part of `vector_env` that runs in the kernel. Only this package needs Numba."""

from scopa.rl._compiled.batch import Batch, Step

__all__ = ["Batch", "Step"]
