"""However a bot is written and whoever calls it, its choices are its own."""

import sys
from random import Random

import pytest

import scopa
from scopa import arena, bots, parts, rl
from tests.bots.test_choosing import PROGRAM, choosing, cut_of, first, names_chosen
from tests.choices import (
    ALL_RULES,
    CALLING_OUT,
    CUT,
    DECLARE,
    EVERYTHING,
    KEEP,
    OPTIONAL,
    TABLE,
)
from tests.core.game.test_choices import cirulla

LEVELS = {name: bots.get(name) for name in ("random", "easy", "medium", "hard")} | {
    "expert": bots.Expert(iterations=4),
    "master": bots.Master(effort=0.02),
}


def wrapper(view, rng):
    return bots.get("hard")(view, rng)


def tabler(view, rng):
    return TABLE if TABLE in scopa.choices(view) else first(view, rng)


def chatty(view, rng):
    print("Let me think.")
    return first(view, rng)


def tutorial_loop(bot, match):
    rng = Random(1)
    while not match.is_over:
        if match.round.is_over:
            match = scopa.next_round(match)
        match = scopa.apply(match, bot(scopa.observe(match, match.round.turn), rng))
    return match


def first_action(bot, state):
    after = bots.advance(state, [bot, None, None, None], Random(1))
    return after.chosen[0].choice if after.chosen else after.history[0].move


@pytest.mark.parametrize("bot", LEVELS.values(), ids=LEVELS)
def test_a_reference_bot_called_directly_gives_its_choice(bot):
    assert bot(cut_of("7D"), Random(1)) == KEEP
    assert bot(scopa.observe(cirulla("2S 2H 2C"), 0), Random(1)) == DECLARE
    assert "declare" in names_chosen(tutorial_loop(bot, scopa.new_match(EVERYTHING, seed=3)))


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_the_loop_and_a_wrapper_play_just_as_the_seated_bot_does(rules):
    start = scopa.new_match(rules.replace(target=8), seed=3)
    seated = bots.play_match(["hard"] * rules.players, start, Random(1))
    assert tutorial_loop(bots.get("hard"), start) == seated
    assert bots.play_match([wrapper] * rules.players, start, Random(1)) == seated


def test_a_program_called_directly_gives_its_choice(tmp_path):
    command = [sys.executable, "-I", "-c", PROGRAM, tmp_path / "log", ""]
    with bots.external(command) as old, bots.external(command, protocol=2) as new:
        assert [bot(cut_of("7D"), Random(1)) for bot in (old, new)] == [KEEP, TABLE]


def test_a_wrapped_bot_may_decline_a_declaration():
    rules = OPTIONAL.replace(declarations=OPTIONAL.declarations.replace(low=1))
    rules = rules.with_scoring(parts.Bonus("settebello", "7D", points=5))
    hands = ["7H 3C 5C", "JD QD 5H", "JH QH 5S", "JS QS 6C"]
    state = scopa.position(rules, hands=hands, table="7D AS KC KH", rest="stock")
    assert first_action(wrapper, state) == first_action("hard", state) != DECLARE
    assert first_action(first, state) == DECLARE


def test_a_bots_own_waiver_holds_when_it_asks_a_reference_bot_for_the_card():
    def secretive(view, rng):
        return wrapper(view, rng)

    secretive.choose = lambda view, rng: None
    state = cirulla("2S 2H 2C")
    assert first_action(secretive, state) in scopa.legal_moves(state)
    assert first_action(wrapper, state) == DECLARE


def test_a_bot_is_called_once_for_a_card_though_it_could_claim():
    calls = []

    def counted(view, rng):
        calls.append(view)
        return first(view, rng)

    bots.advance(scopa.new_match(CALLING_OUT, seed=1), [counted, counted])
    assert len(calls) == 36


@pytest.mark.parametrize(
    "bot", [first, lambda view, rng: next(iter(scopa.legal_moves(view)), None)]
)
def test_a_bot_that_knows_only_moves_keeps_the_cut(bot):
    assert bots.advance(scopa.new_round(CUT, seed=1), [bot, None]).chosen[0].choice == KEEP


def test_other_faults_at_a_choice_are_still_the_bots():
    with pytest.raises(bots.BotError, match="'table', which is not a Move or a Choice"):
        bots.advance(scopa.new_round(CUT, seed=1), [lambda view, rng: "table", None])
    with pytest.raises(bots.BotError, match="ZeroDivisionError"):
        first_action(lambda view, rng: 1 / 0, cirulla("2S 2H 2C"))


def test_a_plain_functions_choice_counts_at_the_table_in_the_arena_and_against_a_learner():
    assert bots.play_round([tabler] * 2, scopa.new_round(CUT, seed=1)).chosen[0].choice == TABLE
    twin = choosing(lambda view, rng: TABLE)
    plain, method, keeper = (
        arena.compare(bot, "medium", rules=CUT, deals=10, seed=1).margin
        for bot in (tabler, twin, first)
    )
    assert plain == method != keeper

    answers = []

    def opponent(view, rng):
        answers.extend(made.choice for made in view.chosen if made.seat == view.seat)
        return tabler(view, rng)

    env = rl.gym_env(CUT, opponent=opponent)
    for seed in range(8):
        env.reset(seed=seed)
    assert set(answers) == {TABLE}


@pytest.mark.parametrize("name", ["wrapper", "tabler", "chatty"])
def test_the_engine_plays_a_users_bot_as_the_table_does(name):
    bot, start = globals()[name], scopa.new_match(EVERYTHING.replace(target=20), seed=3)
    command = [sys.executable, "-m", "scopa", "engine", f"{__name__}:{name}"]
    with bots.external(command, protocol=2, start_seconds=60) as engine:
        assert bots.play_match([engine] * 2, start) == bots.play_match([bot] * 2, start)
