"""Exact prospects, where every card is known."""

from collections.abc import Callable, Mapping, Sequence
from math import factorial, prod
from typing import TypeAlias

from scopa import RoundState, View, legal_moves, tally
from scopa._core.rules import offers_of
from scopa.bots._analysis.ending import Ending, ending_of
from scopa.bots._analysis.prospects import Prospect
from scopa.bots._evaluation import (
    SOLVER_WORK,
    Action,
    Budget,
    Mean,
    OverBudget,
    Utility,
    is_crowded,
    is_predictable,
    open_ending,
    solve,
)

Ends: TypeAlias = Callable[[bool], Mapping[Action, RoundState]]
"""Where best play ends after each action: for the match if true, and else for the margin."""

_POSITIONS, _WORK = 25_000_000, 1_500_000  # The budgets of `bots.solve`: compiled, and in Python.
_HOPELESS = 100  # No search is begun whose least tree is this many times its budget.


def by_solver(
    view: View, level: str, effort: float, opponent: str | None
) -> dict[Action, Prospect]:
    """Those of the moves, if the view hides nothing and the ending is small. Otherwise none."""
    is_greedy = is_predictable(opponent)
    try:
        if level == "master" and _has_only_moves(view):
            from scopa.bots import _master

            if world := open_ending(view, _master.EXACT_CARDS):
                positions = 2 * _master.exact_positions(effort)  # The lines cost as much again.
                return _prospects(view, _compiled(view, world, positions, is_greedy=is_greedy))
        elif world := open_ending(view):
            ends = _in_python(view, world, legal_moves(view), SOLVER_WORK, is_greedy=is_greedy)
            return _prospects(view, ends)
    except OverBudget:
        pass
    return {}


def with_open_hands(
    view: View, world: RoundState, actions: Sequence[Action], level: str, effort: float
) -> dict[Action, Prospect]:
    """Those of some actions from the mover's view of a world. It may raise `OverBudget`."""
    is_compiled = level == "master" and _has_only_moves(view) and not is_crowded(view)
    budget = int(effort * (_POSITIONS if is_compiled else _WORK))
    if _least_tree(view) > _HOPELESS * budget:
        raise OverBudget
    if is_compiled:
        return _prospects(view, _compiled(view, world, budget))
    return _prospects(view, _in_python(view, world, actions, budget))


def _has_only_moves(view: View) -> bool:
    """The compiled solver makes no choices."""
    return view.phase == "play" and not offers_of(view.rules).declare


def _least_tree(view: View) -> float:
    """Alpha-beta tries every card of one side in this deal, and at best just one of the other's."""
    return float(prod(map(factorial, view.hand_sizes)) ** 0.5)


def _compiled(view: View, world: RoundState, positions: int, *, is_greedy: bool = False) -> Ends:
    from scopa.bots import _master

    def ends(for_match: bool) -> dict[Action, RoundState]:
        match = view if for_match else None
        return dict(_master.best_lines(world, positions, match, rival_is_greedy=is_greedy).items())

    return ends


def _in_python(
    view: View, world: RoundState, actions: Sequence[Action], work: int, *, is_greedy: bool = False
) -> Ends:
    def ends(for_match: bool) -> dict[Action, RoundState]:
        measure = Utility(view) if for_match else Utility(view).margin
        lines = solve(world, actions, measure, Budget(work), rival_is_greedy=is_greedy)
        return {action: line.end for action, line in lines.items()}

    return ends


def _prospects(view: View, ends: Ends) -> dict[Action, Prospect]:
    """The margin and the match are solved apart, where best play for them may differ."""
    utility = Utility(view)
    for_points = ends(False)
    for_match = ends(True) if utility.is_more_than_margin else for_points

    def ending(end: RoundState) -> Ending:
        return ending_of(view, utility, tally(end), end, end.last_capturer)

    def prospect(end: RoundState, match: Ending) -> Prospect:
        points = ending(end)
        return Prospect(
            worth=match.utility,
            margin=Mean(points.margin, 0),
            gap_error=0,
            chance=Mean(match.chance, 0),
            exact=True,
            endings=[points],
            line=end.history[len(view.history) :],
        )

    return {action: prospect(end, ending(for_match[action])) for action, end in for_points.items()}
