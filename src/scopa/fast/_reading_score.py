"""The functions of `scopa.fast.kernel` that count the score."""

from scopa.fast._handles import Game
from scopa.fast._jit import inner, unsigned
from scopa.fast._layout import SCOPAS, TALLY
from scopa.fast._opaque import compiled
from scopa.fast._reading_turn import checked_side
from scopa.fast._score import margin_for, score


@inner
def _tally(game: Game) -> int:
    """Leave each side's points from `work[TALLY]` on, and give the outright winner."""
    inside = game._inside
    return score(inside.plan, inside.scoring, inside.cells, inside.work[TALLY:])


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
    return int(game._inside.cells[unsigned(SCOPAS + checked_side(game, side))])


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
    _tally(game)
    return int(game._inside.work[unsigned(TALLY + checked_side(game, side))])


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
    inside = game._inside
    _tally(game)
    return margin_for(
        inside.plan, inside.lowest_wins, inside.work[TALLY:], checked_side(game, side)
    )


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
    return _tally(game)
