"""A match: rounds until a side has won. Also `apply`, which serves rounds and matches alike."""

from collections.abc import Callable, Sequence
from types import EllipsisType
from typing import overload

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import Cards
from scopa._core.cards.choice import CLAIM, Choice
from scopa._core.cards.move import Move
from scopa._core.checks import require_int, require_ints, require_type, short_repr, wrong_type
from scopa._core.errors import IllegalMoveError, PositionError, ScopaError
from scopa._core.game.deal import deal, require_deck, resolve_dealer, shuffled_deck
from scopa._core.game.drafts import MatchDraft
from scopa._core.game.ending import after_claim
from scopa._core.game.frozen import drafter, evolve, freeze
from scopa._core.game.refusals import (
    require_nothing_owed,
    require_open,
    require_open_choice,
    require_turn,
)
from scopa._core.game.score import match_winner, tally
from scopa._core.game.shuffle import resolve_seed
from scopa._core.game.state import MatchState, RoundState, Standing
from scopa._core.game.turn import choose, play
from scopa._core.plugins.vetting import asks_for_facts
from scopa._core.rules.rules import CLASSIC, Rules, require_rules
from scopa._core.words.phrases import phrase

_draft_match: Callable[[MatchState], MatchDraft] = drafter(MatchState)


def new_match(
    rules: Rules = CLASSIC,
    *,
    seed: int | None = None,
    totals: Sequence[int] | None = None,
    dealer: int | None = None,
    deck: Cards | None = None,
) -> MatchState:
    """Start a match, with its first round dealt.

    Args:
        rules: The variant. By default, classic Scopa for two.
        seed: Fixes every deal that is not given as a `deck`. Leave it out in real games: a small
            seed can be found by trying them all, while the default is 256 bits from the
            operating system.
        totals: A score to start from, by side.
        dealer: The seat that deals first. By default the last, so that seat 0 leads.
        deck: All 40 cards in dealing order, for the first round.

    Returns:
        The match.

    Raises:
        PositionError: The totals do not fit the sides or have already won the match, the deck
            lacks a card or calls for a redeal, or there is no such seat.

    Examples:
        >>> scopa.new_match(variants.SCOPONE, totals=[9, 10]).totals
        (9, 10)
    """
    sides = require_rules(rules).sides
    totals = open_totals(rules, (0,) * sides if totals is None else totals)
    seed = resolve_seed(seed)
    cards = shuffled_deck(rules, seed, 0) if deck is None else _ordered_deck(rules, deck)
    return start_match(deal(rules, cards, resolve_dealer(rules, dealer)), totals, seed)


def _ordered_deck(rules: Rules, deck: Cards) -> tuple[Card, ...]:
    if isinstance(deck, set | frozenset):
        raise wrong_type("deck", "cards in dealing order", deck)
    return require_deck(rules, deck)


def start_match(dealt: RoundState, totals: tuple[int, ...], seed: int) -> MatchState:
    match = MatchState(
        round=dealt,
        rounds=(),
        scores=(),
        totals=totals,
        winner=None,
        conceded=None,
        claimed=None,
        _seed=seed,
    )
    return with_round(match, dealt)


def with_round(match: MatchState, dealt: RoundState) -> MatchState:
    """The match, going on with a round that has just been dealt."""
    standing = Standing(match.totals, match.scores) if match.rules._needs_facts else None
    return evolve(match, round=evolve(dealt, move_count=match.move_count, _standing=standing))


@overload
def apply(
    state: RoundState, move: Move | Choice, *, seat: int | None = ..., move_count: int = ...
) -> RoundState: ...
@overload
def apply(
    state: MatchState, move: Move | Choice, *, seat: int | None = ..., move_count: int = ...
) -> MatchState: ...
def apply(
    state: RoundState | MatchState,
    move: Move | Choice,
    *,
    seat: int | EllipsisType | None = ...,
    move_count: int | EllipsisType = ...,
) -> RoundState | MatchState:
    """Play a move or make a choice, and give the next state. The old state is unchanged.

    Fresh hands are dealt and leftovers awarded as part of the move. In a match, a round's last
    play also updates `scores`, `totals` and `winner`, and leaves the finished round in place.

    Args:
        state: A round or a match. The result has the same type.
        move: One of `legal_moves(state)` or of `choices(state)`.
        seat: Who is asking. If given, anyone else is refused, a spectator's `None` included.
            By default it is the seat to play.
        move_count: The `move_count` that the player was looking at. If given, a duplicate or
            stale request is refused.

    Returns:
        The round or the match after the move.

    Raises:
        IllegalMoveError: The move is refused. Its `reason` says why.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> scopa.apply(state, scopa.legal_moves(state)[0], seat=0, move_count=0).turn
        1
    """
    if not isinstance(move, Move):
        return _apply_choice(state, move, seat, move_count)
    if isinstance(state, RoundState):
        if seat is not ... or move_count is not ...:
            _check_request(state, seat, move_count)
        if state.rules._offers.may_be_owed:
            require_nothing_owed(state)
        return play(state, move)
    if not isinstance(state, MatchState):
        raise wrong_type("state", "a RoundState or a MatchState", state)
    if state.is_over or seat is not ... or move_count is not ...:
        require_open(state)
        _check_request(state.round, seat, move_count)
    if state.round.rules._offers.may_be_owed:
        require_nothing_owed(state.round)
    match = _draft_match(state)
    match.round = play(state.round, move)
    if match.round.is_over:
        score = tally(match.round)
        match.rounds += (match.round,)
        match.scores += (score,)
        match.totals = tuple(map(sum, zip(match.totals, score.points, strict=True)))
        match.winner = match_winner(match.round, score, match.totals)
    return freeze(match, MatchState)


def _apply_choice(
    state: RoundState | MatchState,
    choice: Choice,
    seat: int | EllipsisType | None,
    move_count: int | EllipsisType,
) -> RoundState | MatchState:
    if not isinstance(choice, Choice):
        raise wrong_type("move", "a Move (Move.parse reads one from text) or a Choice", choice)
    current = round_of(state)
    if isinstance(state, MatchState):
        require_open(state)
    _check_request(current, current.turn if seat is ... else seat, move_count)
    require_open_choice(state, choice)
    if isinstance(state, RoundState):
        return choose(state, choice)
    if choice == CLAIM:
        return after_claim(state)
    return evolve(state, round=choose(current, choice))


def _check_request(
    state: RoundState, seat: int | EllipsisType | None, move_count: int | EllipsisType
) -> None:
    if move_count is not ... and require_int(move_count, "move_count") != state.move_count:
        raise IllegalMoveError(
            phrase(
                "that was meant for move {meant}, but this is move {now}",
                meant=short_repr(int(move_count)),
                now=state.move_count,
            ),
            "stale",
        )
    if seat is not ...:
        require_turn(state, None if seat is None else require_int(seat, "seat"))


def next_round(match: MatchState, *, deck: Cards | None = None) -> MatchState:
    """Deal the next round of a match.

    Args:
        match: A match whose round is over.
        deck: All 40 cards in dealing order, in place of a shuffle.

    Returns:
        The match, with the new round as its `round`.

    Raises:
        ScopaError: The round is still being played, or the match is over.
        PositionError: The deck lacks a card or calls for a redeal.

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
    if deck is None:
        cards = shuffled_deck(rules, match._seed, len(match.rounds))
    else:
        cards = _ordered_deck(rules, deck)
    return with_round(match, deal(rules, cards, next_dealer(rules, match.round.dealer)))


def next_dealer(rules: Rules, dealer: int) -> int:
    return (dealer + 1) % rules.players if rules.deal.leader == "rotates" else dealer


def follows(before: MatchState, after: MatchState) -> bool:
    """Whether `next_round` leads from one to the other, with some deck."""
    dealer = next_dealer(before.rules, before.round.dealer)
    fresh = not (after.round.history or after.round.chosen) and after.round.dealer == dealer
    return fresh and with_round(before, after.round) == after


def open_totals(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """Accept totals at which a round can be dealt."""
    checked = require_ints(totals, "totals", rules.sides, None, PositionError)
    if asks_for_facts(rules.end, "winner"):
        return checked  # It can only be asked about a finished round.
    if (winner := rules.winner(checked)) is not None:
        raise PositionError(f"side {winner} has already won at these totals", field="totals")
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
