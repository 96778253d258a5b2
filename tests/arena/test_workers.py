import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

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
