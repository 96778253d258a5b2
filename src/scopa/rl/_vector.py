"""The Gymnasium vector environment, whose games are stepped in the compiled kernel."""

import copy
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

import scopa
from scopa._compiled.layout import observation_size
from scopa._core.checks import require_choice, require_int, require_list, wrong_type
from scopa._core.extras import require_extra
from scopa._core.game import derive_seed, resolve_seed
from scopa._core.rules import CLASSIC
from scopa.rl._actions import checked_actions
from scopa.rl._layout import Observation, observation_space, version_for
from scopa.rl._task import Game, Task, require_card_to_play, state_option

if TYPE_CHECKING:
    from scopa.rl._compiled import Step

_MOST_GAMES = 1 << 18
_MOST_THREADS = 256
_AUTORESET = {
    "same-step": AutoresetMode.SAME_STEP,
    "next-step": AutoresetMode.NEXT_STEP,
    "disabled": AutoresetMode.DISABLED,
}
_AUTORESET_NAMES = {key: name for name, mode in _AUTORESET.items() for key in (mode, mode.value)}

Info = dict[str, Any]
Flags = NDArray[np.bool_]
Opponent = Callable[[Observation, np.random.Generator], ArrayLike]


def vector_env(
    rules: scopa.Rules = CLASSIC,
    num_envs: int = 1024,
    *,
    opponent: Literal["random", "easy", "medium"] | Opponent | None = "medium",
    seat: int | None = None,
    episode: Literal["round", "match"] = "round",
    reward: Literal["margin", "win"] = "margin",
    autoreset: Literal["same-step", "next-step", "disabled"] | AutoresetMode = "same-step",
    masked: Literal["random", "raise"] = "raise",
    threads: int = 1,
    version: int | None = None,
) -> "ScopaVectorEnv":
    """A Gymnasium `VectorEnv` on the compiled kernel. It needs the extra `fast` as well.

    Observations, actions and rewards are those of `env`, with a row for each game.
    `info["seat"]` is the seat that each observation is for, and `info["rewards"]` has the step's
    reward for every seat.
    `reset(options={"state": ...})` takes one state for all the games, or a list with one for each.
    `reset` also takes a list of seeds, and the option `"reset_mask"` to reset only some games.

    Args:
        rules: Any that `fast.supports`, as every preset is. None that has a choice is.
        num_envs: How many games, up to 262,144.
        opponent: The kernel's own version of that bot, which plays every other seat, a partner's
            too. With `None` the caller plays all the seats, and a step's reward is for the seat
            that took it. Or your own `policy(observations, rng)`, which gets a batch of the games
            in which another seat has a choice and a NumPy `Generator`, and gives an action for
            each. The batch's arrays are used again, so copy what you keep.
        seat: As for `gym_env`. It needs an opponent.
        episode: As for `env`.
        reward: As for `env`.
        autoreset: With `"same-step"`, the step that ends an episode shows the start of the next,
            and `info["final_obs"]` has the end. With `"next-step"`, it shows the end, and the
            following step ignores that game's action and resets it. With `"disabled"`, you reset
            it. Gymnasium's `AutoresetMode` values mean the same.
        masked: As for `gym_env`. With `"raise"`, no game is changed. With `"random"`,
            `info["masked"]` says in which games the action was replaced.
        threads: How many threads share the games, up to 256. It changes no result. With a policy
            of your own as the opponent, only one is used.
        version: As for `env`.

    Returns:
        A `gymnasium.vector.VectorEnv`. Call its `reset` first. Its deals are not `new_round`'s.

    Raises:
        RulesError: The kernel cannot run one of the parts. The message names it.
        ScopaError: A number is out of range, or an argument is not one of its choices.
        ModuleNotFoundError: The extra `fast` is not installed.

    Examples:
        >>> from scopa import rl
        >>> envs = rl.vector_env(variants.SCOPONE, 100)
        >>> observations, info = envs.reset(seed=1)
        >>> actions = observations["action_mask"].argmax(axis=1)
        >>> observations, rewards, terminated, truncated, info = envs.step(actions)
        >>> observations["observation"].shape, rewards.shape
        ((100, 793), (100,))
    """
    require_extra("fast", "rl.vector_env", "numba")
    task = Task(rules, episode, reward, version_for(rules, version))
    if not callable(opponent):
        require_choice(opponent, "the kernel's opponent", ("random", "easy", "medium", None))
    if isinstance(autoreset, AutoresetMode | str):
        autoreset = _AUTORESET_NAMES.get(autoreset, autoreset)  # type: ignore[assignment]
    if seat is not None:
        seat = require_int(seat, "seat", 0, rules.players - 1)
        if opponent is None:
            raise scopa.ScopaError("seat needs an opponent: in self-play you play every seat")
    return ScopaVectorEnv(
        task,
        require_int(num_envs, "num_envs", 1, _MOST_GAMES),
        opponent,
        seat,
        str(require_choice(autoreset, "autoreset", list(_AUTORESET))),
        require_choice(masked, "masked", ("random", "raise")),
        require_int(threads, "threads", 1, _MOST_THREADS),
    )


def make_vec(
    *, masked: Literal["random", "raise"] = "random", render_mode: str | None = None, **options: Any
) -> "ScopaVectorEnv":
    """What `gymnasium.make_vec` calls. It takes what `gym_env` does, with the same defaults."""
    if render_mode is not None:
        raise scopa.ScopaError(
            'the kernel renders nothing: give vectorization_mode="sync"', field="render_mode"
        )
    return vector_env(masked=masked, **options)


class ScopaVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """It checks what the caller gives, and shares the games out among batches."""

    def __init__(
        self,
        task: Task,
        num_envs: int,
        opponent: str | Opponent | None,
        seat: int | None,
        autoreset: str,
        masked: str,
        threads: int,
    ) -> None:
        from scopa.rl._compiled import Batch  # The other environments must work without Numba.

        threads = 1 if callable(opponent) else min(threads, num_envs)
        edges = [num_envs * thread // threads for thread in range(threads + 1)]
        self._batches = [
            Batch(task, slice(start, stop), opponent, seat, autoreset)
            for start, stop in pairwise(edges)
        ]
        self.metadata = {"autoreset_mode": _AUTORESET[autoreset], "render_modes": []}
        self.rules, self.num_envs = task.rules, num_envs
        self.single_observation_space = observation_space(task.rules, task.version)
        self.single_action_space = spaces.Discrete(task.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._task, self._seat, self._autoreset = task, seat, autoreset
        self._masked = masked
        self._size = observation_size(task.rules, task.version)
        self._sides = np.array([task.rules.side_of(each) for each in range(task.rules.players)])
        self._started = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Start every game anew, or those of a mask. Without a seed, go on from the last one."""
        states = self._states(state_option(options, others=("reset_mask",)))
        chosen = self._reset_mask(None if options is None else options.get("reset_mask"))
        self._seed(seed, chosen)
        step, self._started = self._blank_step(), False
        for batch in self._batches:
            own_states = None if states is None else states[batch.rows]
            batch.reset(np.flatnonzero(chosen[batch.rows]), own_states, step.part(batch.rows))
        self._started = True
        return _observations(step), {"seat": step.seats, "_seat": np.ones(self.num_envs, np.bool_)}

    def _reset_mask(self, given: Any) -> Flags:
        if given is None:
            return np.ones(self.num_envs, np.bool_)
        is_mask = isinstance(given, np.ndarray) and given.dtype == np.bool_
        if not is_mask or given.shape != (self.num_envs,):
            wanted = f"an array of {self.num_envs} booleans"
            raise wrong_type('options["reset_mask"]', wanted, given)
        if not self._started and not given.all():
            raise scopa.ScopaError("no game is being played, so reset them all first")
        return np.asarray(given)

    def _seed(self, seed: int | Sequence[int | None] | None, chosen: Flags) -> None:
        """One seed gives each game a stream of its own. With a list, equal seeds deal alike."""
        given: list[int | None]
        if isinstance(seed, list | tuple):
            given, streams = (
                list(require_list(seed, "seed", self.num_envs)),
                np.zeros(self.num_envs, np.int64),
            )
        else:
            given, streams = [seed] * self.num_envs, np.arange(self.num_envs)  # type: ignore[list-item]
        if not self._started:
            fresh = resolve_seed(None)
            given = [fresh + game if each is None else each for game, each in enumerate(given)]
        checked = [None if each is None else resolve_seed(each) for each in given]
        hashed = {
            each: derive_seed(each, "kernel") % 2**62 for each in set(checked) if each is not None
        }
        if not hashed:
            return
        first = next(each for each in checked if each is not None)
        super().reset(seed=abs(first))
        seeds = np.array([-1 if each is None else hashed[each] for each in checked], np.int64)
        for batch in self._batches:
            games = np.flatnonzero((chosen & (seeds >= 0))[batch.rows])
            batch.seed(games, seeds[batch.rows][games], streams[batch.rows][games])
            batch.rng = np.random.default_rng(hashed[first])

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Take one action in each game. The arrays that come back are new, and yours to keep."""
        (checked, masked), step = self._check(actions), self._blank_step()
        own, *others = self._batches
        self._started = False  # Ctrl-C, or a faulty end rule, would leave the games half stepped.
        if others:
            with ThreadPoolExecutor(len(others)) as pool:
                running = [
                    pool.submit(batch.step, checked[batch.rows], step.part(batch.rows))
                    for batch in others
                ]
                own.step(checked[own.rows], step.part(own.rows))
                for future in running:
                    future.result()
        else:
            own.step(checked, step)
        self._started = True
        info = self._info(step, masked)
        return _observations(step), step.rewards, step.terminated, step.truncated, info

    def __copy__(self) -> Self:
        """The games change in place, so a copy needs its own."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _batches=copy.deepcopy(self._batches))
        twin._np_random = copy.deepcopy(self._np_random)
        return twin

    def _blank_step(self) -> "Step":
        from scopa.rl._compiled import Step

        return Step.blank(self.num_envs, self._size, self._task.actions, self.rules.sides)

    def _states(self, given: Any) -> list[Game] | None:
        if given is None:
            return None
        if isinstance(given, list | tuple):
            listed = require_list(given, 'options["state"]', self.num_envs)
            states = [self._task.resume(state) for state in listed]
        else:
            states = [self._task.resume(given)] * self.num_envs
        if self._seat is not None:
            for state in states:
                require_card_to_play(state, self._seat)
        return states

    def _check(self, actions: ArrayLike) -> tuple[NDArray[np.int64], Flags]:
        """The actions to take, and which of them stand in for masked ones."""
        if not self._started:
            raise scopa.ScopaError("no game is being played: call reset()")
        checked = checked_actions(actions, self.num_envs, "actions")
        for batch in self._batches:
            if self._autoreset == "disabled" and len(batch.ended):
                raise scopa.ScopaError(
                    f"game {batch.rows.start + batch.ended[0]} has ended: reset it first, with "
                    'options={"reset_mask": terminated | truncated}'
                )
        masked = np.zeros(self.num_envs, np.bool_)
        if self._masked == "random":
            masked = self._replace_masked(checked)
        for batch in self._batches:
            batch.require_legal(checked[batch.rows])
        return checked, masked

    def _replace_masked(self, actions: NDArray[np.int64]) -> Flags:
        """Put a legal action in place of each masked one. What is no action at all is left."""
        masked = np.concatenate([batch.refused(actions[batch.rows]) for batch in self._batches])
        masked &= (actions >= 0) & (actions < self._task.actions)
        if masked.any():
            legal = np.concatenate([batch.masks(masked[batch.rows]) for batch in self._batches])
            draws = self.np_random.integers(legal.sum(axis=1))
            actions[masked] = (legal.cumsum(axis=1) > draws[:, np.newaxis]).argmax(axis=1)
        return masked

    def _info(self, step: "Step", masked: Flags) -> Info:
        """As in Gymnasium, each `_name` says which games have an entry under `name`."""
        everyone = np.ones(self.num_envs, np.bool_)
        rewards = step.side_rewards.take(self._sides, axis=1)
        info: Info = {"seat": step.seats, "_seat": everyone}
        info |= {"rewards": rewards, "_rewards": everyone.copy()}
        info |= {"masked": masked, "_masked": everyone.copy()}
        ended = step.terminated | step.truncated
        if self._autoreset == "same-step" and ended.any():
            info |= {"final_obs": step.final_observations, "_final_obs": ended}
            info |= {"final_info": {}, "_final_info": ended.copy()}
        return info


def _observations(step: "Step") -> Observation:
    return {"observation": step.vectors, "action_mask": step.masks}
