"""From a trained policy to an ordinary bot."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import scopa
from scopa._checks import require_choice, wrong_type
from scopa.bots._bot import Bot, moves_to_choose, name_of
from scopa.rl._actions import Draft
from scopa.rl._encoding import LAYOUT_VERSION, Observation, encode

Policy = Callable[[Observation, Random], int]


@dataclass
class _PolicyBot:
    policy: Policy
    __name__: str

    def __call__(self, view: scopa.View, rng: Random) -> scopa.Move:
        draft = Draft(moves_to_choose(view, rng))
        while draft.move is None:
            draft = draft.after(self.policy(encode(view, draft), rng))
        return draft.move


def as_bot(policy: Policy, *, version: int = 1) -> Bot:
    """Turn a policy into a bot, for the arena or a game.

    Args:
        policy: A function `(observation, rng) -> action`. It sees just what `env` would show.
        version: The `LAYOUT_VERSION` that it was trained on.

    Examples:
        >>> from scopa import rl, testing
        >>> def first(observation, rng):
        ...     return observation["action_mask"].argmax()
        >>> testing.check_bot(rl.as_bot(first))
    """
    if not callable(policy):
        raise wrong_type("policy", "a function (observation, rng) -> action", policy)
    require_choice(version, "version", (LAYOUT_VERSION,))
    return _PolicyBot(policy, name_of(policy))
