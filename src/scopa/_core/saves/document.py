"""A whole document: its text, its version and its kind."""

import json
from collections.abc import Iterable
from types import UnionType
from typing import Any, Union, get_args, get_origin

from scopa._core.checks import english_list, short_repr, wrong_type
from scopa._core.errors import LoadError, ScopaError
from scopa._core.game.events import Event, Told, told_under
from scopa._core.rules.rules import Rules
from scopa._core.saves import limits
from scopa._core.saves.codec import expect, expect_keys
from scopa._core.saves.formats import VERSION
from scopa._core.saves.meta import checked_meta
from scopa._core.saves.restore import check_event
from scopa._core.saves.values import KINDS, ValueCodec

_ENVELOPE = {"format", "version", "kind", "data"}


def write(value: object, meta: object) -> dict[str, Any]:
    if isinstance(value, tuple | list) and all(isinstance(e, get_args(Event)) for e in value):
        kind, value = "events", tuple(value)
    elif kinds := [k for k, cls in KINDS.items() if k != "events" and isinstance(value, cls)]:
        kind = kinds[0]
    else:
        raise wrong_type("value", "rules, cards, a move, a state, a view, a score or events", value)
    extra = {} if meta is None else {"meta": checked_meta(meta)}
    codec = ValueCodec()
    try:
        if (rules := _rules_of_events(value)) is not None:
            extra["rules"] = codec.encode(rules)
        data = codec.encode(value)
        document = {"format": "scopa", "version": VERSION, "kind": kind, **extra, "data": data}
        limits.check_tree(document)
    except LoadError as error:
        raise _would_not_load(error) from None
    return document


def _rules_of_events(value: Any) -> Rules | None:
    """Events are saved with their rules, once, so that they read the same when they are loaded."""
    entries = value if isinstance(value, tuple) else (value,)
    found = {entry._rules for entry in entries if isinstance(entry, Told)} - {None}
    if len(found) > 1:
        raise ScopaError("these events come from games with different rules: save them apart")
    return next(iter(found), None)


def _would_not_load(error: LoadError) -> ScopaError:
    return ScopaError(f"this is too large to save, as it would not load again: {error.args[0]}")


def read(document: Any, wanted: Any, parts: Iterable[type]) -> Any:
    codec = ValueCodec(parts)
    if wanted is not None and not isinstance(wanted, type) and not get_args(wanted):
        raise wrong_type("expect", "a class, such as scopa.MatchState", wanted)
    limits.check_tree(document)
    if expect(document, dict, "$").get("format") != "scopa":
        raise LoadError("this is not a scopa document", "$.format")
    version = expect(document.get("version"), int, "$.version")
    if version < 1:
        raise LoadError(f"format version {version} does not exist", "$.version")
    if version > VERSION:
        problem = f"format version {version} is newer than this release reads: upgrade scopa"
        raise LoadError(problem, "$.version")
    has_events = document.get("kind") in ("event", "events")
    expect_keys(document, _ENVELOPE, {*_ENVELOPE, "meta", *["rules"] * has_events}, "$")
    kind = expect(document["kind"], str, "$.kind")
    if kind not in KINDS:
        raise LoadError(f"there is no kind {short_repr(kind)}", "$.kind")
    value = codec.decode(KINDS[kind], document["data"], "$.data")
    if "rules" in document:
        value = _told(value, codec.decode(Rules, document["rules"], "$.rules"))
    if wanted is not None and wanted != KINDS[kind] and not _is_a(value, wanted):
        options = get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)
        name = english_list((getattr(option, "__name__", option) for option in options), "or")
        raise LoadError(f"expected {name}, but the document's kind is {kind!r}", "$.kind")
    return value


def _told(value: Any, rules: Rules) -> Any:
    if isinstance(value, tuple):
        return tuple(_told(event, rules) for event in value)
    check_event(value, "$.data", rules)
    return told_under(rules, value)


def _is_a(value: object, wanted: Any) -> bool:
    try:
        return isinstance(value, wanted)
    except TypeError:  # tuple[Event, ...] cannot be asked, and was already compared.
        return False


def dump(document: dict[str, Any], indent: int | None) -> str:
    text = json.dumps(document, indent=indent)
    try:
        limits.check_text(text)
    except LoadError as error:
        raise _would_not_load(error) from None
    return text


def parse(text: str | bytes | bytearray) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "str or bytes (from_dict reads a dict)", text)
    limits.check_length(text)
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        limits.check_text(text)
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except LoadError:
        raise
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        raise LoadError(f"this is not JSON: {error}") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise LoadError(f"the field {short_repr(key)} appears twice in one object")
        fields[key] = value
    return fields
