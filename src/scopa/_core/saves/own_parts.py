"""Which classes a reader must be given, to read some rules back."""

from collections.abc import Iterator
from typing import Any

from scopa._core.plugins.options import BUILT_IN
from scopa._core.plugins.wrapping import field_values
from scopa._core.rules.rules import Rules


def own_classes(rules: Rules) -> tuple[type, ...]:
    classes = (type(value) for value in _values_within(rules))
    parts = (cls for cls in classes if hasattr(cls, "describe") and cls is not Rules)
    return tuple(dict.fromkeys(cls for cls in parts if cls not in BUILT_IN))


def _values_within(value: Any) -> Iterator[object]:
    """A value and all that its fields hold, since a part may wrap another."""
    yield value
    for each in value if isinstance(value, tuple) else field_values(value):
        yield from _values_within(each)
