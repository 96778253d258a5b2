"""The games that one thread steps: the kernel plays, and Python settles each finished round."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

import scopa
from scopa._compiled.jit import Floats, Ints
from scopa._compiled.kernel import (
    NOBODY,
    Policy,
    compile_rules,
    named_policy,
    pack_game,
    pack_history,
    room_for_moves,
)
from scopa._compiled.layout import LAYOUT_WITH_CHOICES, observation_size
from scopa._core.game import next_dealer, round_of
from scopa._core.plugins import asks_for_facts
from scopa._core.rules import offers_of
from scopa.rl._actions import checked_actions, masked_out
from scopa.rl._compiled.matches import Scoreboard
from scopa.rl._compiled.slots import (
    CALLER,
    KERNEL,
    NO_ACTION,
    SELF_PLAY,
    Finished,
    Seating,
    Slot,
    advance,
    deal_rounds,
    mark_refused,
    observe_games,
    opponents_games,
    seed_games,
)
from scopa.rl._layout import Observation
from scopa.rl._task import Game, Task

Opponent = Callable[[Observation, np.random.Generator], ArrayLike]

_NO_GAMES = np.zeros(0, np.int64)
_EASY_NOISE = 67  # The percentage of its moves that the easy opponent makes at random.


class Step(NamedTuple):
    """What a step gives, with a row for each game. Batches fill their own rows."""

    vectors: Floats
    masks: NDArray[np.int8]
    seats: Ints
    rewards: NDArray[np.float64]  # For the seat that acted.
    side_rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observations: NDArray[np.object_]

    @staticmethod
    def blank(games: int, size: int, actions: int, sides: int) -> "Step":
        return Step(
            vectors=np.empty((games, size), np.float32),
            masks=np.empty((games, actions), np.int8),
            seats=np.empty(games, np.int64),
            rewards=np.zeros(games),
            side_rewards=np.zeros((games, sides)),
            terminated=np.zeros(games, np.bool_),
            truncated=np.zeros(games, np.bool_),
            final_observations=np.empty(games, np.object_),
        )

    def part(self, rows: slice) -> "Step":
        return Step._make(array[rows] for array in self)


class Batch:
    """Some of a vector environment's games, which are its `rows`."""

    def __init__(
        self,
        task: Task,
        rows: slice,
        opponent: str | Opponent | None,
        seat: int | None,
        autoreset: str,
    ) -> None:
        self.rows, self._task, self._autoreset = rows, task, autoreset
        self._plan, self._scoring = compile_rules(task.rules)
        if task.episode == "match" and asks_for_facts(task.rules.end, "winner"):
            raise scopa.RulesError(
                f"{type(task.rules.end).__name__} asks for the facts of the game, which the "
                "compiled kernel does not keep: use rl.env or rl.gym_env"
            )
        asks_choices = task.version >= LAYOUT_WITH_CHOICES
        if task.episode == "match" and asks_choices and offers_of(task.rules).claim:
            raise scopa.RulesError(
                "the compiled kernel offers no claim: use rl.env or rl.gym_env, or give version=2 "
                "to play without claims"
            )
        seats = range(task.rules.players)
        self._next_dealers = np.array([next_dealer(task.rules, dealer) for dealer in seats])
        others = SELF_PLAY if opponent is None else CALLER if callable(opponent) else KERNEL
        self._opponent = opponent if callable(opponent) else None
        self.rng = np.random.default_rng()  # The opponent's.
        self._seating = Seating(others, NOBODY if seat is None else seat)
        self._policy = _policy_of(task.rules, opponent)
        self._moves = room_for_moves(self._plan)
        self._size = observation_size(task.rules, task.version)
        self._slots = Slot.many(rows.stop - rows.start)
        self._games = np.arange(len(self._slots))
        self._room = Finished(  # For the kernel to write in.
            games=np.empty_like(self._games),
            points=np.empty((len(self._games), task.rules.sides), np.int64),
            winners=np.empty_like(self._games),
        )
        self._waiting = np.empty_like(self._games)  # For the opponent. The kernel writes it too.
        self._scoreboards: dict[int, Scoreboard] = {}
        self.ended = _NO_GAMES  # The games that wait to be reset.
        self._for_opponent = self._blank(len(self._games) if callable(opponent) else 0)

    def seed(self, games: Ints, seeds: Ints, streams: Ints) -> None:
        seed_games(self._slots, games, seeds, streams)

    def reset(self, games: Ints, states: Sequence[Game] | None, out: Step) -> None:
        self.ended = np.setdiff1d(self.ended, games)
        self._start_episodes(games)
        for game in games.tolist() if states else ():
            assert states is not None
            self._resume(game, states[game])
        self._begin_rounds(games)
        self._await_learner(out)

    def refused(self, actions: Ints, games: Ints | None = None) -> NDArray[np.bool_]:
        refused = np.empty(len(actions), np.bool_)
        mark_refused(self._slots, self._games if games is None else games, actions, refused)
        return refused

    def masks(self, wanted: NDArray[np.bool_]) -> NDArray[np.int8]:
        return self._observe(self._games[wanted])[1]

    def require_legal(self, actions: Ints, games: Ints | None = None, whose: str = "") -> None:
        games = self._games if games is None else games
        if (refused := self.refused(actions, games)).any():
            place = int(refused.argmax())
            legal = np.flatnonzero(self._observe(games[place : place + 1])[1]).tolist()
            where = f"{whose} in game {self.rows.start + games[place]}"
            raise masked_out(int(actions[place]), legal, where)

    def step(self, actions: Ints, out: Step) -> None:
        ended_before, self.ended = self.ended, _NO_GAMES
        self._play(self._games, actions, out)
        if len(ended_before):
            self._start_episodes(ended_before)
            self._begin_rounds(ended_before)
        self._await_learner(out)

    def _play(self, games: Ints, actions: Ints, out: Step) -> None:
        """Take an action in each of these games, and settle the rounds that this finishes."""
        count = self._advance(games, actions)
        if not count:
            return
        finished = Finished._make(array[:count].copy() for array in self._room)
        ended = self._end_rounds(finished, out)
        if self._autoreset != "same-step":
            self.ended = np.union1d(self.ended, ended)
        elif len(ended):
            out.final_observations[ended] = [
                {"observation": vector, "action_mask": mask}
                for vector, mask in zip(*self._observe(ended), strict=True)
            ]
            self._start_episodes(ended)
            self._begin_rounds(ended)

    def _advance(self, games: Ints, actions: Ints) -> int:
        setting = self._plan, self._scoring, self._seating, self._policy
        return advance(*setting, self._slots, games, actions, self._moves, self._room)

    def _begin_rounds(self, games: Ints) -> None:
        self._advance(games, np.full(len(games), NO_ACTION))

    def _await_learner(self, out: Step) -> None:
        """Ask a Python opponent for its actions until it has none to take. Then show every game."""
        version, games = self._task.version, self._games
        while self._opponent is not None:
            games = self._waiting[: opponents_games(self._slots, games, self._waiting)]
            if not len(games):
                break
            self._play(games, self._ask(self._opponent, games), out)
        observe_games(self._plan, version, self._slots, self._games, out.vectors, out.masks)
        out.seats[:] = self._slots["seat"]

    def _ask(self, opponent: Opponent, games: Ints) -> Ints:
        vectors, masks = self._for_opponent[0][: len(games)], self._for_opponent[1][: len(games)]
        observe_games(self._plan, self._task.version, self._slots, games, vectors, masks)
        answer = opponent({"observation": vectors, "action_mask": masks}, self.rng)
        actions = checked_actions(answer, len(games), "the opponent's actions")
        self.require_legal(actions, games, " for the opponent")
        return actions

    def _end_rounds(self, finished: Finished, out: Step) -> Ints:
        """Pay for these rounds, and deal the next in each match. Give the games that are over."""
        games, is_match = finished.games, self._task.episode == "match"
        winners = self._add_to_matches(finished, out) if is_match else finished.winners
        out.side_rewards[games] = self._task.rewards(finished.points, winners)
        out.rewards[games] = out.side_rewards[games, self._slots["seat"][games] % self._plan.sides]
        if not is_match:
            out.terminated[games] = True
            return games
        over = out.terminated[games] | out.truncated[games]
        going_on = games[~over]
        dealers = self._next_dealers[self._slots["game"]["dealer"][going_on]]
        deal_rounds(self._plan, self._seating, self._slots, going_on, dealers)
        self._begin_rounds(going_on)
        return games[over]

    def _add_to_matches(self, finished: Finished, out: Step) -> Ints:
        """Give each match's winner, or NOBODY."""
        boards = [self._scoreboards[game] for game in finished.games.tolist()]
        rounds = zip(boards, finished.points.tolist(), finished.winners.tolist(), strict=True)
        winners = np.array([board.add(points, outright) for board, points, outright in rounds])
        out.terminated[finished.games] = winners != NOBODY
        out.truncated[finished.games] = (winners == NOBODY) & [b.is_stalled() for b in boards]
        totals = [board.shown_totals() for board in boards]
        self._slots["history"]["totals"][finished.games, : self._plan.sides] = totals
        return winners

    def _start_episodes(self, games: Ints) -> None:
        if self._task.episode == "match":
            rules = self._task.rules
            self._slots["history"]["totals"][games] = 0
            for game in games.tolist():
                self._scoreboards[game] = Scoreboard(rules, (0,) * rules.sides)
        dealers = np.full(len(games), NOBODY)
        deal_rounds(self._plan, self._seating, self._slots, games, dealers)

    def _resume(self, game: int, state: Game) -> None:
        slot, current = self._slots[game], round_of(state)
        slot["game"], slot["history"] = pack_game(current), pack_history(state)
        if self._seating.seat == NOBODY:
            slot["learner"] = current.turn
        if isinstance(state, scopa.MatchState):
            self._scoreboards[game] = Scoreboard.of(state)

    def _blank(self, games: int) -> tuple[Floats, NDArray[np.int8]]:
        vectors = np.empty((games, self._size), np.float32)
        return vectors, np.empty((games, self._task.actions), np.int8)

    def _observe(self, games: Ints) -> tuple[Floats, NDArray[np.int8]]:
        vectors, masks = self._blank(len(games))
        observe_games(self._plan, self._task.version, self._slots, games, vectors, masks)
        return vectors, masks


def _policy_of(rules: scopa.Rules, opponent: object) -> Policy:
    policy = named_policy(rules, "greedy" if opponent in ("easy", "medium") else "random")
    if opponent == "easy":
        policy.noise = _EASY_NOISE
    return policy
