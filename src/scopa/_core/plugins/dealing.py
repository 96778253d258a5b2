"""The extension point for the deal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from scopa._core.cards.cardset import EMPTY, Cards, CardSet
from scopa._core.cards.names import Style
from scopa._core.cards.wording import cards_text
from scopa._core.plugins.options import each_of
from scopa._core.plugins.protocols import Part
from scopa._core.plugins.wrapping import wrapped_by
from scopa._core.words.phrases import join_words, say


class Award(NamedTuple):
    """What one seat gets from the opening table, before anyone plays.

    Attributes:
        seat: Who gets it.
        cards: The table cards that it takes. That counts as a capture.
        scopas: How many scopas taking them makes, at most 10.
        points: Points for its side, which may be negative. They need the deal's `category`.
        wins_match: Whether its side wins the match at once. A round by itself is played on, and
            its score has that side as its `outright_winner`.

    Examples:
        >>> parts.Award(1, "AD 2H 4S JC", scopas=1).points
        0
    """

    seat: int
    cards: Cards = EMPTY
    scopas: int = 0
    points: int = 0
    wins_match: bool = False


class DealRule(Part, Protocol):
    """Decides how a round is dealt. Inherit from it, and set or write what differs at your table.

    By default it deals three cards each and four to the table, and never deals again. To start
    from a preset's deal, inherit from `Deal`. Answers must depend on the arguments alone.

    Attributes:
        hand (int | tuple[int, ...]): The cards for each player in every deal of a round, or a
            number for each deal in turn.
        table (int): The cards laid face up at the start, at most 10.
        leader (str): Whether the lead `"rotates"` from round to round or is `"fixed"`.
        cut (bool): Whether the leader sees the deck's first card, and keeps it or tables it.
        category (str | None): The name under which the points of `awards` go on the score sheet.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass(frozen=True)
        ... class NoSettebello(parts.DealRule):
        ...     hand = (6, 6, 3, 3)
        ...     def calls_for_redeal(self, table, hands):
        ...         return scopa.Card.parse("7D") in table
        >>> len(scopa.new_round(variants.SCOPA.replace(deal=NoSettebello())).hands[0])
        6
    """

    # Only `Any` lets type checkers take a class attribute, a field or a property.
    hand: Any = 3
    table: Any = 4
    leader: Any = "rotates"
    cut: Any = False
    category: Any = None

    def calls_for_redeal(self, table: CardSet, hands: Sequence[CardSet]) -> bool:
        """Whether to shuffle and deal again. 2,000 times in a row is a `PluginError`.

        Args:
            table: The opening table.
            hands: The first hands, from the leader's to the dealer's.

        Returns:
            By default `False`, unless a part that this one wraps calls for it.
        """
        return any(inner.calls_for_redeal(table, hands) for inner in wrapped_by(self, DealRule))

    def awards(self, table: CardSet, dealer: int, rules: Any) -> Iterable[Award]:
        """What happens to the opening table: who takes from it, and what anyone scores.

        Args:
            table: The opening table. The matta has its face value.
            dealer: The seat that dealt. The leader is `(dealer + 1) % rules.players`.
            rules: The `Rules` being played.

        Returns:
            The awards, in order. Cards that none takes stay on the table. By default, those of
                any part that this one wraps.
        """
        inside = wrapped_by(self, DealRule)
        return [award for inner in inside for award in inner.awards(table, dealer, rules)]

    def describe(self, style: Style) -> str:
        """The rule in plain words, for `Rules.describe`.

        Args:
            style: The deck.

        Returns:
            By default, what the attributes say, with the first paragraph of the class's docstring.
        """
        return " ".join(sentences_of(self, [Part.describe(self, style)]))


def sentences_of(deal: DealRule, about_the_table: Iterable[str]) -> Iterator[str]:
    first, *later = each_of(deal.hand)
    hand, table = cards_text(first), cards_text(deal.table)
    if deal.cut:
        yield say(
            "Before the deal, the leader alone sees the top card, and either keeps it in "
            "hand or lays it as one of the table's cards."
        )
    if deal.table:
        yield say("Deal {hand} to each player and {table} to the table.", hand=hand, table=table)
    else:
        yield say("Deal {hand} to each player and none to the table.", hand=hand)
    yield from about_the_table
    yield say("While cards remain, empty hands are dealt again, with none to the table.")
    if later:
        sizes = join_words(map(cards_text, later))
        yield say("Those deals give each player {sizes}, in that order.", sizes=sizes)
    if deal.leader == "fixed":
        yield say("The same player leads every round.")
    else:
        yield say("The player after the dealer leads, and deals the next round.")
