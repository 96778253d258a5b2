"""Numba's cache, made safe against damaged files. It rests on internals that may change."""

# They have no type annotations.
# mypy: allow-untyped-calls

import pickle
import zlib
from contextlib import suppress
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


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


class ForgivingCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is done without."""

    _impl_class = _Checksummed

    def load_overload(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().load_overload(*arguments, **keywords)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(Exception):
                self.flush()
            return None

    def save_overload(self, *arguments: Any, **keywords: Any) -> None:
        with suppress(Exception):  # Saving reads the index too, which may be beyond repair.
            super().save_overload(*arguments, **keywords)
