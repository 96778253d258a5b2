"""Keep compiled code on disk, in a way that a broken or stale cache cannot stop a program."""

# Numba's insides have no type annotations.
# mypy: allow-untyped-calls

import pickle
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


# Numba checks a cached function against its own file only, not the files of those it calls. Naming
# the cache after all of them keeps an edit or an upgrade from running stale code. Inside a zip
# file this finds no sources, but there Numba checks against the whole archive.
@cache
def fingerprint(folder: Path) -> str:
    """A checksum of the kernel's sources and those in the folder."""
    sources = sorted({*Path(__file__).parent.glob("*.py"), *folder.glob("*.py")})
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"


class _Checksummed(CompileResultCacheImpl):
    """Damaged machine code would crash the process rather than fail to load."""

    def reduce(self, compiled: Any) -> tuple[int, bytes]:
        payload = dumps(super().reduce(compiled))
        return zlib.crc32(payload), payload

    def rebuild(self, context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, payload = stored
        if zlib.crc32(payload) != checksum:
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(payload))


class _ForgivingCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is done without."""

    _impl_class = _Checksummed

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # Saving reads the index too, which may be beyond repair.
            super().save_overload(signature, compiled)


def cache_on_disk(dispatcher: Any) -> None:
    """Do as `njit(cache=True)` does, unless there is no folder to write to."""
    function = dispatcher.py_func
    function.__qualname__ += f"_{fingerprint(Path(function.__code__.co_filename).parent)}"
    with suppress(RuntimeError, OSError):
        dispatcher._cache = _ForgivingCache(function)
