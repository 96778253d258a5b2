"""The likelihood of a hidden hand: how well would it explain its seat's plays in this deal?"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from math import exp, sqrt
from random import Random
from typing import NamedTuple

from scopa import DECK, Card, CardSet, Move, RoundState, View, observe, replay, sample_state
from scopa._core.game import actions_of, dealt_size, play
from scopa.bots._evaluation import PLAY_WORK, Budget, Lookahead, OverBudget, is_crowded, suppose

# A player is taken to prefer the moves that `hard` values more, by a softmax at a temperature in
# card worths. A seat keeps to one style: it plays much as `hard` does, or has reasons of its own.
# Those grow with the hand, so that temperature grows as the root of the hand's size. In either
# style some plays are careless, which still seldom means missing a lot, and a few are random.
_LIKE_HARD, _HARD_TEMPERATURE = 0.3, 0.06
_TEMPERATURE, _CARELESS_TEMPERATURE = 0.18, 0.8
_CAREFUL, _CARELESS, _RANDOM = 0.8, 0.19, 0.01
_MAX_EXPONENT = 20
_WORK = 60_000


class Turn(NamedTuple):
    """One play that was read. Odds are by card: of playing it rather than the move made."""

    hard_odds: list[float]
    careful_odds: list[float]
    careless_odds: list[float]
    spent: list[int]  # The cards that the seat played then and since.


class Evidence:
    """The evidence on one seat's hand. Hands are given as card indices."""

    def __init__(self, view: View, seat: int, played: Sequence[Card]) -> None:
        self._rules, self._played = view.rules, played
        gone = dealt_size(view) - view.hand_sizes[seat]
        self._undeclared = view.rules.declarations is not None and len(played) == gone
        self.turns: list[Turn] = []

    def likelihood(self, hand: Sequence[int]) -> float:
        """The chance of the seat's plays, if it has these cards left."""
        if self._undeclared:
            dealt = CardSet([*self._played, *(DECK[index] for index in hand)])
            if (
                self._rules._declared
                and not self._rules._offers.declare
                and self._rules._declared.verdict(dealt).points
            ):
                return 0
        like_hard, otherwise = _LIKE_HARD, 1 - _LIKE_HARD
        for hard_odds, careful_odds, careless_odds, spent in self.turns:
            held = [*hand, *spent]
            lapse = _CARELESS / sum([careless_odds[card] for card in held]) + _RANDOM / len(held)
            like_hard *= _CAREFUL / sum([hard_odds[card] for card in held]) + lapse
            otherwise *= _CAREFUL / sum([careful_odds[card] for card in held]) + lapse
        return like_hard + otherwise


def turns_to_read(view: View) -> dict[int, list[int]]:
    """For each hidden hand that has been played from, where those plays are in the history."""
    turns = {}
    for seat, size in enumerate(view.hand_sizes):
        gone = dealt_size(view) - size
        places = [place for place, entry in enumerate(view.history) if entry.seat == seat]
        if seat != view.seat and size and gone and places and not view.face_up[seat]:
            turns[seat] = places[-gone:]
    return turns


def evidence_by_seat(view: View, turns: Mapping[int, Sequence[int]]) -> dict[int, Evidence]:
    """Read those plays, the latest first, for as long as the budget lasts."""
    if not turns:
        return {}
    found = {
        seat: Evidence(view, seat, [view.history[place].move.card for place in places])
        for seat, places in turns.items()
    }
    steps = zip(replay(sample_state(view, Random(0))), actions_of(view), strict=False)
    states = [state for state, action in steps if isinstance(action, Move)]
    budget = Budget(_WORK)
    with suppress(OverBudget):
        for place in sorted(chain(*turns.values()), reverse=True):
            made = view.history[place]
            later = CardSet(e.move.card for e in view.history[place:] if e.seat == made.seat)
            if not is_crowded(states[place]):
                # The cards that were then out include many that have been seen since.
                lookahead = Lookahead(observe(states[place], None), budget)
                values = _values(states[place], view.unseen | later, lookahead, budget)
                scale = sqrt(dealt_size(view))
                hard, careful, careless = (
                    _odds(values, made.move, temperature)
                    for temperature in (
                        _HARD_TEMPERATURE,
                        _TEMPERATURE * scale,
                        _CARELESS_TEMPERATURE * scale,
                    )
                )
                spent = [card.index for card in later]
                found[made.seat].turns.append(Turn(hard, careful, careless, spent))
    return found


def _values(
    state: RoundState, pool: CardSet, lookahead: Lookahead, budget: Budget
) -> dict[Move, float]:
    """What `hard` makes of every move of every card that the seat to play may have held."""
    values = {}
    for before, moves in suppose(state, state.turn, pool):
        for move in moves:
            budget.spend(PLAY_WORK)
            values[move] = lookahead.value(before, move, play(before, move))
    return values


def _odds(values: Mapping[Move, float], made: Move, temperature: float) -> list[float]:
    # A move that needed the matta's declared value may not be among them.
    values = {made: max(values.values()), **values}
    odds = [0.0] * len(DECK)
    for move, value in values.items():
        odds[move.card.index] += exp(min((value - values[made]) / temperature, _MAX_EXPONENT))
    return odds
