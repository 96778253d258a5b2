"""How rounds tend to end under some rules, learned from play.

The presets' results are stored, and come from `scripts/learn_equity.py`. Other rules are played
on the spot, briefly, by a quicker bot.
"""

import json
from collections import Counter
from dataclasses import dataclass
from importlib.resources import files
from random import Random
from statistics import fmean
from typing import NamedTuple

from scopa import (
    MatchState,
    Move,
    Rules,
    View,
    apply,
    legal_moves,
    new_match,
    next_round,
    observe,
    tally,
    variants,
)
from scopa._core.game import usual_choice
from scopa._core.rules import without_choices
from scopa._hosting import Bot
from scopa.bots._evaluation.appraiser import Appraiser
from scopa.bots._evaluation.budget import Budget, OverBudget, is_crowded
from scopa.parts import Deal, Target

STORE = "experience.json"
_QUICK_ROUNDS, _QUICK_WORK = 200, 40_000


class Result(NamedTuple):
    """A round's end. Sides are counted from the one that led it."""

    points: tuple[int, ...]
    outright_winner: int | None


@dataclass(frozen=True)
class Experience:
    """What some play showed.

    Attributes:
        results: How often each result came.
        final_total: The mean of the highest total when a match ended, if any did.
    """

    results: Counter[Result]
    final_total: float | None = None


def experience_under(rules: Rules) -> Experience:
    """The stored results if rounds go as in a preset, or else those of some quick play."""
    is_plain = type(rules.end) is Target and type(rules.deal) is Deal
    stored = _stored().get(_as_played(rules)) if is_plain else None
    return stored or learn(rules, _greedy, _QUICK_ROUNDS, Random(0), Budget(_QUICK_WORK))


def _greedy(view: View, rng: Random) -> Move:
    """As `medium`, but for speed it does not try each move to see what the play itself earns."""
    appraiser = Appraiser(view.rules)
    return max(legal_moves(view), key=lambda move: appraiser.gain(move, view))


def learn(rules: Rules, bot: Bot, rounds: int, rng: Random, budget: Budget) -> Experience:
    """Let a bot play matches against itself, for so many rounds or until the budget is spent."""
    results: Counter[Result] = Counter()
    final_totals = []
    match = new_match(rules, seed=rng.getrandbits(64))
    for _ in range(rounds):
        try:
            match = _play_round(match, bot, rng, budget)
        except OverBudget:
            break
        results[_result_of(match)] += 1
        if match.is_over:
            final_totals.append(max(match.totals))
        if match.round.is_over and not match.is_over:
            match = next_round(match)
        else:
            match = new_match(rules, seed=rng.getrandbits(64))
    return Experience(
        results or Counter([_result_of(match)]), fmean(final_totals) if final_totals else None
    )


def _play_round(match: MatchState, bot: Bot, rng: Random, budget: Budget) -> MatchState:
    """Play to the end of the round, or until the table is too crowded to go on cheaply."""
    while not (match.is_over or match.round.is_over or is_crowded(match.round)):
        view = observe(match, match.round.turn)
        budget.spend(len(legal_moves(view)))
        match = apply(match, usual_choice(view) or bot(view, rng))
    return match


def _result_of(match: MatchState) -> Result:
    score, sides = tally(match), match.rules.sides
    leader = (match.round.dealer + 1) % sides
    winner = score.outright_winner
    return Result(
        score.points[leader:] + score.points[:leader],
        None if winner is None else (winner - leader) % sides,
    )


def _as_played(rules: Rules) -> Rules:
    """The rules without what makes no real difference to a round's result."""
    rules = without_choices(rules)
    return rules.replace(
        style="italian",
        direction="anticlockwise",
        deal=rules.deal.replace(redeal="never", leader="rotates"),
        end=Target(lowest_wins=rules.end.lowest_wins),
    )


def _stored() -> dict[Rules, Experience]:
    return read_store(files("scopa.bots._evaluation").joinpath(STORE).read_bytes())


def read_store(document: bytes) -> dict[Rules, Experience]:
    stored = {}
    for game in json.loads(document):
        rules = variants.get(game["preset"]).replace(players=game["players"])
        results = {
            Result(tuple(points), outright_winner): times
            for points, outright_winner, times in game["results"]
        }
        stored[_as_played(rules)] = Experience(Counter(results))
    return stored
