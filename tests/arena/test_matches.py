"""With whole matches, what counts is who wins them."""

from dataclasses import replace

import pytest

import scopa
from scopa import arena, bots, variants


def test_every_match_starts_from_the_totals():
    games = []
    arena.compare(
        "easy", "easy", deals=3, seed=1, matches=True, totals=(9, 4), on_game=games.append
    )
    assert {next(scopa.replay(game.state)).totals for game in games} == {(9, 4)}


def test_totals_must_open_a_match():
    with pytest.raises(scopa.ScopaError, match="matches=True"):
        arena.compare("easy", "easy", deals=1, seed=1, totals=(9, 9))
    with pytest.raises(scopa.ScopaError, match="already won"):
        arena.compare("easy", "easy", deals=1, seed=1, matches=True, totals=(12, 9))


def test_the_verdict_is_in_matches_won():
    result = arena.compare("medium", "random", deals=40, seed=1, matches=True)
    assert result.win_edge.mean == pytest.approx(result.win_rate.mean - 0.5)
    low = 0.5 + result.win_edge.interval[0]
    assert f"medium is better than random, and wins {low:.1%} to" in str(result)
    against_the_margin = replace(result, margin=-1, interval=(-2, -0.5))
    assert "medium is better than random" in str(against_the_margin)


def test_stopping_early_goes_by_matches_won():
    """From 10 to 0 the same side nearly always wins, however large the gap in points."""
    options = {"deals": 1000, "seed": 1, "matches": True, "totals": (10, -100)}
    result = arena.compare("medium", "random", resolution=0.1, **options)
    assert result.interval[0] > 0
    assert str(result).endswith("are level, to within 10.0% of the matches.")
    assert result.deals < 1000


def test_a_round_robin_ranks_by_matches_won():
    table = arena.round_robin(["random", "hard", "medium"], deals=30, seed=1, matches=True)
    assert table.ranking == ("hard", "medium", "random")
    assert str(table).startswith("wins against")


def test_against_a_third_bot_the_edge_is_between_two_win_rates():
    result = arena.compare("medium", "random", against="easy", deals=20, seed=1, matches=True)
    assert result.win_edge.mean == pytest.approx(result.win_rate.mean - result.other_win_rate.mean)
    assert str(result).endswith("of the matches.")


@pytest.mark.parametrize("rules", [variants.SCOPA, variants.SCOPA.replace(players=3)])
def test_the_chances_of_the_match_add_up(rules):
    level = bots.win_chance(rules, (9,) * rules.sides, dealer=0)
    ahead = bots.win_chance(rules, (10, *[5] * (rules.sides - 1)))
    assert [sum(level), sum(ahead)] == pytest.approx([1, 1])
    assert ahead[0] > 0.8 > level[0]
    assert bots.win_chance(rules, (3, 12, 3)[: rules.sides])[:2] == (0, 1)
    with pytest.raises(scopa.ScopaError, match="totals"):
        bots.win_chance(rules, (1,))
