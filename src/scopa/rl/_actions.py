"""Build a move from a few small actions: the card, then the cards that it takes."""

from dataclasses import dataclass, replace
from typing import Self

import scopa
from scopa._checks import require_int

PLAY, TAKE, STOP, WILD, ACTIONS = 0, 40, 80, 81, 91


@dataclass(frozen=True)
class Draft:
    """A move being chosen. Steps that leave no choice are skipped, and one move ends it."""

    candidates: tuple[scopa.Move, ...]
    card: scopa.Card | None = None
    picked: scopa.CardSet = scopa.CardSet()
    wild: int | None = None

    @property
    def move(self) -> scopa.Move | None:
        return self.candidates[0] if self.card and len(self.candidates) == 1 else None

    def actions(self) -> set[int]:
        return {action for move in self.candidates for action in self._leading_to(move)}

    def _leading_to(self, move: scopa.Move) -> list[int]:
        if self.card is None:
            return [PLAY + move.card.index]
        if move.wild != self.wild:
            assert move.wild is not None
            return [WILD + move.wild - 1]
        return [TAKE + card.index for card in move.captures - self.picked] or [STOP]

    def after(self, action: int) -> Self:
        action = require_int(action, "action", 0, ACTIONS - 1)
        left = tuple(move for move in self.candidates if action in self._leading_to(move))
        if not left:
            reason = "not-in-hand" if self.card is None else "invalid-capture"
            message = f"action {action} is masked out: the legal ones are {sorted(self.actions())}"
            raise scopa.IllegalMoveError(message, reason)  # type: ignore[arg-type]
        # Cards that every remaining move takes need no picking.
        common = scopa.CardSet(set.intersection(*(set(move.captures) for move in left)))
        wild = left[0].wild if action >= WILD else self.wild
        return replace(self, candidates=left, card=left[0].card, picked=common, wild=wild)
