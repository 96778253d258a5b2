"""Cut lines into tags, comments and other text."""

import re
from collections.abc import Iterator

from scopa._core.checks import short_repr
from scopa.records._lines import Line
from scopa.records._syntax import MAX_GAME, TAG_NAME, Fault, Piece, unescape
from scopa.records._tag_names import SETUP_TAGS
from scopa.records._titles import is_title

_TAG = re.compile(
    rf"""\[ \s*+ (?P<name>{TAG_NAME.pattern}) \s*+
    (?: " (?P<plain>(?:[^"\\]|\\.)*+) " | [“”„] (?P<curly>(?:[^“”"\\]|\\.)*+) [“”"] ) \s*+ \]""",
    re.VERBOSE,
)
# What was meant for a tag, as opposed to a title that happens to be in brackets.
_ATTEMPTED_SETUP_TAG = re.compile(rf"\[\s*+({'|'.join(SETUP_TAGS)})\b", re.IGNORECASE)
_ATTEMPTED_TAG = re.compile(
    rf"""\[\s*+{TAG_NAME.pattern}\s*+[=:]?\s*+["'“”„‘’]|{_ATTEMPTED_SETUP_TAG.pattern}""",
    re.IGNORECASE,
)
_OPENS_A_ROUND = re.compile(r"table\s*+[:：]\s*+\S{2,4}[\s,;]++\S{2,4}(?!\S)", re.IGNORECASE)
_WORDS = re.compile(r"[^{]*+")
_COMMENT_TEXT = re.compile(r"(?:[^{}\\]|\\.?)*+")
_BLANKS = re.compile(r"[\s\ufeff\u200b-\u200f\u2060]*+")


class Scanner:
    """Gives the pieces of some lines. It goes on past any fault."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self._unread: Line | None = None  # It was looked at, and is to be read again.
        self._game_length = 0

    def begin_game(self) -> None:
        """Count towards the limit on a game's length from here."""
        self._game_length = 0

    def __iter__(self) -> Iterator[Piece]:
        while line := self._next_line():
            if line.fault is None:
                yield from self._pieces_from(line)
            elif line.text.startswith("[", _end_of(_BLANKS, line.text, 0)):
                yield Piece("tag", line.number, fault=line.fault)
            else:
                yield Piece("text", line.number, fault=line.fault)

    def _next_line(self) -> Line | None:
        if self._unread is not None:
            line, self._unread = self._unread, None
            return line
        following = next(self._lines, None)
        if following is not None and following.fault is None:
            self._game_length += len(following.text) + 1
            if self._game_length > MAX_GAME:
                self._unread, self._game_length = following, 0
                fault = Fault(f"a game holds at most {MAX_GAME} characters", "limit")
                return Line(following.number, "", fault)
        return following

    def _pieces_from(self, line: Line) -> Iterator[Piece]:
        """Those of a line, and of any lines that its comments run on to."""
        start, after_words = 0, False
        while (start := _end_of(_BLANKS, line.text, start)) < len(line.text):
            if line.text[start] == "{":
                comment, line, start = self._read_comment(line, start + 1)
                yield comment
            elif not after_words and (tag := _TAG.match(line.text, start)):
                value = tag["curly"] if tag["plain"] is None else tag["plain"]
                yield Piece("tag", line.number, unescape(value), tag["name"])
                start = tag.end()
            else:
                end = _end_of(_WORDS, line.text, start)
                yield from _text_or_bad_tag(line.text[start:end].strip(), line.number)
                start, after_words = end, True

    def _read_comment(self, line: Line, start: int) -> tuple[Piece, Line, int]:
        """The comment that begins here, the line that it ends on, and the place after its end.

        If it has no end, the rest of its first line is read as if it had not begun.
        """
        first, opened_at, texts = line, start, []
        while True:
            end = _end_of(_COMMENT_TEXT, line.text, start)
            texts.append(unescape(line.text[start:end]))
            if line.text.startswith("}", end):
                text, more_lines = "\n".join(texts), line.number - first.number
                return Piece("comment", first.number, text, more_lines=more_lines), line, end + 1
            following = self._next_line() if end == len(line.text) else None
            if following is not None and following.fault is not None:
                self._unread = following  # Its own fault is the one to report.
                return Piece("comment", first.number), line, end
            if following is None or _begins_a_game_or_round(following.text):
                self._unread = following
                fault = Fault("this comment has no closing }")
                return Piece("text", first.number, fault=fault), first, opened_at
            line, start = following, 0


def _begins_a_game_or_round(text: str) -> bool:
    """No comment runs on to such a line, or a missing brace could hide whole games."""
    start = _end_of(_BLANKS, text, 0)
    return bool(_ATTEMPTED_TAG.match(text, start) or _OPENS_A_ROUND.match(text, start))


def _text_or_bad_tag(words: str, line: int) -> Iterator[Piece]:
    attempt = _ATTEMPTED_TAG.search(words)
    if attempt is None:
        yield Piece("text", line, words)
        return
    fault = Fault(f'write each tag as [Name "text"] on its own, not {short_repr(words)}')
    follows_plays = not is_title(words[: attempt.start()], after_a_round=True)
    if follows_plays:
        yield Piece("text", line, fault=fault)
    # Where two files were joined with no line end, this line is part of both their games.
    setup = _ATTEMPTED_SETUP_TAG.search(words)
    if setup or not follows_plays:
        yield Piece("tag", line, name=setup[1] if setup else "", fault=fault)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
