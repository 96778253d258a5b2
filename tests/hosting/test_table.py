import sys
from random import Random

import attrs
import pytest

import scopa
from scopa import bots, parts, variants
from scopa._hosting import stall


def first(view, rng):
    return scopa.legal_moves(view)[0]


@attrs.frozen
class OneEach(parts.ScoringRule):
    name = "one each"

    def score(self, piles, scopas):
        return [1] * len(piles)


@attrs.frozen
class Never(parts.EndRule):
    def winner(self, totals):
        return None


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(stall, "_SCORELESS_ROUNDS", 10)
    monkeypatch.setattr(stall, "_FRUITLESS_ROUNDS", 30)
    monkeypatch.setattr(stall, "_ROUNDS_WITHOUT_TARGET", 60)


def test_names_stand_for_the_reference_bots():
    start = scopa.new_match(seed=1)
    by_name = bots.play_match(["medium", "Easy"], start, Random(1))
    assert by_name == bots.play_match([bots.get("medium"), bots.get("easy")], start, Random(1))
    with pytest.raises(scopa.ScopaError, match="'hardest'"):
        bots.play_round(["easy", "hardest"], start.round)


@pytest.mark.parametrize("code", [0, None, "bye"])
def test_a_bot_that_exits_is_at_fault(code):
    with pytest.raises(bots.BotError, match=rf"called sys.exit\({code!r}\) at seat 1"):
        bots.play_round([first, lambda view, rng: sys.exit(code)], scopa.new_round(seed=1))


def test_a_bot_hears_of_each_rounds_end_at_each_of_its_seats():
    class Listener:
        __call__ = staticmethod(first)
        on_round_end = (heard := []).append

    players = ["easy", Listener(), "easy", Listener()]
    match = bots.play_match(players, scopa.new_match(variants.SCOPONE, seed=1), Random(1))
    assert [(view.seat, view.piles) for view in Listener.heard] == [
        (seat, played.piles) for played in match.rounds for seat in (1, 3)
    ]
    assert Listener.heard[-1] == scopa.observe(match, 3)


def test_a_fault_at_a_rounds_end_is_the_bots():
    def sore(view, rng):
        return first(view, rng)

    sore.on_round_end = lambda view: 1 / 0
    with pytest.raises(bots.BotError, match="sore raised ZeroDivisionError at seat 1"):
        bots.play_round([first, sore], scopa.new_round(seed=1))


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (variants.A_PERDERE.replace(capture=parts.Capture(optional=True)), "nobody has scored"),
        (variants.SCOPA.replace(scoring=[OneEach()]), "no side nearer"),
        (variants.SCOPA.replace(end=Never()), "no side has won in 60 rounds"),
    ],
)
def test_a_match_that_goes_nowhere_ends_in_an_error(rules, cause):
    with pytest.raises(scopa.ScopaError, match=f"going nowhere: .*{cause}"):
        bots.play_match([first, first], scopa.new_match(rules, seed=1))


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(
    "end", [parts.Target(300), parts.Target(300, lowest_wins=True), parts.Target(1, lead=250)]
)
def test_a_long_match_that_gets_somewhere_finishes(end):
    start = scopa.new_match(variants.SCOPA.replace(end=end), seed=1)
    match = bots.play_match(["medium", "random"], start, Random(1))
    assert match.is_over
    assert len(match.rounds) > 60


def test_advance_stops_for_a_person_and_at_the_end_of_the_round():
    players, rng = ["hard", None, first, "easy"], Random(1)
    match, turns = scopa.new_match(variants.SCOPONE, seed=1), 0
    while not (match := bots.advance(match, players, rng)).round.is_over:
        assert (match.round.turn, bots.advance(match, players)) == (1, match)
        match, turns = scopa.apply(match, scopa.legal_moves(match)[0]), turns + 1
    assert (turns, len(match.rounds), bots.advance(match, players)) == (9, 1, match)


def test_advance_with_no_person_plays_the_round_and_tells_of_its_end():
    def listener(view, rng):
        return first(view, rng)

    listener.on_round_end = (heard := []).append
    start, players = scopa.new_round(seed=1), [listener, "easy"]
    done = bots.advance(start, players, Random(1))
    assert heard == [scopa.observe(done, 0)]
    assert done == bots.play_round(players, start, Random(1))


def test_a_conceded_match_is_left_as_it_is():
    match = scopa.concede(scopa.new_match(variants.SCOPA.replace(players=3), seed=1), 0)
    assert bots.advance(match, ["easy"] * 3) == bots.play_match(["easy"] * 3, match) == match


@pytest.mark.parametrize("call", [bots.advance, lambda game, seats: bots.play_match(seats, game)])
def test_players_given_by_side_are_refused_as_such(call):
    with pytest.raises(scopa.ScopaError, match="by seat, so it needs 4, not 2"):
        call(scopa.new_match(variants.SCOPONE), ["easy", "hard"])
