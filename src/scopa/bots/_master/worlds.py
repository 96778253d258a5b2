"""The hands that the other seats may hold, weighted by how well they explain the latest plays."""

from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from scopa._game import View, replay, sample_state
from scopa.bots._master.net import Model, Scratch, new_scratch, value_after
from scopa.fast._native import (
    HANDS,
    MOVES,
    TURN,
    Ints,
    entry,
    find_moves,
    new_work,
    pack_game,
    pack_move,
)

# A player is taken to prefer better moves, by a softmax at this temperature in points, and to
# play this share of its moves at random.
_TEMPERATURE, _CAPRICE = 0.12, 0.1
_SAMPLES, _PLAYS_READ = 1200, 8


@entry
def _weigh(
    model: Model,
    game: Ints,
    move: int,
    hands: Ints,
    work: Ints,
    scratch: Scratch,
    weights: NDArray[np.float64],
) -> None:
    """Multiply each world's weight by the chance of this move, had the mover also its hand."""
    seat = game[TURN]
    known = game[HANDS + seat]
    for w in range(len(hands)):
        game[HANDS + seat] = known | hands[w, seat]
        count = find_moves(model.plan, game, work)
        chosen, odds = value_after(model, game, move, scratch), 1.0
        for i in range(count):
            if work[MOVES + i] != move:
                other = value_after(model, game, work[MOVES + i], scratch)
                odds += np.exp(min((other - chosen) / _TEMPERATURE, 50))
        weights[w] *= (1 - _CAPRICE) / odds + _CAPRICE / count


def _possible_hands(view: View, seed: int) -> Ints:
    """By world and seat. With one rival every hand is listed, and with more they are sampled."""
    bits = [1 << card.index for card in view.unseen]
    if view.rules.players == 2:
        cards = np.array(list(combinations(bits, view.hand_sizes[1 - view.turn])), np.int64)
    else:
        cards = np.random.default_rng(seed).permuted(np.tile(bits, (_SAMPLES, 1)), axis=1)
    hands = np.full((len(cards), view.rules.players), view.hand._mask, np.int64)
    for seat, size in enumerate(view.hand_sizes):
        if seat != view.turn:
            hands[:, seat], cards = cards[:, :size].sum(axis=1), cards[:, size:]
    return hands


class Worlds:
    """A world is a row of hands, one for each seat."""

    def __init__(self, model: Model, view: View, seed: int) -> None:
        self._hands = _possible_hands(view, seed)
        self._weights = np.ones(len(self._hands))
        in_deal = view.rules.players * view.rules.deal.hand - sum(view.hand_sizes)
        plays = min(in_deal, len(view.history), _PLAYS_READ)
        now = sample_state(view, Random(0))
        earlier, room = list(replay(now))[-1 - plays : -1], (new_work(), new_scratch())
        for state, played in zip(earlier, view.history[len(view.history) - plays :], strict=True):
            if played.seat != view.turn:
                game = pack_game(state)
                game[HANDS + played.seat] &= ~now.hands[played.seat]._mask
                _weigh(model, game, pack_move(played.move), self._hands, *room, self._weights)
        self._weights /= self._weights.sum()

    def sample(self, count: int) -> Ints:
        """Equally likely worlds, taken at even steps through the weights."""
        marks = (np.arange(count) + 0.5) / count
        return self._hands[np.searchsorted(self._weights.cumsum(), marks)]

    def at_most(self, count: int) -> tuple[Ints, NDArray[np.float64]]:
        """Worlds and their weights: all of them if they are few enough, or else a sample."""
        if len(self._hands) <= count:
            return self._hands, self._weights
        hands, repeats = np.unique(self.sample(count), axis=0, return_counts=True)
        return hands, repeats / count
