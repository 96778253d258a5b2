"""What an episode is, where it starts and what it pays. All three environments ask here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import scopa
from scopa import render
from scopa._compiled.layout import LAYOUT_WITH_CHOICES, action_count
from scopa._core.checks import require_choice, wrong_type
from scopa._core.game import derive_seed, require_whole, round_of, usual_choice
from scopa._core.rules import margins_of, offers_of, require_rules
from scopa._hosting import score_when_claimed, why_stalled
from scopa.rl._actions import Draft
from scopa.rl._board import Board

Game: TypeAlias = scopa.RoundState | scopa.MatchState

_MOST_DEALS = 1000
NOBODY = -1  # The winner in an array, while there is none.


class Outcome(NamedTuple):
    """What comes of a round's last play, or of a claim."""

    game: Game  # With the next round dealt, if the episode goes on.
    rewards: tuple[float, ...]  # By side.
    terminated: bool
    truncated: bool


@dataclass(frozen=True)
class Task:
    """The arguments that the environments share, checked."""

    rules: scopa.Rules
    episode: str
    reward: str
    version: int

    def __post_init__(self) -> None:
        require_rules(self.rules)
        require_choice(self.episode, "episode", ("round", "match"))
        require_choice(self.reward, "reward", ("margin", "win"))

    @cached_property
    def actions(self) -> int:
        return action_count(self.rules, self.version)

    @cached_property
    def has_choices(self) -> bool:
        return offers_of(self.rules).any

    def deal(self, seed: int) -> Game:
        """A match that the first deal wins has no turn in it, so another is dealt."""
        if self.episode == "round":
            return scopa.new_round(self.rules, seed=seed)
        for _ in range(_MOST_DEALS):
            if not (match := scopa.new_match(self.rules, seed=seed)).is_over:
                return match
            seed = derive_seed(seed, "won at the deal")
        raise scopa.RulesError("under these rules, the first deal wins every match")

    def resume(self, state: object) -> Game:
        """Accept a caller's state as the start of an episode."""
        kind = scopa.MatchState if self.episode == "match" else scopa.RoundState
        if not isinstance(state, scopa.MatchState | scopa.RoundState) or type(state) is not kind:
            wanted = f"a {kind.__name__}, as the episode is a {self.episode}"
            raise wrong_type('options["state"]', wanted, state)
        if state.rules != self.rules:
            raise scopa.RulesError('options["state"] has other rules than the environment')
        if isinstance(state, scopa.MatchState) and state.round.is_over and not state.is_over:
            state = scopa.next_round(state)
        if state.is_over:
            raise scopa.ScopaError(f'options["state"] is a {self.episode} that is already over')
        require_whole(round_of(state))
        return state

    def for_agent(self, game: Game) -> Game:
        """The game as the seat to play meets it. Before layout 3, its choices are made for it."""
        while self.has_choices and self.version < LAYOUT_WITH_CHOICES and scopa.choices(game):
            choice = usual_choice(scopa.observe(game, round_of(game).turn))
            if choice is None:
                break
            game = scopa.apply(game, choice)
        return game

    def board(self, game: Game) -> Board:
        return Board(scopa.observe(game, None), self.version)

    def draft(self, game: Game, current: scopa.RoundState, seat: int) -> Draft:
        """The start of a seat's turn. A view takes time to make, and only choices need one."""
        if self.has_choices:
            return Draft.of(scopa.observe(game, seat), self.version)
        return Draft(current, seat, current.hands[seat], self.actions)

    def end_round(self, game: Game) -> Outcome:
        if isinstance(game, scopa.RoundState):
            score = scopa.score_round(game)
            return Outcome(game, self._pay(score, score.outright_winner), True, False)
        score = game.scores[-1] if game.claimed is None else score_when_claimed(game)
        stalled = False
        if not game.is_over:
            points_by_round = [score.points for score in game.scores]
            stalled = why_stalled(self.rules, points_by_round, game.totals) is not None
            game = game if stalled else scopa.next_round(game)  # Its deal may win the match.
        rewards = self._pay(score, game.winner)
        if self.reward == "win" and game.winner is None:
            rewards = tuple(-1.0 if side == game.conceded else 0.0 for side in range(len(rewards)))
        return Outcome(game, rewards, terminated=game.is_over, truncated=stalled)

    def _pay(self, score: scopa.RoundScore, winner: int | None) -> tuple[float, ...]:
        return _rewards_of_round(self, score.points, NOBODY if winner is None else winner)

    def rewards(self, points: NDArray[Any], winners: NDArray[np.int64]) -> NDArray[np.float64]:
        """By round and side, what finished rounds pay, given each one's winner of the match."""
        sides = np.arange(self.rules.sides)
        margins = np.empty(points.shape)
        for side in sides.tolist():
            margins[:, side] = margins_of(self.rules, points, side)
        if self.reward == "margin":
            return margins
        winner = winners[:, np.newaxis]
        undecided = np.sign(margins) if self.episode == "round" else 0.0
        return np.where(winner == NOBODY, undecided, np.where(winner == sides, 1.0, -1.0))


def round_has_ended(game: Game) -> bool:
    """A claim ends the match with cards still in hand."""
    return game.is_over or (isinstance(game, scopa.MatchState) and game.round.is_over)


@lru_cache(maxsize=1 << 12)
def _rewards_of_round(task: Task, points: tuple[int, ...], winner: int) -> tuple[float, ...]:
    return tuple(task.rewards(np.array([points], np.float64), np.array([winner]))[0].tolist())


def state_option(options: object, *, others: tuple[str, ...] | None = ()) -> object:
    """What the options of a `reset` give as `"state"`, or `None`. `others=None` allows any."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise wrong_type("options", 'a dictionary, such as {"state": state}', options)
    if others is not None:
        for name in options:
            require_choice(name, "each option of reset", ("state", *others))
    return options.get("state")


def require_card_to_play(game: Game, seat: int) -> None:
    current = round_of(game)
    if not current.hands[seat] and not current.stock:
        raise scopa.ScopaError(f'seat {seat} has no card left to play in options["state"]')


def show(view: scopa.View, render_mode: str | None) -> str | None:
    """Render a view as Gymnasium and PettingZoo expect of each mode."""
    if render_mode == "human":
        print(render.text(view))
    return render.text(view) if render_mode == "ansi" else None
