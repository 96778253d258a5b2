from dataclasses import replace
from random import Random

import pytest

import scopa
from examples.il_ponino import IL_PONINO
from examples.scopa_frac import SCOPA_FRAC
from scopa import bots, testing, variants
from tests.support import SEATINGS, at, random_steps

ALL_RULES = {**SEATINGS, "ponino": IL_PONINO, "frac": SCOPA_FRAC}


def choice(name, state, totals=None):
    view = replace(scopa.observe(state, state.turn), totals=totals)
    return str(bots.get(name)(view, Random(1)))


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_every_level_is_legal_and_repeatable(rules):
    for bot in (*map(bots.get, ("random", "easy", "medium", "hard")), bots.Expert(iterations=4)):
        testing.check_bot(bot, rules=rules, rounds=1)


@pytest.mark.parametrize("name", ["medium", "hard", "expert", "master"])
def test_bots_take_the_settebello_unless_points_lose(name):
    def position(rules):
        return at(["7H KS", "2C 3C"], "7D 7S QH", rules, rest="stock")

    assert choice(name, position(variants.SCOPA)) == "7Hx7D"
    assert choice(name, position(variants.A_PERDERE)) != "7Hx7D"


@pytest.mark.parametrize("name", ["hard", "expert", "master"])
def test_bots_leave_no_table_that_can_be_swept(name):
    assert choice(name, at(["2H JS JH", "KC KH KS"], "5C", rest="stock")) in ("JS", "JH")


def test_hard_knows_when_a_value_is_used_up():
    def position(gone):
        return at(["2H 3S", "KC KH"], "4C", rest="stock", piles=["", gone])

    assert choice("hard", position("6D 6H 6S 6C")) == "2H"
    assert choice("hard", position("7D 7H 7S 7C")) == "3S"


def best_margin(state, side):
    if state.is_over:
        return state.rules.margin(scopa.score_round(state).points, side)
    values = [best_margin(scopa.apply(state, move), side) for move in scopa.legal_moves(state)]
    return max(values) if state.turn == side else min(values)


@pytest.mark.parametrize("preset", ["scopa", "a-perdere", "cirulla"])
def test_the_last_deal_is_solved_exactly(preset):
    for seed in range(8):
        state = list(
            random_steps(scopa.new_round(variants.get(preset).replace(players=2), seed=seed))
        )[30 + seed % 2]
        for hint in bots.hints(scopa.observe(state, state.turn), level="expert"):
            assert hint.worth == best_margin(scopa.apply(state, hint.move), state.turn)


def can_win(state, totals):
    if state.is_over:
        final = [t + p for t, p in zip(totals, scopa.score_round(state).points, strict=True)]
        return state.rules.winner(final) == 0
    outcomes = (can_win(scopa.apply(state, move), totals) for move in scopa.legal_moves(state))
    return any(outcomes) if state.turn == 0 else all(outcomes)


@pytest.mark.parametrize("name", ["expert", "master"])
def test_the_match_comes_before_the_margin(name):
    differed = 0
    for seed in range(150):
        state = list(random_steps(scopa.new_round(seed=seed)))[30]
        for totals in ((7, 5), (8, 5), (9, 5), (10, 5)):
            if can_win(state, totals):
                for_match, for_points = (
                    scopa.Move.parse(choice(name, state, t)) for t in (totals, None)
                )
                assert can_win(scopa.apply(state, for_match), totals)
                differed += not can_win(scopa.apply(state, for_points), totals)
    assert differed


@pytest.mark.parametrize(
    "rules",
    [variants.SCOPA, variants.SCOPONE.replace(players=2), variants.NAPOLA.replace(players=3)],
)
def test_the_searching_bots_finish_a_match(rules):
    seats = [bots.get("master"), *[bots.Expert(iterations=20)] * (rules.players - 1)]
    match = scopa.new_match(rules, seed=1, totals=[rules.target - 1] * rules.sides)
    assert bots.play_match(seats, match, Random(1)).is_over


def test_master_is_repeatable_and_says_when_to_use_expert():
    testing.check_bot(bots.get("master"))
    with pytest.raises(scopa.RulesError, match='"expert"'):
        choice("master", scopa.new_round(SCOPA_FRAC))


def test_a_time_budget_gives_a_legal_move():
    view = scopa.observe(scopa.new_round(seed=1), 0)
    assert bots.Expert(seconds=0.001)(view, Random(1)) in scopa.legal_moves(view)
    with pytest.raises(scopa.ScopaError, match="either"):
        bots.Expert(seconds=1, iterations=1)


def test_hints_rank_all_the_legal_moves():
    state = scopa.new_round(seed=3)
    ranked = bots.hints(scopa.observe(state, 0), level="expert", effort=0.05)
    assert {hint.move for hint in ranked} == set(scopa.legal_moves(state))
    assert [hint.worth for hint in ranked] == sorted((hint.worth for hint in ranked), reverse=True)
    assert bots.hints(scopa.observe(state, 1)) == ()


def test_check_bot_catches_outside_randomness():
    outside = Random(1)
    with pytest.raises(AssertionError, match="not repeatable"):
        testing.check_bot(lambda view, rng: outside.choice(scopa.legal_moves(view)))
