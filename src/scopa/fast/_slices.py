"""Split long compiled work into short calls, as Ctrl-C is only heard between them."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from time import perf_counter

_SECONDS = 0.05
_SMALLEST, _LARGEST = 16, 1 << 15


def slices(whole: range) -> Iterator[range]:
    """Consecutive pieces, which grow for as long as the caller gets through them quickly."""
    size = _SMALLEST
    while whole:
        start = perf_counter()
        yield whole[:size]
        whole = whole[size:]
        if perf_counter() - start < _SECONDS:
            size = min(4 * size, _LARGEST)


def share_out(whole: range, threads: int, run: Callable[[range], None]) -> None:
    """Run every piece of the whole, on up to this many threads but no more than one to a core."""
    threads = min(threads, os.cpu_count() or 1)
    abandoned = Event()

    def run_share(share: range) -> None:
        for piece in slices(share):
            if abandoned.is_set():
                return
            run(piece)

    if threads == 1:
        run_share(whole)
        return
    size = max(1, -(-len(whole) // threads))
    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(run_share, [whole[i : i + size] for i in range(0, len(whole), size)]))
        finally:
            abandoned.set()
