"""The text of a record: its limits, its escapes, and the pieces that each line is made of."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from scopa._checks import short_repr
from scopa._rules import Rules
from scopa.records._record import RecordError

MAX_LINE = 200_000
MAX_GAME = 4_000_000
_MAX_ROUNDS = 5_000
_MAX_CATEGORIES = 100_000  # Reading scores every round by every part.
MAX_TAGS = 1_000

TAG_NAME = re.compile(r"[^\W\d_][\w.-]{0,99}")
_TAG = re.compile(
    rf"""\[ \s*+ (?P<name>{TAG_NAME.pattern}) \s*+
    (?: " (?P<plain>(?:[^"\\]|\\.)*+) " | [“”„] (?P<curly>(?:[^“”"\\]|\\.)*+) [“”"] ) \s*+ \]""",
    re.VERBOSE,
)
# A line that was meant for a tag, as opposed to a title that happens to be in brackets.
_ATTEMPTED_TAG = re.compile(
    rf"""\[ \s*+ (?: {TAG_NAME.pattern} \s*+ [=:]? \s*+ ["'“”„‘’]
    | (?:rules|players|sides|target|totals|dealer|leader|deck) \b )""",
    re.VERBOSE | re.IGNORECASE,
)
_COMMENT_TEXT = re.compile(r"(?:[^{}\\]|\\.?)*+")
_BLANKS = re.compile(r"[\s\ufeff\u200b-\u200f\u2060]*+")
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.))""")
_LETTER_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


@dataclass(frozen=True, slots=True)
class Piece:
    """A tag, a comment, or all the other text of one line."""

    kind: Literal["tag", "comment", "text"]
    line: int
    text: str
    name: str = ""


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


def _unescape(text: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        short_code, long_code, character = found.groups()
        if character is None:
            return chr(int(short_code or long_code, 16))
        if character in '\\"{}':
            return str(character)
        return _LETTER_ESCAPES.get(character, found[0])

    return _ESCAPE.sub(meaning, text)


class Scanner:
    """Cuts lines into pieces, a line at a time."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self.line = 0
        self._game_length = 0

    def begin_game(self) -> None:
        """Count towards the limit on a game's length from here."""
        self._game_length = 0

    def __iter__(self) -> Iterator[Piece]:
        while (text := self._next_line()) is not None:
            start = _after_blanks(text, 0)
            while tag := _TAG.match(text, start):
                value = tag["curly"] if tag["plain"] is None else tag["plain"]
                yield Piece("tag", self.line, _unescape(value), tag["name"])
                start = _after_blanks(text, tag.end())
            yield from self._text_and_comments(text, start)

    def _next_line(self) -> str | None:
        try:
            text = next(self._lines, None)
        except UnicodeDecodeError as error:
            problem = f"the text from here on is not {error.encoding.upper()}: save it as UTF-8"
            raise RecordError(problem, self.line + 1, "syntax") from error
        if text is None:
            return None
        self.line += 1
        self._game_length += len(text)
        text = text.rstrip("\r\n")
        if len(text) > MAX_LINE:
            raise RecordError(f"a line holds at most {MAX_LINE} characters", self.line, "limit")
        if self._game_length > MAX_GAME:
            raise RecordError(f"a game holds at most {MAX_GAME} characters", self.line, "limit")
        if "\0" in text:
            problem = "this is not plain text, as it holds a null character: save it as UTF-8"
            raise RecordError(problem, self.line, "syntax")
        return text

    def _text_and_comments(self, text: str, start: int) -> Iterator[Piece]:
        while start < len(text):
            brace = text.find("{", start)
            end = len(text) if brace < 0 else brace
            if words := text[_after_blanks(text, start) : end].strip():
                if _ATTEMPTED_TAG.search(words):
                    problem = f'write each tag as [Name "text"] on its own, not {short_repr(words)}'
                    raise RecordError(problem, self.line, "syntax")
                yield Piece("text", self.line, words)
            if brace < 0:
                return
            comment, text, start = self._read_comment(text, brace + 1)
            yield comment

    def _read_comment(self, text: str, start: int) -> tuple[Piece, str, int]:
        """The comment that begins here, the line that it ends on, and the place after its end."""
        first_line, lines = self.line, []
        while True:
            end = _end_of(_COMMENT_TEXT, text, start)
            lines.append(_unescape(text[start:end]))
            if text.startswith("}", end):
                return Piece("comment", first_line, "\n".join(lines)), text, end + 1
            following = self._next_line() if end == len(text) else None
            if following is None:
                raise RecordError("this comment has no closing }", first_line, "syntax")
            text, start = following, 0


def _after_blanks(text: str, start: int) -> int:
    return _end_of(_BLANKS, text, start)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
