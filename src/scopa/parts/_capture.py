"""The built-in capture rule, with its house rules."""

from collections.abc import Sequence
from typing import Literal

import attrs

from scopa._cards import ALL_MASK, Card, CardSet, Style, from_mask, mask_of, rank_mask
from scopa._checks import count_of, join_words
from scopa._errors import RulesError
from scopa._plugins import CaptureRule, Configurable, among, between, flag
from scopa.parts._search import groups_totalling


@attrs.frozen(kw_only=True, repr=False)
class Capture(Configurable, CaptureRule):
    """What a played card takes. The defaults are classic Scopa.

    Args:
        equal: A card of equal value must be taken `"first"`, is a `"free"` choice beside the
            others, or is `"never"` a capture.
        sums: Whether it takes two or more cards that add up to its value.
        fifteen: Whether it takes cards that make 15 with it.
        fewest: Whether only the smallest of the possible groups may be taken.
        max_cards: The most cards that one capture may take, the ace's privilege aside.
        optional: Whether a card that could capture may be laid down instead.
        ace: A `"plain"` ace is like any card. Otherwise it takes the whole of a table that holds
            no ace, and either `"sweeps"` it for a scopa or `"clears"` it for none.

    Raises:
        RulesError: No card could ever capture.

    Examples:
        >>> free = variants.SCOPA.replace(capture=parts.Capture(equal="free"))
        >>> scopa.captures("5D", "AD 4S 5C", free)
        (CardSet.parse('5C'), CardSet.parse('AD 4S'))
    """

    equal: Literal["first", "free", "never"] = attrs.field(
        default="first", validator=among("first", "free", "never")
    )
    sums: bool = attrs.field(default=True, validator=flag)
    fifteen: bool = attrs.field(default=False, validator=flag)
    fewest: bool = attrs.field(default=False, validator=flag)
    max_cards: int | None = attrs.field(
        default=None, validator=attrs.validators.optional(between(1, 40))
    )
    optional: bool = attrs.field(default=False, validator=flag)
    ace: Literal["plain", "sweeps", "clears"] = attrs.field(
        default="plain", validator=among("plain", "sweeps", "clears")
    )

    def __attrs_post_init__(self) -> None:
        if self.equal == "never" and not self.fifteen and (not self.sums or self.max_cards == 1):
            raise RulesError(
                "no card could capture: allow equal cards, fifteens, or sums of two or more cards"
            )

    def captures(self, card: Card, table: Sequence[Card]) -> list[CardSet]:
        """The groups that the card may take, with an empty one if it may decline."""
        return [from_mask(group) for group in self._masks(card, table)]

    def _masks(self, card: Card, table: Sequence[Card]) -> list[int]:
        privileged = self._privileged(card, table) and table
        groups = [mask_of(table)] if privileged else self._by_value(card.value, table)
        return [*groups, 0] if self.optional else groups

    def _privileged(self, card: Card, table: Sequence[Card]) -> bool:
        return self.ace != "plain" and card.value == 1 and all(c.value != 1 for c in table)

    def _by_value(self, value: int, table: Sequence[Card]) -> list[int]:
        groups, lower = [], []
        for card in table:
            if card.value < value:
                lower.append(card)
            elif card.value == value and self.equal != "never":
                groups.append(1 << card.index)
        if groups and self.equal == "first":
            return groups
        if self.sums:
            groups += groups_totalling(value, lower)
        if self.fifteen:
            groups += groups_totalling(15 - value, table)
        if self.max_cards:
            groups = [group for group in groups if group.bit_count() <= self.max_cards]
        if self.fewest and groups:
            size = min(group.bit_count() for group in groups)
            groups = [group for group in groups if group.bit_count() == size]
        return groups

    def _relevant(self, value: int) -> tuple[int, int]:
        """Masks of the table cards that settle the answer alone, and of all that can matter."""
        if value == 1 and self.ace != "plain":
            return 0, ALL_MASK
        highest = max(value if self.sums else 0, 15 - value if self.fifteen else 0)
        equal = rank_mask(value)
        return (equal if self.equal == "first" else 0), equal | (1 << 4 * highest) - 1

    def is_scopa(self, card: Card, table: Sequence[Card]) -> bool:
        """Every sweep is, unless only the privilege of an ace that `"clears"` allowed it."""
        if self.ace == "clears" and self._privileged(card, table):
            return mask_of(table) in self._by_value(1, table)
        return True

    def objection(self, card: Card, table: Sequence[Card], taken: Sequence[Card]) -> str:
        """Why the card may not take these cards."""
        total = sum(other.value for other in taken)
        if table and self._privileged(card, table):
            return "an ace takes the whole table"
        if not taken:
            return ""
        makes_value = total == card.value and (self.sums if taken[1:] else self.equal != "never")
        if not makes_value and not (self.fifteen and total + card.value == 15):
            if total == card.value or not (self.sums or self.fifteen):
                return f"a card takes only {join_words(self._ways(), 'or')}"
            goals = [card.value] * self.sums + [15 - card.value] * self.fifteen
            return f"the cards taken must total {join_words(goals, 'or')}, not {total}"
        if self.equal == "first" and any(other.value == card.value for other in table):
            return "an equal card comes before a sum"
        if self.max_cards and len(taken) > self.max_cards:
            return f"a capture takes at most {count_of(self.max_cards, 'card')}"
        return "the smallest group must be taken"

    def _ways(self) -> list[str]:
        ways = {
            "one card of equal value": self.equal != "never",
            "a group that adds up to its value": self.sums,
            "any cards that make 15 with it": self.fifteen,
        }
        return [way for way, allowed in ways.items() if allowed]

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        first, *others = ways = self._ways()
        if others and self.equal == "first":
            text = f"A played card takes {first} or, if there is none, {join_words(others, 'or')}."
        else:
            text = f"A played card takes {join_words(ways, 'or')}, as its player chooses."
        if self.max_cards:
            text += f" It takes at most {count_of(self.max_cards, 'card')}."
        if self.fewest:
            text += " It must take as few cards as possible."
        if self.ace != "plain":
            reward = "for a scopa" if self.ace == "sweeps" else "but that is no scopa"
            text += f" An ace takes the whole of a table that holds no ace, {reward}."
        duty = "may still be laid down" if self.optional else "must do so"
        return f"{text} A card that can capture {duty}; any other stays on the table."
