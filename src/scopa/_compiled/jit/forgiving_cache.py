"""Numba's cache, made safe against damaged files. It rests on internals that may change."""

# They have no type annotations.
# mypy: allow-untyped-calls

import pickle
import zlib
from contextlib import suppress
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.serialize import dumps


class _CheckedFiles:
    """Damaged machine code, or another signature's, would run rather than fail to load.

    Numba writes its index before the code, and reuses the names of files. So after a failed write
    the index points at older code, and each file must say for itself what it was compiled for.
    """

    def __init__(self, files: Any) -> None:
        self._files = files
        self._origin = files._version, files._source_stamp

    def save(self, key: Any, code: Any) -> None:
        payload = dumps((self._origin, key, code))
        self._files.save(key, (zlib.crc32(payload), payload))

    def load(self, key: Any) -> Any:
        if (stored := self._files.load(key)) is None:
            return None
        checksum, payload = stored
        if zlib.crc32(payload) != checksum:
            return None
        origin, stored_key, code = pickle.loads(payload)
        return code if (origin, stored_key) == (self._origin, key) else None

    def flush(self) -> None:
        self._files.flush()


class ForgivingCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is done without."""

    _cache_file: Any

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(self._cache_file)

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
