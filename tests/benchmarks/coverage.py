"""How often the arena's 95% intervals hold the truth, and how many deals show a gap.

Each pair plays a pool of deals once. Runs are then drawn from the pool with replacement, so the
pool's own mean is the truth that their intervals should hold.
"""

import argparse
from functools import partial, reduce
from math import ceil
from operator import add
from random import Random

from scopa import bots, variants
from scopa.arena._compare import _entrant, _tournament
from scopa.arena._summary import Method, PairSummary
from scopa.arena._tournament import play_fixture

MEDIUM, RANDOM = bots.get("medium"), bots.get("random")
SIZES = (2, 3, 5, 10, 20, 50, 200)
POWER_80 = 2.80  # The standard errors that a gap must span to show in four runs of five.


def lapsing(rate, view, rng):
    """`medium`, but for a share of random moves."""
    return (RANDOM if rng.random() < rate else MEDIUM)(view, rng)


def crashing(rate, view, rng):
    """`medium`, but for a share of moves that it fails to make."""
    return None if rng.random() < rate else MEDIUM(view, rng)


PAIRS = {
    "medium, random": ("medium", "random", {}),
    "hard, medium": ("hard", "medium", {}),
    "lapses in 0.2% of moves": (partial(lapsing, 0.002), "medium", {}),
    "lapses in 2% of moves": (partial(lapsing, 0.02), "medium", {}),
    "forfeits 1% of deals": (partial(crashing, 0.0003), "medium", {}),
    "lapses, Cirulla": (partial(lapsing, 0.002), "medium", {"rules": variants.CIRULLA}),
    "lapses, matches": (partial(lapsing, 0.002), "medium", {"matches": True}),
    "medium, random, matches": ("medium", "random", {"matches": True}),
}


def pool_of(a, b, deals, seed, rules=variants.SCOPA, matches=False):
    """Each deal's outcome."""
    entrants = [_entrant(a, rules), _entrant(b, rules)]
    tournament = _tournament(
        entrants,
        rules,
        deals,
        seed,
        matches,
        totals=None,
        forfeit=True,
        keeps_games=False,
        against=None,
        resolution=None,
        adjust_luck=False,
    )
    return [
        reduce(add, (finished.outcome for finished in play_fixture(tournament, deal)))
        for deal in range(deals)
    ]


def report_of(outcomes):
    return reduce(PairSummary.plus, zip(outcomes), PairSummary()).report(("a", "b"), Method())


def coverage(pool, deals, runs, rng):
    """The share of runs whose interval holds the truth: for the margin, and for the win rate."""
    truth, margins, rates = report_of(pool), 0, 0
    for _ in range(runs):
        result = report_of(rng.choices(pool, k=deals))
        margins += result.interval[0] <= truth.margin <= result.interval[1]
        rates += result.win_rate.interval[0] <= truth.win_rate.mean <= result.win_rate.interval[1]
    return margins / runs, rates / runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pool", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    print("Deals:", *SIZES)
    for name, (a, b, how) in PAIRS.items():
        pool = pool_of(a, b, options.pool, options.seed, **how)
        for outcome in pool:
            outcome.categories.clear()  # They would take most of the time.
        shares = [coverage(pool, deals, options.runs, Random(options.seed)) for deals in SIZES]
        whole = report_of(pool)
        error = (whole.interval[1] - whole.margin) / 1.96
        print(f"{name}: {ceil(len(pool) * (POWER_80 * error / 0.1) ** 2)} deals show a gap of 0.1")
        for measure, row in zip(("margin", "win rate"), zip(*shares, strict=True), strict=True):
            print(f"  {measure:8}", *(f"{share:6.1%}" for share in row), flush=True)


if __name__ == "__main__":
    main()
