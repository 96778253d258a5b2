"""From a view to its observation."""

from collections.abc import Iterable
from typing import SupportsIndex

import scopa
from scopa._core.checks import require_list, require_type
from scopa.rl._actions import Draft
from scopa.rl._board import Board
from scopa.rl._layout import Observation, version_for


def encode(
    view: scopa.View, actions: Iterable[SupportsIndex] = (), *, version: int | None = None
) -> Observation:
    """The observation that the environments would show for a view.

    Args:
        view: Any seat's view. Out of turn, its mask is all zeros.
        actions: The actions taken so far in this move, as from `actions_for`.
        version: As for `layout`.

    Returns:
        A dictionary with the arrays `"observation"` and `"action_mask"`.

    Raises:
        IllegalMoveError: One of the actions is masked out.
        ScopaError: The view is a spectator's, or the actions already make a whole move.

    Examples:
        >>> from scopa import rl
        >>> state = scopa.position(hands=["6S", "KS"], table="6D 6H", rest="piles", last_capturer=0)
        >>> rl.encode(scopa.observe(state, 0), [22])["action_mask"].nonzero()[0].tolist()
        [60, 61]
    """
    version = version_for(require_type(view, scopa.View, "view").rules, version)
    draft = Draft.of(view, version)
    for action in require_list(actions, "actions"):
        result = draft.after(action)
        if not isinstance(result, Draft):
            raise scopa.ScopaError(f"these actions complete {result}: leave the last one out")
        draft = result
    return Board(view, version).observation(draft)
