import os
import subprocess
import sys
import time

import pytest

import scopa
from scopa import records, variants

SHORT = """Sunday's games
[Rules "scopa"]
[Seat0 "Anna"]
[Seat1 "Bo\\u001b[2J"]
Table: AD 5S QH KS
4D 6HxAD+5S {too greedy?}
"""


def played_out(game):
    while not game.is_over:
        moves = scopa.legal_moves(game)
        game = scopa.apply(game, moves[0]) if moves else scopa.next_round(game)
    return game


def told(output):
    return [line for line in output.splitlines() if line.endswith((".", "!"))]


def test_a_save_and_its_record_are_told_alike(run, tmp_path):
    match = played_out(scopa.new_match(variants.CIRULLA.replace(players=2), seed=3))
    (tmp_path / "g.json").write_text(scopa.to_json(match))
    record = run("record", "g.json").out
    assert record == records.write(match)
    (tmp_path / "g.txt").write_text(record, encoding="utf-16")
    from_save = run("replay", "g.json", "--seat", "1").out
    assert "won the match" in from_save
    assert run("replay", "g.txt", "--seat", "1").out.endswith(from_save)


def test_a_record_shows_a_hand_only_when_asked(run, tmp_path):
    state = scopa.new_round(seed=1)
    (tmp_path / "g.json").write_text(scopa.to_json(state))
    assert "Hand:" not in run("record", "g.json").out
    assert f"Hand: {state.hands[0]}" in run("record", "g.json", "--hand").out


def test_names_and_comments_are_told_as_text(run, tmp_path):
    (tmp_path / "g.txt").write_text("{first} \n" + SHORT.partition("\n")[2])
    shown = run("replay", "g.txt").out
    assert "Anna played the four of coins.\nBo\ufffd[2J played the six of cups" in shown
    assert shown.endswith("five of swords.\n  too greedy?\nThe game is not finished.\n")
    assert "\n  first\nAnna played" in shown


def test_only_known_hands_are_shown(run, tmp_path):
    (tmp_path / "g.txt").write_text(SHORT + "Hand: 4C KD\n")
    ours, theirs = (run("replay", "g.txt", "--seat", seat).out for seat in "01")
    assert (ours.count("Stock:"), theirs.count("Stock:")) == (2, 1)
    assert "4ba Rde" in theirs


def test_a_file_may_hold_many_games(run, tmp_path):
    games = [played_out(scopa.new_round(seed=seed)) for seed in range(3)]
    (tmp_path / "g.txt").write_text("\n".join(map(records.write, games)))
    each = [run("replay", "g.txt", "--game", number).out for number in "123"]
    assert each[1].startswith("Game 2\n")
    assert len({tuple(told(one)) for one in each}) == 3
    assert run("replay", "g.txt").out == "\n".join(each)
    assert "has no game 4" in run("replay", "g.txt", "--game", "4").err


@pytest.mark.parametrize("command", [["replay"], ["review", "--level=expert", "--seat=1"]])
@pytest.mark.parametrize("bad", [SHORT + "KDxQH\n", SHORT.replace('"scopa"', "scopa")])
def test_a_bad_game_keeps_its_number_and_spoils_no_other(run, tmp_path, command, bad):
    good = SHORT + "Hand: 4C KD\n"
    (tmp_path / "g.txt").write_text(good + bad.partition("\n")[2] + good.partition("\n")[2])
    first, second, third = (run(*command, "g.txt", "--game", number) for number in "123")
    assert [(one.status, one.err) for one in (first, third)] == [(0, "")] * 2
    assert "Game 3" in third.out
    assert (second.status, second.out, second.err.count("g.txt: line ")) == (1, "", 1)
    whole = run(*command, "g.txt")
    assert (whole.status, whole.err) == (1, second.err)
    assert whole.out.split() == (first.out + third.out).split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no game"),
        ('{"format": "scopa"', "not JSON"),
        ('```json\n{\n "format": "scopa"', "not JSON"),
        (SHORT + "KDxQH", "line 7, round 1"),
        ("precious", "expected a tag"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(run, tmp_path, text, cause):
    (tmp_path / "g.txt").write_text(text)
    refused = run("replay", "g.txt")
    assert refused.status == 1
    assert cause in refused.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("key", "status"), [(b"\x03", 130), (b"q", 0)])
def test_stepping_can_be_stopped(tmp_path, key, status):
    import termios

    (tmp_path / "g.json").write_text(scopa.to_json(played_out(scopa.new_round(seed=1))))
    keyboard, terminal = os.openpty()
    command = [sys.executable, "-m", "scopa", "replay", "g.json", "--step"]
    process = subprocess.Popen(command, cwd=tmp_path, stdin=terminal, stdout=terminal)
    try:
        deadline = time.monotonic() + 60
        while process.poll() is None and time.monotonic() < deadline:
            _, _, _, modes, *_ = termios.tcgetattr(terminal)
            if not modes & termios.ICANON:  # It is waiting for a key.
                os.write(keyboard, key)
                break
            time.sleep(0.05)
        assert process.wait(timeout=30) == status
    finally:
        process.kill()
        os.close(keyboard)
        os.close(terminal)
