"""The functions of `scopa.fast.kernel` that tell where the cards are."""

from scopa.fast import _layout
from scopa.fast._handles import Game, to_move
from scopa.fast._jit import signed, unsigned
from scopa.fast._layout import HANDS, PILES, SHOWN, TABLE
from scopa.fast._opaque import compiled
from scopa.fast._reading_turn import checked_seat, checked_side


@compiled()
def table(game: Game) -> int:
    """The cards on the table.

    Args:
        game: The position.

    Returns:
        A mask: bit `card.index` is set for each card.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.table(kernel.load(scopa.new_round())).bit_count()
        4
    """
    return int(game._inside.cells[TABLE])


@compiled()
def hand(game: Game, seat: int) -> int:
    """The cards that a seat holds. In a game from a view, other seats' hidden cards are guesses.

    Args:
        game: The position.
        seat: The seat.

    Returns:
        A mask: bit `card.index` is set for each card.

    Raises:
        ScopaError: There is no such seat.

    Examples:
        >>> from scopa.fast import kernel
        >>> mask = kernel.hand(kernel.load(scopa.new_round(deck=scopa.DECK)), 0)
        >>> print(*(card for card in scopa.DECK if mask >> card.index & 1))
        AD AS 2D
    """
    return int(game._inside.cells[unsigned(HANDS + checked_seat(game, seat))])


@compiled()
def face_up(game: Game, seat: int) -> int:
    """The cards of a seat's hand that everyone can see, because they were declared.

    Args:
        game: The position.
        seat: The seat.

    Returns:
        A mask: bit `card.index` is set for each card.

    Raises:
        ScopaError: There is no such seat.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.face_up(kernel.load(scopa.new_round()), 0)
        0
    """
    cells = game._inside.cells
    return int(cells[unsigned(HANDS + checked_seat(game, seat))] & cells[SHOWN])


@compiled()
def pile(game: Game, side: int) -> int:
    """The cards that a side has captured.

    Args:
        game: The position.
        side: The side.

    Returns:
        A mask: bit `card.index` is set for each card.

    Raises:
        ScopaError: There is no such side.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.pile(kernel.load(scopa.new_round()), 0)
        0
    """
    return int(game._inside.cells[unsigned(PILES + checked_side(game, side))])


@compiled(check=to_move)
def card_of(move: int) -> int:
    """The card that a move plays.

    Args:
        move: One of the kernel's moves.

    Returns:
        Its index in `scopa.DECK`.

    Raises:
        ScopaError: From Python, the number is no move.

    Examples:
        >>> from scopa.fast import kernel
        >>> scopa.DECK[kernel.card_of(kernel.from_move(scopa.Move.parse("7Dx3H+4S")))]
        Card.parse('7D')
    """
    return _layout.card_of(signed(move))


@compiled(check=to_move)
def captures_of(move: int) -> int:
    """The cards that a move takes.

    Args:
        move: One of the kernel's moves.

    Returns:
        A mask: bit `card.index` is set for each card.

    Raises:
        ScopaError: From Python, the number is no move.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.captures_of(kernel.from_move(scopa.Move.parse("7Dx3H+4S"))).bit_count()
        2
    """
    return _layout.taken_by(signed(move))
