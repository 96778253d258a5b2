"""A view as lines of text."""

from collections.abc import Iterable, Sequence

from scopa import Card, Style, View
from scopa._core.cards import short_name
from scopa._core.words import isolated, say
from scopa.render._labels import (
    in_order,
    seat_names,
    seat_roles,
    side_names,
    side_summary,
    stock_note,
)


def short_names(cards: Iterable[Card], style: Style) -> str:
    return " ".join(short_name(card, style) for card in cards)


def view_text(view: View, style: Style, names: Sequence[str] | None, sort: str) -> str:
    """Other seats come in playing order, then the table, then the viewer's own hand."""
    rules, seats, table = view.rules, seat_names(view.rules, names), say("Table")
    width = max(map(len, [*seats, table]))

    def row(seat: int) -> str:
        shown = view.hand if seat == view.seat else view.face_up[seat]
        cards = (
            short_names(in_order(shown, sort), style)
            or " ".join(["##"] * view.hand_sizes[seat])
            or "-"
        )
        roles = seat_roles(view, seat)
        return f"{seats[seat]:<{width}}  {isolated(cards)}" + (f"  ({roles})" if roles else "")

    first = 0 if view.seat is None else view.seat + 1
    order = [(first + step) % rules.players for step in range(rules.players)]
    lines = [
        say("{heading}: {details}", heading=name, details=side_summary(view, side, style))
        for side, name in enumerate(side_names(rules, names))
    ]
    lines += [stock_note(view, style), "", *(row(seat) for seat in order if seat != view.seat)]
    lines.append(f"{table:<{width}}  {isolated(short_names(view.table, style) or '-')}")
    return "\n".join(lines if view.seat is None else [*lines, row(view.seat)])
