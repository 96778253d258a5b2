"""From a trained policy to an ordinary bot."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal, SupportsIndex

import scopa
from scopa._compiled.layout import LAYOUT_WITH_CHOICES
from scopa._core.cards import CLAIM
from scopa._core.checks import require_choice, wrong_type
from scopa._core.game import evolve, usual_choice
from scopa._hosting import Bot, choice_first, moves_to_choose, name_of
from scopa.rl._actions import Draft
from scopa.rl._board import Board
from scopa.rl._layout import Observation, require_version, version_for

Policy = Callable[[Observation, Random], SupportsIndex]


@dataclass
class _PolicyBot:
    policy: Policy
    version: int | None
    episode: str
    __name__: str

    def __call__(self, view: scopa.View, rng: Random) -> scopa.Move | scopa.Choice:
        if choice := choice_first(self.choose, view, rng):
            return choice
        moves_to_choose(view, rng)  # Refuses a view with no move.
        version = version_for(view.rules, self.version)
        draft: Draft | scopa.Move | scopa.Choice = Draft.of(view, version, ())
        while isinstance(draft, Draft):
            draft = self._step(view, draft, rng)
        assert isinstance(draft, scopa.Move)
        return draft

    def choose(self, view: scopa.View, rng: Random) -> scopa.Choice | None:
        version = version_for(view.rules, self.version)
        if version < LAYOUT_WITH_CHOICES:
            return usual_choice(view)
        # A lone round cannot be claimed, so a policy that learned on rounds is never offered that.
        offered = [each for each in scopa.choices(view) if self.episode == "match" or each != CLAIM]
        if not offered:
            return None
        # If it picks a card, it is asked again for the move. That draw must not repeat this one.
        result = self._step(view, Draft.of(view, version, offered), Random(rng.getrandbits(64)))
        return result if isinstance(result, scopa.Choice) else None

    def _step(
        self, view: scopa.View, draft: Draft, rng: Random
    ) -> Draft | scopa.Move | scopa.Choice:
        shown = view if self.episode == "match" else evolve(view, totals=None)
        observation = Board(shown, version_for(view.rules, self.version)).observation(draft)
        return draft.after(self.policy(observation, rng))


def as_bot(
    policy: Policy, *, version: int | None = None, episode: Literal["round", "match"] = "round"
) -> Bot:
    """Turn a policy into a bot, for the arena or a game.

    Args:
        policy: A function `(observation, rng) -> action`. It sees just what `env` would show,
            given the same arguments.
        version: The layout that it was trained on. By default, that of `env` for the game's rules.
        episode: What it was trained on. With `"round"` it plays each round of a match as a lone
            one, so it sees no totals and is offered no claim.

    Returns:
        A bot that asks the policy for actions until they make a move. In layout 3 the policy
            makes the choices too.

    Raises:
        ScopaError: The policy is not callable, or an argument is not one of its choices.

    Examples:
        >>> from scopa import rl, testing
        >>> def first(observation, rng):
        ...     return observation["action_mask"].argmax()
        >>> testing.check_bot(rl.as_bot(first))
    """
    if not callable(policy):
        raise wrong_type("policy", "a function (observation, rng) -> action", policy)
    require_choice(episode, "episode", ("round", "match"))
    version = None if version is None else require_version(version)
    return _PolicyBot(policy, version, episode, name_of(policy))
