"""What the master can be asked: a move, each move's margin, how rounds end, and who holds what."""

from math import hypot
from random import Random
from typing import NamedTuple

from scopa._cards import Move, mask_of
from scopa._errors import RulesError
from scopa._game import (
    RoundState,
    View,
    declared_points,
    legal_moves,
    observe,
    play,
    sample_state,
)
from scopa._hosting import moves_to_choose
from scopa._rules import Rules
from scopa.bots._evaluation import Utility
from scopa.bots._master.belief import Belief
from scopa.bots._master.families import model_for
from scopa.bots._master.match import best_for_match, worth_in
from scopa.bots._master.net import Model, new_room
from scopa.bots._master.reading import PEOPLE_PRIOR, Reading
from scopa.bots._master.sample import UNKNOWN_ERROR
from scopa.bots._master.search import Search
from scopa.fast._native import (
    DECLARED,
    LAST_CAPTURER,
    NOBODY,
    PILES,
    SCOPAS,
    kernel_seed,
    pack_legal_moves,
)

# An allowance, in points, for the error of quick play itself, which no number of worlds removes.
_MODEL_ERROR = 0.05
_WEIGHED_PER_WORLD, _FEWEST_WEIGHED = 2, 1000
_FINISHING_WORK = 4.0  # As a multiple of a search's.
_LEAST_SHORTFALL = 0.01  # Keeps a move that was not searched below those that were.


class Appraisal(NamedTuple):
    """The final margin to expect from a move, in points."""

    margin: float
    error: float  # The margin's standard error.
    versus_best: float  # That of its difference from the best move's, in the same worlds.
    exact: bool


class Finish(NamedTuple):
    """The end of a round. Each tuple is by side, and piles are masks."""

    piles: tuple[int, ...]
    scopas: tuple[int, ...]
    declared: tuple[int, ...]
    last_capturer: int | None


def plays(rules: Rules) -> bool:
    """Whether the master can play these rules, with a network or without."""
    try:
        model_for(rules)
    except RulesError:
        return False
    return True


def choose(view: View, rng: Random, effort: float = 1.0) -> Move:
    """The best move for the round's margin or, near the match's end, for the match."""
    moves = moves_to_choose(view, rng)
    model = _require_model(view.rules)
    if len(moves) == 1:
        return moves[0]
    search = Search(model, view, pack_legal_moves(view), rng.getrandbits(61) + 1, effort)
    exact = search.solve(None if view.totals is None else worth_in(view))
    if exact is not None:
        return moves[int(exact.argmax())]
    margins = search.estimate(only_best=True).margins
    if Utility(view).match_in_play:
        return moves[best_for_match(search, margins, worth_in(view), effort)]
    return moves[int(search.shortlist[margins.argmax()])]


def appraise(view: View, seed: int, effort: float = 1.0) -> dict[Move, Appraisal]:
    """Every legal move's margin. On a crowded table, only the likeliest moves are searched."""
    moves = legal_moves(view)
    if not moves:
        return {}
    search = _search(view, seed, effort)
    exact = search.solve()
    if exact is not None:
        return {
            move: Appraisal(margin, 0.0, 0.0, exact=True)
            for move, margin in zip(moves, exact.tolist(), strict=True)
        }

    found = search.estimate(only_best=False)
    shortfalls = search.hunches[search.shortlist].min() - search.hunches + _LEAST_SHORTFALL
    appraisals = [
        Appraisal(margin, UNKNOWN_ERROR, UNKNOWN_ERROR, exact=False)
        for margin in (found.margins.min() - shortfalls).tolist()
    ]
    for i, place in enumerate(search.shortlist):
        is_best = i == found.margins.argmax()
        appraisals[place] = Appraisal(
            margin=float(found.margins[i]),
            error=hypot(found.errors[i], _MODEL_ERROR),
            versus_best=0.0 if is_best else hypot(found.gap_errors[i], _MODEL_ERROR),
            exact=False,
        )
    return dict(zip(moves, appraisals, strict=True))


def finishes(view: View, seed: int, count: int, effort: float = 1.0) -> dict[Move, list[Finish]]:
    """How the round ends after each move that `appraise` searches, in the same `count` worlds.

    A crowded table may allow fewer worlds. Where the ending is solved, there is one: the best line.
    """
    moves, sides = legal_moves(view), view.rules.sides
    if not moves:
        return {}
    search = _search(view, seed, effort)
    if search.solve() is not None:
        state = sample_state(view, Random(0))
        return {move: [_best_line(play(state, move), effort)] for move in moves}

    def finish(end: list[int]) -> Finish:
        return Finish(
            piles=tuple(end[PILES : PILES + sides]),
            scopas=tuple(end[SCOPAS : SCOPAS + sides]),
            declared=tuple(end[DECLARED : DECLARED + sides]),
            last_capturer=None if end[LAST_CAPTURER] == NOBODY else end[LAST_CAPTURER],
        )

    ends = search.play_out(search.shortlist, count, _FINISHING_WORK).ends
    return {
        moves[place]: list(map(finish, ends[:, i].tolist()))
        for i, place in enumerate(search.shortlist)
    }


def worlds(view: View, seed: int, count: int) -> list[tuple[int, ...]]:
    """Equally likely hands, as masks by seat, drawn by how well they explain the plays."""
    model = _require_model(view.rules)
    reading = Reading(model, view, new_room(model.plan), PEOPLE_PRIOR)
    weighed = max(_WEIGHED_PER_WORLD * count, _FEWEST_WEIGHED)
    belief = Belief(model, view, reading, _seed_from(seed), weighed)
    return list(map(tuple, belief.resample(count).tolist()))


def _require_model(rules: Rules) -> Model:
    try:
        return model_for(rules)
    except RulesError as error:
        raise RulesError(f'master cannot play these rules, so use "expert": {error}') from None


def _seed_from(seed: int) -> int:
    """A seed with room on both sides for the streams that are counted off from it."""
    return kernel_seed(seed) // 2 + 1


def _search(view: View, seed: int, effort: float) -> Search:
    model = _require_model(view.rules)
    return Search(model, view, pack_legal_moves(view), _seed_from(seed), effort)


def _best_line(state: RoundState, effort: float) -> Finish:
    while not state.is_over:
        appraisals = appraise(observe(state, state.turn), 0, effort)
        state = play(state, max(appraisals, key=lambda move: appraisals[move].margin))
    piles = tuple(map(mask_of, state.piles))
    return Finish(piles, state.scopas, declared_points(state), state.last_capturer)
