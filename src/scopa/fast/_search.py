"""Search a deal of two-player Scopa with the network, for each hand that the rival may hold."""

from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from scopa._cards.cardset import ALL_MASK
from scopa._game.moves import legal_moves
from scopa._game.replay import replay
from scopa._game.state import View
from scopa._game.view import sample_state
from scopa._rules import CLASSIC, Rules
from scopa.fast._jit import Floats, Ints, entry, inner, lowest, popcount, reseed
from scopa.fast._layout import (
    END,
    HANDS,
    MOVES,
    NEXT,
    PILES,
    TABLE,
    TURN,
    Plan,
    compile_rules,
    new_game,
    new_work,
    pack_game,
    pack_move,
)
from scopa.fast._moves import find_moves
from scopa.fast._net import SIZE, Scratch, aligned, best_move, new_scratch, value_after
from scopa.fast._round import copy_game, is_over, play, shuffle
from scopa.fast._score import score

# The rival is taken to prefer better moves, by a softmax at this temperature in points, and to
# play this share of its moves at random.
_TEMPERATURE, _CAPRICE = 0.12, 0.1


@cache
def _network() -> Floats:
    net = aligned(SIZE)
    net[:] = np.load(Path(__file__).with_name("master.npy"), allow_pickle=False)
    return net


def knows(rules: Rules) -> bool:
    """Whether rounds are played and scored as the network learned them."""
    round_rules = (rules.players, rules.deal.hand, rules.deal.table, rules.capture, rules.last_play)
    return (
        round_rules == (2, 3, 4, CLASSIC.capture, CLASSIC.last_play)
        and set(rules.scoring) == set(CLASSIC.scoring)
        and not rules.end.lowest_wins
    )


@entry
def _weigh_hands(
    plan: Plan,
    scoring: Ints,
    net: Floats,
    game: Ints,
    move: int,
    hands: Ints,
    work: Ints,
    scratch: Scratch,
    weights: NDArray[np.float64],
) -> None:
    """Multiply each weight by the chance of this move, had the mover also held that hand."""
    seat = game[TURN]
    known = game[HANDS + seat]
    for h in range(len(hands)):
        game[HANDS + seat] = known | hands[h]
        count = find_moves(plan, game, work)
        chosen, odds = value_after(plan, scoring, net, game, move, scratch), 1.0
        for i in range(count):
            if work[MOVES + i] != move:
                other = value_after(plan, scoring, net, game, work[MOVES + i], scratch)
                odds += np.exp((other - chosen) / _TEMPERATURE)
        weights[h] *= (1 - _CAPRICE) / odds + _CAPRICE / count


@inner
def _give_rival(world: Ints, hand: int) -> None:
    """Put the other unseen cards in the stock."""
    seat = world[TURN]
    world[HANDS + 1 - seat] = hand
    stock = ALL_MASK ^ hand ^ world[HANDS + seat] ^ world[TABLE] ^ world[PILES] ^ world[PILES + 1]
    for i in range(world[NEXT], END):
        world[i] = lowest(stock)
        stock &= stock - 1


@entry
def _play_deal(
    plan: Plan,
    scoring: Ints,
    net: Floats,
    world: Ints,
    moves: Ints,
    hands: Ints,
    game: Ints,
    work: Ints,
    scratch: Scratch,
    values: NDArray[np.float64],
) -> None:
    """Fill `values[hand, move]`: both play on by the network, which values the deal's last move."""
    seat = world[TURN]
    for h in range(len(hands)):
        _give_rival(world, hands[h])
        for i in range(len(moves)):
            copy_game(world, game)
            move = moves[i]
            for _ in range(popcount(world[HANDS] | world[HANDS + 1]) - 1):
                play(plan, game, move)
                move = best_move(plan, scoring, net, game, work, scratch)
            value = value_after(plan, scoring, net, game, move, scratch)
            values[h, i] = value if game[TURN] == seat else -value


@entry
def _play_round(
    plan: Plan,
    scoring: Ints,
    net: Floats,
    seed: int,
    world: Ints,
    moves: Ints,
    hands: Ints,
    game: Ints,
    work: Ints,
    scratch: Scratch,
    results: Ints,
) -> None:
    """Fill `results[hand, move]` as `try_moves` does, with both playing by the network."""
    reseed(work, seed, 0)
    for h in range(len(hands)):
        _give_rival(world, hands[h])
        shuffle(world, world[NEXT], work)
        for i in range(len(moves)):
            copy_game(world, game)
            play(plan, game, moves[i])
            while not is_over(game):
                play(plan, game, best_move(plan, scoring, net, game, work, scratch))
            results[h, i, 2] = score(plan, scoring, game, results[h, i])


class DealSearch:
    """Every hand that the rival may hold, weighted by how well it explains this deal's plays."""

    def __init__(self, view: View) -> None:
        self._view, self._rival = view, 1 - view.turn
        self._model = (*compile_rules(view.rules), _network())
        self._moves = np.array([pack_move(move) for move in legal_moves(view)], np.int64)
        bits = [1 << card.index for card in view.unseen]
        hands = combinations(bits, view.hand_sizes[self._rival])
        self._hands = np.array([sum(hand) for hand in hands], np.int64)
        self._weights = np.ones(len(self._hands))
        self._read_rival()
        self._weights /= self._weights.sum()

    def _read_rival(self) -> None:
        view = self._view
        plays = min(6 - sum(view.hand_sizes), len(view.history))
        world = sample_state(view, Random(0))
        earlier = list(replay(world))[-1 - plays : -1]
        for state, played in zip(earlier, view.history[len(view.history) - plays :], strict=True):
            if played.seat == self._rival:
                game = pack_game(state)
                game[HANDS + self._rival] &= ~world.hands[self._rival]._mask
                move = pack_move(played.move)
                _weigh_hands(
                    *self._model, game, move, self._hands, new_work(), new_scratch(), self._weights
                )

    def margins(self) -> NDArray[np.float64]:
        """The margin to expect from each legal move."""
        values = np.empty((len(self._hands), len(self._moves)))
        world, room = pack_game(self._view), (new_game(), new_work(), new_scratch())
        _play_deal(*self._model, world, self._moves, self._hands, *room, values)
        margins: NDArray[np.float64] = (values * self._weights[:, None]).sum(axis=0)
        return margins

    def results(self, playouts: int, seed: int) -> Ints:
        """Whole rounds played out, by playout and move."""
        marks = (np.arange(playouts) + 0.5) / playouts
        hands = self._hands[np.searchsorted(self._weights.cumsum(), marks)]
        results = np.empty((playouts, len(self._moves), 3), np.int64)
        world, room = pack_game(self._view), (new_game(), new_work(), new_scratch())
        _play_round(*self._model, seed, world, self._moves, hands, *room, results)
        return results
