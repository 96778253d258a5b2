"""What each move can be expected to bring, by the solver, the expert or the master."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import hypot
from random import Random
from statistics import fmean

from scopa._cards import Move, from_mask
from scopa._game import View, count, evolve, tally
from scopa.bots._analysis.ending import Ending, ending_of
from scopa.bots._analysis.noise import ROUGH, Mean, difference, mean_of, slope
from scopa.bots._appraiser import POINT, Appraiser
from scopa.bots._budget import Budget
from scopa.bots._endgame import SOLVER_WORK, Line, best_lines
from scopa.bots._playouts import Playouts, budget_for
from scopa.bots._stakes import Stakes

_FINISHES, _MAX_FINISHES = 900, 20_000  # The master's, shared among the moves.
_FEWEST_WORLDS = 8


@dataclass(frozen=True, kw_only=True)
class Outlook:
    """One move's prospects. The fields are as in `Hint`.

    Attributes:
        endings: How the round ended in each world. The worlds are the same for every move, and
            there are none for a move that was not searched.
    """

    worth: float
    margin: Mean
    gap_error: float
    chance: Mean
    exact: bool
    endings: Sequence[Ending]


Outlooks = dict[Move, Outlook]
Endings = Mapping[Move, Sequence[Ending]]


def by_solver(view: View) -> Outlooks | None:
    """Exact outlooks, if the ending is small enough. The match and the margin are solved apart."""
    stakes, budget = Stakes(view), Budget(SOLVER_WORK * 3 // 2)
    for_points = best_lines(view, stakes.margin, budget)
    for_match = for_points if view.totals is None else best_lines(view, stakes.worth, budget)
    if for_points is None or for_match is None:
        return None

    def ending(line: Line) -> Ending:
        return ending_of(view, stakes, tally(line.end), line.end, line.end.last_capturer)

    return {move: _solved(ending(for_points[move]), ending(for_match[move])) for move in for_points}


def _solved(for_points: Ending, for_match: Ending) -> Outlook:
    return Outlook(
        worth=for_match.worth,
        margin=Mean(for_points.margin, 0),
        gap_error=0,
        chance=Mean(for_match.chance, 0),
        exact=True,
        endings=[for_points],
    )


def by_expert(view: View, moves: Sequence[Move], iterations: int) -> Outlooks:
    """From the expert's playouts, each scored with the cards that are still out shared by lot."""
    playouts, stakes, rng = Playouts(view, moves), Stakes(view), Random(0)
    endings: dict[Move, list[Ending]] = {move: [] for move in playouts.moves}
    for stops in playouts.run(rng, iterations, budget_for(iterations)):
        lots = playouts.draw_lots(rng)
        for move, stop in zip(playouts.moves, stops, strict=True):
            last_capturer = stop.last_capturer if stop.is_over else None
            finish = playouts.finish(stop, lots)
            endings[move].append(ending_of(view, stakes, finish.score, finish.state, last_capturer))

    margins = {move: [ending.margin for ending in ends] for move, ends in endings.items()}
    outlooks = _from_endings({move: mean_of(margins[move]) for move in margins}, endings)
    best = max(outlooks, key=lambda move: outlooks[move].worth)
    for move, outlook in outlooks.items():
        gap_error = 0 if move == best else difference(margins[move], margins[best]).error
        outlooks[move] = replace(outlook, gap_error=gap_error)
    return outlooks | _unsearched(view, moves, outlooks)


def by_master(view: View, moves: Sequence[Move], effort: float) -> Outlooks:
    """From the master's margins, and its quick play to the end of the round."""
    from scopa.bots import _master

    appraisals, stakes = _master.appraise(view, 0, effort), Stakes(view)
    worlds = max(int(min(_FINISHES * effort, _MAX_FINISHES)) // len(moves), _FEWEST_WORLDS)

    def scored(finish: _master.Finish) -> Ending:
        end = evolve(view, piles=tuple(map(from_mask, finish.piles)), scopas=finish.scopas)
        score = count(view.rules, end.piles, end.scopas, finish.declared)
        return ending_of(view, stakes, score, end, finish.last_capturer)

    finishes = _master.finishes(view, 0, worlds, effort)
    endings = {move: list(map(scored, ends)) for move, ends in finishes.items()}
    if all(appraisals[move].exact and len(ends) == 1 for move, ends in endings.items()):
        return {move: _solved(line, line) for move, (line,) in endings.items()}

    margins = {move: Mean(appraisals[move].margin, appraisals[move].error) for move in endings}
    outlooks = _from_endings(margins, endings)
    best = max(outlooks, key=lambda move: outlooks[move].worth)
    for move, outlook in outlooks.items():
        # The master measures against its best margin, which may not be the best for the match.
        gap_error = hypot(appraisals[move].versus_best, appraisals[best].versus_best)
        outlooks[move] = replace(outlook, gap_error=0 if move == best else gap_error)
    return outlooks | _unsearched(view, moves, outlooks)


def _from_endings(margins: Mapping[Move, Mean], endings: Endings) -> Outlooks:
    chances = _given_margins(margins, endings, lambda ending: ending.chance)
    worths = margins
    if any(ending.worth != ending.margin for ends in endings.values() for ending in ends):
        worths = _given_margins(margins, endings, lambda ending: ending.worth)
    return {
        move: Outlook(
            worth=worths[move].value,
            margin=margins[move],
            gap_error=ROUGH,
            chance=Mean(min(max(chances[move].value, 0), 1), min(chances[move].error, 0.5)),
            exact=False,
            endings=endings[move],
        )
        for move in endings
    }


def _given_margins(
    margins: Mapping[Move, Mean], endings: Endings, measure: Callable[[Ending], float]
) -> dict[Move, Mean]:
    """The mean of a measure of the endings, using the margins that are known better than theirs.

    Most of its noise follows the margin, so only the rest is taken from the endings. There, a move
    differs from the others only as far as that stands out from the noise.
    """
    pooled = [ending for ends in endings.values() for ending in ends]
    rate = slope([ending.margin for ending in pooled], [measure(ending) for ending in pooled])
    rests = {
        move: [measure(ending) - rate * ending.margin for ending in ends]
        for move, ends in endings.items()
    }
    shared = [fmean(world) for world in zip(*rests.values(), strict=True)]
    means = {}
    for move, rest in rests.items():
        own = difference(rest, shared)
        kept = 1 - (2 * own.error / own.value) ** 2 if own.stands_out() else 0
        value = rate * margins[move].value + fmean(shared) + kept * own.value
        means[move] = Mean(value, hypot(rate * margins[move].error, mean_of(rest).error))
    return means


def _unsearched(view: View, moves: Sequence[Move], searched: Outlooks) -> Outlooks:
    """Rough outlooks for the other moves: below the worst one searched, by what they gain less."""
    if len(searched) == len(moves):
        return {}
    appraiser = Appraiser(view.rules)
    worst_move, worst = min(searched.items(), key=lambda item: item[1].worth)
    worst_gain = appraiser.gain(worst_move, view)
    outlooks = {}
    for move in moves:
        if move not in searched:
            shortfall = max(worst_gain - appraiser.gain(move, view), 0) / POINT
            outlooks[move] = Outlook(
                worth=worst.worth - shortfall,
                margin=Mean(worst.margin.value - shortfall, ROUGH),
                gap_error=ROUGH,
                chance=Mean(worst.chance.value, 0.5),
                exact=False,
                endings=(),
            )
    return outlooks
