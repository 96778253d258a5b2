"""Cite cards in an error as its reader knows them."""

from collections.abc import Iterable
from typing import NamedTuple

from scopa._core.cards.card import Card
from scopa._core.cards.move import Move, card_text, move_text
from scopa._core.cards.names import Style, has_queen_as_eight
from scopa._core.words.catalogue import chosen_language
from scopa._core.words.phrases import Phrase


class Citer(NamedTuple):
    """The canonical letters are for programmers. They would mislead a player who has named a style
    or a language, or whose deck calls the 8 a queen. The choice is made when the error is read.
    """

    deck: Style
    style: Style | None

    def cards(self, cards: Iterable[Card]) -> Phrase:
        return Phrase(self._cards_text, tuple(cards))

    def move(self, move: Move) -> Phrase:
        return Phrase(self._move_text, move)

    def _cards_text(self, cards: Iterable[Card]) -> str:
        return "+".join(card_text(card, self._spelling()) for card in cards)

    def _move_text(self, move: Move) -> str:
        return move_text(move, self._spelling())

    def _spelling(self) -> Style | None:
        is_for_player = chosen_language.get() or has_queen_as_eight(self.deck)
        return self.style or (self.deck if is_for_player else None)
