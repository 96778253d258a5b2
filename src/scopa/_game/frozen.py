"""Copy a frozen state quickly.

A frozen dataclass's constructor sets its fields one slow call at a time, which would be half the
cost of a move. A draft takes them all at once, is edited like any object, and is then frozen.
"""

from typing import Any, TypeVar

from scopa._notebook import Pictured

T = TypeVar("T")


class _Draft(Pictured):
    """It has the same base as the states, or it could not become one."""


def draft_of(value: object) -> Any:
    """An editable copy of a frozen value's fields. The value itself is untouched."""
    draft = _Draft()
    draft.__dict__ = value.__dict__.copy()
    return draft


def freeze(draft: Any, cls: type[T]) -> T:
    """Make a draft an instance of a frozen class, whose fields it must have, and no others."""
    draft.__class__ = cls
    frozen: T = draft
    return frozen


def evolve(value: T, /, **changes: object) -> T:
    """As `dataclasses.replace`, for states, views and scores."""
    draft = _Draft()
    draft.__dict__ = value.__dict__ | changes
    return freeze(draft, type(value))
