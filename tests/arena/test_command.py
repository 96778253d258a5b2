import json
import shlex
import signal
import subprocess
import sys
from random import Random

import pytest

import scopa
from scopa import bots, records
from scopa._cli.main import run as run_command
from scopa.arena import compare
from tests.processes import in_session, needs_proc, soon

SCOPA = [sys.executable, "-m", "scopa"]
BOTS = """
import sys
def leaves(view, rng):
    sys.exit(0)
"""


@pytest.fixture
def arena(tmp_path, monkeypatch, capsys):
    (tmp_path / "arena_guests.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def run(*arguments):
        status = run_command(["arena", "--deals", "2", *arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run


def test_a_team_with_a_program_in_it_plays_and_is_recorded(arena, tmp_path):
    program = shlex.join([*SCOPA, "engine", "medium"])
    result = arena(f"{program} + easy", "hard", "--rules=scopone", "--json", "--records=games.txt")
    assert set(json.loads(result.stdout)["ratings"]) == {f"{program} + easy", "hard"}
    games = list(records.read((tmp_path / "games.txt").read_text()))
    assert [game.tags["Seat0"] for game in games] == [program, "hard", "easy", "hard"]
    assert all(game.game.is_over for game in games)


def test_a_bot_that_exits_is_an_error_or_a_forfeit(arena):
    result = arena("arena_guests:leaves", "easy")
    assert (result.returncode, result.stdout) == (1, "")
    assert "called sys.exit(0)" in result.stderr
    result = arena("arena_guests:leaves", "easy", "--forfeit")
    assert "arena_guests:leaves 4, easy 0" in result.stdout
    assert result.stderr.count("called sys.exit(0)") == 1


def write_program(path, place="0", setup=""):
    """A program that plays the legal move at that place, which may be any expression."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        f"#!{sys.executable} -IS\nimport json, sys, time\n{setup}\n"
        "for message in map(json.loads, sys.stdin):\n"
        f"    if 'moves' in message: print(message['moves'][{place}], flush=True)\n"
    )
    path.chmod(0o755)


def margin(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["comparisons"][0]["margin"]


def first_against_last():
    first, last = (lambda view, rng, n=n: scopa.legal_moves(view)[n] for n in (0, -1))
    expected = compare(first, last, deals=2, seed=0).margin
    assert expected != 0
    return expected


@needs_proc
def test_a_command_that_is_also_a_files_name_must_say_which_is_meant(arena, tmp_path):
    write_program(tmp_path / "bot", "0")
    for name in ("bot 2", "bot+easy"):
        write_program(tmp_path / name, "-1")
    for text in ("./bot 2", "./bot 2 --quick", "env ./bot 2", "./bot+easy"):
        assert "could be one file or several words" in arena(text, "easy").stderr
    advice = arena("./bot 2", "easy").stderr
    file, words = advice.split('"')[1::2]
    assert margin(arena(words, file, "--json", "--forgetful")) == first_against_last()


@needs_proc
def test_each_program_may_have_its_folder_and_time_to_load(arena, tmp_path):
    for folder, place in (("old", "0"), ("new", "-1")):
        write_program(tmp_path / folder / "bot", "n", "time.sleep(1.2); n = int(open('n').read())")
        (tmp_path / folder / "n").write_text(place)
    both = ["./bot", "./bot", "--json", "--seconds=1", "--forgetful"]
    assert "no answer within 1 s" in arena(*both, "--cwd=old").stderr
    assert margin(arena(*both, "--start-seconds=30", "--cwd=new")) == 0
    each = arena(*both, "--start-seconds=30", "--cwd=old", "--cwd=new", "-j2")
    assert margin(each) == first_against_last()


def test_a_view_that_cannot_be_saved_does_not_hide_the_bots_error(arena, tmp_path):
    arena("arena_guests:leaves", "easy")
    (saved,) = tmp_path.glob("scopa-bot-error-*.json")
    saved.unlink()
    saved.mkdir()
    error = arena("arena_guests:leaves", "easy").stderr
    assert "called sys.exit(0)" in error
    assert "view not saved" in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["./c++/missing", "easy"], "./c++/missing at seat 0 could not be started"),
        (["./missing", "easy", "--forfeit"], "./missing at seat 0 could not be started"),
        (["./missing", "easy", "--forfeit", "-j2"], "could not be started"),
        (["./bot", "easy", "--cwd=nowhere"], "does not exist"),
        (["./bot", "easy", "--cwd=.", "--cwd=."], "there are 1"),
        (["easy", "easy", "--cwd=."], "there are 0"),
        (["./bot", "easy", "--start-seconds=-1"], "start_seconds must be"),
        (["node 'bot.js", "easy"], "cannot read the command"),
        (["node bot.js", "easy", "--seconds=nan"], "seconds must be"),
        (["easy+hard", "easy"], "1 here, not 2"),
        (["easy+", "easy"], "'easy+'"),
        (["easy", "easy", "--jobs=99999"], "jobs must be"),
        (["easy", "easy", "--records=arena_guests.py"], "already exists"),
        (["easy", "easy", "--records=nowhere/games.txt"], "No such file"),
    ],
)
def test_an_error_names_its_cause_and_leaves_files_alone(arena, tmp_path, arguments, cause):
    result = arena("--records=games.txt", *arguments)
    assert result.returncode != 0
    assert cause in result.stderr
    assert (tmp_path / "arena_guests.py").read_text() == BOTS
    assert not (tmp_path / "games.txt").exists()


@needs_proc
@pytest.mark.parametrize(("ending", "jobs"), [("SIGINT", "1"), ("SIGTERM", "2")])
def test_an_interrupted_run_keeps_its_games_and_reports_them(tmp_path, ending, jobs):
    path, number = tmp_path / "games.txt", signal.Signals[ending]
    with subprocess.Popen(
        [
            *SCOPA,
            "arena",
            "easy",
            "random",
            "--deals=999999",
            "--json",
            "-j",
            jobs,
            "--records",
            path,
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        soon(lambda: path.exists() and path.stat().st_size > 3000, 60)
        run.send_signal(number)
        output, errors = run.communicate(timeout=60)
    report = json.loads(output)
    deals = report["comparisons"][0]["deals"]
    assert (run.returncode, report["complete"]) == (128 + number, False)
    assert errors == f"scopa: interrupted after {deals} of 999999 deals\n"
    assert 0 <= len(list(records.read(path.read_text()))) - 2 * deals <= 2
    assert soon(lambda: not in_session(run.pid))


def engine(*lines):
    text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
    return subprocess.run(
        [*SCOPA, "engine", "random"], input=text, capture_output=True, text=True, timeout=60
    )


def test_the_engine_answers_only_requests_for_a_move_and_repeats_itself():
    view = scopa.observe(scopa.new_round(scopa.variants.SCOPONE, seed=1), 0)
    requests = [{"type": "move", "view": scopa.to_dict(view), "seed": seed} for seed in range(5)]
    result = engine({"type": "hello", "version": 1}, "", {"type": "chat"}, *requests)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.split() == [str(bots.get("random")(view, Random(n))) for n in range(5)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7D", "not JSON"),
        ({"type": "hello", "version": 3}, "only versions 1 to 2"),
        ({"type": "move", "view": {}}, "not a scopa document"),
    ],
)
def test_the_engine_refuses_what_it_cannot_answer(line, cause):
    result = engine({"type": "chat"}, line)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("scopa: line 2: ")
    assert cause in result.stderr


def test_the_command_stops_early_against_a_third_bot_and_says_what_follows():
    options = ["--against", "easy", "--resolution", "0.2", "--adjust-luck"]
    command = [sys.executable, "-X", "utf8", "-m", "scopa", "arena", "medium", "random", *options]
    first, *_, last = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert first.startswith("medium and random, against easy: 30 deals")
    assert last.startswith("medium does better than random against easy, by ")
