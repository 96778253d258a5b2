import pickle
from itertools import pairwise
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import scopa
from scopa import variants
from tests.support import SEATINGS, finished, naive_captures, random_steps


class Matches(RuleBasedStateMachine):
    """Plays a match at random, poking at it on the way, and then plays it to its end."""

    def __init__(self, rules):
        super().__init__()
        self.rules, self.match = rules, scopa.new_match(rules, seed=0)

    @initialize(seed=st.integers(0, 2**32))
    def deal(self, seed):
        self.match = scopa.new_match(self.rules, seed=seed)

    @rule(seed=st.integers(0, 2**32), plies=st.integers(1, 25))
    def play(self, seed, plies):
        before = pickle.dumps(start := self.match)
        for self.match, _ in zip(random_steps(start, seed), range(plies + 1), strict=False):
            pass
        assert pickle.loads(before) == start

    @rule(data=st.data())
    def try_any_move(self, data):
        state = self.match.round
        card = data.draw(st.sampled_from(list(state.hands[state.turn]) or scopa.DECK))
        move = scopa.Move(card, [c for c in state.table if c != card and data.draw(st.booleans())])
        if move in scopa.legal_moves(self.match):
            self.match = scopa.apply(self.match, move)
        else:
            with pytest.raises(scopa.IllegalMoveError):
                scopa.apply(self.match, move)

    @invariant()
    def the_position_is_sound(self):
        state = self.match.round
        places = (*state.hands, *state.piles, state.table, state.stock)
        assert sorted(card for place in places for card in place) == list(scopa.DECK)
        view = scopa.observe(state, state.turn)
        assert scopa.legal_moves(view) == scopa.legal_moves(state)
        assert scopa.observe(scopa.sample_state(view, Random(0)), state.turn) == view
        if (
            not (self.rules.declarations and self.rules.declarations.wild_card)
            and len(state.table) < 11
        ):
            for card in view.hand:
                found = {move.captures for move in scopa.legal_moves(view) if move.card == card}
                assert found == (
                    naive_captures(card, state.table, self.rules.capture) or {frozenset()}
                )

    def teardown(self):
        end = finished(self.match)
        assert end.scores == tuple(map(scopa.score_round, end.rounds))
        assert end.totals == tuple(map(sum, zip(*(s.points for s in end.scores), strict=True)))
        outright = end.scores[-1].outright_winner
        assert end.winner == (self.rules.winner(end.totals) if outright is None else outright)


@pytest.mark.parametrize("rules", SEATINGS.values(), ids=SEATINGS)
def test_whole_matches_keep_their_invariants(rules):
    run_state_machine_as_test(
        lambda: Matches(rules), settings=settings(max_examples=3, stateful_step_count=15)
    )


@pytest.mark.parametrize(
    ("preset", "dealers"), [("scopone", [3, 0, 1]), ("scopa-partners", [3, 3, 3])]
)
def test_the_leader_deals_next_unless_fixed(preset, dealers):
    match = finished(scopa.new_match(variants.get(preset).replace(target=30), seed=1))
    assert [played.dealer for played in match.rounds[:3]] == dealers


def test_the_move_count_rises_through_the_whole_match():
    steps = list(random_steps(scopa.new_match(seed=2)))
    for before, match in pairwise(steps):
        assert scopa.observe(match, 0).move_count == before.move_count + (not before.round.is_over)
    assert steps[-1].move_count == 36 * len(steps[-1].rounds)


def test_a_replay_gives_back_every_state_even_after_saving():
    steps = list(random_steps(scopa.new_match(variants.CIRULLA, seed=3, totals=[20, 5])))
    assert list(scopa.replay(scopa.from_json(scopa.to_json(steps[-1])))) == steps
    assert list(scopa.replay(scopa.from_json(scopa.to_json(steps[20].round)))) == [
        s.round for s in steps[:21]
    ]


def test_the_next_round_waits_for_this_one_and_never_follows_the_end():
    with pytest.raises(scopa.ScopaError, match="still being played"):
        scopa.next_round(scopa.new_match())
    with pytest.raises(scopa.ScopaError, match="match is over"):
        scopa.next_round(finished(scopa.new_match(seed=1)))
    with pytest.raises(scopa.PositionError, match="already won"):
        scopa.new_match(totals=[12, 11])
