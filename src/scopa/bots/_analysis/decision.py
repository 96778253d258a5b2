"""The verdict on one play or choice."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from scopa import Move, View
from scopa._core.cards import CLAIM, the_cards
from scopa._core.checks import not_constructed_by_users
from scopa._core.words import capitalised, number_text, percent_text, say
from scopa.bots._analysis.chart import mark_names
from scopa.bots._analysis.hint import Hint
from scopa.bots._analysis.prospects import Prospect
from scopa.bots._analysis.reason import move_name
from scopa.bots._evaluation import Action, Mean, Utility

Mark: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]

_LEAST_LOSS: dict[Mark, float] = {"blunder": 1.0, "mistake": 0.5, "inaccuracy": 0.2}
_CHANCE_PER_POINT = 0.1  # About what a point is worth in a level match of Scopa.
_ERRORS = 1.64  # A loss is 95% sure to be no more than this many standard errors too high.


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Decision:
    """One play or choice that was not forced, judged on what its player knew.

    Attributes:
        view: What the player saw.
        round_index: Which round of the game it was in, from 0.
        played: The move that was made. Under rules with choices, it and `best` may be a `Choice`.
        best: The move that the hints rank first, or the move made if it is level with that.
        loss: The points of expected margin that were given up. It is never negative.
        error: The standard error of that loss.
        chance_loss: Near the end of a match, or where a claim was made or missed, the chance of
            winning it that was given up. Otherwise `None`.
        mark: `"inaccuracy"` from a loss of 0.2 points, `"mistake"` from 0.5 and `"blunder"` from 1.
            Where there is a `chance_loss`, that decides instead, from 0.02, 0.05 and 0.1. A mark
            is given only if at least half of its loss is nearly certain, except that a false claim
            which gave up any chance is a blunder. Otherwise `None`.
        is_judged: Whether the level understands this position well enough to mark a play. If not,
            `best` and `loss` are only guesses.
        win_chance: The chance of the match after the move made, or `None` in a lone round.
        reasons: Why the move made ranks where it does, in the language that was in force.
        hints: Every legal move and open choice, best first.

    Examples:
        >>> from scopa import bots
        >>> state = scopa.position(hands=["7H KS", "2C 3C"], table="7D 7S QH", rest="stock",
        ...                        last_capturer=1)
        >>> decision = bots.review(scopa.apply(state, scopa.Move("KS")), 0)[0]
        >>> decision.played, decision.best
        (Move.parse('KS'), Move.parse('7Hx7D'))
    """

    view: View
    round_index: int
    played: Move | Any  # As `Hint.move`.
    best: Move | Any
    loss: float
    error: float
    chance_loss: float | None
    mark: Mark | None
    is_judged: bool
    win_chance: float | None
    reasons: tuple[str, ...]
    hints: tuple[Hint, ...]

    @property
    def label(self) -> str | None:
        """The mark as a word for the player, in the language that is in force now."""
        return None if self.mark is None else mark_names()[self.mark]

    def explain(self) -> str:
        """The reasons, worded in the language that is in force now.

        Returns:
            One sentence to a line.
        """
        return next(hint for hint in self.hints if hint.move == self.played).explain()


def judge(
    round_index: int, played: Action, ranked: Mapping[Action, Prospect], hints: tuple[Hint, ...]
) -> Decision:
    made = next(hint for hint in hints if hint.move == played)
    # Where several moves share the first place, the one made is the best.
    best = made if made.worth == hints[0].worth else hints[0]
    view, prospect = made._view, ranked[played]
    loss = in_points = Mean(max(best.margin - made.margin, 0.0), made.gap_error)
    chance_loss = None
    if Utility(view).match_in_play or CLAIM in (played, best.move):
        chance_loss = max(ranked[best.move].chance.value - prospect.chance.value, 0.0)
        error = prospect.chance_gap_error
        in_points = Mean(chance_loss / _CHANCE_PER_POINT, error / _CHANCE_PER_POINT)
    mark = _mark(in_points) if prospect.is_judged else None
    return Decision(
        view=view,
        round_index=round_index,
        played=played,
        best=best.move,
        loss=loss.value,
        error=loss.error,
        chance_loss=chance_loss,
        mark="blunder" if played == CLAIM and chance_loss else mark,
        is_judged=prospect.is_judged,
        win_chance=made.win_chance,
        reasons=made.reasons,
        hints=hints,
    )


def _mark(loss: Mean) -> Mark | None:
    surely_lost = loss.value - _ERRORS * loss.error
    for mark, least in _LEAST_LOSS.items():
        if loss.value >= least and surely_lost >= least / 2:
            return mark
    return None


def verdict(decision: Decision) -> str:
    """What was wrong with a marked play, in a sentence or two."""
    played, best = (move_name(move, decision.view) for move in (decision.played, decision.best))
    facts = {"label": decision.label, "move": capitalised(played), "other": best}
    if decision.chance_loss is not None:
        return say(
            "{label}. {move} gives up {chance} of the chance of the match, and {other} is better.",
            chance=percent_text(decision.chance_loss),
            **facts,
        )
    loss = number_text(decision.loss, ".1f")
    return say(
        "{label}. {move} gives up about {loss} points, and {other} is better.", loss=loss, **facts
    )


def position_text(decision: Decision) -> str:
    view = decision.view
    hand, table = (the_cards(cards, view.rules.style) for cards in (view.hand, view.table))
    return say("Hand: {hand}. Table: {table}.", hand=hand, table=table or "-")
