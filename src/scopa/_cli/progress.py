"""Show on a terminal how far some slow work has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

_MOST_REDRAWS = 200


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function `(done, total)`. The bar is on standard error, and goes when it is done."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    # No refresh thread: the arena's workers are forked while the bar is up.
    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task(escape(title), total=None)

        def progress(done: int, total: int) -> None:
            is_due = done % (total // _MOST_REDRAWS + 1) == 0
            bar.update(task, completed=done, total=total, refresh=is_due)

        yield progress
