"""Read a record's cards and plays."""

import re
from functools import lru_cache
from typing import NamedTuple

from scopa._cards import DECK, CardSet, Move, Style, normalise, read_cards, read_move
from scopa._checks import short_repr
from scopa._errors import NotationError

_SIGNS = re.compile(r" ?([x×+@]) ?")
_LOOSE_ENDS = re.compile(r" (?=[♦♥♠♣♢♡♤♧❤](?!\w)|\??!)")  # Before a suit sign or a mark.
_MOVE_NUMBER = re.compile(r"(?<![^ ,;])[0-9]++[.)](?: ?\.)*+")  # 1. or 1) or 1... or 1. ...
_PLAY = re.compile(r"(lay )?([^ ,;]+)")
_MARKS = "!?#*"


class Notation(NamedTuple):
    """What a game's cards are written in."""

    letters: Style | None  # The deck whose own letters they are, if a tag names one.
    deck: Style | None  # The rules' deck, which says what a suit sign or a name means.

    def cards(self, text: str) -> CardSet:
        return CardSet(DECK[index] for index in read_cards(text, self.letters, self.deck))

    def plays(self, text: str) -> list[tuple[Move, bool]]:
        """The moves on one line, each with whether the word "lay" came before it."""
        spaced = " ".join(normalise(text, self.letters or self.deck).split())
        unnumbered = _MOVE_NUMBER.sub(" ", _LOOSE_ENDS.sub("", _SIGNS.sub(r"\1", spaced)))
        return [(_move(word, self), bool(lay)) for lay, word in _PLAY.findall(unnumbered)]


@lru_cache(maxsize=1 << 13)
def _move(word: str, notation: Notation) -> Move:
    try:
        # A question mark by itself is refused, as it may stand for a play that nobody saw.
        return read_move(word.rstrip(_MARKS) or word, notation.letters, notation.deck)
    except NotationError as error:
        raise NotationError(f"{short_repr(word)} is not a play: {error}") from error
