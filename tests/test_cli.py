import io
import json
import shutil
import subprocess
import sys

import pytest

import scopa
from scopa._cli import main


@pytest.fixture
def run(tmp_path):
    def run(*arguments, typed=""):
        command = [sys.executable, "-X", "utf8", "-m", "scopa", *arguments]
        return subprocess.run(
            command, input=typed, capture_output=True, encoding="utf-8", cwd=tmp_path, check=False
        )

    return run


def load(path):
    return scopa.from_json(path.read_bytes(), expect=scopa.MatchState)


@pytest.mark.parametrize(
    "options", [[], ["--rules", "cirulla", "--players", "6", "--seat", "3", "--deck", "spanish"]]
)
def test_a_whole_match_can_be_played_and_replayed(run, tmp_path, options):
    played = run("play", "--seed", "1", "--save", "game.json", *options, typed="1\n" * 999)
    assert (played.returncode, played.stderr) == (0, "")
    assert "won the match" in played.stdout
    assert "\x1b" not in played.stdout
    assert load(tmp_path / "game.json").is_over
    assert "won the match" in run("replay", "game.json", "--seat", "0").stdout
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_typos_ask_again_and_undo_goes_back(run, tmp_path):
    played = run(
        "play",
        "--seed",
        "1",
        typed="99\n8d\n²\nundo\nhint\n1\nundo\nsave\nsave no/dir.json\nsave g.json\n",
    )
    for words in (
        "Choose a number",
        "has no '8'",
        "nothing to undo",
        "Name a file",
        "cannot save",
        "--resume g.json",
    ):
        assert words in played.stdout
    assert (played.returncode, load(tmp_path / "g.json")) == (0, scopa.new_match(seed=1))


def test_a_resumed_match_goes_on_as_if_unbroken(run, tmp_path):
    run("play", "--seed", "1", "--level", "easy", "--save", "whole.json", typed="1\n" * 6)
    run("play", "--seed", "1", "--level", "easy", "--save", "split.json", typed="1\n" * 3)
    run("play", "--seed", "1", "--level", "easy", "--resume", "split.json", typed="1\n" * 3)
    assert load(tmp_path / "split.json") == load(tmp_path / "whole.json")
    assert load(tmp_path / "split.json").move_count == 12


def test_the_level_does_not_apply_to_the_partner():
    from scopa._cli.play import _Game

    match = scopa.new_match(scopa.variants.SCOPONE)
    easy, expert = (_Game(match, 0, level, None, None).bots for level in ("easy", "expert"))
    assert [a is b for a, b in zip(easy[1:], expert[1:], strict=True)] == [False, True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_piles_are_scored_from_a_file(run, tmp_path, encoding):
    (tmp_path / "piles.txt").write_bytes(
        "# tonight\r\n[red]Us: 7♦, 7h; 6s\r\n\r\nThem: rest\r\n".encode(encoding)
    )
    assert "Total: [red]Us 2, Them 3" in run("score", "-f", "piles.txt", "--scopas", "1,0").stdout


def test_the_arena_takes_a_users_bot_and_prints_json(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import scopa\ndef first(view, rng):\n    return scopa.legal_moves(view)[0]\n"
    )
    result = json.loads(
        run("arena", "mine:first", "hard", "--deals", "40", "--jobs", "2", "--json").stdout
    )
    assert result["ranking"] == ["hard", "mine:first"]
    assert result["comparisons"][0]["rounds"] == 80


def test_rules_are_listed_and_described(run):
    assert [line.split()[0] for line in run("rules").stdout.splitlines()] == list(
        scopa.variants.names()
    )
    assert "matta" in run("rules", "Cirulla").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rules", "cirula"], "did you mean cirulla"),
        (["play", "--players", "5"], "do not deal evenly"),
        (["play", "--save", "taken.json"], "already exists"),
        (["play", "--resume", "taken.json"], "not JSON"),
        (["play", "--rules", "cirulla", "--level", "master"], "use --level expert"),
        (["replay", "absent.json"], "absent.json"),
        (["score", "7D 7H", "7H"], "7H is in the piles of Side 0 and Side 1"),
        (
            ["score", "--deck", "italian", "Us: 7b", "Them: 7b"],
            "sette di bastoni is in the piles of Us",
        ),
        (["score", "--deck", "italian", "7c 7c", "rest"], "sette di coppe is named twice"),
        (["score", "--deck", "italian", "1d", "1c"], "no pile has asso di spade, asso di bastoni"),
        (["rules", "--players", "4"], "name a preset"),
        (["score", "8D", "rest"], "pile 1"),
        (["arena", "hard", "nowhere:bot"], "cannot load nowhere:bot"),
        (["arena", "hard", "operator:add"], "view saved in scopa-bot-error"),
        (["dance"], "No such command"),
    ],
)
def test_errors_are_one_line_and_lose_nothing(run, tmp_path, arguments, cause):
    (tmp_path / "taken.json").write_text("precious")
    result = run(*arguments)
    assert result.returncode != 0
    assert (len(result.stderr.splitlines()), result.stdout) == (1, "")
    assert cause in result.stderr
    assert (tmp_path / "taken.json").read_text() == "precious"


def test_suits_become_letters_where_the_output_has_no_signs(run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "table AD 5S QH KS" in run("play", "--seed", "7", "--deck", "french").stdout


def test_scoring_says_how_it_read_the_letter_c(run):
    assert "C was read as bastoni" in run("score", "7d 7c", "rest").stdout
    assert (
        "sette di denari 21 + sette di coppe 21 = 42"
        in run("score", "7d 7c", "rest", "--deck", "italian").stdout
    )


def test_a_bad_file_name_does_not_end_the_match(run, tmp_path):
    names = ["~nobody-at-all/game.json", "x" * 300, "a\0b", '"my game.json"']
    played = run("play", "--seed", "1", typed="".join(f"save {name}\n" for name in names))
    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.count("cannot save") == 3
    assert "--resume 'my game.json'" in played.stdout
    assert not load(tmp_path / "my game.json").is_over


def test_the_match_goes_on_when_its_folder_vanishes(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "stick"
    folder.mkdir()

    def typing():
        shutil.rmtree(folder)
        yield from ("1", f"save {tmp_path / 'safe.json'}", "quit")

    lines = typing()
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    assert main.run(["play", "--seed", "1", "--save", str(folder / "game.json")]) == 0
    assert "To save elsewhere" in capsys.readouterr().out
    assert load(tmp_path / "safe.json").move_count == 2


def test_scoring_at_a_terminal_asks_for_declarations(monkeypatch, capsys):
    typed = io.StringIO("7D 7H\nrest\n1\n1,0\n13,0\n")
    typed.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", typed)
    assert main.run(["score", "--rules", "cirulla"]) == 0
    assert "Total: Side 0 15," in capsys.readouterr().out
