"""Who plays whom on which deal, and the playing of it. This is the work sent to other processes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from time import perf_counter

from scopa._cards import Move
from scopa._errors import ScopaError
from scopa._game import (
    MatchState,
    RoundState,
    State,
    View,
    concede,
    derive_seed,
    new_match,
    new_round,
)
from scopa._rules import Rules
from scopa.arena._outcome import Outcome, Timing, judge, side_at_fault, winners_of
from scopa.arena._played import Game
from scopa.bots._seating import Bot, BotError, play_steps


@dataclass(frozen=True)
class Entrant:
    """A bot or a team. It has a name and a bot for each seat of a side."""

    name: str
    members: tuple[tuple[str, Bot], ...]


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """Every pair of entrants meets on every deal. Each such meeting is a fixture."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    deals: int
    seed: int
    matches: bool
    forfeit: bool
    keeps_games: bool

    @cached_property
    def pairs(self) -> list[tuple[Entrant, Entrant]]:
        return list(combinations(self.entrants, 2))

    @property
    def fixtures(self) -> int:
        return self.deals * len(self.pairs)


@dataclass(frozen=True)
class Finished:
    """One game's outcome, and the game itself if the caller wants it."""

    outcome: Outcome
    game: Game | None
    ends_fixture: bool


class Stopwatch:
    """A bot, timed."""

    def __init__(self, bot: Bot, timing: Timing) -> None:
        self._bot, self._timing = bot, timing
        self.on_round_end = getattr(bot, "on_round_end", None)

    def __call__(self, view: View, rng: Random) -> Move:
        started = perf_counter()
        try:
            return self._bot(view, rng)
        finally:
            self._timing.seconds += perf_counter() - started
            self._timing.moves += 1


def play_fixture(tournament: Tournament, fixture: int) -> Iterator[Finished]:
    """One entrant plays each side in turn against the other.

    With more than two sides, a margin against the best rival is negative even between equals. So
    the two also swap roles, and the second's results count against the first.

    Fixtures go deal by deal, so that a run that stops early has treated all pairs alike.
    """
    deal, pair_number = divmod(fixture, len(tournament.pairs))
    pair, sides = tournament.pairs[pair_number], tournament.rules.sides
    roles = [(lone, side) for lone in ((0, 1) if sides > 2 else (0,)) for side in range(sides)]
    for lone, side in roles:
        timings = (Timing(), Timing())
        owners = [lone if other == side else 1 - lone for other in range(sides)]
        lineup = [(pair[owner], timings[owner]) for owner in owners]
        rng = Random(derive_seed(tournament.seed, "bots", deal, lone, side))
        game = _play_game(tournament, deal, lineup, side, rng)
        yield Finished(
            outcome=judge(game, side, is_first=lone == 0, timings=timings),
            game=game if tournament.keeps_games else None,
            ends_fixture=(lone, side) == roles[-1],
        )


def _play_game(
    tournament: Tournament,
    deal: int,
    lineup: list[tuple[Entrant, Timing]],
    lone_side: int,
    rng: Random,
) -> Game:
    rules, seed = tournament.rules, derive_seed(tournament.seed, "deal", deal)
    seats = []
    for seat in range(rules.players):
        place, side = divmod(seat, rules.sides)
        entrant, timing = lineup[side]
        # Partners change places from deal to deal, as the lead is worth something.
        name, bot = entrant.members[(place + deal) % len(entrant.members)]
        seats.append((name, Stopwatch(bot, timing)))
    state: RoundState | MatchState
    if tournament.matches:
        state, fault = _play_until_fault(seats, new_match(rules, seed=seed), rng)
    else:
        state, fault = _play_until_fault(seats, new_round(rules, seed=seed), rng)
    if fault is not None and not tournament.forfeit:
        raise fault
    if fault is not None and isinstance(state, MatchState) and not state.is_over:
        state = concede(state, side_at_fault(fault))
    return Game(
        state=state,
        deal=deal,
        names=tuple(entrant.name for entrant, _ in lineup),
        players=tuple(name for name, _ in seats),
        winners=winners_of(state, fault, lone_side),
        fault=fault,
    )


def _play_until_fault(
    seats: list[tuple[str, Stopwatch]], state: State, rng: Random
) -> tuple[State, BotError | None]:
    try:
        for reached in play_steps(seats, state, rng):
            state = reached
    except BotError as error:
        with suppress(ScopaError):  # Rules that cannot be saved still leave error.view.
            error.add_note(
                f"To reproduce it, use Random({error.seed}) on this view:\n{error.saved}"
            )
        return state, error
    return state, None
