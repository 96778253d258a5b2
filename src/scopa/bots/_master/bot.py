"""What the master can be asked: a move, what each move leads to, and who holds what."""

from random import Random
from typing import NamedTuple

from scopa import Move, Rules, RulesError, View, legal_moves, observe, sample_state
from scopa._compiled.jit import Structs
from scopa._compiled.kernel import NOBODY, kernel_seed
from scopa._core.cards import mask_of
from scopa._core.game import declared_points, play
from scopa._hosting import moves_to_choose
from scopa.bots._evaluation import Appraiser, Utility, is_predictable
from scopa.bots._master.belief import Belief
from scopa.bots._master.evidence import PEOPLE_PRIOR, Evidence
from scopa.bots._master.families import model_for, nearest
from scopa.bots._master.match import best_for_match, result_utility
from scopa.bots._master.network import Model, new_room
from scopa.bots._master.search import Search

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
    exact: bool
    finishes: list[Finish]  # By world. Where the ending is solved there is one: the best line.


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
    exact = search.solve()
    if exact is not None:
        return {
            move: Estimate(
                margin, 0, 0, True, [_best_line(view, move, effort, opponent)] if finishes else []
            )
            for move, margin in zip(moves, exact.tolist(), strict=True)
        }

    found = search.estimate(only_best=False)
    ends = search.play_out(search.shortlist, finishes, _FINISHING_WORK).ends
    return {
        moves[place]: Estimate(
            margin=float(found.margins[i]),
            error=float(found.errors[i]),
            versus_best=float(found.gap_errors[i]),
            exact=False,
            finishes=_finishes(ends[:, i], sides),
        )
        for i, place in enumerate(search.shortlist)
    }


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


def _best_line(start: View, move: Move, effort: float, opponent: str | None) -> Finish:
    state, seat = play(sample_state(start, Random(0)), move), start.turn
    while not state.is_over:
        view = observe(state, state.turn)
        if state.turn != seat and is_predictable(opponent):
            state = play(state, Appraiser(view.rules).greediest(legal_moves(view), view))
        else:
            found = estimates(view, 0, effort, opponent if state.turn == seat else None)
            state = play(state, max(found, key=lambda move: found[move].margin))
    piles = tuple(map(mask_of, state.piles))
    return Finish(piles, state.scopas, declared_points(state), state.last_capturer)
