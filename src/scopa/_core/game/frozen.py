"""Copy a frozen state quickly.

A frozen dataclass's constructor sets its fields one slow call at a time, which would cost more
than all the rest of a move. A draft is an instance of an unfrozen subclass. It is edited like any
object, and is then frozen by giving it the real class. Its type is in `drafts`.
"""

from collections.abc import Callable
from dataclasses import FrozenInstanceError, fields
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


def sealed(cls: type[T]) -> type[T]:
    """Refuse every assignment alike. With slots, a dataclass fails obscurely on an unknown name."""

    def refuse(self: object, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"cannot change {name!r}: a {cls.__name__} is frozen")

    cls.__setattr__ = cls.__delattr__ = refuse  # type: ignore[method-assign]
    return cls


@cache
def draft_class(cls: type) -> Any:
    """Calling it gives a draft with no field set."""
    unfrozen = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type("Draft", (cls,), {"__slots__": (), **unfrozen})


@cache
def drafter(cls: type, copying: Any = None) -> Callable[[Any], Any]:
    """A function from a value to a draft of `cls` with its fields: all, or those of `copying`."""
    namespace: dict[str, Any] = {"Draft": draft_class(cls)}
    # Written out as `dataclasses` writes its methods, because a loop over the names is much slower.
    copies = [f"    draft.{f.name} = source.{f.name}" for f in fields(copying or cls)]
    exec(
        "\n".join(["def copy(source):", "    draft = Draft()", *copies, "    return draft"]),
        namespace,
    )
    copy: Callable[[Any], Any] = namespace["copy"]
    return copy


def freeze(draft: Any, cls: type[T]) -> T:
    """Every field must have been set."""
    draft.__class__ = cls
    frozen: T = draft
    return frozen


def evolve(value: T, /, **changes: object) -> T:
    """As `dataclasses.replace`, but quick."""
    cls: Any = type(value)
    draft = drafter(cls)(value)
    for name, changed in changes.items():
        setattr(draft, name, changed)
    return freeze(draft, type(value))
