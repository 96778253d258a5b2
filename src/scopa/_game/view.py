"""Hide what a seat may not see, and imagine it back."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from scopa._cards import EMPTY, CardSet, from_mask, mask_of
from scopa._checks import require_int, require_type, wrong_type
from scopa._errors import PositionError
from scopa._game.match import round_of
from scopa._game.moves import declaration
from scopa._game.state import MatchState, Public, RoundState, View, face_up

if TYPE_CHECKING:
    from random import Random

_PUBLIC = tuple(field.name for field in fields(Public))
_MAX_DRAWS = 20_000


def observe(state: RoundState | MatchState, seat: int | None) -> View:
    """What one seat knows. The view holds no other hand, no stock order and no seed.

    Args:
        state: A round, or a match for its current round and totals.
        seat: The seat, or `None` for a spectator.

    Raises:
        ScopaError: There is no such seat.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> scopa.observe(state, 1).hand == state.hands[1]
        True
    """
    current = round_of(state)
    if seat is not None:
        seat = require_int(seat, "seat", 0, current.rules.players - 1)
    return View(
        **_public(current),
        seat=seat,
        hand=EMPTY if seat is None else current.hands[seat],
        face_up=face_up(current),
        hand_sizes=tuple(map(len, current.hands)),
        stock_size=len(current.stock),
        totals=state.totals if isinstance(state, MatchState) else None,
    )


def sample_state(view: View, rng: Random) -> RoundState:
    """Deal the unseen cards at random, uniformly among the states that fit a view.

    A seat that began a hand without declaring it is never given one that it had to declare.

    Args:
        view: What is known. Observing the result gives it back, match totals aside.
        rng: A `random.Random`.

    Examples:
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> scopa.observe(scopa.sample_state(view, random.Random(1)), 0) == view
        True
    """
    unseen = list(require_type(view, View, "view").unseen)
    if not callable(getattr(rng, "shuffle", None)):
        raise wrong_type("rng", "a random.Random", rng)
    undeclared = _undeclared_plays(view)
    for _ in range(_MAX_DRAWS):
        rng.shuffle(unseen)
        hands, dealt = [], view.stock_size
        for seat, size in enumerate(view.hand_sizes):
            known = view.hand if seat == view.seat else view.face_up[seat]
            start, dealt = dealt, dealt + size - len(known)
            hands.append(from_mask(known._mask | mask_of(unseen[start:dealt])))
        if not any(declaration(view.rules, hands[s] | gone)[0] for s, gone in undeclared.items()):
            stock = tuple(unseen[: view.stock_size])
            return RoundState(**_public(view), hands=tuple(hands), stock=stock, _opening_stock=())
    raise PositionError("no deal of the unseen cards fits this view")


def _public(source: Public) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _PUBLIC}


def _undeclared_plays(view: View) -> dict[int, CardSet]:
    """For each hidden hand that was begun without a declaration, the cards played from it."""
    if view.rules.declarations is None:
        return {}
    plays = {}
    for seat, size in enumerate(view.hand_sizes):
        gone = view.rules.deal.hand - size
        own = [entry.move.card for entry in view.history if entry.seat == seat]
        if seat != view.seat and size and 0 < gone <= len(own) and not view.face_up[seat]:
            plays[seat] = CardSet(own[-gone:])
    return plays
