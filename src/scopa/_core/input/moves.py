"""From what a player typed or tapped to a legal move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

from scopa._core.cards.alphabets import Notation, notations_at
from scopa._core.cards.card import Card, as_card
from scopa._core.cards.cardset import Cards, CardSet, as_set, union
from scopa._core.cards.choice import BUILT_IN_CHOICES, Choice, is_label_of
from scopa._core.cards.citing import Citer
from scopa._core.cards.loose import LooseMove, read_loosely
from scopa._core.cards.move import Move, read_move, without_lay
from scopa._core.cards.names import Style
from scopa._core.cards.notation import normalise
from scopa._core.checks import not_constructed_by_users, short_repr
from scopa._core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    NotationError,
    Reason,
    ScopaError,
)
from scopa._core.game.following import holding, possible_moves
from scopa._core.game.refusals import (
    refusal,
    require_nothing_owed,
    require_open,
    require_open_choice,
    require_turn,
)
from scopa._core.game.score import round_or_view
from scopa._core.game.state import MatchState, RoundState, View
from scopa._core.rules.rules import offers_of
from scopa._core.words.phrases import Phrase, join_words, phrase

_MAX_SHOWN = 6
_NEARNESS = {"not-on-table": 1, "not-in-hand": 2}  # Any other fault is nearer, at 0.


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Selection:
    """How a capture stands while its cards are being picked.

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

    Returns:
        The cards that may be added, and the moves that the picks make.

    Raises:
        IllegalMoveError: No legal move plays this card and takes all of those picked.

    Examples:
        >>> state = scopa.position(hands=["JH", "KD"], table="AD 3H 4S 5C 7H", rest="piles",
        ...                        last_capturer=1)
        >>> selection = scopa.select(state, "JH", "3H")
        >>> print(selection.addable, selection.is_complete)
        AD 4S 5C False
    """
    current = round_or_view(state)
    deck = current.rules.style
    wanted = Move(as_card(card, "card", deck), as_set(picked, "picked", deck))
    options = _options(state, wanted.card)
    fitting = [move for move in options if wanted.captures <= move.captures]
    if not fitting:
        raise _refusal(current, wanted, options, None)
    return Selection(
        addable=union(move.captures for move in fitting) - wanted.captures,
        moves=tuple(move for move in fitting if move.captures == wanted.captures),
    )


@overload
def resolve_move(
    state: RoundState | MatchState | View, text: Card, *, style: Style | None = None
) -> Move: ...
@overload
def resolve_move(
    state: RoundState | MatchState | View, text: str, *, style: Style | None = None
) -> Move | Choice: ...
def resolve_move(
    state: RoundState | MatchState | View, text: Card | str, *, style: Style | None = None
) -> Move | Choice:
    """Read what a player typed as a legal move or an open choice.

    A bare card stands for its only move, and a rank or a suit alone will do wherever that leaves
    one move: `"re"`, `"7de x 3+4"` or `"gioco il 3"`. Where capturing is optional, `"lay 5D"` lays
    a card down. A choice is read by its label.

    Single letters may be the library's or the deck's own. So with an Italian deck `7c` is the seven
    of clubs or of coppe, whichever can be played, and is ambiguous if both can. To read a program's
    own `str(move)`, use `Move.parse`.

    Args:
        state: The sender's view. A round or a match stands for the view of the seat to play.
        text: A card, a move in any form that `Move.parse` reads, or a choice's label.
        style: The deck that the player was shown, if not the rules' own. Single letters are then
            that deck's alone.

    Returns:
        The one legal move or open choice that fits.

    Raises:
        NotationError: The text is not a move.
        IllegalMoveError: No legal move fits.
        AmbiguousMoveError: Several do. They are its `candidates`.

    Examples:
        >>> state = scopa.position(hands=["7D", "KD"], table="3H 4S", rest="piles", last_capturer=1)
        >>> scopa.resolve_move(state, "settebello")
        Move.parse('7Dx3H+4S')
    """
    rules = round_or_view(state).rules
    notations = notations_at(rules.style, style)
    if isinstance(text, Card):
        return exactly(state, Move(text), style, lays=False)
    offers = offers_of(rules)
    for choice in (*offers.own, *BUILT_IN_CHOICES) if offers.any else ():
        if is_label_of(choice, text):
            _require_to_play(state)
            require_open_choice(state, choice)
            return choice
    readings: list[Move] = []
    faults: list[ScopaError] = []
    for notation in notations:
        try:
            readings.append(_read(state, text, notation, style))
        except AmbiguousMoveError as error:
            readings += error.candidates
            faults.append(error)
        except (NotationError, IllegalMoveError) as error:
            faults.append(error)
    fitting = tuple(dict.fromkeys(readings))
    if not fitting:
        raise _nearest_fault(text, faults)
    for fault in faults:
        if isinstance(fault, AmbiguousMoveError) and fault.candidates == fitting:
            raise fault
    # Only the deck's short forms can be typed back to tell two readings apart.
    return _only(short_repr(text.strip()), fitting, Citer(rules.style, style or rules.style))


def _read(
    state: RoundState | MatchState | View, text: str, notation: Notation, style: Style | None
) -> Move:
    _, lays = without_lay(normalise(text, notation.deck))
    try:
        return exactly(state, read_move(text, notation), style, lays=lays)
    except (NotationError, IllegalMoveError):
        loose = read_loosely(text, notation)
        if loose is None or all(len(cards) == 1 for cards in (loose.card, *loose.captures)):
            raise
    return _loosely(state, text, loose, style, lays=lays)


def _nearest_fault(text: str, faults: Sequence[ScopaError]) -> ScopaError:
    """That of the reading which came nearest to a legal move."""
    illegal = [fault for fault in faults if isinstance(fault, IllegalMoveError)]
    if not illegal:
        return faults[0]
    nearest = min(illegal, key=lambda fault: _NEARNESS.get(fault.reason, 0))
    if nearest.reason == "not-in-hand" and len({str(fault) for fault in illegal}) > 1:
        return _none_fits(short_repr(text.strip()), **nearest.facts)
    return nearest


def _none_fits(typed: str, **facts: Any) -> IllegalMoveError:
    message = phrase("no card in your hand fits {text}", text=typed)
    return IllegalMoveError(message, "not-in-hand", **facts)


def exactly(
    state: RoundState | MatchState | View, typed: Move, style: Style | None, *, lays: bool
) -> Move:
    """The legal move that a move stands for, if it leaves out its captures or the matta's value."""
    current = round_or_view(state)
    options, is_bare = _options(state, typed.card), not (typed.captures or lays)
    fitting = tuple(
        move
        for move in options
        if typed.wild in (None, move.wild) and (is_bare or typed.captures == move.captures)
    )
    if not fitting:
        raise _refusal(current, typed, options, style)
    cite = Citer(current.rules.style, style)
    return _only(cite.move(typed), fitting, cite)


def _loosely(
    state: RoundState | MatchState | View,
    text: str,
    loose: LooseMove,
    style: Style | None,
    *,
    lays: bool,
) -> Move:
    current, typed = round_or_view(state), short_repr(text.strip())
    options = [move for card in loose.card for move in _options(state, card)]
    if not options:
        raise _none_fits(typed)
    is_bare, cite = not (loose.captures or lays), Citer(current.rules.style, style)
    fitting = tuple(
        move
        for move in options
        if loose.wild in (None, move.wild) and (is_bare or _pair_up(loose.captures, move.captures))
    )
    if not fitting:
        message = phrase(
            "{text} is not possible, only {moves}", text=typed, moves=_any_of(options, cite)
        )
        reason: Reason = "invalid-capture" if loose.captures else "must-capture"
        raise IllegalMoveError(message, reason, options=tuple(options))
    return _only(typed, fitting, cite)


def _pair_up(named: Sequence[CardSet], taken: CardSet) -> bool:
    """Whether each name can stand for a different one of the cards, by augmenting paths."""
    owners: dict[Card, int] = {}

    def place(name: int, tried: set[Card]) -> bool:
        for card in named[name] & taken:
            if card not in tried:
                tried.add(card)
                if card not in owners or place(owners[card], tried):
                    owners[card] = name
                    return True
        return False

    return len(named) == len(taken) and all(place(name, set()) for name in range(len(named)))


def _only(typed: str, fitting: tuple[Move, ...], cite: Citer) -> Move:
    if len(fitting) > 1:
        message = phrase("{typed} could be {moves}", typed=typed, moves=_any_of(fitting, cite))
        raise AmbiguousMoveError(message, fitting)
    return fitting[0]


def _any_of(moves: Sequence[Move], cite: Citer) -> Phrase:
    shown = [
        cite.move(move) if move.captures else phrase("lay {move}", move=cite.move(move))
        for move in moves[:_MAX_SHOWN]
    ]
    if len(moves) > _MAX_SHOWN:
        shown.append(phrase("more"))
    return Phrase(join_words, shown, "or")


def _require_to_play(state: RoundState | MatchState | View) -> None:
    if not isinstance(state, RoundState):
        require_open(state)
    current = round_or_view(state)
    require_turn(current, current.seat if isinstance(current, View) else current.turn)


def _options(state: RoundState | MatchState | View, card: Card) -> tuple[Move, ...]:
    _require_to_play(state)
    current = round_or_view(state)
    require_nothing_owed(current)
    return possible_moves(current, card)


def _refusal(
    state: RoundState | View, move: Move, options: tuple[Move, ...], style: Style | None
) -> IllegalMoveError:
    # Leaving the matta's value open is no fault here, so do not let it mask the real one.
    wild = move.wild or (options[0].wild if options else None)
    if isinstance(state, RoundState) and state.unknown:
        state = holding(state, move, style)
    return refusal(state, Move(move.card, move.captures, wild=wild), style)
