"""Lay out rows of cards, tables and score sheets."""

from collections.abc import Sequence
from math import ceil, cos, sin, tau
from textwrap import wrap

from scopa import Card, CardSet, RoundScore, Style, View
from scopa._cards import EMPTY
from scopa.render._art import BACK, HEIGHT, MARK, WIDTH, document, face, label, placed
from scopa.render._labels import (
    printable,
    seat_names,
    seat_roles,
    side_names,
    side_summary,
    stock_note,
)

_FELT, _CHALK, _LIT, _INK = "#1f5c3d", "#f4f1e4", "#ffd54a", "#26231b"
_STEP = WIDTH + 6


def _clip(words: str, length: int) -> str:
    return words if len(words) <= length else words[: length - 1] + "…"


def _card(card: Card | None, style: Style, marked: CardSet) -> str:
    if card is None:
        return BACK
    return face(card, style) + (MARK if card in marked else "")


def cards_picture(cards: Sequence[Card | None], style: Style, marked: CardSet = EMPTY) -> str:
    art = [
        placed(_card(card, style, marked), i % 10 * _STEP, i // 10 * (HEIGHT + 6))
        for i, card in enumerate(cards)
    ]
    width, height = (
        max(1, min(len(cards), 10)) * _STEP,
        max(1, ceil(len(cards) / 10)) * (HEIGHT + 6),
    )
    title = (
        ", ".join(card.name(style) if card else "a card face down" for card in cards) or "no cards"
    )
    return document("".join(art), width - 6, height - 6, title)


def _row(cards: Sequence[str], x: float, y: float, scale: float, room: float) -> str:
    """Cards centred on a point, overlapping if they must."""
    step = min(_STEP * scale, (room - WIDTH * scale) / max(1, len(cards) - 1))
    left = x - (step * (len(cards) - 1) + WIDTH * scale) / 2
    return "".join(
        placed(art, left + i * step, y - HEIGHT * scale / 2, scale) for i, art in enumerate(cards)
    )


def view_picture(
    view: View, style: Style, names: Sequence[str] | None, marked: CardSet = EMPTY
) -> str:
    """The viewer sits at the bottom, and the others follow in the rules' direction."""
    rules, seats = view.rules, seat_names(view.rules, names)
    notes = [
        f"{_clip(name, 50)}: {side_summary(view, side)}"
        for side, name in enumerate(side_names(rules, names))
    ] + [stock_note(view, style)]
    width, height = 760, 490 + 20 * len(notes)
    art = [f'<rect width="{width}" height="{height}" rx="18" fill="{_FELT}"/>']
    art += [label(note, 20, 494 + 20 * i, 14, _CHALK, "start") for i, note in enumerate(notes)]

    turning = 1 if rules.direction == "anticlockwise" else -1
    for seat in range(rules.players):
        angle = turning * tau * (seat - (view.seat or 0)) / rules.players
        x, y = 380 + 295 * sin(angle), 222 + 165 * cos(angle)
        own = seat == view.seat
        shown = [_card(card, style, marked) for card in (view.hand if own else view.face_up[seat])]
        scale = 1 if own else 0.7 if shown else 0.55
        art.append(_row(shown or [BACK] * view.hand_sizes[seat], x, y, scale, 360 if own else 140))
        ink = _LIT if seat == view.turn and not view.is_over else _CHALK
        below = y + HEIGHT * scale / 2 + 17
        art.append(label(_clip(seats[seat], 16), x, below, 14, ink, bold=True))
        art.append(label(seat_roles(view, seat), x, below + 15, 12, ink))

    table = [_card(card, style, marked) for card in view.table]
    scale, across = (1, 5) if len(table) <= 5 else (0.8, 6) if len(table) <= 12 else (0.52, 10)
    rows = [table[first : first + across] for first in range(0, len(table), across)]
    for i, row in enumerate(rows):
        art.append(
            _row(row, 380, 228 + (i - (len(rows) - 1) / 2) * (HEIGHT + 6) * scale, scale, 350)
        )
    title = "The table: " + (", ".join(card.name(style) for card in view.table) or "empty")
    return document("".join(art), width, height, title)


def score_picture(score: RoundScore, names: Sequence[str] | None) -> str:
    sides = side_names(score.rules, names)
    width, top = 140 + 250 * len(sides), 42
    art = [
        label(_clip(name, 26), 140 + 250 * i, 28, 15, _INK, "start", True)
        for i, name in enumerate(sides)
    ]

    def add_line(title: str, points: Sequence[int], details: Sequence[str], note: str = "") -> int:
        art.append(f'<path d="M12 {top}H{width - 12}" stroke="#cfc8b0"/>')
        art.append(label(_clip(printable(title), 14), 16, top + 21, 14, _INK, "start", True))
        art.append(label(note, 16, top + 36, 11, _INK, "start"))
        wrapped = [wrap(printable(detail), 32) for detail in details]
        for side, lines in enumerate(wrapped):
            x, ink = 140 + 250 * side, _FELT if points[side] else "#8a8470"
            art.append(label(str(points[side]), x, top + 22, 16, ink, "start", True))
            art.extend(
                label(words, x + 32, top + 21 + 15 * i, 12, _INK, "start")
                for i, words in enumerate(lines)
            )
        return top + 18 + 15 * max(1 + bool(note), *map(len, wrapped))

    for line in score.lines():
        category = line.category
        details = [
            f"{d}: wins the match" if side == category.outright_winner else d
            for side, d in enumerate(line.details)
        ]
        top = add_line(line.title, category.points, details, "tied" * category.tied)
    top = add_line("Total", score.points, [""] * len(sides))
    paper = f'<rect width="{width}" height="{top + 4}" rx="10" fill="#fffdf6" stroke="#cfc8b0"/>'
    return document(paper + "".join(art), width, top + 4, "The score of the round")
