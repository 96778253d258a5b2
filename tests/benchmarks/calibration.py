"""Do sides win as often as the chance of the match says?

    python -m tests.benchmarks.calibration scopa scopone --matches 500
    python -m tests.benchmarks.calibration scopa --matches 300 --hints expert

A bot plays fresh matches against itself. Before each round, match equity gives the chance of
the side that leads it.
With `--hints`, the chance comes instead from the hint for the move made, at one random play of each
round. Forecasts are then grouped, and held against how often they came true.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean

import scopa
from scopa import bots, variants
from scopa.bots._evaluation.equity import win_chance

GROUPS = 5


@dataclass(frozen=True)
class Forecast:
    match: tuple[str, int]
    chance: float
    came_true: bool


def chances_between_rounds(match):
    totals = (0,) * match.rules.sides
    for played, score in zip(match.rounds, match.scores, strict=True):
        side = (played.dealer + 1) % match.rules.sides
        yield side, win_chance(match.rules, totals, side, played.dealer)
        totals = tuple(map(sum, zip(totals, score.points, strict=True)))


def chances_from_hints(match, level, rng):
    turns = defaultdict(list)
    for state in scopa.replay(match):
        if not state.round.is_over:
            turns[len(state.rounds)].append(state)
    for index, states in turns.items():
        state = rng.choice(states)
        made = match.rounds[index].history[len(state.round.history)]
        effort = 0.06 if level == "expert" else 0.1
        ranked = bots.hints(scopa.observe(state, made.seat), level=level, effort=effort)
        chance = next(hint.win_chance for hint in ranked if hint.move == made.move)
        yield match.rules.side_of(made.seat), chance


def forecasts(game, options):
    preset, _, players = game.partition(":")
    rules = variants.get(preset)
    rules = rules.replace(players=int(players)) if players else rules
    rng = Random(f"calibration/{options.seed}/{game}")
    for number in range(options.matches):
        start = scopa.new_match(rules, seed=rng.getrandbits(64))
        match = bots.play_match([bots.get(options.bot)] * rules.players, start, rng)
        if options.hints:
            chances = chances_from_hints(match, options.hints, rng)
        else:
            chances = chances_between_rounds(match)
        for side, chance in chances:
            yield Forecast((game, number), chance, match.winner == side)


def report(name, made):
    """Forecasts of one match share their outcome, so the interval is taken over matches."""
    groups = defaultdict(list)
    for forecast in made:
        groups[min(int(forecast.chance * GROUPS), GROUPS - 1)].append(forecast)
    print(f"\n{name}\n| Forecasts | Chance given | Won | Gap, with its 95% interval |")
    print("|---|---|---|---|")
    for _, group in sorted(groups.items()):
        given, won = fmean(f.chance for f in group), fmean(f.came_true for f in group)
        by_match = defaultdict(float)
        for forecast in group:
            by_match[forecast.match] += forecast.came_true - forecast.chance - (won - given)
        interval = 1.96 * sqrt(sum(excess**2 for excess in by_match.values())) / len(group)
        print(f"| {len(group)} | {given:.3f} | {won:.3f} | {won - given:+.3f} ± {interval:.3f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=variants.names(), help="PRESET[:PLAYERS]")
    parser.add_argument("--matches", type=int, default=500, help="for each game")
    parser.add_argument("--bot", default="hard", choices=bots.names())
    parser.add_argument("--hints", choices=["expert", "master"])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    everything = []
    for game in options.games:
        made = list(forecasts(game, options))
        report(game, made)
        everything += made
    if len(options.games) > 1:
        report("All together", everything)


if __name__ == "__main__":
    main()
