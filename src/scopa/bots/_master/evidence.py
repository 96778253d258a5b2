"""What the round's plays tell: each seat's style, and the likelihood of each hidden hand."""

from random import Random

import numpy as np

from scopa import CardSet, View, sample_state
from scopa._compiled.jit import Doubles, Ints, Structs, assign, entry, inner, outlined, scratch
from scopa._compiled.kernel import Game, Plan, greediest, pack_game, pack_move, taken_by
from scopa._core.cards import EMPTY, mask_of, union
from scopa._core.game import begin, cards_by_place, dealt_size, first_deal, has_declared
from scopa._core.rules import offers_of
from scopa.bots._evaluation import NOISE, ROOMY_TABLE
from scopa.bots._master.clues import Position, advance
from scopa.bots._master.network import Model, Room, list_moves, value_listed

# A seat keeps to one of these styles through a round. The first two prefer better moves, by a
# softmax at a temperature in points, and make a share of their moves by a lapse. Even a lapse
# seldom lets a prize go, so it is a broad softmax, and only a share of lapses are uniform noise.
STYLES = STRONG, LOOSE, GREEDY, AIMLESS, TOLD = 0, 1, 2, 3, 4
_STRONG_TEMPERATURE, _STRONG_LAPSES = 0.12, 0.07
_LOOSE_TEMPERATURE, _LOOSE_LAPSES = 0.4, 0.15
_LAPSE_TEMPERATURE, _LAPSE_NOISE = 0.7, 0.1
# A greedy seat that can capture takes the most it can, or else makes another capture or any move.
_GREEDIEST, _ANY_CAPTURE, _GREEDY_NOISE = 0.75, 0.22, 0.03
# The last style is for a rival that the master was told is `medium`, `easy` or `random`. It follows
# the greedy policy to the letter, noise included, and this doubt keeps any play possible.
_TOLD_DOUBT = 0.02
# The chance of each style before any play. The master's own search expects a strong rival, which is
# the safer mistake. Beliefs that are shown to a user are about people, who are often greedy.
WARY_PRIOR = np.array([0.78, 0.12, 0.09, 0.01, 0])
PEOPLE_PRIOR = np.array([0.35, 0.15, 0.48, 0.02, 0])
_PRIOR_WITHOUT_NETWORK = np.array([0, 0, 0.7, 0.3, 0])


@entry
def _replay(plan: Plan, moves: Ints, positions: Structs) -> None:
    """From the first position, fill in the one after each move."""
    for i in range(len(moves)):
        assign(positions[i + 1], positions[i])
        advance(plan, positions[i + 1], moves[i])


@outlined
def _softmax(values: Doubles, count: int, chosen: int, temperature: float) -> float:
    odds = 0.0
    for i in range(count):
        odds += np.exp(min((values[i] - values[chosen]) / temperature, 50.0))
    return 1 / odds


@inner
def _greedy_chance(move: int, greediest: int, count: int, captures: int) -> float:
    if not taken_by(greediest):
        return 1 / count
    chance = _GREEDY_NOISE / count
    if taken_by(move):
        chance += _ANY_CAPTURE / captures
    return chance + _GREEDIEST if move == greediest else chance


@entry
def _weigh_play(
    model: Model, before: Position, move: int, hands: Ints, room: Room, likelihoods: Doubles
) -> None:
    """Multiply `likelihoods[hand, style]` by the move's chance, had the mover held that hand."""
    position = scratch(Position)
    assign(position, before)
    plan, game = model.plan, position.game
    for row in range(len(hands)):
        game.hands[game.turn] = hands[row]
        count, chosen, captures = list_moves(plan, game, room), 0, 0
        if count == 1:
            continue
        for i in range(count):
            if room.moves[i] == move:
                chosen = i
            captures += taken_by(room.moves[i]) != 0
        greedy_move = greediest(plan, game, model.greedy, room.moves, count)
        likelihoods[row, GREEDY] *= _greedy_chance(move, greedy_move, count, captures)
        likelihoods[row, AIMLESS] /= count
        noise = max(model.greedy.noise / 100, _TOLD_DOUBT)
        likelihoods[row, TOLD] *= noise / count + (1 - noise) * (move == greedy_move)
        if model.learned:
            value_listed(model, position, count, 1, room)
            lapse = _softmax(room.values, count, chosen, _LAPSE_TEMPERATURE)
            lapse += _LAPSE_NOISE * (1 / count - lapse)
            strong = _softmax(room.values, count, chosen, _STRONG_TEMPERATURE)
            loose = _softmax(room.values, count, chosen, _LOOSE_TEMPERATURE)
            likelihoods[row, STRONG] *= strong + _STRONG_LAPSES * (lapse - strong)
            likelihoods[row, LOOSE] *= loose + _LOOSE_LAPSES * (lapse - loose)


def _first_game(view: View) -> Game:
    """Where the view's history starts, with the hidden cards in some places that fit.

    The kernel declares each hand with its first card, unless it is told that the hand is secret.
    """
    start = first_deal(sample_state(view, Random(0)))
    if has_declared(start, start.hands[start.turn]) and len(start.hands[start.turn]) == dealt_size(
        start
    ):
        opening = start._opening._replace(declarations=start.declarations[:-1])
        start = begin(view.rules, opening, cards_by_place(start), view.dealer)
    game = pack_game(start)
    if offers_of(view.rules).declare:
        played = CardSet(play.move.card for play in view.history)
        about_to_play = view.hand if view.seat == view.turn else EMPTY
        declared = union(shown.cards for shown in view.declarations)
        game.secret = mask_of((played | about_to_play) - declared)
    return game


def _style_of(level: str) -> int:
    return TOLD if level in NOISE else LOOSE if level == "hard" else STRONG


class Evidence:
    """The plays of a view's round.

    Attributes:
        now: The position, with the hidden cards in some places that fit the view.
        informative: The other seats that have played in this deal and still hide a card.
        styles: By seat, the chance of each style, from its plays out of hands that are now known.
    """

    def __init__(
        self,
        model: Model,
        view: View,
        room: Room,
        prior: Doubles = WARY_PRIOR,
        opponent: str | None = None,
    ) -> None:
        self._model, self._room = model, room
        self._moves = np.array([pack_move(play.move) for play in view.history], np.int64)
        self._positions = Position.many(len(self._moves) + 1)
        self._positions["game"][0] = _first_game(view)
        _replay(model.plan, self._moves, self._positions)
        self.now: Position = self._positions[-1]
        self.now.game.shown |= mask_of(union(view.face_up))  # One may await its first card.

        games = self._positions["game"]
        self._hands: Ints = games["hands"]
        # By seat, the places in the history. A play on a crowded table is too slow to weigh.
        self._plays: list[list[int]] = [[] for _ in view.hand_sizes]
        for place, play in enumerate(view.history):
            if int(games["table"][place]).bit_count() <= ROOMY_TABLE:
                self._plays[play.seat].append(place)
        self._deal_began = int((games["top"] == games["top"][-1]).argmax())
        others = [seat for seat in range(view.rules.players) if seat != view.seat]
        self.informative = [
            seat
            for seat in others
            if view.hand_sizes[seat] > len(view.face_up[seat]) and self._plays_in_this_deal(seat)
        ]

        self.styles = np.zeros((view.rules.players, len(STYLES)))
        self.styles[:, STRONG] = 1
        for seat in others:
            hidden = self._plays_in_this_deal(seat) if seat in self.informative else []
            known = [place for place in self._plays[seat] if place not in hidden]
            (odds,) = self._likelihoods(seat, known, self._hands[-1:, seat])
            odds *= prior if model.learned else _PRIOR_WITHOUT_NETWORK
            self.styles[seat] = odds / odds.sum()
            is_rival = seat % view.rules.sides != view.turn % view.rules.sides
            if is_rival and opponent is not None and (model.learned or opponent in NOISE):
                self.styles[seat] = np.eye(len(STYLES))[_style_of(opponent)]

    def joint(self, seat: int, hands: Ints) -> Doubles:
        """By the hand that an informative seat holds, the chance of each style and its plays."""
        different, places = np.unique(hands, return_inverse=True)
        likelihoods = self._likelihoods(seat, self._plays_in_this_deal(seat), different)
        joint: Doubles = (likelihoods * self.styles[seat])[places]
        return joint

    def _plays_in_this_deal(self, seat: int) -> list[int]:
        return [place for place in self._plays[seat] if place >= self._deal_began]

    def _likelihoods(self, seat: int, plays: list[int], hands: Ints) -> Doubles:
        """By hand and style, the chance of these plays if that hand is what the seat now holds."""
        likelihoods = np.ones((len(hands), len(STYLES)))
        changes = hands ^ self._hands[-1, seat]
        for place in plays:
            held = self._hands[place, seat] ^ changes
            before, move = self._positions[place], self._moves[place]
            _weigh_play(self._model, before, move, held, self._room, likelihoods)
        return likelihoods
