"""Share the deals among workers, a few batches at a time, and leave no worker behind."""

import pickle
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager

from scopa._errors import ScopaError
from scopa.arena._deals import Outcome, Pairing, play_deals

_FIX = (
    "define it at the top level of a module that can be imported (functools.partial can bind its "
    "arguments), or use jobs=1"
)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def workers(jobs: int, executor: Executor | None) -> Iterator[Executor | None]:
    """The caller's executor, a pool of our own, or `None` to work in this process."""
    if executor is not None or jobs == 1:
        yield executor
        return
    pool = ProcessPoolExecutor(jobs, initializer=_ignore_interrupts)
    try:
        yield pool
    except BaseException:
        # Before Python 3.14 there is no public way to stop a worker in mid-task.
        for process in list(pool._processes.values()):
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def outcomes(
    pairing: Pairing, deals: int, jobs: int, executor: Executor | None
) -> Iterator[Outcome]:
    """Each deal's outcome, in order, so that the first failure is the same for any `jobs`."""
    if executor is None:
        for number in range(deals):
            yield from play_deals(pairing, range(number, number + 1))
        return
    if isinstance(executor, ProcessPoolExecutor):
        _require_portable(pairing)
    size, window = max(1, min(20, deals // (32 * jobs))), max(32, 4 * jobs)
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        for first in range(0, deals, size):
            pending.append(
                executor.submit(play_deals, pairing, range(first, min(first + size, deals)))
            )
            if len(pending) >= window:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor as error:
        raise ScopaError(
            "a worker died. If it could not load a bot, "
            + _FIX
            + '; a script also needs `if __name__ == "__main__":`'
        ) from error
    except (TypeError, pickle.PicklingError) as error:
        if not isinstance(error, ScopaError):
            _require_portable(pairing)
        raise
    finally:
        for future in pending:
            future.cancel()


def _require_portable(pairing: Pairing) -> None:
    names = (*(f"the bot {name}" for name in pairing.names), "a part of the rules")
    for name, value in zip(names, (*pairing.bots, pairing.rules), strict=True):
        try:
            pickle.dumps(value)
        except Exception as error:
            raise ScopaError(f"{name} cannot be sent to a worker: {_FIX}") from error
