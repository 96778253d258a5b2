import pickle
from itertools import pairwise
from random import Random
from statistics import fmean
from xml.etree import ElementTree

import pytest

import scopa
from scopa import bots, records
from tests.support import after, at, finished, random_steps

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def match():
    return finished(scopa.new_match(seed=5, totals=[6, 6]))


@pytest.fixture(scope="module")
def report(match):
    return bots.review(match, 1, iterations=60)


def test_there_is_one_decision_for_each_unforced_play(match, report):
    steps = list(scopa.replay(match))
    expected = [
        (len(before.rounds), scopa.observe(before, 1), following.round.history[-1].move)
        for before, following in pairwise(steps)
        if before.round.turn == 1 and len(scopa.legal_moves(before)) > 1
    ]
    assert len(match.rounds) > 1
    assert [(d.round_index, d.view, d.played) for d in report] == expected
    assert report.loss_per_decision == fmean(d.loss for d in report) > 0.05
    assert pickle.loads(pickle.dumps(report)).loss_per_decision == report.loss_per_decision


def test_losses_come_from_the_hints_and_marks_only_beyond_the_noise(report):
    assert report[0].hints == bots.hints(report[0].view, iterations=60)
    for decision in report:
        margins = {hint.move: hint.margin for hint in decision.hints}
        assert decision.loss == max(margins[decision.best] - margins[decision.played], 0)
        assert (decision.mark is not None) == (0.2 <= decision.loss > 3 * decision.error)
    assert any(decision.mark for decision in report)
    assert any(decision.loss >= 0.2 and not decision.mark for decision in report)


@pytest.mark.parametrize("level", ["expert", "master"])
def test_leaving_the_settebello_sweep_is_a_blunder(level):
    state = at(["7H KS", "2C 3C"], "7D", rest="stock")
    (bad,), (good,) = (bots.review(after(state, m), 0, level=level) for m in ("KS", "7Hx7D"))
    assert (bad.mark, str(bad.best), bad.win_chance) == ("blunder", "7Hx7D", None)
    assert (good.mark, good.loss, good.best) == (None, 0, good.played)


def test_following_the_hints_loses_nothing():
    def obedient(view, rng):
        return bots.hints(view, iterations=10)[0].move

    done = bots.play_round([obedient, bots.get("easy")], scopa.new_round(seed=1), Random(1))
    assert {decision.loss for decision in bots.review(done, 0, iterations=10)} == {0}


def test_a_seats_own_view_is_enough():
    done = finished(scopa.new_round(seed=2))
    view = scopa.observe(done, 1)
    assert bots.review(view, 1, iterations=5) == bots.review(done, 1, iterations=5)
    with pytest.raises(scopa.ScopaError, match="not the view of seat 0"):
        bots.review(view, 0)


def test_a_record_is_judged_only_where_it_shows_the_hand():
    state = list(random_steps(scopa.new_round(seed=2)))[9]
    (record,) = records.read(records.write(state))
    first_deal = [d for d in bots.review(state, 0, iterations=5) if len(d.view.history) < 6]
    assert list(bots.review(record, 0, iterations=5)) == first_deal != []


def test_progress_counts_every_decision():
    calls = []
    done = finished(scopa.new_round(seed=2))
    report = bots.review(done, 0, iterations=1, progress=lambda *call: calls.append(call))
    assert calls == [(n + 1, len(report)) for n in range(len(report))]


def test_the_picture_follows_the_chance_and_keeps_text_as_text(report):
    title = '<script>&"\x1b\ud800'
    picture = ElementTree.fromstring(report.svg(title).encode())
    assert picture.find(f"{SVG}title").text == '<script>&"\ufffd\ufffd'
    spots = picture.find(f"{SVG}polyline").get("points").split()
    heights = [(204 - float(spot.split(",")[1])) / 164 for spot in spots]
    assert heights == pytest.approx([decision.win_chance for decision in report], abs=0.001)


def test_a_game_with_no_plays_has_an_empty_review():
    report = bots.review(scopa.new_match(), 0)
    assert (report, report.loss_per_decision) == ((), 0)
    assert ElementTree.fromstring(report.svg()).tag == f"{SVG}svg"


def test_bad_arguments_are_named(match):
    for name, call in {
        "game": lambda: bots.review("game.json", 0),
        "seat": lambda: bots.review(match, 2),
        "level": lambda: bots.review(match, 0, level=None),
        "progress": lambda: bots.review(match, 0, progress=True),
    }.items():
        with pytest.raises(scopa.ScopaError, match=name):
            call()
