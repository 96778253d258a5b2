"""Hands that score by being shown, as in Cirulla and Sbarazzina."""

from collections.abc import Sequence

import attrs

from scopa._cards import Card, Style, as_card
from scopa._plugins import Configurable, DeclarationRule, between


def _wild_card(card: Card | str | None) -> Card | None:
    return None if card is None else as_card(card, "Declarations.wild_card")


@attrs.frozen(kw_only=True, repr=False)
class Declarations(Configurable, DeclarationRule):
    """Scores a fresh hand of three cards, with its player's first move.

    Args:
        three_of_a_kind: Points for three cards of one value.
        low: Points for any other hand that totals 9 or less.
        low_pair: Extra points when such a low hand holds a pair.
        wild_card: The matta: a card that may stand for any value to complete a declaration or
            the dealer's 15 or 30, and keeps that value for captures.

    Examples:
        >>> parts.Declarations(low=2, low_pair=1).points(list(scopa.CardSet("2D 2H 4S")))
        3
    """

    three_of_a_kind: int = attrs.field(default=10, validator=between(0, 1000))
    low: int = attrs.field(default=3, validator=between(0, 1000))
    low_pair: int = attrs.field(default=0, validator=between(0, 1000))
    wild_card: Card | None = attrs.field(default=None, converter=_wild_card)

    def points(self, hand: Sequence[Card]) -> int:
        """What a fresh hand scores, or 0."""
        values = [card.value for card in hand]
        kinds = len(set(values))
        if kinds == 1 and self.three_of_a_kind:
            return self.three_of_a_kind
        return self.low + self.low_pair * (kinds < len(values)) if sum(values) <= 9 else 0

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        pair = f", or {self.low + self.low_pair} with a pair" * bool(self.low_pair)
        text = (
            "On a player's first turn with a fresh hand, three of a kind is declared for "
            f"{self.three_of_a_kind}; otherwise a total of 9 or less is declared for "
            f"{self.low}{pair}. A declared hand stays face up."
        )
        if self.wild_card:
            text += (
                f" The {self.wild_card.name(style)} is the matta: it stands for any value that "
                "completes a declaration or a table that the dealer takes, and keeps that value "
                "for captures but not for scoring."
            )
        return text
