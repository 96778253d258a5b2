"""Hints: the legal moves ranked, with what to expect from each and why."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from scopa import Move, Rules, View, choices, legal_moves
from scopa._core.cards import CLAIM, KEEP
from scopa._core.checks import not_constructed_by_users, require_amount, require_type
from scopa.bots._analysis.choice_prospects import (
    reason_for,
    view_after,
    with_claim,
    with_gaps_between_searches,
)
from scopa.bots._analysis.explainer import Explainer
from scopa.bots._analysis.level import level_for
from scopa.bots._analysis.prospects import (
    Action,
    Prospect,
    at_the_cut,
    by_expert,
    by_master,
    by_solver,
)
from scopa.bots._analysis.reason import Reason
from scopa.bots._evaluation import ITERATIONS, MAX_EFFORT, require_opponent


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Hint:
    """A legal move or an open choice, and what to expect from it.

    Each error is a standard error. It covers the noise of the search, and also how far that level
    was measured to stray from a long search in such positions.

    Attributes:
        move: The move. Under rules with choices, it may be a `Choice`.
        worth: What the hints are ranked by. It is the margin in points that the round is expected
            to end with. Near the end of a match it runs from about -10, a sure loss of the match,
            to 10, a sure win.
        margin: The margin that the round is expected to end with, always in points.
        error: The error of `margin`.
        gap_error: The error of the gap between this margin and the first hint's. Use it to
            compare moves.
        exact: Whether the rest of the round was solved, so that `margin` is what best play gives.
        win_chance: The chance of winning the match, or `None` in a round played by itself.
        win_chance_error: Its error, or `None` likewise.
        reasons: Sentences on why the move ranks where it does, the weightiest first, in the
            language that was in force when the hint was made. The first hint is compared with the
            second, and every other with the first.

    Examples:
        >>> from scopa import bots
        >>> first, *_, last = bots.hints(scopa.observe(scopa.new_match(seed=7), 0))
        >>> first.worth >= last.worth, first.exact
        (True, False)
    """

    move: Move | Any  # Not `Choice`, so that code for rules with none need not allow for it.
    worth: float
    margin: float
    error: float
    gap_error: float
    exact: bool
    win_chance: float | None
    win_chance_error: float | None
    reasons: tuple[str, ...]
    _view: View = field(repr=False, compare=False)
    _reasons: tuple[Reason, ...] = field(repr=False, compare=False)

    def explain(self) -> str:
        """The reasons, worded in the language that is in force now.

        Returns:
            One sentence to a line.
        """
        return "\n".join(each.text(self._view) for each in self._reasons)

    def to_json(self) -> str:
        """The hint, for a front end.

        Returns:
            A JSON object with the attributes. Each of its `reasons` has a `kind`, its `facts`,
                and its `text` in the language that is in force now.
        """
        return json.dumps(hint_data(self))


def hint_data(hint: Hint) -> dict[str, Any]:
    data = {each.name: getattr(hint, each.name) for each in fields(hint) if each.repr}
    reasons = [each.as_data(hint._view) for each in hint._reasons]
    return data | {"move": str(hint.move), "reasons": reasons}


def hints(
    view: View,
    *,
    level: str | None = None,
    effort: float = 1.0,
    opponent: str | None = None,
) -> tuple[Hint, ...]:
    """The legal moves and the open choices, best first. The same call gives the same hints.

    Args:
        view: The player's view.
        level: `"expert"`, which takes any rules, or `"master"`, which needs the extra `fast` and
            rules that it plays. By default, the master wherever it can serve.
        effort: How much to search, as a multiple of the usual amount, at most 1,000.
        opponent: One of `names()`, to rank the moves against rivals of that level.

    Returns:
        A hint for each. A choice is valued by the best play that can follow it, and the cut by the
            expert at either level. There are none when it is not that seat's turn.

    Raises:
        ScopaError: There is no such level, or the effort is not a positive number within its limit.
        RulesError: The master does not play these rules.
        ModuleNotFoundError: `"master"` was asked for without the extra `fast`.

    Examples:
        >>> from scopa import bots
        >>> state = scopa.position(hands=["7H KS", "2C 3C"], table="7D 7S QH", rest="stock",
        ...                        last_capturer=1)
        >>> best = bots.hints(scopa.observe(state, 0))[0]
        >>> best.move
        Move.parse('7Hx7D')
        >>> best.reasons
        (...'Taking the seven of coins with the seven of cups secures Settebello, ...)
    """
    rules = require_type(view, View, "view").rules
    ranked = search_for(rules, level, effort, opponent).everything(view)
    return hints_from(view, ranked) if ranked else ()


class Search(NamedTuple):
    level: str
    effort: float
    opponent: str | None

    @property
    def iterations(self) -> int:
        """The effort, in the expert's playouts."""
        return max(round(ITERATIONS * self.effort), 1)

    def moves(self, view: View) -> dict[Action, Prospect]:
        """The prospects of the moves, best first."""
        if not (moves := legal_moves(view)):
            return {}
        prospects = by_solver(view, self.opponent)
        if prospects is None and self.level == "master":
            prospects = by_master(view, moves, self.effort, self.opponent)
        elif prospects is None:
            prospects = by_expert(view, moves, self.iterations, self.opponent)
        return _ranked(dict(prospects.items()))

    def everything(self, view: View) -> dict[Action, Prospect]:
        """The prospects of the moves and the choices, best first."""
        open_now = choices(view)
        if KEEP in open_now:
            return _ranked(dict(at_the_cut(view, self.iterations).items()))
        found = self.moves(view)
        for choice in open_now:
            if choice != CLAIM:
                found[choice] = next(iter(self.everything(view_after(view, choice)).values()))
        found = _ranked(found)
        if len(open_now) > (CLAIM in open_now):
            found = with_gaps_between_searches(found)
        return with_claim(view, found) if CLAIM in open_now else found


def search_for(
    rules: Rules, level: str | None, effort: float, opponent: str | None = None
) -> Search:
    effort, opponent = require_amount(effort, "effort", MAX_EFFORT), require_opponent(opponent)
    return Search(level_for(rules, level), effort, opponent)


def _ranked(prospects: Mapping[Action, Prospect]) -> dict[Action, Prospect]:
    return dict(sorted(prospects.items(), key=lambda item: -item[1].worth))


def hints_from(view: View, ranked: dict[Action, Prospect]) -> tuple[Hint, ...]:
    moves = {move: prospect for move, prospect in ranked.items() if isinstance(move, Move)}
    explainer, in_match = Explainer(view, moves), view.totals is not None
    first = next(iter(ranked))

    def hint(action: Action, prospect: Prospect) -> Hint:
        why = explainer.reasons(action) if isinstance(action, Move) else (reason_for(view, action),)
        if action != first and not isinstance(first, Move):
            why = tuple(dict.fromkeys([reason_for(view, first), *why]))
        return Hint(
            move=action,
            worth=float(prospect.worth),
            margin=float(prospect.margin.value),
            error=float(prospect.margin.error),
            gap_error=float(prospect.gap_error),
            exact=prospect.exact,
            win_chance=float(prospect.chance.value) if in_match else None,
            win_chance_error=float(prospect.chance.error) if in_match else None,
            reasons=tuple(each.text(view) for each in why),
            _view=view,
            _reasons=why,
        )

    return tuple(hint(action, prospect) for action, prospect in ranked.items())
