"""Build a move from a few small actions: the card, then the cards that it takes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

import scopa
from scopa._cards import EMPTY, from_mask, mask_of
from scopa._checks import require_int, require_type
from scopa._game import moves_of_card

# The first action of each kind, and the number of actions.
PLAY, TAKE, STOP, WILD, ACTIONS = 0, 40, 80, 81, 91

_INT8 = np.dtype(np.int8)


class Draft:
    """A move being chosen. Steps that leave no choice are skipped. It is never changed.

    Every card in a hand has some move, so moves are listed only once a card is chosen.

    Attributes:
        actions: The legal actions, in order.
        card: The card to play, once it is chosen.
        picked: What that card takes so far.
        wild: The matta's value, once it is chosen.
    """

    card: scopa.Card | None = None
    picked: scopa.CardSet = EMPTY
    wild: int | None = None
    _candidates: Sequence[scopa.Move] = ()

    def __init__(self, state: scopa.RoundState | scopa.View, hand: scopa.CardSet) -> None:
        """Start the mover's turn. With an empty hand, there is nothing to choose."""
        self._state, self._hand = state, hand
        self.actions = card_indices(mask_of(hand))

    @staticmethod
    def of(view: scopa.View) -> "Draft":
        to_play = view.seat == view.turn and view.conceded is None
        return Draft(view, view.hand if to_play else EMPTY)

    def mask(self) -> NDArray[np.int8]:
        legal = bytearray(ACTIONS)
        for action in self.actions:
            legal[action] = 1
        return np.frombuffer(legal, _INT8)

    def actions_toward(self, move: scopa.Move) -> list[int]:
        if self.card is None:
            return [PLAY + move.card.index]
        if move.wild is not None and self.wild is None:
            return [WILD + move.wild - 1]
        return [TAKE + card.index for card in move.captures - self.picked] or [STOP]

    def after(self, action: SupportsIndex | None) -> "Draft | scopa.Move":
        """The move, if the action leaves only one, or else the rest of the choice."""
        number = require_int(action, "action", 0, ACTIONS - 1)
        if number not in self.actions:
            raise masked_out(number, list(self.actions))
        left: Sequence[scopa.Move]
        if self.card is None:
            left = moves_of_card(self._state, self._hand, scopa.DECK[number - PLAY])
        else:
            left = [move for move in self._candidates if number in self.actions_toward(move)]
        if len(left) == 1:
            return left[0]
        return self._among(left, left[0].wild if number >= WILD else self.wild)

    def _among(self, moves: Sequence[scopa.Move], wild: int | None) -> "Draft":
        rest = Draft(self._state, self._hand)
        rest._candidates, rest.card, rest.wild = moves, moves[0].card, wild
        rest.picked = moves[0].captures
        for move in moves:  # Cards that every remaining move takes need no picking.
            rest.picked &= move.captures
        rest.actions = tuple(sorted({each for move in moves for each in rest.actions_toward(move)}))
        return rest


@lru_cache(maxsize=1 << 14)
def card_indices(mask: int) -> tuple[int, ...]:
    return tuple([card.index for card in from_mask(mask)])


def masked_out(action: int, legal: list[int], where: str = "") -> scopa.IllegalMoveError:
    choosing_card = all(other < TAKE for other in legal)
    return scopa.IllegalMoveError(
        f"action {action} is masked out{where}: the legal ones are {legal}",
        "not-in-hand" if choosing_card else "invalid-capture",
    )


def actions_for(view: scopa.View, move: scopa.Move) -> tuple[int, ...]:
    """The actions that make a move, as targets for imitation learning. They suit every layout.

    Args:
        view: The view of the seat to play.
        move: One of `legal_moves(view)`.

    Returns:
        The card, then one action for each choice that is left. Cards may be taken in any order,
            and these come in the order of `DECK`.

    Raises:
        ScopaError: The move is not legal in this view.

    Examples:
        >>> from scopa import rl
        >>> state = scopa.position(hands=["6S", "KS"], table="6D 6H", rest="piles", last_capturer=0)
        >>> rl.actions_for(scopa.observe(state, 0), scopa.Move.parse("6Sx6H"))
        (22, 61)
    """
    moves = scopa.legal_moves(require_type(view, scopa.View, "view"))
    if require_type(move, scopa.Move, "move") not in moves:
        cause = "it is not among legal_moves(view)" if moves else "it is not this view's turn"
        raise scopa.ScopaError(f"no actions make {move}: {cause}")
    draft: Draft | scopa.Move = Draft.of(view)
    actions = []
    while isinstance(draft, Draft):
        actions.append(draft.actions_toward(move)[0])
        draft = draft.after(actions[-1])
    return tuple(actions)
