"""What a part holds in its fields, as one part may wrap another."""

import dataclasses
from typing import Any

import attrs


def field_values(value: Any) -> list[Any]:
    if attrs.has(type(value)):
        return [getattr(value, field.name) for field in attrs.fields(type(value))]
    if dataclasses.is_dataclass(type(value)):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return []


def wrapped_by(part: object, protocol: type) -> list[Any]:
    """The parts of this kind that it holds."""
    held = field_values(part) or getattr(part, "__dict__", {}).values()
    return [value for value in held if protocol in type(value).__mro__]
