import gc
import json
import os
import pickle
import signal
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import scopa
from scopa import arena, bots, variants
from scopa._hosting import external_bot
from scopa._hosting.program import Program, ProgramFault
from tests.processes import in_session, is_running, needs_proc, soon
from tests.support import ROOT

VIEW = scopa.observe(scopa.new_round(seed=7), 0)
LOOP = """
import json, os, sys, time
{setup}
for line in sys.stdin:
    message = json.loads(line)
    {always}
    if message["type"] == "move":
        {on_move}
"""
ANSWER = 'print(message["moves"][0], flush=True)'


def command(on_move=ANSWER, setup="", always=""):
    source = LOOP.format(on_move=on_move, setup=setup, always=always)
    return [sys.executable, "-I", "-S", "-c", source]


def program(seconds=10, **code):
    return bots.external(command(**code), seconds=seconds, name="guest")


def signing(folder):
    """Code that leaves a file named after its process."""
    return f"open(os.path.join({str(folder)!r}, str(os.getpid())), 'w').close()"


def signed(folder):
    return [int(path.name) for path in folder.iterdir()]


def first(view, rng):
    return scopa.legal_moves(view)[0]


def test_one_process_is_greeted_asked_and_told_each_result(tmp_path):
    log = tmp_path / "log"
    with program(setup=f"log = open({str(log)!r}, 'w')", always="log.write(line)") as bot:
        start = scopa.new_match(variants.CIRULLA.replace(players=2, target=20), seed=1)
        match = bots.play_match([bot, first], start)
    assert match == bots.play_match([first, first], start)
    greeting, *messages = map(json.loads, log.read_text().splitlines())
    assert greeting == {"type": "hello", "protocol": "scopa", "version": 1, "seconds": 10}
    assert [m["type"] for m in messages] == (["move"] * 18 + ["result"]) * len(match.rounds)
    for message in messages:
        view = scopa.from_dict(message["view"], expect=scopa.View)
        assert message.get("moves", []) == [str(move) for move in scopa.legal_moves(view)]
    assert [tuple(m["points"]) for m in messages[18::19]] == [s.points for s in match.scores]


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_program_finds_each_documented_field_of_the_view(tmp_path, protocol):
    log = tmp_path / "log"
    logging = command(setup=f"log = open({str(log)!r}, 'w')", always="log.write(line)")
    state = scopa.apply(scopa.new_match(seed=1, deck=scopa.DECK), scopa.Move("AD"))
    with bots.external(logging, protocol=protocol) as bot:
        bot(scopa.observe(state, 1), Random(1))
    view = json.loads(log.read_text().splitlines()[-1])["view"]
    assert (view["format"], view["kind"]) == ("scopa", "view")
    expected = {
        "seat": 1,
        "turn": 1,
        "dealer": 1,
        "hand": "AH AC 2H",
        "table": "AD 2S 2C 3D 3H",
        "piles": ["", ""],
        "scopas": [0, 0],
        "hand_sizes": [2, 3],
        "face_up": ["", ""],
        "stock_size": 30,
        "history": [{"seat": 0, "move": "AD"}],
        "totals": [0, 0],
        "winner": None,
    }
    assert {name: view["data"][name] for name in expected} == expected
    assert view["data"]["rules"]["sides"] == 2
    assert not view["data"].get("chosen")
    assert not view["data"].get("cut")


def test_each_seat_is_told_the_result_as_its_own(tmp_path):
    log, rules = tmp_path / "log", variants.SCOPONE
    with program(setup=f"log = open({str(log)!r}, 'w')", always="log.write(line)") as bot:
        end = bots.play_round([first, bot, bot, bot], scopa.new_round(rules, seed=1))
    results = list(map(json.loads, log.read_text().splitlines()))[-3:]
    assert [(result["seat"], scopa.from_dict(result["view"])) for result in results] == [
        (seat, scopa.observe(end, seat)) for seat in (1, 2, 3)
    ]


def test_only_the_first_move_after_a_start_has_the_time_to_load():
    stalls_once = f"{ANSWER}; time.sleep(60)"
    slow = command(on_move=stalls_once, setup="time.sleep(0.6)")
    with bots.external(slow, seconds=0.3, start_seconds=30) as bot:
        for _ in range(2):
            assert bot(VIEW, Random(1)) == first(VIEW, None)
            with pytest.raises(bots.BotError, match=r"no answer within 0\.3 s"):
                bot(VIEW, Random(1))


def test_a_program_runs_in_its_folder_wherever_its_owner_goes(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)
    sent = pickle.dumps(bots.external(command(setup=signing(".")), cwd="home"))
    monkeypatch.chdir(ROOT)
    with pickle.loads(sent) as bot:
        bot(VIEW, Random(1))
    assert len(signed(tmp_path / "home")) == 1


@pytest.mark.parametrize(
    ("on_move", "cause"),
    [
        ("time.sleep(60)", "gave no answer within 1 s"),
        ("print('7D', end='', flush=True)", "has no line end"),
        ("sys.exit(3)", "exited with status 3"),
        ("os.kill(os.getpid(), 9)", "was killed by signal 9|exited"),
        ("os.close(1); time.sleep(60)", "closed its output"),
        ("print('pass', flush=True)", "'pass', which is not a move"),
        ("print(flush=True)", "'', which is not a move"),
        ("os.write(1, b'\\xff\\n')", "which is not a move"),
        ("print('KDxAD', flush=True)", "not one of the moves offered"),
        ("os.write(1, b'AD\\nAD\\n')", "more than one line"),
        ("while True: os.write(1, b'x' * 65536)", "wrote more than 1000 bytes"),
        ("while True: os.write(2, b'last words' * 6000)", "gave no answer"),
    ],
)
def test_a_fault_is_a_bot_error_in_time_and_in_little_memory(on_move, cause):
    bot = program(1, on_move=on_move, setup="os.write(2, b'x' * 99999 + b'\\x1b[2J last words')")
    tracemalloc.start()
    started = time.monotonic()
    with pytest.raises(bots.BotError, match=cause) as caught:
        bots.play_round([bot, first], scopa.new_round(seed=7))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert time.monotonic() - started < 5
    assert peak < 5_000_000
    assert "last words" in str(caught.value)
    assert "\x1b" not in str(caught.value)
    assert len(str(caught.value)) < 2500
    assert (caught.value.bot, caught.value.view) == ("guest", VIEW)


def test_a_program_that_never_reads_cannot_block_its_owner():
    deaf = Program([sys.executable, "-c", "import time; time.sleep(60)"])
    with pytest.raises(ProgramFault, match="no answer"):
        deaf.ask("more than a pipe holds " * 100_000, seconds=0.2)
    deaf.kill()


def test_a_late_answer_is_never_taken_for_the_next(tmp_path):
    once = f"os.listdir({str(tmp_path)!r}) or ({signing(tmp_path)}, time.sleep(1.2))"
    with program(1, on_move=f"{once}; {ANSWER}") as bot:
        with pytest.raises(bots.BotError, match="no answer"):
            bot(VIEW, Random(1))
        other = scopa.observe(scopa.new_round(seed=8), 0)
        assert bot(other, Random(1)) == first(other, None)


def test_a_line_that_nobody_asked_for_is_a_fault():
    with program(on_move=f"{ANSWER}; time.sleep(0.1); {ANSWER}") as bot:
        bot(VIEW, Random(1))
        time.sleep(0.5)
        with pytest.raises(bots.BotError, match="when nothing was asked"):
            bot(VIEW, Random(1))


def test_an_answer_may_have_any_case_and_a_windows_line_end():
    with program(on_move='print(message["moves"][-1].lower(), end=" \\r\\n", flush=True)') as bot:
        assert bot(VIEW, Random(1)) == scopa.legal_moves(VIEW)[-1]


def test_no_shell_reads_the_command(tmp_path):
    with pytest.raises(bots.BotError, match="could not be started"):
        bots.external([f"echo > {tmp_path}/made"])(VIEW, Random(1))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        *({"command": bad} for bad in ("node bot.js", [], [""], [1], ["a\0"], ["\ud800"], None)),
        *({"seconds": bad} for bad in (0, -1, float("nan"), float("inf"), 10**400, True, "1")),
        *({"start_seconds": bad} for bad in (-1, float("nan"), float("inf"), True, "1", None)),
        *({"cwd": bad} for bad in (7, b".", "", "a\0", __file__)),
        {"name": 7},
    ],
)
def test_bad_arguments_are_refused_at_once(arguments):
    with pytest.raises(scopa.ScopaError):
        bots.external(**{"command": ["node"], **arguments})


# The shell has more to do, so it stays as a parent.
WRAPPERS = [[], ["timeout", "99"], ["sh", "-c", '"$@"; true', "sh"]]


@needs_proc
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_stubborn_program_and_its_child_end_with_the_bot(tmp_path, wrapper):
    stubborn = f"{signing(tmp_path)}; {ANSWER}; os.fork(); {signing(tmp_path)}; time.sleep(60)"
    bot = bots.external([*wrapper, *command(on_move=stubborn)])
    bot(VIEW, Random(1))
    assert soon(lambda: len(signed(tmp_path)) == 2)
    del bot
    gc.collect()
    assert soon(lambda: not any(map(is_running, signed(tmp_path))))


@needs_proc
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_program_that_reads_its_input_ends_when_its_owner_is_killed(tmp_path, jobs):
    silent = command(on_move=signing(tmp_path))
    code = (
        "from scopa import arena, bots\n"
        f"arena.compare(bots.external({silent!r}, seconds=60), 'easy', deals=9, seed=1, {jobs=})"
    )
    with subprocess.Popen([sys.executable, "-c", code], start_new_session=True) as owner:
        started = soon(lambda: len(signed(tmp_path)) == jobs)
        os.kill(owner.pid, signal.SIGKILL)
    assert started
    assert soon(lambda: not in_session(owner.pid) and not any(map(is_running, signed(tmp_path))))


@needs_proc
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stubborn_program_ends_when_its_owner_exits(tmp_path, jobs):
    stubborn = command(setup=f"{signing(tmp_path)}; import atexit; atexit.register(time.sleep, 60)")
    code = (
        "from scopa import arena, bots\n"
        f"bot = bots.external({stubborn!r})\n"
        f"arena.compare(bot, 'easy', deals=9, seed=1, {jobs=})"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert signed(tmp_path)
    assert soon(lambda: not any(map(is_running, signed(tmp_path))))


@needs_proc
def test_each_worker_runs_one_program_and_leaves_the_parents_alone(tmp_path):
    with program(setup=signing(tmp_path)) as bot, ThreadPoolExecutor(3) as threads:
        options = {"deals": 6, "seed": 1}
        alone = arena.compare(bot, "easy", **options)
        (parents,) = signed(tmp_path)
        assert arena.compare(bot, "easy", jobs=2, **options) == alone
        assert arena.compare(bot, "easy", executor=threads, **options) == alone
        assert 2 <= len(signed(tmp_path)) <= 3
        assert soon(lambda: list(filter(is_running, signed(tmp_path))) == [parents])


@needs_proc
def test_a_lasting_worker_keeps_the_program_between_batches_and_no_longer(tmp_path, monkeypatch):
    monkeypatch.setattr(external_bot, "_IDLE_SECONDS_ON_A_WORKER", 1)
    sent = pickle.dumps(program(setup=signing(tmp_path)))
    for _ in range(3):
        pickle.loads(sent)(VIEW, Random(1))
    (pid,) = signed(tmp_path)
    assert soon(lambda: not is_running(pid))


@pytest.mark.cluster
def test_it_plays_on_a_dask_cluster(tmp_path):
    from dask.distributed import Client, LocalCluster

    options = {"deals": 20, "seed": 3}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        bot = bots.external(command(setup=signing(tmp_path)), remembers=False)
        result = arena.compare(bot, "easy", executor=client.get_executor(), **options)
        assert len(signed(tmp_path)) <= 2
        assert soon(lambda: not any(map(is_running, signed(tmp_path))))
    assert result.margin == arena.compare(first, "easy", **options).margin


@pytest.mark.node
@pytest.mark.parametrize("rules", [variants.SCOPA, variants.CIRULLA])
def test_the_javascript_example_beats_random_play(rules):
    with bots.external(["node", ROOT / "examples" / "magpie_bot.js"]) as magpie:
        assert arena.compare(magpie, "random", rules=rules, deals=30, seed=1).interval[0] > 0
