"""Build a move from a few small actions: the card, then the cards that it takes."""

from collections.abc import Sequence
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

import scopa
from scopa._cards import EMPTY
from scopa._checks import require_int, require_type

# The first action of each kind, and the number of actions.
PLAY, TAKE, STOP, WILD, ACTIONS = 0, 40, 80, 81, 91

_INT8 = np.dtype(np.int8)


class Draft:
    """A move being chosen. Steps that leave no choice are skipped. It is never changed.

    Attributes:
        card: The card to play, once it is chosen.
        picked: What that card takes so far.
        wild: The matta's value, once it is chosen.
        choices: For each legal action, the moves that it would leave.
    """

    __slots__ = ("card", "choices", "picked", "wild")

    def __init__(
        self,
        candidates: Sequence[scopa.Move],
        card: scopa.Card | None = None,
        picked: scopa.CardSet = EMPTY,
        wild: int | None = None,
    ) -> None:
        self.card, self.picked, self.wild = card, picked, wild
        self.choices: dict[int, list[scopa.Move]] = {}
        if card is None:
            for move in candidates:
                self.choices.setdefault(PLAY + move.card.index, []).append(move)
        else:
            for move in candidates:
                for action in self.actions_toward(move):
                    self.choices.setdefault(action, []).append(move)

    def mask(self) -> NDArray[np.int8]:
        legal = bytearray(ACTIONS)
        for action in self.choices:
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
        left = self.choices.get(number)
        if left is None:
            raise masked_out(number, sorted(self.choices))
        if len(left) == 1:
            return left[0]
        # Cards that every remaining move takes need no picking.
        first = left[0]
        common = first.captures
        for move in left[1:]:
            common &= move.captures
        return Draft(left, first.card, common, first.wild if number >= WILD else self.wild)


NO_DRAFT = Draft(())
"""What a seat is choosing when it is not its turn."""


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
    draft: Draft | scopa.Move = Draft(moves)
    actions = []
    while isinstance(draft, Draft):
        actions.append(draft.actions_toward(move)[0])
        draft = draft.after(actions[-1])
    return tuple(actions)
