"""Play for the match, when the round may decide it."""

from functools import cache

import numpy as np

from scopa import Category, RoundScore, View
from scopa._compiled.jit import Doubles
from scopa._compiled.kernel import NOBODY
from scopa.bots._evaluation import Mean, Utility, with_control_variate
from scopa.bots._master.search import Search
from scopa.bots._master.solver import ResultUtility

_CONTENDERS, _IN_REACH = 3, 0.3  # The best few moves by margin, within so many points of the best.
_PLAYOUTS, _FEWEST_PLAYOUTS, _SHARE_OF_WORK = 3000, 16, 0.8


def result_utility(view: View) -> ResultUtility:
    """The view's `Utility`, for a result as the kernel gives it."""
    utility = Utility(view)

    @cache
    def of_result(points: tuple[int, ...], winner: int) -> float:
        result = Category(points=points, outright_winner=None if winner == NOBODY else winner)
        return utility(RoundScore(rules=view.rules, categories=(result,)), view)

    return of_result


def best_for_match(search: Search, margins: Doubles, utility: ResultUtility, effort: float) -> int:
    """The place of the best move, given the margins of the shortlist.

    Whole playouts see the match but are noisy, so those margins serve as a control variate.
    """
    ranked = np.argsort(-margins, kind="stable")[:_CONTENDERS]
    ranked = ranked[margins[ranked] >= margins.max() - _IN_REACH]
    places = search.shortlist[ranked]
    if len(places) == 1:
        return int(places[0])
    trials = search.play_out(places, int(_PLAYOUTS * min(effort, 20)) + 2, _SHARE_OF_WORK)
    if len(trials.ends) < _FEWEST_PLAYOUTS:
        return int(places[0])
    sides, utilities = search.model.plan.sides, []
    for ends in trials.ends.T:
        points = map(tuple, ends["points"][:, :sides].tolist())
        utilities.append(list(map(utility, points, ends["outright_winner"].tolist())))
    known = [Mean(margin, 0) for margin in margins[ranked].tolist()]
    means = with_control_variate(utilities, trials.margins.T.tolist(), known)
    return int(places[np.argmax([mean.value for mean in means])])
