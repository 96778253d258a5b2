"""The hands that the other seats may hold, weighted by how well they explain the deal's plays.

Where there are few worlds, all are listed. Elsewhere, nearly every world dealt at random explains
the plays badly, so this is importance sampling with a fitted proposal. A first batch serves to fit
each seat's log-likelihood by a term for each rank. The worlds are then drawn again by those terms,
and weighted by what the fit missed.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, prod

import numpy as np

from scopa import View
from scopa._compiled.jit import Doubles, Ints, assign, entry, outlined, scratch
from scopa._compiled.kernel import NOBODY, Game, Plan, Rng, below, could_hold, reseed, uniform
from scopa._core.cards import mask_of
from scopa._core.game import known_hands
from scopa.bots._master.clues import rank_bits, rank_of
from scopa.bots._master.evidence import Evidence
from scopa.bots._master.network import Model

_FIRST_BATCH = 160
_SWAPS_PER_CARD, _WARM_UP = 2, 10  # Between worlds; and the worlds dropped at the start.
_RIDGE = 2.0

# What a term depends on, for each way to hold a rank: the coin, and one, two or three cards.
_TRAITS = np.array(
    [[held & 1, *(held.bit_count() >= n for n in (1, 2, 3))] for held in range(16)], np.float64
)


@outlined
def _swap_gain(proposal: Doubles, seat: int, hand: int, lost: int, won: int) -> float:
    """The change in a hand's terms when it gives one card for another."""
    changed = hand ^ 1 << lost ^ 1 << won
    gain = 0.0
    for rank in (rank_of(lost), rank_of(won)):
        gain += proposal[seat, rank, rank_bits(changed, rank)]
        gain -= proposal[seat, rank, rank_bits(hand, rank)]
    return gain / 2 if rank_of(lost) == rank_of(won) else gain


@entry
def _metropolis(
    plan: Plan, start: Game, cards: Ints, holders: Ints, proposal: Doubles, seed: int, worlds: Ints
) -> None:
    """Fill `worlds` by swapping hidden cards, each swap kept by the Metropolis rule."""
    game, rng = scratch(Game), scratch(Rng)
    assign(game, start)
    reseed(rng, seed, 0)
    for world in range(len(worlds)):
        for _ in range(_SWAPS_PER_CARD * len(cards)):
            one, other = below(rng, len(cards)), below(rng, len(cards))
            if holders[one] == holders[other]:
                continue
            both, gain, fits = 1 << cards[one] | 1 << cards[other], 0.0, True
            for giver, taker in ((one, other), (other, one)):
                seat = holders[giver]
                if seat != NOBODY:
                    hand = game.hands[seat]
                    gain += _swap_gain(proposal, seat, hand, cards[giver], cards[taker])
                    if plan.declares and not could_hold(plan, game, seat, hand ^ both):
                        fits = False
            if fits and (gain >= 0 or uniform(rng) < np.exp(gain)):
                for seat in (holders[one], holders[other]):
                    if seat != NOBODY:
                        game.hands[seat] ^= both
                cards[one], cards[other] = cards[other], cards[one]
        for seat in range(plan.players):
            worlds[world, seat] = game.hands[seat]


def _by_rank(hands: Ints) -> Ints:
    """Each hand's four bits for each rank."""
    return hands[:, None] >> 4 * np.arange(10) & 15


def _fit_proposal(hands: Ints, chances: Doubles) -> Doubles:
    """By rank and way to hold it, terms whose sum is a ridge fit to the log of a hand's chance."""
    traits = _TRAITS[_by_rank(hands)].reshape(len(hands), -1)
    traits -= traits.mean(axis=0)
    spread = traits.T @ traits + _RIDGE * np.eye(traits.shape[1])
    slopes = np.linalg.solve(spread, traits.T @ np.log(chances))
    proposal: Doubles = slopes.reshape(10, -1) @ _TRAITS.T
    return proposal


def _count_worlds(cards: int, sizes: Sequence[int]) -> int:
    return prod(comb(cards - sum(sizes[:place]), size) for place, size in enumerate(sizes))


def _every_world(cards: Sequence[int], sizes: Sequence[int]) -> Iterator[list[int]]:
    """Each way to draw hands of these sizes. Cards and hands are masks."""
    if not any(sizes):
        yield [0] * len(sizes)
        return
    size, *other_sizes = sizes
    for hand in map(sum, combinations(cards, size)):
        rest = [card for card in cards if not card & hand] if any(other_sizes) else []
        for others in _every_world(rest, other_sizes):
            yield [hand, *others]


class Belief:
    """About `count` worlds, or fewer if that is all there are.

    Attributes:
        hands: By world, a mask for each seat.
        weights: Each world's chance.
        is_complete: Whether every possible world is there, once.
        styles: By seat, the chance of each style of play.
    """

    def __init__(self, model: Model, view: View, evidence: Evidence, seed: int, count: int) -> None:
        self._plan, self._view, self._evidence, self._seed = model.plan, view, evidence, seed
        known = known_hands(view)
        sizes = [size - len(cards) for size, cards in zip(view.hand_sizes, known, strict=True)]
        # Only the kernel knows which hands would have been declared, so those are never listed.
        may_list = not (model.plan.declares and any(sizes))
        self.is_complete = may_list and _count_worlds(len(view.unseen), sizes) <= count

        proposal = np.zeros((view.rules.players, 10, 16))
        if self.is_complete:
            masks = [1 << card.index for card in view.unseen]
            deals = list(_every_world(masks, sizes))
            self.hands: Ints = np.array(deals, np.int64) | np.array(list(map(mask_of, known)))
        else:
            first = self._draw(proposal, _FIRST_BATCH if evidence.informative else 0, seed + 1)
            for seat in evidence.informative:
                chances = evidence.joint(seat, first[:, seat]).sum(axis=1)
                proposal[seat] = _fit_proposal(first[:, seat], chances)
            self.hands = self._draw(proposal, count, seed)
        self._weigh(proposal)

    def _draw(self, proposal: Doubles, count: int, seed: int) -> Ints:
        game, players = self._evidence.now.game, self._view.rules.players
        cards = np.array([card.index for card in self._view.unseen], np.int64)
        holders = np.full(len(cards), NOBODY, np.int64)
        for seat in range(players):
            holders[game.hands[seat] >> cards & 1 == 1] = seat
        worlds = np.empty((_WARM_UP + count, players), np.int64)
        _metropolis(self._plan, game, cards, holders, proposal, seed, worlds)
        return worlds[_WARM_UP:]

    def _weigh(self, proposal: Doubles) -> None:
        logs, styles_by_world = np.zeros(len(self.hands)), {}
        for seat in self._evidence.informative:
            joint = self._evidence.joint(seat, self.hands[:, seat])
            chances = joint.sum(axis=1)
            styles_by_world[seat] = joint / chances[:, None]
            logs += np.log(chances)
            logs -= proposal[seat, np.arange(10), _by_rank(self.hands[:, seat])].sum(axis=1)
        weights = np.exp(logs - logs.max())
        self.weights: Doubles = weights / weights.sum()
        self.styles = self._evidence.styles.copy()
        for seat, styles in styles_by_world.items():
            self.styles[seat] = self.weights @ styles

    def resample(self, count: int) -> Ints:
        """Equally likely worlds, taken at even steps through the weights and then shuffled."""
        rng = np.random.default_rng(self._seed)
        marks = (np.arange(count) + rng.random()) / count
        chosen = np.searchsorted(self.weights.cumsum(), marks).clip(max=len(self.weights) - 1)
        hands: Ints = self.hands[rng.permutation(chosen)]
        return hands
