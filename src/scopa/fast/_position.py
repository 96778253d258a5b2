"""The functions of `scopa.fast.kernel` that read a game: its turn, its cards and its score."""

from scopa import ScopaError
from scopa._compiled import kernel as _kernel
from scopa._compiled.jit import compiled, inner, signed
from scopa.fast._handles import Game


@inner
def _checked_seat(game: Game, seat: int) -> int:
    if not 0 <= seat < game._inside.plan[0].players:
        raise ScopaError("seat must be one of the game's seats, counted from 0")
    return signed(seat)


@inner
def _checked_side(game: Game, side: int) -> int:
    if not 0 <= side < game._inside.plan[0].sides:
        raise ScopaError("side must be one of the game's sides, counted from 0")
    return signed(side)


@inner
def _scored(game: Game) -> _kernel.Game:
    position: _kernel.Game = game._inside.game[0]
    _kernel.score(game._inside.plan[0], game._inside.scoring, position)
    return position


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
    return _kernel.is_over(game._inside.game[0])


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
    return int(game._inside.game[0].turn)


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
    return _kernel.side_of(game._inside.plan[0], _checked_seat(game, seat))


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
    return int(game._inside.game[0].dealer)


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
    return int(game._inside.game[0].last_capturer)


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
    return _kernel.END - int(game._inside.game[0].top)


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
    return int(game._inside.game[0].wild)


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
    return int(game._inside.game[0].table)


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
    return int(game._inside.game[0].hands[_checked_seat(game, seat)])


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
    position = game._inside.game[0]
    return int(position.hands[_checked_seat(game, seat)] & position.shown)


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
    return int(game._inside.game[0].piles[_checked_side(game, side)])


@compiled()
def scopas(game: Game, side: int) -> int:
    """The number of scopas that a side has made.

    Args:
        game: The position.
        side: The side.

    Returns:
        The number.

    Raises:
        ScopaError: There is no such side.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.scopas(kernel.load(scopa.new_round()), 0)
        0
    """
    return int(game._inside.game[0].scopas[_checked_side(game, side)])


@compiled()
def points(game: Game, side: int) -> int:
    """A side's points on the piles as they stand, as `scopa.tally` counts them.

    Args:
        game: The position.
        side: The side.

    Returns:
        The points, with those for declarations. Once the round is over, they are its score.

    Raises:
        ScopaError: There is no such side.

    Examples:
        >>> from scopa.fast import kernel
        >>> game = kernel.load(scopa.new_round(seed=7))
        >>> kernel.play_out(game, kernel.greedy(variants.SCOPA), kernel.new_rng(1))
        >>> kernel.points(game, 0) + kernel.points(game, 1) > 0
        True
    """
    return int(_scored(game).points[_checked_side(game, side)])


@compiled()
def margin(game: Game, side: int) -> int:
    """How good the points are for a side, as `Rules.margin` measures it.

    Args:
        game: The position.
        side: The side.

    Returns:
        Its points less its best rival's. Higher is better, even where the lowest score wins.

    Raises:
        ScopaError: There is no such side.

    Examples:
        >>> from scopa.fast import kernel
        >>> game = kernel.load(scopa.new_round(seed=7))
        >>> kernel.play_out(game, kernel.greedy(variants.SCOPA), kernel.new_rng(1))
        >>> kernel.margin(game, 0) == kernel.points(game, 0) - kernel.points(game, 1)
        True
    """
    return _kernel.margin(game._inside.plan[0], _scored(game), _checked_side(game, side))


@compiled()
def outright_winner(game: Game) -> int:
    """The side whose pile wins the match outright, as all ten coins do in Napola.

    Args:
        game: The position.

    Returns:
        The side, or -1.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.outright_winner(kernel.load(scopa.new_round()))
        -1
    """
    return _scored(game).outright_winner
