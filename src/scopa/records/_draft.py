"""A round as it is written: read into cards and moves, but not yet played."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from scopa._cards import CardSet, Move, Style, normalise
from scopa._checks import short_repr
from scopa._errors import NotationError
from scopa.records._record import RecordError, RecordReason

_SIGNS = re.compile(r" ?([x×+@]) ?")
_PLAY = re.compile(r"(?:lay )?[^ ,;]+")
_PLAY_NUMBER = re.compile(r"[0-9]+[.)]")


@dataclass(frozen=True, slots=True)
class WrittenPlay:
    line: int
    move: Move
    lays: bool  # Whether the word "lay" came before it.


@dataclass(frozen=True, slots=True)
class WrittenCards:
    line: int
    cards: CardSet


@dataclass
class WrittenRound:
    number: int
    table: WrittenCards
    plays: list[WrittenPlay] = field(default_factory=list)
    declared: list[WrittenCards] = field(default_factory=list)
    hand: WrittenCards | None = None

    def fault(self, message: str, line: int, reason: RecordReason) -> RecordError:
        return RecordError(message, line, reason, self.number)


def read_plays(text: str, line: int, letters: Style | None) -> list[WrittenPlay]:
    """The plays on one line. Spaces may stand within a move, and numbers or commas between them."""
    spaced = " ".join(normalise(text).split())
    return [
        WrittenPlay(line, _read_move(word.removeprefix("lay "), letters), word.startswith("lay "))
        for word in _PLAY.findall(_SIGNS.sub(r"\1", spaced))
        if not _PLAY_NUMBER.fullmatch(word)
    ]


@lru_cache(maxsize=1 << 13)
def _read_move(word: str, letters: Style | None) -> Move:
    try:
        return Move.parse(word, style=letters)
    except NotationError as error:
        raise NotationError(f"{short_repr(word)} is not a play: {error}") from error
