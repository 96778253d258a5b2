"""What the master can be asked: a move, what each move leads to, and who holds what."""

from functools import reduce
from random import Random
from typing import NamedTuple

import numpy as np

from scopa import Move, RoundState, Rules, RulesError, View, legal_moves
from scopa._compiled.jit import Structs
from scopa._compiled.kernel import NOBODY, kernel_seed, pack_game, pack_move, unpack_move
from scopa._core.game import play
from scopa._hosting import moves_to_choose
from scopa.bots._evaluation import OverBudget, Utility, likeliest_line
from scopa.bots._master.belief import Belief
from scopa.bots._master.evidence import PEOPLE_PRIOR, Evidence
from scopa.bots._master.families import model_for, nearest
from scopa.bots._master.match import best_for_match, result_utility
from scopa.bots._master.network import Model, new_room
from scopa.bots._master.search import Search
from scopa.bots._master.solver import Solver

_WEIGHED_PER_WORLD, _FEWEST_WEIGHED = 2, 1000
_FINISHING_WORK = 4.0  # As a multiple of a search's.


class Finish(NamedTuple):
    """The end of a round. Each tuple is by side, and piles are masks."""

    piles: tuple[int, ...]
    scopas: tuple[int, ...]
    declared: tuple[int, ...]
    last_capturer: int | None


class Estimate(NamedTuple):
    """The final margin to expect from a move, in points. The errors are only its noise."""

    margin: float
    error: float  # The margin's standard error.
    versus_best: float  # That of its difference from the best move's, in the same worlds.
    finishes: list[Finish]  # By world.
    line: list[Move]  # Their likeliest, within this deal.


def network_for(rules: Rules) -> str | None:
    """The family whose network plays these rules."""
    _require_model(rules)
    learned = nearest(rules)
    return None if learned is None else learned.family


def choose(view: View, rng: Random, effort: float = 1.0, opponent: str | None = None) -> Move:
    """The best move for the round's margin or, near the match's end, for the match."""
    moves = moves_to_choose(view, rng)
    model = _require_model(view.rules, opponent)
    if len(moves) == 1:
        return moves[0]
    search = Search(model, view, rng.getrandbits(61) + 1, effort, opponent)
    exact = search.solve(None if view.totals is None else result_utility(view))
    if exact is not None:
        return moves[int(exact.argmax())]
    margins = search.estimate(only_best=True).margins
    if Utility(view).match_in_play:
        return moves[best_for_match(search, margins, result_utility(view), effort)]
    return moves[int(search.shortlist[margins.argmax()])]


def estimates(
    view: View, seed: int, effort: float = 1.0, opponent: str | None = None, finishes: int = 0
) -> dict[Move, Estimate]:
    """Each legal move's margin or, on a crowded table, those of the likeliest.

    The moves are also played to the round's end in `finishes` worlds, or as many as work allows.
    """
    moves, sides = legal_moves(view), view.rules.sides
    if not moves:
        return {}
    search = Search(_require_model(view.rules, opponent), view, _seed_from(seed), effort, opponent)
    found = search.estimate(only_best=False)
    trials = search.play_out(search.shortlist, finishes, _FINISHING_WORK)
    lines = trials.lines[:, :, : sum(view.hand_sizes)]
    return {
        moves[place]: Estimate(
            margin=float(found.margins[i]),
            error=float(found.errors[i]),
            versus_best=float(found.gap_errors[i]),
            finishes=_finishes(trials.ends[:, i], sides),
            line=list(map(unpack_move, likeliest_line(lines[:, i].tolist()))),
        )
        for i, place in enumerate(search.shortlist)
    }


def best_lines(
    world: RoundState, positions: int, for_match: View | None, *, rival_is_greedy: bool
) -> dict[Move, RoundState]:
    """Where best play ends after each move: for the margin, or for the match of a view.

    It raises `OverBudget` once it has visited so many positions.
    """
    moves, utility = legal_moves(world), None if for_match is None else result_utility(for_match)
    model, game = _require_model(world.rules), pack_game(world)
    solver = Solver(model, game, positions, utility, rival_is_greedy=rival_is_greedy)
    lines = solver.lines(np.array(list(map(pack_move, moves))))
    if lines is None:
        raise OverBudget
    ends = (reduce(play, map(unpack_move, line), world) for line in lines)
    return dict(zip(moves, ends, strict=True))


def _finishes(ends: Structs, sides: int) -> list[Finish]:
    fields = (ends[name][:, :sides].tolist() for name in ("piles", "scopas", "declared"))
    capturers = [None if seat == NOBODY else seat for seat in ends["last_capturer"].tolist()]
    return list(map(Finish, *(map(tuple, field) for field in fields), capturers))


def worlds(view: View, seed: int, count: int) -> list[tuple[int, ...]]:
    """Equally likely hands, as masks by seat, drawn by how well they explain the plays."""
    model = _require_model(view.rules)
    evidence = Evidence(model, view, new_room(model.plan), PEOPLE_PRIOR)
    weighed = max(_WEIGHED_PER_WORLD * count, _FEWEST_WEIGHED)
    belief = Belief(model, view, evidence, _seed_from(seed), weighed)
    return list(map(tuple, belief.resample(count).tolist()))


def _require_model(rules: Rules, opponent: str | None = None) -> Model:
    try:
        return model_for(rules, opponent)
    except RulesError as error:
        raise RulesError(f'master cannot play these rules, so use "expert": {error}') from None


def _seed_from(seed: int) -> int:
    """A seed with room on both sides for the streams that are counted off from it."""
    return kernel_seed(seed) // 2 + 1
