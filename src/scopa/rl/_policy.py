"""From a trained policy to an ordinary bot."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import SupportsIndex

import scopa
from scopa._checks import wrong_type
from scopa._hosting import Bot, moves_to_choose, name_of
from scopa.rl._actions import Draft
from scopa.rl._encoding import encode_draft
from scopa.rl._layout import Observation, require_version

Policy = Callable[[Observation, Random], SupportsIndex]


@dataclass
class _PolicyBot:
    policy: Policy
    version: int
    __name__: str

    def __call__(self, view: scopa.View, rng: Random) -> scopa.Move:
        moves_to_choose(view, rng)  # Checks the arguments.
        draft: Draft | scopa.Move = Draft.of(view)
        while isinstance(draft, Draft):
            draft = draft.after(self.policy(encode_draft(view, draft, self.version), rng))
        return draft


def as_bot(policy: Policy, *, version: int = 1) -> Bot:
    """Turn a policy into a bot, for the arena or a game.

    Args:
        policy: A function `(observation, rng) -> action`. It sees just what `env` would show.
        version: The layout that it was trained on.

    Returns:
        A bot that asks the policy for actions until they make a move.

    Raises:
        ScopaError: The policy is not callable, or there is no such layout.

    Examples:
        >>> from scopa import rl, testing
        >>> def first(observation, rng):
        ...     return observation["action_mask"].argmax()
        >>> testing.check_bot(rl.as_bot(first))
    """
    if not callable(policy):
        raise wrong_type("policy", "a function (observation, rng) -> action", policy)
    return _PolicyBot(policy, require_version(version), name_of(policy))
