"""Tell a title, which can be dropped, from text that was meant to be part of a game."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

from scopa import NotationError, variants
from scopa._core.cards import STYLES, Notation, notation_of
from scopa.records._near_misses import setting_meant
from scopa.records._notation import cards_of, plays_of
from scopa.records._setup import SETUP_TAGS
from scopa.records._syntax import HEADING, KEYWORDS

# The rules are not known yet, so text is tried in every deck's letters.
_NOTATIONS = (Notation("french"), notation_of("italian"), notation_of("spanish"))

_NAME = "|".join(SETUP_TAGS)
_VALUE = rf"""(?:-?\d|["“”„]|(?<!\w)['‘]|(?:{"|".join([*variants.names(), *STYLES])})\b)"""
_SETTING = re.compile(
    rf"""^ [\W_]*+ (rules|capture|deal|scoring|last_play|declarations) \.\w  # Rules.deal.hand 9
    | ^ [\W_]*+ ({_NAME}) [\s*_]*+ [:=：]                                     # Dealer: Anna
    | ^ [\W_]*+ ({_NAME}) [\s*_]*+ (?:(?:[-–]|is|are|seat)\s*+)? {_VALUE}     # Target is 21
    | \b ({_NAME}) \s*+ [:=：] \s*+ {_VALUE}                                  # Sunday, target: 21
    | ^ [\W_]*+ \d \s*+ (players|sides) \W*+ $                                # 4 players
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = re.compile(r"\W*+(\w++)\s*+[:：]")
_NAME_AND_VALUE = re.compile(r"""[\W_]*+([\w.]++)[\s*:=："“”„']++(.*\w)""")
_COUNT_AND_NAME = re.compile(r"[\W_]*+(\d)\s++(\w++)\W*+")
_LABELLED_VALUE = re.compile(rf"\W*+(\w++)\s*+(?:[:=：]\s*+{_VALUE}|\d++$)", re.IGNORECASE)

# A card that is no word as well, as "as" and "For" are.
_CARD = r"""(?: [0-9]{1,2} (?i:[dhsc]|de|co|sp|ba|or|es) | [AJQK] [DHSC]
    | (?:[0-9]{1,2}|(?i:[ajqk])) [♦♥♠♣♢♡♤♧❤] \ufe0f? | [\U0001f0a1-\U0001f0de] )"""
_ONE_CARD = re.compile(rf"(?:(?<!\w)|x) {_CARD} (?:(?!\w)|x)", re.VERBOSE)
_TWO_CARDS = re.compile(rf"(?<!\w) {_CARD} [\s,;x×+]++ {_CARD} (?:(?!\w)|x)", re.VERBOSE)
_CONCESSION = re.compile(r"^concede|\bside \d\b", re.IGNORECASE)


def setting_in(text: str) -> str | None:
    """The name of the tag, in lower case, if the text looks like a setting without its brackets."""
    if HEADING.match(text) or _CONCESSION.search(text):
        return None
    if setting := _SETTING.search(text):
        return setting[setting.lastindex or 0].lower()
    if (pair := _NAME_AND_VALUE.match(text)) and (meant := setting_meant(pair[1], pair[2])):
        return meant.partition(".")[0].lower()
    if (pair := _COUNT_AND_NAME.fullmatch(text)) and (meant := setting_meant(pair[2], pair[1])):
        return meant.lower()
    label = _LABELLED_VALUE.match(text)
    return _misspelling_of(label[1], SETUP_TAGS) if label else None


def is_title(text: str, *, after_a_round: bool) -> bool:
    """Less is needed to doubt a title where a round could be going on."""
    if HEADING.match(text) or (_ONE_CARD if after_a_round else _TWO_CARDS).search(text):
        return False
    label = _LABEL.match(text)
    if after_a_round and (
        _CONCESSION.search(text) or (label and _misspelling_of(label[1], KEYWORDS))
    ):
        return False
    after_first_word = "".join(re.split(r"[\s:：]+", text, maxsplit=1)[1:])
    after_colon = text.rpartition(":")[2]
    return not _cards_in(text, plays=True) and all(
        _cards_in(rest) < 2 for rest in {text, after_first_word, after_colon}
    )


def opens_a_round(text: str) -> bool:
    heading = HEADING.match(text)
    return heading is not None and heading[1].casefold() == "table" and _cards_in(heading[2]) > 1


def _cards_in(text: str, *, plays: bool = False) -> int:
    """How many cards or plays the text lists, if it is nothing else."""
    for notation in _NOTATIONS:
        with suppress(NotationError):
            return len(plays_of(text, notation) if plays else cards_of(text, notation))
    return 0


def _misspelling_of(word: str, names: Iterable[str]) -> str | None:
    about_as_long = [name for name in names if abs(len(name) - len(word)) <= 1]
    return next(iter(get_close_matches(word.lower(), about_as_long, cutoff=0.75)), None)
