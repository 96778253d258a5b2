"""Hints: the legal moves ranked, with what to expect from each and why."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from scopa import (
    MatchState,
    Move,
    Play,
    RoundState,
    Rules,
    RulesError,
    ScopaError,
    View,
    choices,
    legal_moves,
    observe,
)
from scopa._core.cards import CLAIM, KEEP
from scopa._core.checks import not_constructed_by_users, require_amount, require_type
from scopa._core.game import plays_left, require_whole, round_of
from scopa.bots._analysis.choice_prospects import (
    reason_against,
    reason_for,
    view_after,
    with_claim,
    with_gaps_between_searches,
)
from scopa.bots._analysis.explainer import MOST_REASONS, Explainer
from scopa.bots._analysis.level import level_for
from scopa.bots._analysis.prospects import (
    Prospect,
    at_the_cut,
    by_expert,
    by_master,
    with_value,
)
from scopa.bots._analysis.reason import Reason
from scopa.bots._analysis.solved import by_solver, with_open_hands
from scopa.bots._evaluation import ITERATIONS, MAX_EFFORT, Action, OverBudget, require_opponent
from scopa.records import Record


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
        reasons: Up to three sentences on why this move ranks where it does, the weightiest first,
            in the language that was in force when the hint was made. The first hint is compared
            with the best different idea, and every other with the first.
        line: The plays that are expected to follow, starting with this move. If `exact`, it is best
            play for the margin, to the round's end. Otherwise it stays within this deal, and
            another seat's card in it is only a likely one. A choice itself is not in it.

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
    line: tuple[Play, ...]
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
                and its `text` in the language that is in force now. Each play of its `line` has a
                `seat`, a `move`, and whether it `is_guess`.
        """
        return json.dumps(hint_data(self))


def hint_data(hint: Hint) -> dict[str, Any]:
    data = {each.name: getattr(hint, each.name) for each in fields(hint) if each.repr}
    reasons = [each.as_data(hint._view) for each in hint._reasons]
    own = hint._view.seat
    line = [
        {"seat": play.seat, "move": str(play.move), "is_guess": not hint.exact and play.seat != own}
        for play in hint.line
    ]
    return data | {"move": str(hint.move), "reasons": reasons, "line": line}


def hints(
    view: View | Record,
    *,
    level: str | None = None,
    effort: float = 1.0,
    opponent: str | None = None,
) -> tuple[Hint, ...]:
    """The legal moves and the open choices, best first. The same call gives the same hints.

    Args:
        view: The player's view, or a record that has one. The hints of a
            [valued position](../records.md#valued-positions) go by its values.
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
        ('The seven of cups secures Settebello.', ...)
    """
    values = {}
    if isinstance(view, Record) and view.view is not None:
        values, view = view.values, view.view
    view = require_type(view, View, "view")
    ranked = search_for(view.rules, level, effort, opponent).everything(view)
    if values:
        ranked = _ranked({move: with_value(ranked[move], *values[move]) for move in values})
    return hints_from(view, ranked) if ranked else ()


def solve(state: RoundState | MatchState, *, effort: float = 1.0) -> tuple[Hint, ...]:
    """What each move leads to if two sides see every card, the stock's order included.

    With the extra `fast`, and rules that the master plays, it reaches some 24 cards of Scopone and
    whole rounds of Scopa. Otherwise it reaches 12 to 16 cards.

    Args:
        state: A round or a match in which every card's place is known.
        effort: Its budget, as a multiple of the usual one, which is a few seconds. At most 1,000.

    Returns:
        An exact hint for each legal move and open choice, best first. There are none once the round
            is over.

    Raises:
        PositionError: Some cards are unknown.
        RulesError: There are more than two sides.
        ScopaError: The round is too long to solve within the budget.

    Examples:
        >>> from scopa import bots
        >>> state = scopa.new_round(seed=15)
        >>> for _ in range(32):
        ...     state = scopa.apply(state, scopa.legal_moves(state)[0])
        >>> best = bots.solve(state)[0]
        >>> best.exact, len(best.line)
        (True, 4)
    """
    world = require_whole(round_of(state))
    search, view = search_for(world.rules, None, effort), observe(state, world.turn)
    if world.rules.sides > 2:
        raise RulesError(f"only a round between two sides can be solved, not {world.rules.sides}")
    open_now = choices(view)
    actions: list[Action] = [*legal_moves(view), *(each for each in open_now if each != CLAIM)]
    if not actions:
        return ()
    try:
        ranked = _ranked(with_open_hands(view, world, actions, search.level, search.effort))
    except OverBudget:
        raise ScopaError(
            f"{plays_left(view)} cards are too many to solve here at effort={search.effort:g}: "
            "raise the effort, or ask for hints"
        ) from None
    return hints_from(view, with_claim(view, ranked) if CLAIM in open_now else ranked, world)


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
        if solved := by_solver(view, self.level, self.effort, self.opponent):
            return _ranked(solved)
        if self.level == "master":
            prospects = by_master(view, moves, self.effort, self.opponent)
        else:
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


def hints_from(
    view: View, ranked: dict[Action, Prospect], world: RoundState | None = None
) -> tuple[Hint, ...]:
    """With a `world`, the reasons are those of a player who sees it all."""
    moves = {move: prospect for move, prospect in ranked.items() if isinstance(move, Move)}
    explainer, in_match = Explainer(view, moves, world), view.totals is not None
    first = next(iter(ranked))

    def hint(action: Action, prospect: Prospect) -> Hint:
        why = explainer.reasons(action) if isinstance(action, Move) else (reason_for(view, action),)
        if isinstance(action, Move) and not isinstance(first, Move):
            why = (reason_against(view, action, first), *why)[:MOST_REASONS]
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
            line=() if action == CLAIM else prospect.line,
            _view=view,
            _reasons=why,
        )

    return tuple(hint(action, prospect) for action, prospect in ranked.items())
