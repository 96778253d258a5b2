"""The printed reports say what the results hold."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from scopa import arena, records
from scopa.arena import Estimate

FIELD = {"a": "medium", "b": "random", "c": "easy"}


def rows_of(report):
    return [re.split(r" {2,}", line.strip()) for line in str(report).splitlines()]


def test_a_comparison_prints_its_own_figures():
    result = replace(
        arena.compare("medium", "random", deals=3, seed=1),
        margin=0.5,
        interval=(-0.25, 1.25),
        categories={"coins": Estimate(mean=-0.125, interval=(-0.375, 0.125))},
        win_rate=Estimate(mean=0.6, interval=(0.25, 0.875)),
        seconds_per_move=(0.25, 0.0005),
    )
    assert rows_of(result) == [
        ["medium against random: 3 deals, 6 rounds, 95% intervals"],
        ["margin", "+0.50 ± 0.75 points a round"],
        ["coins", "-0.12 ± 0.25"],
        ["win rate", "60.0% (25.0% to 87.5%)"],
        ["per move", "medium 250.00 ms, random 0.50 ms"],
    ]


def test_the_cross_table_gives_each_margin_from_both_sides():
    standings = arena.round_robin(FIELD, deals=6, seed=1)
    cells = {}
    for name, *figures, _rating in rows_of(standings)[1:]:
        rivals = [other for other in standings.ranking if other != name]
        cells |= {(name, rival): text for rival, text in zip(rivals, figures, strict=True)}
    for result in standings.comparisons:
        (a, b), width = result.names, result.interval[1] - result.margin
        assert cells[a, b] == f"{result.margin:+.2f} ± {width:.2f}"
        assert cells[b, a] == f"{-result.margin:+.2f} ± {width:.2f}"


@pytest.mark.parametrize(
    ("entrants", "heading"), [("ab", "a against b"), ("abc", "margin against")]
)
def test_an_interruption_is_noted_with_the_report_so_far(entrants, heading):
    def stop(done, total):
        if done > total // 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        arena.round_robin({name: FIELD[name] for name in entrants}, deals=8, seed=1, progress=stop)
    assert caught.value.__notes__[0].splitlines()[1].startswith(heading)


def test_a_round_robin_uses_the_executor_that_it_is_given():
    with ThreadPoolExecutor(1) as executor:
        pass
    with pytest.raises(RuntimeError, match="shutdown"):
        arena.round_robin(FIELD, deals=2, seed=1, executor=executor)


def test_a_games_record_names_its_deal():
    games = []
    arena.compare("easy", "random", deals=2, seed=1, on_game=games.append)
    deals = [next(iter(records.read(game.to_record()))).tags["Deal"] for game in games]
    assert deals == [str(game.deal) for game in games]
    assert len(set(deals)) == 2
