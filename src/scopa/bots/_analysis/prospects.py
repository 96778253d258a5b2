"""What each move can be expected to bring, by the expert or the master."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil, hypot
from random import Random
from statistics import fmean
from typing import TypeVar

from scopa import Choice, Move, Play, RoundState, View, sample_state
from scopa._core.cards import ALL, KEEP, TABLE, from_mask, union
from scopa._core.game import choose, count, evolve
from scopa._core.rules import schedule_of
from scopa.bots._analysis.ending import Ending, ending_of
from scopa.bots._analysis.trust import Trust, in_maxims, in_network, in_playouts, in_solved_worlds
from scopa.bots._evaluation import (
    NOISE,
    POINT,
    ROUGH,
    Appraiser,
    Budget,
    Mean,
    OverBudget,
    Playouts,
    Utility,
    budget_for,
    difference,
    is_crowded,
    is_predictable,
    is_scopone,
    likeliest_line,
    mean_of,
    slope,
    solve,
    with_control_variate,
)

_FINISHES, _MAX_FINISHES = 900, 20_000  # The master's, shared among the moves.
_FEWEST_WORLDS = 8
_TEAM_CARDS = 10  # The expert solves so many cards in each world of a game between two teams.


@dataclass(frozen=True, kw_only=True)
class Prospect:
    """What to expect from one move. The fields are as in `Hint`.

    Attributes:
        endings: How the round ended in each world. The worlds are the same for every move, and
            there are none for a move that was not searched.
        chance_gap_error: The error of the gap between this chance and the best move's.
        is_judged: Whether the search can be trusted to tell a real mistake.
    """

    worth: float
    margin: Mean
    gap_error: float
    chance: Mean
    exact: bool
    endings: Sequence[Ending]
    line: tuple[Play, ...] = ()
    chance_gap_error: float = 0
    is_judged: bool = True


Prospects = dict[Move, Prospect]
T = TypeVar("T", Move, Choice)


def by_expert(
    view: View, moves: Sequence[Move], iterations: int, opponent: str | None
) -> Prospects:
    """From the expert's playouts, each scored with the cards that are still out shared by lot."""
    playouts, rng = Playouts(view, moves, NOISE.get(opponent or "", 0)), Random(0)
    ends = _solved_worlds(view, playouts, iterations, opponent)
    if len(ends) >= _FEWEST_WORLDS:
        prospects = _from_playouts(view, playouts, playouts.moves, ends, in_solved_worlds(view))
    else:
        stops = playouts.run(rng, iterations, budget_for(iterations))
        trusted = in_maxims(view) if is_scopone(view.rules) else in_playouts(view)
        prospects = _from_playouts(
            view, playouts, playouts.moves, stops, trusted, playouts.with_maxims
        )
    return prospects | _unsearched(view, moves, prospects)


def _solved_worlds(
    view: View, playouts: Playouts, iterations: int, opponent: str | None
) -> list[list[RoundState]]:
    """By world and move, where best play ends, if two teams are near the end of the round."""
    is_near = not view.stock_size and sum(view.hand_sizes) <= _TEAM_CARDS
    if view.rules.sides > 2 or not is_near or is_crowded(view):
        return []
    measure, budget, ends = Utility(view).margin, budget_for(iterations), []
    moves, worlds = playouts.moves, playouts.worlds(Random(0))
    with suppress(OverBudget):
        for world in islice(worlds, min(ceil(iterations / 10), 10_000)):
            lines = solve(world, moves, measure, budget, rival_is_greedy=is_predictable(opponent))
            ends.append([lines[move].end for move in moves])
    return ends


def at_the_cut(view: View, iterations: int) -> dict[Choice, Prospect]:
    """Each answer is tried on the same decks, with the expert's playouts."""
    playouts, rng, answers = Playouts(view, ()), Random(0), (KEEP, TABLE)
    worlds = (sample_state(view, rng) for _ in range(ceil(iterations / len(answers))))
    stops = (
        [playouts.play_greedily(choose(world, answer), Budget()) for answer in answers]
        for world in worlds
    )
    return _from_playouts(view, playouts, answers, stops, in_playouts(view))


def _from_playouts(
    view: View,
    playouts: Playouts,
    tried: Sequence[T],
    stops_by_world: Iterable[Sequence[RoundState]],
    trusted: Trust,
    adjusted: Callable[[Mapping[T, float]], Mapping[T, float]] = dict,
) -> dict[T, Prospect]:
    utility, rng = Utility(view), Random(1)
    endings: dict[T, list[Ending]] = {move: [] for move in tried}
    lines: dict[T, list[Sequence[Play]]] = {move: [] for move in tried}
    in_this_deal = slice(len(view.history), len(view.history) + sum(view.hand_sizes))
    for stops in stops_by_world:
        lots = playouts.draw_lots(rng)
        for move, stop in zip(tried, stops, strict=True):
            lines[move].append(stop.history[in_this_deal])
            last_capturer = stop.last_capturer if stop.is_over else None
            finish = playouts.finish(stop, lots)
            endings[move].append(
                ending_of(view, utility, finish.score, finish.state, last_capturer)
            )

    margins = {move: [ending.margin for ending in ends] for move, ends in endings.items()}

    def noise(move: T, other: T) -> float:
        return difference(margins[move], margins[other]).error

    values = adjusted({move: fmean(margins[move]) for move in tried})
    means = {move: Mean(values[move], mean_of(margins[move]).error) for move in tried}
    likeliest = {move: likeliest_line(lines[move]) for move in tried if isinstance(move, Move)}
    return _from_endings(means, noise, endings, likeliest, trusted)


def by_master(view: View, moves: Sequence[Move], effort: float, opponent: str | None) -> Prospects:
    """From the master's margins, and its quick play to the end of the round."""
    from scopa.bots import _master

    # In a round played by itself they serve only the reasons, which need no more than the usual.
    most = _FINISHES if view.totals is None else _MAX_FINISHES
    worlds = max(int(min(_FINISHES * effort, most)) // len(moves), _FEWEST_WORLDS)
    estimates, utility = _master.estimates(view, 0, effort, opponent, worlds), Utility(view)
    played_out = evolve(view, phase="over", plays_made=schedule_of(view.rules).plays)

    def scored(finish: _master.Finish) -> Ending:
        piles = tuple(map(from_mask, finish.piles))
        end = evolve(
            played_out,
            piles=piles,
            table=ALL - union(piles),
            scopas=finish.scopas,
            last_capturer=finish.last_capturer,
        )
        score = count(view.rules, end.piles, end.scopas, finish.declared)
        return ending_of(view, utility, score, end, finish.last_capturer)

    endings = {move: list(map(scored, found.finishes)) for move, found in estimates.items()}
    margins = {move: Mean(estimates[move].margin, estimates[move].error) for move in endings}

    def noise(move: Move, other: Move) -> float:
        # The master measures against its best margin, which may not be the best for the match.
        return hypot(estimates[move].versus_best, estimates[other].versus_best)

    has_network = _master.network_for(view.rules) is not None
    trusted = in_network(view) if has_network else in_playouts(view)
    lines = {move: _in_turn(view, found.line) for move, found in estimates.items()}
    prospects = _from_endings(margins, noise, endings, lines, trusted)
    return prospects | _unsearched(view, moves, prospects)


def _in_turn(view: View, moves: Sequence[Move]) -> tuple[Play, ...]:
    seats = range(view.turn, view.turn + len(moves))
    return tuple(Play(seat % view.rules.players, m) for seat, m in zip(seats, moves, strict=True))


def _from_endings(
    found: Mapping[T, Mean],
    noise: Callable[[T, T], float],
    endings: Mapping[T, Sequence[Ending]],
    lines: Mapping[T, Sequence[Play]],
    trusted: Trust,
) -> dict[T, Prospect]:
    """From a search's margins, and the `noise` in the gap between any two, with its own faults."""
    centre = fmean(margin.value for margin in found.values())
    margins = {
        move: Mean(centre + trusted.kept * (value - centre), hypot(error, trusted.margin_error))
        for move, (value, error) in found.items()
    }
    chances = _mean_by_move(margins, endings, lambda ending: ending.chance)
    worths = margins
    if any(ending.utility != ending.margin for ends in endings.values() for ending in ends):
        worths = _mean_by_move(margins, endings, lambda ending: ending.utility)
    best = max(endings, key=lambda move: worths[move].value)

    def prospect(move: T) -> Prospect:
        gap = abs(margins[best].value - margins[move].value)
        gap_error = hypot(noise(move, best), trusted.gap_error + trusted.growth * gap)
        gap_error = 0 if move == best else gap_error
        return Prospect(
            worth=worths[move].value,
            margin=margins[move],
            gap_error=gap_error,
            chance=Mean(min(max(chances[move].value, 0), 1), min(chances[move].error, 0.5)),
            chance_gap_error=chance_gap_error(endings[move], endings[best], gap_error),
            exact=False,
            is_judged=trusted.can_judge,
            endings=endings[move],
            line=tuple(lines.get(move, ())),
        )

    return {move: prospect(move) for move in endings}


def chance_gap_error(ours: Sequence[Ending], best: Sequence[Ending], gap_error: float) -> float:
    """The error of the gap in points, at what a point is worth, and the noise in the rest."""
    both = [*ours, *best]
    rate = slope([ending.margin for ending in both], [ending.chance for ending in both])
    rests = ([ending.chance - rate * ending.margin for ending in ends] for ends in (ours, best))
    return min(hypot(rate * gap_error, difference(*rests).error), 1)


def _mean_by_move(
    margins: Mapping[T, Mean],
    endings: Mapping[T, Sequence[Ending]],
    measure: Callable[[Ending], float],
) -> dict[T, Mean]:
    """Each move's mean of a measure of its endings."""
    means = with_control_variate(
        [list(map(measure, ends)) for ends in endings.values()],
        [[ending.margin for ending in ends] for ends in endings.values()],
        [margins[move] for move in endings],
    )
    return dict(zip(endings, means, strict=True))


def _unsearched(view: View, moves: Sequence[Move], searched: Prospects) -> Prospects:
    """Rough prospects for the other moves: below the worst one searched, by what they gain less."""
    if len(searched) == len(moves):
        return {}
    appraiser = Appraiser(view.rules)
    worst_move, worst = min(searched.items(), key=lambda item: item[1].worth)
    worst_gain = appraiser.gain(worst_move, view)
    prospects = {}
    for move in moves:
        if move not in searched:
            shortfall = max(worst_gain - appraiser.gain(move, view), 0) / POINT
            prospects[move] = Prospect(
                worth=worst.worth - shortfall,
                margin=Mean(worst.margin.value - shortfall, ROUGH),
                gap_error=ROUGH,
                chance=Mean(worst.chance.value, 0.5),
                chance_gap_error=1,
                exact=False,
                is_judged=False,
                endings=(),
                line=_in_turn(view, [move]),
            )
    return prospects


def with_value(found: Prospect, margin: float, gap_error: float) -> Prospect:
    """With the figures of a longer search. Its endings still serve for the reasons."""
    if found.exact and margin == found.margin.value:
        return found
    known = Mean(margin, found.margin.error)
    return replace(
        found, worth=margin, margin=known, gap_error=gap_error, exact=False, is_judged=True
    )
