"""Play a written round through the engine, which alone decides what is legal."""

from collections import deque
from contextlib import suppress
from itertools import islice

from scopa import (
    AmbiguousMoveError,
    Card,
    CardSet,
    IllegalMoveError,
    MatchState,
    Move,
    NotationError,
    PositionError,
    RoundState,
    apply,
    new_match,
    new_round,
    next_round,
)
from scopa._core.cards import ALL, union
from scopa._core.game import decks, evolve, round_of
from scopa._core.input import exactly
from scopa._core.rules import offers_of, schedule_of
from scopa.records._deal import KnownDeal
from scopa.records._draft import WrittenChoice, WrittenPlay, WrittenRound
from scopa.records._setup import Setup

Game = RoundState | MatchState

_MAX_SHUFFLES = 500


def plays_in_a_round(setup: Setup) -> int:
    return schedule_of(setup.rules).plays


def play_written_round(
    written: WrittenRound, setup: Setup, so_far: MatchState | None
) -> tuple[Game, CardSet]:
    """The game after this round, and the cards that the round never shows."""
    if offers_of(setup.rules).cut and not (written.table.cards or written.plays or written.chosen):
        return _at_the_cut(written, setup, so_far)
    if len(written.table.cards) != setup.rules.deal.table:
        problem = f"the table starts with {setup.rules.deal.table} cards"
        raise written.fault(
            f"{problem}, not {len(written.table.cards)}", written.table.line, "table"
        )
    known = KnownDeal(setup.rules, written)
    known.add_shown_hands()
    try:
        start = _deal(setup, so_far, known.deck())
    except PositionError as error:
        problem = f"a table of {written.table.cards} calls for a redeal under these rules"
        raise written.fault(problem, written.table.line, "table") from error
    game = _play_all(start, written, known)
    declared = {declaration.cards for declaration in round_of(game).declarations}
    for shown in written.declared:
        if shown.cards not in declared:
            problem = f"{shown.cards} is no hand to declare under these rules"
            raise written.fault(problem, shown.line, "declaration")
    return game, known.unknown


def _at_the_cut(
    written: WrittenRound, setup: Setup, so_far: MatchState | None
) -> tuple[Game, CardSet]:
    """A round that stops before the leader has answered shows one card at most."""
    shown = [entry for entry in (written.cut, written.hand, *written.declared) if entry]
    seen = union(entry.cards for entry in shown)
    if written.declared or any(len(entry.cards) != 1 or entry.cards != seen for entry in shown):
        raise written.fault("at the cut, the leader holds just one card", shown[-1].line, "cut")
    for others in islice(decks(0, 0), _MAX_SHUFFLES):
        with suppress(PositionError):
            deck = [*seen, *(card for card in others if card not in seen)]
            return _deal(setup, so_far, deck), ALL - seen
    raise written.fault(f"a cut of {seen} calls for a redeal", written.table.line, "cut")


def _deal(setup: Setup, so_far: MatchState | None, deck: list[Card]) -> Game:
    if so_far is not None:
        return next_round(so_far, deck=deck)
    if setup.totals is not None:
        return new_match(setup.rules, totals=setup.totals, dealer=setup.dealer, deck=deck)
    dealt = new_round(setup.rules, deck=deck, dealer=setup.dealer)
    return evolve(dealt, move_count=setup.plays_before)


def _play_all(state: Game, written: WrittenRound, known: KnownDeal) -> Game:
    chosen = deque(written.chosen)
    for place, play in enumerate(written.plays):
        while chosen and chosen[0].plays_made == place:
            state = _choose(state, written, chosen.popleft())
        current, move = round_of(state), play.move
        if current.is_over:
            problem = f"{move} comes after the round's last play: a new round starts with Table:"
            raise written.fault(problem, play.line, "round-over")
        if line := known.earlier_line(place):
            problem = f"{move.card} cannot be played: it is already on line {line}"
            raise written.fault(problem, play.line, "not-in-hand")
        try:
            state = apply(state, _legal_move(current, play))
        except IllegalMoveError as error:
            problem = f"seat {current.turn} cannot play {move}: {error}"
            raise written.fault(problem, play.line, error.reason) from error
        except AmbiguousMoveError as error:
            raise written.fault(str(error), play.line, "ambiguous") from error
        except NotationError as error:
            raise written.fault(f"lay {move}: {error}", play.line, "syntax") from error
    for made in chosen:
        state = _choose(state, written, made)
    return state


def _choose(state: Game, written: WrittenRound, made: WrittenChoice) -> Game:
    try:
        return apply(state, made.choice)
    except IllegalMoveError as error:
        problem = f"seat {round_of(state).turn}: {error}"
        raise written.fault(problem, made.line, error.reason) from error


def _legal_move(state: RoundState, play: WrittenPlay) -> Move:
    if play.lays and play.move.captures:
        raise NotationError("a card that is laid down takes nothing")
    return exactly(state, play.move, None, lays=play.lays)
