"""From what a player typed or tapped to a legal move."""

import re
from dataclasses import dataclass

from scopa._cards import Card, Cards, CardSet, Move, Style, as_card, as_set, normalise, union
from scopa._checks import join_words
from scopa._errors import AmbiguousMoveError, NotationError
from scopa._game.moves import legal_moves
from scopa._game.refusal import refusal, require_open, require_turn
from scopa._game.state import MatchState, RoundState, View

_LAY = r"^\s*lay\s+"


@dataclass(frozen=True, kw_only=True)
class Selection:
    """How a capture stands while its cards are being picked. The constructor is not public.

    A selection can be complete and still have cards to add, as when Cirulla's ace may take `AD`
    or `AD 6C 7S`. Then ask the player to confirm.

    Attributes:
        addable: The table cards that may be picked next.
        moves: The legal moves that take exactly the cards picked. There are several only when
            the matta's value is still to be chosen.

    Examples:
        >>> state = scopa.position(hands=["JH", "KD"], table="3H 5C", rest="piles", last_capturer=1)
        >>> scopa.select(state, "JH", "3H 5C").moves
        (Move.parse('JHx3H+5C'),)
    """

    addable: CardSet
    moves: tuple[Move, ...]

    @property
    def is_complete(self) -> bool:
        """Whether the cards picked make a legal move."""
        return bool(self.moves)


def select(
    state: RoundState | MatchState | View, card: Card | str, picked: Cards = ""
) -> Selection:
    """What a tap-to-select interface needs to know after each tap.

    Args:
        state: A round, a match, or the view of the seat whose turn it is.
        card: The card chosen from the hand.
        picked: The table cards chosen so far.

    Raises:
        IllegalMoveError: No legal move plays this card and takes all of those picked.

    Examples:
        >>> state = scopa.position(hands=["JH", "KD"], table="AD 3H 4S 5C 7H", rest="piles",
        ...                        last_capturer=1)
        >>> selection = scopa.select(state, "JH", "3H")
        >>> print(selection.addable, selection.is_complete)
        AD 4S 5C False
    """
    wanted = Move(as_card(card, "card"), as_set(picked, "picked"))
    current, options = _options(state, wanted.card)
    fitting = [move for move in options if wanted.captures <= move.captures]
    if not fitting:
        raise _refusal(current, wanted, options)
    return Selection(
        addable=union(move.captures for move in fitting) - wanted.captures,
        moves=tuple(move for move in fitting if move.captures == wanted.captures),
    )


def resolve_move(
    state: RoundState | MatchState | View, text: Card | str, *, style: Style | None = None
) -> Move:
    """Read what a player typed as a legal move. A bare card stands for its only move.

    Where capturing is optional, a bare card that could capture is ambiguous too. Text such as
    `"lay 5D"` lays it down.

    Args:
        state: A round, a match, or the view of the seat whose turn it is. A server should pass
            the sender's view, so that only that seat's cards are ever looked at.
        text: A card, or a move in any form that `Move.parse` reads.
        style: Read that deck's own letters and numbers.

    Raises:
        NotationError: The text is not a move.
        IllegalMoveError: No legal move fits.
        AmbiguousMoveError: Several do. They are its `candidates`.

    Examples:
        >>> state = scopa.position(hands=["7D", "KD"], table="3H 4S", rest="piles", last_capturer=1)
        >>> scopa.resolve_move(state, "settebello")
        Move.parse('7Dx3H+4S')
    """
    text, lays = (text, 0) if isinstance(text, Card) else re.subn(_LAY, "", normalise(text))
    typed = Move(text) if isinstance(text, Card) else Move.parse(text, style=style)
    if lays and typed.captures:
        raise NotationError("a card that is laid down takes nothing")
    current, options = _options(state, typed.card)
    fitting = tuple(
        move
        for move in options
        if typed.wild in (None, move.wild)
        and (typed.captures == move.captures or not (typed.captures or lays))
    )
    if not fitting:
        raise _refusal(current, typed, options)
    if len(fitting) > 1:
        shown = [str(move) if move.captures else f"lay {move}" for move in fitting[:6]]
        shown += ["more"] * (len(fitting) > 6)
        raise AmbiguousMoveError(f"{typed} could be {join_words(shown, 'or')}", fitting)
    return fitting[0]


def _options(
    state: RoundState | MatchState | View, card: Card
) -> tuple[RoundState | View, list[Move]]:
    options = [move for move in legal_moves(state) if move.card == card]
    if not isinstance(state, RoundState):
        require_open(state)
    current = state.round if isinstance(state, MatchState) else state
    require_turn(current, current.seat if isinstance(current, View) else current.turn)
    return current, options


def _refusal(state: RoundState | View, move: Move, options: list[Move]) -> Exception:
    # Leaving the matta's value open is no fault here, so do not let it mask the real one.
    wild = move.wild or (options[0].wild if options else None)
    return refusal(state, Move(move.card, move.captures, wild=wild))
