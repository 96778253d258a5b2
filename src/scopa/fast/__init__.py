"""A compiled simulator, driven by the same `Rules`. It needs the extra `fast`."""

from scopa._core.extras import require_extra

require_extra("fast", "scopa.fast", "numba", "numpy")

from scopa.fast._api import move_values, simulate, supports  # noqa: E402

__all__ = ["move_values", "simulate", "supports"]
