"""Choose the language that players read."""

import re
from contextlib import AbstractContextManager, ContextDecorator
from contextvars import ContextVar

from scopa._checks import english_list, require_type, short_repr
from scopa._errors import ScopaError
from scopa._words import available, chosen_language

# A language, then any BCP 47 subtags or a POSIX territory, and POSIX's encoding and modifier.
_CODE = r"([a-z]+)(?:[-_][a-z0-9]{1,8})*(?:\.[\w-]+)?(?:@[\w=-]+)?"
_NO_LOCALE = {"c": "en", "posix": "en"}
_outer_languages: ContextVar[tuple[str | None, ...]] = ContextVar("scopa.outer", default=())


def language(code: str) -> AbstractContextManager[None]:
    """Word all that a player reads in a language, within a `with` block.

    It holds for this thread or task alone. Errors meant for programmers stay in English, and so
    do `str()`, JSON and records.

    Args:
        code: One of `languages()`, in any BCP 47 or POSIX spelling. A region and an encoding are
            ignored, so `"it-IT"` and `"it_IT.UTF-8"` are `"it"`. The locale `"C"` is English.

    Returns:
        A context manager. It can be kept, and entered again from any thread or task.

    Raises:
        ScopaError: There is no such language.

    Examples:
        >>> with scopa.language("en-GB"):
        ...     scopa.Card.parse("7D").name("italian")
        'seven of coins'
    """
    tag = re.fullmatch(_CODE, require_type(code, str, "code").lower())
    name = _NO_LOCALE.get(tag[1], tag[1]) if tag else ""
    if name not in available():
        known = english_list(map(repr, available()), "or")
        raise ScopaError(f"the language must be {known}, not {short_repr(code)}", field="code")
    return _Speaking(name)


class _Speaking(ContextDecorator):
    """What it must restore is kept in the context and not in itself, so it can be shared."""

    def __init__(self, code: str) -> None:
        self._code = code

    def __enter__(self) -> None:
        _outer_languages.set((*_outer_languages.get(), chosen_language.get()))
        chosen_language.set(self._code)

    def __exit__(self, *exception: object) -> None:
        *further_out, outer = _outer_languages.get()
        _outer_languages.set(tuple(further_out))
        chosen_language.set(outer)


def languages() -> tuple[str, ...]:
    """The languages that `language` takes.

    Returns:
        Their codes, English first.

    Examples:
        >>> scopa.languages()
        ('en', 'es', 'fr', 'it')
    """
    return available()


def current_language() -> str:
    """The language in force, for a rule part that supplies its own words.

    Returns:
        One of `languages()`. It is `"en"` outside any block.

    Examples:
        >>> with scopa.language("it_IT"):
        ...     scopa.current_language()
        'it'
    """
    return chosen_language.get() or "en"
