import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from threading import Thread

import pytest

from scopa.arena._workers import workers
from tests.processes import in_session, needs_proc, soon

pytestmark = needs_proc

SCRIPT = """
import multiprocessing, os, signal, sys
from scopa import arena

def stuck(view, rng):
    os.write(1, b"playing\\n")
    {stall}

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv[1])
    arena.compare(stuck, stuck, deals=10**6, seed=1, jobs=2)
"""
LOCKED = "sum(range(10**11))"  # This lets no other thread run.
START_METHODS = ["fork", "spawn", "forkserver"]


@contextmanager
def busy_arena(folder, method, stall):
    (folder / "script.py").write_text(SCRIPT.format(stall=stall))
    with subprocess.Popen(
        [sys.executable, folder / "script.py", method],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as run:
        try:
            assert run.stdout.readline() == run.stdout.readline() == b"playing\n"
            yield run
        finally:
            for pid in in_session(run.pid):
                os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize("method", START_METHODS)
def test_ctrl_c_leaves_no_workers(tmp_path, method):
    with busy_arena(tmp_path, method, LOCKED) as run:
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate(timeout=60)[1].count(b"KeyboardInterrupt") == 1
        # Python's own fork server and resource tracker end just after their parent.
        assert soon(lambda: not in_session(run.pid))


@pytest.mark.parametrize(
    ("method", "ending"), [("fork", "SIGTERM"), *((method, "SIGKILL") for method in START_METHODS)]
)
def test_workers_end_with_a_parent_that_is_killed(tmp_path, method, ending):
    with busy_arena(tmp_path, method, "while True: pass") as run:
        run.send_signal(signal.Signals[ending])
        assert soon(lambda: not in_session(run.pid))


def die_halfway_through_a_result():
    frame = sys._getframe()
    while "result_queue" not in frame.f_locals:
        frame = frame.f_back
    os.write(frame.f_locals["result_queue"]._writer.fileno(), b"\0\0\1\0half")
    time.sleep(60)


def test_a_worker_that_is_killed_as_it_answers_does_not_hang_the_pool():
    def stop_early():
        with suppress(KeyError), workers(1) as pool:
            pool.submit(die_halfway_through_a_result)
            time.sleep(1)
            raise KeyError

    thread = Thread(target=stop_early, daemon=True)
    thread.start()
    thread.join(20)
    assert not thread.is_alive()
