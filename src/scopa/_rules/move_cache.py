"""Turn a capture rule's answers into ordered, shared `Move` objects, and remember them."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from scopa._cards import (
    ALL_MASK,
    DECK,
    Card,
    CardSet,
    Move,
    cards_in,
    from_mask,
    standing_for,
    trusted_move,
)
from scopa._plugins import CaptureRule, ask_captures
from scopa.parts._capture import Capture

_MAX_ENTRIES = 1 << 16
_MAX_GROUPS_KEPT = 8  # Longer answers come from crowded tables, which seldom recur.

Moves = tuple[Move, ...]


def _ordered(groups: Collection[int]) -> list[CardSet]:
    if len(groups) > 1:
        groups = sorted(groups, key=lambda g: (g.bit_count(), [c.index for c in cards_in(g)]))
    return list(map(from_mask, groups or [0]))


class _Answer(dict[int, Moves]):
    """Some groups to take, as moves by the index of the card that takes them."""

    __slots__ = ("_groups",)

    def __init__(self, *groups: int) -> None:
        self._groups = _ordered(groups)

    def __missing__(self, index: int) -> Moves:
        moves = self[index] = tuple([trusted_move(DECK[index], group) for group in self._groups])
        return moves


_shared_answer = lru_cache(maxsize=1 << 14)(_Answer)


@lru_cache(maxsize=1 << 14)  # Room for every hand of up to three cards.
def _indices(hand: int) -> tuple[int, ...]:
    return tuple([card.index for card in cards_in(hand)])


class MoveGenerator:
    """The moves under one capture rule. Each `Rules` has its own, so no two share answers.

    Answers are filed under the table cards that matter, and under the card played or, where the
    rule is known to ignore suits, its value. Threads may share a generator: a race at worst
    computes an answer twice.
    """

    __slots__ = ("_filing", "_known", "_rule", "declared")

    def __init__(self, rule: CaptureRule) -> None:
        self._rule = rule
        self.declared: dict[int, tuple[int, tuple[int, ...]]] = {}  # By hand, for `declaration`.
        self._known: dict[int, _Answer] = {}
        self._filing = [
            (*rule._relevant(card.value), card.value << 40)
            if type(rule) is Capture
            else (0, ALL_MASK, card.index << 40)
            for card in DECK
        ]

    def moves(self, hand: int, table: int) -> Moves:
        """Every move of a hand on a table, both given as masks."""
        moves: Moves = ()
        for index in _indices(hand):
            decisive, relevant, heading = self._filing[index]
            key = heading | (table & decisive or table & relevant)
            answer = self._known.get(key)
            if answer is None:
                answer = self._learn(key, DECK[index], cards_in(key & ALL_MASK))
            moves += answer[index]
        return moves

    def wild_moves(self, card: Card, table: int, matta: Card, value: int) -> Moves:
        """Every move of one card while the matta, in the hand or on the table, has a value."""
        if card.index != matta.index and not table >> matta.index & 1:
            return self.moves(1 << card.index, table)
        key = (value << 6 | card.index) << 40 | table
        answer = self._known.get(key)
        if answer is None:
            wild = standing_for(matta, value)
            played, *lying = (wild if c == matta else c for c in (card, *cards_in(table)))
            answer = self._learn(key, played, lying)
        return answer[card.index]

    def _learn(self, key: int, card: Card, table: Sequence[Card]) -> _Answer:
        groups = self._groups(card, table)
        if len(groups) > _MAX_GROUPS_KEPT:
            return _Answer(*groups)
        if len(self._known) >= _MAX_ENTRIES:
            self._known.clear()
        answer = self._known[key] = _shared_answer(*groups)
        return answer

    def _groups(self, card: Card, table: Sequence[Card]) -> Collection[int]:
        rule = self._rule
        return (
            rule._masks(card, table) if type(rule) is Capture else ask_captures(rule, card, table)
        )
