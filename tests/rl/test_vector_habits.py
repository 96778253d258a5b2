"""A caller's own opponent in the vector environment, and Gymnasium's habits."""

from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import scopa
from scopa import rl, variants


def last_actions(observations, rng=None):
    mask = observations["action_mask"]
    return mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)


def first_actions(observations):
    return observations["action_mask"].argmax(axis=1)


@pytest.mark.parametrize("rules", [variants.SCOPA, variants.CIRULLA], ids=["scopa", "cirulla"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_batched_opponent_plays_as_the_same_policy_does_in_gym_env(rules, seat):
    def one(observation, rng):
        return last_actions({"action_mask": observation["action_mask"][None]})[0]

    states = [scopa.new_round(rules, seed=seed) for seed in range(4)]
    options = {"seat": seat, "version": 2}
    envs = rl.vector_env(rules, 4, opponent=last_actions, autoreset="next-step", **options)
    singles = [rl.gym_env(rules, opponent=rl.as_bot(one, version=2), **options) for _ in states]
    observations, _ = envs.reset(options={"state": states})
    seen = {n: singles[n].reset(options={"state": state})[0] for n, state in enumerate(states)}
    while seen:
        actions = first_actions(observations)
        for n in seen:
            np.testing.assert_equal({key: rows[n] for key, rows in observations.items()}, seen[n])
        observations, rewards, terminated, _, _ = envs.step(actions)
        for n in list(seen):
            seen[n], reward, is_over, _, _ = singles[n].step(actions[n])
            assert (rewards[n], terminated[n]) == (reward, is_over)
            if is_over:
                del seen[n]


def test_the_opponent_gets_its_own_seats_games_and_a_seeded_generator():
    def run(seed):
        calls = []

        def opponent(observations, rng):
            mask, turn = observations["action_mask"], rl.layout()["turn"]
            assert observations["observation"][:, turn.start].all()
            calls.append(len(mask))
            return (mask * (1 + rng.random(mask.shape))).argmax(axis=1)

        envs = rl.vector_env(num_envs=16, opponent=opponent, episode="match", threads=2)
        observations, info = envs.reset(seed=seed)
        seats, total = info["seat"], 0
        for _ in range(40):
            observations, rewards, _, _, info = envs.step(first_actions(observations))
            total += rewards
            assert (info["seat"] == seats).all()
        assert min(calls) > 0
        return total.tolist()

    assert run(1) == run(1) != run(2)


@pytest.mark.parametrize("autoreset", ["same-step", "next-step"])
@pytest.mark.parametrize("episode", ["round", "match"])
def test_games_in_one_batch_go_as_each_would_alone(autoreset, episode):
    def run(seeds):
        options = {"opponent": last_actions, "autoreset": autoreset, "episode": episode}
        envs = rl.vector_env(variants.QUINDICI.replace(target=4), len(seeds), **options)
        observations, steps = envs.reset(seed=seeds)[0], []
        for _ in range(150):
            observations, rewards, terminated, _, info = envs.step(first_actions(observations))
            assert observations["observation"][~terminated, rl.layout()["turn"].start].all()
            steps.append(np.c_[observations["observation"], rewards, terminated, info["seat"]])
        return np.array(steps)

    together = run(list(range(12)))
    assert together[:, :, -2].any(axis=0).all()
    np.testing.assert_array_equal(together, np.hstack([run([seed]) for seed in range(12)]))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda n: np.full(n, 90), "masked out for the opponent"),
        (lambda n: [], "opponent's actions"),
    ],
)
def test_an_opponents_bad_actions_are_named(answer, words):
    envs = rl.vector_env(num_envs=2, seat=1, opponent=lambda o, rng: answer(len(o["action_mask"])))
    with pytest.raises(scopa.ScopaError, match=words):
        envs.reset(seed=1)


def test_the_environments_are_registered():
    single = gymnasium.make("scopa.rl:Scopa-v0", rules=variants.SCOPONE, opponent="easy")
    assert single.observation_space.contains(single.reset(seed=1)[0])
    many = gymnasium.make_vec("scopa.rl:Scopa-v0", 3, rules=variants.SCOPONE)
    assert many.reset(seed=1)[0]["observation"].shape == (3, 793)
    assert many.unwrapped.rules == single.unwrapped.rules == variants.SCOPONE


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_both_forms_of_make_vec_take_the_same_arguments_and_actions(mode):
    make = partial(gymnasium.make_vec, "scopa.rl:Scopa-v0", 3, vectorization_mode=mode)
    envs, ended = make(render_mode=None), False
    observations, _ = envs.reset(seed=1)
    envs.action_space.seed(1)
    while not ended:
        actions = envs.action_space.sample()
        is_masked = observations["action_mask"][range(3), actions] == 0
        observations, _, terminated, _, infos = envs.step(actions)
        assert infos["masked"].tolist() == is_masked.tolist()
        ended = terminated.any()
    strict = make(masked="raise")
    strict.reset(seed=1)
    with pytest.raises(scopa.IllegalMoveError):
        strict.step(np.full(3, 80))


def test_the_actions_that_replace_masked_ones_follow_the_seed_whatever_the_threads():
    def played(threads):
        envs = rl.vector_env(num_envs=6, masked="random", threads=threads)
        envs.reset(seed=1)
        with pytest.raises(scopa.ScopaError):
            envs.step(np.full(6, 91))
        return [envs.step(np.full(6, 90))[0] for _ in range(30)]

    np.testing.assert_equal(played(1), played(2))


def test_make_vec_says_how_to_render():
    with pytest.raises(scopa.ScopaError, match='vectorization_mode="sync"'):
        gymnasium.make_vec("scopa.rl:Scopa-v0", 2, render_mode="ansi")


def test_each_game_may_have_its_own_seed():
    envs = rl.vector_env(num_envs=4, threads=2)
    rows = envs.reset(seed=[5, 6, 5, None])[0]["observation"]
    assert [(row == rows[0]).all() for row in rows] == [True, False, True, False]
    assert (rl.vector_env(num_envs=1).reset(seed=[6])[0]["observation"][0] == rows[1]).all()
    with pytest.raises(scopa.ScopaError, match="seed must have 4 entries"):
        envs.reset(seed=[1, 2])


@pytest.mark.parametrize("mode", AutoresetMode)
def test_gymnasiums_modes_are_taken(mode):
    for given in (mode, mode.value):
        assert rl.vector_env(num_envs=1, autoreset=given).metadata["autoreset_mode"] is mode


def test_with_autoreset_disabled_the_caller_resets_just_the_games_that_ended():
    envs = rl.vector_env(variants.QUINDICI, 16, autoreset=AutoresetMode.DISABLED, threads=2)
    observations, ended = envs.reset(seed=1)[0], np.zeros(16, bool)
    while not ended.any():
        observations, _, ended, _, _ = envs.step(first_actions(observations))
    assert not ended.all()
    with pytest.raises(scopa.ScopaError, match="reset_mask"):
        envs.step(first_actions(observations))
    fresh, _ = envs.reset(options={"reset_mask": ended})
    assert ((fresh["observation"] != observations["observation"]).any(axis=1) == ended).all()
    assert not envs.step(first_actions(fresh))[2][ended].any()
    with pytest.raises(scopa.WrongTypeError, match="16 booleans"):
        envs.reset(options={"reset_mask": [True]})
