"""Say why a move ranks where it does.

Two moves were tried in the same worlds, so the gap between them splits into categories. Each
category that clearly pulls the way of the ranking gives one sentence: a certain effect of the moves
that bears on it, or failing that, the measured difference itself.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import nan

from scopa._cards import Move, move_text
from scopa._game import View, tally
from scopa._words import printable, say
from scopa.bots._analysis.causes import Causes
from scopa.bots._analysis.prospects import Prospect
from scopa.bots._evaluation import Mean, difference

_MAX_CATEGORIES = 3
_SMALLEST_GAP = 0.05  # In points. Anything less would read as 0.0.
_SMALLEST_CHANCE_GAP = 0.02
_LAST_CAPTURE_GAP = 0.5  # The last capture is worth a word if it changes hands this often.


class Explainer:
    """Gives the reasons for the hints of one view, from its prospects, best first."""

    def __init__(self, view: View, ranked: Mapping[Move, Prospect]) -> None:
        self._view, self._prospects, self._style = view, ranked, view.rules.style
        self._order = list(ranked)
        self._explained = {move for move, prospect in ranked.items() if prospect.endings}
        self._titles = {line.category.name: printable(line.title) for line in tally(view).lines()}
        self._causes = Causes(view)
        self._unexplained = (say("There are too many moves to look into this one."),)

    def reasons(self, move: Move) -> tuple[str, ...]:
        if len(self._order) == 1:
            return (say("It is the only legal move."),)
        first, second = self._order[:2]
        other = second if move == first else first
        if move not in self._explained:
            return self._unexplained
        if other not in self._explained:
            return (say("Of the many moves, it gains the most at once."),)
        sentences = [
            *self._on_the_match(move, other),
            *islice(self._on_the_categories(move, other, ahead=move == first), _MAX_CATEGORIES),
            *self._on_the_last_capture(move, other, ahead=move == first),
        ]
        if not sentences or self._gap(move, other) is None:
            sentences.append(self._on_the_whole(move, other))
        return tuple(dict.fromkeys(sentences))

    def _gap(self, move: Move, other: Move) -> float | None:
        """How far the margin is above the other's, if that is more than noise."""
        ours, theirs = self._prospects[move], self._prospects[other]
        gap = Mean(ours.margin.value - theirs.margin.value, max(ours.gap_error, theirs.gap_error))
        return gap.value if gap.stands_out() and abs(gap.value) >= _SMALLEST_GAP else None

    def _on_the_whole(self, move: Move, other: Move) -> str:
        gap, name = self._gap(move, other), move_text(other, self._style)
        if gap is None and self._prospects[move].exact:
            return say("With best play, it ends the round on the same margin as {move}.", move=name)
        if gap is None:
            return say("In points, it is too close to {move} to call.", move=name)
        facts = {"points": f"{abs(gap):.1f}", "move": name}
        if gap > 0:
            return say("In all, it is about {points} points better than {move}.", **facts)
        return say("In all, it is about {points} points worse than {move}.", **facts)

    def _on_the_match(self, move: Move, other: Move) -> Iterator[str]:
        """Needed only where the chance of the match, and not the margin, made the ranking."""
        ours, theirs = self._prospects[move], self._prospects[other]
        chance_gap = ours.chance.value - theirs.chance.value
        margin_agrees = chance_gap * (self._gap(move, other) or 0) > 0
        ranking_agrees = chance_gap * (ours.worth - theirs.worth) > 0
        if abs(chance_gap) >= _SMALLEST_CHANCE_GAP and ranking_agrees and not margin_agrees:
            yield say(
                "It has a chance of {ours} to win the match, against {theirs} for {move}.",
                ours=f"{ours.chance.value:.0%}",
                theirs=f"{theirs.chance.value:.0%}",
                move=move_text(other, self._style),
            )

    def _on_the_categories(self, move: Move, other: Move, ahead: bool) -> Iterator[str]:
        ours, theirs = self._prospects[move], self._prospects[other]
        gaps = {
            name: difference(
                [ending.by_category[place] for ending in ours.endings],
                [ending.by_category[place] for ending in theirs.endings],
            )
            for place, name in enumerate(self._titles)
        }
        # Where the moves clearly differ in all, less proof is needed to name a certain effect.
        errors = 2 if self._gap(move, other) is None else 1
        for name, gap in sorted(gaps.items(), key=lambda item: -abs(item[1].value)):
            agrees = abs(gap.value) >= _SMALLEST_GAP and (gap.value > 0) == ahead
            if agrees and (ours.exact or gap.stands_out(errors)):
                if cause := self._causes.find(name, self._titles[name], move, other, ahead):
                    yield cause
                elif ours.exact or gap.stands_out():
                    yield self._measured(name, gap.value, ours.exact, other)

    def _measured(self, name: str, gap: float, exact: bool, other: Move) -> str:
        facts = {"category": self._titles[name], "move": move_text(other, self._style)}
        if exact and gap > 0:
            return say("With best play, it does better than {move} on {category}.", **facts)
        if exact:
            return say("With best play, it does worse than {move} on {category}.", **facts)
        facts["points"] = f"{abs(gap):.1f}"
        if gap > 0:
            return say("On {category}, it is about {points} points better than {move}.", **facts)
        return say("On {category}, it is about {points} points worse than {move}.", **facts)

    def _on_the_last_capture(self, move: Move, other: Move, ahead: bool) -> Iterator[str]:
        """The leftovers count in several categories at once, so they get a word of their own."""
        rules, ours, theirs = self._view.rules, self._prospects[move], self._prospects[other]
        if rules.last_play.leftovers != "last-capturer" or self._gap(move, other) is None:
            return
        gap = _last_captures(ours) - _last_captures(theirs)
        scores_more = ahead != rules.end.lowest_wins
        name = move_text(other, self._style)
        if scores_more and gap >= _LAST_CAPTURE_GAP:
            yield say("It is likelier than {move} to keep the last capture.", move=name)
        elif not scores_more and gap <= -_LAST_CAPTURE_GAP:
            yield say("It is likelier than {move} to give up the last capture.", move=name)


def _last_captures(prospect: Prospect) -> float:
    """How often the side captured last, or NaN if some round was not played that far."""
    if any(ending.took_last is None for ending in prospect.endings):
        return nan
    return sum(1 for ending in prospect.endings if ending.took_last) / len(prospect.endings)
