"""Lay out a view, for a wide screen or for a phone."""

from collections.abc import Sequence
from functools import partial
from math import ceil, cos, sin, tau

from scopa import Card, CardSet, View
from scopa._core.cards import points_text
from scopa._core.words import say
from scopa.render._art import HEIGHT, WIDTH
from scopa.render._art_svg import FELT, area, box, document, label, placed
from scopa.render._cards import GAP, Deck
from scopa.render._labels import (
    in_order,
    is_to_play,
    seat_names,
    seat_roles,
    side_names,
    side_summary,
    stock_note,
)

_DARK_FELT, _CHALK, _LIT = "#184a31", "#f4f1e4", "#ffd54a"
_PILE_HEIGHT, _PILE_SCALE, _TOTAL_WIDTH = 104, 0.55, 84

_WIDE, _TABLE_HEIGHT, _MIDDLE_X, _MIDDLE_Y = 760, 476, 380, 222
_SEATS_REACH_X, _SEATS_REACH_Y = 295, 165

_NARROW, _MARGIN, _RIVALS_IN_A_ROW, _RIVAL_HEIGHT, _NAME_HEIGHT = 360, 8, 3, 92, 42


def landscape(view: View, deck: Deck, names: Sequence[str] | None, sort: str) -> str:
    """The viewer sits at the bottom, and the others follow in the rules' direction."""
    rules, cards = view.rules, list(view.table)
    scale, across = (1.0, 5) if len(cards) <= 5 else (0.8, 6) if len(cards) <= 12 else (0.52, 10)
    table, table_height = _rows(deck, cards, _MIDDLE_X, scale, across, 350)
    art = [
        _stock(view, deck, 18, 16),
        area("table", placed(table, 0, _MIDDLE_Y + 10 - table_height / 2)),
    ]
    turning = 1 if rules.direction == "anticlockwise" else -1
    for seat, name in enumerate(seat_names(rules, names)):
        angle = turning * tau * (seat - (view.seat or 0)) / rules.players
        x, y = _MIDDLE_X + _SEATS_REACH_X * sin(angle), _MIDDLE_Y + _SEATS_REACH_Y * cos(angle)
        scale, room = (
            (1.0, 700) if seat == view.seat else (0.7 if view.face_up[seat] else 0.55, 140)
        )
        hand = deck.row(_hand(view, seat, sort), x, y, scale, room)
        art.append(
            area(f"seat {seat}", hand, _name(view, seat, name, x, y + HEIGHT * scale / 2, 156))
        )
    columns = 3 if rules.sides % 3 == 0 else 2
    pile_width = (_WIDE - 12) / columns
    for side, name in enumerate(side_names(rules, names)):
        row, column = divmod(side, columns)
        pile = _pile(view, side, name, deck, pile_width - 12)
        art.append(placed(pile, 12 + column * pile_width, _TABLE_HEIGHT + row * _PILE_HEIGHT))
    height = _TABLE_HEIGHT + ceil(rules.sides / columns) * _PILE_HEIGHT + 6
    return _on_felt(view, deck, art, _WIDE, height)


def portrait(view: View, deck: Deck, names: Sequence[str] | None, sort: str) -> str:
    """From the top: the other seats, the table, the viewer's hand and the piles."""
    rules, seats, middle, room = (
        view.rules,
        seat_names(view.rules, names),
        _NARROW / 2,
        _NARROW - 2 * _MARGIN,
    )
    others = [
        ((view.seat or 0) + step) % rules.players
        for step in range(view.seat is not None, rules.players)
    ]
    art, top = [], float(_MARGIN)
    if rules.direction == "anticlockwise":  # The next to play sits on the viewer's right.
        others.reverse()
    for first in range(0, len(others), _RIVALS_IN_A_ROW):
        row = others[first : first + _RIVALS_IN_A_ROW]
        for place, seat in enumerate(row):
            x, width = _MARGIN + room * (place + 0.5) / len(row), room / len(row) - GAP
            hand = deck.row(_hand(view, seat, sort), x, top + HEIGHT * 0.275, 0.55, width)
            art.append(
                area(
                    f"seat {seat}",
                    hand,
                    _name(view, seat, seats[seat], x, top + HEIGHT * 0.55, width),
                )
            )
        top += _RIVAL_HEIGHT

    art.append(_stock(view, deck, _MARGIN + 4, top))
    scale, across = (1.0, 5) if len(view.table) <= 10 else (0.72, 7)
    table, height = _rows(deck, list(view.table), middle, scale, across, room)
    art.append(area("table", placed(table, 0, top + 52)))
    top += 52 + max(height, HEIGHT + GAP) + 20
    if view.seat is not None:
        hand, height = _rows(deck, _hand(view, view.seat, sort), middle, 1, 5, room)
        name = _name(view, view.seat, seats[view.seat], middle, height - GAP / 2, room)
        art.append(area(f"seat {view.seat}", placed(hand + name, 0, top)))
        top += height + _NAME_HEIGHT
    for side, name in enumerate(side_names(rules, names)):
        art.append(placed(_pile_line(view, side, name, deck, room), _MARGIN, top))
        top += _NAME_HEIGHT + 4
    return _on_felt(view, deck, art, _NARROW, top + 4)


def _on_felt(view: View, deck: Deck, art: list[str], width: float, height: float) -> str:
    if view.table:
        title = say("On the table: {cards}", cards=deck.names(view.table))
    else:
        title = say("The table is empty")
    felt = box(0, 0, width, height, radius=18, fill=FELT)
    return document(felt + "".join(art), width, height, title)


def _rows(
    deck: Deck, cards: Sequence[Card | None], x: float, scale: float, across: int, room: float
) -> tuple[str, float]:
    """Centred rows of cards that hang from the top, and their height."""
    rows = [cards[first : first + across] for first in range(0, len(cards), across)]
    step = (HEIGHT + GAP) * scale
    art = [deck.row(row, x, (i + 0.5) * step, scale, room) for i, row in enumerate(rows)]
    return "".join(art), step * len(rows)


def _hand(view: View, seat: int, sort: str) -> Sequence[Card | None]:
    shown: CardSet = view.hand if seat == view.seat else view.face_up[seat]
    return in_order(shown, sort) or [None] * view.hand_sizes[seat]


def _stock(view: View, deck: Deck, x: float, y: float) -> str:
    backs = [
        placed(deck.draw(None), x + 2 * i, y + 2 * i, 0.45) for i in range(min(3, view.stock_size))
    ]
    note = stock_note(view, deck.style)
    return area(
        "stock", *backs, label(note, x + 40 * bool(backs), y + 18, size=13, room=240, ink=_CHALK)
    )


def _name(view: View, seat: int, name: str, x: float, top: float, room: float) -> str:
    ink = _LIT if is_to_play(view, seat) else _CHALK
    write = partial(label, room=room, ink=ink, anchor="middle")
    return write(name, x, top + 17, size=14, bold=True) + write(
        seat_roles(view, seat), x, top + 33, size=12
    )


def _pile_cards(view: View, side: int) -> list[Card | None]:
    """A side's pile lies face down, but for the card that made each of its scopas."""
    own = (sweep for sweep in view.sweeps if view.rules.side_of(sweep.seat) == side)
    return [None, *(sweep.card for sweep in own if sweep.card)] if view.piles[side] else []


def _pile_words(view: View, side: int, name: str, deck: Deck, width: float, room: float) -> str:
    write = partial(label, room=room, ink=_CHALK, within=width)
    total = "" if view.totals is None else points_text(view.totals[side])
    for_name = room - _TOTAL_WIDTH * bool(total)
    return (
        write(name, 10, 18, size=13, bold=True, room=for_name)
        + write(total, 16 + for_name, 18, size=13, bold=True, room=_TOTAL_WIDTH - 6)
        + write(side_summary(view, side, deck.style, total=False), 10, 34, size=12)
    )


def _pile(view: View, side: int, name: str, deck: Deck, width: float) -> str:
    cards, room = _pile_cards(view, side), width - 20
    spread = min(room, ((WIDTH + GAP) * len(cards) - GAP) * _PILE_SCALE)
    return area(
        f"pile {side}",
        box(0, 0, width, _PILE_HEIGHT - 6, radius=10, fill=_DARK_FELT),
        _pile_words(view, side, name, deck, width, room),
        deck.row(cards, 10 + spread / 2, 67, _PILE_SCALE, room),
    )


def _pile_line(view: View, side: int, name: str, deck: Deck, width: float) -> str:
    """On a phone there is room for the words alone."""
    panel = box(0, 0, width, _NAME_HEIGHT, radius=10, fill=_DARK_FELT)
    return area(f"pile {side}", panel, _pile_words(view, side, name, deck, width, width - 20))
