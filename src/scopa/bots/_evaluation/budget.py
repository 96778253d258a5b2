"""Limits on how long the pure-Python bots think.

Work is counted in moves listed, which is what grows on a crowded table. Unlike the clock, the
count is the same on every run.
"""

from math import inf
from time import perf_counter

from scopa._core.game import Public

# One card may have thousands of captures on a larger table, so no bot looks ahead from one.
ROOMY_TABLE = 12

PLAY_WORK, SCORING_WORK = 2, 8  # What a play and a count of the piles cost, in moves listed.

MAX_ITERATIONS, MAX_SECONDS, MAX_EFFORT = 10**9, 10**6, 1000


def is_crowded(state: Public) -> bool:
    """Whether even listing the moves on this table may be slow."""
    return len(state.table) > ROOMY_TABLE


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
