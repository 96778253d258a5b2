"""Build a move from a few small actions: the card, then what it takes. A choice is one action."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

import scopa
from scopa._compiled.layout import (
    CHOOSE,
    LAYOUT_WITH_CHOICES,
    PLAY,
    STOP,
    TAKE,
    WILD,
    listed_choices,
)
from scopa._core.cards import EMPTY, mask_of
from scopa._core.checks import require_int, require_type, wrong_type
from scopa._core.game import moves_of_card, owed_choices

_INT8 = np.dtype(np.int8)


class Draft:
    """A move being chosen. Steps that leave no choice are skipped. It is never changed.

    Every card in a hand has some move, so moves are listed only once a card is chosen.

    Attributes:
        state: The round, or the seat's view of it if the rules have choices.
        seat: Whose draft it is. Out of turn, it has no actions.
        held: The indices of that seat's cards.
        actions: The legal actions, in order.
        card: The card to play, once it is chosen.
        picked: What that card takes so far.
        wild: The matta's value, once it is chosen.
    """

    card: scopa.Card | None = None
    picked: scopa.CardSet = EMPTY
    wild: int | None = None
    _candidates: Sequence[scopa.Move] = ()
    _choices: Mapping[int, scopa.Choice] = {}

    def __init__(
        self, state: scopa.RoundState | scopa.View, seat: int, hand: scopa.CardSet, size: int
    ) -> None:
        """Start a turn in which there is only a card to play."""
        self.state, self.seat, self._size = state, seat, size
        self._hand, self.held = hand, card_indices(mask_of(hand))
        self.actions = self.held if seat == state.turn else ()

    @staticmethod
    def of(
        view: scopa.View, version: int, offered: Sequence[scopa.Choice] | None = None
    ) -> "Draft":
        """The start of a view's turn, with all of its choices or just those offered."""
        if view.seat is None:
            raise scopa.ScopaError("a spectator's view has no observation: observe a seat")
        listed = listed_choices(view.rules, version)
        open_now = scopa.choices(view) if offered is None else offered
        draft = Draft(view, view.seat, view.hand, CHOOSE + len(listed))
        if view.winner is not None or view.conceded is not None or owed_choices(view, view.hand):
            draft.actions = ()
        draft._choices = {CHOOSE + n: each for n, each in enumerate(listed) if each in open_now}
        draft.actions += tuple(draft._choices)
        return draft

    def mask(self) -> NDArray[np.int8]:
        legal = bytearray(self._size)
        for action in self.actions:
            legal[action] = 1
        return np.frombuffer(legal, _INT8)

    def actions_toward(self, move: scopa.Move) -> list[int]:
        if self.card is None:
            return [PLAY + move.card.index]
        if move.wild is not None and self.wild is None:
            return [WILD + move.wild - 1]
        return [TAKE + card.index for card in move.captures - self.picked] or [STOP]

    def after(self, action: SupportsIndex | None) -> "Draft | scopa.Move | scopa.Choice":
        """What the action settles on, or else the draft of the moves that it leaves."""
        number = require_int(action, "action", 0, self._size - 1)
        if number not in self.actions:
            raise masked_out(number, list(self.actions))
        if number >= CHOOSE:
            return self._choices[number]
        left: Sequence[scopa.Move]
        if self.card is None:
            left = moves_of_card(self.state, self._hand, scopa.DECK[number - PLAY])
        else:
            left = [move for move in self._candidates if number in self.actions_toward(move)]
        if len(left) == 1:
            return left[0]
        return self._among(left, left[0].wild if number >= WILD else self.wild)

    def _among(self, moves: Sequence[scopa.Move], wild: int | None) -> "Draft":
        rest = Draft(self.state, self.seat, self._hand, self._size)
        rest._candidates, rest.card, rest.wild = moves, moves[0].card, wild
        rest.picked = moves[0].captures
        for move in moves:  # Cards that every remaining move takes need no picking.
            rest.picked &= move.captures
        rest.actions = tuple(sorted({each for move in moves for each in rest.actions_toward(move)}))
        return rest


@lru_cache(maxsize=1 << 14)
def card_indices(mask: int) -> tuple[int, ...]:
    """In order. A mask that is new is mostly one that is known, with a card more."""
    if not mask:
        return ()
    highest = mask.bit_length() - 1
    return (*card_indices(mask ^ 1 << highest), highest)


def masked_out(action: int, legal: list[int], where: str = "") -> scopa.IllegalMoveError:
    message = f"action {action} is masked out{where}: the legal ones are {legal}"
    if action >= CHOOSE:
        return scopa.IllegalMoveError(message, "invalid-choice")
    if legal and min(legal) >= CHOOSE:
        return scopa.IllegalMoveError(message, "must-choose")
    is_taking = any(TAKE <= other < CHOOSE for other in legal)
    return scopa.IllegalMoveError(message, "invalid-capture" if is_taking else "not-in-hand")


def checked_actions(actions: ArrayLike, count: int, name: str) -> NDArray[np.int64]:
    try:
        given = np.asarray(actions)
    except (ValueError, TypeError, RuntimeError) as error:
        raise wrong_type(name, "an array of whole numbers", actions) from error
    if given.dtype.kind not in "iu":
        raise scopa.WrongTypeError(f"{name} must be whole numbers, not of type {given.dtype}")
    if given.shape != (count,):
        raise scopa.ScopaError(f"{name} must have shape ({count},), not {given.shape}")
    return given.astype(np.int64)


def actions_for(view: scopa.View, move: scopa.Move | scopa.Choice) -> tuple[int, ...]:
    """The actions that make a move, as targets for imitation learning. They suit every layout.

    Args:
        view: The view of the seat to play.
        move: One of `legal_moves(view)`. In layout 3 it may be one of `choices(view)`.

    Returns:
        The card, then one action for each step that is left. Cards may be taken in any order,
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
    if isinstance(move, scopa.Choice):
        if move not in scopa.choices(view):
            raise scopa.ScopaError(f"no action makes {move}: it is not among choices(view)")
        return (CHOOSE + listed_choices(view.rules, LAYOUT_WITH_CHOICES).index(move),)
    if require_type(move, scopa.Move, "move") not in moves:
        has_turn = moves or scopa.choices(view)
        cause = "it is not among legal_moves(view)" if has_turn else "it is not this view's turn"
        raise scopa.ScopaError(f"no actions make {move}: {cause}")
    draft: Draft | scopa.Move | scopa.Choice = Draft(view, view.turn, view.hand, CHOOSE)
    actions = []
    while isinstance(draft, Draft):
        actions.append(draft.actions_toward(move)[0])
        draft = draft.after(actions[-1])
    return tuple(actions)
