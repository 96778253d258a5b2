"""What a move does for certain, whatever the hidden cards. Reasons state nothing else as fact."""

from functools import cached_property
from math import comb
from random import Random

from scopa import CardSet, Move, RoundState, View, sample_state, tally
from scopa._core.cards import ALL, EMPTY, union
from scopa._core.game import Public, odd_ranks, play
from scopa._core.plugins import BUILT_IN, ask_score, asks_for_facts
from scopa.bots._evaluation import is_crowded, suppose


class Effects:
    """The public outcome of one move.

    Attributes:
        move: The move.
        won: The cards that it adds to the side's pile.
        laid: The card that it lays down, if it does.
        table: The table that it leaves.
        sweeps: Whether it makes a scopa.
        kept: The rest of the hand.
        next_is_known: Whether the next player's hand is.
    """

    def __init__(self, view: View, move: Move, world: RoundState | None = None) -> None:
        """With a `world`, no hand is hidden."""
        self._view, self._side = view, view.turn % view.rules.sides
        self._after = after = play(world or sample_state(view, Random(0)), move)
        self.move, self.table = move, after.table
        self.won = after.piles[self._side] - view.piles[self._side]
        self.laid = after.table - view.table
        self.sweeps = after.scopas[self._side] > view.scopas[self._side]
        self.kept = view.hand - {move.card}
        known = after.hands[after.turn] if world else view.face_up[after.turn]
        self._next_may_hold = known or view.unseen
        self.next_is_known = len(self._next_may_hold) == len(after.hands[after.turn])
        self._is_open = world is not None

    @property
    def table_total(self) -> int:
        """What the cards left add up to, with a declared matta at its value."""
        wild, declarations = self._after.wild, self._view.rules.declarations
        matta = None if declarations is None else declarations.wild_card
        return sum(wild if wild and card == matta else card.value for card in self.table)

    def earns(self, name: str) -> int:
        """The points that the play itself scores in a category that goes by the plays."""
        scoring = self._view.rules.scoring
        if not any(part.name == name and asks_for_facts(part, "score") for part in scoring):
            return 0
        before, after = tally(self._view).category(name), tally(self._after).category(name)
        return after.points[self._side] - before.points[self._side]

    @cached_property
    def secured(self) -> frozenset[str]:
        """The categories in which the side is sure to score after the move, and was not before."""
        return self._sure_categories(self._after) - self._sure_categories(self._view)

    def _sure_categories(self, state: Public) -> frozenset[str]:
        # A card more never hurts in a built-in contest, so the worst is that one rival gets all.
        rules = state.rules
        sure = [part for part in rules.scoring if type(part) in BUILT_IN]
        for rival in set(range(rules.sides)) - {self._side}:
            piles = list(state.piles)
            piles[rival] |= ALL - union(piles)
            sure = [
                part
                for part in sure
                if ask_score(part, tuple(piles), state.scopas, None).points[self._side] > 0
            ]
        return frozenset(part.name for part in sure)

    @cached_property
    def sweepers(self) -> CardSet | None:
        """The cards that the next player may hold and could sweep with, if that can be told."""
        after, replies = self._after, self._replies
        if replies is None:
            return None
        sweepers = CardSet(
            {
                move.card
                for state, move in replies
                if move.captures == after.table and play(state, move).scopas != after.scopas
            }
        )
        if self._hidden_matta and self.table:
            return sweepers - self._hidden_matta or None
        return sweepers

    @property
    def sweep_chance(self) -> float:
        """That of the next player's holding one of the `sweepers`, if any hand is as likely."""
        pool, size = len(self._next_may_hold), len(self._after.hands[self._after.turn])
        return 1 - comb(pool - len(self.sweepers or EMPTY), size) / comb(pool, size)

    def takers(self, cards: CardSet = ALL) -> CardSet | None:
        """The cards that the next player may hold and could take any of these with, if known."""
        if self._replies is None or self._hidden_matta:
            return None
        return CardSet({move.card for _, move in self._replies if move.captures & cards})

    @property
    def anchors(self) -> CardSet:
        """The table's cards of whose rank the player holds all the rest."""
        out = self._view.unseen
        return CardSet(
            c for c in self.table if self.kept.of_rank(c.rank) and not out.of_rank(c.rank)
        )

    @property
    def unpaired(self) -> set[int]:
        return set(odd_ranks(union(self._after.piles)))

    @property
    def follow_ups(self) -> list[Move]:
        """The captures that the rest of the hand would have, if the table stayed as it is."""
        seat, kept = self._view.turn, self.kept
        if not kept or is_crowded(self._after):
            return []
        return [
            move for _, moves in suppose(self._after, seat, kept) for move in moves if move.captures
        ]

    @cached_property
    def _replies(self) -> list[tuple[RoundState, Move]] | None:
        """The captures of every card that the next player may hold, unless they are too many."""
        after = self._after
        if after.is_over or not after.table:
            return []
        if is_crowded(after):
            return None
        supposed = suppose(after, after.turn, self._next_may_hold)
        return [(state, move) for state, moves in supposed for move in moves if move.captures]

    @property
    def _hidden_matta(self) -> CardSet:
        """It may yet be declared at any value, so nothing can be said of it."""
        declarations = self._view.rules.declarations
        matta = None if declarations is None else declarations.wild_card
        return EMPTY if matta is None or self._is_open else self._view.unseen & {matta}
