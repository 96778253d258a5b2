"""What the built-in parts and `Rules` share: validators, `replace` and a short `repr`."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import attrs

from scopa._checks import join_words, require_choice, require_int, require_type
from scopa._errors import RulesError, WrongTypeError

Validator = Callable[[Any, "attrs.Attribute[Any]", Any], None]


def _label(owner: object, field: "attrs.Attribute[Any]") -> str:
    return f"{type(owner).__name__}.{field.name}"


def between(low: int, high: int | None = None) -> Validator:
    def check(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        number = require_int(value, _label(owner, field), low, high, RulesError)
        object.__setattr__(owner, field.name, number)

    return check


def among(*options: str) -> Validator:
    def check(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        require_choice(value, _label(owner, field), options, RulesError)

    return check


def flag(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
    require_type(value, bool, _label(owner, field))


def named(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if not require_type(value, str, _label(owner, field)).strip():
        raise RulesError(f"{_label(owner, field)} must not be blank")


class Configurable:
    """A frozen attrs class that can be copied with changes."""

    __slots__ = ()
    _SHORTHANDS: ClassVar[tuple[str, ...]] = ()  # What a subclass's `replace` also takes.

    def replace(self, **changes: Any) -> Self:
        """A validated copy with some arguments changed.

        Raises:
            RulesError: The result makes no game.
        """
        known = self._arguments()
        if unknown := sorted(changes.keys() - known):
            names = join_words([*known, *self._SHORTHANDS]) or "nothing"
            raise WrongTypeError(f"{type(self).__name__} has no {unknown[0]!r}; it has {names}")
        return type(self)(**{**known, **changes})

    def _arguments(self) -> dict[str, Any]:
        owner: Any = type(self)
        return {f.name: getattr(self, f.name) for f in attrs.fields(owner) if f.init}

    def __repr__(self) -> str:
        owner: Any = type(self)
        shown = []
        for name, value in self._arguments().items():
            default: Any = attrs.fields_dict(owner)[name].default
            if value != (
                default.factory(self) if getattr(default, "takes_self", False) else default
            ):
                shown.append(f"{name}={value!r}")
        return f"{owner.__name__}({', '.join(shown)})"
