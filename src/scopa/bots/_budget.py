"""Limits on how long the pure-Python bots think.

Work is counted in moves listed, which is what grows on a crowded table. Unlike the clock, the
count is the same on every run.
"""

from math import inf
from numbers import Real
from time import perf_counter

from scopa._checks import short_repr, wrong_type
from scopa._errors import ScopaError
from scopa._game import Public

# One card may have thousands of captures on a larger table, so no bot looks ahead from one.
_ROOMY_TABLE = 12

PLAY_WORK, SCORING_WORK = 2, 8  # What a play and a count of the piles cost, in moves listed.

MAX_ITERATIONS, MAX_SECONDS, MAX_EFFORT = 10**9, 10**6, 1000


def require_amount(value: object, name: str, most: int, *, may_be_zero: bool = False) -> float:
    """Accept a positive number (NumPy's too, but no bool or NaN) up to a limit."""
    if not isinstance(value, Real) or isinstance(value, bool):
        raise wrong_type(name, "a number", value)
    if value < 0 or not value <= most or (value == 0 and not may_be_zero):
        wanted = "0 or a positive number" if may_be_zero else "a positive number"
        raise ScopaError(f"{name} must be {wanted}, at most {most:,}, not {short_repr(value)}")
    return float(value)


def is_crowded(state: Public) -> bool:
    """Whether even listing the moves on this table may be slow."""
    return len(state.table) > _ROOMY_TABLE


class OverBudget(Exception):
    """The search must stop. It never reaches a caller of the bots."""


class Budget:
    """So much work, or so much time from now."""

    def __init__(self, work: float = inf, seconds: float | None = None) -> None:
        self._work = work
        self._deadline = None if seconds is None else perf_counter() + seconds

    def spend(self, work: int) -> None:
        """Count some work, and raise `OverBudget` if there was no room for it."""
        self._work -= work
        if self._work < 0 or (self._deadline is not None and perf_counter() > self._deadline):
            raise OverBudget
