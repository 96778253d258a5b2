"""The PettingZoo environment."""

import copy
from typing import Any, Literal, Self, SupportsIndex, overload

from gymnasium import spaces
from pettingzoo import AECEnv

import scopa
from scopa._core.checks import require_choice
from scopa._core.game import derive_seed, resolve_seed, round_of
from scopa._core.rules import CLASSIC
from scopa.rl._actions import Draft
from scopa.rl._board import Board
from scopa.rl._layout import Observation, observation_space, version_for
from scopa.rl._task import Game, Outcome, Task, round_has_ended, show, state_option

Info = dict[str, Any]

_OVER = "the episode is over: call reset()"


def env(
    rules: scopa.Rules = CLASSIC,
    *,
    episode: Literal["round", "match"] = "round",
    reward: Literal["margin", "win"] = "margin",
    render_mode: Literal["ansi", "human"] | None = None,
    version: int | None = None,
) -> "ScopaEnv":
    """A PettingZoo AEC environment for any rules. Agents are `player_0`, `player_1` and so on.

    A move takes one step for the card, and more only while there is a choice of what it takes.
    `reset(options={"state": state})` starts from a position, and the attribute `game` holds the
    true state. A copy or a pickle of the environment plays on apart from the original.

    Args:
        rules: The variant.
        episode: Whether an episode is one round or a whole match. A match that goes nowhere is
            truncated.
        reward: `"margin"` pays `rules.margin` at the end of each round. `"win"` pays 1 or -1 at
            the end of the episode, and 0 to the sides that tie a round.
        render_mode: With `"ansi"`, `render()` gives the mover's view as text. With `"human"`, it
            is printed, as it is after each reset and each move.
        version: The layout: 1; 2, which keeps the order of play; or 3, in which the agents also
            make the choices. By default it is 3 if the rules have choices, and otherwise 1. In 1
            and 2 a choice gets the usual answer: keep, declare, never claim.

    Returns:
        A `pettingzoo.AECEnv`, with a game already dealt.

    Raises:
        ScopaError: An argument is not one of its choices.

    Examples:
        >>> from scopa import rl
        >>> env = rl.env()
        >>> env.reset(seed=1)
        >>> for agent in env.agent_iter():
        ...     observation, reward, terminated, truncated, _ = env.last()
        ...     env.step(None if terminated or truncated else observation["action_mask"].argmax())
        >>> env.game.is_over
        True
    """
    require_choice(render_mode, "render_mode", ("ansi", "human", None))
    return ScopaEnv(Task(rules, episode, reward, version_for(rules, version)), render_mode)


class ScopaEnv(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Plain attributes hold everything, so the default deep copy and pickle keep the game."""

    agent_selection: str
    _game: Game
    _draft: Draft
    _board: Board
    _was_paid: bool  # Whether the last step left rewards to clear.

    def __init__(self, task: Task, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"scopa_v{task.version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.rules, self.render_mode, self._task = task.rules, render_mode, task
        self.possible_agents = [f"player_{seat}" for seat in range(task.rules.players)]
        self.action_spaces = {
            agent: spaces.Discrete(task.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: observation_space(task.rules, task.version) for agent in self.possible_agents
        }
        self._seed = resolve_seed(None)
        self._start(task.deal(self._seed))

    @property
    def game(self) -> Game:
        """The true state, hidden cards included."""
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        self._board = self._task.board(game)
        self._begin_turn(game)

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        return self.observation_spaces[self.possible_agents[self._seat_of(agent)]]

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        return self.action_spaces[self.possible_agents[self._seat_of(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `new_round` or `new_match` would. Without a seed, go on from the last one."""
        seed = derive_seed(self._seed, "next episode") if seed is None else resolve_seed(seed)
        state = state_option(options, others=None)  # PettingZoo's own test passes others.
        self._start(self._task.deal(seed) if state is None else self._task.resume(state))
        self._seed = seed
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        draft = self._draft
        if agent is not self.possible_agents[draft.seat] and self._seat_of(agent) != draft.seat:
            draft = self._task.draft(self._game, round_of(self._game), self._seat_of(agent))
        return self._board.observation(draft)

    @overload
    def last(self, observe: Literal[True] = ...) -> tuple[Observation, float, bool, bool, Info]: ...
    @overload
    def last(self, observe: bool) -> tuple[Observation | None, float, bool, bool, Info]: ...
    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward since it acted, two flags and info."""
        if not self.agents:
            raise scopa.ScopaError(_OVER)
        agent = self.agent_selection
        observation = self.observe(agent) if observe else None
        reward, info = self._cumulative_rewards[agent], self.infos[agent]
        return observation, reward, self.terminations[agent], self.truncations[agent], info

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise scopa.ScopaError(_OVER)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise scopa.ScopaError(f"{agent} is done, so its only action is None")
            self._was_dead_step(None)
            return
        result, outcome = self._draft.after(action), None
        if isinstance(result, Draft):
            self._draft = result
        else:
            outcome = self._play(result)
        self._cumulative_rewards[agent] = 0.0
        if outcome is not None:
            self._pay(outcome)
        elif self._was_paid:
            self._clear_rewards()
        self._was_paid = outcome is not None
        if self.render_mode == "human" and not isinstance(result, Draft):
            self.render()

    def render(self) -> str | None:
        return show(scopa.observe(self.game, round_of(self.game).turn), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def __copy__(self) -> Self:
        """Share the game, which never changes, but not the containers, which do."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, copy.copy(value) if isinstance(value, list | dict) else value)
        twin.infos = {agent: dict(info) for agent, info in self.infos.items()}
        twin._board = self._task.board(self._game)
        return twin

    def _seat_of(self, agent: str) -> int:
        if not (isinstance(agent, str) and agent in self.possible_agents):
            require_choice(agent, "agent", self.possible_agents)
        return self.possible_agents.index(agent)

    def _start(self, game: Game) -> None:
        self.game, self._was_paid = game, False
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Info] = {agent: {} for agent in self.agents}

    def _begin_turn(self, game: Game) -> None:
        if self._task.has_choices:
            game = self._task.for_agent(game)
        self._game, current = game, round_of(game)
        self._board.show(current)
        self._draft = self._task.draft(game, current, current.turn)
        self.agent_selection = self.possible_agents[current.turn]

    def _play(self, move: scopa.Move | scopa.Choice) -> Outcome | None:
        """Go on to the next turn. Give the outcome if the move ends a round."""
        game = scopa.apply(self._game, move)
        outcome = self._task.end_round(game) if round_has_ended(game) else None
        if outcome is not None and self._task.episode == "match":
            self.game = outcome.game  # With new totals, and perhaps a new deal.
            return outcome
        if isinstance(move, scopa.Move):
            self._board.note(self._draft.seat, move)
        self._begin_turn(game)
        return outcome

    def _pay(self, outcome: Outcome) -> None:
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = outcome.rewards[self.rules.side_of(seat)]
            self.terminations[agent] = outcome.terminated
            self.truncations[agent] = outcome.truncated
        self._accumulate_rewards()
