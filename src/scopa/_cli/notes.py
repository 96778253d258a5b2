"""A followed match as the notes of someone at the table, which can be changed and played again."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import scopa
from scopa import Card, CardSet, Choice, MatchState, Move, RoundState, Rules, ScopaError
from scopa._core.cards import CLAIM, DECLARE
from scopa._core.game import (
    actions_of,
    all_rounds,
    deck_as_seen,
    is_known,
    possible_moves,
    split_deck,
    totals_before,
)
from scopa._core.rules import schedule_of


@dataclass
class RoundNotes:
    """`hands` go by the number of plays before their deal and by seat, and are as dealt."""

    table: CardSet
    actions: list[Move | Choice]  # All but the choice to declare.
    hands: dict[tuple[int, int], CardSet] = field(default_factory=dict)
    declared: set[CardSet] = field(default_factory=set)
    cut: Card | None = None


class Replayed(NamedTuple):
    match: MatchState
    left_over: list[Move | Choice]  # From the first action that no longer fits.
    fault: ScopaError | None  # Why it does not.


def notes_of(match: MatchState) -> list[RoundNotes]:
    notes = list(map(_round_notes, all_rounds(match)))
    notes[-1].actions += [CLAIM] * (match.claimed is not None)
    return notes


def _round_notes(played: RoundState) -> RoundNotes:
    table, _ = split_deck(played.rules, deck_as_seen(played))
    notes = RoundNotes(table, [action for action in actions_of(played) if action != DECLARE])
    notes.declared, notes.cut = {shown.cards for shown in played.declarations}, played.cut
    for state in scopa.replay(played):
        if state.phase == "play" and state.plays_made == deal_start(state):
            for seat, hand in enumerate(state.hands):
                if is_known(state, seat) and (hand in notes.declared or hand & played.hands[seat]):
                    notes.hands[state.plays_made, seat] = hand
    return notes


def deal_start(state: RoundState) -> int:
    return schedule_of(state.rules).deal_at[state.plays_made].start


def played_in_this_deal(state: RoundState, seat: int) -> CardSet:
    return CardSet(p.move.card for p in state.history[deal_start(state) :] if p.seat == seat)


def replayed(like: MatchState, notes: list[RoundNotes], rules: Rules) -> Replayed:
    """The match of these notes, from the same start. A table or a hand that cannot be, raises."""
    dealer, totals = all_rounds(like)[0].dealer, totals_before(like)
    match = scopa.follow(rules, notes[0].table, dealer=dealer, totals=totals)
    for number, played in enumerate(notes):
        match = scopa.next_round(match, table=played.table) if number else match
        if played.cut is not None:
            match = scopa.reveal(match, match.round.turn, [played.cut])
        match = _with_hands(match, played)
        for place, action in enumerate(played.actions):
            try:
                after = _with_hands(scopa.apply(match, _still_meant(match, action)), played)
            except ScopaError as fault:
                return Replayed(match, played.actions[place:], fault)
            match = after
    return Replayed(match, [], None)


def _still_meant(match: MatchState, action: Move | Choice) -> Move | Choice:
    """The same action or, if the table has changed, the same card's only capture or only move."""
    if isinstance(action, Choice) or action in (moves := possible_moves(match.round, action.card)):
        return action
    captures = [move for move in moves if move.captures]
    return captures[0] if len(captures) == 1 else scopa.resolve_move(match, action.card)


def _with_hands(match: MatchState, notes: RoundNotes) -> MatchState:
    for (plays_made, seat), hand in notes.hands.items():
        if match.round.phase == "play" and plays_made == match.round.plays_made:
            match = scopa.reveal(match, seat, hand)
    return with_declaration(match, notes.declared)


def with_declaration(match: MatchState, declared: Collection[CardSet]) -> MatchState:
    """Where declaring is a choice, it waits for the turn of the hand that was shown."""
    is_due = match.round.hands[match.round.turn] in declared and DECLARE in scopa.choices(match)
    return scopa.apply(match, DECLARE) if is_due else match
