"""Play a written round through the engine, which alone decides what is legal."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from scopa import (
    AmbiguousMoveError,
    Card,
    IllegalMoveError,
    MatchState,
    Move,
    NotationError,
    PositionError,
    RoundState,
    Rules,
    apply,
)
from scopa._core.cards import DECLARE, EMPTY, KEEP, TABLE, union
from scopa._core.game import (
    begin,
    calls_for_redeal,
    deal_as_seen,
    evolve,
    is_known,
    join_deck,
    next_dealer,
    require_table,
    resolve_seed,
    round_of,
    start_match,
    with_round,
    with_told,
)
from scopa._core.input import exactly
from scopa._core.rules import offers_of, schedule_of
from scopa.records._deal import KnownDeal
from scopa.records._draft import WrittenCards, WrittenChoice, WrittenPlay, WrittenRound
from scopa.records._setup import Setup

Game = RoundState | MatchState
_OPTIONAL = '[Rules.capture.optional "true"]'


def plays_in_a_round(setup: Setup) -> int:
    return schedule_of(setup.rules).plays


def play_written_round(written: WrittenRound, setup: Setup, so_far: MatchState | None) -> Game:
    """The game after this round, given the match before it, if there was one."""
    rules, table = setup.rules, written.table
    dealer = setup.dealer if so_far is None else next_dealer(rules, so_far.round.dealer)
    is_at_the_cut = offers_of(rules).cut and not written.chosen and written.position is None
    known = KnownDeal(rules, replace(written, hands=[]) if is_at_the_cut else written, dealer)
    start = _first_state(written, rules, known.by_place(), dealer)
    if written.plays_made < plays_in_a_round(setup):
        told = [shown.cards for shown in (written.cut, *written.hands, *written.declared) if shown]
        given = EMPTY if written.position is None else written.position._hidden.told
        start = with_told(start, union([*told, given]))
    game = _play_all(_within_its_game(start, setup, so_far), written, known)
    current = round_of(game)
    if written.position is None and current.phase != "cut" and calls_for_redeal(current):
        raise written.fault("these hands call for a redeal under these rules", table.line, "table")
    declared = {declaration.cards for declaration in current.declarations}
    for shown in written.declared:
        if shown.cards not in declared:
            problem = f"{shown.cards} is no hand to declare under these rules"
            raise written.fault(problem, shown.line, "declaration")
    return game


def _first_state(
    written: WrittenRound, rules: Rules, places: Sequence[Card | None], dealer: int
) -> RoundState:
    if (given := written.position) is not None:
        return begin(rules, given._opening, tuple(places), dealer) if given.unknown else given
    cut = _cut_of(written, rules)
    try:
        deck = join_deck(rules, require_table(rules, written.table.cards), places)
    except PositionError as error:
        raise written.fault(str(error), written.table.line, "table") from error
    return deal_as_seen(rules, deck, dealer, cut)


def _cut_of(written: WrittenRound, rules: Rules) -> Card | None:
    """Until the cut is answered, its card is the leader's hand."""
    shown: list[WrittenCards] = [written.cut] if written.cut else []
    if offers_of(rules).cut and not written.chosen:
        if written.plays:
            problem = "the round starts with the cut: add a line Choice: keep, or Choice: table"
            raise written.fault(problem, written.table.line, "must-choose")
        shown += [*written.hands, *written.declared]
    if any(len(entry.cards) != 1 or entry.cards != shown[0].cards for entry in shown):
        raise written.fault("at the cut, the leader holds just one card", shown[-1].line, "cut")
    return min(shown[0].cards) if shown else None


def _within_its_game(start: RoundState, setup: Setup, so_far: MatchState | None) -> Game:
    if so_far is not None:
        return with_round(so_far, start)
    if setup.totals is not None:
        return start_match(start, setup.totals, resolve_seed(None))
    return evolve(start, move_count=setup.plays_before)


def _play_all(state: Game, written: WrittenRound, known: KnownDeal) -> Game:
    chosen = deque(written.chosen)
    for place, play in enumerate(written.plays, written.first_place):
        while chosen and chosen[0].plays_made == place:
            state = _choose(state, written, chosen.popleft())
        current, move = round_of(state), play.move
        if current.is_over:
            problem = f"{move} comes after the round's last play: a new round starts with Table:"
            raise written.fault(problem, play.line, "round-over")
        if line := known.repeats.get(place):
            problem = f"{move.card} cannot be played: it is already on line {line}"
            raise written.fault(problem, play.line, "not-in-hand")
        try:
            state = apply(state, _legal_move(current, play))
        except IllegalMoveError as error:
            _blame_an_overlooked_capture(current, written, play, error)
            problem = f"seat {current.turn} cannot play {move}: {error}"
            if play.lays and error.reason == "must-capture":
                problem += f". If the player overlooked that, add the tag {_OPTIONAL}"
            raise written.fault(problem, play.line, error.reason) from error
        except AmbiguousMoveError as error:
            raise written.fault(str(error), play.line, "ambiguous") from error
        except NotationError as error:
            raise written.fault(f"lay {move}: {error}", play.line, "syntax") from error
    for made in chosen:
        state = _choose(state, written, made)
    return state


def _blame_an_overlooked_capture(
    state: RoundState, written: WrittenRound, play: WrittenPlay, error: IllegalMoveError
) -> None:
    """A card that is written alone takes what it must, though its player may have missed that."""
    missing = play.move.captures - state.table
    for made, earlier in zip(state.history, written.plays, strict=False):
        gone = made.move.captures | {made.move.card}
        if made.move.captures and not earlier.move.captures and missing & gone:
            problem = (
                f"{earlier.move} is read as {made.move}, but {play.move} on line {play.line} needs "
                f"{missing & gone}. If the player overlooked that capture, write lay "
                f"{earlier.move}, add the tag {_OPTIONAL}, and write each capture in full"
            )
            raise written.fault(problem, earlier.line, "not-on-table") from error


def _choose(state: Game, written: WrittenRound, made: WrittenChoice) -> Game:
    try:
        return apply(state, made.choice)
    except IllegalMoveError as error:
        current = round_of(state)
        if current.phase == "cut" and made.choice in (KEEP, TABLE):
            raise written.fault(str(error), (written.cut or written.table).line, "cut") from error
        if (
            made.choice == DECLARE
            and offers_of(state.rules).declare
            and not is_known(current, current.turn)
        ):
            problem = "the plays do not show all of this declared hand: add a line Declared:"
            raise written.fault(problem, made.line, "declaration") from error
        problem = f"seat {current.turn}: {error}"
        raise written.fault(problem, made.line, error.reason) from error


def _legal_move(state: RoundState, play: WrittenPlay) -> Move:
    if play.lays and play.move.captures:
        raise NotationError("a card that is laid down takes nothing")
    return exactly(state, play.move, None, lays=play.lays)
