"""Hints and reviews. They are slow, so they run in a worker and come back as messages."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from door import Visitor
from messages import Message, Refused
from room import Room
from telling import card_names, move_told
from thinkers import levels

import scopa
from scopa import bots

MAX_HINTS = 5
CHART_WIDTH = 330  # What a phone has room for.


class _Question(NamedTuple):
    match: scopa.MatchState
    language: str
    task: asyncio.Task[None]


class Coach:
    """Advises one visitor."""

    def __init__(self, room: Room, visitor: Visitor) -> None:
        self._room, self._visitor = room, visitor
        self._advising: dict[str, _Question] = {}

    def close(self) -> None:
        for question in self._advising.values():
            question.task.cancel()

    @property
    def _level(self) -> str:
        return levels()[-1]  # The strongest that is installed.

    def ask_for_hints(self, seat: int) -> None:
        if not self._room.gives_hints:
            raise Refused("hints are only for games against bots")
        view, language = self._room.view(seat), self._visitor.language
        self._advise(self._level, partial(_hints, view, self._level, language))

    def ask_for_review(self, seat: int) -> None:
        match, language = self._room.match, self._visitor.language
        if not match.is_over:
            raise Refused("the match is not over")
        self._advise("review", partial(_review, match, seat, self._level, language))

    def _advise(self, queue: str, work: Callable[[], Message]) -> None:
        """The answer comes later, and only if the game has not moved on by then."""
        room, asked_about, language = self._room, self._room.match, self._visitor.language

        async def answer() -> None:
            try:
                async with room.reviewing if queue == "review" else nullcontext():
                    reply = await room.thinkers.run(queue, work)
            except Exception:
                logging.exception("The advice failed")
                reply = {"type": "refused", "error": str(Refused("the coach could not answer"))}
            if room.match is asked_about:
                self._visitor.tell(reply)

        earlier = self._advising.get(queue)
        if earlier and not earlier.task.done():
            if earlier.match is asked_about and earlier.language == language:
                return
            earlier.task.cancel()
        self._advising[queue] = _Question(asked_about, language, asyncio.create_task(answer()))


def _hints(view: scopa.View, level: str, language: str) -> Message:
    with scopa.language(language):
        hints = [_hint(hint, view.rules) for hint in bots.hints(view, level=level)[:MAX_HINTS]]
    return {"type": "hints", "move_count": view.move_count, "hints": hints}


def _hint(hint: bots.Hint, rules: scopa.Rules) -> Message:
    return move_told(hint.move, rules) | {
        "margin": hint.margin,
        "error": hint.error,
        "win_chance": hint.win_chance,
        "reasons": hint.reasons,
    }


def _review(match: scopa.MatchState, seat: int, level: str, language: str) -> Message:
    with scopa.language(language):
        decisions = bots.review(match, seat, level=level)
        return {
            "type": "review",
            "decisions": len(decisions),
            "not_judged": sum(not decision.is_judged for decision in decisions),
            "loss_per_decision": decisions.loss_per_decision,
            "chart": decisions.svg(width=CHART_WIDTH),
            "marked": [_decision(decision) for decision in decisions if decision.mark],
            "card_names": card_names(scopa.CardSet(scopa.DECK), match.rules),
        }


def _decision(decision: bots.Decision) -> Message:
    return {
        "round": decision.round_index,
        "move_count": decision.view.move_count,
        "mark": decision.mark,
        "loss": decision.loss,
        "chance_loss": decision.chance_loss,
        "hand": str(decision.view.hand),
        "table": str(decision.view.table),
        "played": move_told(decision.played, decision.view.rules),
        "best": move_told(decision.best, decision.view.rules),
        "reasons": decision.reasons,
    }
