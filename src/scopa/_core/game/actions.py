"""What the seat to play may do, and doing it. Rounds and matches are served alike."""

from types import EllipsisType
from typing import overload

from scopa._core.cards.card import DECK
from scopa._core.cards.cardset import EMPTY, Cards, as_set
from scopa._core.cards.choice import CLAIM, Choice
from scopa._core.cards.move import Move
from scopa._core.checks import require_int, short_repr, wrong_type
from scopa._core.errors import IllegalMoveError
from scopa._core.game.choosing import owed_choices
from scopa._core.game.ending import after_claim
from scopa._core.game.following import holding, possible_moves, with_hand_revealed
from scopa._core.game.frozen import evolve
from scopa._core.game.match import with_step
from scopa._core.game.moves import moves_of_hand
from scopa._core.game.refusals import (
    require_nothing_owed,
    require_open,
    require_open_choice,
    require_turn,
)
from scopa._core.game.state import (
    MatchState,
    RoundState,
    State,
    View,
    has_ended,
    is_known,
    round_of,
)
from scopa._core.game.turn import choose, play
from scopa._core.words.phrases import phrase


def legal_moves(state: RoundState | MatchState | View) -> tuple[Move, ...]:
    """Every move of the seat whose turn it is.

    The order is fixed: by the card played, in the order of `DECK`; then by the matta's value;
    then by the number of cards taken; then by those cards, in the order of `DECK`.

    Args:
        state: A round, a match, or a seat's view.

    Returns:
        The moves. There are none once the round or match is over, while one of `choices` is owed,
            or if it is not the view's turn. An unknown hand has those of every card that it is
            not yet known to lack.

    Examples:
        >>> state = scopa.position(hands=["2D JH", "KD KH"], table="AD 3H 4S 5C 7H", rest="piles",
        ...                        last_capturer=1)
        >>> print(*scopa.legal_moves(state))
        2D JHxAD+7H JHx3H+5C JHxAD+3H+4S
    """
    if isinstance(state, RoundState):
        if state.unknown is not EMPTY and not is_known(state, state.turn):
            return tuple(move for card in DECK for move in possible_moves(state, card))
        hand = state.hands[state.turn]
    elif isinstance(state, View):
        if state.seat != state.turn or has_ended(state):
            return ()
        hand = state.hand
    elif isinstance(state, MatchState):
        return () if state.is_over else legal_moves(state.round)
    else:
        raise wrong_type("state", "a RoundState, a MatchState or a View", state)
    if state.rules._offers.may_be_owed and owed_choices(state, hand):
        return ()
    return moves_of_hand(state, hand)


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
        if state.unknown is not EMPTY:
            state = holding(state, move)
        if state.rules._offers.may_be_owed:
            require_nothing_owed(state)
        return play(state, move)
    if not isinstance(state, MatchState):
        raise wrong_type("state", "a RoundState or a MatchState", state)
    if state.is_over or seat is not ... or move_count is not ...:
        require_open(state)
        _check_request(state.round, seat, move_count)
    return with_step(state, apply(state.round, move))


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
    return with_step(state, choose(current, choice))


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


def reveal(game: State, seat: int, cards: Cards) -> State:
    """Say what a seat now holds, in a game that you `follow`.

    Do so for a seat that wants advice, and for a hand that is declared, before its first card.
    Revealing a hand again corrects it.

    Args:
        game: A round or a match. The result has the same type.
        seat: Whose hand it is. It need not be to play.
        cards: All that it still holds.

    Returns:
        The game, with that hand known until the next deal.

    Raises:
        PositionError: The hand has the wrong size, a card is known to be elsewhere, or the seat
            could not have played as it has with this hand.

    Examples:
        >>> game = scopa.reveal(scopa.follow(variants.SCOPA, "AD 5S QH KS"), 0, "2H 3C 6D")
        >>> print(*scopa.legal_moves(scopa.observe(game, 0)))
        2H 3C 6DxAD+5S
    """
    current = round_of(game, "game")
    seat = require_int(seat, "seat", 0, current.rules.players - 1)
    after = with_hand_revealed(current, seat, as_set(cards, "cards", current.rules.style))
    if isinstance(game, RoundState):
        return after
    return evolve(game, round=after)
