"""The options of the built-in parts and of `Rules`.

An option is one line, such as `cap: int = number(10, low=3, high=10)`. Its check, its place in
`repr` and `replace`, its saved form and its schema all follow from that line.
"""

import operator
from collections.abc import Collection
from types import NoneType
from typing import Any, ClassVar, Self, TypeVar, get_args

import attrs

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.names import Suit
from scopa._core.checks import english_list, require_choice, require_int, require_type
from scopa._core.errors import RulesError, WrongTypeError

T = TypeVar("T")

_MOST_VALUES = 20

BUILT_IN: set[type] = set()
"""Exactly these classes are trusted to keep the protocols. A user's subclass is not."""


def built_in(cls: type[T]) -> type[T]:
    BUILT_IN.add(cls)
    return cls


class _Check:
    """An attrs validator that calls the option by its class and its name."""

    def __call__(self, owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        self.check(value, f"{type(owner).__name__}.{field.name}", field)

    def check(self, value: object, label: str, field: "attrs.Attribute[Any]") -> None:
        raise NotImplementedError


class Between(_Check):
    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def check(self, value: object, label: str, field: "attrs.Attribute[Any]") -> None:
        if not (value is None and field.default is None):
            require_int(value, label, self.low, self.high, RulesError)


class OneOf(_Check):
    def __init__(self, *values: str) -> None:
        self.values = values

    def check(self, value: object, label: str, field: "attrs.Attribute[Any]") -> None:
        require_choice(value, label, self.values, RulesError)


class Several(_Check):
    """One value that passes a check, or a tuple of them."""

    def __init__(self, each: _Check) -> None:
        self.each = each

    def check(self, value: object, label: str, field: "attrs.Attribute[Any]") -> None:
        if not 1 <= len(each_of(value)) <= _MOST_VALUES:
            raise RulesError(f"{label} must list from 1 to {_MOST_VALUES} values", field=label)
        for one in each_of(value):
            self.each.check(one, label, field)


def each_of(value: Any) -> tuple[Any, ...]:
    """The values of an option that may have one or several."""
    return value if isinstance(value, tuple) else (value,)


class _InLiteral(_Check):
    def check(self, value: object, label: str, field: "attrs.Attribute[Any]") -> None:
        require_choice(value, label, get_args(field.type), RulesError)


class _IsFlag(_Check):
    def check(self, value: object, label: str, field: "attrs.Attribute[Any]") -> None:
        require_type(value, bool, label)


class IsName(_Check):
    def check(self, value: object, label: str, field: "attrs.Attribute[Any]") -> None:
        if not require_type(value, str, label).strip():
            raise RulesError(f"{label} must not be blank", field=label)


def _plain_int(value: Any) -> Any:
    """Turn NumPy's integers into Python's, and leave the rest for the check to refuse."""
    try:
        return value if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return value


def number(default: Any, *, low: int, high: int, kw_only: bool = False) -> Any:
    """A whole number. With a default of `None`, it may be `None` too."""
    check = Between(low, high)
    return attrs.field(default=default, converter=_plain_int, validator=check, **_keyword(kw_only))


def choice(default: str) -> Any:
    """One of the strings in the field's `Literal` annotation."""
    return attrs.field(default=default, validator=_InLiteral())


def one_or_several(default: Any, each: _Check) -> Any:
    """A value, or a list of them, which is kept as a tuple."""
    return attrs.field(default=default, converter=_plain_values, validator=Several(each))


def _plain_values(value: Any) -> Any:
    return tuple(map(_plain_int, value)) if isinstance(value, list | tuple) else _plain_int(value)


def flag(default: bool, *, kw_only: bool = False) -> Any:
    return attrs.field(default=default, validator=_IsFlag(), **_keyword(kw_only))


def as_suit(value: Suit | str) -> Suit:
    letters = [suit.value for suit in Suit]
    return (
        value
        if isinstance(value, Suit)
        else Suit(require_choice(value, "suit", letters, RulesError))
    )


class UsualName(str):
    """The name of a part that was given none."""

    __slots__ = ()


def category_name(default: str) -> Any:
    return attrs.field(default=UsualName(default), validator=IsName())


def _keyword(kw_only: bool) -> dict[str, Any]:
    # Saying False outright would override a class that is keyword-only as a whole.
    return {"kw_only": True} if kw_only else {}


def options_beyond(part: Any, known: Collection[str]) -> list[str]:
    """The options that a built-in part has in use, other than those that the caller knows."""
    return [
        field.name
        for field in attrs.fields(type(part))
        if field.name not in known and getattr(part, field.name) != field.default
    ]


class Configurable:
    """A frozen attrs class that can be copied with changes."""

    __slots__ = ()
    _SHORTHANDS: ClassVar[tuple[str, ...]] = ()  # What a subclass's `replace` also takes.
    _plain_values: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        # attrs builds a class twice, and drops from the second any value that hides a field.
        super().__init_subclass__()
        if "_plain_values" not in vars(cls):
            plain = (int, str, tuple, list, Card, CardSet, NoneType)
            cls._plain_values = {name: v for name, v in vars(cls).items() if isinstance(v, plain)}

    def replace(self, **changes: Any) -> Self:
        """A validated copy with some arguments changed.

        Args:
            **changes: New values, by the names of the constructor's arguments.

        Returns:
            The copy.

        Raises:
            RulesError: The result makes no game.
        """
        known = self._arguments()
        if unknown := sorted(changes.keys() - known):
            names = english_list([*known, *self._SHORTHANDS]) or "nothing"
            raise WrongTypeError(f"{type(self).__name__} has no {unknown[0]!r}; it has {names}")
        return type(self)(**{**known, **changes})

    def _arguments(self) -> dict[str, Any]:
        owner: Any = type(self)
        return {f.name: getattr(self, f.name) for f in attrs.fields(owner) if f.init}

    def __repr__(self) -> str:
        owner: Any = type(self)
        shown = []
        for name, value in self._arguments().items():
            default: Any = attrs.fields_dict(owner)[name].default
            if getattr(default, "takes_self", False):
                default = default.factory(self)
            if value != default:
                shown.append(f"{name}={value!r}")
        return f"{owner.__name__}({', '.join(shown)})"
