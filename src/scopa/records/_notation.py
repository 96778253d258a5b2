"""Read a record's cards and plays."""

import re
from functools import lru_cache

from scopa import DECK, CardSet, Move, NotationError
from scopa._core.cards import Notation, normalise, read_cards, read_move, require_one_alphabet
from scopa._core.checks import short_repr

_SIGNS = re.compile(r" ?([x×+@]) ?")
_LOOSE_ENDS = re.compile(r" (?=[♦♥♠♣♢♡♤♧❤](?!\w)|\??!)")  # Before a suit sign or a mark.
_MOVE_NUMBER = re.compile(r"(?<![^ ,;])[0-9]++[.)](?: ?\.)*+")  # 1. or 1) or 1... or 1. ...
_PLAY = re.compile(r"(lay )?([^ ,;]+)")
_LATIN_SUIT = re.compile("de|co|sp|ba|or|es")
_CARD = re.compile(r"(?<![^ ,;x×+])[0-9a-z]{1,2}(?:c|de|co|sp|ba|or|es)(?![^ ,;x×+@!?#*.])")
_MARKS = "!?#*"


def cards_of(text: str, notation: Notation) -> CardSet:
    return CardSet(DECK[index] for index in read_cards(text, notation))


def plays_of(text: str, notation: Notation) -> list[tuple[Move, bool]]:
    """The moves on one line, each with whether the word "lay" came before it."""
    spaced = " ".join(normalise(text, notation.deck).split())
    unnumbered = _MOVE_NUMBER.sub(" ", _LOOSE_ENDS.sub("", _SIGNS.sub(r"\1", spaced)))
    plays = [(_move(word, notation), bool(lay)) for lay, word in _PLAY.findall(unnumbered)]
    if _LATIN_SUIT.search(unnumbered):
        require_one_alphabet(_CARD.findall(unnumbered), notation)
    return plays


@lru_cache(maxsize=1 << 13)
def _move(word: str, notation: Notation) -> Move:
    try:
        # A question mark by itself is refused, as it may stand for a play that nobody saw.
        return read_move(word.rstrip(_MARKS) or word, notation)
    except NotationError as error:
        raise NotationError(f"{short_repr(word)} is not a play: {error}") from error
