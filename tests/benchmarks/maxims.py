"""Hold each maxim against a long search: python -m tests.benchmarks.maxims

A maxim applies where some legal moves follow it and others go against it. It holds if the best that
follows it is better than the best that goes against it, and that gap is what it is worth.
"""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, permutations
from statistics import fmean, stdev

import scopa
from scopa.bots._analysis.effects import Effects
from scopa.bots._analysis.explainer import last_captures
from scopa.bots._analysis.hint import search_for
from scopa.bots._analysis.maxims import SCOPONE_MAXIMS, against_sweeps
from scopa.bots._evaluation import is_scopone
from tests.benchmarks.verdicts import positions

SEED, EFFORT = 20280301, 3
GAMES = {"scopone": 600, "scopone-scientifico": 600, "scopa": 1500}


def gaps(state):
    """By the kind of reason, what following it gains here."""
    view = scopa.observe(state, state.turn)
    ranked = search_for(view.rules, "master", EFFORT).moves(view)
    effects = {move: Effects(view, move) for move in ranked}
    maxims = (against_sweeps, *(SCOPONE_MAXIMS if is_scopone(view.rules) else ()))
    pairs = defaultdict(list)
    for ours, theirs in permutations(ranked, 2):
        for cause in (maxim(view, effects[ours], effects[theirs]) for maxim in maxims):
            if cause:
                pairs[cause.better.kind].append((ours, theirs))
        if last_captures(ranked[ours]) - last_captures(ranked[theirs]) >= 0.5:
            pairs["last-capture"].append((ours, theirs))

    def best(moves):
        return max(ranked[move].margin.value for move in moves)

    found = {}
    for kind, listed in pairs.items():
        follow, against = map(set, zip(*listed, strict=True))
        found[kind] = best(follow - against) - best(against)
    return found


def report(label, rows):
    for kind in sorted({kind for row in rows for kind in row}):
        found = [row[kind] for row in rows if kind in row]
        error = 1.96 * stdev(found) / len(found) ** 0.5 if len(found) > 1 else float("inf")
        holds, worth = fmean(gap > 0 for gap in found), fmean(found)
        print(f"{label}, {kind}: {len(found)}, holds {holds:.0%}, {worth:+.2f} ± {error:.2f}")


if __name__ == "__main__":
    by_family = defaultdict(list)
    with ProcessPoolExecutor(2) as pool:
        for game, size in GAMES.items():
            states = [state for state, _ in islice(positions(game, SEED), size)]
            by_family[game.partition("-")[0]] += pool.map(gaps, states, chunksize=20)
    for family, rows in by_family.items():
        report(family, rows)
