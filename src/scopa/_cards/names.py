"""Ranks, suits, and what each style of deck calls them."""

from enum import Enum, IntEnum
from typing import Literal, TypeAlias, get_args

from scopa._checks import require_choice

Style: TypeAlias = Literal["italian", "french", "spanish", "tunisian"]
"""A style of deck. It changes names and pictures, never play.

`"tunisian"` is the French deck with the queen as the 8 and the jack as the 9.

Examples:
    >>> scopa.Card.parse("JD").name("tunisian")
    'queen of diamonds'
"""
STYLES: tuple[Style, ...] = get_args(Style)

RANK_LETTERS = "A234567JQK"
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
}
SUIT_NAMES: dict[Style, tuple[str, ...]] = {
    "italian": ("denari", "coppe", "spade", "bastoni"),
    "french": ("diamonds", "hearts", "spades", "clubs"),
    "spanish": ("oros", "copas", "espadas", "bastos"),
    "tunisian": ("diamonds", "hearts", "spades", "clubs"),
}
OF: dict[Style, str] = {"italian": "di", "french": "of", "spanish": "de", "tunisian": "of"}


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
        """The suit's name in a style of deck: `"denari"`, `"diamonds"` or `"oros"`."""
        return SUIT_NAMES[require_choice(style, "style", STYLES)]["DHSC".index(self.value)]


def full_name(index: int, style: Style) -> str:
    """The name of the card at an index, such as `"re di coppe"`."""
    suit = SUIT_NAMES[require_choice(style, "style", STYLES)][index % 4]
    return f"{RANK_NAMES[style][index // 4]} {OF[style]} {suit}"
