"""Search a few plays ahead with a network, in the worlds that a view allows."""

import numpy as np
from numpy.typing import NDArray

from scopa._game import View
from scopa.bots._master.net import Model, Scratch, best_move, new_scratch, value_after
from scopa.bots._master.worlds import Worlds
from scopa.fast._native import (
    NEXT,
    TURN,
    Ints,
    copy_game,
    entry,
    give_hands,
    is_over,
    new_game,
    new_work,
    pack_game,
    pack_legal_moves,
    play,
    reseed,
    score,
    shuffle,
)

# The search runs to the end of the deal if that is this near, and else to the seat's next move.
_NEAR = 8
_PLIES = 24_000  # The budget. Unlike a time limit, it keeps the search repeatable.


@entry
def _look_ahead(
    model: Model,
    world: Ints,
    moves: Ints,
    hands: Ints,
    plies: int,
    game: Ints,
    work: Ints,
    scratch: Scratch,
    values: NDArray[np.float64],
) -> None:
    """Fill `values[world, move]`: all play on by the network, which values the last move."""
    for w in range(len(hands)):
        give_hands(world, hands[w])
        for i in range(len(moves)):
            copy_game(world, game)
            move = moves[i]
            for _ in range(plies - 1):
                play(model.plan, game, move)
                move = best_move(model, game, work, scratch)
            value = value_after(model, game, move, scratch)
            values[w, i] = -value if (game[TURN] - world[TURN]) & 1 else value


@entry
def _play_out(
    model: Model,
    seed: int,
    world: Ints,
    moves: Ints,
    hands: Ints,
    game: Ints,
    work: Ints,
    scratch: Scratch,
    results: Ints,
) -> None:
    """Fill `results[world, move]` as `try_moves` does, with all playing by the network."""
    reseed(work, seed, 0)
    for w in range(len(hands)):
        give_hands(world, hands[w])
        shuffle(world, world[NEXT], work)
        for i in range(len(moves)):
            copy_game(world, game)
            play(model.plan, game, moves[i])
            while not is_over(game):
                play(model.plan, game, best_move(model, game, work, scratch))
            results[w, i, 2] = score(model.plan, model.scoring, game, results[w, i])


class Search:
    """Values the legal moves of a view, in their order."""

    def __init__(self, model: Model, view: View, seed: int) -> None:
        self._model, self._view, self._seed = model, view, seed
        self._moves = pack_legal_moves(view)
        self._worlds = Worlds(model, view, seed)

    def margins(self) -> NDArray[np.float64]:
        """The margin to expect from each move."""
        left, moves = sum(self._view.hand_sizes), self._moves
        plies = left if left <= _NEAR else self._view.rules.players + 1
        hands, weights = self._worlds.at_most(max(_PLIES // (plies * len(moves)), 1))
        values = np.empty((len(hands), len(moves)))
        world, room = pack_game(self._view), (new_game(), new_work(), new_scratch())
        _look_ahead(self._model, world, moves, hands, plies, *room, values)
        margins: NDArray[np.float64] = (values * weights[:, None]).sum(axis=0)
        return margins

    def results(self) -> Ints:
        """Whole rounds played out, by playout and move."""
        plies, moves = sum(self._view.hand_sizes) + self._view.stock_size, self._moves
        hands = self._worlds.sample(max(_PLIES // (plies * len(moves)), 1))
        results = np.empty((len(hands), len(moves), 3), np.int64)
        world, room = pack_game(self._view), (new_game(), new_work(), new_scratch())
        _play_out(self._model, self._seed, world, moves, hands, *room, results)
        return results
