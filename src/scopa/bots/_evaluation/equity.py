"""Match equity: a side's chance of winning the match, between rounds.

The next round or two are summed over the results that play has shown, asking the rules' own ending
after each. Further on, the totals are taken to spread as sums of many such rounds do.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, sqrt
from operator import add
from statistics import fmean

from scopa import Rules
from scopa._core.game import next_dealer
from scopa._core.plugins import asks_for_facts
from scopa.bots._evaluation.experience import Experience, experience_under

_FEW_RESULTS = 100  # With no more kinds of result than this, two rounds are quick to sum over.
_OVERSHOOT = 0.3  # A match runs this much of a round past its target. Fitted to the exact sums.
_UNKNOWN_ROUNDS = 10  # The rounds left, if no match was seen to end.
_LOGISTIC_SCALE = 1.7  # Makes a logistic curve follow the normal distribution.
_MAX_KNOWN = 50_000


def win_chance(rules: Rules, totals: Sequence[int], side: int, dealer: int) -> float:
    """A side's chance of the match at these totals, before a round that `dealer` deals.

    It is 1 or 0 if the totals alone decide the match.
    """
    return equity_under(rules).chance(tuple(totals), side, dealer)


@lru_cache(maxsize=32)
def equity_under(rules: Rules) -> "Equity":
    return Equity(rules, experience_under(rules))


class Equity:
    """The model for one set of rules. Threads may share it: a race only repeats a sum."""

    def __init__(self, rules: Rules, experience: Experience) -> None:
        self._rules, self._asks_for_facts = rules, asks_for_facts(rules.end, "winner")
        results = list(experience.results.elements())
        self._shares = [(r, times / len(results)) for r, times in experience.results.items()]
        few = rules.sides == 2 and len(self._shares) <= _FEW_RESULTS
        self._exact_rounds = 2 if few else 1

        self._means = [fmean(r.points[place] for r in results) for place in range(rules.sides)]
        self._pace = fmean(self._means)
        usual_gap = self._means[0] - self._means[1]
        variance = fmean((r.points[0] - r.points[1] - usual_gap) ** 2 for r in results)
        self._spread = max(sqrt(variance), 0.5)
        self._outright = sum(r.outright_winner is not None for r in results) / len(results)

        self._target: float | None = rules.target
        if self._target is None and experience.final_total is not None:
            self._target = experience.final_total - self._pace / 2
        self._chance = lru_cache(_MAX_KNOWN)(self._work_out)

    def chance(self, totals: tuple[int, ...], side: int, dealer: int) -> float:
        """As `win_chance`."""
        leader = (dealer + 1) % self._rules.sides
        return self._chance(totals, side, leader, self._exact_rounds)

    def _work_out(
        self, totals: tuple[int, ...], side: int, leader: int, exact_rounds: int
    ) -> float:
        # An ending that asks for facts cannot judge rounds that nobody has played.
        winner = None if self._asks_for_facts else self._rules.winner(totals)
        if winner is not None:
            return float(winner == side)
        if exact_rounds:
            return self._over_next_round(totals, side, leader, exact_rounds)
        return self._in_the_long_run(totals, side, leader)

    def _over_next_round(
        self, totals: tuple[int, ...], side: int, leader: int, exact_rounds: int
    ) -> float:
        sides = self._rules.sides
        # The lead moves on as the deal does.
        next_leader = next_dealer(self._rules, leader) % sides
        chance = 0.0
        for (points, outright_winner), share in self._shares:
            if outright_winner is None:
                by_side = points[sides - leader :] + points[: sides - leader]
                after = tuple(map(add, totals, by_side))
                chance += share * self._chance(after, side, next_leader, exact_rounds - 1)
            elif (outright_winner + leader) % sides == side:
                chance += share
        return min(chance, 1.0)

    def _in_the_long_run(self, totals: tuple[int, ...], side: int, leader: int) -> float:
        sides, rounds = self._rules.sides, self._rounds_left(totals)
        # A leader who changes with each round keeps about half of one round's edge.
        edge_rounds = 0.5 if self._rules.deal.leader == "rotates" else rounds
        expected = [
            total + edge_rounds * self._means[(who - leader) % sides]
            for who, total in enumerate(totals)
        ]
        best = min(expected) if self._rules.end.lowest_wins else max(expected)
        scale = _LOGISTIC_SCALE / (self._spread * sqrt(rounds))
        odds = [exp(-scale * abs(total - best)) for total in expected]
        on_points: float = (1 - self._outright) ** rounds
        return on_points * odds[side] / sum(odds) + (1 - on_points) / sides

    def _rounds_left(self, totals: tuple[int, ...]) -> float:
        """How long the match lasts if it gets close, which is when a lead is at risk."""
        if self._target is None or self._pace <= 0:
            return _UNKNOWN_ROUNDS
        return max(1, (self._target - fmean(totals)) / self._pace + _OVERSHOOT)
