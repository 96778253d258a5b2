"""Keep compiled code on disk, in a way that a broken or stale cache cannot stop a program."""

import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[2]


# Numba checks a cached function against its own file only. But the code holds all that it calls,
# and constants from anywhere in the package, so naming the cache after every source is what keeps
# an edit or an upgrade from running stale code. Inside a zip file this finds no sources, but there
# Numba checks against the whole archive.
@cache
def fingerprint() -> str:
    """A checksum of the package's sources."""
    sources = sorted(_PACKAGE.rglob("*.py"))
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"


def cache_on_disk(dispatcher: Any) -> None:
    """Do as `njit(cache=True)` does. If that cannot be, the function is compiled in each process.

    There may be no folder to write to, or this Numba's internals may not be those expected.
    """
    with suppress(Exception):
        from scopa._compiled.jit.forgiving_cache import ForgivingCache

        dispatcher.py_func.__qualname__ += f"_{fingerprint()}"
        dispatcher._cache = ForgivingCache(dispatcher.py_func)
