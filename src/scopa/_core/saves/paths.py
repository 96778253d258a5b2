"""Change rules by paths such as `capture.max_cards`, for a record's tags and the command.

A path leads into the rules as a save holds them, with each part's `args` level left out. So paths
follow the save format, and restate none of it.
"""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from scopa._core.checks import english_list, short_repr
from scopa._core.errors import LoadError, RulesError
from scopa._core.rules.rules import CLASSIC, Rules
from scopa._core.saves.api import from_dict, to_dict
from scopa._core.saves.formats import VERSION


class Change(NamedTuple):
    source: str  # What asked for it. An error has this as its `field`.
    path: str
    text: str  # JSON, or else plain text.


def with_changes(rules: Rules, changes: Sequence[Change], parts: Iterable[type]) -> Rules:
    """They apply in order, and only the result has to make a game."""
    data = to_dict(rules)["data"]
    for change in changes:
        _set(data, change)
    document = {"format": "scopa", "version": VERSION, "kind": "rules", "data": data}
    try:
        return from_dict(document, expect=Rules, parts=parts)
    except LoadError as error:
        source = _source_at(error.path, changes)
        raise RulesError(error.args[0], field=source, **error.facts) from error


def outermost_first(change: Change) -> tuple[int, int, str]:
    """An order in which a part comes before its options, and 9 before 10."""
    return change.path.count("."), len(change.path), change.path.lower()


def text_to_value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _set(data: dict[str, Any], change: Change) -> None:
    *steps, last = change.path.lower().split(".")
    if steps == ["declarations"] and data["declarations"] is None:
        data["declarations"] = to_dict(CLASSIC.with_declarations())["data"]["declarations"]
    options: Any = data
    for step in steps:
        place = options[_key_in(options, step, change)]
        options = place.get("args", place) if isinstance(place, dict) else place
    key = _key_in(options, last, change, may_be_new=True)
    if isinstance(options, list) and key == len(options):
        options.append(None)
    options[key] = text_to_value(change.text)


def _key_in(options: Any, step: str, change: Change, *, may_be_new: bool = False) -> Any:
    if isinstance(options, dict) and (may_be_new or step in options):
        return step
    if isinstance(options, list) and step.isdecimal() and int(step) < len(options) + may_be_new:
        return int(step)
    others = f", only {english_list(options)}" if isinstance(options, dict) else ""
    raise RulesError(f"the rules have no {short_repr(step)} there{others}", field=change.source)


def _source_at(fault: str, changes: Sequence[Change]) -> str | None:
    """The last change that touched the place where the saved rules were found wrong."""
    place = re.sub(r"\[(\d+)\]", r".\1", fault).replace(".args", "")
    for change in reversed(changes):
        changed = f"$.data.{change.path.lower()}"
        if changed.startswith(place) or place.startswith(changed):
            return change.source
    return None
