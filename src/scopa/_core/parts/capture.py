"""The built-in capture rule, with its house rules."""

from collections.abc import Iterator, Sequence
from typing import Literal

import attrs

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import ALL_MASK, CardSet, from_mask, mask_of, rank_mask
from scopa._core.cards.names import Style
from scopa._core.cards.wording import sweep_word, sweeps_text
from scopa._core.errors import RulesError
from scopa._core.parts.search import fewest_totalling, groups_totalling
from scopa._core.plugins.options import Configurable, built_in, choice, flag, number, options_beyond
from scopa._core.plugins.protocols import CaptureRule
from scopa._core.words.phrases import Phrase, join_words, phrase, phrase_count, say, say_count

# The two shortcuts below, `_cards_that_matter` and `_allows`, hold for these options, none of which
# looks at a suit. With any other option in use, the engine takes neither.
_SHORTCUTS_HOLD_FOR = (
    "equal",
    "sums",
    "fifteen",
    "total",
    "fewest",
    "max_cards",
    "optional",
    "ace",
    "ace_takes_itself",
)


@built_in
@attrs.frozen(kw_only=True, repr=False)
class Capture(Configurable, CaptureRule):
    """What a played card takes. The defaults are classic Scopa.

    Args:
        equal: A card of equal value must be taken `"first"`, is a `"free"` choice beside the
            others, or is `"never"` a capture.
        sums: Whether it takes two or more cards that add up to its value.
        fifteen: Whether it takes cards that make 15 with it, or another `total`.
        total: What `fifteen` makes, from 11 to 20. Scopa d'Undici has 11.
        fewest: Whether only the smallest of the possible groups may be taken.
        max_cards: The most cards that one capture may take, the ace's privilege aside.
        optional: Whether a card that could capture may be laid down instead.
        ace: A `"plain"` ace is like any card. Otherwise it takes the whole of a table that holds
            no ace, and either `"sweeps"` it for a scopa or `"clears"` it for none.
        ace_takes_itself: Whether an ace played to an empty table goes to its side's pile. That is
            a capture and no scopa. Its move has no `captures`.

    Raises:
        RulesError: No card could ever capture.

    Examples:
        >>> free = variants.SCOPA.with_capture(equal="free")
        >>> scopa.captures("5D", "AD 4S 5C", free)
        (CardSet.parse('5C'), CardSet.parse('AD 4S'))
    """

    equal: Literal["first", "free", "never"] = choice("first")
    sums: bool = flag(True)
    fifteen: bool = flag(False)
    total: int = number(15, low=11, high=20)
    fewest: bool = flag(False)
    max_cards: int | None = number(None, low=1, high=40)
    optional: bool = flag(False)
    ace: Literal["plain", "sweeps", "clears"] = choice("plain")
    ace_takes_itself: bool = flag(False)

    def __attrs_post_init__(self) -> None:
        if self.equal == "never" and not self.fifteen and (not self.sums or self.max_cards == 1):
            raise RulesError(
                "no card could capture: allow equal cards, fifteens, or sums of two or more cards"
            )
        # A user's subclass may have a use of its own for a field called `total`.
        if type(self) is Capture and self.total != 15 and not self.fifteen:
            raise RulesError(
                "Capture.total has no effect without fifteen=True", field="Capture.total"
            )

    def captures(self, card: Card, table: Sequence[Card]) -> list[CardSet]:
        """The groups that the card may take, with an empty one if it may decline."""
        if not table and self._takes_itself(card):
            return [CardSet([card])]
        return [from_mask(group) for group in self._groups(card, table)]

    def _takes_itself(self, card: Card) -> bool:
        return self.ace_takes_itself and card.value == 1

    def _groups(self, card: Card, table: Sequence[Card]) -> list[int]:
        """The groups of table cards, each as a mask. The move cache calls this one."""
        if card.value == 1 and table and self._has_privilege(card, table):
            groups = [mask_of(table)]
        else:
            groups = self._by_value(card.value, table)
        return [*groups, 0] if self.optional else groups

    def _has_privilege(self, card: Card, table: Sequence[Card]) -> bool:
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
            groups += groups_totalling(self.total - value, table)
            if self.total == 2 * value:  # The same groups were found both ways.
                groups = list(set(groups))
        if self.max_cards:
            groups = [group for group in groups if group.bit_count() <= self.max_cards]
        if self.fewest and groups:
            size = min(group.bit_count() for group in groups)
            groups = [group for group in groups if group.bit_count() == size]
        return groups

    def _has_shortcuts(self) -> bool:
        return not options_beyond(self, _SHORTCUTS_HOLD_FOR)

    def _cards_that_matter(self, value: int) -> tuple[int, int]:
        """For the move cache: the cards that settle the answer alone, and all that can matter."""
        if value == 1 and self.ace != "plain":
            return 0, ALL_MASK
        highest = max(value if self.sums else 0, self.total - value if self.fifteen else 0)
        equal, up_to_highest = rank_mask(value), rank_mask(1, min(highest, 10))
        return (equal if self.equal == "first" else 0), equal | up_to_highest

    def _allows(self, card: Card, table: Sequence[Card], taken: CardSet) -> bool:
        """Check one move on a crowded table, without listing its thousands of others."""
        if not taken or self._has_privilege(card, table):
            may_decline = self.optional and not taken
            return may_decline or mask_of(taken) in (self._groups(card, table) or [0])
        # Only an equal card, or a smaller group, can forbid a group that adds up.
        rivals = [other for other in table if other in taken or other.value == card.value]
        if mask_of(taken) not in self._by_value(card.value, rivals):
            return False
        if not self.fewest or len(taken) == 1:
            return True
        lower = [other for other in table if other.value < card.value]
        if self.sums and fewest_totalling(card.value, lower) < len(taken):
            return False
        return not self.fifteen or fewest_totalling(self.total - card.value, table) >= len(taken)

    def is_scopa(self, card: Card, table: Sequence[Card]) -> bool:
        """Every sweep is, unless only the privilege of an ace that `"clears"` allowed it."""
        if self.ace == "clears" and self._has_privilege(card, table):
            worth_the_total = sum(other.value for other in table) == self.total - 1
            return worth_the_total and mask_of(table) in self._by_value(1, table)
        return True

    def objection(self, card: Card, table: Sequence[Card], taken: Sequence[Card]) -> str:
        """Why the card may not take these cards."""
        if table and self._has_privilege(card, table):
            return phrase("an ace takes the whole table")
        if not taken:
            return ""
        total, goals = sum(other.value for other in taken), self._goals(card.value)
        by_value = total == card.value and (self.sums if len(taken) > 1 else self.equal != "never")
        if not by_value and not (self.fifteen and total + card.value == self.total):
            if total == card.value or not goals:
                return phrase(
                    "a card takes only {ways}", ways=Phrase(join_words, self._ways(), "or")
                )
            return phrase(
                "the cards taken must total {goals}, not {total}",
                goals=Phrase(join_words, goals, "or"),
                total=total,
            )
        could_match = any(other.value == card.value for other in table)
        if self.equal == "first" and could_match and not (by_value and len(taken) == 1):
            return phrase("an equal card comes before a sum")
        if self.max_cards and len(taken) > self.max_cards:
            return phrase_count(
                self.max_cards,
                "a capture takes at most {n} card",
                "a capture takes at most {n} cards",
            )
        return phrase("the smallest group must be taken") if self.fewest and len(taken) > 1 else ""

    def _goals(self, value: int) -> list[int]:
        """What a group taken by a card of this value may add up to."""
        goals = [value] if self.sums else []
        if self.fifteen and self.total - value not in goals:
            goals.append(self.total - value)
        return goals

    def _ways(self) -> list[str]:
        ways: list[str] = []
        if self.equal != "never":
            ways.append(phrase("one card of equal value"))
        if self.sums:
            ways.append(phrase("a group that adds up to its value"))
        if self.fifteen:
            ways.append(phrase("any cards that make {total} with it", total=self.total))
        return ways

    def describe(self, style: Style) -> str:
        """The rule in plain words."""
        return " ".join(self._sentences(style))

    def _sentences(self, style: Style) -> Iterator[str]:
        first, *others = ways = self._ways()
        if others and self.equal == "first":
            yield say(
                "A played card takes {first} or, if there is none, {others}.",
                first=first,
                others=join_words(others, "or"),
            )
        else:
            yield say(
                "A played card takes {ways}, as its player chooses.", ways=join_words(ways, "or")
            )
        if self.max_cards:
            yield say_count(
                self.max_cards, "It takes at most {n} card.", "It takes at most {n} cards."
            )
        if self.fewest:
            yield say("It must take as few cards as possible.")
        if self.ace == "sweeps":
            yield say(
                "An ace takes the whole of a table that holds no ace, for {one_sweep}.",
                one_sweep=sweeps_text(1, style),
            )
        elif self.ace == "clears":
            yield say(
                "An ace takes the whole of a table that holds no ace, but that is no {sweep}.",
                sweep=sweep_word(style),
            )
        if self.ace_takes_itself:
            yield say(
                "An ace played to an empty table takes itself, but that is no {sweep}.",
                sweep=sweep_word(style),
            )
        if self.optional:
            yield say(
                "A card that can capture may still be laid down; any other stays on the table."
            )
        else:
            yield say("A card that can capture must do so; any other stays on the table.")
