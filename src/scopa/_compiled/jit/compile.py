"""The three ways in which a function is compiled.

Compiled functions allocate nothing, which lets Numba's reference counting be switched off.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from scopa._compiled.jit.cache import cache_on_disk
from scopa._compiled.listeners import compile_listeners

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise ImportError("the kernel cannot run as plain Python: unset NUMBA_DISABLE_JIT")

F = TypeVar("F", bound=Callable[..., Any])

OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "fastmath": True}
_LINKING_WAS_TESTED_WITH = [(0, 68)]  # Add a version of Numba once the tests pass with it.

_AS_A_WHOLE: dict[str, Any] = {}
_AS_A_PART: dict[str, Any] = {}
if numba.version_info.short in _LINKING_WAS_TESTED_WITH:
    with suppress(ImportError):
        from scopa._compiled.jit.linking import PartCompiler, WholeCompiler

        _AS_A_WHOLE, _AS_A_PART = (
            {"pipeline_class": WholeCompiler},
            {"pipeline_class": PartCompiler},
        )


def entry(function: F) -> F:
    """Compile a function that only Python calls, and cache it on disk if possible."""
    options: dict[str, Any] = {**OPTIONS, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(**options, **_AS_A_WHOLE)(function)
    cache_on_disk(dispatcher)
    _entries.add(dispatcher)
    return cast(F, dispatcher)


def inner(function: F) -> F:
    """Compile a function that only compiled code calls, into the body of each caller."""
    return _internal(function, forceinline=True)


def outlined(function: F) -> F:
    """As `inner`, for a function that is too large or too seldom run to copy into its callers."""
    return _internal(function, forceinline=False)


def _internal(function: F, *, forceinline: bool) -> F:
    options: dict[str, Any] = {**OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(**options, **_AS_A_PART, forceinline=forceinline)(function)
    with suppress(AttributeError):  # It is one of Numba's internals, and only saves time.
        dispatcher.get_call_template = _ignoring_constants(dispatcher.get_call_template)
    return cast(F, dispatcher)


def _ignoring_constants(resolve: Callable[..., Any]) -> Callable[..., Any]:
    """Left to itself, Numba compiles a function again for each constant that it is called with."""

    def resolve_once(arguments: Any, *others: Any, **keywords: Any) -> Any:
        return resolve(tuple(map(numba.types.unliteral, arguments)), *others, **keywords)

    return resolve_once


class _Herald(event.Listener):
    def on_start(self, compiling: Any) -> None:
        if compiling.data["dispatcher"] in _entries:
            for listener in compile_listeners:
                listener()

    def on_end(self, compiling: Any) -> None:
        pass


_entries: set[object] = set()
event.register("numba:compile", _Herald())  # type: ignore[no-untyped-call]
