"""The functions of `scopa.fast.kernel` that read a move."""

from scopa import Move, ScopaError
from scopa._compiled import kernel as _kernel
from scopa._compiled.jit import compiled, signed
from scopa._compiled.kernel import is_move, pack_move, unpack_move
from scopa._core.checks import require_int, require_type, short_repr


def to_move(move: int) -> Move:
    """Turn one of the kernel's moves into a `Move`. Python only.

    Args:
        move: A number from `legal_moves` or `from_move`.

    Returns:
        The move, as `scopa.apply` takes it.

    Raises:
        ScopaError: The number is no move.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.to_move(kernel.from_move(scopa.Move.parse("7Dx3H+4S")))
        Move.parse('7Dx3H+4S')
    """
    if not is_move(move := require_int(move, "move")):
        raise ScopaError(f"{short_repr(move)} is not one of the kernel's moves")
    return unpack_move(move)


def from_move(move: Move) -> int:
    """Turn a `Move` into one of the kernel's moves. Python only.

    Args:
        move: Any move.

    Returns:
        A number from 0 up. Equal moves have equal numbers, but only within one release.

    Examples:
        >>> from scopa.fast import kernel
        >>> state = scopa.new_round(seed=7)
        >>> kernel.from_move(scopa.legal_moves(state)[0]) in kernel.legal_moves(kernel.load(state))
        True
    """
    return pack_move(require_type(move, Move, "move"))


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
    return _kernel.card_of(signed(move))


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
    return _kernel.taken_by(signed(move))
