"""The JSON Schema, drawn from the same annotations that lead the codec."""

from enum import EnumType
from types import NoneType, UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import Choice
from scopa._core.cards.move import Move
from scopa._core.game.events import Event
from scopa._core.plugins.options import BUILT_IN
from scopa._core.rules.rules import Rules
from scopa._core.saves.codec import fields_of
from scopa._core.saves.formats import VERSION, implied_values
from scopa._core.saves.shapes import CardsInOrder, Seed
from scopa._core.saves.values import KINDS, SHAPES, is_part

Schema = dict[str, Any]

_CARD = "[A2-7JQK][DHSC]"
_CARDS = f"^({_CARD}( {_CARD})*)?$"
_PATTERNS: dict[Any, str] = {
    Card: f"^{_CARD}$",
    CardSet: _CARDS,
    CardsInOrder: rf"^(({_CARD}|\?\?)( ({_CARD}|\?\?))*)?$",
    Move: rf"^{_CARD}(x{_CARD}(\+{_CARD})*)?(@([1-9]|10))?$",
    Seed: "^-?[0-9]+$",
}
_TYPES: dict[Any, str] = {
    str: "string",
    Choice: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    NoneType: "null",
}
_RENAMED = {"CardSet": "Cards"}


def _object(properties: Schema, optional: tuple[str, ...] = ()) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": [name for name in properties if name not in optional],
        "additionalProperties": False,
    }


def document_schema() -> Schema:
    writer, version = _Writer(), VERSION
    envelope = {
        "format": {"const": "scopa"},
        "version": {"enum": list(range(1, version + 1))},
        "kind": {"enum": list(KINDS)},
        "data": True,
        "meta": True,
        "rules": writer.schema(Rules),
    }
    by_kind = [
        {
            "if": {"properties": {"kind": {"const": kind}}},
            "then": {"properties": {"data": writer.schema(hint)}},
        }
        for kind, hint in KINDS.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A scopa document, up to format version {version}",
        "description": "The shape only. The loader also checks the contents by the rules.",
        **_object(envelope, optional=("meta", "rules")),
        "allOf": by_kind,
        "$defs": writer.definitions,
    }


class _Writer:
    def __init__(self) -> None:
        self.definitions: Schema = {}

    def schema(self, hint: Any) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint in _TYPES:
            return {"type": _TYPES[hint]}
        if hint in _PATTERNS:
            return self._define(hint.__name__, {"type": "string", "pattern": _PATTERNS[hint]})
        if hint == Event:
            return self._define("Event", {"oneOf": [self._event(cls) for cls in arguments]})
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in (Union, UnionType):
            return {"anyOf": [self.schema(option) for option in arguments]}
        if origin in (tuple, frozenset):
            return {"type": "array", "items": self.schema(arguments[0])}
        if is_part(hint):
            return self._part(hint)
        if isinstance(hint, EnumType):
            return {"enum": [member.value for member in cast(Any, hint)]}
        cls = SHAPES[hint].cls if hint in SHAPES else hint
        return self._define(cls.__name__.removeprefix("Saved"), self._fields(cls))

    def _define(self, name: str, schema: Schema) -> Schema:
        name = _RENAMED.get(name, name)
        self.definitions[name] = schema
        return {"$ref": f"#/$defs/{name}"}

    def _fields(self, cls: type, **leading: Schema) -> Schema:
        fields = {name: self.schema(field.hint) for name, field in fields_of(cls).items()}
        return _object(leading | fields, optional=tuple(implied_values(cls)))

    def _event(self, cls: type) -> Schema:
        return self._define(cls.__name__, self._fields(cls, event={"const": cls.__name__}))

    def _part(self, protocol: type) -> Schema:
        fitting = {cls.__name__: cls for cls in BUILT_IN if protocol in cls.__mro__}
        options = [
            self._define(name, _object({"part": {"const": name}, "args": self._fields(cls)}))
            for name, cls in sorted(fitting.items())
        ]
        custom = _object({"custom": {"type": "string"}, "args": {"type": "object"}})
        return {"oneOf": [*options, self._define("CustomPart", custom)]}
