import sys
from functools import partial

import attrs
import pytest

import scopa
from scopa import arena, bots, records, variants
from tests.arena.players import first, games_of, last
from tests.choices import CUT

THREE = variants.SCOPA.replace(players=3)


def broken(view, rng):
    raise KeyError("oops")


def quitter(view, rng):
    """Leaves, at its last card, every round that it is losing."""
    behind = view.rules.margin(scopa.tally(view).points, view.rules.side_of(view.seat)) < 0
    return None if behind and len(view.hand) == 1 and not view.stock_size else first(view, rng)


def turning(plays, later, view, rng):
    """Plays as `medium` for the game's first few plays, and then as another bot."""
    return (bots.get("medium") if view.move_count < plays else later)(view, rng)


@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize("rules", [variants.SCOPA, variants.A_PERDERE, THREE])
def test_a_fault_can_forfeit_the_game(rules, matches):
    result, games = games_of("easy", broken, rules=rules, deals=3, matches=matches, forfeit=True)
    assert (result.forfeits, result.win_rate.mean) == ((0, len(games)), 1)
    assert result.margin > 3
    assert f"forfeits      easy 0, broken {len(games)}" in str(result)
    for game in games:
        assert {game.names[side] for side in game.winners} == {"easy"}
        (record,) = records.read(game.to_record(hand=True))
        assert "broken raised KeyError" in record.tags["Forfeit"]
        assert record.view.hand == game.fault.view.hand
        assert record.view.conceded == (game.fault.view.seat if matches else None)


@pytest.mark.parametrize(
    ("rules", "matches", "plays"),
    [
        (variants.SCOPONE_SCIENTIFICO, False, 0),
        (variants.SCOPONE_SCIENTIFICO, False, 15),
        (variants.SCOPONE_SCIENTIFICO.replace(target=31), True, 100),
        (variants.CIRULLA, False, 0),
        (variants.A_PERDERE, False, 10),
        (THREE, True, 20),
    ],
)
def test_a_crash_never_comes_out_ahead_of_playing_on_at_random(rules, matches, plays):
    for seed in range(6):
        crashes, goes_on = (
            arena.compare(
                partial(turning, plays, later),
                "medium",
                rules=rules,
                deals=1,
                seed=seed,
                matches=matches,
                forfeit=True,
            )
            for later in (broken, bots.get("random"))
        )
        assert crashes.forfeits[0] > 0
        assert crashes.rounds == goes_on.rounds
        assert crashes.margin <= goes_on.margin
        assert crashes.win_rate.mean == 0


def test_leaving_a_bad_round_gains_nothing():
    stays = arena.compare(first, last, deals=30, seed=1)
    leaves = arena.compare(quitter, last, deals=30, seed=1, forfeit=True)
    assert 0 < leaves.forfeits[0] < 60
    assert leaves.margin < stays.margin
    assert leaves.win_rate.mean <= stays.win_rate.mean


def test_the_first_of_two_bots_to_fail_forfeits():
    result = arena.compare(broken, partial(broken), deals=2, seed=1, forfeit=True)
    assert (result.forfeits, result.margin) == ((2, 2), 0)


def test_nobody_is_told_a_result_once_a_game_is_forfeited():
    listener = partial(first)
    listener.on_round_end = (heard := []).append
    late = partial(turning, 40, broken)
    _, games = games_of(listener, late, deals=1, matches=True, forfeit=True)
    assert [view.move_count for view in heard] == [36] * len(games)


class SoreAtTheEnd:
    def __call__(self, view, rng):
        return first(view, rng)

    def on_round_end(self, view):
        if view.winner is not None:
            raise KeyError("oops")


@pytest.mark.parametrize("bot", [broken, partial(turning, 50, broken), SoreAtTheEnd()])
@pytest.mark.parametrize(
    "rules", [variants.SCOPA, THREE, variants.SCOPA.replace(players=4, sides=4)]
)
def test_a_forfeited_match_is_never_won_by_the_bot_at_fault(rules, bot):
    _, games = games_of(bot, "easy", rules=rules, deals=2, matches=True, forfeit=True)
    for game in games:
        assert game.fault is not None
        assert game.names[game.state.winner] == "easy"
        assert game.state.winner in game.winners
        assert next(records.read(game.to_record())).game.winner == game.state.winner
        assert scopa.from_json(scopa.to_json(game.state)) == game.state


def test_standings_count_forfeits_for_any_jobs():
    def run(jobs):
        return arena.round_robin(
            [broken, "random", "medium"], deals=9, seed=1, forfeit=True, jobs=jobs
        )

    table = run(1)
    assert table == run(2)
    assert table.forfeits == {"medium": 0, "random": 0, "broken": 36}
    assert table.ranking[-1] == "broken"
    assert str(table).splitlines()[-2].endswith(" 36")


@attrs.frozen
class Nothing(scopa.parts.ScoringRule):
    name = "nothing"

    def score(self, piles, scopas):
        return [0] * len(piles)


def needs_a_package(view, rng):
    import a_package_that_is_not_installed  # noqa: F401


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (bots.external(["./no-such-program"]), "could not be started"),
        (bots.external([sys.executable, "-c", "exit(127)"]), "status 127"),
        (bots.external([sys.executable, "-c", "exit(126)"]), "status 126"),
        (bots.external([sys.executable, "no-such-script.py"]), "never answered(?s:.*)open file"),
        (bots.external([sys.executable, "-c", "input(); input(); input()"], seconds=0.1), "never"),
        (needs_a_package, "ModuleNotFoundError"),
        ("master", "cannot play these rules"),
    ],
)
@pytest.mark.parametrize("opponent", ["easy", broken])
def test_a_fault_of_set_up_is_no_forfeit(bot, cause, opponent):
    rules = variants.SCOPA.with_scoring(Nothing())
    with pytest.raises(bots.BotError, match=cause) as caught:
        arena.compare(opponent, bot, rules=rules, deals=1, seed=1, forfeit=True)
    assert arena.partial_results(caught.value) is None


def program(when_asked):
    """It plays its first move, unless that line of code stops it."""
    code = (
        "import json, sys\n"
        "for message in map(json.loads, sys.stdin):\n"
        "    if answers := message.get('moves') or message.get('choices'):\n"
        f"        view = message['view']['data']; {when_asked}; print(answers[0], flush=True)\n"
    )
    return bots.external([sys.executable, "-IS", "-c", code], name="program", protocol=2)


@pytest.mark.parametrize("status", [1, 126, 127])
def test_a_program_that_exits_in_mid_game_forfeits_whatever_its_status(status):
    with program(f"' ' in view['hand'] or sys.exit({status})") as bot:
        assert arena.compare(bot, "easy", deals=3, seed=1, forfeit=True).forfeits == (6, 0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_program_that_fails_on_its_first_request_and_answers_later_only_forfeits(jobs):
    with program("view['seat'] or sys.exit(1)") as bot:
        result, games = games_of(bot, "easy", deals=3, forfeit=True, jobs=jobs)
    assert result.forfeits == (3, 0)
    assert [game.fault is not None for game in games] == [True, False] * 3


def test_a_wrong_answer_or_a_choice_is_an_answer():
    for code, rules in (("answers = ['?']", variants.SCOPA), ("'moves' in message and 1 / 0", CUT)):
        with program(code) as bot:
            result = arena.compare(bot, "easy", rules=rules, deals=3, seed=1, forfeit=True)
        assert result.forfeits == (6, 0)


def test_a_program_that_never_answers_stops_a_long_run_with_no_game_reported():
    games = []
    with program("sys.exit(1)") as bot, pytest.raises(bots.BotError, match="never answered"):
        arena.compare(bot, "easy", deals=10**9, seed=1, forfeit=True, on_game=games.append)
    assert games == []


def test_the_forfeits_of_a_third_bot_are_reported():
    options = {"against": broken, "deals": 2, "seed": 1, "forfeit": True}
    result = arena.compare("medium", "easy", **options)
    assert (result.forfeits, result.against_forfeits) == ((0, 0), 8)
    assert "medium 0, easy 0, broken 8" in str(result)
    table = arena.round_robin(["medium", "easy"], **options)
    assert table.forfeits == {"medium": 0, "easy": 0, "broken": 8}
    assert "broken, which forfeited 8 games" in str(table)
