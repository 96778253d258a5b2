"""The functions of `scopa.fast.kernel` that make a game and change it."""

import numpy as np

from scopa import MatchState, PositionError, RoundState, ScopaError, View
from scopa._compiled import kernel as _kernel
from scopa._compiled.jit import Ints, another, assign, compiled, popcount, signed
from scopa._compiled.kernel import NOBODY, card_of, movers_hand, taken_by, wild_of
from scopa._core.game import round_or_view
from scopa.fast._handles import Game, Insides, Policy, Rng, insides
from scopa.fast._moves import to_move


def load(state: RoundState | MatchState | View) -> Game:
    """Bring a position into the kernel. Python only.

    A view's unseen cards are given a fixed arrangement that tells nothing about the true one.
    Call `deal_hidden` to draw another.

    Args:
        state: A round, a match for its current round, or a view.

    Returns:
        A new game. Of a match, it knows only the totals that `encode` shows.

    Raises:
        RulesError: The kernel cannot run one of the parts. The message names it.
        ScopaError: The match was conceded or claimed.

    Examples:
        >>> from scopa.fast import kernel
        >>> kernel.stock_size(kernel.load(scopa.observe(scopa.new_round(), 0)))
        30
    """
    if isinstance(state, MatchState | View) and state.conceded is not None:
        raise ScopaError("the match was conceded, so its round cannot be played on")
    if isinstance(state, MatchState | View) and state.claimed is not None:
        raise ScopaError("the match was claimed, so its round cannot be played on")
    position = _kernel.pack_game(round_or_view(state))
    game = Game._around(insides(state.rules, position, _kernel.pack_history(state)))
    if isinstance(state, View) and state.rules.declarations is not None:
        viewer = NOBODY if state.seat is None else state.seat
        deal_hidden(game, viewer, Rng._around(_kernel.Rng.many(1)))
    return game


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
    position, history, moves = old.game.copy(), old.history.copy(), np.empty_like(old.moves)
    inside = Insides(old.plan, old.scoring, old.stamp, old.sizes, position, history, moves)
    new: Game = another(game, inside)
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
    assign(game._inside.game[0], source._inside.game[0])
    assign(game._inside.history[0], source._inside.history[0])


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
    plan = game._inside.plan[0]
    if not NOBODY <= seat < plan.players:
        raise ScopaError("seat must be one of the game's seats, or -1 for a spectator")
    if not _kernel.redeal_hidden(plan, game._inside.game[0], signed(seat), rng._inside[0]):
        raise PositionError("no deal of the hidden cards fits the declarations")


@compiled()
def deal_hands(game: Game, hands: Ints, rng: Rng) -> None:
    """Give each seat the hand that you choose, and shuffle the other cards into the stock.

    Args:
        game: The game to change.
        hands: By seat, a set of cards, such as a row of `bots.believed_hands`. Each must be as
            large as that seat's present hand, and keep any cards that it has face up.
        rng: The source of randomness.

    Raises:
        ScopaError: The hands do not fit the game, which is then unchanged.

    Examples:
        >>> import numpy as np
        >>> from scopa.fast import kernel
        >>> game = kernel.load(scopa.new_round(seed=7))
        >>> swapped = np.array([kernel.hand(game, 1), kernel.hand(game, 0)])
        >>> kernel.deal_hands(game, swapped, kernel.new_rng(1))
        >>> kernel.hand(game, 0) == int(swapped[0])
        True
    """
    plan, position = game._inside.plan[0], game._inside.game[0]
    if len(hands) != plan.players:
        raise ScopaError("hands must have an entry for each seat")
    free = _kernel.unseen_by_mover(plan, position) | movers_hand(position)
    for seat in range(plan.players):
        hand, held = hands[seat], position.hands[seat]
        if hand & ~free:
            raise ScopaError("a hand has a card that is on the table, in a pile or in another hand")
        if popcount(hand) != popcount(held) or (hand ^ held) & position.shown:
            raise ScopaError("each hand must keep its size, and its cards that are face up")
        free ^= hand
    _kernel.give_hands(position, hands)
    _kernel.shuffle(position, position.top, rng._inside[0])


@compiled(gives_arrays=True)
def legal_moves(game: Game) -> Ints:
    """Every move of the seat to play, in an order that is fixed but not `scopa.legal_moves`'s.

    Args:
        game: The position.

    Returns:
        The moves, as an array of 64-bit integers, which is empty once the round is over. In
            compiled code it is borrowed: the next call that lists this game's moves overwrites it.

    Examples:
        >>> from scopa.fast import kernel
        >>> state = scopa.position(hands=["5D", "KS"], table="AD 4S", rest="piles", last_capturer=0)
        >>> [kernel.to_move(move) for move in kernel.legal_moves(kernel.load(state))]
        [Move.parse('5DxAD+4S')]
    """
    inside = game._inside
    return inside.moves[: _kernel.find_moves(inside.plan[0], inside.game[0], inside.moves)]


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
    position, code = game._inside.game[0], signed(move)
    in_hand = movers_hand(position) & (1 << card_of(code))
    if not in_hand or taken_by(code) & ~position.table or not 0 <= wild_of(code) <= 10:
        raise ScopaError("the move is not legal in this game")
    _kernel.note_play(game._inside.history[0], position.turn, code)
    _kernel.play(game._inside.plan[0], position, code)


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
    plan, position, moves = game._inside.plan[0], game._inside.game[0], game._inside.moves
    _kernel.play_out(plan, position, policy._inside[0], rng._inside[0], moves)
    game._inside.history[0].plays = NOBODY  # Keeping it would slow every playout.


@compiled()
def policy_move(game: Game, policy: Policy, rng: Rng) -> int:
    """The move that a policy would make, without making it. So each seat can have its own.

    Args:
        game: The position.
        policy: How the seat to play chooses.
        rng: The source of the policy's noise.

    Returns:
        The move. Like `play_out`, this overwrites an array borrowed from `legal_moves`.

    Raises:
        ScopaError: The round is over.

    Examples:
        >>> from scopa.fast import kernel
        >>> state = scopa.position(hands=["7H", "KS"], table="7D 7S", rest="piles", last_capturer=0)
        >>> medium, rng = kernel.greedy(variants.SCOPA), kernel.new_rng(1)
        >>> kernel.to_move(kernel.policy_move(kernel.load(state), medium, rng))
        Move.parse('7Hx7D')
    """
    plan, position, moves = game._inside.plan[0], game._inside.game[0], game._inside.moves
    if _kernel.is_over(position):
        raise ScopaError("the round is over, so there is no move")
    return _kernel.choose(plan, position, policy._inside[0], rng._inside[0], moves)
