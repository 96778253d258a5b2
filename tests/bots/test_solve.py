"""Open hands against plain minimax, and the lines of hints."""

import json
from functools import reduce
from random import Random

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import bots, parts, records, variants
from scopa.bots._analysis import hint as hint_module
from tests.support import random_steps

RULES = {name: variants.get(name) for name in variants.names()} | {
    "nobody": variants.SCOPONE.with_last_play(leftovers="nobody"),
    "dealer": variants.SCOPA.with_last_play(leftovers="dealer", scopa=True),
    "optional capture": variants.SCOPA.with_capture(optional=True),
    "optional declaration": variants.CIRULLA.replace(players=2).with_declarations(optional=True),
    "cirulla for two": variants.CIRULLA.replace(players=2),
    "penalty": variants.SCOPONE.with_scoring(parts.Bonus("bad luck", "KS KH", points=-2)),
    "own parts": SCOPA_FRAC,
}


def margin(end, side):
    return end.rules.margin(scopa.score_round(end).points, side)


def minimax(state, side):
    if state.is_over:
        return margin(state, side)
    actions = [*scopa.legal_moves(state), *scopa.choices(state)]
    values = [minimax(scopa.apply(state, action), side) for action in actions]
    return max(values) if state.turn % 2 == side else min(values)


def ending(rules, seed, cards):
    plays = 40 - rules.deal.table - cards
    steps = random_steps(scopa.new_round(rules, seed=seed), seed)
    return next(state for state in steps if len(state.history) == plays)


def played(state, line):
    return reduce(scopa.apply, (play.move for play in line), state)


@pytest.fixture(params=["compiled", "python"])
def solve(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(hint_module, "level_for", lambda rules, level: "expert")
    return bots.solve


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_margin_is_that_of_plain_minimax_and_its_line_reaches_it(solve, rules):
    for seed in range(3):
        state = ending(rules, seed, 5 if rules is RULES["optional capture"] else 9)
        solved, side = solve(state), state.turn % 2
        assert {h.move for h in solved} == {*scopa.legal_moves(state), *scopa.choices(state)}
        assert [h.margin for h in solved] == sorted((h.margin for h in solved), reverse=True)
        for hint in solved:
            assert hint.exact
            assert hint.margin == minimax(scopa.apply(state, hint.move), side)
            if rules is not RULES["optional declaration"]:
                assert hint.line[0] == scopa.Play(state.turn, hint.move)
                assert margin(played(state, hint.line), side) == hint.margin


@pytest.mark.parametrize("name", ["scopone", "napola", "chkobba", "escoba", "cirulla", "penalty"])
def test_longer_endings_agree_between_the_two_solvers(name, monkeypatch):
    states = [ending(RULES[name], seed, 13) for seed in range(4)]
    compiled = [{h.move: h.margin for h in bots.solve(state)} for state in states]
    monkeypatch.setattr(hint_module, "level_for", lambda rules, level: "expert")
    assert compiled == [{h.move: h.margin for h in bots.solve(state)} for state in states]


@pytest.mark.parametrize("category", ["cards", "coins", "primiera", "napola"])
def test_nothing_is_merged_that_an_open_category_tells_apart(category, monkeypatch):
    """With one category alone, any wrong merging shows in the margin."""
    scoring = [part for part in variants.NAPOLA.scoring if part.name == category]
    rules, states = variants.SCOPA.replace(scoring=scoring), []
    for seed in range(400):
        state = ending(rules, seed, 12)
        piles = ([state.piles[0], None], [None, state.piles[1]])
        if len({scopa.score_piles(each, rules=rules).points for each in piles}) > 1:
            states.append(state)
        if len(states) == 40:
            break
    compiled = [{h.move: h.margin for h in bots.solve(state)} for state in states]
    monkeypatch.setattr(hint_module, "level_for", lambda rules, level: "expert")
    assert compiled == [{h.move: h.margin for h in bots.solve(state)} for state in states]


def test_a_close_match_is_ranked_by_its_chance(solve):
    for seed in range(6):
        match = list(random_steps(scopa.new_match(seed=seed, totals=(10, 9)), seed))[28]
        solved = solve(match)
        assert [h.win_chance for h in solved] == sorted(h.win_chance for h in solved)[::-1]
        assert all(h.margin == minimax(scopa.apply(match.round, h.move), 0) for h in solved)


def test_what_cannot_be_solved_is_refused(solve):
    with pytest.raises(scopa.ScopaError, match="36 cards are too many"):
        solve(scopa.new_round(variants.SCOPONE, seed=1))
    with pytest.raises(scopa.ScopaError, match="20 cards are too many"):
        solve(ending(variants.SCOPONE, 1, 20), effort=0.001)
    with pytest.raises(scopa.RulesError, match="two sides"):
        solve(ending(variants.SCOPA.replace(players=3), 1, 3))
    with pytest.raises(scopa.PositionError, match="unknown"):
        solve(scopa.follow(variants.SCOPA, "AD 5S QH KS"))
    with pytest.raises(scopa.ScopaError, match="RoundState"):
        solve(scopa.observe(ending(variants.SCOPA, 1, 3), 1))
    assert solve(ending(variants.SCOPA, 1, 0)) == ()


@pytest.mark.parametrize("level", ["expert", "master"])
@pytest.mark.parametrize("name", ["scopa", "scopone", "cirulla"])
def test_a_hints_line_can_be_played_and_marks_its_guesses(name, level):
    rules, lengths = variants.get(name), []
    for cards in (36, 23, 14):
        state = ending(rules, 2, cards)
        view = scopa.observe(state, state.turn)
        (record,) = records.read(records.write(view))
        for hint in bots.hints(view, level=level, effort=0.3):
            assert hint.line[0] == scopa.Play(state.turn, hint.move)
            assert played(record.game, hint.line).history == hint.line
            guesses = [play["is_guess"] for play in json.loads(hint.to_json())["line"]]
            assert guesses == [play.seat != state.turn for play in hint.line]
            lengths.append(len(hint.line))
    assert max(lengths) > 2


def test_a_line_gives_no_hidden_card_away():
    view = scopa.observe(scopa.new_round(variants.SCOPONE, seed=3), 0)
    other = scopa.observe(scopa.sample_state(view, Random(1)), 0)
    assert bots.hints(view, effort=0.1) == bots.hints(other, effort=0.1)
