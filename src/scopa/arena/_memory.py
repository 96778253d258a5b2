"""Whether a bot could remember a deck, and so must not be dealt the same one twice.

A copy of the bot for each game would still share its closures, globals and files. So the arena
repeats a deck only among bots that have nowhere to keep it. A doubt costs a wider interval.
"""

import dis
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType

_CONSTANTS = (type(None), bool, int, float, str, bytes, range)
_LIBRARIES = {"scopa", "numpy", *sys.stdlib_module_names}
_WAYS_OUT = {"STORE_GLOBAL", "STORE_ATTR", "IMPORT_NAME"}


def may_remember(bot: object) -> bool:
    """Whether anything that it can reach may outlast a call, unless it says so itself."""
    waiting, seen = [bot], {}
    while waiting:
        value = waiting.pop()
        if id(value) not in seen:
            seen[id(value)] = value  # Kept, so that no other takes its id.
            if (parts := _parts_of(value)) is None:
                return True
            waiting += parts
    return False


def _parts_of(value: object) -> list[object] | None:
    """What else a value gives access to, or `None` if it may hold a memory itself."""
    if type(value) in _CONSTANTS:
        return []
    if isinstance(value, ModuleType):
        return [] if _is_library(value.__name__) else None
    if isinstance(says := getattr(value, "remembers", None), bool):
        return None if says else []
    if hasattr(value, "on_round_end"):
        return None
    if isinstance(value, tuple | frozenset) and type(value) in (tuple, frozenset):
        return list(value)
    if type(value) is partial:
        return [value.func, *value.args, *value.keywords.values(), *vars(value).values()]
    if isinstance(value, FunctionType):
        return [] if _is_library(value.__globals__.get("__name__", "")) else _reach_of(value)
    if isinstance(value, BuiltinFunctionType):
        return [value.__self__]
    if type(value).__module__ == "numba.core.registry":
        return []  # Compiled code holds its globals as constants.
    if isinstance(value, type):
        return [] if _is_library(value.__module__) else None
    if type(value).__module__.partition(".")[0] == "scopa":
        return [getattr(value, each.name) for each in fields(value)] if is_dataclass(value) else []
    return None


def _reach_of(function: FunctionType) -> list[object] | None:
    """Its defaults, attributes and closure, and the globals that it names."""
    reach = [function.__defaults__, *(function.__kwdefaults__ or {}).values()]
    reach += vars(function).values()
    for step in _instructions(function.__code__):
        is_nonlocal = step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars
        if is_nonlocal or step.opname in _WAYS_OUT:
            return None
        if step.opname == "LOAD_GLOBAL":
            reach.append(function.__globals__.get(step.argval))
    try:
        return [*reach, *(cell.cell_contents for cell in function.__closure__ or ())]
    except ValueError:  # A variable that has no value yet.
        return None


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
