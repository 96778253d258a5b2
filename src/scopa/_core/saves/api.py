"""The public functions."""

from collections.abc import Iterable
from typing import Any, TypeVar, overload

from scopa._core.checks import require_int
from scopa._core.saves import document
from scopa._core.saves.schema import document_schema

T = TypeVar("T")


def to_dict(value: object, *, meta: object = None) -> dict[str, Any]:
    """The same document as `to_json`, as plain dicts and lists for a web framework.

    Args:
        value: Anything that `to_json` takes.
        meta: As for `to_json`.

    Returns:
        The document.

    Raises:
        ScopaError: The value, or a rule part of your own within it, cannot be saved, or is
            past the limits of `from_json`.

    Examples:
        >>> scopa.to_dict(scopa.Move("7D", "7H"))
        {'format': 'scopa', 'version': 4, 'kind': 'move', 'data': '7Dx7H'}
    """
    return document.write(value, meta)


def to_json(value: object, *, indent: int | None = None, meta: object = None) -> str:
    """Save a value as versioned JSON, which every later release can read.

    A saved round or match holds the hidden cards. Send players their `View` instead.

    Args:
        value: Rules, a card, a `CardSet`, a move, a choice, a round, a match, a view, a score, an
            event, or a tuple of events.
        indent: Spread the text over lines, indented by this many spaces.
        meta: Your own JSON, up to 64 KiB, such as names and clocks. It is kept under the key
            `"meta"`, which loading ignores: read it with `json.loads(text)["meta"]`.

    Returns:
        The text, in the newest format version.

    Raises:
        ScopaError: The value, or a rule part of your own within it, cannot be saved, or is
            past the limits of `from_json`.

    Examples:
        >>> match = scopa.new_match(variants.CIRULLA)
        >>> scopa.from_json(scopa.to_json(match)) == match
        True
    """
    return document.dump(
        to_dict(value, meta=meta), None if indent is None else require_int(indent, "indent", 0, 8)
    )


@overload
def from_dict(data: object, *, expect: type[T], parts: Iterable[type] = ()) -> T: ...
@overload
def from_dict(data: object, *, expect: object = None, parts: Iterable[type] = ()) -> Any: ...
def from_dict(data: object, *, expect: object = None, parts: Iterable[type] = ()) -> Any:
    """Load a document that is already parsed, as strictly as `from_json`.

    Args:
        data: What `to_dict` gave, or `json.loads` of what `to_json` gave.
        expect: The type wanted. Any other is an error.
        parts: The classes of your own rule parts.

    Returns:
        The value that was saved.

    Raises:
        LoadError: The document is not valid. Its `path` names the field.

    Examples:
        >>> scopa.from_dict(scopa.to_dict(variants.SCOPONE), expect=scopa.Rules).players
        4
    """
    return document.read(data, expect, parts)


@overload
def from_json(text: str | bytes, *, expect: type[T], parts: Iterable[type] = ()) -> T: ...
@overload
def from_json(text: str | bytes, *, expect: object = None, parts: Iterable[type] = ()) -> Any: ...
def from_json(text: str | bytes, *, expect: object = None, parts: Iterable[type] = ()) -> Any:
    """Load what `to_json` saved. It is safe to give it a stranger's text.

    Positions are validated and histories are played again. Nothing that the document names is
    ever imported or run.

    Args:
        text: At most 16 MiB, 500,000 values (a match of about 3,000 rounds) and 32 levels of
            nesting. Rules may have 1,000 scoring parts, and a match 100,000 rounds times parts.
        expect: The type wanted, or a union of types. Any other is an error. A tuple of events
            is `tuple`.
        parts: The classes of your own rule parts. No others are built.

    Returns:
        The value that was saved.

    Raises:
        LoadError: The document is not valid, or is of a newer format. Its `path` names the field.

    Examples:
        >>> scopa.from_json(scopa.to_json(scopa.Move("7D")), expect=scopa.MatchState)
        Traceback (most recent call last):
        scopa.LoadError: $.kind: expected MatchState, but the document's kind is 'move'
    """
    return document.read(document.parse(text), expect, parts)


def json_schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of the documents that `to_json` writes.

    Returns:
        A new dict each time.

    Examples:
        >>> scopa.json_schema()["required"]
        ['format', 'version', 'kind', 'data']
    """
    return document_schema()
