"""Fill in whole sentences, in the language in force.

A template must be a literal argument of `say`, `say_count`, `phrase`, `phrase_count` or `marked`,
or it will not be found for the catalogues.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from scopa._core.words.catalogue import chosen_language
from scopa._core.words.direction import ISOLATE, isolated

# What a terminal obeys, XML forbids or UTF-8 cannot hold, and what reorders the text round it.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def say(template: str, /, **facts: object) -> str:
    language = chosen_language.get()
    return _filled(language.words.gettext(template) if language else template, template, facts)


def say_count(n: int, one: str, many: str, /, **facts: object) -> str:
    """The form of a sentence that suits a number, which it may show as `{n}`."""
    language, english = chosen_language.get(), one if abs(n) == 1 else many
    form = language.words.ngettext(one, many, abs(n)) if language else english
    return _filled(form, english, {"n": n, **facts})


def _filled(template: str, english: str, facts: dict[str, object]) -> str:
    shown = {
        name: isolated(fact) if isinstance(fact, str) else fact for name, fact in facts.items()
    }
    try:
        return template.format(**shown)
    except (LookupError, ValueError, AttributeError) as error:
        raise ValueError(
            f"the translation of {english!r} has a bad placeholder: {template!r}"
        ) from error


def marked(template: str) -> str:
    """Put a template in the catalogues, for a table whose entries go to `say` later."""
    return template


def join_words(items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
    """Join as in a sentence: "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    template = marked("{some} and {last}") if last == "and" else marked("{some} or {last}")
    return say(template, some=comma_list(words[:-1]), last=words[-1])


def comma_list(words: Iterable[str]) -> str:
    # Translators: only the comma and the space between the two are used.
    return say("{one}, {next}", one="", next="").join(map(isolated, words))


def number_text(value: float, form: str) -> str:
    """A number in a format such as `"+.2f"`, with the language's decimal mark."""
    # Translators: a number with decimals, such as 1.25. Only the mark between the two is used.
    return f"{value:{form}}".replace(".", say("{whole}.{fraction}", whole="", fraction=""))


def percent_text(share: float) -> str:
    return say("{number}%", number=round(100 * share))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: object) -> str:
    """Users' text on one line, with a mark in place of anything that would not stay text."""

    def mended(found: re.Match[str]) -> str:
        """A whole isolate may stay, as it affects nothing outside itself."""
        whole = found[0]
        return whole[0] + printable(whole[1:-1]) + whole[-1] if len(whole) > 1 else "\ufffd"

    return re.sub(f"{ISOLATE}|{_UNPRINTABLE}", mended, str(text))


class Phrase(str):
    """Text that keeps its facts, so that an error can be worded again for whoever reads it."""

    _wording: Callable[..., str]
    _arguments: tuple[Any, ...]
    _facts: dict[str, Any]

    def __new__(cls, wording: Callable[..., str], /, *arguments: Any, **facts: Any) -> Self:
        self = super().__new__(cls, wording(*arguments, **facts))
        self._wording, self._arguments, self._facts = wording, arguments, facts
        return self

    def for_reader(self) -> str:
        """In the language in force or, outside any block, as it was first worded."""
        if chosen_language.get() is None:
            return str(self)
        facts = {name: _for_reader(fact) for name, fact in self._facts.items()}
        return self._wording(*map(_for_reader, self._arguments), **facts)

    def __reduce__(self) -> tuple[Any, ...]:
        return _as_first_worded, (str(self),), vars(self)


def _as_first_worded(text: str) -> Phrase:
    return str.__new__(Phrase, text)


def _for_reader(fact: object) -> object:
    if isinstance(fact, list):
        return [_for_reader(entry) for entry in fact]
    return fact.for_reader() if isinstance(fact, Phrase) else fact


def phrase(template: str, /, **facts: object) -> Phrase:
    """`say`, for the message of an error."""
    return Phrase(say, template, **facts)


def phrase_count(n: int, one: str, many: str, /, **facts: object) -> Phrase:
    """`say_count`, for the message of an error."""
    return Phrase(say_count, n, one, many, **facts)
