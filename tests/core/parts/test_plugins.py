from dataclasses import dataclass
from itertools import count
from random import Random

import attrs
import pytest

import scopa
from scopa import bots, parts, testing, variants
from tests.support import after, at, finished, moves_of


@dataclass(frozen=True)
class Offers(parts.CaptureRule):
    cards: str

    def captures(self, card, table):
        return [self.cards]


@dataclass(frozen=True)
class Answers(parts.ScoringRule):
    answer: object
    name = "answers"

    def score(self, piles, scopas):
        return self.answer() if callable(self.answer) else self.answer


@dataclass(frozen=True)
class Declares(parts.EndRule):
    side: object

    def winner(self, totals):
        return self.side


def test_offering_a_card_that_is_not_there_names_the_part():
    with pytest.raises(scopa.PluginError, match=r"Offers\.captures: offered KH, which is not on"):
        scopa.captures("7D", "7H", variants.SCOPA.replace(capture=Offers("KH")))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((1,), "2 entries"),
        ((0.5, 1), "whole number"),
        (None, "a list"),
        (lambda: 1 / 0, "ZeroDivisionError"),
        (scopa.Category(points=(0, 0), outright_winner=2), "winner"),
    ],
)
def test_a_bad_score_names_the_part(answer, cause):
    with pytest.raises(scopa.PluginError, match=rf"Answers\.score: .*{cause}"):
        scopa.score_piles(["7D", None], rules=variants.SCOPA.with_scoring(Answers(answer)))


def test_a_bad_winner_names_the_part():
    with pytest.raises(scopa.PluginError, match=r"Declares\.winner"):
        variants.SCOPA.replace(end=Declares(True)).winner([0, 0])


def test_a_part_can_award_the_match():
    rules = variants.SCOPA.with_scoring(Answers(scopa.Category(points=(0, 0), outright_winner=1)))
    match = finished(scopa.new_match(rules, seed=1, totals=[10, 0]))
    assert (match.winner, scopa.observe(match, 0).winner, len(match.rounds)) == (1, 1, 1)


def test_what_is_not_a_part_is_refused_when_the_rules_are_built():
    with pytest.raises(scopa.WrongTypeError, match="lacks captures"):
        variants.SCOPA.replace(capture=parts.Napola())
    with pytest.raises(scopa.WrongTypeError, match="an instance"):
        variants.SCOPA.with_scoring(parts.Napola)
    with pytest.raises(scopa.PluginError, match="Answers must be frozen"):
        variants.SCOPA.with_scoring(Answers([0, 0]))


def test_caches_do_not_mix_parts_that_claim_to_be_equal():
    class Careless(Offers):
        def __eq__(self, other):
            return True

        def __hash__(self):
            return 0

    found = [scopa.captures("7D", "AH 2H", scopa.Rules(capture=Careless(c))) for c in ("AH", "2H")]
    assert [str(groups[0]) for groups in found] == ["AH", "2H"]


def test_a_subclass_of_a_built_in_part_may_look_at_suits():
    class NoCoins(parts.Capture):
        def captures(self, card, table):
            return [] if card.suit is scopa.Suit.COINS else super().captures(card, table)

    assert moves_of(at(["7D 7H", "KS KC"], "7S", scopa.Rules(capture=NoCoins()))) == ["7D", "7Hx7S"]


def test_a_subclass_may_have_its_own_total():
    @attrs.frozen
    class Pairs(parts.Capture):
        total: int = 8

        def captures(self, card, table):
            return [[other] for other in table if card.value + other.value == self.total]

    assert scopa.captures("7D", "AH 7H", scopa.Rules(capture=Pairs())) == (scopa.CardSet("AH"),)


def test_a_plug_in_sees_the_matta_at_its_declared_value():
    class EqualOnly(parts.CaptureRule):
        def captures(self, card, table):
            return [[other] for other in table if other.value == card.value]

    rules = variants.CIRULLA.replace(players=2, capture=EqualOnly())
    assert "2Hx7H" in moves_of(after(at(["7H 2D 2S", "2H KS KC"], "QD", rules), "7H"))


def test_the_conformance_check_catches_a_fickle_part():
    ticks = count()
    with pytest.raises(AssertionError, match="scored differently"):
        testing.check_rules(variants.SCOPA.with_scoring(Answers(lambda: (next(ticks), 0))))


def test_the_conformance_check_catches_an_endless_match(monkeypatch):
    monkeypatch.setattr("scopa.testing._checks._MAX_ROUNDS", 20)
    with pytest.raises(AssertionError, match="no side had won"):
        testing.check_rules(variants.SCOPA.replace(end=Declares(None)), rounds=1)


def test_a_protocols_attributes_can_be_dataclass_fields():
    @dataclass(frozen=True)
    class Named(parts.ScoringRule):
        name: str
        points: tuple

        def score(self, piles, scopas):
            return self.points

    @dataclass(frozen=True)
    class Never(parts.EndRule):
        lowest_wins: bool

        def winner(self, totals):
            return None

    rules = scopa.Rules(scoring=[Named("gift", (2, 0))], end=Never(True))
    assert (
        rules.margin(scopa.score_piles(["7D", None], rules=rules).category("gift").points, 0) == -2
    )
    assert rules.describe().endswith("A house rule applies: Never.")
    assert scopa.from_json(scopa.to_json(rules), parts=[Named, Never]) == rules


@pytest.mark.parametrize(
    ("place", "base"), [("capture", parts.Capture), ("deal", parts.Deal), ("end", parts.Target)]
)
def test_a_dataclass_over_a_built_in_part_is_told_to_use_attrs(place, base):
    mixed = dataclass(frozen=True)(type("Mixed", (base,), {}))
    with pytest.raises(scopa.PluginError, match=r"Mixed .* @attrs\.frozen"):
        scopa.Rules(**{place: mixed()})


def test_a_fault_that_a_bot_meets_names_the_part():
    class Grabs(parts.CaptureRule):
        def captures(self, card, table):
            return [table]

        def is_scopa(self, card, table):
            raise KeyError("x")

    view = scopa.observe(scopa.new_round(variants.SCOPA.replace(capture=Grabs()), seed=1), 0)
    with pytest.raises(scopa.PluginError, match=r"Grabs\.is_scopa"):
        bots.get("medium")(view, Random(1))


def test_lowest_wins_must_be_a_flag():
    class Ends(parts.EndRule):
        lowest_wins = "no"

        def winner(self, totals):
            return None

    with pytest.raises(scopa.WrongTypeError, match=r"Ends\.lowest_wins"):
        variants.SCOPA.replace(end=Ends())
