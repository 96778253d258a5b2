"""Stopping early, taking the luck out, and playing a third bot."""

import re
from random import Random
from statistics import fmean, median, stdev

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import arena, bots, variants
from tests.benchmarks.stopping import watch
from tests.choices import CUT


@pytest.mark.slow
def test_equal_bots_are_seldom_told_apart_however_long_they_are_watched():
    intervals = [watch(0, seed)[1] for seed in range(300)]
    assert sum(not low <= 0 <= high for low, high in intervals) <= 15


def test_a_gap_of_half_a_point_is_found_in_about_a_hundred_deals():
    runs = [watch(0.5, seed) for seed in range(30)]
    assert all(low > 0 for _, (low, _) in runs)
    assert 60 < median(deals for deals, _ in runs) < 160


def test_a_run_stops_once_it_has_its_answer_whatever_the_jobs():
    one, two = (
        arena.compare("medium", "random", deals=10**6, seed=1, resolution=0.1, jobs=jobs)
        for jobs in (1, 2)
    )
    assert one == two
    assert (one.deals, one.interval[0] > 0) == (30, True)
    fixed = arena.compare("medium", "random", deals=30, seed=1)
    assert (fixed.margin, one.interval[0] < fixed.interval[0]) == (one.margin, True)
    assert str(one).splitlines()[-1].startswith("medium is better than random, by ")


def test_equal_bots_stop_within_the_resolution_or_at_the_most_deals():
    level = arena.compare("random", "random", deals=10**6, seed=1, resolution=0.5)
    assert -0.5 <= level.interval[0] < 0 < level.interval[1] <= 0.5
    assert str(level).endswith("random and random are level, to within 0.5 points a round.")
    unsure = arena.compare("random", "random", deals=35, seed=1, resolution=0.01)
    assert (unsure.deals, "play more deals" in str(unsure)) == (35, True)


@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize("players", [2, 3])
def test_against_a_third_bot_the_margin_is_the_difference_of_two_runs(matches, players):
    rules = variants.SCOPA.replace(players=players, target=5)
    options = {"rules": rules, "deals": 6, "seed": 1, "matches": matches}
    first, second = (arena.compare(bot, "easy", **options) for bot in ("medium", "random"))
    both = arena.compare("medium", "random", against="easy", **options)
    assert both.margin == pytest.approx(first.margin - second.margin)
    assert (both.win_rate, both.other_win_rate) == (first.win_rate, second.win_rate)
    assert re.search(
        rf"medium {first.win_rate.mean:.1%} .*, random {second.win_rate.mean:.1%}", str(both)
    )
    assert first.other_win_rate.mean == pytest.approx(1 - first.win_rate.mean)
    assert (both.rounds, both.against) == (first.rounds + second.rounds, "easy")
    assert arena.compare("easy", "easy", against="random", **options).margin == 0


@pytest.mark.parametrize("rules", [variants.SCOPA, CUT, variants.SCOPA.replace(players=3)])
def test_luck_has_a_mean_of_zero_and_goes_with_the_result(rules):
    seats = ["medium"] * rules.players
    ends = [bots.play_round(seats, scopa.new_round(rules, seed=n), Random(n)) for n in range(80)]
    lucks = [bots.luck(end, 0) for end in ends]
    margins = [rules.margin(scopa.score_round(end).points, 0) for end in ends]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / 80**0.5
    assert stdev(m - luck for m, luck in zip(margins, lucks, strict=True)) < 0.95 * stdev(margins)


def test_taking_the_luck_out_changes_the_margin_alone_and_not_with_the_jobs():
    plain, one, two = (
        arena.compare("hard", "medium", deals=8, seed=1, adjust_luck=adjust, jobs=jobs)
        for adjust, jobs in ((False, 1), (True, 1), (True, 2))
    )
    assert one == two
    assert (one.margin != plain.margin, one.win_rate) == (True, plain.win_rate)
    assert "without luck" in str(one)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (variants.SCOPONE, "all the cards at once"),
        (variants.SCOPA.replace(players=6), "have none"),
        (SCOPA_FRAC, "AcesAndFaces"),
    ],
)
def test_rules_whose_luck_cannot_be_measured_are_refused_with_the_cause(rules, words):
    with pytest.raises(scopa.RulesError, match=words):
        arena.compare("easy", "easy", rules=rules, deals=1, seed=1, adjust_luck=True)
