"""How `hard`, `expert` and `master` answer the choices that are open."""

from random import Random
from statistics import fmean

from scopa import Choice, RoundState, View, choices, legal_moves, observe, sample_state, tally
from scopa._core.cards import CLAIM, KEEP, TABLE
from scopa._core.checks import require_type
from scopa._core.game import card_moves, choose, claim_is_true
from scopa._core.rules import margin_of
from scopa._core.worth import worth_under
from scopa.bots._evaluation import LOOKAHEAD_WORK, POINT, Budget, Lookahead, is_crowded


def sensible_choice(view: View, rng: Random) -> Choice | None:
    """Claim a match that is certain, keep a good cut, and weigh any other choice by one reply."""
    open_now = choices(require_type(view, View, "view"))
    if CLAIM in open_now and claim_is_true(view):
        return CLAIM
    others = [choice for choice in open_now if choice != CLAIM]
    if not others:
        return None
    if view.phase == "cut":
        worths = worth_under(view.rules).cards
        return KEEP if worths[min(view.hand).index] >= fmean(worths) else TABLE
    world = sample_state(view, require_type(rng, Random, "rng"))
    # Playing on comes first, so that a choice is made only if it gains something.
    outcomes: dict[Choice | None, RoundState] = {None: world} if legal_moves(view) else {}
    outcomes |= {choice: choose(world, choice) for choice in others}
    return max(outcomes, key=lambda choice: _promise(outcomes[choice]))


def _promise(state: RoundState) -> float:
    """The margin so far, and the value of the best move, in card worths."""
    rules, values = state.rules, {}
    if not is_crowded(state):
        lookahead = Lookahead(observe(state, state.turn), Budget(LOOKAHEAD_WORK))
        values = lookahead.values(state, card_moves(state))
    margin = margin_of(rules, tally(state).points, state.turn % rules.sides)
    return POINT * margin + max(values.values(), default=0)
