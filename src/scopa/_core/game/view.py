"""Hide what a seat may not see, and imagine it back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import EMPTY, CardSet, from_mask, mask_of, sizes_of
from scopa._core.cards.choice import TABLE
from scopa._core.checks import require_int, require_type, wrong_type
from scopa._core.errors import PositionError
from scopa._core.game.deal import table_to_redeal
from scopa._core.game.declaring import must_be_declared
from scopa._core.game.drafts import RoundDraft, ViewDraft
from scopa._core.game.frozen import drafter, freeze
from scopa._core.game.state import (
    MatchState,
    Public,
    RoundState,
    View,
    cut_answer,
    dealt_size,
    face_up,
    is_at_the_cut,
    known_hands,
)

if TYPE_CHECKING:
    from random import Random

_MAX_DRAWS = 20_000
# Only the public fields cross between a state and a view.
_draft_view: Callable[[RoundState], ViewDraft] = drafter(View, copying=Public)
_draft_round: Callable[[View], RoundDraft] = drafter(RoundState, copying=Public)


def observe(state: RoundState | MatchState, seat: int | None) -> View:
    """What one seat knows. The view holds no other hand, no stock order and no seed.

    Args:
        state: A round, or a match for its current round and totals.
        seat: The seat, or `None` for a spectator.

    Returns:
        The view.

    Raises:
        ScopaError: There is no such seat.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> scopa.observe(state, 1).hand == state.hands[1]
        True
    """
    if isinstance(state, MatchState):
        current, view = state.round, _draft_view(state.round)
        view.totals, view.winner = state.totals, state.winner
        view.conceded, view.claimed = state.conceded, state.claimed
        view.round_index = len(state.rounds) - current.is_over
    elif isinstance(state, RoundState):
        current, view = state, _draft_view(state)
        view.totals = view.winner = view.conceded = view.claimed = None
        view.round_index = 0
    else:
        raise wrong_type("state", "a RoundState or a MatchState", state)
    hands = current.hands
    if seat is not None and not (type(seat) is int and 0 <= seat < len(hands)):
        seat = require_int(seat, "seat", 0, len(hands) - 1)
    view.seat, view.hand = seat, EMPTY if seat is None else hands[seat]
    view.face_up = face_up(current) if current.declarations else (EMPTY,) * len(hands)
    view.hand_sizes, view.stock_size = sizes_of(hands), len(current.stock)
    view.cut = current.cut if current.cut and _has_seen_the_cut(current, seat) else None
    return freeze(view, View)


def _has_seen_the_cut(state: Public, seat: int | None) -> bool:
    is_leader = seat == (state.dealer + 1) % state.rules.players
    return is_leader or cut_answer(state) == TABLE


def sample_state(view: View, rng: Random) -> RoundState:
    """Deal the unseen cards at random, uniformly among the states that fit a view.

    A seat that began a hand without declaring it is never given one that it had to declare, and
    at the cut the deck never calls for a redeal.

    Args:
        view: What is known. Observing the result gives it back, match totals aside.
        rng: A `random.Random`.

    Returns:
        A whole round, outside any match.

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
        for known, size in zip(known_hands(view), view.hand_sizes, strict=True):
            start, dealt = dealt, dealt + size - len(known)
            hands.append(known | from_mask(mask_of(unseen[start:dealt])))
        stock = tuple(unseen[: view.stock_size])
        if is_at_the_cut(view) and table_to_redeal(view.rules, (*hands[view.turn], *stock)):
            continue
        begun = (hands[seat] | gone for seat, gone in undeclared.items())
        if not any(must_be_declared(view.rules, hand) for hand in begun):
            return with_hidden_cards(view, hands, stock, rng)
    raise PositionError("no deal of the unseen cards fits this view")


def with_hidden_cards(
    view: View, hands: Sequence[CardSet], stock: Sequence[Card], rng: Random
) -> RoundState:
    state = _draft_round(view)
    state.hands, state.stock, state._opening_stock = tuple(hands), tuple(stock), ()
    state.cut = view.cut or _some_cut(view, hands, rng)
    return freeze(state, RoundState)


def _some_cut(view: View, hands: Sequence[CardSet], rng: Random) -> Card | None:
    """A card of the leader's first hand, to stand for a cut that the view does not show."""
    if not is_at_the_cut(view) and cut_answer(view) is None:
        return None
    leader = (view.dealer + 1) % view.rules.players
    played = [entry.move.card for entry in view.history if entry.seat == leader]
    return rng.choice([*played, *hands[leader]][: view.rules._schedule.sizes[0]])


def _undeclared_plays(view: View) -> dict[int, CardSet]:
    """For each hidden hand that was begun without a declaration, the cards played from it."""
    if view.rules.declarations is None:
        return {}
    plays = {}
    for seat, size in enumerate(view.hand_sizes):
        gone = dealt_size(view) - size
        own = [entry.move.card for entry in view.history if entry.seat == seat]
        if seat != view.seat and size and 0 < gone <= len(own) and not view.face_up[seat]:
            plays[seat] = CardSet(own[-gone:])
    return plays
