"""Value the moves of a view by trying them in the worlds that its seat believes in.

All work is counted in moves valued, and not timed, so a search can be repeated from its seed.
"""

from functools import cached_property

import numpy as np

from scopa import View, legal_moves
from scopa._compiled.jit import Doubles, Ints, entry
from scopa._compiled.kernel import Game, pack_legal_moves
from scopa.bots._evaluation import SHORTLIST, Appraiser, is_predictable
from scopa.bots._master.belief import Belief
from scopa.bots._master.clues import Position
from scopa.bots._master.evidence import Evidence
from scopa.bots._master.network import Model, Room, new_room, value_listed
from scopa.bots._master.playout import LINE, TO_THE_END, Horizon, Scene, Trials, run_trials
from scopa.bots._master.sample import Estimates, Sample
from scopa.bots._master.solver import ResultUtility, Solver

_WORK, _WORK_WITHOUT_NETWORK = 250_000, 600_000
_WORLDS, _FEWEST_WORLDS, _MOST_WORLDS = 1400, 16, 100_000
_WORLDS_UNREAD = 2  # With no play to read, worlds cost less, and there are this many times more.

# A playout runs to the end of the deal, which the network values best, if that is this near. Else
# it stops after two more turns.
_NEAR, _TURNS_AHEAD = 12, 2

# The solver takes on so many cards with nothing hidden, and so many in each world of a team game.
EXACT_CARDS, _EXACT_POSITIONS, _LEAST_EXACT_EFFORT = 20, 2_000_000, 0.05
_TEAM_CARDS, _TEAM_POSITIONS = 12, 1_500_000

# Worlds are tried in batches that double. After each, a move drops out if it is this many standard
# errors short of leading by a margin that matters.
_FIRST_BATCH, _SURE, _MATTERS = 48, 2.5, 0.01


def exact_positions(effort: float) -> int:
    """The solver's budget where nothing is hidden."""
    return int(_EXACT_POSITIONS * max(effort, _LEAST_EXACT_EFFORT))


@entry
def _value_all(model: Model, position: Position, count: int, room: Room) -> None:
    value_listed(model, position, count, 1, room)


class Search:
    """Values the legal moves of a view. Each is known by its place in `legal_moves`."""

    def __init__(
        self, model: Model, view: View, seed: int, effort: float, opponent: str | None = None
    ) -> None:
        self.model, self._view, self._moves = model, view, pack_legal_moves(view)
        self._seed, self._effort = seed, effort
        self._room = new_room(model.plan)
        self._evidence = Evidence(model, view, self._room, opponent=opponent)
        self._rival_is_greedy = is_predictable(opponent)
        self.now = self._evidence.now
        self.shortlist = self._shortlist()

    def _shortlist(self) -> Ints:
        """The moves that are searched: all of them or, on a crowded table, the likeliest."""
        view = self._view
        if len(self._moves) <= SHORTLIST:
            return np.arange(len(self._moves))
        if self.model.learned:
            values = self.by_network()
        else:
            values = np.array(Appraiser(view.rules).gains(legal_moves(view), view))
        return np.sort(np.argsort(-values, kind="stable")[:SHORTLIST])

    def by_network(self) -> Doubles:
        """Each move's value, with no search."""
        count = len(self._moves)
        self._room.moves[:count] = self._moves
        _value_all(self.model, self.now, count, self._room)
        return self._room.values[:count].copy()

    @cached_property
    def belief(self) -> Belief:
        count = _WORLDS * self._effort * (1 if self._evidence.informative else _WORLDS_UNREAD)
        count = min(max(count, _FEWEST_WORLDS), _MOST_WORLDS)
        return Belief(self.model, self._view, self._evidence, self._seed, int(count))

    @property
    def work(self) -> int:
        """The work so far, the solver's aside."""
        return int(self._room.meter.work)

    def solve(self, utility: ResultUtility | None = None) -> Doubles | None:
        """Every move's exact value, if nothing is hidden and the solver's budget suffices."""
        view = self._view
        if view.rules.players > 2 or view.stock_size or sum(view.hand_sizes) > EXACT_CARDS:
            return None
        solver = self._solver(exact_positions(self._effort), utility)
        values = solver.values(self.now.game.hands[None, :2], self._moves)
        return None if values is None else values[0]

    def estimate(self, *, only_best: bool) -> Estimates:
        """Search the shortlist. With `only_best`, drop each move once it is clearly no better."""
        moves, horizon = self._moves[self.shortlist], self._horizon()
        sample = self._sample(horizon)
        solver, limit = self._team_solver(), self._limit(1.0)
        values = np.empty((len(sample.hands), len(moves)))
        estimates = Estimates(*np.zeros((3, len(moves))))
        alive, done = np.arange(len(moves)), 0
        while True:
            hands = sample.hands[done : max(2 * done, _FIRST_BATCH)]
            found = self._try(hands, moves[alive], horizon, self._seed + done, limit).margins
            solved = solver.values(hands[: len(found)], moves[alive]) if solver else None
            # The solver credits every seat with seeing all, and the network with too little.
            values[done : done + len(found), alive] = (
                found if solved is None else (found + solved) / 2
            )
            done += len(found)

            lead = estimates.margins[alive].max()
            margins, errors, gap_errors = sample.summarise(values[:done, alive])
            estimates.margins[:] += margins.max() - lead  # Dropped moves keep their distance.
            estimates.margins[alive] = margins
            estimates.errors[alive], estimates.gap_errors[alive] = errors, gap_errors
            if only_best:
                may_lead = margins + _SURE * gap_errors > margins.max() + _MATTERS
                may_lead[margins.argmax()] = True
                alive = alive[may_lead]
            settled = only_best and len(alive) == 1
            if settled or done == len(sample.hands) or self.work > limit:
                return estimates

    def play_out(self, places: Ints, count: int, share: float) -> Trials:
        """Play moves to the round's end in `count` equally likely worlds, or as work allows."""
        hands, moves, limit = self.belief.resample(count), self._moves[places], self._limit(share)
        return self._try(hands, moves, TO_THE_END, self._seed - 1, limit, keep_ends=True)

    def _limit(self, share: float) -> int:
        work = _WORK if self.model.learned else _WORK_WITHOUT_NETWORK
        return int(self.work + work * self._effort * share)

    def _horizon(self) -> Horizon:
        view, players = self._view, self._view.rules.players
        left = sum(view.hand_sizes)
        if not self.model.learned or (not view.stock_size and left <= _TEAM_CARDS):
            return TO_THE_END
        if view.rules.sides > 2:  # Only the seat's own values count, so end on one of its plays.
            last = 1 + players * max(len(view.hand) - 1, 1)
            return Horizon(last, last)
        if left <= _NEAR:
            return Horizon(max(left, 2), max(left, 2))
        return Horizon(1 + players, 1 + _TURNS_AHEAD * players)

    def _sample(self, horizon: Horizon) -> Sample:
        """Where the order of the stock matters, a world may be tried more than once."""
        belief = self.belief
        if not self._view.stock_size or horizon.last <= sum(self._view.hand_sizes):
            return Sample(belief, self._seed, 1, is_complete=belief.is_complete)
        wanted = min(_WORLDS * _WORLDS_UNREAD * self._effort, _MOST_WORLDS)
        repeats = max(int(wanted) // len(belief.hands), 1)
        return Sample(belief, self._seed, repeats, is_complete=False)

    def _team_solver(self) -> Solver | None:
        view = self._view
        if view.rules.sides > 2 or view.stock_size or sum(view.hand_sizes) > _TEAM_CARDS:
            return None
        return self._solver(int(_TEAM_POSITIONS * self._effort))

    def _solver(self, budget: int, utility: ResultUtility | None = None) -> Solver:
        game, is_greedy = self.now.game, self._rival_is_greedy
        return Solver(self.model, game, budget, utility, rival_is_greedy=is_greedy)

    def _try(
        self,
        hands: Ints,
        moves: Ints,
        horizon: Horizon,
        seed: int,
        limit: int,
        *,
        keep_ends: bool = False,
    ) -> Trials:
        ends = Game.many(len(hands) if keep_ends else 0, len(moves))
        lines = np.empty((*ends.shape, LINE), np.int64)
        trials = Trials(hands, moves, np.empty((len(hands), len(moves))), ends, lines)
        scene = Scene.new(now=self.now)
        scene.chances[: self._view.rules.players] = self.belief.styles
        done = run_trials(self.model, scene, trials, horizon, seed, limit, self._room)
        return Trials(hands[:done], moves, trials.margins[:done], ends[:done], lines[:done])
