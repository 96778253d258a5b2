"""How a round begins and ends."""

from collections import Counter
from typing import Literal

import attrs

from scopa._cards import Card, CardSet, Style
from scopa._checks import count_of
from scopa._plugins import Configurable, among, between, flag

_REDEALS = {
    "kings": "three or more kings",
    "three-of-a-kind": "three cards of one value",
    "aces": "two or more aces",
}


@attrs.frozen(kw_only=True, repr=False)
class Deal(Configurable):
    """How the cards are dealt.

    Args:
        hand: Cards given to each player whenever the hands are empty.
        table: Cards laid face up at the start, at most 10.
        redeal: What on the opening table calls for a new shuffle: three or more `"kings"`, any
            `"three-of-a-kind"`, two or more `"aces"`, or `"never"`.
        leader: Whether the lead `"rotates"` from round to round or is `"fixed"` at seat 0.
        dealer_fifteen: Whether the dealer takes an opening table that totals 15, for one scopa,
            or 30, for two.

    Examples:
        >>> rules = variants.SCOPA.replace(deal=parts.Deal(hand=9, redeal="never"))
        >>> len(scopa.new_round(rules).hands[0])
        9
    """

    hand: int = attrs.field(default=3, validator=between(1, 20))
    table: int = attrs.field(default=4, validator=between(0, 10))
    redeal: Literal["kings", "three-of-a-kind", "aces", "never"] = attrs.field(
        default="kings", validator=among(*_REDEALS, "never")
    )
    leader: Literal["rotates", "fixed"] = attrs.field(
        default="rotates", validator=among("rotates", "fixed")
    )
    dealer_fifteen: bool = attrs.field(default=False, validator=flag)

    def _calls_for_redeal(self, table: CardSet) -> bool:
        match self.redeal:
            case "kings":
                return len(table.of_rank(10)) >= 3
            case "aces":
                return len(table.of_rank(1)) >= 2
            case "three-of-a-kind":
                return any(n >= 3 for n in Counter(card.value for card in table).values())
        return False

    def _dealer_scopas(self, table: CardSet, wild_card: Card | None) -> int:
        if not self.dealer_fifteen:
            return 0
        total = sum(card.value for card in table if card != wild_card)
        totals = range(total + 1, total + 11) if wild_card in table else (total,)
        return 2 if 30 in totals else 1 if 15 in totals else 0

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        table = f"{count_of(self.table, 'card')} face up" if self.table else "none"
        text = f"Deal {count_of(self.hand, 'card')} to each player and {table} to the table."
        if self.table and self.redeal != "never":
            text += f" With {_REDEALS[self.redeal]} on the table, shuffle and deal again."
        if self.table and self.dealer_fifteen:
            text += " A table totalling 15 goes to the dealer for one scopa, or 30 for two."
        text += " While cards remain, empty hands are dealt again, with none to the table."
        if self.leader == "fixed":
            return text + " The same player leads every round."
        return text + " The player after the dealer leads, and deals the next round."


@attrs.frozen(kw_only=True, repr=False)
class LastPlay(Configurable):
    """What is special about the last play of a round.

    Args:
        scopa: Whether it can score a scopa.
        leftovers: Who gets the cards left on the table. With `"last-capturer"`, they stay there
            if nobody has captured.

    Examples:
        >>> print(parts.LastPlay(scopa=True, leftovers="dealer").describe("italian"))
        A capture that empties the table is a scopa, even on the last play of the round.
        What is left then goes to the dealer's side, and is no scopa.
    """

    scopa: bool = attrs.field(default=False, validator=flag)
    leftovers: Literal["last-capturer", "dealer"] = attrs.field(
        default="last-capturer", validator=among("last-capturer", "dealer")
    )

    def _heir(self, dealer: int, last_capturer: int | None) -> int | None:
        return dealer if self.leftovers == "dealer" else last_capturer

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        heir = "dealer's side" if self.leftovers == "dealer" else "side that captured last"
        return (
            f"A capture that empties the table is a scopa, {'even' if self.scopa else 'except'} "
            f"on the last play of the round. What is left then goes to the {heir}, "
            "and is no scopa."
        )
