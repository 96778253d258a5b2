"""Measure the bots' strength: python -m tests.benchmarks.strength [--scale X] [FILTER ...]

Each filter picks the rows whose label contains it. The seed is kept apart from tuning. `released`
is the master of release 1.0.0, and its rows also give the ratio of CPU times.
"""

import argparse
import statistics
import time
from collections import Counter
from random import Random

import scopa
from scopa import arena, bots, parts, variants
from tests.benchmarks import released
from tests.benchmarks.baseline import greedy
from tests.benchmarks.ismcts import ismcts

SEED = 20261225
YARDSTICKS = {"greedy": greedy, "ismcts": ismcts}
MAIN = ("scopa", "scopa-partners", "quindici", "scopone")
HOUSE_RULES = {
    "scopa for three": variants.SCOPA.replace(players=3),
    "escoba in pairs": variants.ESCOBA.replace(players=4),
    "chkobba in pairs": variants.CHKOBBA.replace(players=4),
    "scopa, optional captures": variants.SCOPA.replace(capture=parts.Capture(optional=True)),
}
LADDER = (("easy", "random"), ("medium", "easy"), ("hard", "medium"))

# The rules, two bots, and the number of deals.
ROWS = [
    ("scopa", "master", "ismcts", 3000),
    ("scopa", "expert", "greedy", 1000),
    ("scopa", "master", "greedy", 700),
    ("scopa", "ismcts", "greedy", 500),
    *((name, a, b, 3000) for name in MAIN for a, b in LADDER),
    *((name, "master", "hard", 200) for name in MAIN),
    *((name, "expert", "hard", 100) for name in MAIN),
    *((name, "master", "expert", 150) for name in MAIN),
    ("cirulla", "master", "expert", 25),
    ("sbarazzina", "master", "expert", 35),
    ("undici", "master", "expert", 30),
    ("scopa for three", "master", "expert", 15),
    ("escoba in pairs", "master", "expert", 35),
    ("chkobba in pairs", "master", "expert", 35),
    ("scopa, optional captures", "master", "expert", 60),
]

# Against the release: a label, the presets that it pools, and the number of deals of each.
SHARING = (
    *("quindici", "escoba", "chkobba", "asso-piglia-tutto"),
    *("scopa-d-assi", "napola", "re-bello", "a-perdere"),
)
RELEASED_ROWS = [
    ("scopone", ("scopone",), 55),
    ("scopone-scientifico", ("scopone-scientifico",), 43),
    ("scopa-partners", ("scopa-partners",), 101),
    ("two-player presets", SHARING, 60),
    ("scopa", ("scopa",), 395),
]
CLOSE_SCORES, CLOSE_DEALS = ((10, 10), (9, 10), (10, 9), (9, 9)), 102


class Duel:
    """Today's master against the release's. Each sees the game through its own engine."""

    def __init__(self):
        self.engines = scopa, released.load()
        self.masters = bots.get("master"), released.load("bots").get("master")
        self.seconds = Counter()

    def warm_up(self, preset):
        """Compile, and fill the caches, before any timing."""
        seconds = self.seconds.copy()
        self.margin(preset, 0)
        self.seconds = seconds

    def margin(self, preset, seed):
        """Today's mean margin over both sides of a deal."""
        margins = []
        for side in (0, 1):
            rounds = [e.new_round(e.variants.get(preset), seed=seed) for e in self.engines]
            end, _ = self.finish_round(rounds, side, Random(seed))
            margins.append(end.rules.margin(scopa.score_round(end).points, side))
        return statistics.mean(margins)

    def share_won(self, totals, seed):
        """Today's share of the two Scopa matches from these totals, one from each side."""
        wins = 0
        for side in (0, 1):
            matches = [e.new_match(seed=seed, totals=totals) for e in self.engines]
            rng = Random(seed)
            while not (matches := self.finish_round(matches, side, rng))[0].is_over:
                matches = [e.next_round(m) for e, m in zip(self.engines, matches, strict=True)]
            wins += matches[0].winner == side
        return wins / 2

    def finish_round(self, games, side, rng):
        while scopa.legal_moves(games[0]):
            seat = scopa.observe(games[0], None).turn
            who = 0 if seat % 2 == side else 1
            view, start = self.engines[who].observe(games[who], seat), time.process_time()
            move = str(self.masters[who](view, rng))
            self.seconds[who] += time.process_time() - start
            games = [
                e.apply(game, e.Move.parse(move))
                for e, game in zip(self.engines, games, strict=True)
            ]
        return games

    def time_taken(self):
        return f"in {self.seconds[0] / self.seconds[1]:.2f} times its time"


def with_interval(results, form):
    error = 1.96 * statistics.stdev(results) / len(results) ** 0.5
    return f"{statistics.mean(results):{form}} ± {error:{form.lstrip('+')}}"


def against_release(presets, deals):
    duel, margins = Duel(), []
    for place, preset in enumerate(presets):
        duel.warm_up(preset)
        first = SEED + place * deals
        margins += [duel.margin(preset, seed) for seed in range(first, first + deals)]
    return f"{with_interval(margins, '+.2f')}, {2 * len(margins)} rounds, {duel.time_taken()}"


def at_close_scores(deals):
    duel = Duel()
    duel.share_won(CLOSE_SCORES[0], 0)
    duel.seconds.clear()
    shares = [duel.share_won(CLOSE_SCORES[i % len(CLOSE_SCORES)], SEED + i) for i in range(deals)]
    return f"{with_interval(shares, '.1%')} of {2 * deals} matches, {duel.time_taken()}"


def in_the_arena(name, a, b, deals, jobs):
    pair = (YARDSTICKS.get(bot, bot) for bot in (a, b))
    rules = HOUSE_RULES.get(name) or variants.get(name)
    result = arena.compare(*pair, rules=rules, deals=deals, seed=SEED, jobs=jobs)
    return (
        f"{result.margin:+.2f} ± {result.interval[1] - result.margin:.2f}, {result.rounds} rounds"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", default=[""])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    options = parser.parse_args()

    def scaled(deals):
        return max(round(deals * options.scale), 2)

    def report(label, measure, *arguments):
        if any(text in label for text in options.filters):
            print(f"{label}: {measure(*arguments)}", flush=True)

    for name, presets, deals in RELEASED_ROWS:
        report(f"{name}: master against released", against_release, presets, scaled(deals))
    report("close scores: master against released", at_close_scores, scaled(CLOSE_DEALS))
    for name, a, b, deals in ROWS:
        report(f"{name}: {a} against {b}", in_the_arena, name, a, b, scaled(deals), options.jobs)


if __name__ == "__main__":
    main()
