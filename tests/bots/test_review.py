import json
import pickle
from itertools import pairwise
from random import Random
from statistics import fmean
from xml.etree import ElementTree

import pytest

import scopa
from scopa import bots, records, variants
from tests.support import after, at, finished, random_steps

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def match():
    return finished(scopa.new_match(seed=5, totals=[6, 6]))


@pytest.fixture(scope="module")
def report(match):
    return bots.review(match, 1, level="expert", effort=0.06)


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
    assert report[0].hints == bots.hints(report[0].view, level="expert", effort=0.06)
    for decision in report:
        margins = {hint.move: hint.margin for hint in decision.hints}
        assert decision.loss == max(margins[decision.best] - margins[decision.played], 0)
    assert any(decision.mark for decision in report)


def test_a_mark_needs_half_of_its_loss_to_be_nearly_certain():
    report = bots.review(finished(scopa.new_round(seed=2)), 0, level="expert", effort=0.04)
    for decision in report:
        is_sure = decision.loss - 1.64 * decision.error >= 0.1
        assert (decision.mark is not None) == (decision.loss >= 0.2 and is_sure)
    assert any(decision.loss >= 0.2 and not decision.mark for decision in report)


def test_the_expert_says_that_it_cannot_judge_long_hands():
    rules = variants.SCOPONE.with_capture(fifteen=True)  # Scopone's maxims are not for this.
    done = bots.play_round(["random"] * 4, scopa.new_round(rules, seed=0), Random(0))
    report = bots.review(done, 3, level="expert", effort=0.2)
    assert not any(decision.is_judged or decision.mark for decision in report[:5])
    assert "too hard to judge" in report[0].hints[0].explain()
    assert "too hard to judge, so they are not marked" in report.explain()


@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_settebello_thrown_away_at_the_end_of_scopone_is_marked(level):
    hands, table, pile = (
        ["AS 2D", "AH 4D", "AD 6S 7D", "AC QC KD"],
        "5S 6D QS KC",
        "3D 3C 4H 4S KH KS",
    )
    rest = scopa.CardSet(scopa.DECK) - scopa.CardSet(" ".join([*hands, table, pile]))
    state = at(hands, table, variants.SCOPONE, piles=[pile, rest], turn=2, last_capturer=3)
    # The expert is only just sure of a mistake here, so it needs more than its usual 50 worlds.
    effort = 4 if level == "expert" else 1
    assert bots.review(after(state, "7D"), 2, level=level)[0].mark is not None
    (decision,) = bots.review(after(state, "7D"), 2, level=level, effort=effort)
    assert decision.mark in ("mistake", "blunder")


def marks_at(totals, seed):
    match = next(m for m in random_steps(scopa.new_match(seed=seed, totals=totals)) if m.rounds)
    return bots.review(match, 0, level="expert", effort=0.1)


def test_a_match_that_is_already_decided_gets_no_marks():
    level, decided = marks_at([0, 0], 5), marks_at([10, -30], 5)
    assert any(decision.mark for decision in level)
    assert not any(decision.mark for decision in decided)
    assert {decision.chance_loss for decision in level} == {None}
    assert max(decision.chance_loss for decision in decided) < 0.02


def test_points_that_are_given_up_to_win_the_match_are_no_mistake():
    match = list(random_steps(scopa.new_match(seed=7, totals=[7, 10]), 7))[28]
    ranked = bots.hints(scopa.observe(match, 0), level="expert")
    greedy = max(ranked, key=lambda hint: hint.margin)
    assert greedy.margin > ranked[0].margin + 0.5
    right, wrong = (
        bots.review(scopa.apply(match, hint.move), 0, level="expert")[-1]
        for hint in (ranked[0], greedy)
    )
    assert (right.mark, wrong.mark, wrong.loss) == (None, "blunder", 0)


def test_a_review_is_told_as_text_or_as_json_in_the_language_of_the_moment():
    report = bots.review(after(at(["7H KS", "2C 3C"], "7D", rest="stock"), "KS"), 0)
    heading, position, *_ = report.explain().splitlines()
    assert heading.startswith("Round 1, play 1. Blunder. The king of swords gives up about ")
    assert position == "Hand: the seven of cups and the king of swords. Table: the seven of coins."
    with scopa.language("it"):
        (data,) = json.loads(report.to_json())["decisions"]
        assert report[0].label == data["label"] != "Blunder"
        assert report[0].explain() in report.explain()
    assert (data["mark"], data["played"], data["best"]) == ("blunder", "KS", "7Hx7D")
    assert data["reasons"] == data["hints"][1]["reasons"]


@pytest.mark.parametrize("level", ["expert", "master"])
def test_leaving_the_settebello_sweep_is_a_blunder(level):
    state = at(["7H KS", "2C 3C"], "7D", rest="stock")
    (bad,), (good,) = (bots.review(after(state, m), 0, level=level) for m in ("KS", "7Hx7D"))
    assert (bad.mark, str(bad.best), bad.win_chance) == ("blunder", "7Hx7D", None)
    assert (good.mark, good.loss, good.best) == (None, 0, good.played)


def test_following_the_hints_loses_nothing():
    def obedient(view, rng):
        return bots.hints(view, level="expert", effort=0.01)[0].move

    done = bots.play_round([obedient, bots.get("easy")], scopa.new_round(seed=1), Random(1))
    assert {decision.loss for decision in bots.review(done, 0, level="expert", effort=0.01)} == {0}


def test_a_seats_own_view_is_enough():
    done = finished(scopa.new_round(seed=2))
    view = scopa.observe(done, 1)
    assert bots.review(view, 1, level="expert", effort=0.005) == bots.review(
        done, 1, level="expert", effort=0.005
    )
    with pytest.raises(scopa.ScopaError, match="not the view of seat 0"):
        bots.review(view, 0)


def test_a_record_is_judged_only_where_it_shows_the_hand():
    state = list(random_steps(scopa.new_round(seed=2)))[9]
    (record,) = records.read(records.write(state))
    first_deal = [
        d for d in bots.review(state, 0, level="expert", effort=0.005) if len(d.view.history) < 6
    ]
    assert list(bots.review(record, 0, level="expert", effort=0.005)) == first_deal != []


def test_progress_counts_every_decision():
    calls = []
    done = finished(scopa.new_round(seed=2))
    report = bots.review(
        done, 0, level="expert", effort=0.001, progress=lambda *call: calls.append(call)
    )
    assert calls == [(n + 1, len(report)) for n in range(len(report))]


def test_the_picture_follows_the_chance_and_keeps_text_as_text(report):
    title = '<script>&"\x1b\ud800'
    picture = ElementTree.fromstring(report.svg(title).encode())
    assert picture.find(f"{SVG}title").text == '<script>&"\ufffd\ufffd'
    spots = picture.find(f"{SVG}polyline").get("points").split()
    heights = [(204 - float(spot.split(",")[1])) / 164 for spot in spots]
    assert heights == pytest.approx([decision.win_chance for decision in report], abs=0.001)


def test_a_narrow_picture_keeps_its_line_inside_and_its_labels_as_large(report):
    narrow, wide = (ElementTree.fromstring(report.svg(width=width)) for width in (300, 900))
    for picture, width in ((narrow, 300), (wide, 900)):
        assert picture.get("viewBox").split()[2] == str(width)
        spots = picture.find(f"{SVG}polyline").get("points").split()
        assert 0.85 * width < max(float(spot.split(",")[0]) for spot in spots) <= width
    sizes = [{text.get("font-size") for text in p.iter(f"{SVG}text")} for p in (narrow, wide)]
    assert sizes[0] == sizes[1] != {None}
    with pytest.raises(scopa.ScopaError, match="width"):
        report.svg(width=299)


def test_a_game_with_no_plays_has_an_empty_review():
    report = bots.review(scopa.new_match(), 0)
    assert (report, report.loss_per_decision) == ((), 0)
    assert ElementTree.fromstring(report.svg()).tag == f"{SVG}svg"


def test_bad_arguments_are_named(match):
    for name, call in {
        "game": lambda: bots.review("game.json", 0),
        "seat": lambda: bots.review(match, 2),
        "level": lambda: bots.review(match, 0, level=3),
        "progress": lambda: bots.review(match, 0, progress=True),
    }.items():
        with pytest.raises(scopa.ScopaError, match=name):
            call()


def test_an_arabic_picture_anchors_its_labels_as_any_other_does(report):
    def labels():
        return list(ElementTree.fromstring(report.svg()).iter(f"{SVG}text"))

    anchors = [label.get("text-anchor") for label in labels()]
    with scopa.language("ar"):
        assert [label.get("text-anchor") for label in labels()] == anchors
        assert {(label.get("direction"), label.text[0]) for label in labels()} == {(None, "\u202b")}
