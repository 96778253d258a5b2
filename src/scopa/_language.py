"""Choose the language that players read."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from scopa._checks import english_list, require_type, short_repr
from scopa._errors import ScopaError
from scopa._words import available, chosen_language


def language(code: str) -> AbstractContextManager[None]:
    """Word all that a player reads in a language, within a `with` block.

    It holds for this thread or task alone. Errors meant for programmers stay in English, and so
    do `str()`, JSON and records.

    Args:
        code: One of `languages()`. A region is ignored, so `"it-IT"` and `"it_IT"` are `"it"`.

    Returns:
        A context manager.

    Raises:
        ScopaError: There is no such language.

    Examples:
        >>> with scopa.language("en-GB"):
        ...     scopa.Card.parse("7D").name("italian")
        'seven of coins'
    """
    tag = re.fullmatch(r"([a-z]+)([-_][a-z0-9]{2,8})*", require_type(code, str, "code").lower())
    if not tag or tag[1] not in available():
        known = english_list(map(repr, available()), "or")
        raise ScopaError(f"the language must be {known}, not {short_repr(code)}", field="code")
    return _speaking(tag[1])


@contextmanager
def _speaking(code: str) -> Iterator[None]:
    token = chosen_language.set(code)
    try:
        yield
    finally:
        chosen_language.reset(token)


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
