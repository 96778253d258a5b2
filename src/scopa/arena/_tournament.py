"""Who plays whom on which deal, and the playing of it. This is the work sent to other processes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from scopa import MatchState, RoundScore, RoundState, Rules, new_match, new_round
from scopa._core.game import derive_seed
from scopa._hosting import Bot, BotError, NoAnswer
from scopa.arena._forfeit import forfeit, is_fault_of_set_up
from scopa.arena._outcome import Outcome, Timing, judge, scores_of, winners_of
from scopa.arena._played import Game
from scopa.arena._seats import Seat, play_until_fault
from scopa.bots import luck

# Real players make less of a lucky hand than the network that measures it. A share that is fixed,
# and not fitted to the run, can bring no bias.
_SHARE_OF_LUCK = 0.9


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
    totals: tuple[int, ...] | None
    forfeit: bool
    keeps_games: bool
    against: Entrant | None  # If there is one, both of a pair play it in place of each other.
    resolution: float | None
    adjust_luck: bool
    same_decks: bool  # Whether all the games of a deal have one deck, or each has its own.

    @property
    def pairs(self) -> list[tuple[Entrant, Entrant]]:
        return list(combinations(self.entrants, 2))

    @property
    def everyone(self) -> tuple[Entrant, ...]:
        return self.entrants if self.against is None else (*self.entrants, self.against)

    @property
    def fixtures(self) -> int:
        return self.deals * len(self.pairs)


@dataclass(frozen=True)
class Finished:
    """One game's outcome, and the game itself if the caller wants it."""

    outcome: Outcome
    game: Game | None
    leg: int  # Which of the pair played the third bot, or 0 if there is none.
    ends_fixture: bool
    answered: set[str]  # The bots that gave any answer, even a wrong one.
    silence: BotError | None  # The fault, if it was that a program gave none.


def play_fixture(tournament: Tournament, fixture: int) -> Iterator[Finished]:
    """One entrant plays each side in turn against the other.

    With more than two sides, a margin against the best rival is negative even between equals. So
    the two also swap roles, and the second's results count against the first.

    Fixtures go deal by deal, so that a run that stops early has treated all pairs alike.
    """
    deal, pair_number = divmod(fixture, len(tournament.pairs))
    pair, sides = tournament.pairs[pair_number], tournament.rules.sides
    roles = [(lone, side) for lone in ((0, 1) if sides > 2 else (0,)) for side in range(sides)]
    third = tournament.against
    legs = [pair] if third is None else [(pair[0], third), (pair[1], third)]
    for (leg, players), (lone, side) in product(enumerate(legs), roles):
        timings = (Timing(), Timing())
        owners = [lone if other == side else 1 - lone for other in range(sides)]
        lineup = [(players[owner], timings[owner]) for owner in owners]
        rng = Random(derive_seed(tournament.seed, "bots", deal, lone, side))
        playing = () if tournament.same_decks else (pair_number, leg, lone, side)
        seed = derive_seed(tournament.seed, "deal", deal, *playing)
        answered: set[str] = set()
        seats = _seats(tournament.rules, deal, lineup, answered)
        state, winners, scores, fault = _play_game(tournament, seed, seats, side, rng)
        game = Game(
            state=state,
            deal=deal,
            names=tuple(entrant.name for entrant, _ in lineup),
            players=tuple(seat.name for seat in seats),
            winners=winners,
            fault=fault,
        )
        is_silence = fault is not None and isinstance(fault.__cause__, NoAnswer)
        if fault is not None and not is_silence:
            answered.add(fault.bot)
        outcome = judge(game, scores, side, is_first=lone == 0, timings=timings)
        if tournament.adjust_luck:
            outcome = outcome.less(_SHARE_OF_LUCK * luck(game.state, side) * (-1 if lone else 1))
        yield Finished(
            outcome=outcome if third is None else outcome.against_a_third(is_first=leg == 0),
            game=game if tournament.keeps_games else None,
            leg=leg,
            ends_fixture=(leg, (lone, side)) == (len(legs) - 1, roles[-1]),
            answered=answered,
            silence=fault if is_silence else None,
        )


def _seats(
    rules: Rules, deal: int, lineup: list[tuple[Entrant, Timing]], answered: set[str]
) -> list[Seat]:
    """Seat the lineup, which is by side."""
    seats = []
    for seat in range(rules.players):
        place, side = divmod(seat, rules.sides)
        entrant, timing = lineup[side]
        # Partners change places from deal to deal, as the lead is worth something.
        name, bot = entrant.members[(place + deal) % len(entrant.members)]
        seats.append(Seat(name, bot, timing, answered))
    return seats


def _play_game(
    tournament: Tournament, seed: int, seats: list[Seat], lone_side: int, rng: Random
) -> tuple[RoundState | MatchState, tuple[int, ...], list[RoundScore], BotError | None]:
    """The game's end, its winners, the scores of the rounds that it counts as, and any fault."""
    rules = tournament.rules
    start: RoundState | MatchState
    if tournament.matches:
        start = new_match(rules, seed=seed, totals=tournament.totals)
    else:
        start = new_round(rules, seed=seed)
    state, fault = play_until_fault(seats, start, rng)
    if fault is None:
        return state, winners_of(state), scores_of(state), None
    if not tournament.forfeit or is_fault_of_set_up(fault):
        raise fault
    return *forfeit(state, fault, seats, lone_side, rng), fault
