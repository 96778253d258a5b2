import pytest
from hypothesis import given, settings

import scopa
from scopa import parts, testing, variants
from tests.support import SEATINGS, house_rules, random_steps


@pytest.mark.parametrize("rules", SEATINGS.values(), ids=SEATINGS)
def test_every_preset_and_seating_conforms(rules):
    testing.check_rules(rules, rounds=2)


def test_presets_allow_every_seating_that_deals_evenly():
    assert len(SEATINGS) == 14 * 7 + 2 * 3


@settings(max_examples=150)
@given(house_rules())
def test_house_rules_are_refused_or_play_to_the_end(rules):
    if isinstance(rules, scopa.RulesError):
        return
    for match in random_steps(scopa.new_match(rules, seed=1)):
        state = match.round
        places = (*state.hands, *state.piles, state.table, state.stock)
        assert sorted(card for place in places for card in place) == list(scopa.DECK)
    assert match.winner in range(rules.sides)
    for value in (match, state, scopa.observe(match, 0)):
        assert scopa.from_json(scopa.to_json(value)) == value


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: scopa.Rules(players=5), "do not deal evenly"),
        (lambda: scopa.Rules(players=1), "from 2 to 6"),
        (lambda: scopa.Rules(players=4, sides=1), "from 2 to 6"),
        (lambda: scopa.Rules(players=4, sides=3), "equal sides"),
        (lambda: scopa.Rules(scoring=[]), "nothing scores"),
        (lambda: scopa.Rules(scoring=[parts.Scopas()] * 2), "two scoring categories"),
        (lambda: scopa.Rules(style="german"), "'italian'"),
        (lambda: variants.SCOPA.replace(target=0), "Target.points"),
        (lambda: variants.SCOPA.without_scoring("napola"), "'primiera'"),
        (lambda: variants.SCOPONE.replace(declarations=parts.Declarations()), "hands of 3"),
        (lambda: parts.Capture(equal="never", max_cards=1), "no card could capture"),
        (lambda: parts.Primiera(scale=[1, 2]), "10 entries"),
        (lambda: parts.Bonus("nothing", ""), "needs cards"),
    ],
)
def test_impossible_rules_are_refused_with_the_cause(build, cause):
    with pytest.raises(scopa.RulesError, match=cause):
        build()


def test_players_without_sides_get_the_usual_sides():
    assert [
        variants.SCOPA.replace(players=4, sides=4).replace(players=n).sides for n in (2, 3, 4, 6)
    ] == [2, 3, 2, 2]


@pytest.mark.parametrize(
    ("rules", "totals", "winner"),
    [
        (variants.SCOPA, [11, 11], None),
        (variants.SCOPA, [12, 11], 0),
        (variants.SCOPA, [10, 3], None),
        (variants.A_PERDERE, [21, 20], 1),
        (variants.A_PERDERE, [20, 2], None),
        (variants.A_PERDERE.replace(players=3), [21, 5, 5], None),
        (scopa.Rules(end=parts.Target(11, lead=2)), [12, 11], None),
    ],
)
def test_who_has_won(rules, totals, winner):
    assert rules.winner(totals) == winner


def test_the_margin_is_against_the_best_rival():
    assert variants.SCOPA.replace(players=3).margin([2, 3, 0], 0) == -1
    assert variants.A_PERDERE.replace(players=3).margin([2, 3, 0], 0) == -2


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("Scopa a Quindici", "quindici"),
        (" ESCOBA de 15", "escoba"),
        ("Scopa d’Assi", "scopa-d-assi"),
        ("re_bello", "re-bello"),
    ],
)
def test_names_are_forgiven(alias, name):
    assert variants.get(alias) is variants.get(name)


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(scopa.RulesError, match="did you mean cirulla"):
        variants.get("cirula")


def test_each_preset_is_a_constant_with_its_own_description():
    for name in variants.names():
        assert getattr(variants, name.upper().replace("-", "_")) is variants.get(name)
    assert len({variants.get(name).describe() for name in variants.names()}) == 16
