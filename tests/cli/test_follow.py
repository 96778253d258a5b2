"""`scopa follow`, typed as at a table."""

from itertools import pairwise
from random import Random

import pytest

import scopa
from scopa import bots, records, variants
from tests.records.samples import one

CIRULLA = variants.CIRULLA.replace(players=2)
LOW_HAND = "JD JH QS KS|KDxKS|2D|JSxJD|3D|QDxQS|"  # Seat 1 holds 2D 3D 4D, which is to declare.


@pytest.fixture
def follow(run, tmp_path):
    def follow(lines, *options):
        result = run("follow", "g.txt", *options, typed=lines.replace("|", "\n") + "\n")
        assert result.status == 0, result.err
        return result.out, one((tmp_path / "g.txt").read_text(encoding="utf-8"))

    return follow


def moves(record):
    return " ".join(str(play.move) for play in record.game.round.history)


def as_typed(match):
    """The lines of someone who hears each declaration, and types each play in full."""
    for played in match.rounds:
        yield str(played._opening.dealt_table)
        for before, after in pairwise(scopa.replay(played)):
            for shown in after.declarations[len(before.declarations) :]:
                yield f"declare {shown.cards}"
            if after.plays_made > before.plays_made:
                move = after.history[-1].move
                yield str(move) if move.captures else f"lay {move}"
            elif before.phase == "cut":
                yield after.chosen[-1].choice.name


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (CIRULLA, "--rules cirulla --players 2"),
        (
            variants.CIRULLA.with_declarations(optional=True),
            "--rules cirulla --with optional-declarations",
        ),
        (variants.SCOPONE_SCIENTIFICO, "--rules scopone-scientifico"),
        (variants.ESCOBA, "--rules escoba"),
        (variants.SCOPA.with_deal(cut=True), "--with cut"),
    ],
)
def test_a_whole_match_comes_to_the_same_score(follow, rules, options):
    rules = rules.replace(style="french")
    match = bots.play_match(["medium"] * rules.players, scopa.new_match(rules, seed=5), Random(1))
    lines = list(as_typed(match))[not rules.deal.table :]
    half = len(lines) // 2
    first, _ = follow("|".join(lines[:half]), *options.split(), "--deck", "french")
    second, record = follow("|".join(lines[half:]), "--deck", "french")
    assert (record.totals, record.game.winner) == (match.totals, match.winner)
    assert (first + second).count("Total:") == len(match.rounds)


def test_a_hint_asks_for_the_hand_and_the_record_keeps_it(follow):
    out, record = follow("7D 5S QH KS|hint|7H 2S 3S|7H")
    assert out.index("7co × 7de") < out.index("Margin")
    assert record.view.hand == scopa.CardSet("2S 3S")
    assert "not your turn" in follow("hint")[0]


def test_it_asks_only_when_a_card_could_mean_several_moves(follow):
    out, record = follow("AD 2S 3H 4S|5D|2|7c|2")
    assert moves(record) == "5Dx2S+3H 7H"
    assert out.count("  1) ") == 2


def test_the_cards_out_leave_out_the_hand(follow):
    out, _ = follow("AD 5S QH KS|hand 2D 3D 4D|out")
    assert "  5de 6de 7de Fde Cde Rde\n" in out


def test_undo_goes_back_a_step_even_after_a_crash(follow):
    assert moves(follow("AD 5S QH KS|4D|2H|out|xyz|3S|undo|undo|2S")[1]) == "4D 2S"
    assert moves(follow("undo")[1]) == "4D"
    assert "nothing to undo" in follow("undo|undo")[0]


@pytest.mark.parametrize(
    ("mend", "expected", "dropped"),
    [
        ("mend 1 3D", "3D 2H 7Sx2H+5S 4H", None),
        ("mend 2 2S; JD", "4D 2S JD 7Sx2S+5S 4Hx4D", None),
        ("mend 2 -", "4D 7S 4Hx4D", None),
        ("mend 1 7S", "7S 2H", "7sp × 2co+5sp, 4co × 4de"),
        ("table KD 5S QH KS|undo|mend 9 3D|mend 1 KS", "4D 2H 7Sx2H+5S 4Hx4D", None),
    ],
)
def test_mending_keeps_the_later_plays_that_still_fit(follow, mend, expected, dropped):
    out, record = follow(f"QD 5S QH KS|4D|2H|7S|4H|{mend}")
    assert moves(record) == expected
    assert (f"type them again: {dropped}" in out) == bool(dropped)


def test_an_overlooked_capture_is_pointed_at_and_can_be_recorded(follow):
    out, record = follow("KH QS QC 7S|5D|5HxKH|mend 1 lay 5D|5HxKH|3D", "--rules", "escoba")
    assert "Play 1 was 5or × Rco. If that capture was overlooked, type: mend 1 lay 5or" in out
    assert moves(record) == "5D 5HxKH 3Dx5D+7S"
    assert moves(follow("6Dx9S|lay 6H|undo")[1]).endswith("3Dx5D+7S")


@pytest.mark.parametrize(("answer", "points"), [("yes", [3]), ("no", [])])
def test_a_declaration_that_was_not_typed_is_asked_about(follow, answer, points):
    out, record = follow(f"{LOW_HAND}4D|{answer}", "--rules", "cirulla", "--players", "2")
    assert "Was 2♦ 3♦ 4♦ declared?" in out
    assert [shown.points for shown in record.game.round.declarations] == points
    assert record.game.round.plays_made == 6


def test_a_declaration_can_be_typed_late_or_out_of_turn(follow):
    options = ("--rules", "cirulla", "--players", "2", "--names", "Anna,Bruno")
    out, record = follow(f"{LOW_HAND}declare 5H|declare bruno: 4D", *options)
    assert "is no hand to declare" in out
    assert str(record.game.round.declarations[0].cards) == "2D 3D 4D"


def test_what_else_is_in_the_file_is_kept(follow, tmp_path):
    text = 'Sunday\n[Rules "scopa"]\n[Event "club"]\nTable: AD 5S QH KS\n4D {why?} 2H {oh}\n'
    (tmp_path / "g.txt").write_text(text)
    _, record = follow("undo")
    assert (record.tags["Event"], dict(record.comments)) == ("club", {1: "why?\noh"})
    assert (tmp_path / "g.txt").read_text().startswith("Sunday\n")


@pytest.mark.parametrize("text", ["my shopping list", records.write(scopa.new_round(seed=1)) * 2])
def test_another_file_is_left_alone(run, tmp_path, text):
    (tmp_path / "g.txt").write_text(text)
    assert run("follow", "g.txt", typed="4D\n").status == 1
    assert (tmp_path / "g.txt").read_text() == text


def test_with_no_file_named_it_makes_one_in_the_players_language(run, tmp_path):
    out = run("follow", "--language", "it", typed="Ade 5sp Cco Rsp\nil quattro di denari\n").out
    (path,) = tmp_path.glob("scopa-*.txt")
    assert f"trascritta in {path.name}" in out
    assert moves(one(path.read_text())) == "4D"
