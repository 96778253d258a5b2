"""Between JSON data and typed values, led by type annotations. Nothing is ever coerced."""

import dataclasses
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

import attrs

from scopa._core.cards.card import DECK, Card
from scopa._core.cards.cardset import CardSet, as_sequence, as_set
from scopa._core.cards.move import Move
from scopa._core.checks import english_list, short_repr
from scopa._core.errors import LoadError, ScopaError
from scopa._core.game.state import Deck
from scopa._core.saves.formats import implied_values

UNKNOWN_CARD = "??"
_CARDS = {str(card): card for card in DECK}
_MOVE = re.compile(r"(..)(?:x(..(?:\+..)*))?(?:@([1-9]|10))?")
_NOUNS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_MAX_INTEGER = 2**53  # JavaScript holds no larger one exactly.


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Report the library's own complaints as faults of one field."""
    try:
        yield
    except LoadError:
        raise
    except ScopaError as error:
        raise LoadError(str(error), path) from error


def expect(data: Any, kind: type, path: str) -> Any:
    if type(data) is not kind:
        found = _NOUNS[type(data)] if type(data) in (list, dict) else short_repr(data)
        raise LoadError(f"expected {_NOUNS[kind]}, found {'null' if data is None else found}", path)
    if isinstance(data, int) and abs(data) > _MAX_INTEGER:
        raise LoadError("the number is too large", path)
    return data


def expect_keys(data: Any, required: set[str], allowed: set[str], path: str) -> None:
    if missing := required - expect(data, dict, path).keys():
        raise LoadError("this field is missing", f"{path}.{min(missing)}")
    for key in data.keys() - allowed:
        raise LoadError(f"there is no field {short_repr(key)}", path)


def agree(saved: object, actual: object, names: Iterable[str], path: str, source: str) -> None:
    for name in names:
        if getattr(saved, name) != getattr(actual, name):
            raise LoadError(f"this contradicts {source}", f"{path}.{name}")


def read_cards(data: Any, path: str) -> tuple[Card, ...]:
    """Cards in the canonical letters, split by spaces."""
    words = expect(data, str, path).split(maxsplit=41)
    for word in words[:41]:
        if word not in _CARDS:
            raise LoadError(f"{short_repr(word)} is not a card", path)
    with blaming(path):
        return as_sequence([_CARDS[word] for word in words[:41]], "this field")


def read_deck(data: Any, path: str) -> Deck:
    """As `read_cards`, with `??` for a card that is unknown."""
    words = expect(data, str, path).split(maxsplit=41)
    known = iter(read_cards(" ".join(word for word in words if word != UNKNOWN_CARD), path))
    return tuple(None if word == UNKNOWN_CARD else next(known) for word in words[:41])


def _read_card(data: Any, path: str) -> Card:
    if expect(data, str, path) not in _CARDS:
        raise LoadError(f"{short_repr(data)} is not a card", path)
    return _CARDS[data]


def _read_move(data: Any, path: str) -> Move:
    found = _MOVE.fullmatch(expect(data, str, path)[:200])
    if not found:
        raise LoadError(f"{short_repr(data)} is not a move", path)
    taken = read_cards((found[2] or "").replace("+", " "), path)
    with blaming(path):
        return Move(_read_card(found[1], path), taken, wild=int(found[3]) if found[3] else None)


_READERS: dict[Any, Callable[[Any, str], Any]] = {
    Card: _read_card,
    CardSet: lambda data, path: as_set(read_cards(data, path), "cards"),
    Move: _read_move,
}


@dataclasses.dataclass(frozen=True)
class Field:
    attribute: str
    hint: Any


@lru_cache(maxsize=256)
def fields_of(cls: type) -> Mapping[str, Field]:
    """A record's fields, by the names of its constructor's arguments."""
    if attrs.has(cls):
        names = {f.alias: f.name for f in attrs.fields(cls) if f.init}
    elif dataclasses.is_dataclass(cls):
        names = {f.name: f.name for f in dataclasses.fields(cls) if f.init}
    else:
        raise ScopaError(f"{cls.__name__} must be a frozen attrs class or dataclass to be saved")
    try:
        hints = get_type_hints(cls)
    except NameError as error:
        raise ScopaError(f"the annotations of {cls.__name__} cannot be read: {error}") from error
    return {argument: Field(name, hints.get(name, Any)) for argument, name in names.items()}


class Codec:
    """Handles the general types. A subclass adds the library's own, ahead of these."""

    def encode(self, value: Any) -> Any:
        if type(value) is CardSet or isinstance(value, Card | Move):
            return str(value)
        if isinstance(value, Enum):
            return self.encode(value.value)
        if isinstance(value, tuple):
            return [self.encode(entry) for entry in value]
        if isinstance(value, frozenset):
            return sorted(map(self.encode, value), key=repr)
        if type(value) is int and abs(value) > _MAX_INTEGER:
            raise ScopaError("a number is too large to be saved")
        if type(value) is float and not math.isfinite(value):
            raise ScopaError(f"JSON has no {value}")
        if value is None or type(value) in (str, int, bool, float):
            return value
        return self.encode_fields(value)

    def encode_fields(self, value: Any) -> dict[str, Any]:
        cls: Any = type(value)
        fields = fields_of(cls)
        given = {name: getattr(value, field.attribute) for name, field in fields.items()}
        implied = implied_values(cls)
        return {
            name: self.encode(field)
            for name, field in given.items()
            if name not in implied or field != implied[name]
        }

    def decode(self, hint: Any, data: Any, path: str) -> Any:
        if isinstance(hint, NewType):
            hint = hint.__supertype__
        if hint in (str, int, bool):
            return expect(data, hint, path)
        if hint in _READERS:
            return _READERS[hint](data, path)
        origin, args = get_origin(hint), get_args(hint)
        if hint in (tuple, frozenset):
            origin, args = hint, (Any, ...)
        if origin in (Union, UnionType):
            return self._decode_union(args, data, path)
        if origin in (tuple, frozenset):
            entries = expect(data, list, path)
            hints = args if origin is tuple and ... not in args else args[:1] * len(entries)
            if len(hints) != len(entries):
                raise LoadError(f"expected {len(hints)} entries, found {len(entries)}", path)
            return origin(self.decode(h, entries[i], f"{path}[{i}]") for i, h in enumerate(hints))
        if origin is Literal:
            return _choose({option: option for option in args}, data, path)
        if isinstance(hint, type) and issubclass(hint, Enum):
            return _choose({member.value: member for member in hint}, data, path)
        if hint in (Any, float):
            return self._decode_plain(hint, data, path)
        if not isinstance(hint, type):
            raise LoadError(f"a field of type {hint} cannot be loaded", path)
        return self.decode_fields(hint, data, path)

    def decode_fields(self, cls: type, data: Any, path: str, *, defaults: bool = False) -> Any:
        with blaming(path):
            fields, implied = fields_of(cls), implied_values(cls)
            required = set() if defaults else fields.keys() - implied.keys()
            expect_keys(data, required, set(fields), path)
            given = {
                name: self.decode(field.hint, data[name], f"{path}.{name}")
                for name, field in fields.items()
                if name in data
            }
        try:
            return cls(**{**implied, **given})
        except Exception as error:  # A user's class may refuse its arguments in any way.
            blamed = error.field if isinstance(error, ScopaError) else None
            owner, _, name = (blamed or "").partition(".")
            in_field = owner == cls.__name__ and name in fields
            raise LoadError(str(error), f"{path}.{name}" if in_field else path) from error

    def _decode_union(self, options: tuple[Any, ...], data: Any, path: str) -> Any:
        if data is None and NoneType in options:
            return None
        *others, last = (option for option in options if option is not NoneType)
        for option in others:
            try:
                return self.decode(option, data, path)
            except LoadError:
                continue
        return self.decode(last, data, path)

    def _decode_plain(self, hint: Any, data: Any, path: str) -> Any:
        if type(data) is int or (type(data) is float and math.isfinite(data)):
            return data
        if hint is Any and type(data) is list:
            return self.decode(tuple[Any, ...], data, path)
        if hint is Any and (data is None or type(data) in (str, bool)):
            return data
        raise LoadError(f"expected a plain value, found {short_repr(data)}", path)


def _choose(options: dict[Any, Any], data: Any, path: str) -> Any:
    for key, value in options.items():
        if type(key) is type(data) and key == data:
            return value
    raise LoadError(
        f"expected {english_list(map(repr, options), 'or')}, found {short_repr(data)}", path
    )
