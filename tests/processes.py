"""Watch processes that a test has started."""

import time
from pathlib import Path

import pytest

needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")


def _status(pid):
    """The fields of /proc/PID/stat after the name, or None if it is gone or only a zombie."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else fields


def is_running(pid):
    return _status(pid) is not None


def in_session(session):
    """The live processes of a session, which is named after the process that began it."""
    statuses = {int(path.name): _status(path.name) for path in Path("/proc").glob("[0-9]*")}
    return [pid for pid, fields in statuses.items() if fields and int(fields[3]) == session]


def soon(condition, seconds=15):
    """Whether a condition comes true before the time is up."""
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
