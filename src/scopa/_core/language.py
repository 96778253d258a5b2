"""Choose the language that players read."""

import re
from contextlib import AbstractContextManager, ContextDecorator
from contextvars import ContextVar
from typing import TYPE_CHECKING

from scopa._core.checks import english_list, short_repr, wrong_type
from scopa._core.errors import ScopaError
from scopa._core.words.catalogue import Language, available, chosen_language, load

if TYPE_CHECKING:
    from gettext import NullTranslations

# A language, then any BCP 47 subtags or a POSIX territory, and POSIX's encoding and modifier.
_CODE = r"([a-z]+)((?:[-_][a-z0-9]{1,8})*)(?:\.[\w-]+)?(?:@[\w=-]+)?"
_NO_LOCALE = {"c": "en", "posix": "en"}
_outer_languages: ContextVar[tuple[Language | None, ...]] = ContextVar("scopa.outer", default=())


def language(code: "str | NullTranslations") -> AbstractContextManager[None]:
    """Word all that a player reads in a language, within a `with` block.

    It holds for this thread or task alone. Errors meant for programmers stay in English, and so
    do `str()`, JSON and records.

    Args:
        code: One of `languages()`, in any BCP 47 or POSIX spelling. A region with no
            catalogue of its own gets its language's, so `"it_IT.UTF-8"` is `"it"`. The locale `"C"`
            is English. Or your own catalogue, as a `gettext.NullTranslations`: what it lacks comes
            in English.

    Returns:
        A context manager. It can be kept, and entered again from any thread or task.

    Raises:
        ScopaError: There is no such language.

    Examples:
        >>> with scopa.language("en-GB"):
        ...     scopa.Card.parse("7D").name("italian")
        'seven of coins'
    """
    from gettext import NullTranslations

    if isinstance(code, NullTranslations):
        return _Speaking(Language(_spellings(code.info().get("language") or "en")[0], code))
    if not isinstance(code, str):
        raise wrong_type("code", "a language's code, or a gettext.NullTranslations", code)
    for name in _spellings(code):
        if name in available():
            return _Speaking(load(name))
    known = english_list(map(repr, available()), "or")
    raise ScopaError(f"the language must be {known}, not {short_repr(code)}", field="code")


def _spellings(code: str) -> list[str]:
    """The names that a catalogue for it may have, the most exact first."""
    tag = re.fullmatch(_CODE, code.lower())
    if tag is None:
        return [code]
    name, subtags = _NO_LOCALE.get(tag[1], tag[1]), re.split("[-_]", tag[2])
    return [*(f"{name}_{subtag.upper()}" for subtag in subtags if len(subtag) == 2), name]


class _Speaking(ContextDecorator):
    """What it must restore is kept in the context and not in itself, so it can be shared."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def __enter__(self) -> None:
        _outer_languages.set((*_outer_languages.get(), chosen_language.get()))
        chosen_language.set(self._language)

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
        ('en', 'ar', 'es', 'fr', 'it', 'pt')
    """
    return available()


def current_language() -> str:
    """The language in force, for a rule part that supplies its own words.

    Returns:
        One of `languages()`, or the `Language` header of your own catalogue. It is `"en"` outside
            any block.

    Examples:
        >>> with scopa.language("it_IT"):
        ...     scopa.current_language()
        'it'
    """
    chosen = chosen_language.get()
    return "en" if chosen is None else chosen.code
