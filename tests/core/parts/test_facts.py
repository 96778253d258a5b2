"""Parts that ask for the facts of the game."""

import pickle
from dataclasses import dataclass, field
from random import Random

import pytest

import scopa
from examples import house_rules as house
from scopa import parts, variants
from tests.support import after, at, finished, random_steps


@dataclass(frozen=True)
class Spy(parts.ScoringRule):
    seen: list = field(default_factory=list, hash=False, compare=False)
    name = "spy"

    def score(self, piles, scopas, *, facts):
        self.seen.append(facts)
        return [0] * len(piles)


@dataclass(frozen=True)
class LaterRoundsCountMore(parts.ScoringRule):
    name = "later"

    def score(self, piles, scopas, facts):
        return [len(facts.scores) + facts.totals[0] % 2, 0]


@dataclass(frozen=True)
class LeaderTakesNothing(parts.CaptureRule):
    def captures(self, card, table, facts):
        leads = facts.totals[facts.turn] > facts.totals[1 - facts.turn]
        return [] if leads else parts.Capture().captures(card, table)

    def is_scopa(self, card, table, facts):
        return facts.plays_left > 20

    def objection(self, card, table, taken, facts):
        return f"you have {facts.totals[facts.turn]}"


BY_STANDING = variants.SCOPA.replace(capture=LeaderTakesNothing()).with_scoring(
    LaterRoundsCountMore()
)


@pytest.mark.parametrize(("hand", "table"), [(10, 0), (3, 10), (2, 8)])
def test_the_plays_are_counted_whatever_the_opening_table(hand, table):
    spy = Spy()
    rules = variants.SCOPA.replace(deal=parts.Deal(hand=hand, table=table)).with_scoring(spy)
    for plays, state in enumerate(random_steps(scopa.new_round(rules, seed=1))):
        scopa.tally(state)
        assert (spy.seen[-1].plays_made, spy.seen[-1].plays_left) == (plays, 40 - table - plays)


def test_the_facts_are_the_same_whatever_is_hidden():
    spy = Spy()
    match = list(random_steps(scopa.new_match(variants.SCOPA.with_scoring(spy), seed=1)))[45]
    view = scopa.observe(match, None)
    for game in (match, view, scopa.observe(match, 1), scopa.sample_state(view, Random(1))):
        scopa.tally(game)
    facts, *others = spy.seen[-4:]
    assert others == [facts] * 3
    assert (facts.plays_made, facts.plays_left) == (8, 28)
    assert (facts.scores, facts.totals) == (match.scores, match.totals)
    assert facts.history == match.round.history
    assert not any(isinstance(v, scopa.RoundState | scopa.View) for v in vars(facts).values())


def test_a_round_keeps_the_match_so_far_in_copies_and_saves():
    classes = [LeaderTakesNothing, LaterRoundsCountMore]
    steps = list(random_steps(scopa.new_match(BY_STANDING, seed=3, totals=[1, 0])))
    match = steps[45]
    view = scopa.observe(match, match.round.turn)
    expected = scopa.legal_moves(match), (1 + match.totals[0] % 2, 0)
    for game in (match, match.round, view, scopa.sample_state(view, Random(1))):
        saved = scopa.from_json(scopa.to_json(game), parts=classes)
        for copy in (game, saved, pickle.loads(pickle.dumps(game)), list(scopa.replay(game))[-1]):
            assert (scopa.legal_moves(copy), scopa.tally(copy).category("later").points) == expected
    assert [scopa.score_round(played) for played in steps[-1].rounds] == list(steps[-1].scores)


def test_answers_that_use_the_facts_are_not_cached():
    def opening(totals):
        return scopa.new_match(BY_STANDING, deck=scopa.DECK, totals=totals)

    level, leading = opening([0, 0]), opening([3, 0])
    assert scopa.Move("2D", "2S") in scopa.legal_moves(level)
    assert level.round.key != leading.round.key
    with pytest.raises(scopa.IllegalMoveError, match="2D can take nothing here: you have 3"):
        scopa.apply(leading, scopa.Move("2D", "2S"))
    assert after(at(["7D 2D", "KD KH"], "7H", BY_STANDING), "7Dx7H").scopas == (0, 0)


@pytest.mark.parametrize(
    ("call", "method"),
    [
        (lambda: scopa.captures("AD", "5C", house.LEADERS_ACE), "LeadersAce.captures"),
        (lambda: scopa.score_piles(["7D", None], rules=house.PICCHIATA), "Picchiata.score"),
        (lambda: house.THREE_ROUNDS.winner([5, 0]), "SetRounds.winner"),
    ],
)
def test_a_call_with_no_game_says_so(call, method):
    with pytest.raises(scopa.RulesError, match=f"{method} asks for the facts of a game"):
        call()


def test_other_parts_of_such_rules_need_no_game():
    assert scopa.captures("5D", "5C", house.PICCHIATA)
    assert scopa.score_piles(["7D", None], rules=house.THREE_ROUNDS).points == (1, 3)


def test_after_a_position_the_facts_hold_only_what_is_known():
    assert scopa.tally(at(["7D", "KD"], "7H", house.PICCHIATA)).category("picchiata").points == (
        0,
        0,
    )
    given = at(["7D 2C", "KD 3C"], "7H", house.WEIGHTED_SWEEPS, scopas=[1, 0])
    assert scopa.tally(after(given, "7Dx7H")).category("scopas").points == (2, 0)
    assert after(at(["AD 2D", "KD KH"], "7H", house.LEADERS_ACE), "ADx7H").scopas == (1, 0)


def test_a_usual_parameter_that_is_named_facts_is_not_given_them():
    class Renamed(parts.ScoringRule):
        name = "renamed"

        def score(self, facts, scopas, **others):
            return [len(pile) + len(others) for pile in facts]

    state = finished(scopa.new_round(house.PICCHIATA.with_scoring(Renamed()), seed=1))
    assert sum(scopa.score_round(state).category("renamed").points) == 40


def _plays_made(piles, scopas, facts=None):
    return [-1 if facts is None else facts.plays_made, 0]


@pytest.mark.parametrize(
    "score",
    [
        lambda self, piles, scopas, facts=None: _plays_made(piles, scopas, facts),
        lambda self, *usual, facts=None: _plays_made(*usual, facts),
        classmethod(lambda cls, piles, scopas, facts=None: _plays_made(piles, scopas, facts)),
        staticmethod(_plays_made),
    ],
)
def test_facts_with_a_default_are_given_wherever_there_is_a_game(score):
    part = type("Plays", (parts.ScoringRule,), {"name": "plays", "score": score})()
    rules = variants.SCOPA.with_scoring(part)
    assert scopa.score_round(finished(scopa.new_round(rules))).category("plays").points == (36, 0)
    assert scopa.score_piles(["7D", None], rules=rules).category("plays").points == (-1, 0)


def test_a_part_that_inherits_nothing_still_fits():
    class Duck:
        wild_card = None

        def points(self, hand):
            return 1

        def describe(self, style):
            return "Quack."

    rules = variants.SCOPA.replace(declarations=Duck())
    assert scopa.tally(finished(scopa.new_round(rules))).category("declarations").points == (6, 6)


def test_a_method_that_cannot_have_the_facts_is_refused_at_once():
    class Curious(parts.Declarations):
        def why_declared(self, hand, facts):
            return ""

    with pytest.raises(scopa.PluginError, match=r"Curious\.why_declared cannot ask for facts"):
        variants.SCOPA.replace(declarations=Curious())


def test_a_users_part_can_be_copied_with_changes():
    assert house.THREE_ROUNDS.end.replace(rounds=5) == house.SetRounds(5)
