"""Turn a capture rule's answers into ordered, shared `Move` objects, and remember them.

These are the engine's hottest lines, so they are the only ones outside `_cards` that read a
`CardSet`'s mask directly.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

from scopa._core.cards.card import DECK, Card
from scopa._core.cards.cardset import ALL_MASK, CardSet, cards_in, from_mask
from scopa._core.cards.move import Move, trusted_move
from scopa._core.parts.capture import Capture
from scopa._core.plugins.guard import ask_captures
from scopa._core.plugins.protocols import CaptureRule
from scopa._core.plugins.vetting import asks_for_facts

_MAX_ENTRIES = 1 << 16
_MAX_GROUPS_KEPT = 8  # Longer answers come from crowded tables, which seldom recur.
_CROWDED = 12  # On a larger table, checking one move is much quicker than listing them all.

Moves = tuple[Move, ...]
_ALONE = [CardSet([card]) for card in DECK]


class _Answer(dict[int, Moves]):
    """Some groups to take, as moves by the index of the card that takes them."""

    __slots__ = ("_groups",)

    def __init__(self, *groups: int) -> None:
        self._groups = sorted(groups, key=_place_in_legal_moves) or [0]

    def __missing__(self, index: int) -> Moves:
        moves = self[index] = tuple([_shared_move(index, group) for group in self._groups])
        return moves


@lru_cache(maxsize=1 << 14)
def _place_in_legal_moves(group: int) -> tuple[int, ...]:
    return group.bit_count(), *[card.index for card in cards_in(group)]


@lru_cache(maxsize=1 << 14)
def _shared_move(card: int, group: int) -> Move:
    return trusted_move(DECK[card], from_mask(group))


_shared_answer = lru_cache(maxsize=1 << 14)(_Answer)


@lru_cache(maxsize=1 << 14)  # Room for every hand of up to three cards.
def _indices(hand: int) -> tuple[int, ...]:
    return tuple([card.index for card in cards_in(hand)])


class _KeyRecipe:
    """How to make the key for one card: its prefix, plus the table cards that matter to it."""

    __slots__ = ("decisive", "prefix", "relevant")

    def __init__(self, prefix: int, decisive: int = 0, relevant: int = ALL_MASK) -> None:
        self.prefix = prefix  # Above the 40 bits of the table.
        self.decisive = decisive  # If the table has any of these cards, no other matters.
        self.relevant = relevant  # Otherwise these do.


class MoveCache:
    """The moves under one capture rule. Each `Rules` has its own, so no two share answers.

    An answer is kept under the card played and the whole table. Where `Capture` vouches for less,
    the key is the card's value and the table cards that matter, which recur far more often. A rule
    that asks for the facts of the game is asked afresh each time. Threads may share a cache: a
    race at worst computes an answer twice.
    """

    __slots__ = ("_known", "_recipes", "_rule", "_shortcuts", "always_plain", "matta", "sees_facts")

    def __init__(self, rule: CaptureRule, matta: Card | None) -> None:
        self._rule, self.sees_facts = rule, asks_for_facts(rule, "captures")
        self.matta, self.always_plain = matta, matta is None and not self.sees_facts
        self._known: dict[int, _Answer] = {}
        self._shortcuts = rule if type(rule) is Capture and rule._has_shortcuts() else None
        if self._shortcuts:
            matter = self._shortcuts._cards_that_matter
            by_value = {value: _KeyRecipe(value << 40, *matter(value)) for value in range(1, 11)}
            self._recipes = [by_value[card.value] for card in DECK]
        else:
            self._recipes = [_KeyRecipe(card.index << 40) for card in DECK]

    def moves(self, hand: CardSet, table: CardSet) -> Moves:
        """Every move of a hand, where there is no wild card and the rule needs no facts."""
        moves: Moves = ()
        lying = table._mask
        for index in _indices(hand._mask):
            recipe = self._recipes[index]
            key = recipe.prefix | (lying & recipe.decisive or lying & recipe.relevant)
            answer = self._known.get(key)
            if answer is None:
                answer = self._learn(key, DECK[index], cards_in(key & ALL_MASK))
            moves += answer[index]
        return moves

    def allows(self, move: Move, hand: CardSet, table: CardSet) -> bool:
        """Whether `moves` would give this move."""
        index, lying = move.card.index, table._mask
        if not hand._mask >> index & 1:
            return False
        recipe = self._recipes[index]
        key = recipe.prefix | (lying & recipe.decisive or lying & recipe.relevant)
        answer = self._known.get(key)
        if answer is None:
            if self.is_crowded(table):
                return move.wild is None and self.allows_alone(DECK[index], list(table), move)
            answer = self._learn(key, DECK[index], cards_in(key & ALL_MASK))
        return move in answer[index]

    def is_crowded(self, table: CardSet) -> bool:
        """Whether `allows_alone` can and should be used."""
        return self._shortcuts is not None and table._mask.bit_count() > _CROWDED

    def allows_alone(self, card: Card, table: Sequence[Card], move: Move) -> bool:
        assert self._shortcuts is not None
        return self._shortcuts._allows(card, table, move.captures)

    def moves_of_card(self, card: Card, table: CardSet, wild: Card | None, facts: object) -> Moves:
        """Every move of one card. `wild` is the matta at its value, if it has been given one."""
        in_play = table._mask | 1 << card.index
        if wild is None or not in_play >> wild.index & 1:
            if not self.sees_facts:
                return self.moves(_ALONE[card.index], table)
            return _Answer(*self._groups(card, list(table), facts))[card.index]
        value_and_card = wild.value * 64 + card.index  # Above the prefix of any plain card.
        key = value_and_card << 40 | table._mask
        answer = self._known.get(key)
        if answer is None:
            played, *lying = (wild if c.index == wild.index else c for c in (card, *table))
            answer = self._learn(key, played, lying, facts)
        return answer[card.index]

    def takes_itself(self, card: Card, facts: object) -> bool:
        """Whether a card that is played to an empty table goes to the pile."""
        if self._shortcuts is not None:
            return self._shortcuts._takes_itself(card)
        return 1 << card.index in ask_captures(self._rule, card, (), facts)

    def _groups(self, card: Card, table: Sequence[Card], facts: object) -> Collection[int]:
        if self._shortcuts is not None:
            return self._shortcuts._groups(card, table)
        # On an empty table there is one move, whether the card stays or takes itself.
        groups = ask_captures(self._rule, card, table, facts)
        return groups if table else ()

    def _learn(self, key: int, card: Card, table: Sequence[Card], facts: object = None) -> _Answer:
        groups = self._groups(card, table, facts)
        if len(groups) > _MAX_GROUPS_KEPT or self.sees_facts:
            return _Answer(*groups)
        if len(self._known) >= _MAX_ENTRIES:
            self._known.clear()
        answer = self._known[key] = _shared_answer(*groups)
        return answer
