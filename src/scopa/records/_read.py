"""Find the games in a text, one at a time."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TextIO

from scopa._checks import require_classes, short_repr, wrong_type
from scopa._errors import NotationError
from scopa.records._draft import read_plays
from scopa.records._game_reader import HEADING, GameReader
from scopa.records._record import Record, RecordError
from scopa.records._syntax import MAX_LINE, MAX_TAGS, Piece, Scanner

# After a game, a line with a card or a concession in it is a slip within that game, not a title.
_SLIP = re.compile(r"(?:\b|x)(?:[0-9][DHSCdhsc]|[AJQK][DHSC])(?:\b|x)|^(?i:concede)")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]++")


def read(text: str | bytes | TextIO, *, parts: Iterable[type] = ()) -> Iterator[Record]:
    """Read the games in a text, each only when it is asked for.

    Every play is checked against the rules. Nothing that the text names is ever imported or run.
    [The format](../records.md) lists what is accepted, and the limits.

    Args:
        text: The text, its bytes in UTF-8, or a file that is open as text.
        parts: The classes of your own rule parts. No others are built.

    Returns:
        An iterator of records.

    Raises:
        RecordError: Raised by the iterator, once it has given the games before the fault.

    Examples:
        >>> from scopa import records
        >>> text = '''
        ... [Rules "scopa"]
        ... [Event "Sunday at the club"]
        ...
        ... Table: AD 5S QH KS
        ... 4D 6HxAD+5S {too greedy?}
        ... Hand: 4C KD
        ... '''
        >>> (record,) = records.read(text)
        >>> record.tags["Event"], record.comments, str(record.view.table)
        ('Sunday at the club', {2: 'too greedy?'}, '4D QH KS')
    """
    classes = require_classes(parts, "parts")
    return _Splitter(Scanner(_lines_of(text)), classes).records()


def _lines_of(text: str | bytes | TextIO) -> Iterator[str]:
    if isinstance(text, str):
        return (line[0] for line in _LINE.finditer(text))
    if isinstance(text, bytes):
        return (line.decode() for line in text.splitlines(keepends=True))
    if isinstance(text, io.RawIOBase | io.BufferedIOBase) or not hasattr(text, "readline"):
        raise wrong_type("text", "text, bytes or a file that is open as text", text)
    return iter(lambda: text.readline(MAX_LINE + len("\r\n")), "")


class _Splitter:
    """Tells a title from a game, and one game from the next."""

    def __init__(self, scanner: Scanner, parts: tuple[type, ...]) -> None:
        self._scanner, self._parts = scanner, parts
        self._title: Piece | None = None  # The first line of what must turn out to be a title.
        self._tags: list[Piece] = []
        self._comments: list[str] = []  # Those among the tags.
        self._game: GameReader | None = None

    def records(self) -> Iterator[Record]:
        for piece in self._pieces():
            if piece.kind == "tag":
                if self._game is not None:
                    yield self._game.finish()
                    self._game = None
                    self._scanner.begin_game()
                self._add_tag(piece)
            elif piece.kind == "comment":
                self._add_comment(piece)
            else:
                self._add_text(piece)
        if self._title is not None:
            self._refuse_title(self._title)
        if self._tags or self._game is not None:
            yield self._current_game().finish()

    def _pieces(self) -> Iterator[Piece]:
        try:
            yield from self._scanner
        except RecordError as error:  # The scanner knows nothing of rounds.
            number = None if self._game is None else self._game.round_number
            raise RecordError(error.args[0], error.line, error.reason, number) from error.__cause__

    def _add_tag(self, piece: Piece) -> None:
        if len(self._tags) == MAX_TAGS:
            raise RecordError(f"a game has at most {MAX_TAGS} tags", piece.line, "limit")
        self._tags.append(piece)
        self._title = None

    def _add_comment(self, piece: Piece) -> None:
        if self._game is None:
            self._comments.append(piece.text)
        else:
            self._game.add_comment(piece.text)

    def _add_text(self, piece: Piece) -> None:
        if self._could_be_title(piece):
            self._title = self._title or piece
        elif self._title is not None and self._game is not None:
            self._refuse_title(self._title)
        elif self._tags or self._game is not None:
            self._current_game().add_text(piece)
        else:
            problem = 'a game starts with its tags, such as [Rules "scopa"]'
            raise RecordError(problem, piece.line, "tag")

    def _could_be_title(self, piece: Piece) -> bool:
        if self._tags:
            return False
        if self._game is not None and (self._game.expects_plays or _SLIP.search(piece.text)):
            return False
        return not _is_part_of_a_round(piece)

    def _refuse_title(self, title: Piece) -> None:
        """Words that no tags follow were no title."""
        if self._game is None:
            problem = f'expected a tag such as [Rules "scopa"], not {short_repr(title.text)}'
            raise RecordError(problem, title.line, "tag")
        problem = f"{short_repr(title.text)} is not a play: a comment goes between {{ and }}"
        raise RecordError(problem, title.line, "syntax", self._game.round_number)

    def _current_game(self) -> GameReader:
        if self._game is None:
            self._game = GameReader(self._tags, self._parts)
            for comment in self._comments:
                self._game.add_comment(comment)
            self._tags, self._comments = [], []
        return self._game


def _is_part_of_a_round(piece: Piece) -> bool:
    if HEADING.match(piece.text):
        return True
    for letters in (None, "italian", "spanish"):
        with suppress(NotationError):
            return bool(read_plays(piece.text, piece.line, letters))
    return False
