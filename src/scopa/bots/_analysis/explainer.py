"""Say why a move ranks where it does.

Two moves were tried in the same worlds, so the gap between them splits into categories. Each
category that pulls the way of the ranking gives a cause: a certain effect of the moves that bears
on it. So does each maxim that agrees with the ranking. Only where there is no cause is the
measured difference itself given. A cause has a sentence for each of the two moves.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from math import nan

from scopa import Move, RoundState, View, tally
from scopa.bots._analysis.causes import in_category, in_general, never_left_unsaid
from scopa.bots._analysis.effects import Effects
from scopa.bots._analysis.maxims import SCOPONE_MAXIMS
from scopa.bots._analysis.prospects import Prospect
from scopa.bots._analysis.reason import Cause, Reason, reason
from scopa.bots._evaluation import difference, is_scopone

MOST_REASONS = 3
ABOUT_EQUAL, _SMALLEST_GAP = 0.1, 0.03  # In points: for two moves, and for one category.
_SMALLEST_CHANCE_GAP = 0.02
_LAST_CAPTURE_GAP = 0.5  # The last capture is worth a word if it changes hands this often.


def idea_of(move: Move) -> tuple[int, list[int], int | None]:
    """A move without its suits."""
    return move.card.rank, [card.rank for card in move.captures], move.wild


class Explainer:
    """Gives the reasons for the hints of one view, from its prospects, best first."""

    def __init__(
        self, view: View, ranked: Mapping[Move, Prospect], world: RoundState | None = None
    ) -> None:
        self._view, self._prospects, self._order = view, ranked, list(ranked)
        self._names = [category.name for category in tally(view).categories]
        self._effects = cache(lambda move: Effects(view, move, world))
        self._causes = cache(self._find_causes)  # Each serves the best move and the worse one.

    def reasons(self, move: Move) -> tuple[Reason, ...]:
        if not self._prospects[move].endings:
            return (reason("too-many", move=move),)
        found, caveats = self._for_best(move) if move == self._order[0] else self._for_other(move)
        found = list(dict.fromkeys([*never_left_unsaid(self._view, self._effects(move)), *found]))
        return (*found[: MOST_REASONS - len(caveats)], *caveats)

    def _for_best(self, best: Move) -> tuple[list[Reason], list[Reason]]:
        """Against the best move that is really worse, or the next one if that shows no cause."""
        others = [move for move in self._order[1:] if self._prospects[move].endings]
        if not others:
            return [reason("gains-most" if self._order[1:] else "only-move", move=best)], []
        is_judged = self._prospects[best].is_judged
        caveats = [] if is_judged else [reason("not-judged", move=best)]
        worse = [move for move in others if not self._is_level(move)]
        if not worse:
            return [], caveats or [reason("all-equal", move=best)]
        other = next((move for move in worse if self._causes(move)), worse[0])
        level = [move for move in others if move not in worse and idea_of(move) != idea_of(best)]
        if level and is_judged:
            caveats = [self._as_good_as(best, level[0])]
        elif is_judged and self._is_too_close(other):
            caveats = [reason("too-close", move=best, other=other)]
        return [cause.better for cause in self._causes(other) or self._measured(other)], caveats

    def _for_other(self, move: Move) -> tuple[list[Reason], list[Reason]]:
        best, is_judged = self._order[0], self._prospects[move].is_judged
        if self._is_level(move) and idea_of(move) == idea_of(best):
            return [], [reason("same", move=move, other=best)]
        if self._is_level(move) and is_judged:
            return [], [self._as_good_as(move, best)]
        is_sure = is_judged and not self._is_too_close(move)
        caveats = [] if is_sure else [reason("may-be-level", move=move, other=best)]
        causes = [] if self._is_level(move) else self._causes(move) or self._measured(move)
        return [cause.worse for cause in causes], caveats

    def _gap(self, move: Move) -> float:
        return self._prospects[self._order[0]].margin.value - self._prospects[move].margin.value

    def _chance_gap(self, move: Move) -> float:
        return self._prospects[self._order[0]].chance.value - self._prospects[move].chance.value

    def _is_level(self, move: Move) -> bool:
        return self._gap(move) < ABOUT_EQUAL and self._chance_gap(move) < _SMALLEST_CHANCE_GAP

    def _is_too_close(self, move: Move) -> bool:
        return ABOUT_EQUAL <= self._gap(move) <= self._prospects[move].gap_error

    def _as_good_as(self, move: Move, other: Move) -> Reason:
        kind = "equal-solved" if self._prospects[move].exact else "equal"
        differ = abs(self._gap(move) - self._gap(other)) >= ABOUT_EQUAL
        return reason("equal-for-match" if differ else kind, move=move, other=other)

    def _find_causes(self, worse: Move) -> list[Cause]:
        """Why the best move is better than another, the weightiest first."""
        view, best = self._view, self._order[0]
        if self._gap(worse) < ABOUT_EQUAL:  # It is better for the match alone.
            ours, theirs = (self._prospects[move].chance.value for move in (best, worse))
            return [
                Cause(
                    reason("match", move=best, other=worse, chance=ours, other_chance=theirs),
                    reason("match", move=worse, other=best, chance=theirs, other_chance=ours),
                )
            ]
        is_reversed = view.rules.end.lowest_wins
        more, less = map(self._effects, (worse, best) if is_reversed else (best, worse))
        by_category = (in_category(view, name, more, less) for name, _ in self._leads(worse))
        found = [*filter(None, by_category), *self._last_capture(more.move, less.move)]
        found.sort(key=lambda cause: cause.better.kind not in ("sweeps", "secures"))  # Sure points.
        if is_scopone(view.rules):
            found[1:1] = filter(None, (maxim(view, more, less) for maxim in SCOPONE_MAXIMS))
        found = found or list(filter(None, [in_general(more, less)]))
        return [Cause(cause.worse, cause.better) for cause in found] if is_reversed else found

    def _leads(self, worse: Move) -> list[tuple[str, float]]:
        """The categories in which the best move is ahead, by the most first."""
        ours, theirs = self._prospects[self._order[0]], self._prospects[worse]
        leads = []
        for place, name in enumerate(self._names):
            lead = difference(
                [ending.by_category[place] for ending in ours.endings],
                [ending.by_category[place] for ending in theirs.endings],
            )
            if lead.value >= _SMALLEST_GAP and (ours.exact or lead.stands_out(1)):
                leads.append((name, lead.value))
        return sorted(leads, key=lambda lead: -lead[1])

    def _measured(self, worse: Move) -> list[Cause]:
        best, leads = self._order[0], self._leads(worse)

        def cause(gains: str, loses: str, **facts: object) -> Cause:
            gain = reason(gains, move=best, other=worse, **facts)
            return Cause(gain, reason(loses, move=worse, other=best, **facts))

        if not self._prospects[best].is_judged:
            return []
        if self._prospects[best].exact and leads:
            return [cause("category-solved", "category-lost", category=name) for name, _ in leads]
        if leads and leads[0][1] >= ABOUT_EQUAL:
            return [cause("category-gap", "category-loss", category=leads[0][0], gap=leads[0][1])]
        return [cause("margin-gap", "margin-loss", gap=self._gap(worse))]

    def _last_capture(self, more: Move, less: Move) -> Iterator[Cause]:
        """The leftovers count in several categories at once, so they get a word of their own."""
        gap = last_captures(self._prospects[more]) - last_captures(self._prospects[less])
        if self._view.rules.last_play.leftovers == "last-capturer" and gap >= _LAST_CAPTURE_GAP:
            keeps = reason("last-capture", move=more, other=less)
            yield Cause(keeps, reason("loses-last-capture", move=less, other=more))


def last_captures(prospect: Prospect) -> float:
    """How often the side captured last, or NaN if some round was not played that far."""
    if any(ending.took_last is None for ending in prospect.endings):
        return nan
    return sum(1 for ending in prospect.endings if ending.took_last) / len(prospect.endings)
