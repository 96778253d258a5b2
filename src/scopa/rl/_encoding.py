"""Observations, built from the view alone and relative to its seat."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import scopa
from scopa._game import declared_points
from scopa._rules import CLASSIC, require_rules
from scopa.rl._actions import ACTIONS, Draft

Observation: TypeAlias = dict[str, NDArray[Any]]

LAYOUT_VERSION: int = 1
"""The version of the observations and actions. Store it with a trained policy.

Examples:
    >>> from scopa import rl
    >>> rl.LAYOUT_VERSION
    1
"""
BOUND = 1000.0


def layout(rules: scopa.Rules = CLASSIC) -> dict[str, slice]:
    """Where each block lies in the observation vector.

    Args:
        rules: The variant. The sizes depend on its players and sides alone.

    Examples:
        >>> from scopa import rl
        >>> rl.layout()["table"]
        slice(40, 80, None)
    """
    blocks = _blocks(scopa.observe(scopa.new_round(require_rules(rules), seed=0), 0), Draft(()))
    ends = list(accumulate(map(len, blocks.values())))
    return dict(zip(blocks, map(slice, [0, *ends], ends), strict=False))


def encode(view: scopa.View, draft: Draft) -> Observation:
    mask = np.zeros(ACTIONS, np.int8)
    mask[list(draft.actions())] = 1
    vector = np.concatenate(list(_blocks(view, draft).values()), dtype=np.float32)
    return {"observation": vector.clip(-BOUND, BOUND), "action_mask": mask}


def _planes(*groups: Iterable[scopa.Card]) -> NDArray[np.float32]:
    planes = np.zeros(40 * len(groups), np.float32)
    planes[[40 * i + card.index for i, cards in enumerate(groups) for card in cards]] = 1
    return planes


def _blocks(view: scopa.View, draft: Draft) -> dict[str, Any]:
    rules, own = view.rules, view.seat
    assert own is not None
    seats = [(own + i) % rules.players for i in range(rules.players)]
    sides = [(own + i) % rules.sides for i in range(rules.sides)]
    played = [[entry.move.card for entry in view.history if entry.seat == seat] for seat in seats]
    declared, wild = declared_points(view), draft.wild or view.wild
    return {
        "hand": _planes(view.hand),
        "table": _planes(view.table),
        "unseen": _planes(view.unseen),
        "chosen": _planes([draft.card] if draft.card else []),
        "picked": _planes(draft.picked),
        "piles": _planes(*(view.piles[side] for side in sides)),
        "played": _planes(*played),
        "last_played": _planes(*(cards[-1:] for cards in played)),
        "face_up": _planes(*(view.face_up[seat] for seat in seats)),
        "hand_sizes": [view.hand_sizes[seat] / rules.deal.hand for seat in seats],
        "turn": [seat == view.turn for seat in seats],
        "dealer": [seat == view.dealer for seat in seats],
        "last_capturer": [seat == view.last_capturer for seat in seats],
        "scopas": [view.scopas[side] / 10 for side in sides],
        "declared": [declared[side] / 10 for side in sides],
        "totals": [
            view.totals[side] / (rules.target or 10) if view.totals else 0 for side in sides
        ],
        "stock_size": [view.stock_size / 40],
        "wild": [value == wild for value in range(1, 11)],
    }
