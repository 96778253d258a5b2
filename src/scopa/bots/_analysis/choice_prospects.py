"""What each open choice can be expected to bring, and why."""

from dataclasses import replace
from math import hypot
from random import Random

from scopa import Choice, Move, View, certain_points, observe, sample_state
from scopa._core.cards import CLAIM, DECLARE, KEEP, TABLE
from scopa._core.game import certain_total, choose, claim_is_true, declarable, evolve, plays_left
from scopa._core.worth import OUTRIGHT
from scopa.bots._analysis.prospects import Prospect, chance_gap_error
from scopa.bots._analysis.reason import Reason, reason
from scopa.bots._evaluation import Action, Mean, difference

_AHEAD = 0.01  # No other way to a won match is level with claiming it now.
_SHOWN_HAND = 0.5  # In points, an allowance for what showing a hand costs. No search measures it.


def view_after(view: View, choice: Choice) -> View:
    """Apart from the cut, a choice shows its seat nothing new, so any world gives the same view."""
    after = choose(sample_state(view, Random(0)), choice)
    return evolve(observe(after, view.seat), totals=view.totals, round_index=view.round_index)


def with_gaps_between_searches(ranked: dict[Action, Prospect]) -> dict[Action, Prospect]:
    """A choice has a search of its own, so its gap to any other action is measured afresh."""
    (first, best), *others = ranked.items()
    found = {first: replace(best, gap_error=0, chance_gap_error=0)}
    for action, prospect in others:
        if isinstance(first, Move) and isinstance(action, Move):
            found[action] = prospect
        elif first == DECLARE and isinstance(action, Move) and prospect.endings:
            found[action] = _undeclared(prospect, best)
        else:
            found[action] = replace(
                prospect,
                gap_error=hypot(best.margin.error, prospect.margin.error),
                chance_gap_error=hypot(best.chance.error, prospect.chance.error),
            )
    return found


def _undeclared(move: Prospect, declared: Prospect) -> Prospect:
    """Declaring adds sure points to much the same play, so a level's own faults mostly cancel."""
    noise = difference(*([end.margin for end in each.endings] for each in (declared, move))).error
    gap = Mean(declared.margin.value - move.margin.value, hypot(noise, move.gap_error, _SHOWN_HAND))
    return replace(
        move,
        gap_error=gap.error,
        chance_gap_error=chance_gap_error(move.endings, declared.endings, gap.error),
        is_judged=move.is_judged or gap.stands_out(),
    )


def with_claim(view: View, ranked: dict[Action, Prospect]) -> dict[Action, Prospect]:
    """A claim settles the match, so it ranks first or last. Its margin is that of playing on."""
    best, worst = next(iter(ranked.values())), next(reversed(ranked.values()))
    if claim_is_true(view):
        claim = _certain(best, chance=1)
        others = {action: _after_waiving(view, prospect) for action, prospect in ranked.items()}
        return {CLAIM: replace(claim, worth=max(OUTRIGHT, best.worth) + _AHEAD), **others}
    claim = replace(_certain(best, chance=0), chance_gap_error=best.chance.error)
    return {**ranked, CLAIM: replace(claim, worth=min(-OUTRIGHT, worst.worth) - 1)}


def _after_waiving(view: View, prospect: Prospect) -> Prospect:
    """A true claim keeps until the side's next turn, if it has one and no rival can claim first."""
    assert view.totals is not None
    assert view.rules.target is not None
    sides, sure = view.rules.sides, certain_points(view)
    for step in range(1, min(plays_left(view), sides)):
        rival = (view.turn + step) % sides
        if view.totals[rival] + sure[rival] >= view.rules.target:
            return _certain(prospect, chance=0)
    if plays_left(view) > sides:
        return _certain(prospect, chance=1)
    return replace(prospect, chance_gap_error=prospect.chance.error, is_judged=True)


def _certain(prospect: Prospect, chance: float) -> Prospect:
    return replace(prospect, chance=Mean(chance, 0), chance_gap_error=0, is_judged=True)


def reason_for(view: View, choice: Choice) -> Reason:
    if choice == CLAIM:
        kind = "true-claim" if claim_is_true(view) else "false-claim"
        return reason(kind, points=certain_total(view), target=view.rules.target)
    if choice == DECLARE:
        return reason("declares", points=declarable(view, view.hand).points)
    return reason({KEEP: "keeps-cut", TABLE: "tables-cut"}.get(choice, "choice"))


def reason_against(view: View, move: Move, choice: Choice) -> Reason:
    """Why a move ranks below a choice."""
    if choice == DECLARE:
        return reason("undeclared", move=move, points=declarable(view, view.hand).points)
    return reason("unclaimed" if choice == CLAIM else "unchosen", move=move, other=choice)
