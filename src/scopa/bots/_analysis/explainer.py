"""Say why a move ranks where it does.

Two moves were tried in the same worlds, so the gap between them splits into categories. Each
category that pulls the way of the ranking gives a reason: a certain effect of the moves that bears
on it. Only where there is none is the measured difference itself given.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import nan

from scopa import Move, View, tally
from scopa.bots._analysis.causes import Causes
from scopa.bots._analysis.prospects import Prospect
from scopa.bots._analysis.reason import Reason, reason
from scopa.bots._evaluation import Mean, difference

_MAX_CATEGORIES = 3
_ABOUT_EQUAL, _SMALLEST_GAP = 0.1, 0.03  # In points: for two moves, and for one category.
_SMALLEST_CHANCE_GAP = 0.02
_LAST_CAPTURE_GAP = 0.5  # The last capture is worth a word if it changes hands this often.


class Explainer:
    """Gives the reasons for the hints of one view, from its prospects, best first."""

    def __init__(self, view: View, ranked: Mapping[Move, Prospect]) -> None:
        self._view, self._prospects, self._order = view, ranked, list(ranked)
        self._names = [category.name for category in tally(view).categories]
        self._causes = Causes(view)

    def reasons(self, move: Move) -> tuple[Reason, ...]:
        if len(self._order) == 1:
            return (reason("only-move", move=move), *self._own_sweep(move))
        better, worse = self._order[0], self._order[1] if move == self._order[0] else move
        if not self._prospects[move].endings:
            return (reason("too-many"),)
        if not self._prospects[worse].endings:
            return (reason("gains-most", move=move), *self._own_sweep(move))
        found = [*self._own_sweep(move), *self._comparison(better, worse)]
        return tuple(dict.fromkeys(found))

    def _own_sweep(self, move: Move) -> list[Reason]:
        return [reason("sweeps", move=move)] if self._causes.effects(move).sweeps else []

    def _comparison(self, better: Move, worse: Move) -> list[Reason]:
        ours, theirs = self._prospects[better], self._prospects[worse]
        gap = Mean(ours.margin.value - theirs.margin.value, theirs.gap_error)
        pair = {"move": better, "other": worse}
        doubts = [] if theirs.is_judged else [reason("not-judged")]
        if gap.value < _ABOUT_EQUAL and (theirs.is_judged or gap.value < 0):
            if ours.chance.value - theirs.chance.value >= _SMALLEST_CHANCE_GAP:
                chances = {"chance": ours.chance.value, "other_chance": theirs.chance.value}
                return [reason("match", **pair, **chances), *doubts]
            if gap.value <= -_ABOUT_EQUAL:
                return doubts or [reason("equal-for-match", **pair)]
            return doubts or [reason("equal-solved" if ours.exact else "equal", **pair)]
        if not doubts and not gap.stands_out(1):
            doubts = [reason("too-close", **pair)]
        found = self._certain_causes(better, worse)
        if not found and theirs.is_judged:
            found = self._measured(better, worse, gap.value)
        return [*found, *doubts]

    def _certain_causes(self, better: Move, worse: Move) -> list[Reason]:
        more, less = (worse, better) if self._view.rules.end.lowest_wins else (better, worse)
        by_category = (
            self._causes.in_category(name, more, less) for name, _ in self._leads(better, worse)
        )
        found = [
            each for some in islice(filter(None, by_category), _MAX_CATEGORIES) for each in some
        ]
        return [*found, *self._last_capture(more, less)] or self._causes.in_general(more, less)

    def _leads(self, better: Move, worse: Move) -> list[tuple[str, float]]:
        """The categories in which the better move is ahead, by the most first."""
        ours, theirs = self._prospects[better], self._prospects[worse]
        leads = []
        for place, name in enumerate(self._names):
            lead = difference(
                [ending.by_category[place] for ending in ours.endings],
                [ending.by_category[place] for ending in theirs.endings],
            )
            if lead.value >= _SMALLEST_GAP and (ours.exact or lead.stands_out(1)):
                leads.append((name, lead.value))
        return sorted(leads, key=lambda lead: -lead[1])

    def _measured(self, better: Move, worse: Move, gap: float) -> list[Reason]:
        pair = {"move": better, "other": worse}
        leads = self._leads(better, worse)[:_MAX_CATEGORIES]
        if self._prospects[better].exact and leads:
            return [reason("category-solved", **pair, category=name) for name, _ in leads]
        if leads and leads[0][1] >= _ABOUT_EQUAL:
            return [reason("category-gap", **pair, category=leads[0][0], gap=leads[0][1])]
        return [reason("margin-gap", **pair, gap=gap)]

    def _last_capture(self, more: Move, less: Move) -> Iterator[Reason]:
        """The leftovers count in several categories at once, so they get a word of their own."""
        gap = _last_captures(self._prospects[more]) - _last_captures(self._prospects[less])
        if self._view.rules.last_play.leftovers == "last-capturer" and gap >= _LAST_CAPTURE_GAP:
            yield reason("last-capture", move=more, other=less)


def _last_captures(prospect: Prospect) -> float:
    """How often the side captured last, or NaN if some round was not played that far."""
    if any(ending.took_last is None for ending in prospect.endings):
        return nan
    return sum(1 for ending in prospect.endings if ending.took_last) / len(prospect.endings)
