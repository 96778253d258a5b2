import pickle
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import bots, variants
from scopa.bots._analysis import prospects
from scopa.bots._analysis.trust import Trust
from tests.bots.house_rules import WITH_FACTS
from tests.support import at, random_steps

LEVELS = ["expert", "master"]


def opening(rules=variants.SCOPA, totals=None, seed=3):
    return scopa.observe(scopa.new_match(rules, seed=seed, totals=totals), 0)


@pytest.mark.parametrize("level", LEVELS)
def test_a_lone_round_has_margins_and_no_chance_of_a_match(level):
    state = at(["7H KS", "2C 3C"], "7D", rest="stock")
    ranked = bots.hints(scopa.observe(state, 0), level=level)
    assert str(ranked[0].move) == "7Hx7D"
    assert ranked[0].margin > ranked[1].margin + 0.5
    assert ranked[0].gap_error == 0 < ranked[1].gap_error < 0.7
    for hint in ranked:
        assert (hint.worth, hint.win_chance, hint.win_chance_error) == (hint.margin, None, None)
        assert not hint.exact
        assert 0 < hint.error < 0.7
    assert pickle.loads(pickle.dumps(ranked)) == ranked == tuple(dict.fromkeys(ranked))


@pytest.mark.parametrize("level", LEVELS)
def test_the_margin_keeps_its_unit_when_worth_turns_to_the_match(level):
    early, late = (bots.hints(opening(variants.ESCOBA, (1, n)), level=level) for n in (14, 15))
    assert {h.move: h.margin for h in early} == {h.move: h.margin for h in late}
    assert abs(early[0].worth) < 2
    assert late[0].worth < -7
    assert late[0].win_chance < early[0].win_chance < 0.1


@pytest.mark.parametrize("level", LEVELS)
def test_the_chance_of_the_match_rises_with_the_lead(level):
    chances = [
        bots.hints(opening(totals=totals), level=level, effort=0.2)[0].win_chance
        for totals in [(0, 10), (4, 7), (5, 5), (7, 4), (10, 0)]
    ]
    assert chances == sorted(chances)
    assert chances[0] < 0.03 < 0.97 < chances[-1]


def test_where_points_lose_the_leader_is_losing():
    assert (
        bots.hints(opening(variants.A_PERDERE, (18, 10)), level="expert", effort=0.05)[0].win_chance
        < 0.1
    )


def best_margin(state, side):
    if state.is_over:
        return state.rules.margin(scopa.score_round(state).points, side)
    values = [best_margin(scopa.apply(state, move), side) for move in scopa.legal_moves(state)]
    return max(values) if state.turn == side else min(values)


@pytest.mark.parametrize("level", LEVELS)
def test_a_solved_ending_is_exact_in_points_whatever_the_score(level):
    for seed in range(6):
        state = list(random_steps(scopa.new_round(seed=seed)))[30]
        view = replace(scopa.observe(state, 0), totals=(10, 8))
        for hint in bots.hints(view, level=level):
            assert (hint.exact, hint.error, hint.gap_error) == (True, 0, 0)
            assert hint.margin == best_margin(scopa.apply(state, hint.move), 0)
            assert hint.worth == pytest.approx(20 * hint.win_chance - 10, abs=0.1)


@pytest.mark.parametrize(
    ("rules", "margin"), [(variants.SCOPA, 2 - 5), (variants.A_PERDERE, 1 - 2)]
)
@pytest.mark.parametrize("scopas", [[5, 1, 2], [1, 5, 2]])
def test_with_three_sides_the_margin_is_over_the_best_rival(rules, margin, scopas):
    rules = rules.replace(players=3, scoring=[scopa.parts.Scopas()])
    view = scopa.observe(at(["", "", "KD"], "2C", rules, scopas=scopas, turn=2), 2)
    for level in LEVELS:
        assert [hint.margin for hint in bots.hints(view, level=level)] == [margin]


@pytest.mark.parametrize("level", LEVELS)
def test_one_effort_serves_either_level(level):
    view = opening()
    small = bots.hints(view, level=level, effort=0.05)
    assert small != bots.hints(view, level=level)
    played = scopa.apply(scopa.new_match(seed=3), small[0].move)
    assert bots.review(played, 0, level=level, effort=0.05)[0].hints == small


def test_the_default_is_the_strongest_level_that_can_serve(monkeypatch):
    def default_is(level, view):
        return bots.hints(view, effort=0.05) == bots.hints(view, level=level, effort=0.05)

    assert (default_is("master", opening()), default_is("expert", opening())) == (True, False)
    assert default_is("expert", opening(WITH_FACTS["picchiata"]))
    monkeypatch.setattr("scopa._core.extras.find_spec", lambda module: None)
    assert default_is("expert", opening())


def test_the_master_solves_longer_endings():
    second = "3C 4D 5D 5C 7S JH JC QD QC"
    hands = ["AS 2D 4H 4C 7C", "AD 5S QS KD KS"]
    first = set(scopa.DECK) - scopa.CardSet(" ".join([second, *hands, "2S 7H"]))
    rules = variants.SCOPONE.replace(players=2)
    state = at(hands, "2S 7H", rules, piles=[first, second], scopas=[3, 1], last_capturer=0)
    ranked = bots.hints(replace(scopa.observe(state, 0), totals=(7, 7)), level="master")
    best, margins = ranked[0], {str(hint.move): hint.margin for hint in ranked}
    assert (margins["7Cx7H"], margins["AS"], best.margin, best.exact) == (5, 0, 5, True)
    assert (best.win_chance, best.win_chance_error) == (1, 0)


def test_the_errors_are_the_spread_of_the_estimates_if_the_model_is_trusted(monkeypatch):
    view, runs = opening(), []
    monkeypatch.setattr(prospects, "in_playouts", lambda view: Trust(1, 0, 0, 0))
    for seed in range(30):
        monkeypatch.setattr(prospects, "Random", lambda n, seed=seed: Random(f"{seed}/{n}"))
        runs.append({hint.move: hint for hint in bots.hints(view, level="expert", effort=0.09)})
    move = scopa.legal_moves(view)[0]
    for value, error in [("margin", "error"), ("win_chance", "win_chance_error")]:
        spread = stdev(getattr(run[move], value) for run in runs)
        assert 0.6 < spread / fmean(getattr(run[move], error) for run in runs) < 1.5


@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_make_no_difference(level):
    state = list(random_steps(scopa.new_round(variants.SCOPONE, seed=1)))[22]
    view = scopa.observe(state, state.turn)
    twin = scopa.observe(scopa.sample_state(view, Random(5)), state.turn)
    options = {"level": level, "effort": 0.05}
    assert bots.hints(view, **options) == bots.hints(twin, **options)


def test_levels_are_checked():
    with pytest.raises(scopa.ScopaError, match="level must be 'expert' or 'master'"):
        bots.hints(opening(), level="hard")
    with pytest.raises(scopa.RulesError, match="expert"):
        bots.hints(opening(SCOPA_FRAC), level="master")


def test_masters_effort_is_a_value_and_repeatable():
    view, quick = opening(), bots.Master(effort=0.1)
    assert bots.get("master") == bots.Master() != quick == pickle.loads(pickle.dumps(quick))
    assert quick(view, Random(1)) == quick(view, Random(1))
    rough, fine = (bots.hints(view, level="master", effort=e)[0] for e in (0.02, 1))
    assert rough.error > 1.05 * fine.error


def test_the_master_ranks_every_move_of_a_crowded_table():
    hands = ["AD 2D 3D", "AH 2H 3H"]
    table = [card for card in scopa.DECK if str(card) not in " ".join(hands)][:14]
    view = scopa.observe(at(hands, table, variants.QUINDICI), 0)
    ranked = bots.hints(view, level="master", effort=0.2)
    assert {hint.move for hint in ranked} == set(scopa.legal_moves(view))
    assert all(hint.reasons for hint in ranked)


@pytest.mark.parametrize("level", LEVELS)
def test_no_margin_on_a_crowded_table_claims_to_be_close(level):
    hands = ["AD 2D 3D", "AH 2H 3H"]
    table = [card for card in scopa.DECK if str(card) not in " ".join(hands)][-14:]
    ranked = bots.hints(scopa.observe(at(hands, table, rest="stock"), 0), level=level, effort=0.1)
    assert min(hint.error for hint in ranked) >= 2.5


@pytest.mark.parametrize("level", LEVELS)
def test_an_ending_against_medium_is_solved_for_its_own_replies(level):
    def against_medium(state):
        if state.is_over:
            return state.rules.margin(scopa.score_round(state).points, 0)
        view = scopa.observe(state, state.turn)
        moves = [bots.get("medium")(view, Random())] if state.turn else scopa.legal_moves(view)
        return max(against_medium(scopa.apply(state, move)) for move in moves)

    gains = 0
    for seed in range(12):
        state = list(random_steps(scopa.new_round(seed=seed)))[30]
        for hint in bots.hints(scopa.observe(state, 0), level=level, opponent="medium"):
            after = scopa.apply(state, hint.move)
            assert hint.margin == against_medium(after)
            gains += hint.margin - best_margin(after, 0)
    assert gains > 0


@pytest.mark.parametrize("opponent", bots.names())
def test_any_level_may_be_named_as_the_opponent(opponent):
    view = scopa.observe(list(random_steps(scopa.new_round(variants.SCOPA_PARTNERS, seed=1)))[6], 2)
    assert bots.Master(effort=0.1, opponent=opponent)(view, Random(1)) in scopa.legal_moves(view)
    for level in LEVELS:
        assert bots.hints(view, level=level, effort=0.1, opponent=opponent)


def test_a_weak_opponent_raises_the_margin_and_an_unknown_one_is_refused():
    for level in LEVELS:
        usual, easy = (bots.hints(opening(), level=level, opponent=o)[0] for o in (None, "random"))
        assert easy.margin > usual.margin
    with pytest.raises(scopa.ScopaError, match="opponent must be"):
        bots.Master(opponent="grandmaster")
