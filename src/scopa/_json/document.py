"""A whole document: its text, its limits, its version and its kind."""

import json
from collections.abc import Iterable
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin

from scopa._cards import Card, CardSet, Move
from scopa._checks import join_words, short_repr, wrong_type
from scopa._errors import LoadError
from scopa._game import Event, MatchState, RoundScore, RoundState, View
from scopa._json.codec import expect, expect_keys
from scopa._json.values import ValueCodec
from scopa._rules import Rules

VERSION = 1
MAX_LENGTH = 16 * 1024 * 1024
MAX_DEPTH = 32
MAX_VALUES = 500_000

_KINDS: dict[str, Any] = {
    "card": Card,
    "cards": CardSet,
    "move": Move,
    "rules": Rules,
    "round": RoundState,
    "match": MatchState,
    "view": View,
    "score": RoundScore,
    "event": Event,
    "events": tuple[Event, ...],
}
_ENVELOPE = {"format", "version", "kind", "data"}


def write(value: object) -> dict[str, Any]:
    if isinstance(value, tuple | list) and all(isinstance(e, get_args(Event)) for e in value):
        kind, value = "events", tuple(value)
    elif kinds := [k for k, cls in _KINDS.items() if k != "events" and isinstance(value, cls)]:
        kind = kinds[0]
    else:
        raise wrong_type("value", "rules, cards, a move, a state, a view, a score or events", value)
    return {"format": "scopa", "version": VERSION, "kind": kind, "data": ValueCodec().encode(value)}


def read(document: Any, wanted: Any, parts: Iterable[type]) -> Any:
    codec = ValueCodec(parts)
    if wanted is not None and not isinstance(wanted, type) and not get_args(wanted):
        raise wrong_type("expect", "a class, such as scopa.MatchState", wanted)
    _check_limits(document)
    if expect(document, dict, "$").get("format") != "scopa":
        raise LoadError("this is not a scopa document", "$.format")
    version = expect(document.get("version"), int, "$.version")
    if version != VERSION:
        problem = (
            "is newer than this release reads: upgrade scopa"
            if version > VERSION
            else "does not exist"
        )
        raise LoadError(f"format version {version} {problem}", "$.version")
    expect_keys(document, _ENVELOPE, _ENVELOPE, "$")
    kind = expect(document["kind"], str, "$.kind")
    if kind not in _KINDS:
        raise LoadError(f"there is no kind {short_repr(kind)}", "$.kind")
    value = codec.decode(_KINDS[kind], document["data"], "$.data")
    if wanted is not None and wanted != _KINDS[kind] and not _is_a(value, wanted):
        options = get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)
        name = join_words((getattr(option, "__name__", option) for option in options), "or")
        raise LoadError(f"expected {name}, but the document's kind is {kind!r}", "$.kind")
    return value


def _is_a(value: object, wanted: Any) -> bool:
    try:
        return isinstance(value, wanted)
    except TypeError:  # tuple[Event, ...] cannot be asked, and was already compared.
        return False


def dump(document: dict[str, Any], indent: int | None) -> str:
    return json.dumps(document, indent=indent)


def parse(text: str | bytes | bytearray) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "str or bytes (from_dict reads a dict)", text)
    if len(text) > MAX_LENGTH:
        raise LoadError(f"the document is larger than {MAX_LENGTH >> 20} MiB")
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        if text.count(",") > MAX_VALUES:
            raise LoadError(f"the document holds more than {MAX_VALUES} values")
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except LoadError:
        raise
    except RecursionError:
        raise LoadError(f"the document is nested more than {MAX_DEPTH} deep") from None
    except ValueError as error:
        raise LoadError(f"this is not JSON: {error}") from error


def schema() -> dict[str, Any]:
    found: dict[str, Any] = json.loads(Path(__file__).with_name("schema.json").read_bytes())
    return found


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise LoadError(f"the field {short_repr(key)} appears twice in one object")
        fields[key] = value
    return fields


def _check_limits(document: object) -> None:
    level, values = [document], 0
    for _ in range(MAX_DEPTH):
        nested = [node for node in level if isinstance(node, dict | list)]
        values += sum(map(len, nested))
        if values > MAX_VALUES:
            raise LoadError(f"the document holds more than {MAX_VALUES} values")
        level = [x for node in nested for x in (node.values() if isinstance(node, dict) else node)]
    if level:
        raise LoadError(f"the document is nested more than {MAX_DEPTH} deep")
