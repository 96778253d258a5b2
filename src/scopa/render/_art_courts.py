"""The figures on the face cards. Each is drawn up from the origin, 52 high and 34 wide."""

from collections.abc import Callable
from typing import TypeAlias

from scopa import Rank, Style
from scopa.render._art_svg import (
    GOLD,
    HAIR,
    INK,
    PALE_GOLD,
    RED,
    SKIN,
    WHITE,
    disc,
    line,
    outlined,
    shape,
)

_SHOULDERS = "M-16 0C-16-13-13-19-4-21H4C13-19 16-13 16 0Z"
_NECK = shape("M-2.8-26H2.8V-20Q0-17-2.8-20Z", SKIN)
_FACE = (
    shape("M-6.4-37H6.4V-31C6.4-26 3-23 0-23S-6.4-26-6.4-31Z", SKIN)
    + disc(-2.8, -32, 0.55, INK)
    + disc(2.6, -32, 0.55, INK)
    + line("M-4.4-33.8Q-3-34.6-1.6-33.9M1.4-33.9Q2.8-34.6 4.2-33.8M-.2-31.6-1.1-28.8H.3")
)
_SMILE = line("M-1.7-26.6Q0-25.5 1.7-26.6", RED, 0.9)
_SILVER = "#e8e4da"


def _knave(robe: str) -> str:
    return outlined(
        shape(_SHOULDERS, robe),
        shape("M-8-20H8L6.4 0H-6.4Z", GOLD),
        shape("M-6.8-5.6H6.8L6.6-2.8H-6.6Z", HAIR),
        line("M0-17V-5.6M-2-14.4H2M-2-11.6H2M-2-8.8H2"),
        line("M-11-15.4Q-12.8-11-12.6-6M11-15.4Q12.8-11 12.6-6", PALE_GOLD, 1),
        shape("M-7-38H7C9-33 10.4-26 6-24.6H-6C-10.4-26-9-33-7-38Z", HAIR),
        _NECK,
        shape("M-3.6-22.4 0-18 3.6-22.4 7-20 3.6-15.6 0-18-3.6-15.6-7-20Z", WHITE),
        _FACE,
        _SMILE,
        shape("M2-41C3-48 9-51.6 15-50.6 13.6-45 9-41.6 2-41Z", WHITE),
        line("M3-41.6Q7-47 12-48.8"),
        shape("M-7.4-37C-14-41-7-45.6 0-45S12.6-40.6 7.4-37Z", robe),
        shape("M-7.4-38.4Q0-40 7.4-38.4V-36.2Q0-37.6-7.4-36.2Z", GOLD),
    )


def _queen(robe: str) -> str:
    return outlined(
        shape("M-6-39H6C11-35 8.6-27 12.4-19H-12.4C-8.6-27-11-35-6-39Z", HAIR),
        shape("M-16 0C-15-10-15-18-6-20H6C15-18 15-10 16 0Z", robe),
        shape("M-7-14H7L2.6 0H-2.6Z", GOLD),
        line("M-4.4-9.4 3-4.6M4.4-9.4-3-4.6"),
        shape("M-9.6-19H9.6C8-8-8-8-9.6-19Z", WHITE),
        shape("M-2.4-26H2.4V-21.6L7.4-19.6C6-11.4-6-11.4-7.4-19.6L-2.4-21.6Z", SKIN),
        line("M-3.6-20.8Q0-15 3.6-20.8", GOLD, 0.9),
        disc(0, -17, 1.1, RED),
        _FACE,
        _SMILE,
        shape("M0-37.6Q-3-34-7.2-33.4C-8-43 8-43 7.2-33.4Q3-34 0-37.6Z", HAIR),
        shape("M-6-38.6-7.4-45-3-42.4 0-47.4 3-42.4 7.4-45 6-38.6Q0-40.6-6-38.6Z", GOLD),
        disc(-7.4, -45.4, 1, WHITE),
        disc(0, -48, 1.2, WHITE),
        disc(7.4, -45.4, 1, WHITE),
    )


def _king(robe: str) -> str:
    return outlined(
        shape(_SHOULDERS, robe),
        shape("M-4-18H4V0H-4Z", GOLD),
        shape("M-4-21.4C-9-21-12.6-18-14-13.6Q-9-11-7.4-10V0H-3.4V-14Z", WHITE),
        shape("M4-21.4C9-21 12.6-18 14-13.6Q9-11 7.4-10V0H3.4V-14Z", WHITE),
        line("M-10-16.4V-15M-6.4-14V-12.6M-5.4-7V-5.6M10-16.4V-15M6.4-14V-12.6M5.4-7V-5.6", INK, 1),
        disc(0, -7, 1.8, RED),
        shape("M-7-38H7C9.6-33 11-25 6.4-23.4H-6.4C-11-25-9.6-33-7-38Z", _SILVER),
        _FACE,
        shape(
            "M-6.4-30Q-4.6-26.6 0-28.2 4.6-26.6 6.4-30C7.4-22 3.4-17.4 0-14.6"
            "-3.4-17.4-7.4-22-6.4-30Z",
            _SILVER,
        ),
        line("M-3.8-25Q-1.4-25 0-26.6 1.4-25 3.8-25M-2.2-22-1.6-19.4M2.2-22 1.6-19.4"),
        line("M-1-24.4H1", RED, 0.9),
        shape("M-7-40C-8-49 8-49 7-40Z", RED),
        shape("M-7.8-37-10.4-47.4-4.4-42.4 0-49.4 4.4-42.4 10.4-47.4 7.8-37Z", GOLD),
        shape("M-8.2-39H8.2L7.8-36.2H-7.8Z", PALE_GOLD),
        disc(-10.4, -47.8, 1.1, GOLD),
        disc(0, -50, 1.3, GOLD),
        disc(10.4, -47.8, 1.1, GOLD),
    )


def _horse(robe: str) -> str:
    return outlined(
        shape(
            "M-1-44C6-47 11-43 11-41 15-39 16-35 15.4-33 18-30 18-26 16.8-24"
            " 18.6-20 18-16 16.4-14L10-10Z",
            HAIR,
        ),
        shape("M-3.6-41-3.4-49 1-43Z", _SILVER),
        shape(
            "M-13 0C-13-11-4-16-2-25L-5.4-24.6C-8-22-9.4-19.6-12-20-16-20.6-16.6-24-15-26.6"
            "L-6-40 0-43 3-49.6 5.2-41.4C14-35 14.6-16 15 0Z",
            WHITE,
        ),
        shape("M1-43.6Q-6-45-8.4-37.6-2-38.4 1-43.6Z", HAIR),
        shape("M-9.8-11Q3-7 14.2-16L15.4 0H-13.4Q-13-6-9.8-11Z", robe),
        line("M-10.4-8.4Q3-4.6 14.2-13", GOLD, 1.4),
        line("M-2-25Q2-26.4 2.6-31M2.8-45.6 2.6-43.4M-14.4-22.4-11.4-23.4"),
        line("M-12.6-30-7.6-23M-9.4-25.4 4-38.6M-7.6-23Q0-12 13.4-21", robe, 1.1),
        disc(-9.4, -25.4, 1.1, GOLD),
        disc(-4.6, -35, 0.8, INK),
        disc(-13.4, -25.4, 0.4, INK),
        disc(0, -4.4, 2.2, GOLD),
    )


_Figures: TypeAlias = dict[Rank, Callable[[str], str]]
_LATIN: _Figures = {Rank.JACK: _knave, Rank.QUEEN: _horse, Rank.KING: _king}
FIGURES: dict[Style, _Figures] = {
    "italian": _LATIN,
    "spanish": _LATIN,
    "french": {Rank.JACK: _knave, Rank.QUEEN: _queen, Rank.KING: _king},
    "tunisian": {Rank.JACK: _queen, Rank.QUEEN: _knave, Rank.KING: _king},
    "brazilian": {Rank.JACK: _queen, Rank.QUEEN: _knave, Rank.KING: _king},
}
"""For each deck and rank, a function from the colour of the robes to the figure."""
