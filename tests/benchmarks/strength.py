"""Measure the bots' strength: python -m tests.benchmarks.strength [--scale X] [FILTER ...]

Each filter picks the rows whose label contains it. The seed is kept apart from tuning. Each result
is given with the luck of the later deals taken out, and then as it was scored.
"""

import argparse
from collections import defaultdict

import numpy as np

import scopa
from scopa import arena, bots, variants
from scopa._core.game import evolve
from tests.benchmarks.baseline import greedy
from tests.benchmarks.conventional import conventional
from tests.benchmarks.ismcts import ismcts

SEED = 20261225
YARDSTICKS = {"greedy": greedy, "ismcts": ismcts, "conventional": conventional}
MAIN = ("scopa", "scopa-partners", "quindici", "scopone")
HOUSE_RULES = {
    "scopa for three": variants.SCOPA.replace(players=3),
    "escoba in pairs": variants.ESCOBA.replace(players=4),
    "chkobba in pairs": variants.CHKOBBA.replace(players=4),
}
LADDER = (("easy", "random"), ("medium", "easy"), ("hard", "medium"))

# The rules, two bots, and the number of deals.
ROWS = [
    *((name, a, b, 600) for name in MAIN for a, b in LADDER),
    ("scopa", "expert", "greedy", 200),
    *(
        (name, bot, "conventional", deals)
        for bot, deals in (("hard", 2000), ("expert", 100))
        for name in ("scopone", "scopone-scientifico")
    ),
    *(
        (name, "master", "expert", deals)
        for name, deals in zip(MAIN, (80, 50, 80, 25), strict=True)
    ),
    ("scopa", "master", "greedy", 300),
    ("scopa", "master", "ismcts", 150),
    ("cirulla", "master", "expert", 50),
    ("sbarazzina", "master", "expert", 70),
    ("undici", "master", "expert", 90),
    ("escopa", "master", "expert", 90),
    ("scopa for three", "master", "expert", 210),
    ("escoba in pairs", "master", "expert", 70),
    ("chkobba in pairs", "master", "expert", 70),
]


def luck(game, side):
    try:
        return bots.luck(game, side)
    except scopa.RulesError:  # These rules have one deal, or no network.
        return 0


def margin_and_luck(end, side):
    return np.array([end.rules.margin(scopa.score_round(end).points, side), luck(end, side)])


def with_interval(results):
    error = 1.96 * np.std(results, ddof=1) / len(results) ** 0.5
    return f"{np.mean(results):+.2f} ± {error:.2f}"


def summary(by_deal):
    """From each deal's result and luck. The luck is taken out at the rate that best fits."""
    results, lucks = np.transpose(by_deal)
    rate = np.cov(results, lucks)[0, 1] / (np.var(lucks, ddof=1) or 1)
    return f"{with_interval(results - rate * lucks)} (as scored, {with_interval(results)})"


def in_the_arena(name, a, b, deals, jobs):
    pair = (YARDSTICKS.get(bot, bot) for bot in (a, b))
    rules, by_deal = HOUSE_RULES.get(name) or variants.get(name), defaultdict(list)

    def count(game):
        """With three sides one bot is alone. If that is `b`, its margin counts against `a`."""
        sign, alone = (1, a) if game.names.count(a) == 1 else (-1, b)
        margins = margin_and_luck(game.state, game.names.index(alone))
        by_deal[game.deal].append(sign * margins)

    result = arena.compare(*pair, rules=rules, deals=deals, seed=SEED, jobs=jobs, on_game=count)
    margins = [np.mean(games, axis=0) for games in by_deal.values()]
    return f"{summary(margins)}, {result.rounds} rounds"


def told_its_opponent(deals):
    """What `opponent="medium"` gains against `medium`, over the default on the same deals."""
    options = {"deals": deals, "seed": SEED, "against": "medium", "adjust_luck": True}
    result = arena.compare(bots.Master(opponent="medium"), "master", **options)
    return (
        f"{result.margin:+.2f} ± {result.interval[1] - result.margin:.2f}, {result.rounds} rounds"
    )


def deals_saved(deals):
    """The share of deals that `adjust_luck` makes needless, for `master` against `hard`."""
    plain, adjusted = (
        arena.compare("master", "hard", deals=deals, seed=SEED, adjust_luck=adjust)
        for adjust in (False, True)
    )
    widths = [result.interval[1] - result.margin for result in (plain, adjusted)]
    margins = (
        f"{plain.margin:+.2f} ± {widths[0]:.3f}, then {adjusted.margin:+.2f} ± {widths[1]:.3f}"
    )
    return f"{margins}, which saves {1 - (widths[1] / widths[0]) ** 2:.0%}"


def for_points(view, rng):
    """The master, with the score of the match kept from it."""
    return bots.get("master")(evolve(view, totals=None), rng)


for_points.remembers = False


def playing_to_the_score(deals, jobs):
    options = {"deals": deals, "seed": SEED, "jobs": jobs, "matches": True, "totals": (9, 9)}
    result = arena.compare("master", for_points, **options)
    low, high = result.win_rate.interval
    return f"it wins {result.win_rate.mean:.1%} ({low:.1%} to {high:.1%}) of {2 * deals} matches"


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

    report("deals saved without luck", deals_saved, scaled(600))
    report("told its opponent", told_its_opponent, scaled(600))
    report("playing to the score", playing_to_the_score, scaled(600), options.jobs)
    for name, a, b, deals in ROWS:
        report(f"{name}: {a} against {b}", in_the_arena, name, a, b, scaled(deals), options.jobs)


if __name__ == "__main__":
    main()
