"""Where each block lies in an observation, and the scale of its numbers."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import scopa
from scopa._compiled.layout import (
    BOUND,
    LAYOUT_WITH_CHOICES,
    NEWEST_VERSION,
    action_count,
    block_sizes,
    observation_size,
)
from scopa._core.checks import require_int
from scopa._core.rules import CLASSIC, offers_of, require_rules

Observation: TypeAlias = dict[str, NDArray[Any]]


def layout(rules: scopa.Rules = CLASSIC, *, version: int | None = None) -> dict[str, slice]:
    """Where each block lies in the observation vector.

    Args:
        rules: The variant. The sizes depend on its players and sides, and on any choices of
            your own.
        version: The layout: 1; 2, which adds the order of play; or 3, which adds the choices.
            By default it is 3 if the rules have choices, and otherwise 1.

    Returns:
        A slice for each block's name, in order.

    Raises:
        ScopaError: There is no such layout.

    Examples:
        >>> from scopa import rl
        >>> rl.layout()["table"]
        slice(40, 80, None)
    """
    sizes = block_sizes(require_rules(rules), version_for(rules, version))
    blocks, start = {}, 0
    for name, size in sizes.items():
        blocks[name] = slice(start, start + size)
        start += size
    return blocks


def version_for(rules: scopa.Rules, version: int | None) -> int:
    """The layout that was asked for, or else the first in which the agent makes every decision."""
    if version is None:
        return LAYOUT_WITH_CHOICES if offers_of(require_rules(rules)).any else 1
    return require_version(version)


def require_version(version: int) -> int:
    return require_int(version, "version", 1, NEWEST_VERSION)


def observation_space(rules: scopa.Rules, version: int) -> "spaces.Space[Any]":
    return spaces.Dict(
        observation=spaces.Box(-BOUND, BOUND, (observation_size(rules, version),), np.float32),
        action_mask=spaces.Box(0, 1, (action_count(rules, version),), np.int8),
    )
