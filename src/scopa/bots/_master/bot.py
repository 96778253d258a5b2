"""The strongest bot. It runs on the compiled kernel, so only `bots.get` imports it."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from scopa._cards import Move
from scopa._errors import RulesError
from scopa._game import View, legal_moves
from scopa.bots._bot import moves_to_choose
from scopa.bots._endgame import is_solvable, solve
from scopa.bots._master.net import model_for
from scopa.bots._master.search import Search
from scopa.bots._stakes import Stakes
from scopa.fast._native import Ints, greedy_policy, margins, playout_results

_PLIES = 1_200_000  # The budget for playouts. Unlike a time limit, it keeps the bot repeatable.
_CAUTION = 1.8  # Playouts fear a sweep as this many scopas. Tuned by playing them off.


def master(view: View, rng: Random) -> Move:
    """Searches with a learned network where one knows the rules, and by playouts elsewhere."""
    moves = moves_to_choose(view, rng)
    try:
        model = model_for(view.rules)
    except RulesError as error:
        raise RulesError(f'master cannot play these rules, so use "expert": {error}') from None
    if len(moves) == 1:
        return moves[0]
    if is_solvable(view):
        return max(moves, key=solve(view).__getitem__)
    seed = rng.getrandbits(62)
    values = _by_network(view, Search(model, view, seed)) if model else _by_playouts(view, seed)
    return moves[int(values.argmax())]


def _by_network(view: View, search: Search) -> NDArray[np.float64]:
    expected, stakes = search.margins(), Stakes(view)
    if not stakes.match_in_play:
        return expected
    # Whole playouts see the match but are noisy. Most of their noise is in the margin, which is
    # already known well, so it serves as a control variate.
    results = search.results()
    values, played = _values(results, stakes), margins(view.rules, results, stakes.side)
    slope = np.mean((values - values.mean()) * played) / (played.var() + 1e-9)
    adjusted: NDArray[np.float64] = (values - slope * played).mean(axis=0) + max(
        slope, 0.01
    ) * expected
    return adjusted


def _by_playouts(view: View, seed: int) -> NDArray[np.float64]:
    plies = len(legal_moves(view)) * (sum(view.hand_sizes) + view.stock_size)
    policy = greedy_policy(view.rules, _CAUTION)
    results = playout_results(view, policy, max(min(_PLIES // plies, 5000), 1), seed)
    values: NDArray[np.float64] = _values(results, Stakes(view)).mean(axis=0)
    return values


def _values(results: Ints, stakes: Stakes) -> NDArray[np.float64]:
    """Ask the stakes about each different result once."""
    rows = results.reshape(-1, results.shape[-1])
    keys = rows @ 1_000_003 ** np.arange(rows.shape[1])  # A hash: sorting whole rows is slow.
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    known = [
        stakes.value(tuple(points), None if won < 0 else won)
        for *points, won in rows[first].tolist()
    ]
    return np.array(known, np.float64)[inverse].reshape(results.shape[:-1])
