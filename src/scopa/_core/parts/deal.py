"""How a round begins and ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias, get_args

import attrs

from scopa._core.cards.cardset import CardSet
from scopa._core.cards.names import Rank, Style
from scopa._core.cards.wording import sweep_word, sweeps_text
from scopa._core.errors import RulesError
from scopa._core.plugins.dealing import Award, DealRule, sentences_of
from scopa._core.plugins.options import (
    Between,
    Configurable,
    OneOf,
    built_in,
    choice,
    each_of,
    flag,
    number,
    one_or_several,
)
from scopa._core.plugins.protocols import Part
from scopa._core.words.phrases import marked, say

_Redeal: TypeAlias = Literal["kings", "three-of-a-kind", "aces", "any-ace", "never"]
_REDEALS = {
    "kings": marked("With three or more kings on the table, shuffle and deal again."),
    "three-of-a-kind": marked(
        "With three cards of one value on the table, shuffle and deal again."
    ),
    "aces": marked("With two or more aces on the table, shuffle and deal again."),
    "any-ace": marked("With an ace on the table, shuffle and deal again."),
}


@built_in
@attrs.frozen(kw_only=True, repr=False)
class Deal(Configurable, DealRule):
    """How the cards are dealt.

    Args:
        hand: Cards given to each player whenever the hands are empty, or a number for each deal
            of the round in turn, such as `(6, 3)`.
        table: Cards laid face up at the start, at most 10.
        redeal: What on the opening table calls for a new shuffle: three or more `"kings"`, any
            `"three-of-a-kind"`, two or more `"aces"`, `"any-ace"`, or `"never"`. With a tuple of
            these, any one calls for it.
        leader: Whether the lead `"rotates"` from round to round or is `"fixed"` at seat 0.
        dealer_fifteen: Whether the dealer takes an opening table that totals 15, for one scopa,
            or 30, for two.
        cut: Whether the leader first sees the deck's top card, and must choose to `"keep"` it in
            secret or to `"table"` it.

    Raises:
        RulesError: `"never"` is listed with another test.

    Examples:
        >>> rules = variants.SCOPA.with_deal(hand=9, redeal="never")
        >>> len(scopa.new_round(rules).hands[0])
        9
    """

    hand: tuple[int, ...] | int = one_or_several(3, Between(1, 20))
    table: int = number(4, low=0, high=10)
    redeal: tuple[_Redeal, ...] | _Redeal = one_or_several("kings", OneOf(*get_args(_Redeal)))
    leader: Literal["rotates", "fixed"] = choice("rotates")
    dealer_fifteen: bool = flag(False)
    cut: bool = flag(False)

    def __attrs_post_init__(self) -> None:
        if "never" in each_of(self.redeal) and len(set(each_of(self.redeal))) > 1:
            raise RulesError('Deal.redeal lists "never" with another test', field="Deal.redeal")

    def calls_for_redeal(self, table: CardSet, hands: Sequence[CardSet]) -> bool:
        """Whether to shuffle and deal again.

        Args:
            table: The opening table.
            hands: The first hands, which no built-in test looks at.

        Returns:
            Whether the table fails any test in `redeal`.
        """
        return any(_fails(test, table) for test in each_of(self.redeal))

    def awards(self, table: CardSet, dealer: int, rules: Any) -> list[Award]:
        """What happens to the opening table.

        Args:
            table: The opening table.
            dealer: The seat that dealt.
            rules: The `Rules` being played.

        Returns:
            With `dealer_fifteen`, the dealer's 15 or 30, which the matta may complete.
        """
        if not self.dealer_fifteen:
            return []
        matta = None if rules.declarations is None else rules.declarations.wild_card
        total = sum(card.value for card in table if card != matta)
        totals = range(total + 1, total + 11) if matta in table else (total,)
        if 30 in totals:
            return [Award(dealer, table, scopas=2)]
        return [Award(dealer, table, scopas=1)] if 15 in totals else []

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return " ".join(sentences_of(self, self._about_the_table(style)))

    def _about_the_table(self, style: Style) -> Iterator[str]:
        if self.table:
            yield from (say(_REDEALS[test]) for test in each_of(self.redeal) if test != "never")
        if self.table and self.dealer_fifteen:
            yield say(
                "A table totalling 15 goes to the dealer for {one_sweep}, or 30 for {two_sweeps}.",
                one_sweep=sweeps_text(1, style),
                two_sweeps=sweeps_text(2, style),
            )
        if type(self) is not Deal:  # A subclass's docstring says what it changes.
            yield Part.describe(self, style)


def _fails(test: str, table: CardSet) -> bool:
    match test:
        case "kings":
            return len(table.of_rank(Rank.KING)) >= 3
        case "aces":
            return len(table.of_rank(Rank.ACE)) >= 2
        case "any-ace":
            return bool(table.of_rank(Rank.ACE))
        case "three-of-a-kind":
            return any(n >= 3 for n in Counter(card.value for card in table).values())
    return False


@built_in
@attrs.frozen(kw_only=True, repr=False)
class LastPlay(Configurable, Part):
    """What is special about the last play of a round.

    Args:
        scopa: Whether it can score a scopa.
        leftovers: Who gets the cards left on the table. They stay there, and count for no side,
            with `"nobody"`, or with `"last-capturer"` if nobody has captured.

    Examples:
        >>> print(parts.LastPlay(scopa=True, leftovers="dealer").describe("italian"))
        A capture that empties the table makes 1 scopa, even on the last play of the round.
        What is left then goes to the dealer's side, and is no scopa.
    """

    scopa: bool = flag(False)
    leftovers: Literal["last-capturer", "dealer", "nobody"] = choice("last-capturer")

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        if self.scopa:
            sweep = marked(
                "A capture that empties the table makes {one_sweep}, "
                "even on the last play of the round."
            )
        else:
            sweep = marked(
                "A capture that empties the table makes {one_sweep}, "
                "except on the last play of the round."
            )
        if self.leftovers == "dealer":
            heir = marked("What is left then goes to the dealer's side, and is no {sweep}.")
        elif self.leftovers == "nobody":
            heir = marked("What is left then counts for no side.")
        else:
            heir = marked(
                "What is left then goes to the side that captured last, and is no {sweep}."
            )
        return f"{say(sweep, one_sweep=sweeps_text(1, style))} {say(heir, sweep=sweep_word(style))}"
