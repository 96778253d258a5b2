"""The Gymnasium environment: one learner, and a bot in every other seat."""

import copy
from operator import add
from random import Random
from typing import Any, Literal, Self, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

import scopa
from scopa._core.checks import require_choice, require_int
from scopa._core.game import derive_seed, resolve_seed, round_of
from scopa._core.rules import CLASSIC
from scopa._hosting import Bot, named_bot, take_turn, tell_round_end
from scopa.bots import get
from scopa.rl._actions import Draft
from scopa.rl._board import Board
from scopa.rl._layout import Observation, observation_space, version_for
from scopa.rl._task import (
    Game,
    Outcome,
    Task,
    require_card_to_play,
    round_has_ended,
    show,
    state_option,
)


def gym_env(
    rules: scopa.Rules = CLASSIC,
    *,
    opponent: str | Bot = "medium",
    seat: int | None = None,
    episode: Literal["round", "match"] = "round",
    reward: Literal["margin", "win"] = "margin",
    masked: Literal["random", "raise"] = "random",
    render_mode: Literal["ansi", "human"] | None = None,
    version: int | None = None,
) -> "GymEnv":
    """A Gymnasium environment for one learner against any bot, under any rules.

    Observations, actions and rewards are those of `env`, and so are the attribute `game` and
    `reset(options={"state": state})`. The method `action_masks()` gives the legal actions, as
    sb3-contrib asks for them, and `info["seat"]` is the learner's seat.

    Args:
        rules: The variant.
        opponent: A bot, or one of `bots.names()`. It plays every other seat, a partner's too.
        seat: The learner's seat. By default it is drawn for each episode, or is the seat to play
            in a state given to `reset`.
        episode: As for `env`.
        reward: As for `env`.
        masked: What a masked action does. With `"random"`, a legal action drawn at random takes
            its place and `info["masked"]` is true, because Gymnasium's checker ignores masks.
            With `"raise"`, it raises `IllegalMoveError` and changes nothing.
        render_mode: As for `env`, but the view is the learner's.
        version: As for `env`.

    Returns:
        A `gymnasium.Env`. Call its `reset` first.

    Raises:
        ScopaError: There is no such bot or seat, or an argument is not one of its choices.

    Examples:
        >>> from scopa import rl
        >>> env = rl.gym_env(opponent="hard", seat=0)
        >>> observation, info = env.reset(seed=1)
        >>> while not env.game.is_over:
        ...     observation, reward, terminated, _, _ = env.step(env.action_masks().argmax())
        >>> reward == env.game.rules.margin(scopa.tally(env.game).points, 0)
        True
    """
    task = Task(rules, episode, reward, version_for(rules, version))
    return GymEnv(
        task,
        named_bot(opponent, "opponent", get),
        None if seat is None else require_int(seat, "seat", 0, rules.players - 1),
        require_choice(masked, "masked", ("random", "raise")),
        require_choice(render_mode, "render_mode", ("ansi", "human", None)),
    )


class GymEnv(gymnasium.Env[Observation, Any]):
    """Between calls, it is the learner's turn or the episode is over."""

    game: Game
    seat: int
    _board: Board

    def __init__(
        self,
        task: Task,
        opponent: tuple[str, Bot],
        seat: int | None,
        masked: str,
        render_mode: str | None,
    ) -> None:
        self.metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}
        self.rules, self.render_mode = task.rules, render_mode
        self.observation_space = observation_space(task.rules, task.version)
        self.action_space = gymnasium.spaces.Discrete(task.actions)
        self._task, self._fixed_seat, self._masked = task, seat, masked
        self._opponent_name, self._opponent = opponent
        self._rng = Random()
        self._draft: Draft | None = None  # Until a reset has succeeded.

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal as `new_round` or `new_match` would. Without a seed, go on from the last one."""
        state, seat = state_option(options), self._fixed_seat
        game = None if state is None else self._task.resume(state)
        if game is not None:
            seat = round_of(game).turn if seat is None else seat
            require_card_to_play(game, seat)
        if seed is None:
            seed = int(self.np_random.integers(2**63))
        else:
            seed = resolve_seed(seed)
            super().reset(seed=abs(seed))
        self._rng = Random(derive_seed(seed, "opponents"))
        self._draft = None
        self.seat = self._rng.randrange(self.rules.players) if seat is None else seat
        game = self._after_replies(self._task.deal(seed) if game is None else game)
        if game.is_over:
            raise scopa.ScopaError(f"{self._opponent_name} claimed before the learner had a turn")
        self._begin_turn(game, self._task.board(game))
        return self._observation(), {"seat": self.seat}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take one action. If it completes a move, the bots play until the learner's next turn."""
        draft = self._draft
        if draft is None or not draft.actions:
            raise scopa.ScopaError("no episode is being played: call reset()")
        masked = require_int(action, "action", 0, self._task.actions - 1) not in draft.actions
        if masked and self._masked == "random":
            action = self._rng.choice(draft.actions)
        result, info = draft.after(action), {"seat": self.seat, "masked": masked}
        if isinstance(result, Draft):
            self._draft = result
            return self._observation(), 0.0, False, False, info
        outcome = self._play(result)
        reward = outcome.rewards[self.rules.side_of(self.seat)]
        return self._observation(), reward, outcome.terminated, outcome.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        if self._draft is None:
            return np.zeros(self._task.actions, np.bool_)
        return self._draft.mask().astype(np.bool_)

    def render(self) -> Any:
        if self._draft is None:
            raise scopa.ScopaError("there is nothing to render: call reset()")
        return show(scopa.observe(self.game, self.seat), self.render_mode)

    def __copy__(self) -> Self:
        """Share the game, which never changes, but not the random generators, which do."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._rng, twin._np_random = copy.copy(self._rng), copy.deepcopy(self._np_random)
        if self._draft is not None:
            twin._board = self._task.board(self.game)
        return twin

    def _play(self, move: scopa.Move | scopa.Choice) -> Outcome:
        game, board = self._after_replies(scopa.apply(self.game, move)), self._board
        outcome = Outcome(game, (0.0,) * self.rules.sides, terminated=False, truncated=False)
        # A second round ends in the same step if a bot claims at its start.
        while round_has_ended(game) and not (outcome.terminated or outcome.truncated):
            self._tell_bots(game)
            ended = self._task.end_round(game)
            outcome = ended._replace(rewards=tuple(map(add, outcome.rewards, ended.rewards)))
            game = self._after_replies(outcome.game)
            if self._task.episode == "match":  # It has new totals, and perhaps a new deal.
                board = self._task.board(game)
        self._begin_turn(game, board)
        return outcome

    def _tell_bots(self, game: Game) -> None:
        for seat in range(self.rules.players):
            if seat != self.seat and round_of(game).is_over:
                tell_round_end(self._opponent, self._opponent_name, game, seat)  # type: ignore[type-var]

    def _after_replies(self, game: Game) -> Game:
        """The game at the learner's next turn, or at the end of the round."""
        while round_of(game).turn != self.seat and not round_has_ended(game):
            seed = self._rng.getrandbits(53)
            game = take_turn(self._opponent, self._opponent_name, game, seed)  # type: ignore[type-var]
        return game

    def _begin_turn(self, game: Game, board: Board) -> None:
        self.game, self._board = self._task.for_agent(game), board
        current = round_of(self.game)
        board.catch_up(current)
        self._draft = self._task.draft(self.game, current, self.seat)
        if self.render_mode == "human":
            self.render()

    def _observation(self) -> Observation:
        assert self._draft is not None
        return self._board.observation(self._draft)
