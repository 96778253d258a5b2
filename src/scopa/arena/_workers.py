"""A pool of processes that end with their parent."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there.


@contextmanager
def workers(jobs: int) -> Iterator[Executor]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(jobs, initializer=_prepare_worker)
    try:
        yield pool
    except BaseException:
        # Before Python 3.14 there is no public way to stop a worker in mid-task.
        for process in list(pool._processes.values()):
            process.kill()
        # One may have died halfway through a result. The pool would wait for the rest for ever.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork inherits the parent's handler.
    parent = multiprocessing.parent_process()
    assert parent is not None
    Thread(target=_exit_after, args=[parent, os.getppid()], daemon=True).start()


def _exit_after(parent: multiprocessing.process.BaseProcess, first_parent_id: int) -> None:
    """A killed parent cannot stop its workers, so each watches for that while Python runs."""
    # Another fork of the parent may hold its pipe open, but then this process is adopted.
    while parent.is_alive() and os.getppid() == first_parent_id:
        parent.join(timeout=0.5)
    os._exit(1)
