"""Short greedy playouts: the search behind `expert` and its hints.

This is determinization. A world is one way to deal the hidden cards, and every move is tried in the
same worlds, so that their luck cancels between moves.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from scopa import DECK, CardSet, Move, RoundScore, RoundState, View, sample_state, tally
from scopa._core.cards import ALL, from_mask, mask_of, union
from scopa._core.game import card_moves, count, declared_points, evolve, play
from scopa._core.plugins import asks_for_facts
from scopa.bots._evaluation.appraiser import Appraiser
from scopa.bots._evaluation.budget import PLAY_WORK, Budget, OverBudget, is_crowded
from scopa.bots._evaluation.conventions import Conventions
from scopa.bots._evaluation.families import is_scopone
from scopa.bots._evaluation.reading import likely_worlds

# A playout stops this many plies into the next deal, or at the limit. Longer ones only add noise.
_INTO_NEXT_DEAL, _MAX_PLIES = 2, 8
_NEAR_THE_END = 3  # A playout that would stop within this many plies of the end goes on to it.

ITERATIONS = 1000
_WORK_PER_PLAYOUT = 100  # More than a playout takes on any usual table.

# In Scopone, by the most cards left, what the playouts and the maxims each count for in a margin.
_BLENDS = {9: (0.75, 0.1), 18: (0.45, 0.6), 40: (0.25, 0.9)}
# There a playout fears each card that could sweep, in scopas, and each twin of the card it lays.
_PER_SWEEPER, _PER_TWIN = 0.45, 0.12


class Finish(NamedTuple):
    """Where a playout is taken to end, and its score."""

    score: RoundScore
    state: RoundState


def budget_for(iterations: int) -> Budget:
    """Room for so many usual playouts, and for fewer where each has many moves to weigh."""
    return Budget(max(iterations, ITERATIONS // 10) * _WORK_PER_PLAYOUT)


class Playouts:
    """The playouts for one decision.

    Attributes:
        moves: The moves that are tried, which are all the legal ones unless those are many.
    """

    def __init__(self, view: View, legal: Sequence[Move], noise: int = 0) -> None:
        """The rivals make `noise` percent of their moves at random."""
        self._noise, self._lapses = noise, Random(0)
        self._view, self._rules = view, view.rules
        self.appraiser = Appraiser(view.rules)
        self.moves = self.appraiser.shortlist(legal, view)
        self._checks, self._is_scopone = len(legal), is_scopone(view.rules)
        self._is_scored_on_facts = asks_for_facts(view.rules.end, "winner") or any(
            asks_for_facts(part, "score") for part in view.rules.scoring
        )

        in_hands = sum(view.hand_sizes)
        to_the_end = in_hands + view.stock_size
        plies = min(in_hands + _INTO_NEXT_DEAL, _MAX_PLIES)
        self._plies = to_the_end if to_the_end <= plies + _NEAR_THE_END else plies

    def worlds(self, rng: Random) -> Iterator[RoundState]:
        """Any that fit the view or, in Scopone, those that the play makes likely."""
        if self._is_scopone:
            return likely_worlds(self._view, rng)
        return map(sample_state, repeat(self._view), repeat(rng))

    def with_maxims(self, means: Mapping[Move, float]) -> Mapping[Move, float]:
        """Short playouts tell little of long hands, so in Scopone the maxims have a say."""
        if not self._is_scopone:
            return means
        left, maxims = sum(self._view.hand_sizes), Conventions(self._view).values(list(means))
        played, told = next(blend for most, blend in _BLENDS.items() if left <= most)
        blends = {move: played * means[move] + told * maxims[move] for move in means}
        shift = fmean(means.values()) - fmean(blends.values())
        return {move: blend + shift for move, blend in blends.items()}

    def run(self, rng: Random, iterations: float, budget: Budget) -> Iterator[list[RoundState]]:
        """For one world after another, where the playout of each move stopped.

        There is always one world. If the budget allows no more, its playouts are just the move.
        """
        done, worlds = 0, self.worlds(rng)
        while done < iterations:
            world = next(worlds)
            try:
                stops = [self._play_on(world, move, budget) for move in self.moves]
            except OverBudget:
                if not done:
                    yield [play(world, move) for move in self.moves]
                return
            yield stops
            done += len(stops)

    def _play_on(self, world: RoundState, move: Move, budget: Budget) -> RoundState:
        budget.spend(PLAY_WORK + self._checks)
        return self.play_greedily(play(world, move), budget, self._plies - 1)

    def play_greedily(
        self, state: RoundState, budget: Budget, plies: int = _MAX_PLIES
    ) -> RoundState:
        gain = self.appraiser.gain
        for _ in range(plies):
            if is_crowded(state) or state.is_over:
                break
            moves = card_moves(state)
            budget.spend(PLAY_WORK + len(moves))
            best = moves[0]
            is_rival = self._noise and (state.turn - self._view.turn) % self._rules.sides
            if is_rival and self._lapses.randrange(100) < self._noise:
                best = self._lapses.choice(moves)
            elif len(moves) > 1:
                gains = [gain(move, state) for move in moves]
                if self._is_scopone:
                    gains = list(map(sub, gains, self._risks(state, moves)))
                best = moves[gains.index(max(gains))]
            state = play(state, best)
        return state

    def _risks(self, state: RoundState, moves: Sequence[Move]) -> Iterator[float]:
        """What each move leaves open, by the cards that its player cannot see."""
        out = mask_of(union(state.hands)) ^ mask_of(state.hands[state.turn])
        total = sum([card.rank for card in state.table])
        for move in moves:
            rank = move.card.rank
            sweepers = _count_of_rank(out, total - rank if move.captures else total + rank)
            twins = 0 if move.captures else _count_of_rank(out, rank)
            yield _PER_SWEEPER * self.appraiser.scopa * sweepers + _PER_TWIN * twins

    def draw_lots(self, rng: Random) -> list[CardSet]:
        """By side, the cards that it gets if they are still out when a playout stops."""
        lots = [0] * self._rules.sides
        for card in DECK:
            lots[rng.randrange(len(lots))] |= 1 << card.index
        return [from_mask(lot) for lot in lots]

    def finish(self, state: RoundState, lots: Sequence[CardSet]) -> Finish:
        """Score a playout, with the cards that are still out shared by lot.

        No plays lead to such piles, so a part that reads the facts gets a round that is played out.
        """
        if self._is_scored_on_facts:
            state = self.play_greedily(state, Budget(), len(DECK))
            return Finish(tally(state), state)
        if not state.is_over:
            out = ALL - union(state.piles)
            piles = [pile | (out & lot) for pile, lot in zip(state.piles, lots, strict=True)]
            state = evolve(state, piles=tuple(piles))
        score = count(self._rules, state.piles, state.scopas, declared_points(state), state)
        return Finish(score, state)


def _count_of_rank(mask: int, rank: int) -> int:
    return (mask << 4 >> 4 * rank & 0b1111).bit_count()
