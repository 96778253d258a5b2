"""Keep the score of a vector environment's matches. The kernel only plays their rounds."""

from dataclasses import dataclass, field
from functools import lru_cache
from operator import add

import scopa
from scopa._compiled.layout import scaled_totals
from scopa._hosting import why_stalled
from scopa.rl._task import NOBODY

# The same few totals recur in thousands of matches.
_winner = lru_cache(maxsize=1 << 14)(scopa.Rules.winner)
_scaled_totals = lru_cache(maxsize=1 << 14)(scaled_totals)


@dataclass
class Scoreboard:
    """One match, between its rounds."""

    rules: scopa.Rules
    totals: tuple[int, ...]
    points_by_round: list[tuple[int, ...]] = field(default_factory=list)

    @staticmethod
    def of(match: scopa.MatchState) -> "Scoreboard":
        return Scoreboard(match.rules, match.totals, [score.points for score in match.scores])

    def add(self, points: list[int], outright_winner: int) -> int:
        """Add a round, and give the side that has now won the match, or NOBODY."""
        self.points_by_round.append(tuple(points))
        self.totals = tuple(map(add, self.totals, points))
        if outright_winner != NOBODY:
            return outright_winner
        winner = _winner(self.rules, self.totals)
        return NOBODY if winner is None else winner

    def shown_totals(self) -> list[float]:
        return _scaled_totals(self.rules, self.totals)

    def is_stalled(self) -> bool:
        return why_stalled(self.rules, self.points_by_round, self.totals) is not None
