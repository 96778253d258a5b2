"""The functions of `scopa.fast.kernel` that tell where a round stands."""

from scopa._errors import ScopaError
from scopa.fast import _deal, _round
from scopa.fast._handles import Game
from scopa.fast._jit import inner, signed
from scopa.fast._layout import DEALER, END, LAST_CAPTURER, NEXT, TURN, WILD
from scopa.fast._opaque import compiled


@inner
def checked_seat(game: Game, seat: int) -> int:
    if not 0 <= seat < game._inside.plan.players:
        raise ScopaError("seat must be one of the game's seats, counted from 0")
    return signed(seat)


@inner
def checked_side(game: Game, side: int) -> int:
    if not 0 <= side < game._inside.plan.sides:
        raise ScopaError("side must be one of the game's sides, counted from 0")
    return signed(side)


@compiled()
def is_over(game: Game) -> bool:
    """Whether every card has been played.

    Args:
        game: The position.

    Returns:
        True once the round is over, when the leftovers have been awarded.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.is_over(kernel.load(scopa.new_round()))
        False
    """
    return _round.is_over(game._inside.cells)


@compiled()
def turn(game: Game) -> int:
    """The seat to play.

    Args:
        game: The position.

    Returns:
        The seat. Once the round is over, the seat that led it.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.turn(kernel.load(scopa.new_round()))
        0
    """
    return int(game._inside.cells[TURN])


@compiled()
def side_of(game: Game, seat: int) -> int:
    """The side that a seat plays for.

    Args:
        game: The position.
        seat: The seat.

    Returns:
        The side, as `Rules.side_of` gives it.

    Raises:
        ScopaError: There is no such seat.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.side_of(kernel.load(scopa.new_round(variants.SCOPONE)), 3)
        1
    """
    return _deal.side_of(game._inside.plan, checked_seat(game, seat))


@compiled()
def dealer(game: Game) -> int:
    """The seat that dealt.

    Args:
        game: The position.

    Returns:
        The seat.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.dealer(kernel.load(scopa.new_round()))
        1
    """
    return int(game._inside.cells[DEALER])


@compiled()
def last_capturer(game: Game) -> int:
    """The seat that captured last.

    Args:
        game: The position.

    Returns:
        The seat, or -1 if none has captured.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.last_capturer(kernel.load(scopa.new_round()))
        -1
    """
    return int(game._inside.cells[LAST_CAPTURER])


@compiled()
def stock_size(game: Game) -> int:
    """The number of cards still to be dealt.

    Args:
        game: The position.

    Returns:
        The number.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.stock_size(kernel.load(scopa.new_round()))
        30
    """
    return END - int(game._inside.cells[NEXT])


@compiled()
def wild(game: Game) -> int:
    """The value that the matta was declared to have.

    Args:
        game: The position.

    Returns:
        The value, or 0 if it has not been declared.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.wild(kernel.load(scopa.new_round(variants.CIRULLA)))
        0
    """
    return int(game._inside.cells[WILD])
