"""Which classes a reader must be given, to read some rules back."""

import dataclasses
from collections.abc import Iterator
from typing import Any

import attrs

from scopa._core.plugins.options import BUILT_IN
from scopa._core.rules.rules import Rules


def own_classes(rules: Rules) -> tuple[type, ...]:
    classes = (type(value) for value in _values_within(rules))
    parts = (cls for cls in classes if hasattr(cls, "describe") and cls is not Rules)
    return tuple(dict.fromkeys(cls for cls in parts if cls not in BUILT_IN))


def _values_within(value: Any) -> Iterator[object]:
    """A value and all that its fields hold, since a part may wrap another."""
    yield value
    if isinstance(value, tuple):
        inner = list(value)
    elif attrs.has(type(value)):
        inner = [getattr(value, field.name) for field in attrs.fields(type(value))]
    elif dataclasses.is_dataclass(type(value)):
        inner = [getattr(value, field.name) for field in dataclasses.fields(value)]
    else:
        inner = []
    for each in inner:
        yield from _values_within(each)
