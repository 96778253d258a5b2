"""Fit the weights of Scopone's maxims to the master's margins, and print them.

It takes about ten minutes. The seeds are kept apart from those of the benchmarks.
"""

from collections.abc import Iterable, Iterator
from random import Random

import numpy as np

import scopa
from scopa import Move, View, bots, variants
from scopa.bots import _master
from scopa.bots._evaluation.conventions import Conventions, Terms

FIRST_SEED, ROUNDS, EFFORT = 700_000, 900, 0.2


def valued_positions() -> Iterator[tuple[View, dict[Move, float]]]:
    """The master's turns, as it plays itself or `hard` at both kinds of Scopone."""
    for seed in range(FIRST_SEED, FIRST_SEED + ROUNDS):
        rules = variants.SCOPONE if seed % 2 else variants.SCOPONE_SCIENTIFICO
        state, rng = scopa.new_round(rules, seed=seed), Random(seed)
        side_of_hard = rng.choice([0, 1, None])
        while not state.is_over:
            view = scopa.observe(state, state.turn)
            if state.turn % 2 == side_of_hard or len(scopa.legal_moves(view)) == 1:
                move = bots.get("hard")(view, rng)
            else:
                found = _master.estimates(view, seed, EFFORT)
                yield view, {move: each.margin for move, each in found.items()}
                move = max(found, key=lambda move: found[move].margin + rng.gauss(0, 0.1))
            state = scopa.apply(state, move)


def fit(positions: Iterable[tuple[View, dict[Move, float]]]) -> Terms:
    """Least squares on the gaps within each position, in which the better moves count more."""
    rows = []
    for view, margins in positions:
        conventions = Conventions(view)
        table = np.array([[*conventions.terms(move), margin] for move, margin in margins.items()])
        weights = np.exp(table[:, -1] - table[:, -1].max())
        rows.append((table - np.average(table, 0, weights)) * np.sqrt(weights)[:, None])
    gaps = np.concatenate(rows)
    return Terms(*np.linalg.lstsq(gaps[:, :-1], gaps[:, -1])[0].round(3).tolist())


if __name__ == "__main__":
    print(fit(valued_positions()))
