"""The hands that the other seats may hold, weighted by how well they explain the deal's plays.

Where there are few worlds, all are listed. Elsewhere, nearly every world dealt at random explains
the plays badly. So a first batch only serves to fit each seat a leaning toward or away from each
rank. The worlds are then drawn again by those leanings, and weighted by what the fit missed.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from scopa._cards import mask_of
from scopa._game import View
from scopa.bots._master.clues import rank_bits, rank_of
from scopa.bots._master.net import Model
from scopa.bots._master.reading import Doubles, Reading
from scopa.fast._native import (
    HANDS,
    NOBODY,
    Ints,
    Plan,
    below,
    could_hold,
    entry,
    inner,
    reseed,
)

_FIRST_BATCH = 160
_SWAPS_PER_CARD, _WARM_UP = 2, 10  # Between worlds; and the worlds dropped at the start.
_RIDGE = 2.0
_DRAWS = 1 << 30

# What a leaning depends on, for each way to hold a rank: the coin, and one, two or three cards.
_TRAITS = np.array(
    [[held & 1, *(held.bit_count() >= n for n in (1, 2, 3))] for held in range(16)], np.float64
)


@inner
def _swap_gain(leanings: Doubles, hand: int, lost: int, won: int) -> float:
    """The change in a hand's leaning when it gives one card for another."""
    changed = hand ^ 1 << lost ^ 1 << won
    gain = 0.0
    for rank in (rank_of(lost), rank_of(won)):
        gain += leanings[rank, rank_bits(changed, rank)] - leanings[rank, rank_bits(hand, rank)]
    return gain / 2 if rank_of(lost) == rank_of(won) else gain


@entry
def _wander(
    plan: Plan,
    position: Ints,
    cards: Ints,
    holders: Ints,
    leanings: Doubles,
    seed: int,
    random: Ints,
    worlds: Ints,
) -> None:
    """Fill `worlds` by swapping hidden cards, each swap kept by the Metropolis rule."""
    reseed(random, seed, 0)
    for world in range(len(worlds)):
        for _ in range(_SWAPS_PER_CARD * len(cards)):
            one, other = below(random, len(cards)), below(random, len(cards))
            if holders[one] == holders[other]:
                continue
            both, gain, fits = 1 << cards[one] | 1 << cards[other], 0.0, True
            for giver, taker in ((one, other), (other, one)):
                seat = holders[giver]
                if seat != NOBODY:
                    hand = position[HANDS + seat]
                    gain += _swap_gain(leanings[seat], hand, cards[giver], cards[taker])
                    if plan.declares and not could_hold(plan, position, seat, hand ^ both):
                        fits = False
            if fits and (gain >= 0 or below(random, _DRAWS) < _DRAWS * np.exp(gain)):
                for seat in (holders[one], holders[other]):
                    if seat != NOBODY:
                        position[HANDS + seat] ^= both
                cards[one], cards[other] = cards[other], cards[one]
        for seat in range(plan.players):
            worlds[world, seat] = position[HANDS + seat]


def _every_deal(cards: list[int], sizes: list[int]) -> Iterator[tuple[int, ...]]:
    """Each way to give out so many of these one-card masks to each seat."""
    if not sizes:
        yield ()
        return
    for chosen in combinations(cards, sizes[0]):
        hand = sum(chosen)
        if any(sizes[1:]):
            rest = [card for card in cards if not card & hand]
            yield from ((hand, *others) for others in _every_deal(rest, sizes[1:]))
        else:
            yield hand, *sizes[1:]


def _count_deals(cards: int, sizes: list[int]) -> int:
    ways = 1
    for size in sizes:
        ways *= comb(cards, size)
        cards -= size
    return ways


def _by_rank(hands: Ints) -> Ints:
    """Each hand's four bits for each rank."""
    return hands[:, None] >> 4 * np.arange(10) & 15


def _fit_leanings(hands: Ints, chances: Doubles) -> Doubles:
    """By rank and way to hold it, terms that add up to about the log of a hand's chance."""
    traits = _TRAITS[_by_rank(hands)].reshape(len(hands), -1)
    traits -= traits.mean(axis=0)
    spread = traits.T @ traits + _RIDGE * np.eye(traits.shape[1])
    slopes = np.linalg.solve(spread, traits.T @ np.log(chances))
    leanings: Doubles = slopes.reshape(10, -1) @ _TRAITS.T
    return leanings


class Belief:
    """About `count` worlds, or fewer if that is all there are.

    Attributes:
        hands: By world, a mask for each seat.
        weights: Each world's chance.
        is_complete: Whether every possible world is there, once.
        styles: By seat, the chance of each style of play.
    """

    def __init__(self, model: Model, view: View, reading: Reading, seed: int, count: int) -> None:
        self._plan, self._view, self._reading, self._seed = model.plan, view, reading, seed
        known = [
            view.hand if seat == view.seat else shown for seat, shown in enumerate(view.face_up)
        ]
        sizes = [size - len(cards) for size, cards in zip(view.hand_sizes, known, strict=True)]
        # Only the kernel knows which hands would have been declared, so those are never listed.
        may_list = not (model.plan.declares and any(sizes))
        self.is_complete = may_list and _count_deals(len(view.unseen), sizes) <= count

        leanings = np.zeros((view.rules.players, 10, 16))
        if self.is_complete:
            deals = list(_every_deal([1 << card.index for card in view.unseen], sizes))
            self.hands: Ints = np.array(deals, np.int64) | np.array(list(map(mask_of, known)))
        else:
            first = self._draw(leanings, _FIRST_BATCH if reading.telling else 0, seed + 1)
            for seat in reading.telling:
                chances = reading.explain(seat, first[:, seat]).sum(axis=1)
                leanings[seat] = _fit_leanings(first[:, seat], chances)
            self.hands = self._draw(leanings, count, seed)
        self._weigh(leanings)

    def _draw(self, leanings: Doubles, count: int, seed: int) -> Ints:
        position, players = self._reading.now.copy(), self._view.rules.players
        cards = np.array([card.index for card in self._view.unseen], np.int64)
        holders = np.full(len(cards), NOBODY, np.int64)
        for seat in range(players):
            holders[position[HANDS + seat] >> cards & 1 == 1] = seat
        worlds, random = np.empty((_WARM_UP + count, players), np.int64), np.zeros(1, np.int64)
        _wander(self._plan, position, cards, holders, leanings, seed, random, worlds)
        return worlds[_WARM_UP:]

    def _weigh(self, leanings: Doubles) -> None:
        logs, styles_by_world = np.zeros(len(self.hands)), {}
        for seat in self._reading.telling:
            joint = self._reading.explain(seat, self.hands[:, seat])
            chances = joint.sum(axis=1)
            styles_by_world[seat] = joint / chances[:, None]
            logs += np.log(chances)
            logs -= leanings[seat, np.arange(10), _by_rank(self.hands[:, seat])].sum(axis=1)
        weights = np.exp(logs - logs.max())
        self.weights: Doubles = weights / weights.sum()
        self.styles = self._reading.styles()
        for seat, styles in styles_by_world.items():
            self.styles[seat] = self.weights @ styles

    def resample(self, count: int) -> Ints:
        """Equally likely worlds, taken at even steps through the weights and then shuffled."""
        rng = np.random.default_rng(self._seed)
        marks = (np.arange(count) + rng.random()) / count
        chosen = np.searchsorted(self.weights.cumsum(), marks).clip(max=len(self.weights) - 1)
        hands: Ints = self.hands[rng.permutation(chosen)]
        return hands
