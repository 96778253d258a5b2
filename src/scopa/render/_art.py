"""The cards, drawn for this project with shapes alone. Each is 60 wide and 90 high."""

from typing import NamedTuple

from scopa import Card, Style
from scopa._core.cards import rank_mark
from scopa.render._art_courts import FIGURES
from scopa.render._art_glyphs import lettering, lettering_width
from scopa.render._art_suits import SUITS, SuitArt
from scopa.render._art_svg import GOLD, PALE_GOLD, PAPER, box, disc, line, outlined, placed, shape

WIDTH, HEIGHT = 60, 90
_INSET = 0.8  # A number card's marks keep clear of its corners.
_EDGE, _WINE, _PALE_WINE, _HIGHLIGHT, _GLOW = "#6b6450", "#7c2230", "#a5485a", "#f07300", "#fff1b0"


class _Layout(NamedTuple):
    """How large a number card's marks are, and where each stands from the card's centre."""

    scale: float
    places: list[tuple[float, float]]


def _grid(columns: list[float], rows: list[float]) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in columns]


_ROUND_MARKS = {
    1: _Layout(2.3, [(0, 0)]),
    2: _Layout(1.5, _grid([0], [-16, 16])),
    3: _Layout(1.15, [(13, -22), (0, 0), (-13, 22)]),
    4: _Layout(1.2, _grid([-12, 12], [-14, 14])),
    5: _Layout(1, [*_grid([-14, 14], [-18.5, 18.5]), (0, 0)]),
    6: _Layout(0.97, _grid([-11, 11], [-19, 0, 19])),
    7: _Layout(0.95, _grid([-9.5, 9.5], [-18, 18]) + _grid([-17.5, 0, 17.5], [0])),
}
_LONG_MARKS = {
    1: _Layout(2.6, [(0, 0)]),
    2: _Layout(1.9, _grid([-11, 11], [0])),
    3: _Layout(1.6, [(-16, 5), (0, 0), (16, -5)]),
    4: _Layout(1.1, _grid([-8, 8], [-17, 17])),
    5: _Layout(1, [(-14, -12), (14, -19), (0, 0), (-14, 19), (14, 12)]),
    6: _Layout(1, _grid([-11, 3, 17], [-15]) + _grid([-17, -3, 11], [15])),
    7: _Layout(0.97, _grid([-12, 0, 12], [-15]) + _grid([-18, -6, 6, 18], [14])),
}

_BLANK = outlined(box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, radius=5, fill=PAPER), ink=_EDGE, width=1)
_MARKED_BLANK = outlined(
    box(1.5, 1.5, WIDTH - 3, HEIGHT - 3, radius=4, fill=_GLOW), ink=_HIGHLIGHT, width=3
)
MARK = outlined(
    box(1.5, 1.5, WIDTH - 3, HEIGHT - 3, radius=4, fill="none"), ink=_HIGHLIGHT, width=3
)

_LOZENGES = "".join(
    f"M{x} {y - 4}l3.4 4-3.4 4-3.4-4Z" for x in range(14, 47, 8) for y in range(13, 78, 8)
)
BACK = (
    _BLANK
    + box(4, 4, 52, 82, radius=2.5, fill=_WINE)
    + shape(_LOZENGES, _PALE_WINE)
    + line("M7 7H53V83H7Z", GOLD, 0.8)
    + outlined(disc(30, 45, 14, _WINE), disc(30, 45, 11.6, _WINE), ink=GOLD, width=0.8)
    + shape("M36.4 38.6 33.4 45 36.4 51.4 30 48.4 23.6 51.4 26.6 45 23.6 38.6 30 41.6Z", GOLD)
    + shape("M30 34.6 32.4 42.6 40.4 45 32.4 47.4 30 55.4 27.6 47.4 19.6 45 27.6 42.6Z", PALE_GOLD)
    + disc(30, 45, 1.6, _WINE)
)


def face(card: Card, style: Style, *, is_marked: bool = False) -> str:
    suit = SUITS[style][card.suit]
    index = placed(lettering(rank_mark(card, style), suit.ink), 5.6, 5.4, 0.92)
    # The suit is under the rank, so that the edge of a card in a fanned hand tells all of it.
    index += placed(suit.mark, 9, 23.5 if suit.is_long else 21.5, 0.46)
    if card.rank in FIGURES[style]:
        art = _court(card, style, suit)
    else:
        art = _marks(card, suit) + placed(index, WIDTH, HEIGHT, degrees=180)
    return (_MARKED_BLANK if is_marked else _BLANK) + art + index


def _marks(card: Card, suit: SuitArt) -> str:
    layout = (_LONG_MARKS if suit.is_long else _ROUND_MARKS)[card.rank]
    return "".join(
        placed(suit.mark, WIDTH / 2 + _INSET * x, HEIGHT / 2 + _INSET * y, _INSET * layout.scale)
        for x, y in layout.places
    )


def _court(card: Card, style: Style, suit: SuitArt) -> str:
    """A figure under an arch, with its suit beside it and the value that it captures with."""
    arch = outlined(shape("M5 76V35C5 24 16 17 30 17S55 24 55 35V76Z", suit.tint), ink=GOLD)
    figure = placed(FIGURES[style][card.rank](suit.ink), 35.6, 76, 1.06)
    mark = placed(suit.mark, 12.4, 52, 1.3) if suit.is_long else placed(suit.mark, 15, 40, 0.98)
    value, scale = f"={int(card.rank)}", 0.6
    left = (WIDTH - lettering_width(value) * scale) / 2
    return arch + figure + mark + placed(lettering(value, suit.ink), left, 78.8, scale)
