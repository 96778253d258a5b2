"""The gettext catalogues in `locale/`, one for each language but English.

The `.po` files are read as they are, on first use. With no compiled `.mo` beside them there is no
build step, so a wheel, a git URL and an editable install all behave alike.
"""

import re
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

chosen_language: ContextVar[str | None] = ContextVar("scopa.language", default=None)
"""The language of the innermost `scopa.language` block, or `None` outside any."""


class Catalogue(NamedTuple):
    forms: dict[str, list[str]]  # By English text: its translation, or each of its plural forms.
    plural_form: Callable[[int], int]


@cache
def available() -> tuple[str, ...]:
    from importlib.resources import files

    names = (entry.name for entry in (files("scopa._words") / "locale").iterdir())
    return ("en", *sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


def in_force() -> Catalogue | None:
    code = chosen_language.get()
    return None if code is None or code == "en" else load(code)


@cache
def load(code: str) -> Catalogue:
    from gettext import c2py
    from importlib.resources import files

    text = (files("scopa._words") / "locale" / f"{code}.po").read_text(encoding="utf-8-sig")
    forms = {english: translated for english, translated in _entries(text) if all(translated)}
    plural_rule = re.findall(r"plural=([^;\n]+)", forms.pop("")[0])[0]
    return Catalogue(forms, c2py(plural_rule))


def _entries(text: str) -> Iterator[tuple[str, list[str]]]:
    from ast import literal_eval

    for entry in re.split(r"(?m)^msgid\b", text)[1:]:
        # A string may be continued over several lines, each in its own quotes.
        english, *others = re.findall(r'(?m)(^msgstr\S*|^msgid_plural|\A)((?:\s*".*")+)', entry)
        translated = [quoted for keyword, quoted in others if keyword.startswith("msgstr")]
        yield literal_eval(f"({english[1]})"), [literal_eval(f"({one})") for one in translated]
