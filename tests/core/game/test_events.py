from itertools import pairwise

import pytest

import scopa
from scopa import CardSet, variants
from tests.support import random_steps


@pytest.mark.parametrize("preset", variants.names())
def test_events_alone_keep_a_screen_in_step_with_the_view(preset):
    steps, seat = list(random_steps(scopa.new_match(variants.get(preset), seed=5))), 1
    sides, winner = steps[0].rules.sides, None
    for before, match in pairwise([None, *steps]):
        if before is None or before.round.is_over:
            hand, table, piles, scopas, declared = (
                set(),
                set(),
                [set() for _ in range(sides)],
                [0] * sides,
                [],
            )
        for event in scopa.events(before, match, seat=seat):
            match event:
                case scopa.Dealt():
                    hand, table = set(event.hand), table | set(event.table)
                case scopa.Declared():
                    declared.append(event.declaration)
                case scopa.Played():
                    hand, table = hand - {event.card}, table | {event.card}
                case scopa.Captured():
                    taken = {*event.cards, event.card} - {None}
                    table -= taken
                    piles[event.seat % sides] |= taken
                case scopa.Swept():
                    scopas[event.seat % sides] += 1
                case scopa.LeftoversAwarded():
                    table -= set(event.cards)
                    piles[event.side] |= set(event.cards)
                case scopa.RoundScored():
                    assert (event.score, event.totals) == (match.scores[-1], match.totals)
                case scopa.MatchWon():
                    winner = event.side
        view = scopa.observe(match, seat)
        assert (hand, table, tuple(piles), tuple(scopas), tuple(declared), winner) == (
            view.hand,
            view.table,
            view.piles,
            view.scopas,
            view.declarations,
            match.winner,
        )
        assert view.winner == match.winner


def test_a_spectator_is_dealt_nothing():
    assert scopa.events(None, scopa.new_round(), seat=None)[0].hand == CardSet()


def test_events_name_the_seat_that_played_and_the_dealer_of_each_deal():
    state = scopa.new_round(seed=3, dealer=0)
    told = list(scopa.events(None, state, seat=0))
    while not state.is_over:
        before, state = state, scopa.apply(state, scopa.legal_moves(state)[0])
        told += scopa.events(before, state, seat=0)
    assert [event.dealer for event in told if isinstance(event, scopa.Dealt)] == [0] * 6
    assert [event.seat for event in told if isinstance(event, scopa.Played)] == [1, 0] * 18


def test_the_next_round_of_another_match_does_not_follow():
    ours, theirs = (scopa.new_match(seed=1, totals=[points, 0]) for points in (0, 1))
    while not ours.round.is_over:
        move = scopa.legal_moves(ours)[0]
        ours, theirs = scopa.apply(ours, move), scopa.apply(theirs, move)
    assert scopa.events(ours, scopa.next_round(ours), seat=0)
    with pytest.raises(scopa.ScopaError):
        scopa.events(ours, scopa.next_round(theirs), seat=0)
