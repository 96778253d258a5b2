"""Write a card. A card here is its index, `4 * (value - 1) + suit`.

Whatever is written here, `notation` reads back.
"""

from scopa._core.cards.names import (
    OF,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    Style,
    has_french_suits,
)
from scopa._core.words.phrases import marked, say

# The Latin suits take two letters, because a lone C is cups to some and clubs to others. So these
# forms mean the same card whatever style they are read in.
SUIT_MARKS: dict[Style, tuple[str, ...]] = {
    "italian": ("de", "co", "sp", "ba"),
    "spanish": ("or", "co", "es", "ba"),
    "french": ("♦", "♥", "♠", "♣"),
    "tunisian": ("♦", "♥", "♠", "♣"),
    "brazilian": ("♦", "♥", "♠", "♣"),
}
RANK_MARKS: dict[Style, str] = {
    "italian": "A234567FCR",
    "spanish": "1234567SCR",
    "french": "A234567JQK",
    "tunisian": "A234567QJK",
    "brazilian": "A234567QJK",
}

# Each rank alone, and with its article, which many languages match to the word.
_NUMBERS = (
    (marked("ace"), marked("the ace")),
    (marked("two"), marked("the two")),
    (marked("three"), marked("the three")),
    (marked("four"), marked("the four")),
    (marked("five"), marked("the five")),
    (marked("six"), marked("the six")),
    (marked("seven"), marked("the seven")),
)
_KNAVE, _KNIGHT = (marked("knave"), marked("the knave")), (marked("knight"), marked("the knight"))
_JACK, _QUEEN = (marked("jack"), marked("the jack")), (marked("queen"), marked("the queen"))
_KING = (marked("king"), marked("the king"))
_RANKS: dict[Style, tuple[tuple[str, str], ...]] = {
    "italian": (*_NUMBERS, _KNAVE, _KNIGHT, _KING),
    "spanish": (*_NUMBERS, _KNAVE, _KNIGHT, _KING),
    "french": (*_NUMBERS, _JACK, _QUEEN, _KING),
    "tunisian": (*_NUMBERS, _QUEEN, _JACK, _KING),
    "brazilian": (*_NUMBERS, _QUEEN, _JACK, _KING),
}
_OF_LATIN_SUIT = (
    marked("{rank} of coins"),
    marked("{rank} of cups"),
    marked("{rank} of swords"),
    marked("{rank} of batons"),
)
_OF_FRENCH_SUIT = (
    marked("{rank} of diamonds"),
    marked("{rank} of hearts"),
    marked("{rank} of spades"),
    marked("{rank} of clubs"),
)


def canonical(index: int) -> str:
    """The two letters that `str()`, JSON and records use."""
    return RANK_LETTERS[index // 4] + SUIT_LETTERS[index % 4]


def short_form(index: int, style: Style) -> str:
    return RANK_MARKS[style][index // 4] + SUIT_MARKS[style][index % 4]


def native_name(index: int, style: Style) -> str:
    """In the language of the deck's own country, such as `"re di coppe"`."""
    return f"{RANK_NAMES[style][index // 4]} {OF[style]} {SUIT_NAMES[style][index % 4]}"


def rank_name(rank: int, style: Style, *, definite: bool = False) -> str:
    """In the player's language."""
    alone, with_article = _RANKS[style][rank - 1]
    return say(with_article if definite else alone)


def name_in_language(index: int, style: Style, *, definite: bool = False) -> str:
    of_suit = _OF_FRENCH_SUIT if has_french_suits(style) else _OF_LATIN_SUIT
    return say(of_suit[index % 4], rank=rank_name(index // 4 + 1, style, definite=definite))
