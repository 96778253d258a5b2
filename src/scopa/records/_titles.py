"""Tell a title, which is dropped, from text that was meant to be part of a game.

A title lists no cards, and sets nothing.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from scopa import NotationError
from scopa._core.cards import Notation, normalise, notation_of
from scopa._core.checks import near_miss
from scopa.records._near_misses import setting_meant
from scopa.records._notation import cards_of, plays_of
from scopa.records._syntax import HEADING, KEYWORDS
from scopa.records._tag_names import SETUP_TAGS

# The rules are not known yet, so plays are tried in every deck's letters.
_NOTATIONS = (Notation("french"), notation_of("italian"), notation_of("spanish"))
_NAME_AND_VALUE = re.compile(
    r"[\W_]*+([\w.]++)([\W_]*+)(?:(?:is|seat) )?((?:.*\w)?)", re.IGNORECASE
)

# A card that is no word as well, as "as" and "For" are.
_CARD = r"""(?: [0-9]{1,2} (?i:[dhsc]|de|co|sp|ba|or|es) | [AJQK] [DHSC]
    | (?:[0-9]{1,2}|(?i:[ajqk])) [♦♥♠♣♢♡♤♧❤] \ufe0f? | [\U0001f0a1-\U0001f0de] )"""
_TWO_CARDS = re.compile(rf"(?<!\w) {_CARD} [\s,;x×+]++ {_CARD} (?:(?!\w)|x)", re.VERBOSE)
_WORD = re.compile(r"[^\W\dx_]{4}", re.IGNORECASE)  # No play has so many letters in a row.
_CONCESSION = re.compile(r"^concede|\bside \d\b", re.IGNORECASE)


def setting_in(text: str) -> str | None:
    """The name of the tag, in lower case, if the text looks like a setting without its brackets."""
    if HEADING.match(text) or _CONCESSION.search(text):
        return None
    for name, between, value in (found.groups() for found in _clauses(text)):
        if name.lower() in SETUP_TAGS and re.search("[:=：]", between):
            return name.lower()
        if meant := setting_meant(name, value) or (name.isdigit() and setting_meant(value, name)):
            return meant.partition(".")[0].lower()
    return None


def is_title(text: str, *, after_a_round: bool) -> bool:
    if HEADING.match(text) or _TWO_CARDS.search(text):
        return False
    labels = (found[1] for found in _clauses(text) if ":" in found[2])
    if after_a_round and (_CONCESSION.search(text) or any(near_miss(w, KEYWORDS) for w in labels)):
        return False
    for notation in () if _WORD.search(normalise(text)) else _NOTATIONS:
        with suppress(NotationError):
            return not plays_of(text, notation)
    _, *listed = text.split(":" if ":" in text else " ", maxsplit=1)
    with suppress(NotationError):  # A table under some other heading.
        return len(cards_of("".join(listed), _NOTATIONS[0])) < 2
    return True


def _clauses(text: str) -> Iterator[re.Match[str]]:
    return filter(None, map(_NAME_AND_VALUE.match, text.split(", ")))
