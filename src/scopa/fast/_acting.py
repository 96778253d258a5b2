"""The functions of `scopa.fast.kernel` that copy, deal, play and draw numbers."""

import numpy as np

from scopa._errors import PositionError, ScopaError
from scopa.fast import _deal, _jit, _playout, _round
from scopa.fast._handles import Game, Insides, Policy, Rng, to_move
from scopa.fast._jit import Ints, unsigned
from scopa.fast._layout import HANDS, MOVES, NOBODY, RANDOM, TABLE, TURN, card_of, taken_by, wild_of
from scopa.fast._moves import find_moves
from scopa.fast._opaque import another, compiled


@compiled(gives_arrays=True)
def copy(game: Game) -> Game:
    """Make an independent game. This allocates memory, so in a loop use `restore`.

    Args:
        game: The game to copy.

    Returns:
        The copy.

    Examples:
        >>> from scopa.fast import kernel
        >>> game = kernel.load(scopa.new_round(seed=7))
        >>> trial = kernel.copy(game)
        >>> kernel.play(trial, kernel.legal_moves(trial)[0])
        >>> kernel.turn(game), kernel.turn(trial)
        (0, 1)
    """
    old = game._inside
    cells, work = old.cells.copy(), np.empty_like(old.work)
    new: Game = another(
        game, Insides(old.plan, old.scoring, old.lowest_wins, old.stamp, cells, work)
    )
    return new


@compiled()
def restore(game: Game, source: Game) -> None:
    """Put a game into the position of another.

    Args:
        game: The game to change.
        source: The game to copy from.

    Raises:
        ScopaError: The two have different rules.

    Examples:
        >>> from scopa.fast import kernel
        >>> game, source = (kernel.load(scopa.new_round(seed=seed)) for seed in (1, 2))
        >>> kernel.restore(game, source)
        >>> kernel.table(game) == kernel.table(source)
        True
    """
    if game._inside.stamp != source._inside.stamp:
        raise ScopaError("a game can only be restored from one with the same rules")
    _round.copy_game(source._inside.cells, game._inside.cells)


@compiled()
def deal_hidden(game: Game, seat: int, rng: Rng) -> None:
    """Deal afresh the cards that a seat cannot see, uniformly among the deals that fit.

    As in `scopa.sample_state`, cards that are face up stay where they are, and a seat that began
    a hand without declaring it is never given one that it had to declare.

    Args:
        game: The game to change.
        seat: The seat that keeps its hand, or -1 for a spectator.
        rng: The source of randomness.

    Raises:
        ScopaError: There is no such seat.

    Examples:
        >>> from scopa.fast import kernel
        >>> game = kernel.load(scopa.new_round(seed=7))
        >>> own, other = kernel.hand(game, 0), kernel.hand(game, 1)
        >>> kernel.deal_hidden(game, 0, kernel.new_rng(1))
        >>> kernel.hand(game, 0) == own, kernel.hand(game, 1) == other
        (True, False)
    """
    inside = game._inside
    if not NOBODY <= seat < inside.plan.players:
        raise ScopaError("seat must be one of the game's seats, or -1 for a spectator")
    if not _deal.redeal_hidden(inside.plan, inside.cells, _jit.signed(seat), rng._inside):
        raise PositionError("no deal of the hidden cards fits the declarations")


@compiled(gives_arrays=True)
def legal_moves(game: Game) -> Ints:
    """Every move of the seat to play, in an order that is fixed but not `scopa.legal_moves`'s.

    Args:
        game: The position.

    Returns:
        The moves, as an array of 64-bit integers, which is empty once the round is over. In
            compiled code it is borrowed: the next `legal_moves` or `play_out` on the same game
            overwrites it.

    Examples:
        >>> from scopa.fast import kernel
        >>> state = scopa.position(hands=["5D", "KS"], table="AD 4S", rest="piles", last_capturer=0)
        >>> [kernel.to_move(move) for move in kernel.legal_moves(kernel.load(state))]
        [Move.parse('5DxAD+4S')]
    """
    inside = game._inside
    count = find_moves(inside.plan, inside.cells, inside.work)
    return inside.work[MOVES : MOVES + count]


def _require_legal(game: Game, move: int) -> None:
    if move not in legal_moves(game):
        raise ScopaError(f"{to_move(move)} is not a legal move in this game")


@compiled(check=_require_legal)
def play(game: Game, move: int) -> None:
    """Make a move, with any declaration, new deal or award of the leftovers that goes with it.

    Args:
        game: The game to change.
        move: One of `legal_moves(game)`.

    Raises:
        ScopaError: The move is not legal. Compiled callers are told only when its cards are not
            in the hand and on the table; whether they may be taken is not checked.

    Examples:
        >>> from scopa.fast import kernel
        >>> state = scopa.position(hands=["5D", "KS"], table="AD 4S", rest="piles", last_capturer=0)
        >>> game = kernel.load(state)
        >>> kernel.play(game, kernel.from_move(scopa.Move.parse("5DxAD+4S")))
        >>> kernel.scopas(game, 0)
        1
    """
    cells, code = game._inside.cells, _jit.signed(move)
    in_hand = cells[unsigned(HANDS + cells[TURN])] & (1 << card_of(code))
    if not in_hand or taken_by(code) & ~cells[TABLE] or not 0 <= wild_of(code) <= 10:
        raise ScopaError("the move is not legal in this game")
    _round.play(game._inside.plan, cells, code)


@compiled()
def play_out(game: Game, policy: Policy, rng: Rng) -> None:
    """Play the round to its end. No seat's choice depends on cards that it cannot see.

    Args:
        game: The game to change.
        policy: How every seat chooses its moves.
        rng: The source of the policy's noise.

    Examples:
        >>> from scopa.fast import kernel
        >>> game = kernel.load(scopa.new_round(seed=7))
        >>> kernel.play_out(game, kernel.greedy(variants.SCOPA), kernel.new_rng(1))
        >>> kernel.is_over(game)
        True
    """
    inside = game._inside
    inside.work[RANDOM] = rng._inside[RANDOM]
    _playout.play_out(inside.plan, inside.cells, inside.work, policy._inside)
    rng._inside[RANDOM] = inside.work[RANDOM]


@compiled()
def below(rng: Rng, bound: int) -> int:
    """Draw a whole number. Each one's chance is within 1 in 2**32 of the fair one.

    Args:
        rng: The source of randomness.
        bound: From 1 to 2**32.

    Returns:
        A number from 0 to `bound - 1`.

    Raises:
        ScopaError: The bound is out of range.

    Examples:
        >>> from scopa.fast import kernel
        >>> rng = kernel.new_rng(1)
        >>> sorted({kernel.below(rng, 3) for _ in range(100)})
        [0, 1, 2]
    """
    if not 1 <= bound <= 1 << 32:
        raise ScopaError("bound must be from 1 to 2**32")
    return _jit.below(rng._inside, _jit.signed(bound))


@compiled()
def uniform(rng: Rng) -> float:
    """Draw a fraction, in steps of 1 in 2**32.

    Args:
        rng: The source of randomness.

    Returns:
        A number that is at least 0 and less than 1.

    Examples:
        >>> from scopa.fast import kernel
        >>> 0 <= kernel.uniform(kernel.new_rng(1)) < 1
        True
    """
    return _jit.below(rng._inside, 1 << 32) / (1 << 32)
