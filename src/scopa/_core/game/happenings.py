"""What happened between two states, for a user interface to animate."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, pairwise
from operator import sub
from typing import Any

from scopa._core.cards.cardset import EMPTY, CardSet, union
from scopa._core.errors import IllegalMoveError, ScopaError
from scopa._core.game.ending import certain_total, reopened
from scopa._core.game.events import (
    Captured,
    Claimed,
    Conceded,
    Cut,
    Dealt,
    Declared,
    Event,
    LeftoversAwarded,
    MatchWon,
    Played,
    RoundScored,
    Scored,
    Swept,
    told_under,
)
from scopa._core.game.match import apply, follows, round_of
from scopa._core.game.past import actions_of, replay
from scopa._core.game.score import tally
from scopa._core.game.state import MatchState, RoundState, is_at_the_cut
from scopa._core.game.turn import takes_itself
from scopa._core.game.view import observe
from scopa._core.plugins.vetting import asks_for_facts


def events(
    before: RoundState | MatchState | None, after: RoundState | MatchState, *, seat: int | None
) -> tuple[Event, ...]:
    """What a seat saw happen between two states of a game, in order.

    Args:
        before: The earlier state, or `None` to start with the opening deal.
        after: Any later state of the same game, even in a later round.
        seat: Who is watching, or `None` for a spectator. A deal shows only this seat's cards.

    Returns:
        The events. `render.text` puts them into sentences.

    Raises:
        ScopaError: The first state is not on the way to the second.

    Examples:
        >>> state = scopa.new_round(deck=scopa.DECK)
        >>> for event in scopa.events(state, scopa.apply(state, scopa.Move("2D", "2C")), seat=1):
        ...     match event:
        ...         case scopa.Captured(seat=who, cards=cards):
        ...             print("seat", who, "takes", cards)
        seat 0 takes 2C
    """
    rules = round_of(after, "after").rules
    observe(after, seat)  # It checks the seat, even if nothing has happened.
    return tuple(
        told_under(rules, event)
        for old, new in pairwise(_states_between(before, after))
        for event in _step(old, new, observe(new, seat).hand)
    )


def _states_between(
    before: RoundState | MatchState | None, after: RoundState | MatchState
) -> list[Any]:
    if before is None:
        return [None, *replay(after)]
    if _leads_to(before, after):  # This is the usual case, and needs no replay.
        return [before, after]
    states = list(dropwhile(lambda state: state != before, replay(after)))
    if not states:
        raise ScopaError("before is not an earlier state of the same game as after")
    return states


def _step(
    before: RoundState | MatchState | None, after: RoundState | MatchState, hand: CardSet
) -> Iterator[Event]:
    new = round_of(after)
    if before is None:
        yield from _opening(new, hand)
    elif ending := list(_early_end(after)):
        yield from ending
    elif round_of(before).is_over:
        yield from _opening(new, hand)
    elif new.chosen != round_of(before).chosen:
        yield from _choice(round_of(before), new, hand)
    else:
        yield from _move(round_of(before), new, hand)
        yield from _ending(after)


def _leads_to(before: RoundState | MatchState, after: RoundState | MatchState) -> bool:
    old, new = round_of(before, "before"), round_of(after)
    if before.is_over or type(before) is not type(after) or old.rules != new.rules:
        return False
    actions = actions_of(new)
    if isinstance(before, MatchState) and isinstance(after, MatchState):
        if after.claimed is not None or after.conceded is not None:
            return reopened(after) == before
        if old.is_over:
            return follows(before, after)
    try:
        return bool(actions) and apply(before, actions[-1]) == after
    except IllegalMoveError:
        return False


def _opening(state: RoundState, hand: CardSet) -> Iterator[Event]:
    if is_at_the_cut(state):
        yield Cut(seat=state.turn, card=min(hand, default=None))
        return
    awards = state._opening.awards
    taken = [CardSet(award.cards) for award in awards]
    yield Dealt(dealer=state.dealer, hand=hand, table=union([state.table, *taken]))
    for award, cards in zip(awards, taken, strict=True):
        if cards:
            yield Captured(seat=award.seat, card=None, cards=cards)
        yield from (Swept(seat=award.seat) for _ in range(award.scopas))
        if award.points:
            side = state.rules.side_of(award.seat)
            yield Scored(side=side, category=state.rules.deal.category, points=award.points)


def _early_end(state: RoundState | MatchState) -> Iterator[Event]:
    """A claim or a concession."""
    if not isinstance(state, MatchState) or (state.claimed is None and state.conceded is None):
        return
    if state.claimed is not None:
        yield Claimed(seat=state.round.turn, total=certain_total(state))
    if state.conceded is not None:
        yield Conceded(side=state.conceded)
    if state.winner is not None:
        yield MatchWon(side=state.winner)


def _choice(old: RoundState, new: RoundState, hand: CardSet) -> Iterator[Event]:
    yield replace(new.chosen[-1])  # A copy, as the rules are noted on it.
    if is_at_the_cut(old):
        yield from _opening(new, hand)
    for declaration in new.declarations[len(old.declarations) :]:
        yield Declared(declaration=declaration)
    yield from _scored_in_play(old, new)


def _move(old: RoundState, new: RoundState, hand: CardSet) -> Iterator[Event]:
    seat, move = old.turn, new.history[-1].move
    for declaration in new.declarations[len(old.declarations) :]:
        yield Declared(declaration=declaration)
    was_left_open = len(new.declarations) == len(old.declarations)
    yield Played(seat=seat, card=move.card, wild=move.wild if was_left_open else None)
    if move.captures or takes_itself(old, move):
        left = old.table - move.captures
        yield Captured(seat=seat, card=move.card, cards=move.captures)
    else:
        left = old.table | {move.card}
    if new.scopas != old.scopas:
        yield Swept(seat=seat)
    yield from _scored_in_play(old, new)
    if len(new.stock) < len(old.stock):
        yield Dealt(dealer=new.dealer, hand=hand, table=EMPTY)
    for side, pile in enumerate(new.piles):
        if left & pile:
            yield LeftoversAwarded(side=side, cards=left)


def _scored_in_play(old: RoundState, new: RoundState) -> Iterator[Event]:
    names = [
        part.name
        for part in new.rules.scoring
        if getattr(part, "scores_in_play", asks_for_facts(part, "score"))
    ]
    if not names:
        return
    before, after = tally(old), tally(new)
    for name in names:
        changes = map(sub, after.category(name).points, before.category(name).points)
        for side, points in enumerate(changes):
            if points:
                yield Scored(side=side, category=name, points=points)


def _ending(state: RoundState | MatchState) -> Iterator[Event]:
    if round_of(state).is_over:
        totals = state.totals if isinstance(state, MatchState) else None
        yield RoundScored(score=tally(state), totals=totals)
    if isinstance(state, MatchState) and state.winner is not None:
        yield MatchWon(side=state.winner)
