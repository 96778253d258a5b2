"""Hands that score by being shown, as in Cirulla and Sbarazzina."""

from collections.abc import Iterator, Sequence

import attrs

from scopa._core.cards.card import Card, as_card
from scopa._core.cards.names import Style
from scopa._core.cards.wording import points_text, the_cards
from scopa._core.plugins.options import Configurable, built_in, flag, number
from scopa._core.plugins.protocols import DeclarationRule
from scopa._core.words.phrases import say


def _wild_card(card: Card | str | None) -> Card | None:
    return None if card is None else as_card(card, "Declarations.wild_card")


@built_in
@attrs.frozen(kw_only=True, repr=False)
class Declarations(Configurable, DeclarationRule):
    """Scores a fresh hand of three cards, with its player's first move.

    Args:
        three_of_a_kind: Points for three cards of one value.
        low: Points for any other hand that totals 9 or less.
        low_pair: Extra points when such a low hand holds a pair.
        wild_card: The matta: a card that may stand for any value to complete a declaration or
            the dealer's 15 or 30, and keeps that value for captures.
        optional: Whether a hand scores only if its player chooses to `"declare"` it, before its
            first card. Otherwise it stays secret, and the matta keeps its face value.

    Examples:
        >>> parts.Declarations(low=2, low_pair=1).points(list(scopa.CardSet("2D 2H 4S")))
        3
    """

    three_of_a_kind: int = number(10, low=0, high=1000)
    low: int = number(3, low=0, high=1000)
    low_pair: int = number(0, low=0, high=1000)
    wild_card: Card | None = attrs.field(default=None, converter=_wild_card)
    optional: bool = flag(False)

    def points(self, hand: Sequence[Card]) -> int:
        """What a fresh hand scores, or 0."""
        values = [card.value for card in hand]
        if len(values) != 3 and type(self) is Declarations:
            return 0  # Where deals are uneven, the other hands are not declared.
        if self._is_three_of_a_kind(values):
            return self.three_of_a_kind
        if sum(values) > 9:
            return 0
        return self.low + self.low_pair if _has_pair(values) else self.low

    def _is_three_of_a_kind(self, values: list[int]) -> bool:
        return len(set(values)) == 1 and self.three_of_a_kind > 0

    def why_declared(self, hand: Sequence[Card]) -> str:
        """Why a declared hand scores."""
        values = [card.value for card in hand]
        if self._is_three_of_a_kind(values):
            return say("three of a kind")
        if self.low_pair and _has_pair(values):
            return say("a total of 9 or less, with a pair")
        return say("a total of 9 or less")

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return " ".join(self._sentences(style))

    def _sentences(self, style: Style) -> Iterator[str]:
        yield say(
            "On a player's first turn with a fresh hand, three of a kind is declared for {three}; "
            "otherwise a total of 9 or less is declared for {low}.",
            three=points_text(self.three_of_a_kind),
            low=points_text(self.low),
        )
        if self.low_pair:
            paired = points_text(self.low + self.low_pair)
            yield say("With a pair, such a low hand scores {points}.", points=paired)
        yield say("A declared hand stays face up.")
        if self.optional:
            yield say("Its player may instead play on, and keep it secret for no points.")
        if self.wild_card:
            yield say(
                "The matta is {the_card}: it stands for any value that completes a declaration "
                "or a table that the dealer takes, and keeps that value for captures but not for "
                "scoring.",
                the_card=the_cards([self.wild_card], style),
            )


def _has_pair(values: list[int]) -> bool:
    return len(set(values)) < len(values)
