"""The engine knows a part by its protocol alone, so a user's can do all that a built-in one can."""

from dataclasses import dataclass
from random import Random

import pytest

import scopa
from examples import house_rules as house
from scopa import bots, fast, parts, records, render, testing, variants
from tests.choices import CLAIM
from tests.support import after, at, deck_with_table, finished


@dataclass(frozen=True)
class Wrapped(parts.CaptureRule):
    inner: parts.Capture

    def captures(self, card, table):
        return self.inner.captures(card, table)


@dataclass(frozen=True)
class TwoClear(parts.EndRule):
    claim = True

    def winner(self, totals):
        return next((side for side in (0, 1) if totals[side] >= totals[1 - side] + 2), None)


def test_a_wrapped_ace_still_takes_itself():
    rules = variants.SCOPA.replace(capture=Wrapped(parts.Capture(ace_takes_itself=True)))
    before = at(["AD 2D", "KD KH"], "", rules)
    assert list(map(str, scopa.legal_moves(before))) == ["AD", "2D"]
    ace, two = after(before, "AD"), after(before, "2D")
    assert ("AD" in ace.piles[0], ace.last_capturer, ace.scopas) == (True, 0, (0, 0))
    assert (ace.table, str(two.table)) == (set(), "2D")


@pytest.mark.parametrize(
    ("place", "protocol", "inner", "lost"),
    [
        ("deal", parts.DealRule, parts.Deal(cut=True), "cut"),
        ("declarations", parts.DeclarationRule, parts.Declarations(optional=True), "optional"),
        ("end", parts.EndRule, parts.Target(claim=True), "claim"),
    ],
)
def test_a_wrapper_that_would_lose_an_option_is_refused(place, protocol, inner, lost):
    @dataclass(frozen=True)
    class Wrapper(protocol):
        part: object

        def points(self, hand):
            return self.part.points(hand)

        def winner(self, totals):
            return self.part.winner(totals)

    with pytest.raises(scopa.RulesError, match=f"set {lost} on Wrapper too"):
        variants.SCOPA.replace(**{place: Wrapper(inner)})
    setattr(Wrapper, lost, True)
    assert variants.SCOPA.replace(**{place: Wrapper(inner)})


@pytest.mark.parametrize(("totals", "winner"), [((1, 0), 0), ((0, 0), 1)])
def test_a_users_ending_can_be_claimed(totals, winner):
    rules = variants.SCOPA.replace(end=TwoClear())
    game = after(scopa.follow(rules, "7D JD QH KS", totals=totals), "7Hx7D", "2D")
    claimed = scopa.apply(game, CLAIM)
    assert claimed.winner == winner
    assert next(records.read(records.write(claimed), parts=[TwoClear])).game == claimed
    assert scopa.from_json(scopa.to_json(claimed), parts=[TwoClear]) == claimed


def test_leftovers_can_go_to_nobody():
    rules = variants.SCOPA.with_last_play(leftovers="nobody")
    end = after(at(["", "KD"], "7D", rules, turn=1), "KD")
    assert (str(end.table), scopa.score_round(end).category("settebello").points) == (
        "7D KD",
        (0, 0),
    )
    assert scopa.score_piles(end.piles, rules=rules) == scopa.score_round(end)
    assert fast.supports(rules)
    with pytest.raises(scopa.PositionError, match="no pile can stand for the rest"):
        scopa.score_piles([end.piles[0], None], rules=rules)


def test_four_of_a_rank_win_the_match_at_once():
    rules = house.FOUR_OF_A_RANK
    deck = deck_with_table(rules, "5D 5H 5S 5C")
    match = scopa.new_match(rules, deck=deck)
    assert (match.winner, match.totals, scopa.legal_moves(match)) == (1, (0, 0), ())
    assert scopa.events(None, match, seat=0)[-1] == scopa.MatchWon(side=1)
    assert list(scopa.replay(match)) == [match] == [bots.play_match(["easy"] * 4, match, Random(1))]
    assert next(records.read(records.write(match), parts=[house.FourOfARank])).game.winner == 1
    score = scopa.score_round(finished(scopa.new_round(rules, deck=deck)))
    assert score.outright_winner == 1
    assert "Opening table: the match outright to Side 1" in score.explain()
    for value in (match, scopa.observe(match, 2), score):
        assert scopa.from_json(scopa.to_json(value), parts=[house.FourOfARank]) == value


@pytest.mark.parametrize(
    ("table", "points"), [("2D 3D 4D KS", 3), ("2D 3D 4D KD", 4), ("2D 3D 4S KS", 0)]
)
def test_a_flor_pays_the_dealer(table, points):
    assert scopa.tally(scopa.follow(house.FLOR_EN_LA_MESA, table)).category("flor").points == (
        0,
        points,
    )


@pytest.mark.parametrize(
    ("first", "second", "points"),
    [
        ("2D 3D 4D", "2H 2S 2C", (0, 7)),
        ("2D 2H 3D", "2S 3S 4S", (3, 0)),
        ("2D 3D 4D", "2S 3S 4S", (0, 0)),
        ("2D 3D 4D", "2S 3S 7S", (2, 0)),
    ],
)
def test_only_the_better_declaration_scores(first, second, points):
    game = scopa.follow(house.BETTER_DECLARATION, "JD JH QD QH")
    for seat, hand in enumerate((first, second)):
        game = scopa.reveal(game, seat, hand)
        game = scopa.apply(game, scopa.legal_moves(game)[-1])
    score = scopa.tally(game)
    declared, beaten = (score.category(n).points for n in ("declarations", "beaten declarations"))
    assert tuple(map(sum, zip(declared, beaten, strict=True))) == points


@pytest.mark.parametrize("name", ["FLOR_EN_LA_MESA", "FOUR_OF_A_RANK", "BETTER_DECLARATION"])
def test_they_pass_the_check_of_every_preset(name):
    assert testing.check_rules(getattr(house, name)) is None


def test_equal_events_read_alike():
    game = after(scopa.follow(variants.CHKOBBA, "AD 5S 7H KS"), "QH")
    told = scopa.events(None, game, seat=None)[-1]
    loaded = scopa.from_json(scopa.to_json(told))
    assert render.text(loaded) == render.text(told) == "Seat 0 played the jack of hearts."
    italian = scopa.events(
        None, after(scopa.follow(variants.SCOPA, "AD 5S 7H KS"), "QH"), seat=None
    )
    assert told == loaded == scopa.Played(seat=0, card=scopa.Card.parse("QH")) == italian[-1]
    assert told != italian[-1]
