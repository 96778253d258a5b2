"""Keep text that runs one way from reordering the sentence around it, which runs the other."""

import re

from scopa._core.words.catalogue import chosen_language

_OPEN, _CLOSE = "\u2068", "\u2069"  # Unicode's first strong isolate, and its end.
_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
ISOLATE = f"{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}"


def reads_right_to_left() -> bool:
    language = chosen_language.get()
    return language is not None and _runs_right_to_left(language.words.gettext("Table"))


def _runs_right_to_left(text: str) -> bool:
    return not text.isascii() and re.search(_RIGHT_TO_LEFT, text) is not None


def isolated(text: str) -> str:
    """The text between invisible marks, if it runs against the language in force."""
    if text.isascii() and chosen_language.get() is None:
        return text
    exposed = re.sub(ISOLATE, "", text)
    if not exposed.strip() or _runs_right_to_left(exposed) == reads_right_to_left():
        return text
    return _OPEN + text.replace(_OPEN, "").replace(_CLOSE, "") + _CLOSE
