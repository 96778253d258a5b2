"""The functions of `scopa.fast.kernel` that tell what a seat knows, for tables and for networks."""

from typing import Any

import numpy as np

from scopa import ScopaError
from scopa._compiled import kernel as _kernel
from scopa._compiled.jit import Bytes, Floats, Ints, compiled, inner, scratch, signed
from scopa._compiled.kernel import NOBODY, Draft, mix, movers_hand
from scopa.fast._handles import Game


@inner
def _history_of(histories: Any) -> _kernel.History:
    history: _kernel.History = histories[0]
    if history.plays == NOBODY:
        raise ScopaError("play_out does not keep the order of play: restore the game first")
    return history


@compiled()
def key(game: Game, seat: int) -> int:
    """A hash of all that a seat has seen, to key a table by information set as `View.key` does.

    Args:
        game: The position.
        seat: Whose knowledge.

    Returns:
        A 64-bit integer. It does not depend on the hidden cards. Two different views get the same
            one about once in 2**64 times. It may change between releases.

    Raises:
        ScopaError: There is no such seat, or the game was ended by `play_out`.

    Examples:
        >>> from scopa.fast import kernel
        >>> game = kernel.load(scopa.new_round(seed=7))
        >>> before = kernel.key(game, 0), kernel.key(game, 1)
        >>> kernel.deal_hidden(game, 0, kernel.new_rng(1))
        >>> kernel.key(game, 0) == before[0], kernel.key(game, 1) == before[1]
        (True, False)
    """
    plan, position = game._inside.plan[0], game._inside.game[0]
    if not 0 <= seat < plan.players:
        raise ScopaError("seat must be one of the game's seats")
    history = _history_of(game._inside.history)
    seats = signed(seat) + 8 * (position.dealer + 8 * (position.turn + 8 * position.wild))
    hashed: Any = np.uint64(game._inside.stamp)
    hand, rest = position.hands[seat], position.last_capturer + 8 * position.top
    for word in (seats, rest, hand, position.table, position.shown):
        hashed = mix(hashed + np.uint64(word))
    for each in range(plan.players):
        scopas, totals = position.scopas[each], np.int64(history.totals[each] * 2**20)
        for word in (position.piles[each], scopas, totals, position.hands[each] & position.shown):
            hashed = mix(hashed + np.uint64(word))
    for card in range(40):
        order = np.int64(history.played_when[card]) * 64 + np.int64(history.taken_when[card])
        hashed = mix(hashed + np.uint64(order))
    return int(np.int64(hashed))


@compiled()
def encode(game: Game, actions: Ints, observation: Floats, mask: Bytes) -> int:
    """Write what `rl.encode` gives for the seat to play, or find the move that some actions make.

    Args:
        game: The position.
        actions: The actions taken so far in this move, as 64-bit integers. At first there are none.
        observation: The `float32` array to fill. Its length, as in `rl.layout`, picks the layout.
        mask: The `int8` array to fill, with an entry for each action of that layout.

    Returns:
        The move, if the actions complete one. Otherwise -1, and the two arrays are filled.

    Raises:
        ScopaError: An action is masked out, an array has a wrong length, or the game was ended by
            `play_out`.

    Examples:
        >>> import numpy as np
        >>> from scopa.fast import kernel
        >>> state = scopa.position(hands=["6S", "KS"], table="6D 6H", rest="piles", last_capturer=0)
        >>> game, out = kernel.load(state), (np.empty(545, np.float32), np.empty(91, np.int8))
        >>> kernel.encode(game, np.array([22]), *out), out[1].nonzero()[0].tolist()
        (-1, [60, 61])
        >>> kernel.to_move(kernel.encode(game, np.array([22, 61]), *out))
        Move.parse('6Sx6H')
    """
    inside, draft = game._inside, scratch(Draft)
    plan, position, version = inside.plan[0], inside.game[0], 0
    for i in range(len(inside.sizes)):
        if inside.sizes[i, 0] == len(observation) and inside.sizes[i, 1] == len(mask):
            version = i + 1
    if not version:
        raise ScopaError("observation and mask must have the lengths of one layout")
    _kernel.begin_draft(draft, movers_hand(position))
    for i in range(len(actions)):
        if not _kernel.is_allowed(draft, actions[i]):
            raise ScopaError("one of the actions is masked out")
        if _kernel.take_action(plan, position, draft, actions[i], inside.moves):
            if i + 1 < len(actions):
                raise ScopaError("the actions go on after they have made a move")
            return int(inside.moves[0])
    history = _history_of(inside.history)
    _kernel.observe(plan, position, history, draft, position.turn, version, observation, mask)
    return NOBODY
