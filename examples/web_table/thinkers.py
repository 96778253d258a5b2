"""Where bots think, so that no table holds up another.

The quick levels take a thread. The slow ones take other processes, with a queue for each kind of
work: a crowd of experts delays neither an easy bot nor the server itself, and a long review delays
no move. A table has one move in a queue at a time, so busy tables take turns.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any, TypeVar

import scopa
from scopa import bots

T = TypeVar("T")

QUICK_LEVELS = ("easy", "medium", "hard")
WORKERS_A_QUEUE = max(1, min(4, (os.cpu_count() or 1) - 1))


def levels() -> tuple[str, ...]:
    try:
        bots.get("master")
    except ModuleNotFoundError:
        return (*QUICK_LEVELS, "expert")
    return (*QUICK_LEVELS, "expert", "master")


class Thinkers:
    def __init__(self) -> None:
        self._pools: dict[str, ProcessPoolExecutor] = {}
        self._free_workers: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(WORKERS_A_QUEUE)
        )

    async def move(self, level: str, view: scopa.View) -> scopa.Move | scopa.Choice:
        if level in QUICK_LEVELS:
            return await asyncio.to_thread(_choose, level, view)
        try:
            return await self.run(level, partial(_choose, level, view))
        except Exception:  # Whatever went wrong, the game must go on.
            logging.exception("The %s bot failed, so the hard bot plays this move", level)
            return await self.move("hard", view)

    async def run(self, queue: str, work: Callable[[], T]) -> T:
        """Work can be cancelled while it waits. Once begun, it keeps its worker until it ends."""
        await self._free_workers[queue].acquire()
        return await asyncio.shield(self._in_a_worker(queue, work))

    async def _in_a_worker(self, queue: str, work: Callable[[], T]) -> T:
        if queue not in self._pools:
            context = multiprocessing.get_context("spawn")
            self._pools[queue] = ProcessPoolExecutor(WORKERS_A_QUEUE, context, _follow_the_server)
        pool = self._pools[queue]
        try:
            return await asyncio.wrap_future(pool.submit(work))
        except BrokenExecutor:
            if self._pools.get(queue) is pool:
                del self._pools[queue]  # The next piece of work starts a new one.
            raise
        finally:
            self._free_workers[queue].release()

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.terminate()
        for pool in self._pools.values():
            pool.shutdown()


def _choose(level: str, view: scopa.View) -> scopa.Move | scopa.Choice:
    """The levels below `hard` do not claim the match, so every level takes its choices."""
    rng = Random()
    chooser: Any = bots.get("hard")
    choice: scopa.Choice | None = chooser.choose(view, rng) if scopa.choices(view) else None
    return choice or bots.get(level)(view, rng)


def _follow_the_server() -> None:
    """A worker leaves Ctrl-C to the server, and ends when the server does, however it ends."""

    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_server, daemon=True).start()
