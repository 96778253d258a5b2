"""A match: rounds until a side has won. Also `apply`, which serves rounds and matches alike."""

from collections.abc import Sequence
from dataclasses import replace
from types import EllipsisType
from typing import overload

from scopa._cards import Move
from scopa._checks import require_int, require_ints, require_type, short_repr, wrong_type
from scopa._errors import IllegalMoveError, PositionError, ScopaError
from scopa._game.deal import shuffled_round
from scopa._game.play import play
from scopa._game.refusal import require_open, require_turn
from scopa._game.score import match_winner, tally
from scopa._game.shuffle import resolve_seed
from scopa._game.state import MatchState, RoundState
from scopa._rules import CLASSIC, Rules, require_rules


def new_match(
    rules: Rules = CLASSIC, *, seed: int | None = None, totals: Sequence[int] | None = None
) -> MatchState:
    """Start a match, with its first round dealt.

    Args:
        rules: The variant. By default, classic Scopa for two.
        seed: Fixes every deal of the match. Leave it out in real games: a small seed can be found
            by trying them all, while the default is 256 bits from the operating system.
        totals: A score to start from, by side.

    Raises:
        PositionError: The totals do not fit the sides, or have already won the match.

    Examples:
        >>> scopa.new_match(variants.SCOPONE, totals=[9, 10]).totals
        (9, 10)
    """
    sides = require_rules(rules).sides
    totals = open_totals(rules, (0,) * sides if totals is None else totals)
    seed = resolve_seed(seed)
    first = shuffled_round(rules, seed, 0, rules.players - 1)
    return MatchState(round=first, rounds=(), scores=(), totals=totals, winner=None, _seed=seed)


@overload
def apply(
    state: RoundState, move: Move, *, seat: int | None = ..., move_count: int = ...
) -> RoundState: ...
@overload
def apply(
    state: MatchState, move: Move, *, seat: int | None = ..., move_count: int = ...
) -> MatchState: ...
def apply(
    state: RoundState | MatchState,
    move: Move,
    *,
    seat: int | EllipsisType | None = ...,
    move_count: int | EllipsisType = ...,
) -> RoundState | MatchState:
    """Play a move, and give the next state. The old state is unchanged.

    Fresh hands are dealt and leftovers awarded as part of the move. In a match, a round's last
    play also updates `scores`, `totals` and `winner`, and leaves the finished round in place.

    Args:
        state: A round or a match. The result has the same type.
        move: One of `legal_moves(state)`.
        seat: Who is asking. If given, anyone else is refused, a spectator's `None` included.
            A server should always pass it, or refusals tell others what the mover holds.
        move_count: The `move_count` that the player was looking at. If given, a duplicate or
            stale request is refused.

    Raises:
        IllegalMoveError: The move is refused. Its `reason` says why.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> scopa.apply(state, scopa.legal_moves(state)[0], seat=0, move_count=0).turn
        1
    """
    if not isinstance(move, Move):
        raise wrong_type("move", "a Move (Move.parse reads one from text)", move)
    if isinstance(state, RoundState):
        if seat is not ... or move_count is not ...:
            _check_request(state, seat, move_count)
        return play(state, move)
    if not isinstance(state, MatchState):
        raise wrong_type("state", "a RoundState or a MatchState", state)
    require_open(state)
    _check_request(state.round, seat, move_count)
    return _advance(state, play(state.round, move))


def _check_request(
    state: RoundState, seat: int | EllipsisType | None, move_count: int | EllipsisType
) -> None:
    if move_count is not ... and require_int(move_count, "move_count") != state.move_count:
        raise IllegalMoveError(
            f"that was meant for move {short_repr(move_count)}, "
            f"but this is move {state.move_count}",
            "stale",
        )
    if seat is not ...:
        require_turn(state, None if seat is None else require_int(seat, "seat"))


def _advance(match: MatchState, current: RoundState) -> MatchState:
    if not current.is_over:
        return replace(match, round=current)
    score = tally(current)
    totals = tuple(old + new for old, new in zip(match.totals, score.points, strict=True))
    return replace(
        match,
        round=current,
        rounds=(*match.rounds, current),
        scores=(*match.scores, score),
        totals=totals,
        winner=match_winner(score, totals),
    )


def next_round(match: MatchState) -> MatchState:
    """Deal the next round of a match.

    Args:
        match: A match whose round is over.

    Raises:
        ScopaError: The round is still being played, or the match is over.

    Examples:
        >>> match = scopa.new_match(seed=7)
        >>> while not match.round.is_over:
        ...     match = scopa.apply(match, scopa.legal_moves(match)[0])
        >>> scopa.next_round(match).round.dealer
        0
    """
    if require_type(match, MatchState, "match").is_over:
        raise ScopaError("the match is over, so there is no next round")
    if not match.round.is_over:
        raise ScopaError("the round is still being played")
    rules = match.rules
    dealer = (match.round.dealer + (rules.deal.leader == "rotates")) % rules.players
    dealt = shuffled_round(rules, match._seed, len(match.rounds), dealer, match.move_count)
    return replace(match, round=dealt)


def open_totals(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """Accept totals at which a round can be dealt."""
    checked = require_ints(totals, "totals", rules.sides, None, PositionError)
    if (winner := rules.winner(checked)) is not None:
        raise PositionError(f"side {winner} has already won at these totals")
    return checked


def starting_totals(match: MatchState) -> tuple[int, ...]:
    return tuple(
        total - sum(score.points[side] for score in match.scores)
        for side, total in enumerate(match.totals)
    )


def round_of(state: object, name: str = "state") -> RoundState:
    if not isinstance(state, RoundState | MatchState):
        raise wrong_type(name, "a RoundState or a MatchState", state)
    return state.round if isinstance(state, MatchState) else state
