"""Bots, hints, the arena and other programs, under rules that have choices."""

import json
import sys
from random import Random

import pytest

import scopa
from examples.house_rules import DOUBLING
from scopa import arena, bots, parts, testing, variants
from scopa._core.saves.formats import VERSION
from scopa._hosting import ask_for_card
from tests.choices import (
    ALL_RULES,
    BUILT_IN_RULES,
    CALLING_OUT,
    CLAIM,
    CUT,
    DECLARE,
    EVERYTHING,
    KEEP,
    OPTIONAL,
    TABLE,
    WAGER,
)
from tests.core.game.test_choices import cirulla, with_coins
from tests.core.game.test_deal_rules import SELF_TAKING, UNEVEN
from tests.support import DATA

CHOOSERS = {"hard": bots.get("hard"), "expert": bots.Expert(iterations=8)}
every_chooser = pytest.mark.parametrize("bot", CHOOSERS.values(), ids=CHOOSERS)


def first(view, rng):
    return scopa.legal_moves(view)[0]


def choosing(choose):
    def bot(view, rng):
        return first(view, rng)

    bot.choose = choose
    return bot


def cut_of(card):
    others = sorted(scopa.CardSet(scopa.DECK) - scopa.CardSet(card), key=lambda c: c.suit.value)
    return scopa.observe(scopa.new_round(CUT, deck=[scopa.Card.parse(card), *others]), 0)


def names_chosen(match):
    return {made.choice.name for played in match.rounds for made in played.chosen}


def test_a_bot_with_no_choose_keeps_declares_and_never_claims():
    match = bots.play_match([first, "medium"], scopa.new_match(EVERYTHING, seed=1), Random(1))
    assert (names_chosen(match), match.claimed) == ({"keep", "declare"}, None)
    match = bots.play_match([first, first], scopa.new_match(WAGER, seed=1), Random(1))
    assert names_chosen(match) == {"odd"}


@pytest.mark.parametrize(
    ("answer", "words"), [(None, "must give"), ("keep", "must give"), (DECLARE, "chose declare")]
)
def test_a_bad_answer_is_the_bots_fault(answer, words):
    with pytest.raises(bots.BotError, match=words):
        bots.play_round([choosing(lambda view, rng: answer), first], scopa.new_round(CUT, seed=1))


@every_chooser
def test_a_good_cut_is_kept_and_a_poor_one_tabled(bot):
    assert [bot.choose(cut_of(card), Random(1)) for card in ("7D", "7S", "KC")] == [
        KEEP,
        KEEP,
        TABLE,
    ]


@every_chooser
def test_a_match_is_claimed_as_soon_as_it_is_certain_and_never_falsely(bot):
    claims = 0
    for seed in range(6):
        start = scopa.new_match(CALLING_OUT, seed=seed, totals=[8, 8])
        *steps, end = scopa.replay(bots.play_match([bot, bot], start, Random(seed)))
        for match in steps[: -1 if end.claimed is not None else None]:
            side = match.round.turn
            if not match.round.is_over:
                assert match.totals[side] + scopa.certain_points(match)[side] < 11
        assert end.conceded is None
        claims += end.claimed is not None
    assert claims >= 3


@every_chooser
def test_a_declaration_is_weighed_against_what_the_matta_could_take(bot):
    def answer(hand, table):
        hands = [hand, "JD QD 5H", "JH QH 5S", "JS QS 6C"]
        state = scopa.position(rules, hands=hands, table=table, rest="stock")
        return bot.choose(scopa.observe(state, 0), Random(1))

    rules = OPTIONAL.replace(declarations=OPTIONAL.declarations.replace(low=1))
    assert answer("2D 2H 2S", "7D KS KC KH") == DECLARE
    assert answer("7H 4C 4S", "7D KS KC KH") == DECLARE  # Ten points outweigh the settebello.
    rules = rules.with_scoring(parts.Bonus("settebello", "7D", points=5))
    assert answer("7H 3C 5C", "7D AS KC KH") is None


def test_hints_rank_the_choices_with_the_moves():
    assert [hint.move for hint in bots.hints(cut_of("7D"))] == [KEEP, TABLE]
    view = scopa.observe(cirulla("2S 2H 2C"), 0)
    declare, *others = bots.hints(view, level="expert", effort=0.1)
    assert (declare.move, {hint.move for hint in others}) == (DECLARE, set(scopa.legal_moves(view)))
    assert declare.margin - others[0].margin == pytest.approx(10, abs=2)
    assert declare.reasons == ("Declaring scores 10 points, and shows the hand.",)


def test_a_claim_ranks_first_if_it_is_true_and_else_last():
    true, false = (
        bots.hints(scopa.observe(with_coins(n), 0), level="expert", effort=0.05) for n in (6, 5)
    )
    assert (true[0].move, true[0].win_chance) == (CLAIM, 1)
    assert (false[-1].move, false[-1].win_chance) == (CLAIM, 0)


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_the_levels_the_review_and_the_arena_take_them(rules):
    for bot in CHOOSERS.values():
        testing.check_bot(bot, rules=rules, rounds=1)
    state = bots.play_round(["hard"] * rules.players, scopa.new_round(rules, seed=1), Random(1))
    assert bots.review(state, 0, level="expert", effort=0.008)
    short = rules.replace(target=4)
    assert arena.compare("hard", first, rules=short, deals=4, seed=1, matches=True).deals == 4


def test_a_false_claim_loses_in_the_arena():
    rash = choosing(lambda view, rng: CLAIM)
    result = arena.compare(rash, "random", rules=CALLING_OUT, deals=6, seed=1, matches=True)
    assert (result.win_rate.mean, result.margin < 0) == (0, True)


MASTERS_RULES = BUILT_IN_RULES | UNEVEN | {"self-taking": SELF_TAKING, "escopa": variants.ESCOPA}


@pytest.mark.parametrize("rules", MASTERS_RULES.values(), ids=MASTERS_RULES)
def test_master_plays_them(rules):
    start = scopa.new_match(rules.replace(target=6), seed=1)
    seats = [bots.Master(effort=0.02), choosing(secretive)] * 3
    match = bots.play_match(seats[: rules.players], start, Random(1))
    for step in list(scopa.replay(match))[:12:3]:
        view = scopa.observe(step, step.round.turn)
        hints = bots.hints(view, level="master", effort=0.02)
        assert {hint.move for hint in hints} == {*scopa.legal_moves(view), *scopa.choices(view)}
        assert bots.beliefs(view, level="master")


def secretive(view, rng):
    return TABLE if TABLE in scopa.choices(view) else None


def test_master_plays_on_from_a_hand_that_it_did_not_declare():
    view = scopa.observe(cirulla("7H AC 2S"), 0)
    assert ask_for_card(bots.Master(effort=0.1), "master", view, 1) in scopa.legal_moves(view)


def test_master_refuses_a_users_choice_by_name():
    with pytest.raises(scopa.RulesError, match="Doubling"):
        bots.get("master")(scopa.observe(scopa.new_round(DOUBLING, seed=1), 0), Random(1))


PROGRAM = """
import json, sys
with open(sys.argv[1], "w") as log:
    for line in sys.stdin:
        message = json.loads(line)
        log.write(line)
        if message["type"] == "move":
            print(message["moves"][0], flush=True)
        if message["type"] == "choose":
            print(sys.argv[2] or message["choices"][-1], flush=True)
"""


def play_a_program(log, answer="", **options):
    with bots.external([sys.executable, "-I", "-c", PROGRAM, log, answer], **options) as bot:
        start = scopa.new_match(EVERYTHING.replace(target=20), seed=1)
        match = bots.play_match([bot, bot], start, Random(1))
    return match, [json.loads(line) for line in log.read_text().splitlines()]


def test_a_program_for_protocol_1_is_never_asked_about_a_choice(tmp_path):
    match, messages = play_a_program(tmp_path / "log")
    assert {message["type"] for message in messages} == {"hello", "move", "result"}
    assert (messages[0]["version"], names_chosen(match)) == (1, {"keep", "declare"})


def test_a_program_for_protocol_2_makes_or_waives_each_choice(tmp_path):
    match, messages = play_a_program(tmp_path / "log", protocol=2)
    asked = {tuple(message["choices"]) for message in messages if message["type"] == "choose"}
    assert asked == {("keep", "table"), ("claim", "play"), ("declare", "claim", "play")}
    assert (messages[0]["version"], names_chosen(match)) == (2, {"table"})


def test_protocol_2_sends_the_messages_that_were_stored(tmp_path):
    stored = (DATA / "protocol-2" / "messages.jsonl").read_text(encoding="utf-8").splitlines()
    sent = play_a_program(tmp_path / "log", protocol=2)[1]
    expected = [json.loads(line) for line in stored]
    for message in expected[1:]:  # A view is a save, and so is always in the newest format.
        message["view"]["version"] = VERSION
    assert [message in sent for message in expected] == [True] * 6


def test_a_programs_unknown_choice_is_named(tmp_path):
    with pytest.raises(bots.BotError, match="'pass', which is not one of the choices"):
        play_a_program(tmp_path / "log", "pass", protocol=2)
