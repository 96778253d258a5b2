"""Nothing that is written in a user's part is ignored."""

from dataclasses import dataclass

import attrs
import pytest

import scopa
from scopa import parts, variants

NEEDED = {
    parts.CaptureRule: {"captures": lambda self, card, table: []},
    parts.ScoringRule: {"name": "own", "score": lambda self, piles, scopas: [0, 0]},
    parts.EndRule: {"winner": lambda self, totals: None},
    parts.DeclarationRule: {"points": lambda self, hand: 0},
}
PLACES = {
    parts.CaptureRule: "capture",
    parts.DealRule: "deal",
    parts.DeclarationRule: "declarations",
    parts.EndRule: "end",
    parts.LastPlay: "last_play",
}


def own(*bases, **written):
    return type("Own", bases, NEEDED.get(bases[0], {}) | written)


def rules_with(part):
    places = [name for base, name in PLACES.items() if base in type(part).__mro__]
    return scopa.Rules(**{places[0]: part}) if places else variants.SCOPA.with_scoring(part)


def method(self, *arguments):
    return True


@pytest.mark.parametrize(
    ("base", "name", "value", "meant"),
    [
        (parts.CaptureRule, "is_scoppa", method, "is_scopa"),
        (parts.CaptureRule, "isScopa", method, "is_scopa"),
        (parts.Capture, "capture", method, "captures"),
        (parts.Capture, "max_card", 2, "max_cards"),
        (parts.DealRule, "call_for_redeal", method, "calls_for_redeal"),
        (parts.DealRule, "award", method, "awards"),
        (parts.DealRule, "hands", 9, "hand"),
        (parts.DealRule, "tabel", 0, "table"),
        (parts.Deal, "hands", 9, "hand"),
        (parts.DeclarationRule, "wildcard", None, "wild_card"),
        (parts.EndRule, "lowest_win", True, "lowest_wins"),
        (parts.LastPlay, "leftover", "dealer", "leftovers"),
        (parts.ScoringRule, "score_in_play", True, "scores_in_play"),
        (parts.ScoringRule, "descibe", method, "describe"),
    ],
)
def test_a_misspelt_name_is_refused(base, name, value, meant):
    with pytest.raises(scopa.PluginError, match=rf"Own\.{name}: did you mean {meant}\?"):
        rules_with(own(base, **{name: value})())


@pytest.mark.parametrize("frozen", [dataclass(frozen=True), attrs.frozen])
def test_a_misspelt_field_is_refused(frozen):
    with pytest.raises(scopa.PluginError, match="did you mean hand"):
        rules_with(frozen(own(parts.DealRule, __annotations__={"hands": int}))(hands=9))


def test_choices_need_their_base_and_their_spelling():
    with pytest.raises(scopa.PluginError, match=r"must inherit from parts\.ChoiceRule"):
        rules_with(own(parts.ScoringRule, choices=("double",), offers=method)())
    with pytest.raises(scopa.PluginError, match="did you mean offers"):
        rules_with(own(parts.ScoringRule, parts.ChoiceRule, choices=("double",), offer=method)())


def test_a_misspelt_facts_is_refused():
    with pytest.raises(scopa.PluginError, match="never given fact: did you mean facts"):
        rules_with(own(parts.EndRule, winner=lambda self, totals, fact=None: None)())


@pytest.mark.parametrize(
    "written",
    [
        {"is_low": method, "total": 9, "band": 1, "choices": 2},
        {"_award": method},
        {"award": method, "awards": lambda self, table, dealer, rules: []},
    ],
)
def test_a_part_may_have_names_of_its_own(written):
    assert scopa.legal_moves(scopa.new_round(rules_with(own(parts.DealRule, **written)())))


@pytest.mark.parametrize("decorate", [attrs.frozen, attrs.frozen(slots=False), lambda cls: cls])
@pytest.mark.parametrize(
    ("base", "option", "value"),
    [
        (parts.Deal, "hand", 9),
        (parts.Capture, "optional", True),
        (parts.Target, "points", 21),
        (parts.Napola, "cap", 6),
    ],
)
def test_an_option_that_the_constructor_would_overwrite_is_refused(decorate, base, option, value):
    cls = decorate(own(base, **{option: value}))
    with pytest.raises(scopa.RulesError, match=rf"pass {option}={value} to Own"):
        rules_with(cls())
    rules_with(cls(**{option: value}))


def test_a_field_may_give_an_option_a_new_default():
    @attrs.frozen
    class Long(parts.Deal):
        hand: int = 9

    hands = [scopa.new_round(rules_with(deal)).hands[0] for deal in (Long(), Long(hand=6))]
    assert list(map(len, hands)) == [9, 6]
