from dataclasses import dataclass
from random import Random

import pytest

import scopa
from scopa import bots, parts, testing, variants
from scopa._core.game.rewind import deck_as_seen
from tests.bots.house_rules import WITH_FACTS, dealt
from tests.support import after, random_steps

QUICK = {
    "medium": bots.get("medium"),
    "hard": bots.get("hard"),
    "expert": bots.Expert(iterations=200),
}


def choice(bot, state):
    return str(bot(scopa.observe(state, state.turn), Random(1)))


@pytest.mark.parametrize("rules", WITH_FACTS.values(), ids=WITH_FACTS)
def test_every_level_plays_under_parts_that_ask_for_facts(rules):
    for bot in (bots.get("easy"), bots.get("hard"), bots.Expert(iterations=4)):
        testing.check_bot(bot, rules=rules, rounds=1)


@pytest.mark.parametrize("rules", WITH_FACTS.values(), ids=WITH_FACTS)
def test_analysis_works_in_a_match_under_them(rules):
    steps = list(random_steps(scopa.new_match(rules, seed=2, totals=[9, 9])))
    for match in (steps[0], steps[9], steps[31]):
        view = scopa.observe(match, match.round.turn)
        assert bots.Expert(iterations=10)(view, Random(1)) in scopa.legal_moves(view)
        assert all(
            0 <= hint.win_chance <= 1 for hint in bots.hints(view, level="expert", effort=0.01)
        )
        assert [round(sum(seat.values())) for seat in bots.beliefs(view)] == list(view.hand_sizes)


@pytest.mark.parametrize("bot", QUICK.values(), ids=QUICK)
def test_bots_take_a_picchiata(bot):
    def reply(rules):
        state = dealt(rules, ["JH KH KS", "JS 4C QC"], "4D 6H 6S KC")
        return choice(bot, after(state, "JH"))

    assert reply(variants.SCOPA) == "4Cx4D"
    assert reply(WITH_FACTS["picchiata"]) == "JSxJH"


@pytest.mark.parametrize("bot", QUICK.values(), ids=QUICK)
def test_bots_see_what_a_weighted_sweep_earns(bot):
    state = dealt(WITH_FACTS["weighted"], ["KS 7D QH", "JH JS JC"], "AH 2H 3S 4C")
    assert choice(bot, state) == "KSxAH+2H+3S+4C"


def test_hard_fears_a_weighted_sweep():
    def capture(rules):
        return choice(bots.get("hard"), dealt(rules, ["KH JH QS", "KS JS JC"], "AH 2H 4C KD"))

    assert capture(variants.SCOPA.without_scoring("scopas")) == "KHxKD"
    assert capture(WITH_FACTS["weighted"]) != "KHxKD"


def test_a_reason_names_what_a_play_earns():
    state = after(dealt(WITH_FACTS["picchiata"], ["JH KH KS", "JS 4C QC"], "4D 6H 6S KC"), "JH")
    assert bots.hints(scopa.observe(state, 1))[0].reasons[0] == (
        "The knave of swords scores 1 point at once, for Picchiata."
    )


def test_the_last_round_of_a_set_number_is_played_for_the_match():
    steps = list(random_steps(scopa.new_match(WITH_FACTS["two-rounds"], seed=1)))
    end = next(m for m in steps if len(m.rounds) == 2)
    assert end.is_over
    last = steps[-2]
    (hint, *_) = bots.hints(scopa.observe(last, last.round.turn))
    assert hint.win_chance == (1 if end.winner == last.round.turn else 0)


def test_the_master_copes_with_an_ending_that_reads_the_piles():
    match = scopa.new_match(WITH_FACTS["king-breaks-ties"], seed=2, totals=[9, 9])
    view = scopa.observe(match, 0)
    assert 0 < bots.hints(view, level="master", effort=0.2)[0].win_chance < 1
    assert bots.Master(effort=0.2)(view, Random(1)) in scopa.legal_moves(view)


def test_a_conceded_view_has_no_move_and_no_hints_but_can_be_reviewed():
    match = list(random_steps(scopa.new_match(seed=1)))[6]
    conceded = scopa.concede(match, 1)
    view = scopa.observe(conceded, match.round.turn)
    assert bots.hints(view) == ()
    assert bots.beliefs(view) == bots.beliefs(scopa.observe(match, view.seat))
    assert bots.review(conceded, 0, level="expert", effort=0.005) == bots.review(
        match, 0, level="expert", effort=0.005
    )
    for name in ("random", "easy", "medium", "hard", "expert"):
        with pytest.raises(scopa.ScopaError, match="no move"):
            bots.get(name)(view, Random(1))


def require_each_card_in_one_place(facts):
    cards = [card for place in (facts.table, *facts.piles) for card in place]
    assert len(cards) == len(set(cards)) == 4 + facts.plays_made


@dataclass(frozen=True)
class OpeningSettebello(parts.ScoringRule):
    """The dealer wins the match by turning up the settebello."""

    name = "opening settebello"

    def score(self, piles, scopas, facts):
        require_each_card_in_one_place(facts)
        assert piles == facts.piles
        seen = {card for place in (facts.table, *facts.piles) for card in place}
        opening = seen - {play.move.card for play in facts.history}
        has_won = scopa.Card.parse("7D") in opening
        return scopa.Category(points=(0, 0), outright_winner=facts.dealer if has_won else None)


@dataclass(frozen=True)
class CheckedTarget(parts.EndRule):
    def winner(self, totals, facts):
        require_each_card_in_one_place(facts)
        assert facts.plays_left == 0
        return parts.Target(11).winner(totals)


@pytest.mark.parametrize(("table", "is_lost"), [("7D 6H 6S KC", True), ("4D 6H 6S KC", False)])
def test_hints_tell_a_scoring_part_only_what_could_happen(table, is_lost):
    rules = variants.SCOPA.with_scoring(OpeningSettebello())
    start = dealt(rules, ["JH 7H KS", "JS 4C QC"], table)
    match = scopa.new_match(rules, deck=deck_as_seen(start))
    for hint in bots.hints(scopa.observe(match, 0), effort=0.1):
        assert hint.win_chance == 0 if is_lost else 0.3 < hint.win_chance < 0.7


@pytest.mark.parametrize("level", ["expert", "master"])
def test_hints_tell_an_ending_only_of_finished_rounds(level):
    match = scopa.new_match(variants.SCOPA.replace(end=CheckedTarget()), seed=1, totals=[10, 2])
    assert bots.hints(scopa.observe(match, 0), level=level, effort=0.1)[0].win_chance > 0.9
