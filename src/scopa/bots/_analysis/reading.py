"""Read a seat's plays in this deal: how well would each possible hand explain them?"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from math import exp, sqrt
from random import Random

from scopa._cards import DECK, Card, CardSet, Move
from scopa._game import RoundState, View, declaration, play, replay, sample_state
from scopa.bots._budget import PLAY_WORK, Budget, OverBudget, is_crowded
from scopa.bots._hard import Judge
from scopa.bots._suppose import suppose

# A player is taken to prefer the moves that `hard` values more, by a softmax at this temperature
# in card worths, and to play this share of its cards at random. The temperature grows as the root
# of the hand's size, since long hands give reasons that `hard` cannot see.
_TEMPERATURE, _CAPRICE = 0.2, 0.12
_MAX_EXPONENT = 20
_WORK = 60_000


class Reading:
    """The evidence on one seat's hand. Hands are given as card indices."""

    def __init__(self, view: View, played: Sequence[Card]) -> None:
        self._rules, self._played = view.rules, played
        self._undeclared = view.rules.declarations is not None
        # For each play that was read: by card, the odds of playing it rather than the move made.
        self._odds: list[list[float]] = []
        self._later: list[list[int]] = []  # The cards that were played then and since.

    def add(self, odds: list[float], later: Iterable[Card]) -> None:
        self._odds.append(odds)
        self._later.append([card.index for card in later])

    def likelihood(self, hand: Sequence[int]) -> float:
        """The chance of the seat's plays, if it has these cards left."""
        if self._undeclared:
            dealt = CardSet([*self._played, *(DECK[index] for index in hand)])
            if declaration(self._rules, dealt).points:
                return 0
        chance = 1.0
        for odds, later in zip(self._odds, self._later, strict=True):
            held = [*hand, *later]
            chance *= (1 - _CAPRICE) / sum([odds[card] for card in held]) + _CAPRICE / len(held)
        return chance


def turns_to_read(view: View) -> dict[int, list[int]]:
    """For each hidden hand that has been played from, where those plays are in the history."""
    turns = {}
    for seat, size in enumerate(view.hand_sizes):
        gone = view.rules.deal.hand - size
        places = [place for place, entry in enumerate(view.history) if entry.seat == seat]
        if seat != view.seat and size and gone and places and not view.face_up[seat]:
            turns[seat] = places[-gone:]
    return turns


def readings(view: View, turns: Mapping[int, Sequence[int]]) -> dict[int, Reading]:
    """Read those plays, the latest first, for as long as the budget lasts."""
    if not turns:
        return {}
    found = {
        seat: Reading(view, [view.history[place].move.card for place in places])
        for seat, places in turns.items()
    }
    states = list(replay(sample_state(view, Random(0))))
    budget = Budget(_WORK)
    judge = Judge(view, budget)
    with suppress(OverBudget):
        for place in sorted(chain(*turns.values()), reverse=True):
            made = view.history[place]
            later = CardSet(e.move.card for e in view.history[place:] if e.seat == made.seat)
            if not is_crowded(states[place]):
                odds = _odds(states[place], made.move, view.unseen | later, judge, budget)
                found[made.seat].add(odds, later)
    return found


def _odds(
    state: RoundState, made: Move, pool: CardSet, judge: Judge, budget: Budget
) -> list[float]:
    """By card, how much likelier a player who held it was to play it than the move made."""
    values: dict[Move, float] = {}
    for before, moves in suppose(state, state.turn, pool):
        for move in moves:
            budget.spend(PLAY_WORK)
            values[move] = judge.value(before, move, play(before, move))

    temperature = _TEMPERATURE * sqrt(state.rules.deal.hand)
    odds = [0.0] * len(DECK)
    # A move that needed the matta's declared value may not be among them.
    chosen = values.setdefault(made, max(values.values()))
    for move, value in values.items():
        odds[move.card.index] += exp(min((value - chosen) / temperature, _MAX_EXPONENT))
    return odds
