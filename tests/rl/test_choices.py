"""Layout 3, in which the agents make the choices, and the earlier layouts under the same rules."""

import copy
from itertools import islice
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test

import scopa
from scopa import bots, rl, variants
from tests.bots.test_choosing import choosing
from tests.choices import ALL_RULES, CALLING_OUT, CLAIM, CUT, EVERYTHING, KEEP, TABLE, WAGER
from tests.core.game.test_choices import with_coins
from tests.core.game.test_deal_rules import SELF_TAKING, UNEVEN
from tests.support import random_steps

KEEPS, TABLES, DECLARES, CLAIMS = range(91, 95)
NEW_RULES = ALL_RULES | UNEVEN | {"self-taking": SELF_TAKING}


def legal(observation):
    return np.flatnonzero(observation["action_mask"]).tolist()


def never_claims(observation, rng):
    return rng.choice([action for action in legal(observation) if action != CLAIMS])


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(
    "rules", [variants.SCOPONE, *NEW_RULES.values()], ids=["scopone", *NEW_RULES]
)
def test_the_gym_environment_and_its_copies_show_what_encode_does(rules, version):
    env = rl.gym_env(rules, opponent="easy", episode="match", version=version)
    (observation, _), rng, steps = env.reset(seed=1), Random(1), []
    for number in range(80):
        view = scopa.observe(game := env.game, env.seat)
        np.testing.assert_equal(observation, rl.encode(view, steps, version=version))
        if game.is_over:
            break
        steps.append(never_claims(observation, rng))
        if number % 7 == 0:
            copy.copy(env).step(legal(observation)[0])
        observation, *_ = env.step(steps[-1])
        steps = steps if env.game is game else []


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("rules", NEW_RULES.values(), ids=NEW_RULES)
def test_the_environment_shows_what_encode_does(rules, version):
    env, rng, steps = rl.env(rules, episode="match", version=version), Random(1), []
    env.reset(seed=1)
    for agent in env.agent_iter(150):
        observation, _, terminated, _, _ = env.last()
        if terminated:
            break
        view = scopa.observe(game := env.game, env.possible_agents.index(agent))
        np.testing.assert_equal(observation, rl.encode(view, steps, version=version))
        assert env.observation_space(agent).contains(observation)
        steps.append(never_claims(observation, rng))
        env.step(steps[-1])
        steps = steps if env.game is game else []


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_check_passes():
    api_test(rl.env(EVERYTHING, episode="match", version=3), num_cycles=50)


def test_only_the_leader_sees_a_kept_cut_and_everyone_that_it_was_kept():
    env, blocks = rl.env(CUT, version=3), rl.layout(CUT, version=3)
    env.reset(seed=1)
    assert legal(env.last()[0]) == [KEEPS, TABLES]
    with pytest.raises(scopa.IllegalMoveError) as caught:
        env.step(env.game.cut.index)
    assert caught.value.reason == "must-choose"
    env.step(KEEPS)
    leader, dealer = (env.observe(agent)["observation"] for agent in env.agents)
    assert np.flatnonzero(leader[blocks["cut"]]).tolist() == [env.game.cut.index]
    assert not dealer[blocks["cut"]].any()
    assert leader[blocks["choices"]].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]
    assert dealer[blocks["choices"]].tolist() == [0, 0, 0, 0, 1, 0, 0, 0]


def test_earlier_layouts_get_the_usual_answer():
    env = rl.env(CUT, version=2)
    env.reset(seed=1)
    assert [made.choice for made in env.game.chosen] == [KEEP]
    assert env.action_space("player_0").n == 91


def test_a_users_choices_follow_the_built_in_ones():
    state = next(s for s in random_steps(scopa.new_round(WAGER, seed=1)) if scopa.choices(s))
    view = scopa.observe(state, state.turn)
    assert legal(rl.encode(view, version=3)) == [95, 96]
    assert [rl.actions_for(view, choice) for choice in scopa.choices(view)] == [(95,), (96,)]
    with pytest.raises(scopa.ScopaError, match="not among choices"):
        rl.actions_for(view, TABLE)


@pytest.mark.parametrize(("coins", "reward"), [(6, 1), (5, -1)])
def test_a_claim_ends_the_episode(coins, reward):
    options = {"episode": "match", "reward": "win", "version": 3}
    env, alone = rl.env(CALLING_OUT, **options), rl.gym_env(CALLING_OUT, **options)
    for each in (env, alone):
        each.reset(options={"state": with_coins(coins)})
    env.step(CLAIMS)
    assert (env.rewards, all(env.terminations.values())) == (
        {"player_0": reward, "player_1": -reward},
        True,
    )
    assert alone.step(CLAIMS)[1:3] == (reward, True)
    assert not alone.action_masks().any()


def test_a_bots_claim_at_the_start_of_a_round_ends_the_learners_episode():
    rash = choosing(lambda view, rng: CLAIM if any(view.totals) else None)
    env = rl.gym_env(CALLING_OUT, opponent=rash, seat=0, episode="match", reward="win")
    observation, rewards, terminated = env.reset(seed=1)[0], [], False
    while not terminated:
        observation, reward, terminated, _, _ = env.step(legal(observation)[0])
        rewards.append(reward)
    assert (len(env.game.rounds), env.game.conceded, sum(rewards)) == (1, 1, 1)


def test_a_policy_makes_its_own_choices_as_a_bot():
    start = scopa.new_match(EVERYTHING, seed=1)
    for version, expected in ((2, {KEEP}), (3, {KEEP, TABLE})):
        bot = rl.as_bot(never_claims, version=version)
        match = bots.play_match([bot, bot], start, Random(2))
        assert {played.chosen[0].choice for played in match.rounds} == expected


def test_the_vector_environment_has_layout_3_for_rules_with_no_choice():
    states = list(islice(random_steps(scopa.new_round(variants.CIRULLA, seed=1)), 20))
    envs = rl.vector_env(variants.CIRULLA, len(states), opponent=None, version=3)
    observations, _ = envs.reset(options={"state": states})
    for row, state in enumerate(states):
        expected = rl.encode(scopa.observe(state, state.turn), version=3)
        np.testing.assert_equal({key: rows[row] for key, rows in observations.items()}, expected)
    with pytest.raises(scopa.RulesError, match=r"Deal\(cut=True\)"):
        rl.vector_env(CUT, version=3)


@pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
def test_under_rules_with_choices_everything_defaults_to_layout_3(rules):
    env, alone = rl.env(rules), rl.gym_env(rules)
    env.reset(seed=1)
    view, seen = scopa.observe(env.game, env.game.turn), env.last()[0]
    np.testing.assert_equal(seen, rl.encode(view, version=3))
    np.testing.assert_equal(seen, rl.encode(view))
    assert alone.observation_space.contains(seen)
    assert rl.layout(rules) == rl.layout(rules, version=3)


def test_by_default_a_policy_is_asked_for_its_choices():
    bot = rl.as_bot(lambda observation, rng: legal(observation)[-1])
    assert bots.play_round([bot, bot], scopa.new_round(CUT, seed=1)).chosen[0].choice == TABLE


@pytest.mark.parametrize("episode", ["round", "match"])
def test_a_policy_sees_totals_and_claims_only_if_it_learned_on_matches(episode):
    seen = []

    def policy(observation, rng):
        seen.append(observation)
        return never_claims(observation, rng)

    bot = rl.as_bot(policy) if episode == "round" else rl.as_bot(policy, episode=episode)
    bots.play_match([bot, "easy"], scopa.new_match(CALLING_OUT, seed=1, totals=(9, 8)), Random(1))
    totals = rl.layout(CALLING_OUT)["totals"]
    assert any(each["observation"][totals].any() for each in seen) == (episode == "match")
    assert any(CLAIMS in legal(each) for each in seen) == (episode == "match")


def test_the_vector_environment_refuses_matches_whose_claims_it_would_leave_out():
    with pytest.raises(scopa.RulesError, match="offers no claim"):
        rl.vector_env(CALLING_OUT, episode="match")
    assert rl.vector_env(CALLING_OUT, episode="match", version=2).single_action_space.n == 91
    assert rl.vector_env(CALLING_OUT).single_action_space == rl.gym_env(CALLING_OUT).action_space


def test_a_policy_called_directly_gives_its_choice():
    bot, view = rl.as_bot(lambda seen, rng: legal(seen)[-1]), scopa.observe(scopa.new_round(CUT), 0)
    assert bot(view, Random(1)) == TABLE


def test_a_false_claim_among_level_rivals_pays_neither_of_them():
    env = rl.env(CALLING_OUT.replace(players=3), episode="match", reward="win")
    env.reset(seed=1)
    env.step(CLAIMS)
    assert env.rewards == {"player_0": -1, "player_1": 0, "player_2": 0}
