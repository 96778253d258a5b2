"""The suit marks of each deck, centred on the origin.

Round marks are about 18 across. Swords and batons are long: about 10 wide and 28 high.
"""

from dataclasses import dataclass

from scopa import Style, Suit
from scopa.render._art_svg import (
    BLACK,
    BLUE,
    BRONZE,
    GOLD,
    GREEN,
    PALE_GOLD,
    RED,
    STEEL,
    WOOD,
    disc,
    line,
    outlined,
    shape,
)


@dataclass(frozen=True)
class SuitArt:
    """A suit's mark, the colour of its index and robes, and the tint behind its figures."""

    mark: str
    ink: str
    tint: str
    is_long: bool = False


_CREAM, _ROSE, _SKY, _MINT = "#fcefc4", "#fbe3dc", "#e0ebf8", "#e2f0d9"
_STAR = (
    "M0-6.2 1-2.5 4.4-4.4 2.5-1 6.2 0 2.5 1 4.4 4.4 1 2.5 0 6.2-1 2.5-4.4 4.4-2.5 1-6.2 0"
    "-2.5-1-4.4-4.4-1-2.5Z"
)
_PETALS = "M0 0C-5-7.6 5-7.6 0 0 7.6-5 7.6 5 0 0 5 7.6-5 7.6 0 0-7.6 5-7.6-5 0 0Z"
_BLANK_COIN = outlined(disc(0, 0, 8.3, GOLD), disc(0, 0, 6.5, PALE_GOLD), ink=BRONZE, width=0.7)

_DENARO = _BLANK_COIN + shape(_STAR, RED) + disc(0, 0, 1.4, PALE_GOLD)
_COPPA = outlined(
    shape("M-1.2 1H1.2V5.4Q2 7.2 5.2 7.6V8.6H-5.2V7.6Q-2 7.2-1.2 5.4Z", GOLD),
    shape("M-7-6.6H7C7-1 4 1.8 0 1.8S-7-1-7-6.6Z", RED),
    shape("M-7.8-8.4H7.8L7-6H-7Z", GOLD),
    line("M-3.6-4.4Q-3.4-1.6-1.8-.2M0-4.4V0M3.6-4.4Q3.4-1.6 1.8-.2", PALE_GOLD, 0.8),
    disc(0, 3.6, 1.7, GREEN),
)
_SPADA = outlined(
    shape("M-1.9 6C-3-2-2.6-8 2.6-14 1.6-8 2.6-2 1.9 6Z", BLUE),
    line("M0 4.6C-.5-1-.6-5 .6-9", STEEL, 0.8),
    shape("M-1.1 7H1.1V12H-1.1Z", RED),
    shape("M-5 4.4Q-2.6 6.4 0 5.4T5.4 6.4L5 8.4Q2.6 6.4 0 7.4T-5.4 6.4Z", GOLD),
    disc(0, 12.4, 1.6, GOLD),
)
_BASTONE = outlined(
    shape("M-1.4 12-2.9-10H2.9L1.4 12Z", GREEN),
    shape("M-2.3-2.6H2.3L1.9 3.6H-1.9Z", RED),
    shape("M-3.2-3.8H3.2V-2H-3.2ZM-2.8 3H2.8V4.8H-2.8Z", GOLD),
    shape("M-3.8-9C-5-15.4 5-15.4 3.8-9Z", GOLD),
    disc(0, 12, 2, GOLD),
)

_ORO = _BLANK_COIN + outlined(shape(_PETALS, GOLD), disc(0, 0, 1.7, RED), ink=BRONZE)
_COPA = outlined(
    shape("M-1.2 2H1.2V5.8L4.8 7.6V8.6H-4.8V7.6L-1.2 5.8Z", GOLD),
    shape("M-6-4.4H6L5.2 .4Q3 3.4 0 3.4T-5.2 .4Z", RED),
    shape("M-5.7-2.2H5.7L5.4-.4H-5.4Z", GREEN),
    shape("M-7-4.2Q-5-7.6 0-7.6T7-4.2Z", GOLD),
    disc(0, -8, 1.1, RED),
)
_ESPADA = outlined(
    shape("M0-14 2.3-10V6H-2.3V-10Z", STEEL),
    shape("M0-14 2.3-10V6H0Z", BLUE),
    shape("M-1.1 7H1.1V12H-1.1Z", RED),
    shape("M-5.2 4.6Q0 6.6 5.2 4.6V6.8Q0 8.6-5.2 6.8Z", GOLD),
    disc(0, 12.4, 1.6, GOLD),
)
_BASTO = outlined(
    shape("M1.4 4Q1.8-.6 5.4-.8 5.6 3 1.4 4Z", GOLD),
    shape(
        "M-1.5 13Q-1.2 6-2 1L-4-1.4-2.7-2C-5.4-10-3.6-14 0-14 3.8-14 4.4-10.6 3.5-7.4"
        "L4.8-7 2.6-3.6Q1.2 4 1.5 13Q0 14.4-1.5 13Z",
        GREEN,
    ),
    shape("M-1.5 13-1.4 7.6H1.4L1.5 13Q0 14.4-1.5 13Z", WOOD),
    line("M-1.2-11Q-2-8-.8-4.6M1.2-8.6 1-6.6", _MINT, 0.7),
)

_DIAMOND = shape("M0-8.6Q2.8-3.8 6.8 0 2.8 3.8 0 8.6-2.8 3.8-6.8 0-2.8-3.8 0-8.6Z", RED)
_HEART = shape(
    "M0 8C-2.4 4-7.6 1-7.6-3.4-7.6-8.4-1.2-9 0-4 1.2-9 7.6-8.4 7.6-3.4 7.6 1 2.4 4 0 8Z", RED
)
_STEM = shape("M-.6 0H.6Q.6 6 3 8.2H-3Q-.6 6-.6 0Z", BLACK)
_SPADE = _STEM + shape(
    "M0-8.4C2.4-4.6 7.2-2.2 7.2 1.8 7.2 6 1.6 6.6 0 2.4-1.6 6.6-7.2 6-7.2 1.8"
    "-7.2-2.2-2.4-4.6 0-8.4Z",
    BLACK,
)
_CLUB = (
    _STEM
    + disc(0, -4.4, 3.7, BLACK)
    + disc(-4, 1.8, 3.7, BLACK)
    + disc(4, 1.8, 3.7, BLACK)
    + disc(0, 0, 2, BLACK)
)

_FRENCH = {
    Suit.COINS: SuitArt(_DIAMOND, RED, _CREAM),
    Suit.CUPS: SuitArt(_HEART, RED, _ROSE),
    Suit.SWORDS: SuitArt(_SPADE, BLACK, _SKY),
    Suit.BATONS: SuitArt(_CLUB, BLACK, _MINT),
}
SUITS: dict[Style, dict[Suit, SuitArt]] = {
    "italian": {
        Suit.COINS: SuitArt(_DENARO, BRONZE, _CREAM),
        Suit.CUPS: SuitArt(_COPPA, RED, _ROSE),
        Suit.SWORDS: SuitArt(_SPADA, BLUE, _SKY, is_long=True),
        Suit.BATONS: SuitArt(_BASTONE, GREEN, _MINT, is_long=True),
    },
    "spanish": {
        Suit.COINS: SuitArt(_ORO, BRONZE, _CREAM),
        Suit.CUPS: SuitArt(_COPA, RED, _ROSE),
        Suit.SWORDS: SuitArt(_ESPADA, BLUE, _SKY, is_long=True),
        Suit.BATONS: SuitArt(_BASTO, GREEN, _MINT, is_long=True),
    },
    "french": _FRENCH,
    "tunisian": _FRENCH,
    "brazilian": _FRENCH,
}
