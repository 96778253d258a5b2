"""Ranks, suits, and what each style of deck calls them in its own country."""

from enum import Enum, IntEnum
from typing import Literal, TypeAlias, get_args

from scopa._core.checks import require_choice
from scopa._core.words.catalogue import chosen_language
from scopa._core.words.phrases import marked, say

Style: TypeAlias = Literal["italian", "french", "spanish", "tunisian", "brazilian"]
"""A style of deck. It changes names and pictures, never play.

`"tunisian"` and `"brazilian"` are the French deck with the queen as the 8 and the jack as the 9.

Examples:
    >>> scopa.Card.parse("JD").name("tunisian")
    'queen of diamonds'
"""
STYLES: tuple[Style, ...] = get_args(Style)

RANK_LETTERS, SUIT_LETTERS = "A234567JQK", "DHSC"
_ENGLISH = ("ace", "two", "three", "four", "five", "six", "seven")
RANK_NAMES: dict[Style, tuple[str, ...]] = {
    "italian": (
        "asso",
        "due",
        "tre",
        "quattro",
        "cinque",
        "sei",
        "sette",
        "fante",
        "cavallo",
        "re",
    ),
    "french": (*_ENGLISH, "jack", "queen", "king"),
    "spanish": ("as", "dos", "tres", "cuatro", "cinco", "seis", "siete", "sota", "caballo", "rey"),
    "tunisian": (*_ENGLISH, "queen", "jack", "king"),
    "brazilian": ("ás", "dois", "três", "quatro", "cinco", "seis", "sete", "dama", "valete", "rei"),
}
SUIT_NAMES: dict[Style, tuple[str, ...]] = {
    "italian": ("denari", "coppe", "spade", "bastoni"),
    "french": ("diamonds", "hearts", "spades", "clubs"),
    "spanish": ("oros", "copas", "espadas", "bastos"),
    "tunisian": ("diamonds", "hearts", "spades", "clubs"),
    "brazilian": ("ouros", "copas", "espadas", "paus"),
}
OF: dict[Style, str] = {
    "italian": "di",
    "french": "of",
    "spanish": "de",
    "tunisian": "of",
    "brazilian": "de",
}

_LATIN_SUITS = (marked("coins"), marked("cups"), marked("swords"), marked("batons"))
_FRENCH_SUITS = (marked("diamonds"), marked("hearts"), marked("spades"), marked("clubs"))


def has_french_suits(style: Style) -> bool:
    return style == "french" or has_queen_as_eight(style)


def has_queen_as_eight(style: Style | None) -> bool:
    return style in ("tunisian", "brazilian")


class Rank(IntEnum):
    """A card's rank. As an integer, it is the value that the card captures with.

    Examples:
        >>> scopa.Card.parse("QH").rank
        <Rank.QUEEN: 9>
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    JACK = 8
    QUEEN = 9
    KING = 10


class Suit(Enum):
    """A card's suit. Its value is its letter, taken from the French deck.

    Examples:
        >>> scopa.Suit("H")
        <Suit.CUPS: 'H'>
    """

    COINS = "D"
    CUPS = "H"
    SWORDS = "S"
    BATONS = "C"

    def label(self, style: Style = "italian") -> str:
        """The suit's name, such as `"denari"`, `"diamonds"` or `"oros"`.

        Args:
            style: The deck.

        Returns:
            The deck's own name for it or, within a `language` block, that language's.
        """
        style = require_choice(style, "style", STYLES)
        if chosen_language.get():
            return suit_name(self, style)
        return SUIT_NAMES[style][SUIT_LETTERS.index(self.value)]


def suit_name(suit: Suit, style: Style) -> str:
    """In the player's language."""
    names = _FRENCH_SUITS if has_french_suits(style) else _LATIN_SUITS
    return say(names[SUIT_LETTERS.index(suit.value)])
