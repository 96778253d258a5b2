"""Put weighted worlds in an order in which any first few are a fair sample of them all.

This is priority sampling: a world's priority is its weight over a uniform random number. Among the
first few, each counts for its own weight or the highest priority left out, whichever is more.
"""

from typing import NamedTuple

import numpy as np

from scopa._compiled.jit import Doubles, Ints
from scopa.bots._master.belief import Belief

_UNKNOWN_ERROR = 1.0  # In points, for a margin with too little behind it to measure its error.


class Estimates(NamedTuple):
    """By move: the margin, its standard error, and that of its difference from the best."""

    margins: Doubles
    errors: Doubles
    gap_errors: Doubles


class Sample:
    """A belief's worlds, each `repeats` times, in order of priority."""

    def __init__(self, belief: Belief, seed: int, repeats: int, *, is_complete: bool) -> None:
        weights = np.tile(belief.weights, repeats)
        priorities = weights / (1 - np.random.default_rng(seed).random(len(weights)))
        order = np.argsort(-priorities, kind="stable")
        self.hands: Ints = belief.hands[order % len(belief.hands)]
        self._weights, self._priorities = weights[order], np.append(priorities[order], 0)
        self._is_complete = is_complete  # If so, trying every world leaves no sampling error.

    def summarise(self, values: Doubles) -> Estimates:
        """From the values by world and move, in the first worlds."""
        own = self._weights[: len(values)]
        weights = np.maximum(own, self._priorities[len(values)])
        margins = weights @ values / weights.sum()
        if len(values) == 1 and not (self._is_complete and len(self.hands) == 1):
            return Estimates(margins, *np.full((2, len(margins)), _UNKNOWN_ERROR))
        doubts = weights * (weights - own if self._is_complete else weights) / weights.sum() ** 2
        misses = values - margins
        gap_misses = misses - misses[:, [margins.argmax()]]
        return Estimates(margins, np.sqrt(doubts @ misses**2), np.sqrt(doubts @ gap_misses**2))
