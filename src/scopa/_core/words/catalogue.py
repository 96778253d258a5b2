"""The language in force, and the gettext catalogues in `scopa/locale`.

The compiled catalogues are kept beside their sources. With no build step, a wheel, a git URL and an
editable install all behave alike.
"""

from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gettext import NullTranslations


class Language(NamedTuple):
    code: str
    words: "NullTranslations"


chosen_language: ContextVar[Language | None] = ContextVar("scopa.language", default=None)
"""The language of the innermost `scopa.language` block, or `None` outside any."""


@cache
def available() -> tuple[str, ...]:
    from importlib.resources import files

    names = (entry.name for entry in (files("scopa") / "locale").iterdir())
    return ("en", *sorted(name.removesuffix(".mo") for name in names if name.endswith(".mo")))


@cache
def load(code: str) -> Language:
    """A region's catalogue, such as `pt_PT`, need hold only what differs from its language's."""
    from gettext import GNUTranslations, NullTranslations
    from importlib.resources import files

    if code == "en":
        return Language(code, NullTranslations())
    with (files("scopa") / "locale" / f"{code}.mo").open("rb") as file:
        words = GNUTranslations(file)
    general, _, region = code.partition("_")
    if region and general in available():
        words.add_fallback(load(general).words)
    return Language(code, words)
