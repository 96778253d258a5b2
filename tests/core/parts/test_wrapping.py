"""A part that wraps another loses none of its rules."""

from dataclasses import dataclass

import pytest

import scopa
from scopa import parts, variants
from tests.support import after, at


@dataclass(frozen=True, slots=True)
class Capturing(parts.CaptureRule):
    usual: parts.CaptureRule

    def captures(self, card, table):
        return self.usual.captures(card, table)


@dataclass(frozen=True)
class Dealing(parts.DealRule):
    usual: parts.Deal


@pytest.mark.parametrize(("name", "scopas"), [("scopa-d-assi", 0), ("asso-piglia-tutto", 1)])
def test_a_wrapped_capture_still_says_what_is_a_scopa(name, scopas):
    rules = variants.get(name)
    rules = rules.replace(capture=Capturing(rules.capture))
    state = at(["AD 2C", "3C 4C"], "KD QH", rules, piles=["5D 5H", "5S 5C"], rest="stock")
    assert after(state, "ADxQH+KD").scopas == (scopas, 0)


def test_a_wrapped_deal_still_redeals_and_awards():
    rules = variants.ESCOBA.with_deal(redeal="any-ace")
    wrapped = rules.replace(deal=Dealing(rules.deal))
    rounds = [[scopa.new_round(each, seed=n) for n in range(200)] for each in (rules, wrapped)]
    usual, found = ([(state.table, state.scopas) for state in states] for states in rounds)
    assert found == usual
    assert any(any(scopas) for _, scopas in usual)


def test_what_cannot_be_passed_on_is_refused():
    @dataclass(frozen=True)
    class Late(Capturing):
        def is_scopa(self, card, table, facts=None):
            return bool(facts.history)

    with pytest.raises(scopa.RulesError, match="must write is_scopa"):
        variants.SCOPA.replace(capture=Capturing(Late(parts.Capture())))
    with pytest.raises(scopa.RulesError, match="hand=9, which would be lost"):
        variants.SCOPONE.replace(deal=Dealing(variants.SCOPONE.deal))
