import weakref
from fractions import Fraction

import pytest

import scopa
from scopa import arena, bots, records, variants
from tests.arena.players import first, games_of, last


@pytest.mark.parametrize("matches", [False, True])
def test_the_games_handed_over_are_those_that_the_report_counts(matches):
    result, games = games_of("medium", "easy", deals=5, matches=matches)
    assert games == games_of("medium", "easy", deals=5, matches=matches, jobs=2)[1]
    assert [game.deal for game in games] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    sides = [(game, game.names.index("medium")) for game in games]
    leads = sum(game.points[side] - game.points[1 - side] for game, side in sides)
    wins = sum(Fraction(game.winners.count(side), len(game.winners)) for game, side in sides)
    assert result.margin == pytest.approx(leads / result.rounds)
    assert result.win_rate.mean == pytest.approx(wins / 10)
    read = list(records.read("\n".join(game.to_record() for game in games)))
    assert [record.totals for record in read] == [game.points for game in games]
    assert [record.tags["Seat0"] for record in read] == ["medium", "easy"] * 5


def test_no_game_is_kept():
    alive, peaks = weakref.WeakSet(), []

    def look(game):
        alive.add(game)
        peaks.append(len(alive))

    arena.compare("random", "random", deals=20, seed=1, on_game=look)
    assert max(peaks) <= 2


def test_partners_are_the_bots_given_and_change_places():
    result, games = games_of([first, last], "random", rules=variants.SCOPONE, deals=2)
    assert result.names == ("first+last", "random")
    assert [" ".join(game.players) for game in games] == [
        "first random last random",
        "random first random last",
        "last random first random",
        "random last random first",
    ]
    for game in games:
        for state, play in zip(scopa.replay(game.state), game.state.history, strict=False):
            if bot := {"first": first, "last": last}.get(game.players[play.seat]):
                assert play.move == bot(state, None)
    with pytest.raises(scopa.ScopaError, match="1 here, not 2"):
        arena.compare([first, last], "random", deals=1, seed=1)


def test_a_bot_in_the_arena_hears_of_each_rounds_end():
    def learner(view, rng):
        return first(view, rng)

    learner.on_round_end = (heard := []).append
    _, games = games_of(learner, "easy", deals=2)
    assert heard == [scopa.observe(game.state, game.names.index("learner")) for game in games]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupted_run_reports_the_deals_that_it_finished(jobs):
    field = ["random", "easy", "medium"]

    def interrupt(game):
        if game.deal == 4 and "medium" in game.names:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="had finished 4 of its deals") as caught:
        arena.round_robin(field, deals=10**6, seed=1, jobs=jobs, on_game=interrupt)
    partial, short = arena.partial_results(caught.value), arena.round_robin(field, deals=4, seed=1)
    assert (partial.comparisons, partial.ratings) == (short.comparisons, short.ratings)
    assert not partial.complete
    assert arena.partial_results(KeyboardInterrupt()) is None


def rare(view, rng):
    return None if rng.random() < 0.0005 else first(view, rng)


def test_the_games_before_a_fault_are_handed_over_for_any_jobs():
    def run(jobs):
        games = []
        with pytest.raises(bots.BotError) as caught:
            arena.compare(rare, first, deals=10**4, seed=1, jobs=jobs, on_game=games.append)
        return games, arena.partial_results(caught.value)

    games, results = run(1)
    assert results.comparisons[0].deals == len(games) // 2 > 32
    assert run(2) == (games, results)
