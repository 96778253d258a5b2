"""Bots at their seats, timed, and their play up to the first fault."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from scopa import Choice, MatchState, Move, RoundState, ScopaError, View
from scopa._hosting import Bot, BotError, play_steps
from scopa.arena._outcome import Timing


@dataclass(frozen=True)
class Seat:
    """It is a bot itself, which times the one that it holds."""

    name: str
    bot: Bot
    timing: Timing  # All the seats of an entrant share one.
    answered: set[str] = field(default_factory=set)  # Who has given a move. A table shares one.
    hears_results: bool = True

    def __call__(self, view: View, rng: Random) -> Move | Choice:
        started = perf_counter()
        try:
            move = self.bot(view, rng)
        finally:
            self.timing.seconds += perf_counter() - started
            self.timing.moves += 1
        self.answered.add(self.name)
        return move

    @property
    def choose(self) -> Callable[[View, Random], object] | None:
        return self._choose if callable(getattr(self.bot, "choose", None)) else None

    def _choose(self, view: View, rng: Random) -> object:
        started = perf_counter()
        try:
            return self.bot.choose(view, rng)  # type: ignore[attr-defined]
        finally:
            self.timing.seconds += perf_counter() - started

    @property
    def on_round_end(self) -> object:
        return getattr(self.bot, "on_round_end", None) if self.hears_results else None


def play_until_fault(
    seats: Sequence[Seat], state: RoundState | MatchState, rng: Random
) -> tuple[RoundState | MatchState, BotError | None]:
    try:
        for reached in play_steps([(seat.name, seat) for seat in seats], state, rng):  # type: ignore[type-var]
            state = reached
    except BotError as error:
        with suppress(ScopaError):  # Rules that cannot be saved still leave error.view.
            error.add_note(
                f"To reproduce it, use Random({error.seed}) on this view:\n{error.saved}"
            )
        return state, error
    return state, None
