"""The PettingZoo environment."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

import scopa
from scopa import render
from scopa._checks import require_choice
from scopa._game import derive_seed, resolve_seed, round_of
from scopa._rules import CLASSIC, require_rules
from scopa.rl._actions import ACTIONS, Draft
from scopa.rl._encoding import BOUND, LAYOUT_VERSION, Observation, encode, layout


def env(
    rules: scopa.Rules = CLASSIC,
    *,
    episode: Literal["round", "match"] = "round",
    reward: Literal["margin", "win"] = "margin",
    render_mode: Literal["ansi"] | None = None,
    version: int = 1,
) -> "AECEnv[str, Observation, int]":
    """A PettingZoo AEC environment for any rules. Agents are `player_0`, `player_1` and so on.

    A move takes one step for the card, and more only while there is a choice of what it takes.
    The attribute `game` holds the true state. Copying or pickling the environment keeps the game.

    Args:
        rules: The variant.
        episode: Whether an episode is one round or a whole match.
        reward: `"margin"` pays `rules.margin` at the end of each round. `"win"` pays 1 or -1 at
            the end of the episode, and 0 to the sides that tie a round.
        render_mode: With `"ansi"`, `render()` gives the mover's view as text.
        version: The `LAYOUT_VERSION` of the observations and actions.

    Examples:
        >>> from scopa import rl
        >>> env = rl.env()
        >>> env.reset(seed=1)
        >>> for agent in env.agent_iter():
        ...     observation, reward, done, _, _ = env.last()
        ...     env.step(None if done else observation["action_mask"].argmax())
        >>> env.game.is_over
        True
    """
    require_choice(version, "version", (LAYOUT_VERSION,))
    return ScopaEnv(
        require_rules(rules),
        require_choice(episode, "episode", ("round", "match")),
        require_choice(reward, "reward", ("margin", "win")),
        require_choice(render_mode, "render_mode", ("ansi", None)),
    )


class ScopaEnv(AECEnv):  # type: ignore[misc]
    """Plain attributes hold everything, so the default copy and pickle keep the game."""

    agent_selection: str
    _draft: Draft
    metadata = {"name": "scopa_v1", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, rules: scopa.Rules, episode: str, reward: str, render_mode: str | None
    ) -> None:
        super().__init__()
        self.rules, self.render_mode, self._episode, self._reward = (
            rules,
            render_mode,
            episode,
            reward,
        )
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        size = max(block.stop for block in layout(rules).values())
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed = resolve_seed(None)
        self.reset()

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `new_round` or `new_match` would. Without a seed, go on from the last one."""
        self._seed = derive_seed(self._seed, "next episode") if seed is None else resolve_seed(seed)
        deal = scopa.new_match if self._episode == "match" else scopa.new_round
        self.game: scopa.RoundState | scopa.MatchState = deal(self.rules, seed=self._seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(require_choice(agent, "agent", self.possible_agents))
        draft = self._draft if seat == round_of(self.game).turn else Draft(())
        return encode(scopa.observe(self.game, seat), draft)

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if not self.agents:
            raise scopa.ScopaError("the episode is over: call reset()")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._draft = self._draft.after(action)  # type: ignore[arg-type]
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if move := self._draft.move:
            self.game = scopa.apply(self.game, move)
            if round_of(self.game).is_over:
                self._end_round()
            self._begin_turn()

    def _begin_turn(self) -> None:
        self._draft = Draft(scopa.legal_moves(self.game))
        self.agent_selection = self.possible_agents[round_of(self.game).turn]

    def _end_round(self) -> None:
        score = scopa.tally(self.game)
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = self._pay(score, self.rules.side_of(seat))
            self.terminations[agent] = self.game.is_over
        self._accumulate_rewards()
        if isinstance(self.game, scopa.MatchState) and not self.game.is_over:
            self.game = scopa.next_round(self.game)

    def _pay(self, score: scopa.RoundScore, side: int) -> float:
        margin = self.rules.margin(score.points, side)
        if self._reward == "margin":
            return float(margin)
        winner = (
            self.game.winner if isinstance(self.game, scopa.MatchState) else score.outright_winner
        )
        if winner is not None:
            return 1.0 if side == winner else -1.0
        return float(np.sign(margin)) if self.game.is_over else 0.0

    def render(self) -> str | None:
        view = scopa.observe(self.game, round_of(self.game).turn)
        return render.text(view) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
