import json
from random import Random

import pytest

import scopa
from scopa import bots, records, variants
from tests.choices import CALLING_OUT, CLAIM, CUT, DECLARE, KEEP, OPTIONAL, TABLE, WAGER
from tests.core.game.test_choices import cirulla
from tests.support import random_steps

every_level = pytest.mark.parametrize("level", ["expert", "master"])


def is_sure(match, side):
    return match.totals[side] + scopa.certain_points(match)[side] >= 11


def missed_claim(fits):
    """The review of a card that was played in place of a true claim."""
    for seed in range(200):
        match, rng = scopa.new_match(CALLING_OUT, seed=seed, totals=[10, 10]), Random(seed)
        while not match.round.is_over:
            after = scopa.apply(match, rng.choice(scopa.legal_moves(match)))
            if match.round.turn == 0 and is_sure(match, 0) and fits(match, after):
                return bots.review(after, 0, level="expert", effort=0.02)[-1]
            match = after
    raise AssertionError("no such game")


def test_the_default_review_finds_the_blunders_of_random_scopone():
    done = bots.play_round(["random"] * 4, scopa.new_round(variants.SCOPONE, seed=0), Random(0))
    assert any(d.mark == "blunder" for seat in range(4) for d in bots.review(done, seat))


@every_level
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_false_claim_is_a_blunder(level, players):
    match = scopa.apply(scopa.new_match(CALLING_OUT.replace(players=players), seed=1), CLAIM)
    for game in (match, scopa.observe(match, 0)):
        (decision,) = report = bots.review(game, 0, level=level, effort=0.1)
        assert (decision.played, decision.mark, decision.win_chance) == (CLAIM, "blunder", 0)
        assert decision.chance_loss == decision.hints[0].win_chance > 0.1
    assert "Blunder. Claiming the match gives up" in report.explain()
    assert json.loads(report.to_json())["decisions"][0]["played"] == "claim"
    assert report.svg()
    assert bots.review(match, 1, level=level) == bots.hints(scopa.observe(match, 0)) == ()


def test_a_true_claim_is_the_best():
    match = bots.play_match(["hard"] * 2, scopa.new_match(CALLING_OUT, seed=1, totals=[10, 10]))
    last = bots.review(match, match.claimed, effort=0.02)[-1]
    assert (last.played, last.best, last.mark, last.win_chance) == (CLAIM, CLAIM, None, 1)


def test_a_missed_claim_is_a_blunder_if_the_rival_can_claim():
    decision = missed_claim(lambda match, after: is_sure(match, 1))
    assert (decision.best, decision.mark, decision.chance_loss) == (CLAIM, "blunder", 1)
    assert decision.reasons[0].endswith("though a claim would win the match now.")


def test_a_missed_claim_is_a_blunder_if_the_count_then_loses():
    def loses(match, after):
        if match.move_count != 34 or is_sure(match, 1):
            return False
        return all(scopa.apply(after, move).winner == 1 for move in scopa.legal_moves(after))

    decision = missed_claim(loses)
    assert (decision.best, decision.mark, decision.chance_loss) == (CLAIM, "blunder", 1)


def test_a_claim_that_keeps_until_the_next_turn_costs_nothing():
    decision = missed_claim(lambda match, after: match.move_count < 20 and not is_sure(match, 1))
    assert (decision.best, decision.mark, decision.chance_loss) == (CLAIM, None, 0)


def test_a_claim_that_would_be_false_makes_no_decision_of_a_forced_card():
    def review(rules):
        match = scopa.new_match(rules, seed=1)
        for _ in range(8):
            match = scopa.apply(match, scopa.legal_moves(match)[0])
        return [(d.played, d.loss, d.mark) for d in bots.review(match, 0, effort=0.05)]

    assert review(CALLING_OUT) == review(variants.SCOPA)


@every_level
@pytest.mark.parametrize(("hand", "points"), [("2S 2H 2C", 10), ("AS 2H 3C", 3)])
def test_a_declined_declaration_is_marked(level, hand, points):
    state = cirulla(hand)
    move = next(h.move for h in bots.hints(scopa.observe(state, 0)) if h.move != DECLARE)
    (declined,) = bots.review(scopa.apply(state, move), 0, level=level)
    assert (declined.best, declined.mark) == (DECLARE, "blunder")
    assert declined.loss == pytest.approx(points, abs=1.5)
    assert declined.reasons[0].endswith(f"passes up {points} points for declaring.")
    (made,) = bots.review(scopa.apply(state, DECLARE), 0, level=level)
    assert (made.played, made.loss, made.mark) == (DECLARE, 0, None)


def test_the_expert_marks_one_in_the_last_deal_though_it_cannot_rank_the_cards():
    for seed in range(30):
        done = bots.play_round(["medium"] * 4, scopa.new_round(OPTIONAL, seed=seed), Random(1))
        for state in scopa.replay(done):
            if not state.stock and DECLARE in scopa.choices(state):
                ranked = bots.hints(scopa.observe(state, state.turn), level="expert", effort=0.2)
                declined = scopa.apply(state, ranked[1].move)
                assert bots.review(declined, state.turn, level="expert", effort=0.2)[-1].mark
                return
    raise AssertionError("no such game")


def test_tabling_the_settebello_is_judged_unless_a_record_hides_the_cut():
    rest = [card for card in scopa.DECK if str(card) != "7D"]
    Random(1).shuffle(rest)
    state = scopa.new_round(CUT, deck=["7D", *rest])
    (decision,) = bots.review(scopa.apply(state, TABLE), 0)
    assert (decision.played, decision.best, decision.is_judged) == (TABLE, KEEP, True)
    assert decision.loss > 0
    (record,) = records.read(records.write(scopa.apply(state, KEEP)))
    assert bots.review(record, 0) == ()


def test_a_users_own_choice_is_judged():
    state = list(random_steps(scopa.new_round(WAGER, seed=1)))[3]
    assert bots.review(state, 0, effort=0.02)[-1].played == state.chosen[0].choice
