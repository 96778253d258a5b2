"""The text of a record: its limits, its escapes, and the pieces that it is made of."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scopa import Rules
from scopa.records._record import RecordReason

MAX_LINE = 200_000
MAX_GAME = 4_000_000
_MAX_ROUNDS = 5_000
_MAX_CATEGORIES = 100_000  # Reading scores every round by every part.
MAX_TAGS = 1_000

TAG_NAME = re.compile(r"[^\W\d_][\w.-]{0,99}")
KEYWORDS = ("table", "hand", "declared", "conceded")
HEADING = re.compile(
    r"(table|hand(?:\s*+[0-5])?|declared|conceded)\s*+[:：](.*)", re.IGNORECASE | re.DOTALL
)
# These are headings only within a round, under rules with choices. A title may begin so too.
ABOUT_A_CHOICE = re.compile(r"(choice|cut)\s*+[:：](.*)", re.IGNORECASE | re.DOTALL)

_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.))""")
_LETTER_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Fault(NamedTuple):
    problem: str
    reason: RecordReason = "syntax"


@dataclass(frozen=True, slots=True)
class Piece:
    """A tag, a comment, or a run of other text on one line. A title is text above a game's tags.

    What cannot be read is a piece too, with a `fault`. So it spoils just the game that it is in.
    """

    kind: Literal["tag", "comment", "text", "title"]
    line: int
    text: str = ""
    name: str = ""  # A tag's.
    more_lines: int = 0  # Those that a comment runs on to.
    fault: Fault | None = None


def most_rounds(rules: Rules) -> int:
    return min(_MAX_ROUNDS, _MAX_CATEGORIES // len(rules.scoring))


def escape(text: str, delimiters: str) -> str:
    """Text on one line, in which nothing ends a tag or a comment, or commands a terminal."""
    return "".join(_escape_character(character, delimiters) for character in text)


def _escape_character(character: str, delimiters: str) -> str:
    if character == "\\" or character in delimiters:
        return f"\\{character}"
    if character == "\n":
        return "\\n"
    if character.isprintable():
        return character
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def unescape(text: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        short_code, long_code, character = found.groups()
        if character is None:
            return chr(int(short_code or long_code, 16))
        if character in '\\"{}':
            return str(character)
        return _LETTER_ESCAPES.get(character, found[0])

    return _ESCAPE.sub(meaning, text)
