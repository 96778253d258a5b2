"""Measure the bots' strength: python -m tests.benchmarks.strength [--jobs N] [FILTER ...]

Each filter picks the rows whose label contains it. The seed is kept apart from tuning.
"""

import argparse

from scopa import arena, fast, parts, variants
from tests.benchmarks.baseline import greedy
from tests.benchmarks.ismcts import ismcts

SEED = 20261225
YARDSTICKS = {"greedy": greedy, "ismcts": ismcts}
MAIN = ("scopa", "scopa-partners", "quindici", "scopone")
OTHERS = [n for n in variants.names() if n not in MAIN and fast.supports(variants.get(n))]
UNLEARNED = {  # Rules that master has no network for.
    "scopa for three": variants.SCOPA.replace(players=3),
    "escoba in pairs": variants.ESCOBA.replace(players=4),
    "scopa, optional captures": variants.SCOPA.replace(capture=parts.Capture(optional=True)),
}
LADDER = (("easy", "random"), ("medium", "easy"), ("hard", "medium"))

ROWS = [
    ("scopa", "master", "ismcts", 3000),
    ("scopa", "expert", "greedy", 1000),
    ("scopa", "master", "greedy", 1000),
    ("scopa", "ismcts", "greedy", 500),
    *((name, a, b, 3000) for name in MAIN for a, b in LADDER),
    *((name, "master", "hard", 200) for name in MAIN),
    *((name, "expert", "hard", 100) for name in MAIN),
    *((name, "master", "expert", 150) for name in MAIN),
    *((name, "master", "expert", 75) for name in OTHERS),
    *((name, "master", "expert", 60) for name in UNLEARNED),
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", default=[""])
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    for name, a, b, deals in ROWS:
        label = f"{name}: {a} against {b}"
        if any(text in label for text in args.filters):
            pair = (YARDSTICKS.get(bot, bot) for bot in (a, b))
            rules = UNLEARNED.get(name) or variants.get(name)
            result = arena.compare(*pair, rules=rules, deals=deals, seed=SEED, jobs=args.jobs)
            error = result.interval[1] - result.margin
            print(
                f"{label}: {result.margin:+.2f} ± {error:.2f}, {result.rounds} rounds", flush=True
            )
