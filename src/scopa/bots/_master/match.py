"""Play for the match, when the round may decide it."""

from functools import cache

import numpy as np

from scopa._game import RoundScore, View
from scopa._plugins import Category
from scopa.bots._evaluation import Utility
from scopa.bots._master.net import Model
from scopa.bots._master.reading import Doubles
from scopa.bots._master.search import Search
from scopa.bots._master.solver import Worth
from scopa.fast._native import NOBODY, Ints, entry, score

_CONTENDERS, _IN_REACH = 3, 0.3  # The best few moves by margin, within so many points of the best.
_PLAYOUTS, _FEWEST_PLAYOUTS, _SHARE_OF_WORK = 3000, 16, 0.8
# How far the match usually moves one move's worth against another's, in points. Long playouts at
# close scores of Scopa gave from 0.04 in the first deal to 0.14 in the last but one.
_USUAL_EFFECT = 0.08
_LEAST_RATE = 0.01  # Where the match is as good as decided, margins still break ties.


def worth_in(view: View) -> Worth:
    """What a result of the round is worth to the side that is to play, by the match's equity."""
    stakes = Utility(view)

    @cache
    def worth(points: tuple[int, ...], winner: int) -> float:
        result = Category(points=points, outright_winner=None if winner == NOBODY else winner)
        return stakes(RoundScore(rules=view.rules, categories=(result,)), view)

    return worth


@entry
def _score_all(model: Model, ends: Ints, results: Ints) -> None:
    """Write each end's points by side, and then its outright winner."""
    for i in range(len(ends)):
        results[i, model.plan.sides] = score(model.plan, model.scoring, ends[i], results[i])


def _worths(model: Model, ends: Ints, worth: Worth) -> Doubles:
    rows = ends.reshape(-1, ends.shape[-1])
    results = np.empty((len(rows), model.plan.sides + 1), np.int64)
    _score_all(model, rows, results)
    worths = [worth(tuple(points), winner) for *points, winner in results.tolist()]
    return np.reshape(worths, ends.shape[:-1])


def best_for_match(search: Search, margins: Doubles, worth: Worth, effort: float) -> int:
    """The place of the best move, given the margins of the shortlist.

    Whole playouts see the match but are noisy. Most of their worth follows the margin, which is
    already known better. So only the rest is taken from them, shrunk by as much as it is in doubt.
    """
    ranked = np.argsort(-margins, kind="stable")[:_CONTENDERS]
    ranked = ranked[margins[ranked] >= margins.max() - _IN_REACH]
    places = search.shortlist[ranked]
    if len(places) == 1:
        return int(places[0])
    trials = search.play_out(places, int(_PLAYOUTS * min(effort, 20)) + 2, _SHARE_OF_WORK)
    worths = _worths(search.model, trials.ends, worth)

    spread = trials.margins - trials.margins.mean()
    rate = max(float((worths * spread).mean() / (spread.var() + 1e-9)), _LEAST_RATE)
    rests = worths / rate - trials.margins
    rests -= rests[:, :1]
    if len(rests) < _FEWEST_PLAYOUTS:
        return int(places[0])
    trust = _USUAL_EFFECT**2 / (_USUAL_EFFECT**2 + rests.var(axis=0) / len(rests))
    return int(places[(margins[ranked] + trust * rests.mean(axis=0)).argmax()])
