"""What happened between two states, for a user interface to animate."""

from collections.abc import Iterator
from itertools import pairwise
from operator import add, sub

from scopa._core.cards.cardset import EMPTY, CardSet, deal_round_robin, union
from scopa._core.checks import require_int
from scopa._core.errors import ScopaError
from scopa._core.game.ending import certain_total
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
from scopa._core.game.log import Declaration, Opening, Play
from scopa._core.game.match import all_rounds, totals_before
from scopa._core.game.rewind import cards_by_place, steps_of
from scopa._core.game.score import tally
from scopa._core.game.state import MatchState, RoundState, round_of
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
    seat = None if seat is None else require_int(seat, "seat", 0, rules.players - 1)
    if before is not None and not _is_on_the_way(before, after):
        raise ScopaError("before is not an earlier state of the same game as after")
    return tuple(told_under(rules, event) for event in _since(before, after, seat))


def _is_on_the_way(before: RoundState | MatchState, after: RoundState | MatchState) -> bool:
    old, rounds = round_of(before, "before"), all_rounds(after)
    index = len(all_rounds(before)) - 1
    if type(before) is not type(after) or index >= len(rounds):
        return False
    if isinstance(before, MatchState) and isinstance(after, MatchState):
        if before.is_over:
            return before == after
        if before.totals != totals_before(after, len(before.scores)):
            return False
    new = rounds[index]
    if (old.rules, old.dealer) != (new.rules, new.dealer):
        return False
    if old.phase == "cut":
        return type(new._log[0]) is Cut and old.cut in (None, new.cut)
    if old._log != new._log[: len(old._log)]:
        return False
    return bool(old.unknown or new.unknown) or old.hands == _hands_at(new, old.plays_made)


def _hands_at(state: RoundState, plays_made: int) -> tuple[CardSet, ...]:
    """What each seat is known to have held at that point of the round."""
    schedule, first = state.rules._schedule, state.dealer + 1 + plays_made
    to_play = cards_by_place(state)[plays_made - schedule.plays :]
    held = to_play[: schedule.deal_at[plays_made].stop - plays_made]
    return deal_round_robin(held, state.rules.players, first)


def _since(
    before: RoundState | MatchState | None, after: RoundState | MatchState, seat: int | None
) -> Iterator[Event]:
    rounds = all_rounds(after)
    first = 0 if before is None else len(all_rounds(before)) - 1
    totals = totals_before(after, first) if isinstance(after, MatchState) else None
    for index in range(first, len(rounds)):
        played, old = rounds[index], round_of(before) if before and index == first else None
        yield from _from_the_log(old, played, seat)
        if played.is_over:
            score = tally(played)
            totals = totals and tuple(map(add, totals, score.points))
            if old is None or not old.is_over:
                yield RoundScored(score=score, totals=totals)
    if isinstance(after, MatchState) and not (before and before.is_over):
        if after.claimed is not None:
            yield Claimed(seat=after.round.turn, total=certain_total(after))
        if after.conceded is not None:
            yield Conceded(side=after.conceded)
        if after.winner is not None:
            yield MatchWon(side=after.winner)


def _from_the_log(old: RoundState | None, new: RoundState, seat: int | None) -> Iterator[Event]:
    """The log is a spectator's account, so only a seat's own cards are added to it."""
    start, scored = 0 if old is None else len(old._log), _scored_in_play(old, new)
    plays_made = new.plays_made - sum(type(entry) is Play for entry in new._log[start:])
    for place, entry in enumerate(new._log[start:], start):
        match entry:
            case Cut():
                yield Cut(seat=entry.seat, card=entry.card if seat == entry.seat else None)
            case Opening() | Dealt():
                hand = EMPTY if seat is None else _hands_at(new, plays_made)[seat]
                yield from _deal(new, entry, hand)
            case Declaration():
                yield Declared(declaration=entry)
            case Play(move=move):
                plays_made += 1
                wild = move.wild if new.rules._offers.declare else None  # Or `Declared` tells it.
                yield Played(seat=entry.seat, card=move.card, wild=wild)
                if move.captures:
                    yield Captured(seat=entry.seat, card=move.card, cards=move.captures)
            case _:
                yield entry
        yield from scored.get(place, ())


def _deal(state: RoundState, entry: Opening | Dealt, hand: CardSet) -> Iterator[Event]:
    awards = entry.awards if isinstance(entry, Opening) else ()
    taken = [CardSet(award.cards) for award in awards]
    yield Dealt(dealer=state.dealer, hand=hand, table=union([entry.table, *taken]))
    for award, cards in zip(awards, taken, strict=True):
        if cards:
            yield Captured(seat=award.seat, card=None, cards=cards)
        yield from (Swept(seat=award.seat) for _ in range(award.scopas))
        if award.points:
            side = state.rules.side_of(award.seat)
            yield Scored(side=side, category=state.rules.deal.category, points=award.points)


def _scored_in_play(old: RoundState | None, new: RoundState) -> dict[int, list[Scored]]:
    """By the entry that they follow. A user's part gives its points so far, and not the changes."""
    names = [
        part.name
        for part in new.rules.scoring
        if getattr(part, "scores_in_play", asks_for_facts(part, "score"))
    ]
    if not names:
        return {}
    is_one_step = old is not None and new.move_count - old.move_count <= 1
    steps = [old, new] if old and is_one_step else list(steps_of(new))
    scored: dict[int, list[Scored]] = {}
    for step, (before, after) in zip(steps[1:], pairwise(map(tally, steps)), strict=True):
        place = len(step._log) - 1 - isinstance(step._log[-1], Dealt | LeftoversAwarded)
        for name in names:
            changes = map(sub, after.category(name).points, before.category(name).points)
            for side, points in enumerate(changes):
                if points:
                    scored.setdefault(place, []).append(
                        Scored(side=side, category=name, points=points)
                    )
    return scored
