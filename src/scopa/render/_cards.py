"""How the cards of one picture are drawn and named, and a picture of cards alone."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import NamedTuple

from scopa import Card, CardSet, Style
from scopa._core.cards import card_name
from scopa._core.checks import require_type
from scopa._core.words import comma_list, say
from scopa.render._art import BACK, HEIGHT, MARK, WIDTH, face
from scopa.render._art_svg import document, image, placed

GAP = 6
_CARDS_IN_A_ROW = 10


class Deck(NamedTuple):
    """How the cards of one picture are drawn and named. `None` is a card face down."""

    style: Style
    marked: CardSet
    art: Callable[[Card | None], str] | None

    def draw(self, card: Card | None) -> str:
        if self.art is not None:
            source = require_type(self.art(card), str, "what art gives")
            return image(source, WIDTH, HEIGHT) + (MARK if card in self.marked else "")
        return BACK if card is None else face(card, self.style, is_marked=card in self.marked)

    def name(self, card: Card | None) -> str:
        if card is None:
            return say("a card face down")
        name = card_name(card, self.style)
        return say("{card} (marked)", card=name) if card in self.marked else name

    def names(self, cards: Iterable[Card | None]) -> str:
        return comma_list(map(self.name, cards))

    def row(
        self, cards: Sequence[Card | None], x: float, y: float, scale: float, room: float
    ) -> str:
        """Cards centred on a point, overlapping if they must."""
        width, gaps = WIDTH * scale, max(1, len(cards) - 1)
        step = min((WIDTH + GAP) * scale, (room - width) / gaps)
        left, top = x - (step * (len(cards) - 1) + width) / 2, y - HEIGHT * scale / 2
        return "".join(
            placed(self.draw(card), left + place * step, top, scale)
            for place, card in enumerate(cards)
        )


def cards_picture(cards: Sequence[Card | None], deck: Deck) -> str:
    art = []
    for place, card in enumerate(cards):
        row, column = divmod(place, _CARDS_IN_A_ROW)
        art.append(placed(deck.draw(card), column * (WIDTH + GAP), row * (HEIGHT + GAP)))
    columns = max(1, min(len(cards), _CARDS_IN_A_ROW))
    rows = max(1, ceil(len(cards) / _CARDS_IN_A_ROW))
    width, height = columns * (WIDTH + GAP) - GAP, rows * (HEIGHT + GAP) - GAP
    return document("".join(art), width, height, deck.names(cards) or say("no cards"))
