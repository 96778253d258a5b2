"""Go through a game, and hold each of a seat's choices against the best one."""

import json
from collections.abc import Callable, Iterator
from dataclasses import fields
from itertools import pairwise
from statistics import fmean
from typing import Any, TypeAlias

from scopa import MatchState, RoundState, ScopaError, View, choices, legal_moves, observe, replay
from scopa._core.cards import CLAIM
from scopa._core.checks import not_constructed_by_users, require_int, wrong_type
from scopa._core.game import actions_of, claim_is_true, is_known, round_or_view
from scopa._core.words import number_text, say, say_count
from scopa.bots._analysis.chart import Point, chart
from scopa.bots._analysis.decision import Decision, judge, position_text, verdict
from scopa.bots._analysis.hint import hint_data, hints_from, search_for
from scopa.bots._evaluation import Action
from scopa.records import Record

Game: TypeAlias = RoundState | MatchState | View | Record


@not_constructed_by_users
class Review(tuple[Decision, ...]):
    """A tuple of one seat's decisions, in order.

    Examples:
        >>> from scopa import bots
        >>> players = [bots.get("easy")] * 2
        >>> done = bots.play_round(players, scopa.new_round(seed=1), random.Random(1))
        >>> report = bots.review(done, 0, effort=0.02)
        >>> report.loss_per_decision > 0, report.svg()[:4]
        (True, '<svg')
    """

    __slots__ = ()

    @property
    def loss_per_decision(self) -> float:
        """The mean loss in points, or 0 if every play was forced."""
        return fmean(decision.loss for decision in self) if self else 0.0

    def explain(self) -> str:
        """The whole review as text, in the language that is in force now.

        Returns:
            Each marked play with its position and its reasons, and then the totals.
        """
        paragraphs = [
            "\n".join([_heading(decision), position_text(decision), decision.explain()])
            for decision in self
            if decision.mark is not None
        ]
        return "\n\n".join([*paragraphs, "\n".join(_summary(self))])

    def to_json(self) -> str:
        """The review, for a front end.

        Returns:
            A JSON object with `loss_per_decision` and `decisions`. Each has a `Decision`'s
                attributes, with `hand` and `table` in place of the view. Hints and reasons are as
                in `Hint.to_json`.
        """
        decisions = list(map(_decision_data, self))
        return json.dumps({"loss_per_decision": self.loss_per_decision, "decisions": decisions})

    def svg(self, title: str | None = None, *, width: int = 640) -> str:
        """A picture of the chance of winning through the match, with the marked plays.

        For a round played by itself, it shows the expected margin instead.

        Args:
            title: A heading of your own, such as the player's name.
            width: In pixels, from 300 to 2,000. The labels keep their size.

        Returns:
            A whole SVG document, in the language in force.
        """
        if title is not None and not isinstance(title, str):
            raise wrong_type("title", "text", title)
        in_match = all(decision.win_chance is not None for decision in self)
        if title is None:
            title = say("Chance of winning the match") if in_match else say("Expected margin")
        width = require_int(width, "width", 300, 2000)
        return chart(list(map(_point, self)), title, is_chance=in_match, width=width)

    def _repr_svg_(self) -> str:
        return self.svg()


def review(
    game: Game,
    seat: int,
    *,
    level: str | None = None,
    effort: float = 1.0,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Hold each of a seat's plays and choices against the best, by `hints` on the view it had.

    Args:
        game: A round or a match, finished or not; that seat's own view of a round; or a
            `records.Record`. A play is skipped if the whole hand that it came from is not known.
        seat: Whose plays to judge. Partners are reviewed one at a time.
        level: As for `hints`.
        effort: As for `hints`.
        progress: Called after each decision, with the number done and the number in all.

    Returns:
        One `Decision` for each time that the seat had several moves or choices, in order. A false
            claim counts only if it was made.

    Raises:
        ScopaError: There is no such seat or level, or the view is another seat's.
        RulesError: The master does not play these rules.
        ModuleNotFoundError: `"master"` was asked for without the extra `fast`.

    Examples:
        >>> from scopa import bots
        >>> state = scopa.position(hands=["7H KS", "2C 3C"], table="7D", rest="stock",
        ...                        last_capturer=1)
        >>> [decision.mark for decision in bots.review(scopa.apply(state, scopa.Move("KS")), 0)]
        ['blunder']
    """
    if not isinstance(game, Game):
        raise wrong_type("game", "a RoundState, a MatchState, a View or a Record", game)
    seat = require_int(seat, "seat", 0, game.rules.players - 1)
    if isinstance(game, View) and game.seat != seat:
        raise ScopaError(f"that is not the view of seat {seat}, so it does not show its hands")
    search = search_for(game.rules, level, effort)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function (done, total)", progress)

    turns, decisions = list(_unforced(game, seat)), []
    for round_index, view, played in turns:
        ranked = search.everything(view)
        decisions.append(judge(round_index, played, ranked, hints_from(view, ranked)))
        if progress is not None:
            progress(len(decisions), len(turns))
    return Review(decisions)


def _unforced(game: Game, seat: int) -> Iterator[tuple[int, View, Action]]:
    """The round, the view and what was done, for each time that the seat had a say."""
    round_index, played = 0, game.game if isinstance(game, Record) else game
    steps: Iterator[RoundState | MatchState | View] = replay(played)
    for step, following in pairwise(steps):
        now, then = round_or_view(step), round_or_view(following)
        if now.is_over:
            round_index += 1
        elif now.turn == seat and (isinstance(now, View) or is_known(now, seat)):
            view = step if isinstance(step, View) else observe(step, seat)
            if getattr(following, "claimed", None) is not None:
                yield round_index, view, CLAIM
            elif then.move_count > now.move_count and _count_options(view) > 1:
                yield round_index, view, actions_of(then)[-1]


def _count_options(view: View) -> int:
    worth_making = [choice for choice in choices(view) if choice != CLAIM or claim_is_true(view)]
    return len(legal_moves(view)) + len(worth_making)


def _summary(report: Review) -> list[str]:
    """The sentences that end a review."""
    if not report:
        return [say("There is no choice to judge.")]
    marks = [decision.mark for decision in report]
    lines = [
        say_count(
            len(report),
            "Loss per decision: {loss} points, over {n} decision.",
            "Loss per decision: {loss} points, over {n} decisions.",
            loss=number_text(report.loss_per_decision, ".2f"),
        ),
        say(
            "Inaccuracies: {inaccuracies}. Mistakes: {mistakes}. Blunders: {blunders}.",
            inaccuracies=marks.count("inaccuracy"),
            mistakes=marks.count("mistake"),
            blunders=marks.count("blunder"),
        ),
    ]
    if unjudged := sum(not decision.is_judged for decision in report):
        lines.append(
            say_count(
                unjudged,
                "{n} play was too hard to judge, so it is not marked.",
                "{n} plays were too hard to judge, so they are not marked.",
            )
        )
    return lines


def _heading(decision: Decision) -> str:
    place = {"round": decision.round_index + 1, "play": len(decision.view.history) + 1}
    return say("Round {round}, play {play}. {verdict}", **place, verdict=verdict(decision))


def _decision_data(decision: Decision) -> dict[str, Any]:
    data = {each.name: getattr(decision, each.name) for each in fields(decision)}
    view, hints = data.pop("view"), list(map(hint_data, decision.hints))
    return data | {
        "hand": str(view.hand),
        "table": str(view.table),
        "played": str(decision.played),
        "best": str(decision.best),
        "label": decision.label,
        "reasons": next(hint["reasons"] for hint in hints if hint["move"] == str(decision.played)),
        "hints": hints,
    }


def _point(decision: Decision) -> Point:
    made = next(hint for hint in decision.hints if hint.move == decision.played)
    height = made.margin if made.win_chance is None else made.win_chance
    return Point(height, decision.round_index, decision.mark)
