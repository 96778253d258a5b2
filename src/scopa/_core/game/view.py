"""Hide what a seat may not see, and imagine it back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import EMPTY, CardSet, from_mask, mask_of
from scopa._core.cards.choice import TABLE
from scopa._core.checks import require_int, require_type, wrong_type
from scopa._core.errors import PositionError
from scopa._core.game.clues import hidden_clues, redeal_test
from scopa._core.game.deal import table_to_redeal
from scopa._core.game.drafts import RoundDraft, ViewDraft
from scopa._core.game.events import Cut
from scopa._core.game.frozen import drafter, freeze
from scopa._core.game.state import (
    Hidden,
    MatchState,
    Public,
    RoundState,
    View,
    cut_answer,
    face_up,
    hand_sizes,
    is_known,
    known_hands,
    stock_size,
)

if TYPE_CHECKING:
    from random import Random

_MAX_DRAWS = 20_000
_MAX_REDEALS = 2_000  # After so many, the round is taken to have been set up and not dealt.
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
        PositionError: The game is followed, and that seat's hand is not known.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> scopa.observe(state, 1).hand == state.hands[1]
        True
    """
    if isinstance(state, MatchState):
        current, view = state.round, _draft_view(state.round)
        view.totals, view.winner = state.totals, state.winner
        view.conceded, view.claimed = state.conceded, state.claimed
        view.round_index = len(state.rounds) - (current.phase == "over")
    elif isinstance(state, RoundState):
        current, view = state, _draft_view(state)
        view.totals = view.winner = view.conceded = view.claimed = None
        view.round_index = 0
    else:
        raise wrong_type("state", "a RoundState or a MatchState", state)
    hands = current.hands
    if seat is not None and not (type(seat) is int and 0 <= seat < len(hands)):
        seat = require_int(seat, "seat", 0, len(hands) - 1)
    if current.unknown is not EMPTY and seat is not None and not is_known(current, seat):
        raise PositionError(f"the hand of seat {seat} is not known: reveal it first", field="seat")
    view.seat, view.hand = seat, EMPTY if seat is None else hands[seat]
    view.face_up = (EMPTY,) * len(hands) if current._shown is EMPTY else face_up(current)
    view.hand_sizes, view.stock_size = hand_sizes(current), stock_size(current)
    cut = current._log[0]
    if type(cut) is Cut and seat != cut.seat and cut_answer(current) != TABLE:
        view._log = (Cut(seat=cut.seat, card=None), *current._log[1:])
    return freeze(view, View)


def sample_state(view: View, rng: Random) -> RoundState:
    """Deal the unseen cards at random, uniformly among the states that fit a view.

    No seat is given a hand with which it could not have played as it has: one that it had to
    declare, or one that was not offered the choice that it made. Nor do they call for a redeal.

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
    known, hidden, calls_for_redeal = known_hands(view), hidden_clues(view), redeal_test(view)
    for draw in range(_MAX_DRAWS):
        rng.shuffle(unseen)
        hands, dealt = [], view.stock_size
        for shown, size in zip(known, view.hand_sizes, strict=True):
            start, dealt = dealt, dealt + size - len(shown)
            hands.append(shown | from_mask(mask_of(unseen[start:dealt])))
        stock = tuple(unseen[: view.stock_size])
        if view.phase == "cut" and table_to_redeal(view.rules, (*hands[view.turn], *stock)):
            continue
        if calls_for_redeal and draw < _MAX_REDEALS and calls_for_redeal(hands):
            continue
        if not any(clue.objection(hands[clue.seat]) for clue in hidden):
            return with_hidden_cards(view, hands, stock, rng)
    raise PositionError("no deal of the unseen cards fits this view")


def with_hidden_cards(
    view: View, hands: Sequence[CardSet], stock: Sequence[Card], rng: Random
) -> RoundState:
    state, cut = _draft_round(view), view._log[0]
    state.hands, state.stock, state.unknown = tuple(hands), tuple(stock), EMPTY
    state._hidden = Hidden((*hands[view.turn], *stock) if view.phase == "cut" else state.stock)
    if (
        type(cut) is Cut
        and cut.card is None
        and cut.seat != view.seat
        and cut_answer(view) != TABLE
    ):
        played = [entry.move.card for entry in view.history if entry.seat == cut.seat]
        kept = rng.choice([*played, *hands[cut.seat]][: view.rules._schedule.sizes[0]])
        state._log = (Cut(seat=cut.seat, card=kept), *view._log[1:])
    return freeze(state, RoundState)
