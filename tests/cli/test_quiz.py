"""`scopa quiz`, the exam at a terminal, and solving a position."""

import re
from random import Random

import pytest

import scopa
from scopa import bots, records, render

POSITION = '[Rules "scopa"] [MoveValues "{}"]\nTable: 7D 5S QH KS\nHand: 7H 4D 2C\n\n'
CLEAR = POSITION.format("7Hx7D +1.5 0, 2C 0 0.1, 4D -0.2 0.1")
CLOSE = POSITION.format("7Hx7D +0.2 0, 2C 0 0.1, 4D -1 0.1")


def test_a_quiz_takes_moves_explains_and_ends_with_a_score(run, tmp_path):
    (tmp_path / "p.txt").write_text(CLEAR + CLOSE + CLEAR)
    result = run("quiz", "p.txt", typed="nonsense\n7co\n4de\n")
    first, second = re.split(r"Question \d", result.out)[1:]
    assert "Right." in first
    assert "secures Settebello" in first
    assert "Likely to follow" in first
    assert "There is a better move." in second
    assert "The four of coins misses the chance to secure Settebello." in second
    assert result.out.endswith("Score: 1 of 2\n")


def test_a_quiz_with_nothing_clear_says_so(run, tmp_path):
    (tmp_path / "p.txt").write_text(CLOSE)
    assert "There is no position here" in run("quiz", "p.txt").out


def test_a_theme_is_kept_to_in_the_players_language(run):
    options = ("--theme", "sweeps", "--questions", "3", "--seed", "1", "--language", "it")
    out = run("quiz", *options, typed="1\n1\n1\n").out
    assert ["scopa" in each for each in out.split("Domanda")[1:]] == [True] * 3
    assert re.search(r"Punteggio: \d su 3", out)


def test_the_count_is_drilled(run):
    options = ("quiz", "--rules", "scopone", "--theme", "count", "--questions", "2", "--seed", "1")
    counts = re.findall(r"Unpaired: ([\d ]+)", run(*options, typed="11\n1\n1\n").out)
    out = run(*options, typed=f"{counts[0].replace(' ', ', ')}\n1 2 3 4 5 6 7 8 9 10\n").out
    assert out.endswith("Score: 1 of 2\n")


def test_a_save_gives_the_mistakes_of_its_own_seat(run, tmp_path):
    state = scopa.new_round(seed=7)
    done = bots.play_round(["master", "random"], state, Random(3))
    (tmp_path / "g.json").write_text(scopa.to_json(done, meta={"seat": 1}))
    out = run("quiz", "g.json", "--questions", "2", typed="1\n1\n").out
    marked = [render.text(d.played) for d in bots.review(done, 1) if d.mark]
    told = re.findall(r"In the game you played (.*)\.", out)
    assert len(told) == 2
    assert set(told) <= set(marked)


def test_leaving_early_still_gives_the_score(run):
    assert run("quiz", "--seed", "1", typed="1\nquit\n").out.endswith(" of 1\n")


def test_the_exam_compares_bots_on_a_users_own_positions(run, tmp_path):
    done = bots.play_round(["easy"] * 2, scopa.new_round(seed=1), Random(1))
    (tmp_path / "g.txt").write_text(records.write(done))
    assert run("review", "g.txt", "--positions", "p.txt").status == 0
    out = run("arena", "--positions", "p.txt", "random", "hard").out
    assert re.search(r"hard gains \+0\.\d+ ± .* over random", out)
    assert run("review", "g.txt", "--positions", "p.txt").status == 1


@pytest.mark.parametrize("option", [("--deals", "5"), ("--matches",), ("--json",)])
def test_an_exam_refuses_the_options_of_games(run, option):
    assert "plays no games" in run("arena", "--exam", "easy", *option).err


def test_a_position_with_every_card_is_solved(run, tmp_path):
    state = list(scopa.replay(bots.play_round(["easy"] * 2, scopa.new_round(seed=1), Random(1))))[
        26
    ]
    shown = ("hands", "table", "piles", "stock", "scopas", "turn", "last_capturer")
    position = scopa.position(**{name: getattr(state, name) for name in shown})
    (tmp_path / "p.txt").write_text(records.write(position))
    out = run("review", "p.txt").out
    assert "With every card known" in out
    assert f"Margin {bots.solve(state)[0].margin:+.2f}." in out
    assert "Best play from there: Seat 1" in out
