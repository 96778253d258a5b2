"""What the kernel does not know, it refuses by name."""

import attrs
import pytest

import scopa
from examples import house_rules
from scopa import fast, parts, variants
from scopa._compiled.kernel import plan
from scopa._core.plugins.options import BUILT_IN
from scopa.fast import kernel
from tests.choices import CUT, OPTIONAL


@pytest.fixture(autouse=True)
def _no_remembered_plans(monkeypatch):
    monkeypatch.setattr(plan, "_compiled", plan._compiled.__wrapped__)


def assert_refused(rules, words):
    assert not fast.supports(rules)
    view = scopa.observe(scopa.new_round(rules, seed=1), 0)
    for call in (
        lambda: fast.simulate(rules, rounds=1, seed=1),
        lambda: fast.move_values(view, playouts=1, seed=1),
        lambda: kernel.load(view),
        lambda: kernel.greedy(rules),
    ):
        with pytest.raises(scopa.RulesError, match=words):
            call()


@pytest.mark.parametrize("name", variants.names())
def test_every_preset_is_supported(name):
    assert fast.supports(variants.get(name))


def test_the_options_that_the_kernel_lists_exist():
    for kind, options in plan._KNOWN_OPTIONS.items():
        assert kind is scopa.Rules or kind in BUILT_IN
        assert options <= set(attrs.fields_dict(kind))


@pytest.mark.parametrize(
    ("kind", "option", "rules"),
    [
        (parts.Capture, "fewest", scopa.Rules(capture=parts.Capture(fewest=True))),
        (parts.Deal, "dealer_fifteen", variants.ESCOBA),
        (parts.LastPlay, "scopa", scopa.Rules(last_play=parts.LastPlay(scopa=True))),
        (parts.Primiera, "four_suits", variants.SCOPONE),
        (parts.Declarations, "low_pair", variants.SBARAZZINA),
        (scopa.Rules, "direction", variants.SCOPA_PARTNERS),
    ],
)
def test_a_new_option_is_refused_only_when_it_is_used(monkeypatch, kind, option, rules):
    monkeypatch.setitem(plan._KNOWN_OPTIONS, kind, plan._KNOWN_OPTIONS[kind] - {option})
    assert_refused(rules, rf"{kind.__name__}\({option}=")
    assert fast.supports(variants.SCOPA)


def test_a_new_value_of_an_option_is_refused(monkeypatch):
    monkeypatch.delitem(plan._ACES, "clears")
    assert_refused(variants.SCOPA_D_ASSI, r"Capture\(ace='clears'\)")
    monkeypatch.delitem(plan._REDEALS, "aces")
    assert_refused(variants.CIRULLA, r"Deal\(redeal='aces'\)")


def test_a_new_scoring_part_is_refused(monkeypatch):
    monkeypatch.delitem(plan._KINDS, parts.Napola)
    monkeypatch.delitem(plan._KNOWN_OPTIONS, parts.Napola)
    assert_refused(variants.NAPOLA, "Napola")


def test_a_kind_that_is_listed_but_has_no_code_is_refused_as_it_runs(monkeypatch):
    monkeypatch.setitem(plan._KINDS, parts.Napola, 99)
    with pytest.raises(scopa.RulesError, match="has no code for"):
        fast.simulate(variants.NAPOLA, rounds=1, seed=1)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (CUT, r"Deal\(cut=True\)"),
        (OPTIONAL, r"Declarations\(optional=True\)"),
        (house_rules.DOUBLING, "Doubling"),
        (house_rules.LOW_TABLE, "LowTable"),
        (house_rules.LEADERS_ESCOBA, "LeadersEscoba"),
    ],
)
def test_a_choice_or_a_users_deal_is_refused_by_name(rules, words):
    assert_refused(rules, words)


class Stingy(parts.Declarations):
    def points(self, hand):
        return 0


def test_a_subclass_of_a_built_in_part_is_refused():
    assert_refused(variants.CIRULLA.replace(declarations=Stingy()), "Stingy")
