"""Argument checks, so that bad input fails at the call and in plain words."""

import operator
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from scopa._core.errors import ScopaError, WrongTypeError

T = TypeVar("T")
_MAX_ENTRIES = 1_000_000  # Stops an endless iterator.


def not_constructed_by_users(cls: type[T]) -> type[T]:
    """Mark a public class whose constructor is no promise, for the reference and the API test."""
    cls._public_constructor = False  # type: ignore[attr-defined]
    return cls


def short_repr(value: object) -> str:
    """Show a value in a message: short, and without the cards that a game state may hide."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, str | bytes | int | float):
        return reprlib.repr(value)
    return f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__


def wrong_type(name: str, wanted: str, value: object) -> WrongTypeError:
    return WrongTypeError(f"{name} must be {wanted}, not {short_repr(value)}", field=name)


def require_type(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, a_or_an(kind.__name__), value)
    return value


def require_int(
    value: Any,
    name: str,
    low: int | None = None,
    high: int | None = None,
    error: type[ScopaError] = ScopaError,
) -> int:
    """Accept an integer (NumPy's too, but no bool) within the given bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise wrong_type(name, "a whole number", value)
    if (low is not None and number < low) or (high is not None and number > high):
        bounds = f"at least {low}" if high is None else f"from {low} to {high}"
        raise error(f"{name} must be {bounds}, not {short_repr(number)}", field=name)
    return number


def require_amount(value: object, name: str, most: int, *, may_be_zero: bool = False) -> float:
    """Accept a positive number (NumPy's too, but no bool or NaN) up to a limit."""
    if not isinstance(value, Real) or isinstance(value, bool):
        raise wrong_type(name, "a number", value)
    if value < 0 or not value <= most or (value == 0 and not may_be_zero):
        wanted = "0 or a positive number" if may_be_zero else "a positive number"
        raise ScopaError(f"{name} must be {wanted}, at most {most:,}, not {short_repr(value)}")
    return float(value)


def iterate(values: Iterable[T], name: str, wanted: str) -> Iterator[T]:
    """Some values claim to be iterable and are not, such as a NumPy array of one number."""
    try:
        return iter(values)
    except TypeError:
        raise wrong_type(name, wanted, values) from None


def require_list(
    values: Iterable[T],
    name: str,
    length: int | None = None,
    error: type[ScopaError] = ScopaError,
    each: str = "",
) -> tuple[T, ...]:
    """Accept a list. It may need one entry for `each` seat, side or the like."""
    if type(values) is tuple and len(values) == length:
        return values
    if isinstance(values, str | bytes | Set | Mapping):
        raise wrong_type(name, "a list", values)
    entries = tuple(islice(iterate(values, name, "a list"), _MAX_ENTRIES + 1))
    if len(entries) > _MAX_ENTRIES:
        raise error(f"{name} must have at most {length or _MAX_ENTRIES} entries", field=name)
    if length is not None and len(entries) != length:
        wanted = f"{length} entries, one for each {each}" if each else f"{length} entries"
        raise error(f"{name} must have {wanted}, not {len(entries)}", field=name)
    return entries


def require_classes(classes: Iterable[type], name: str) -> tuple[type, ...]:
    if isinstance(classes, str):
        raise wrong_type(name, "a list of classes", classes)
    given = iterate(classes, name, "a list of classes")
    return tuple(require_type(cls, type, f"each of {name}") for cls in given)


def require_ints(
    values: Iterable[int],
    name: str,
    length: int,
    low: int | None = None,
    error: type[ScopaError] = ScopaError,
) -> tuple[int, ...]:
    """Accept a whole number for each side."""
    entries = require_list(values, name, length, error, each="side")
    return tuple(require_int(n, f"{name}[{i}]", low, None, error) for i, n in enumerate(entries))


def require_choice(
    value: T, name: str, options: Sequence[T], error: type[ScopaError] = ScopaError
) -> T:
    # Asking an array whether it equals an option gives no plain answer.
    if not getattr(value, "ndim", 0) and value in options:
        return options[options.index(value)]
    kind = error if isinstance(value, tuple(map(type, options))) else WrongTypeError
    wanted = english_list(map(repr, options), "or")
    raise kind(f"{name} must be {wanted}, not {short_repr(value)}", field=name)


def english_list(items: Iterable[object], last: str = "and") -> str:
    """Join as "a, b and c", for a programmer's error, which is English in every language."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def a_or_an(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOaeio' else 'a'} {noun}"


def count_of(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def near_miss(word: str, names: Iterable[str]) -> str | None:
    """The name that a word is at most one slip away from, whatever its case and underscores.

    A slip is a letter that is added, left out, changed or moved. It is seldom the first.
    """

    def slips(text: str) -> set[str]:
        text = text.casefold().replace("_", "")
        return {text[:cut] + text[cut + 1 :] for cut in range(1, len(text) + 1)}

    typed, first = slips(word), word.lstrip("_")[:1].casefold()
    alike = (name for name in names if name.casefold().startswith(first))
    return next((name for name in alike if typed & slips(name)), None)
