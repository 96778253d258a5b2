"""The utility of a round's result: its margin early in a match, the chance of the match later."""

from operator import add

from scopa import RoundScore, RoundState, View
from scopa._core.game import match_winner, next_dealer
from scopa._core.plugins import BUILT_IN, asks_for_facts
from scopa._core.rules import margin_of
from scopa._core.worth import OUTRIGHT
from scopa.bots._evaluation.equity import win_chance

_MATCH_POINT = 6  # This close to the target, the round may end the match.
_TIE_BREAK = 0.01  # Between equal chances of the match, a point of margin counts for this.


class Utility:
    """Values the ends of a round for the side that is to play in a view.

    Attributes:
        side: That side.
        match_in_play: Whether to play for the match rather than for points.
        is_more_than_margin: Whether some result may be worth other than its margin.
    """

    def __init__(self, view: View) -> None:
        rules = self._rules = view.rules
        self._totals, self._next_dealer = view.totals, next_dealer(rules, view.dealer)
        self._asks_for_facts = asks_for_facts(rules.end, "winner")
        self.side = view.turn % rules.sides
        self.match_in_play = view.totals is not None and (
            rules.target is None
            or max(view.totals) + max(view.scopas) >= rules.target - _MATCH_POINT
        )
        may_win_outright = any(
            type(part) not in BUILT_IN or getattr(part, "wins_match", False)
            for part in rules.scoring
        )
        self.is_more_than_margin = self.match_in_play or (
            view.totals is not None and may_win_outright
        )

    def margin(self, score: RoundScore, state: RoundState | View) -> float:
        """The round's margin, whatever the match."""
        return margin_of(self._rules, score.points, self.side)

    def chance(self, score: RoundScore, state: RoundState | View) -> float:
        """The chance of the match. The view must be of one."""
        assert self._totals is not None
        totals = tuple(map(add, self._totals, score.points))
        winner = score.outright_winner
        if self._asks_for_facts and state.is_over:
            winner = match_winner(state, score, totals)
        if winner is not None:
            return float(winner == self.side)
        return win_chance(self._rules, totals, self.side, self._next_dealer)

    def __call__(self, score: RoundScore, state: RoundState | View) -> float:
        """The margin or, with the match in play, from -10 for a lost one to 10 for a won one."""
        if self._totals is not None and score.outright_winner is not None:
            return OUTRIGHT if score.outright_winner == self.side else -OUTRIGHT
        margin = self.margin(score, state)
        if not self.match_in_play:
            return margin
        return OUTRIGHT * (2 * self.chance(score, state) - 1) + _TIE_BREAK * margin
