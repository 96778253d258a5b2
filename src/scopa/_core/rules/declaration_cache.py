"""What each hand is declared for, remembered because searches ask about the same hands often."""

from typing import NamedTuple

from scopa._core.cards.card import standing_for
from scopa._core.cards.cardset import CardSet, mask_of
from scopa._core.checks import require_int
from scopa._core.parts.declarations import Declarations
from scopa._core.plugins.guard import ask
from scopa._core.plugins.protocols import DeclarationRule

_MAX_ENTRIES = 10_000  # Room for every hand of three cards.


class Verdict(NamedTuple):
    points: int
    wilds: tuple[int, ...]  # The values of the wild card that achieve them, if the hand has it.


NOT_DECLARED = Verdict(0, ())


class DeclarationCache:
    __slots__ = ("_known", "_rule")

    def __init__(self, rule: DeclarationRule) -> None:
        self._rule = rule
        self._known: dict[int, Verdict] = {}

    def verdict(self, hand: CardSet) -> Verdict:
        """On a whole hand, as it was dealt."""
        key = mask_of(hand)
        verdict = self._known.get(key)
        if verdict is None:
            verdict = self._best(hand)
            if len(self._known) < _MAX_ENTRIES:
                self._known[key] = verdict
        return verdict

    def _best(self, hand: CardSet) -> Verdict:
        if type(self._rule) is Declarations and len(hand) != 3:
            return NOT_DECLARED  # Where deals are uneven, the other hands are not declared.
        matta = self._rule.wild_card
        if matta not in hand:
            return Verdict(self._points(list(hand)), ())
        by_value = {
            value: self._points([standing_for(c, value) if c == matta else c for c in hand])
            for value in range(1, 11)
        }
        best = max(by_value.values())
        wilds = tuple(value for value, points in by_value.items() if points == best)
        return Verdict(best, wilds) if best else NOT_DECLARED

    def _points(self, hand: object) -> int:
        return ask(self._rule, "points", lambda points: require_int(points, "points", 0), hand)
