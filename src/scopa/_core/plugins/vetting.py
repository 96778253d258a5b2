"""Check a user's part when the rules are built, so that nothing written in it is ignored."""

import inspect
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import attrs

from scopa._core.checks import a_or_an, english_list, near_miss, wrong_type
from scopa._core.errors import PluginError, RulesError, WrongTypeError
from scopa._core.plugins.choosing import ChoiceRule
from scopa._core.plugins.options import BUILT_IN
from scopa._core.plugins.protocols import CaptureRule
from scopa._core.plugins.wrapping import wrapped_by

# How many arguments each method always has.
_SEE_THE_GAME = {"captures": 2, "is_scopa": 2, "objection": 3, "points": 1, "score": 2, "winner": 1}
_NEVER_SEE_IT = {"why_declared": 1, "describe": 1, "title": 1, "explain": 3}
_NEVER_SEE_IT |= {"calls_for_redeal": 2, "awards": 3, "claim_holds": 2}
_USUAL_ARGUMENTS = _SEE_THE_GAME | _NEVER_SEE_IT
# A part that inherits no protocol may lack these.
_OPTIONAL = {"replace", "why_declared", "optional", "claim", "claim_holds"}


def require_part(part: object, protocol: type, name: str) -> None:
    """Refuse anything that cannot fill the given place in the rules."""
    if isinstance(part, type | str):
        raise wrong_type(name, f"an instance of {protocol.__name__}", part)
    cls = type(part)
    if cls in BUILT_IN and protocol in cls.__mro__:
        return
    if attrs.has(cls) and not all(hasattr(part, field.name) for field in attrs.fields(cls)):
        raise PluginError(f"{cls.__name__} extends a built-in part, so it must use @attrs.frozen")
    from typing_extensions import get_protocol_members  # Only a user's part pays for this.

    members = get_protocol_members(protocol)
    if missing := sorted(member for member in members - _OPTIONAL if not hasattr(part, member)):
        raise WrongTypeError(
            f"{name} must be {a_or_an(protocol.__name__)}, but {cls.__name__} lacks "
            f"{english_list(missing)}; see scopa.parts.{protocol.__name__}",
            field=name,
        )
    _refuse_near_misses(part, members)
    _refuse_overwritten_options(part)
    _refuse_dropped_options(part, protocol)
    for method in sorted(members & _USUAL_ARGUMENTS.keys()):
        _check_parameters(part, method)
    try:
        hash(part)
    except TypeError as error:
        raise PluginError(f"{cls.__name__} must be frozen and hashable: {error}") from error


def _refuse_near_misses(part: object, members: frozenset[str]) -> None:
    """A name of the part's own may resemble one of the library's, if it writes that one too."""
    cls = type(part)
    ours = [base for base in cls.__mro__ if base.__module__.startswith("scopa.")]
    known = members | _public_names(ours) | ({"scores_in_play"} if "score" in members else set())
    written = _public_names([part, *(base for base in cls.__mro__ if base not in ours)])
    for name in sorted(written - known):
        if meant := near_miss(name, sorted(known - written)):
            raise PluginError(
                f"the library never uses {cls.__name__}.{name}: did you mean {meant}? "
                "If it is your own, start its name with an underscore"
            )
    if "choices" in written and written & {"offers", "owed"} and not isinstance(part, ChoiceRule):
        raise PluginError(f"{cls.__name__} has choices, so it must inherit from parts.ChoiceRule")


def _public_names(owners: Iterable[object]) -> set[str]:
    return {name for owner in owners for name in getattr(owner, "__dict__", ()) if name[0] != "_"}


def _refuse_overwritten_options(part: Any) -> None:
    """The constructor of a built-in part overwrites a value that is only set in a subclass."""
    for cls in type(part).__mro__:
        for option, value in vars(cls).get("_plain_values", {}).items():
            field: Any = attrs.fields_dict(cls).get(option) if attrs.has(cls) else None
            is_inherited = field and (field.inherited or "__attrs_attrs__" not in vars(cls))
            if is_inherited and value != getattr(part, option):
                raise RulesError(
                    f"pass {option}={value!r} to {type(part).__name__}(...): "
                    "in its class it is ignored"
                )


def _refuse_dropped_options(part: Any, protocol: type) -> None:
    """The engine reads a protocol's attributes from the part itself, not from one that it wraps."""
    written = _public_names([part, *(cls for cls in type(part).__mro__ if cls is not protocol)])
    unset = [name for name in protocol.__annotations__ if name not in {"name", *written}]
    for inner in wrapped_by(part, protocol):
        if (
            protocol is CaptureRule
            and "is_scopa" not in written
            and asks_for_facts(inner, "is_scopa")
        ):
            raise RulesError(f"{type(part).__name__} must write is_scopa, to pass on the facts")
        for name in unset:
            if getattr(inner, name) != getattr(protocol, name):
                raise RulesError(
                    f"{type(part).__name__} wraps a part with {name}={getattr(inner, name)!r}, "
                    f"which would be lost: set {name} on {type(part).__name__} too"
                )


def _check_parameters(part: object, method: str) -> None:
    cls: Any = type(part)
    label = f"{cls.__name__}.{method}"
    for name in _extra_parameters(cls, method):
        if name == "facts" and method in _NEVER_SEE_IT:
            only = english_list(_SEE_THE_GAME)
            raise PluginError(f"{label} cannot ask for facts: only {only} can")
        if name != "facts" and near_miss(name, ["facts"]):
            raise PluginError(f"{label} is never given {name}: did you mean facts?")


def asks_for_facts(part: object, *methods: str) -> bool:
    """Whether any of these methods has a parameter `facts`, on top of its usual ones."""
    cls: Any = type(part)
    return cls not in BUILT_IN and any("facts" in _extra_parameters(cls, m) for m in methods)


def cannot_do_without_facts(part: object, method: str) -> bool:
    """For a method that asks for them: whether its parameter has no default."""
    cls: Any = type(part)
    return _extra_parameters(cls, method)["facts"].default is inspect.Parameter.empty


@lru_cache(maxsize=1024)
def _extra_parameters(cls: Any, method: str) -> dict[str, inspect.Parameter]:
    function = getattr(cls, method, None)
    if not callable(function):
        return {}
    takes_self = not isinstance(inspect.getattr_static(cls, method), staticmethod | classmethod)
    parameters = list(inspect.signature(function).parameters.values())
    return {
        parameter.name: parameter
        for place, parameter in enumerate(parameters)
        if parameter.kind is parameter.KEYWORD_ONLY
        or (
            parameter.kind is parameter.POSITIONAL_OR_KEYWORD
            and place >= takes_self + _USUAL_ARGUMENTS[method]
        )
    }
