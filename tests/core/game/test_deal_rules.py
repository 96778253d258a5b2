"""Uneven deals, several redeals, a user's own deal, the ace that takes itself, and Escopa."""

from dataclasses import dataclass
from itertools import pairwise

import pytest

import scopa
from examples.house_rules import LEADERS_ESCOBA, LOW_TABLE, PICCHIATA
from scopa import bots, parts, render, testing, variants
from tests.support import after, at, deck_with_table, random_steps

UNEVEN = {
    "six then three": variants.CIRULLA.replace(deal=variants.CIRULLA.deal.replace(hand=(6, 3))),
    "three then six": variants.CIRULLA.replace(deal=variants.CIRULLA.deal.replace(hand=(3, 6))),
    "five players": scopa.Rules(players=5, deal=parts.Deal(hand=(3, 4), table=5)),
}


@pytest.mark.parametrize("rules", UNEVEN.values(), ids=UNEVEN)
def test_each_deal_has_its_own_size(rules):
    steps = list(random_steps(scopa.new_round(rules, seed=1)))
    fresh = [b for a, b in pairwise([None, *steps]) if a is None or len(b.stock) < len(a.stock)]
    assert [set(map(len, state.hands)) for state in fresh] == [{n} for n in rules.deal.hand]
    assert list(scopa.replay(steps[-1])) == steps
    testing.check_rules(rules, rounds=2)


def test_deals_that_do_not_use_the_deck_are_refused_with_the_numbers():
    with pytest.raises(scopa.RulesError, match="use 18 cards, but 36 are left"):
        scopa.Rules(deal=parts.Deal(hand=(6, 3)))


@pytest.mark.parametrize(
    ("redeal", "table", "is_refused"),
    [
        ("any-ace", "AD 2H 3S 4C", True),
        ("any-ace", "KD KH KS 4C", False),
        (("aces", "three-of-a-kind"), "AD AH 3S 4C", True),
        (("aces", "three-of-a-kind"), "5D 5H 5S 4C", True),
        (("aces", "three-of-a-kind"), "AD 5H 5S 4C", False),
    ],
)
def test_any_of_the_tests_calls_for_a_redeal(redeal, table, is_refused):
    rules = scopa.Rules(deal=parts.Deal(redeal=redeal))
    deck = deck_with_table(rules, table)
    if is_refused:
        with pytest.raises(scopa.PositionError, match="redeal"):
            scopa.new_round(rules, deck=deck)
    else:
        assert scopa.new_round(rules, deck=deck).table == scopa.CardSet(table)


@dataclass(frozen=True)
class Fussy(parts.DealRule):
    def calls_for_redeal(self, table, hands):
        return True


def test_a_deal_that_redeals_for_ever_is_named():
    with pytest.raises(scopa.PluginError, match=r"Fussy\.calls_for_redeal.*2,000 deals"):
        scopa.new_round(scopa.Rules(deal=Fussy()), seed=1)


@dataclass(frozen=True)
class Gives(parts.DealRule):
    award: tuple
    category = "opening"

    def awards(self, table, dealer, rules):
        return [parts.Award(*self.award)]


def dealt_with(*award):
    rules = scopa.Rules(deal=Gives(award))
    return scopa.new_round(rules, deck=deck_with_table(rules, "AD 2H 4S JC"))


def test_an_award_may_take_part_of_the_table_and_score():
    state = dealt_with(1, "AD 2H", 0, -2)
    assert (state.table, state.last_capturer) == (scopa.CardSet("4S JC"), 1)
    assert scopa.tally(state).category("opening").points == (0, -2)
    assert scopa.events(None, state, seat=None)[1:] == (
        scopa.Captured(seat=1, card=None, cards=scopa.CardSet("AD 2H")),
        scopa.Scored(side=1, category="opening", points=-2),
    )


@pytest.mark.parametrize("award", [(2,), (0, "7D"), (0, "AD", -1), (0, "", 1), (0, "", 0, 0.5)])
def test_an_impossible_award_is_named(award):
    with pytest.raises(scopa.PluginError, match=r"Gives\.awards"):
        dealt_with(*award)


SELF_TAKING = variants.SCOPA_D_ASSI.replace(
    capture=variants.SCOPA_D_ASSI.capture.replace(ace_takes_itself=True)
)


def test_an_ace_takes_itself_from_an_empty_table_for_no_scopa():
    before = at(["AD 2D", "3H 4H"], "", SELF_TAKING)
    state = after(before, "AD")
    assert ("AD" in state.piles[0], state.table, state.scopas) == (True, set(), (0, 0))
    assert state.last_capturer == 0
    assert [type(event) for event in scopa.events(before, state, seat=0)] == [
        scopa.Played,
        scopa.Captured,
    ]
    assert after(before, "2D").table == scopa.CardSet("2D")
    assert after(at(["AD 2D", "3H 4H"], "", variants.SCOPA_D_ASSI), "AD").table


def test_escopa_gives_a_point_for_all_the_coins_and_none_for_a_primiera():
    coins = scopa.CardSet(scopa.DECK).of_suit(scopa.Suit.COINS)
    assert scopa.score_piles([coins, None], rules=variants.get("escopa")).points == (3, 1)
    assert (variants.ESCOPA.target, variants.ESCOPA.style) == (31, "brazilian")
    assert render.text(scopa.Card.parse("JD"), rules=variants.ESCOPA) == "Q♦"


def test_another_suit_can_be_counted_and_a_bonus_can_cost():
    rules = variants.SCOPA.with_scoring(
        parts.MostCoins(suit="S"), parts.Napola(suit="S"), parts.Bonus("bad luck", "KS", points=-2)
    )
    score = scopa.score_piles(["AS 2S 3S 4S 6S KS", None], rules=rules)
    points = [score.category(name).points for name in ("swords", "coins", "napola", "bad luck")]
    assert points == [(1, 0), (0, 1), (4, 0), (-2, 0)]


def test_a_part_that_reads_the_history_is_told_what_is_known_of_a_position():
    state = at(["5D 2H", "5C 2S"], "JD QH", PICCHIATA)
    assert bots.hints(scopa.observe(state, 0))
    assert scopa.tally(after(state, "5D", "5Cx5D")).category("picchiata").points == (0, 1)


def test_a_users_deal_is_described_with_its_numbers_and_its_own_words():
    for rules in (LOW_TABLE, LEADERS_ESCOBA):
        text = rules.describe()
        assert "Deal 3 cards to each player and 4 cards to the table." in text
        assert type(rules.deal).__doc__ in text


def test_a_setting_in_a_subclass_of_deal_is_not_silently_ignored():
    class Nine(parts.Deal):
        hand = 9

    with pytest.raises(scopa.RulesError, match="pass hand=9 to Nine"):
        scopa.Rules(deal=Nine())
