"""What the commands share: `--rules`, errors, colours and the standard streams."""

import json
import os
import re
import subprocess
import sys

import pytest

import scopa
from scopa import variants
from scopa._cli.terminal import show

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


def test_rules_are_listed_and_described(run):
    assert [line.split()[0] for line in run("rules").out.splitlines()] == list(variants.names())
    assert "matta" in run("rules", "Cirulla").out
    assert "che con essa fanno 11" in " ".join(
        run("rules", "undici", "--language", "it-IT").out.split()
    )
    assert scopa.current_language() == "en"


def test_a_rules_file_serves_as_a_preset_does(run, tmp_path):
    (tmp_path / "club.json").write_text(scopa.to_json(variants.ESCOBA))
    assert run("rules", "club.json") == run("rules", "escoba")
    assert "Escobas" in run("score", "--rules", "club.json", "7D", "rest").out
    (tmp_path / "scopa").write_text(scopa.to_json(variants.ESCOBA))
    assert run("rules", "./scopa") == run("rules", "escoba") != run("rules", "scopa")


def test_a_users_rules_serve_as_a_preset_does(run, house):
    assert "Each king scores a point." in run("rules", "house:RULES").out
    assert "Kings: 4 points to Side 1" in run("score", "--rules", "house:RULES", "7D", "rest").out


def test_a_game_under_a_users_parts_needs_them_named_again(run, house, tmp_path):
    played = run("play", "--rules", "house:RULES", "--save", "g.json", typed="1\n" * 18)
    assert played.out.endswith("scopa play --resume g.json --rules house:RULES\n")
    (tmp_path / "g.txt").write_text(run("record", "g.json", "--rules", "house:RULES").out)
    for command in (["play", "--resume", "g.json"], ["replay", "g.json"], ["replay", "g.txt"]):
        del sys.modules["house"]
        assert "part 'Kings': name the rules that hold it, with --rules" in run(*command).err
        assert "house" not in sys.modules
        assert run(*command, "--rules", "house:RULES").status == 0


def test_the_arena_takes_a_users_bot_and_prints_json(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import scopa\ndef first(view, rng):\n    return scopa.legal_moves(view)[0]\n"
    )
    command = [sys.executable, "-m", "scopa", "arena", "mine:first", "hard", "--json"]
    result = json.loads(subprocess.check_output([*command, "--deals", "40", "--jobs", "2"]))
    assert result["ranking"] == ["hard", "mine:first"]
    assert result["comparisons"][0]["rounds"] == 80


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rules", "cirula"], "did you mean cirulla"),
        (["rules", "--players", "4"], "name a preset"),
        (["rules", "--language", "de"], "the language must be"),
        (["rules", "absent.json"], "absent.json: No such file"),
        (["rules", "taken.json"], "not JSON"),
        (["rules", "house:NUMBER"], "must be a scopa.Rules"),
        (["rules", "house:ABSENT"], "cannot load house:ABSENT"),
        (["play", "--players", "5"], "do not deal evenly"),
        (["play", "--seat", "2"], "seat"),
        (["play", "--save", "taken.json"], "already exists"),
        (["play", "--save", "no/dir.json"], "cannot save"),
        (["play", "--resume", "taken.json"], "not JSON"),
        (["play", "--resume", "taken.json", "--rules", "escoba"], "has its own rules"),
        (["play", "--resume", "taken.json", "--deck", "french"], "leave out --deck"),
        (["play", "--rules", "house:RULES", "--level", "master"], "use --level expert"),
        (["replay", "absent.json"], "absent.json"),
        (["arena", "hard", "nowhere:bot"], "cannot load nowhere:bot"),
        (["arena", "hard", "operator:add"], "view saved in scopa-bot-error"),
        (["dance"], "No such command"),
    ],
)
def test_errors_are_one_line_and_lose_nothing(run, house, tmp_path, arguments, cause):
    (tmp_path / "taken.json").write_text("precious")
    result = run(*arguments)
    assert result.status != 0
    assert (len(result.err.splitlines()), result.out) == (1, "")
    assert cause in result.err
    assert (tmp_path / "taken.json").read_text() == "precious"


def test_cards_are_coloured_by_suit(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    show("7de × 2co+Ses Rba 7♦ 7dead code")
    coloured = re.findall(r"\x1b\[1;(\d+)m(.*?)\x1b", capsys.readouterr().out)
    assert coloured == [("33", "7de"), ("31", "2co"), ("94", "Ses"), ("32", "Rba"), ("31", "7♦")]


def shell(line, **variables):
    command = ["sh", "-c", f'"$0" -m scopa {line}', sys.executable]
    environment = {**os.environ, **variables}
    return subprocess.run(command, input="", capture_output=True, text=True, env=environment)


@posix
def test_a_sign_that_the_output_lacks_is_never_written_as_another_card():
    shown = shell("play --seed 7 --rules chkobba", PYTHONIOENCODING="ascii").stdout
    assert r"J\N{BLACK HEART SUIT}" in shown
    assert "JH" not in shown


@posix
@pytest.mark.parametrize(
    ("line", "status", "error"),
    [
        ("play <&-", 0, ""),
        ("score <&-", 1, "scopa: standard input is closed: give the piles as arguments\n"),
        ("score -f - <&-", 1, "scopa: standard input is closed: give the piles as arguments\n"),
        ("rules >&-", 1, "scopa: standard output is closed\n"),
        ("rules >/dev/full", 1, "scopa: [Errno 28] No space left on device\n"),
        ("arena easy easy --deals 2 2>&-", 0, ""),
    ],
)
def test_closed_and_full_streams_give_no_traceback(line, status, error):
    result = shell(line)
    assert (result.returncode, result.stderr) == (status, error)
