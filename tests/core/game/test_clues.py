"""A user's part that looks at a hand, in games where that hand is hidden."""

from dataclasses import dataclass
from random import Random

import pytest

import scopa
from scopa import bots, parts, records, variants
from tests.support import after

BOASTS, BETS = scopa.Choice("boast"), scopa.Choice("bet")


@dataclass(frozen=True)
class Boast(parts.ScoringRule, parts.ChoiceRule):
    """A hand with a seven may boast."""

    name = "boast"
    choices = ("boast",)

    def offers(self, choice, hand, facts):
        return bool(hand.of_rank(7))

    def score(self, piles, scopas):
        return [0] * len(piles)


@dataclass(frozen=True)
class SevenMustBet(Boast):
    choices = ("bet",)
    owed = True


@dataclass(frozen=True)
class NoLowLeader(parts.DealRule):
    """Deal again unless the leader has a king."""

    def calls_for_redeal(self, table, hands):
        return not hands[0].of_rank(10)


@dataclass(frozen=True)
class EarlyFlush(parts.DeclarationRule):
    """A hand of one suit scores, in the first deal only."""

    optional: bool = False

    def points(self, hand, facts):
        return 2 * (len({card.suit for card in hand}) == 1 and facts.plays_made < 6)


BOAST, SEVEN_MUST_BET = (variants.SCOPA.with_scoring(part) for part in (Boast(), SevenMustBet()))
NO_LOW_LEADER = variants.SCOPA.replace(deal=NoLowLeader())
USERS_PARTS = [Boast, SevenMustBet, NoLowLeader, EarlyFlush]


def dealt(rules, hand):
    return scopa.position(rules, hands=[hand, "JS JC QS"], table="JD JH QD QH", rest="stock")


def sampled_hands(state):
    view, rng = scopa.observe(state, 1), Random(1)
    return [scopa.sample_state(view, rng).hands[0] for _ in range(200)]


BOASTED = after(scopa.apply(dealt(BOAST, "2D 3D 7C"), BOASTS), "2D")


def test_a_seat_that_boasted_is_always_given_a_seven():
    assert all(hand.of_rank(7) for hand in sampled_hands(BOASTED))
    assert not all(hand.of_rank(7) for hand in sampled_hands(after(dealt(BOAST, "2D 3D 7C"), "2D")))


def test_a_seat_that_did_not_have_to_bet_is_never_given_one():
    assert not any(
        hand.of_rank(7) for hand in sampled_hands(after(dealt(SEVEN_MUST_BET, "2D 3D 4C"), "2D"))
    )


def test_the_library_takes_back_its_own_record_and_view():
    view = scopa.observe(BOASTED, 1)
    (record,) = records.read(records.write(BOASTED, hand=True), parts=[Boast])
    assert record.view == view == scopa.from_json(scopa.to_json(view), parts=[Boast])
    assert list(scopa.replay(view)) == [scopa.observe(step, 1) for step in scopa.replay(BOASTED)]
    assert sum(bots.beliefs(view)[0].get(card, 0) for card in view.unseen.of_rank(7)) > 0.999


def test_a_sampled_deal_calls_for_no_redeal():
    assert all(hand.of_rank(10) for hand in sampled_hands(scopa.new_round(NO_LOW_LEADER, seed=1)))


@pytest.mark.parametrize(
    ("rules", "choice", "hand", "cause"),
    [
        (BOAST, BOASTS, "3D 4D", "could not choose boast"),
        (SEVEN_MUST_BET, None, "3D 7D", "had to make a choice"),
        (NO_LOW_LEADER, None, "3D 4D", "call for a redeal"),
        (variants.SCOPA.replace(declarations=EarlyFlush()), None, "3D 4D", "had to be declared"),
    ],
)
def test_a_revealed_hand_must_fit_how_its_seat_has_played(rules, choice, hand, cause):
    game = scopa.follow(rules, "JD JH QD QH")
    game = after(scopa.apply(game, choice) if choice else game, "2D")
    with pytest.raises(scopa.PositionError, match=cause):
        scopa.reveal(game, 0, hand)
    assert scopa.reveal(game, 0, "7S KS" if choice else "3S KS").round.unknown


def test_a_choice_that_an_unknown_hand_may_owe_does_not_hold_up_the_play():
    game = scopa.follow(SEVEN_MUST_BET, "JD JH QD QH")
    assert (scopa.choices(game), bool(scopa.legal_moves(game))) == ((BETS,), True)
    assert scopa.legal_moves(scopa.reveal(game, 0, "2D 3D 7C")) == ()


def test_a_declaration_sees_the_facts_as_they_are_before_its_move():
    rules = variants.SCOPA.replace(declarations=EarlyFlush())
    late = scopa.position(
        rules, hands=["2D 3D 4D", "JS JC QS"], table="", rest="piles", last_capturer=0
    )
    assert [len(after(s, "2D").declarations) for s in (dealt(rules, "2D 3D 4D"), late)] == [1, 0]


def test_a_users_declaration_can_be_optional():
    state = dealt(variants.SCOPA.replace(declarations=EarlyFlush(optional=True)), "2D 3D 4D")
    (declare,) = scopa.choices(state)
    assert scopa.tally(after(scopa.apply(state, declare), "2D")).points == (2, 0)
    assert scopa.tally(after(state, "2D")).points == (0, 0)
