import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import scopa
from scopa import records
from tests.choices import CALLING_OUT, CLAIM
from tests.support import random_steps

BLUNDER = """[Rules "scopa"] [Seat0 "Ada [/b]"] [Totals "9 9"]
Table: 7D QH JS JC
KS 7Sx7D 3C AH 7H 6H
"""
ADVICE = '[Rules "scopa"]\nTable: 7D 7S QH JS\nHand: 7H KS 2C\n'


def test_a_record_is_reviewed_with_marks_reasons_and_a_picture(run):
    Path("game.txt").write_text(BLUNDER)
    status, out, err = run("review", "game.txt", "--level=expert", "--picture=chance.svg")
    assert (status, err) == (0, "")
    assert "Ada [/b], as judged by expert" in out
    assert "Seat 1, as judged by expert" in out
    assert "Better: 7co × 7de" in out
    assert "The king of swords misses the chance to secure Settebello" in " ".join(out.split())
    assert out.count("Loss per decision") == 2
    assert ElementTree.parse("chance.svg").getroot().tag.endswith("svg")
    assert "already exists" in run("review", "game.txt", "--picture=chance.svg").err


@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_record_that_ends_with_a_hand_gets_advice(run, level):
    Path("now.txt").write_text(ADVICE)
    options = ["--level=expert"] if level == "expert" else []
    status, out, _ = run("review", "now.txt", *options)
    assert status == 0
    assert out.split(f"Advice from {level}\n")[1].startswith("7co × 7de")


def test_a_save_under_ones_own_rules_is_reviewed_by_the_expert(run, house, tmp_path):
    sys.path.insert(0, str(tmp_path))
    state = list(random_steps(scopa.new_round(__import__("house").RULES, seed=1)))[2]
    Path("save.json").write_text(scopa.to_json(state))
    status, out, _ = run("review", "save.json", "--rules=house:RULES", "--seat=1")
    assert status == 0
    assert "Seat 1, as judged by expert" in out
    assert "over 1 decision." in out
    assert "Seat 0" not in out
    assert "expert" in run("review", "save.json", "--rules=house:RULES", "--level=master").err


def test_one_game_of_several_can_be_chosen(run):
    Path("two.txt").write_text(records.write(scopa.new_round(seed=1)) + "\n" + ADVICE)
    assert "Advice" not in run("review", "two.txt", "--level=expert", "--game=1").out
    assert "Advice" in run("review", "two.txt", "--level=expert", "--game=2").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.txt"], "gone.txt"),
        (["now.txt", "--seat=2"], "0 to 1"),
        (["now.txt", "--game=2"], "2"),
    ],
)
def test_faults_are_one_line(run, arguments, cause):
    Path("now.txt").write_text(ADVICE)
    status, out, err = run("review", *arguments, "--level=expert")
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_false_claim_is_told_as_a_blunder(run):
    Path("game.json").write_text(
        scopa.to_json(scopa.apply(scopa.new_match(CALLING_OUT, seed=1), CLAIM))
    )
    status, out, _ = run("review", "game.json", "--seat=0")
    assert status == 0
    assert "Blunder. Claiming the match gives up" in out
