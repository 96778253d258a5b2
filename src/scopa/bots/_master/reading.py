"""Read the round's plays: how well each seat plays, and how well a hand would explain its plays."""

from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from scopa._game import View, rewind, sample_state
from scopa.bots._master.clues import POSITION_SIZE, advance, copy_position, new_position
from scopa.bots._master.net import Model, Room, list_moves, value_listed
from scopa.fast._native import (
    END,
    HANDS,
    MOVES,
    NEXT,
    TABLE,
    TURN,
    Ints,
    Plan,
    choose,
    entry,
    inner,
    outlined,
    pack_game,
    pack_move,
    taken_by,
)

Doubles: TypeAlias = NDArray[np.float64]

# A seat keeps to one of these styles through a round. The first two prefer better moves, by a
# softmax at a temperature in points, and make a share of their moves on a whim. Even a whim
# seldom lets a prize go, so it is a broad softmax, and only a share of whims are blind.
STYLES = range(4)
STRONG, LOOSE, GREEDY, AIMLESS = STYLES
_STRONG_TEMPERATURE, _STRONG_CAPRICE = 0.12, 0.07
_LOOSE_TEMPERATURE, _LOOSE_CAPRICE = 0.4, 0.15
_WHIM_TEMPERATURE, _BLIND_SHARE = 0.7, 0.1
# A greedy seat that can capture takes the most it can, or else makes another capture or any move.
_GREEDIEST, _ANY_CAPTURE, _GREEDY_CAPRICE = 0.75, 0.22, 0.03
# The chance of each style before any play. The master's own search expects a strong rival, which is
# the safer mistake. Beliefs that are shown to a user are about people, who are often greedy.
WARY_PRIOR = np.array([0.78, 0.12, 0.09, 0.01])
PEOPLE_PRIOR = np.array([0.35, 0.15, 0.48, 0.02])
_PRIOR_WITHOUT_NETWORK = np.array([0, 0, 0.7, 0.3])

_CROWDED = 12  # A play on a larger table has too many alternatives to be read.


@outlined
def policy_move(plan: Plan, position: Ints, work: Ints, policy: NDArray[np.float32]) -> int:
    return choose(plan, position, work, policy)


@entry
def _replay(plan: Plan, moves: Ints, positions: Ints) -> None:
    """From the first position, fill in the one after each move."""
    for i in range(len(moves)):
        copy_position(positions[i], positions[i + 1])
        advance(plan, positions[i + 1], moves[i])


@inner
def _softmax(values: Doubles, count: int, chosen: int, temperature: float) -> float:
    odds = 0.0
    for i in range(count):
        odds += np.exp(min((values[i] - values[chosen]) / temperature, 50.0))
    return 1 / odds


@inner
def _greedy_chance(move: int, greediest: int, count: int, captures: int) -> float:
    if not taken_by(greediest):
        return 1 / count
    chance = _GREEDY_CAPRICE / count
    if taken_by(move):
        chance += _ANY_CAPTURE / captures
    return chance + _GREEDIEST if move == greediest else chance


@entry
def _explain(
    model: Model,
    positions: Ints,
    moves: Ints,
    hands: Ints,
    position: Ints,
    room: Room,
    chances: Doubles,
) -> None:
    """Multiply `chances[hand, style]` by that of each move, had the mover also held that hand."""
    for play in range(len(moves)):
        copy_position(positions[play], position)
        held = HANDS + position[TURN]
        for h in range(len(hands)):
            position[held] = positions[play, held] | hands[h]
            greediest = policy_move(model.plan, position, room.work, model.greedy)
            count, chosen, captures = list_moves(model.plan, position, room), 0, 0
            if count == 1:
                continue
            for i in range(count):
                if room.work[MOVES + i] == moves[play]:
                    chosen = i
                if taken_by(room.work[MOVES + i]):
                    captures += 1
            chances[h, GREEDY] *= _greedy_chance(moves[play], greediest, count, captures)
            chances[h, AIMLESS] /= count
            if model.learned:
                value_listed(model, position, count, 1, room)
                whim = _softmax(room.values, count, chosen, _WHIM_TEMPERATURE)
                whim += _BLIND_SHARE * (1 / count - whim)
                strong = _softmax(room.values, count, chosen, _STRONG_TEMPERATURE)
                loose = _softmax(room.values, count, chosen, _LOOSE_TEMPERATURE)
                chances[h, STRONG] *= strong + _STRONG_CAPRICE * (whim - strong)
                chances[h, LOOSE] *= loose + _LOOSE_CAPRICE * (whim - loose)


class Reading:
    """The plays of a view's round.

    Attributes:
        now: The position, with the hidden cards in some places that fit the view.
        telling: The other seats that have played in this deal and still hide a card.
    """

    def __init__(self, model: Model, view: View, room: Room, prior: Doubles = WARY_PRIOR) -> None:
        self._model, self._room = model, room
        self._prior = prior if model.learned else _PRIOR_WITHOUT_NETWORK
        self._moves = np.array([pack_move(play.move) for play in view.history], np.int64)
        positions = np.zeros((len(self._moves) + 1, POSITION_SIZE), np.int64)
        positions[0, :END] = pack_game(rewind(sample_state(view, Random(0))))
        _replay(model.plan, self._moves, positions)
        self.now: Ints = positions[-1]
        self._positions = positions[:-1]

        self._readable = np.array(
            [table.bit_count() <= _CROWDED for table in self._positions[:, TABLE].tolist()], bool
        )
        self._in_this_deal = self._positions[:, NEXT] == self.now[NEXT]
        others = [seat for seat in range(view.rules.players) if seat != view.seat]
        self.telling = [
            seat
            for seat in others
            if view.hand_sizes[seat] > len(view.face_up[seat])
            and (self._plays_of(seat) & self._in_this_deal).any()
        ]

        self._styles = np.zeros((view.rules.players, len(STYLES)))
        self._styles[:, STRONG] = 1
        for seat in others:
            self._styles[seat] = self._style_from_known_hands(seat)

    def styles(self) -> Doubles:
        """By seat, the chance of each style, from its plays out of hands that are now known."""
        return self._styles.copy()

    def explain(self, seat: int, hands: Ints) -> Doubles:
        """For each hand that a telling seat may hold, the chance of each style with its plays."""
        different, places = np.unique(hands, return_inverse=True)
        plays = self._plays_of(seat) & self._in_this_deal
        positions = self._positions[plays]
        positions[:, HANDS + seat] &= ~self.now[HANDS + seat]
        chances = self._chances(positions, self._moves[plays], different)
        joint: Doubles = (chances * self._styles[seat])[places]
        return joint

    def _plays_of(self, seat: int) -> NDArray[np.bool_]:
        plays: NDArray[np.bool_] = self._readable & (self._positions[:, TURN] == seat)
        return plays

    def _style_from_known_hands(self, seat: int) -> Doubles:
        plays = self._plays_of(seat)
        if seat in self.telling:
            plays &= ~self._in_this_deal
        nothing_more = np.zeros(1, np.int64)
        (chances,) = self._chances(self._positions[plays], self._moves[plays], nothing_more)
        odds: Doubles = chances * self._prior
        return odds / float(odds.sum())

    def _chances(self, positions: Ints, moves: Ints, hands: Ints) -> Doubles:
        chances = np.ones((len(hands), len(STYLES)))
        _explain(self._model, positions, moves, hands, new_position(), self._room, chances)
        return chances
