"""The artwork, drawn for this project. A card is 60 by 90, and a suit mark about 20 by 20."""

from html import escape

from scopa import Card, Style
from scopa.render._labels import rank_mark

WIDTH, HEIGHT = 60, 90
_RED, _BLACK, _GOLD, _BLUE, _GREEN = "#c0242c", "#1d1d22", "#e3a818", "#2a5caa", "#2e7236"

_FRENCH = (
    f'<path d="M0-10 7.5 0 0 10-7.5 0Z" fill="{_RED}"/>',
    f'<path d="M0 9C-14-1-8-13 0-5 8-13 14-1 0 9Z" fill="{_RED}"/>',
    f'<path d="M0-10C14 1 8 9 1 4L3 10H-3L-1 4C-8 9-14 1 0-10Z" fill="{_BLACK}"/>',
    f'<g fill="{_BLACK}"><circle cy="-5" r="4.5"/><circle cx="-5" cy="2" r="4.5"/>'
    '<circle cx="5" cy="2" r="4.5"/><path d="M0-3 3 10H-3Z"/></g>',
)
_COIN = f'<circle r="8.5" fill="{_GOLD}" stroke="#8a5a00"/>'
_ITALIAN = (
    _COIN + f'<path d="M0-6 1.7-1.7 6 0 1.7 1.7 0 6-1.7 1.7-6 0-1.7-1.7Z" fill="{_RED}"/>',
    f'<path d="M-8-8H8Q8 1 1.5 2V6L6 9H-6L-1.5 6V2Q-8 1-8-8Z" fill="{_RED}"/>'
    f'<path d="M-7.5-5H7.5" stroke="{_GOLD}" stroke-width="2"/>',
    f'<path d="M-2 4Q-4-5 5-11 0-3 2 4Z" fill="{_BLUE}"/>'
    '<path d="M-5 4.5H5M0 5V10" stroke="#8a5a00" stroke-width="2.2"/>',
    f'<path d="M-4 8 4-8" stroke="{_GREEN}" stroke-width="4" stroke-linecap="round"/>'
    f'<path d="M-4.5 2.5-.5 4.5M.5-4.5 4.5-2.5" stroke="{_GOLD}" stroke-width="1.6"/>',
)
_SPANISH = (
    _COIN + '<circle r="5" fill="none" stroke="#8a5a00"/><circle r="1.8" fill="#8a5a00"/>',
    f'<path d="M-7-5H7L5 1 1.5 3V7L5 10H-5L-1.5 7V3L-5 1Z" fill="{_RED}"/>'
    f'<path d="M-8-5Q0-14 8-5Z" fill="{_GOLD}"/>',
    f'<path d="M0-11 2.3-7V4H-2.3V-7Z" fill="{_BLUE}"/>'
    f'<path d="M-6 4.5H6M0 5V10" stroke="{_GOLD}" stroke-width="2.2"/>',
    f'<path d="M-5.5 9.5Q-2-1-1-8 3-13 7-8 7-4 4-1L7 1 2.5 1.5-3 10.5Z" fill="{_GREEN}"/>',
)
_MARKS = {"italian": _ITALIAN, "french": _FRENCH, "spanish": _SPANISH, "tunisian": _FRENCH}
_LATIN_INKS, _FRENCH_INKS = ("#8a5a00", _RED, _BLUE, _GREEN), (_RED, _RED, _BLACK, _BLACK)

_CORNERS = [(18, 30), (42, 30), (18, 74), (42, 74)]
_SIX = [*_CORNERS, (18, 52), (42, 52)]
_PIPS = {
    1: [(30, 50)],
    2: [(30, 34), (30, 68)],
    3: [(30, 30), (30, 52), (30, 74)],
    4: _CORNERS,
    5: [*_CORNERS, (30, 52)],
    6: _SIX,
    7: [(x + (x - 30) // 4, y) for x, y in _SIX] + [(30, 41)],
}

_BUST = (
    '<circle cy="-4" r="7" fill="#f0cfa5" stroke="#6b4a2b"/><path d="M-13 17Q-13 4 0 4T13 17Z"/>'
)
_KNAVE = _BUST + '<path d="M-9-7Q-6-16 8-11L14-16 9-7Z"/>'
_QUEEN = (
    _BUST + '<path d="M-7-8Q-12 2-9 5M7-8Q12 2 9 5" fill="none" '
    'stroke="#6b4a2b" stroke-width="3"/>'
    f'<path d="M-7-9 0-17 7-9Z" fill="{_GOLD}"/>'
)
_KING = (
    _BUST + '<path d="M-5 0 0 8 5 0Z" fill="#6b4a2b"/>'
    f'<path d="M-8-8-9-18-4-13 0-19 4-13 9-18 8-8Z" fill="{_GOLD}"/>'
)
_HORSE = (
    '<path d="M-8 17Q-8 7 0 0L-9 3-14-2-4-13-2-19 2-13Q15-8 12 17Z"/>'
    + '<circle cx="-3" cy="-7" r="1.3" fill="#fff"/>'
)
_FIGURES = {
    "italian": (_KNAVE, _HORSE, _KING),
    "french": (_KNAVE, _QUEEN, _KING),
    "spanish": (_KNAVE, _HORSE, _KING),
    "tunisian": (_QUEEN, _KNAVE, _KING),
}

_PAPER = 'fill="#fffdf6" stroke="#55503f"'
_BLANK = f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{HEIGHT - 1}" rx="6" {_PAPER}/>'
BACK = (
    f'{_BLANK}<rect x="5" y="5" width="50" height="80" rx="3" fill="#7c2230"/>'
    f'<path d="M30 18 47 45 30 72 13 45ZM30 34 37 45 30 56 23 45Z" fill="none" stroke="{_GOLD}"/>'
)
MARK = '<rect x="2" y="2" width="56" height="86" rx="5" fill="none" stroke="#f80"/>'


def placed(art: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.3g})">{art}</g>'


def label(
    words: str,
    x: float,
    y: float,
    size: float,
    ink: str,
    anchor: str = "middle",
    bold: bool = False,
) -> str:
    """The only way that text gets into a picture, so it is always escaped."""
    weight = ' font-weight="bold"' * bold
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{ink}" text-anchor="{anchor}"'
        f"{weight}>{escape(words)}</text>"
    )


def document(art: str, width: float, height: float, title: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.0f}" '
        f'height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif">'
        f"<title>{escape(title)}</title>{art}</svg>"
    )


def face(card: Card, style: Style) -> str:
    suit, rank = card.index % 4, int(card.rank)
    mark = _MARKS[style][suit]
    ink = (_FRENCH_INKS if _MARKS[style] is _FRENCH else _LATIN_INKS)[suit]
    art = [_BLANK, label(rank_mark(card, style), 5, 16, 14, ink, "start", bold=True)]
    if rank <= 7:
        art += [placed(mark, x, y, {1: 2, 2: 1.3, 7: 0.85}.get(rank, 0.95)) for x, y in _PIPS[rank]]
    else:
        figure = f'<g fill="{ink}">{_FIGURES[style][rank - 8]}</g>'
        art += [placed(figure, 30, 49, 1.3), placed(mark, 47, 14, 0.85)]
        art.append(label(f"= {rank}", 30, 84, 10, "#55503f"))
    return "".join(art)
