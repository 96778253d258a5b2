"""Read a move whose cards are only partly named, such as "sette prende tre e quattro"."""

import re
from contextlib import suppress
from typing import NamedTuple

from scopa._core.cards import vocabulary
from scopa._core.cards.alphabets import Notation
from scopa._core.cards.cardset import CardSet, from_mask
from scopa._core.cards.move import split_move
from scopa._core.cards.names import Style, Suit, has_queen_as_eight, suit_name
from scopa._core.cards.notation import normalise, read_card
from scopa._core.cards.spelling import rank_name
from scopa._core.errors import NotationError

_LONGEST_NAME = 4  # In words.
_BETWEEN = {*vocabulary.FILLERS, ",", "o", "a", "و"}


class LooseMove(NamedTuple):
    """For each card that the text names, all that it could be."""

    card: CardSet
    captures: list[CardSet]
    wild: int | None


def read_loosely(text: str, notation: Notation) -> LooseMove | None:
    """Gives `None` for text that is no move at all."""
    with suppress(NotationError):
        played, groups, wild = split_move(text, notation)
        cards, captures = (_readings(part, notation) for part in (played, " , ".join(groups)))
        if len(cards) == 1 and (captures or not groups):
            return LooseMove(cards[0], captures, wild)
    return None


def _readings(text: str, notation: Notation) -> list[CardSet]:
    assert notation.deck is not None
    words, found = re.sub("[,;]", " , ", text).replace("'", "' ").split(), []
    ranks, suits = _rank_words(notation.deck), _suit_words(notation.deck)
    while words:
        if words[0] in _BETWEEN and (len(words) > 1 or words[0] not in ranks):
            del words[0]
            continue
        # An Arabic "and" is written as part of the next word.
        word = words[0] if words[0] in ranks else words[0].removeprefix("و")
        length, card = _leading_card(words, notation)
        if length > 1 or (length and word not in ranks):
            found.append(from_mask(1 << card))
        elif word in ranks:
            found.append(from_mask(sum(15 << 4 * (value - 1) for value in ranks[word])))
        elif word in suits:
            found.append(from_mask(0x1111111111 << suits[word]))
        else:
            read_card(words[0], notation)  # It raises, and says why.
        del words[: max(length, 1)]
    return found


def _leading_card(words: list[str], notation: Notation) -> tuple[int, int]:
    """How many of the words name one whole card, and its index."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        if "," not in words[:length] and (length == 1 or words[length - 1] not in _BETWEEN):
            with suppress(NotationError):
                return length, read_card(" ".join(words[:length]), notation)
    return 0, 0


def _rank_words(deck: Style) -> dict[str, set[int]]:
    """Where a word has two meanings at this table, it keeps both."""
    meanings = vocabulary.RANKS | vocabulary.EIGHT_TO_TEN | vocabulary.LOCAL_RANKS.get(deck, {})
    words = {word: {value} for word, value in meanings.items()}
    words.setdefault("donna", {8, 9})
    if deck == "spanish":
        words["10"] = {8, 10}
    if has_queen_as_eight(deck):
        words["q"] = words["j"] = {8, 9}
    for value in range(1, 11):
        for definite in (False, True):
            *_, word = normalise(rank_name(value, deck, definite=definite)).split()
            words[word] = {value}
    return words


def _suit_words(deck: Style) -> dict[str, int]:
    return vocabulary.SUITS | {normalise(suit_name(suit, deck)): n for n, suit in enumerate(Suit)}
