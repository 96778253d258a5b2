"""What each hand is declared for, remembered because searches ask about the same hands often."""

from typing import NamedTuple

from scopa._core.cards.card import Card, standing_for
from scopa._core.cards.cardset import CardSet, mask_of
from scopa._core.checks import require_int
from scopa._core.plugins.guard import ask
from scopa._core.plugins.protocols import DeclarationRule
from scopa._core.plugins.vetting import asks_for_facts

_MAX_ENTRIES = 10_000  # Room for every hand of three cards.


class Verdict(NamedTuple):
    points: int
    wilds: tuple[int, ...]  # The values of the wild card that achieve them, if the hand has it.


NOT_DECLARED = Verdict(0, ())


class DeclarationCache:
    """A rule that asks for the facts of the game is asked afresh each time."""

    __slots__ = ("_known", "_rule", "sees_facts")

    def __init__(self, rule: DeclarationRule) -> None:
        self._rule, self.sees_facts = rule, asks_for_facts(rule, "points")
        self._known: dict[int, Verdict] = {}

    def verdict(self, hand: CardSet, facts: object = None) -> Verdict:
        """On a whole hand, as it was dealt."""
        key = mask_of(hand)
        verdict = self._known.get(key)
        if verdict is None:
            verdict = self._best(hand, facts)
            if len(self._known) < _MAX_ENTRIES and not self.sees_facts:
                self._known[key] = verdict
        return verdict

    def _best(self, hand: CardSet, facts: object) -> Verdict:
        def points(cards: list[Card]) -> int:
            return ask(self._rule, "points", _at_least_nothing, cards, facts=facts)

        matta = self._rule.wild_card
        if matta not in hand:
            return Verdict(points(list(hand)), ())
        by_value = {
            value: points([standing_for(c, value) if c == matta else c for c in hand])
            for value in range(1, 11)
        }
        best = max(by_value.values())
        wilds = tuple(value for value, scored in by_value.items() if scored == best)
        return Verdict(best, wilds) if best else NOT_DECLARED


def _at_least_nothing(points: object) -> int:
    return require_int(points, "points", 0)
