import copy
import pickle
import subprocess
import sys
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import arena, parts, rl, variants
from tests.rl.playing import ENDLESS, any_action, assert_same, never_capture, play_episode
from tests.support import at, finished, random_steps

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("episode", ["round", "match"])
@pytest.mark.parametrize(
    "rules", [variants.SCOPA, variants.CIRULLA, variants.QUINDICI.replace(players=3), SCOPA_FRAC]
)
def test_pettingzoo_conformance(rules, episode):
    api_test(rl.env(rules, episode=episode, render_mode="ansi"), num_cycles=300)
    seed_test(lambda: rl.env(rules, episode=episode), num_cycles=100)


def test_rendering(capsys):
    render_test(lambda render_mode: rl.env(render_mode=render_mode))
    capsys.readouterr()
    shown, quiet = rl.env(render_mode="human"), rl.env(render_mode="ansi")
    for env in (shown, quiet):
        env.reset(seed=1)
    assert capsys.readouterr().out == quiet.render() + "\n"
    for env in (shown, quiet):
        env.step(env.last()[0]["action_mask"].argmax())
    assert capsys.readouterr().out == quiet.render() + "\n"


def test_rewards_are_the_margins_or_the_win():
    rules = variants.A_PERDERE.replace(players=4)
    for reward in ("margin", "win"):
        env = rl.env(rules, episode="match", reward=reward)
        env.reset(seed=1)
        returns = play_episode(env, Random(1))
        margins = [
            sum(rules.margin(s.points, seat % 2) for s in env.game.scores) for seat in range(4)
        ]
        wins = [1 if seat % 2 == env.game.winner else -1 for seat in range(4)]
        assert returns == (margins if reward == "margin" else wins)


def test_copies_keep_the_game():
    env = rl.env(variants.QUINDICI)
    env.reset(seed=1)
    for _ in range(9):
        env.step(any_action(env.last()[0], Random(1)))
    twins = [copy.copy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    assert len({(tuple(play_episode(twin, Random(2))), twin.game) for twin in twins}) == 1
    assert env.game.is_over


def test_a_masked_action_is_refused_and_changes_nothing():
    env = rl.env()
    before = env.game
    with pytest.raises(scopa.IllegalMoveError, match="masked out"):
        env.step(80)
    assert env.game is before


def test_a_policy_plays_in_the_arena():
    result = arena.compare(
        rl.as_bot(any_action), "random", rules=variants.CIRULLA, deals=4, seed=1, jobs=2
    )
    assert (result.names[0], result.rounds) == ("any_action", 8)


def test_a_policy_sees_the_layout_it_asks_for():
    view, seen = scopa.observe(scopa.new_round(seed=1), 0), []

    def policy(observation, rng):
        seen.append(observation)
        return any_action(observation, rng)

    rl.as_bot(policy, version=2)(view, Random(1))
    assert_same(seen[0], rl.encode(view, version=2))


def test_an_episode_starts_from_a_position():
    env, state = rl.env(), at(["7H", "KS"], "7D 2C")
    env.reset(options={"state": state})
    assert env.game is state
    returns = play_episode(env, Random(1))
    assert returns[0] == env.rules.margin(scopa.score_round(finished(state)).points, 0)
    env.reset()
    assert len(env.game.stock) == 30


def test_a_match_between_rounds_starts_with_its_next_deal():
    match = next(m for m in random_steps(scopa.new_match(seed=1)) if m.round.is_over)
    env = rl.env(episode="match")
    env.reset(options={"state": match})
    assert (env.game, env.agent_selection) == (scopa.next_round(match), "player_1")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"state": scopa.new_match(seed=1)}, "must be a RoundState"),
        ({"state": scopa.observe(scopa.new_round(seed=1), 0)}, "not View"),
        ({"state": np.zeros(3)}, "not ndarray"),
        ({"state": scopa.new_round(variants.QUINDICI, seed=1)}, "other rules"),
        ({"state": finished(scopa.new_round(seed=1))}, "already over"),
        (scopa.new_round(seed=1), "must be a dictionary"),
    ],
)
def test_a_state_that_does_not_fit_is_refused_and_changes_nothing(options, message):
    env = rl.env()
    before = env.game
    with pytest.raises(scopa.ScopaError, match=message):
        env.reset(options=options)
    assert env.game is before


def test_a_match_that_goes_nowhere_is_truncated():
    env = rl.env(ENDLESS, episode="match", reward="win")
    env.reset(seed=1)
    for _ in env.agent_iter(10_000):
        observation, reward, terminated, truncated, _ = env.last()
        env.step(None if truncated else never_capture(observation))
    assert (env.agents, reward, terminated, truncated) == ([], 0, False, True)
    with pytest.raises(scopa.ScopaError, match="call reset"):
        env.last()


ABSURD = [np.array([1, 2]), np.array(1.5), float("nan"), 10**5000, "x" * 10**6, object()]


@pytest.mark.parametrize("value", ABSURD, ids=lambda value: type(value).__name__)
def test_absurd_arguments_are_named(value):
    env, view = rl.env(), scopa.observe(scopa.new_round(seed=1), 0)
    shared = ["rules", "episode", "reward", "version"]
    calls = {
        rl.env: [*shared, "render_mode"],
        rl.gym_env: [*shared, "render_mode", "opponent", "seat", "masked"],
        rl.vector_env: [*shared, "num_envs", "opponent", "seat", "autoreset", "threads"],
        rl.layout: ["rules", "version"],
        rl.encode: ["view"],
        rl.as_bot: ["policy"],
        partial(rl.encode, view): ["actions", "version"],
        partial(rl.actions_for, view): ["move"],
        env.reset: ["seed", "options"],
        env.step: ["action"],
        env.observe: ["agent"],
        env.action_space: ["agent"],
        rl.gym_env().reset: ["seed", "options"],
    }
    for call, names in calls.items():
        for name in names:
            with pytest.raises(scopa.ScopaError) as caught:
                call(**{name: value})
            assert len(str(caught.value)) < 200


class Picchiata(parts.ScoringRule):
    name = "picchiata"

    def score(self, piles, scopas, facts):
        points = [0] * len(piles)
        for before, play in pairwise(facts.history):
            points[play.seat % len(piles)] += play.move.captures == {before.move.card}
        return points


class TwoRounds(parts.EndRule):
    def winner(self, totals, facts):
        return 0 if len(facts.scores) == 2 else None


def test_parts_that_ask_for_facts_decide_rewards_and_endings():
    rules = variants.SCOPA.replace(scoring=[Picchiata()], end=TwoRounds())
    env = rl.env(rules, episode="match")
    env.reset(seed=1)
    returns = play_episode(env, Random(1))
    assert len(env.game.scores) == 2
    assert returns[0] == env.game.totals[0] - env.game.totals[1] != 0

    alone, earned = rl.gym_env(rules, episode="match", seat=0), 0
    alone.reset(seed=1)
    while not alone.game.is_over:
        earned += alone.step(alone.action_masks().argmax())[1]
    assert len(alone.game.scores) == 2
    assert earned == alone.game.totals[0] - alone.game.totals[1] != 0

    with pytest.raises(scopa.RulesError, match="Picchiata"):
        rl.vector_env(rules, 2)
    with pytest.raises(scopa.RulesError, match="TwoRounds"):
        rl.vector_env(variants.SCOPA.replace(end=TwoRounds()), 2, episode="match")


def test_only_the_vector_environment_needs_numba():
    code = """
import sys
sys.modules["numba"] = None
from scopa import rl
rl.env().last(), rl.gym_env().reset()
try:
    rl.vector_env()
except ModuleNotFoundError as error:
    print(error)
"""
    assert "[fast]" in subprocess.check_output([sys.executable, "-c", code], text=True)
