import copy
import pickle
from random import Random

import pytest
from gymnasium.utils.env_checker import check_env

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import arena, bots, rl, variants
from tests.rl.playing import ENDLESS, any_action, assert_same, never_capture
from tests.support import at


def play_episode(env, rng):
    earned, terminated = 0, False
    while not terminated:
        action = any_action({"action_mask": env.action_masks()}, rng)
        _, reward, terminated, _, info = env.step(action)
        assert not info["masked"]
        earned += reward
    return earned


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("episode", ["round", "match"])
@pytest.mark.parametrize(
    ("rules", "render_mode", "version"),
    [(variants.SCOPA, None, 1), (variants.CIRULLA, "ansi", 2), (SCOPA_FRAC, "human", 1)],
)
def test_gymnasium_conformance(rules, episode, render_mode, version):
    check_env(rl.gym_env(rules, episode=episode, render_mode=render_mode, version=version))


@pytest.mark.parametrize("reward", ["margin", "win"])
@pytest.mark.parametrize("rules", [variants.SCOPONE, variants.QUINDICI.replace(players=3)])
def test_the_learner_sees_and_earns_what_its_agent_would(rules, reward):
    options = {"episode": "match", "reward": reward, "version": 2}
    table, replies, rng = rl.env(rules, **options), [], Random(1)

    def opponent(view, rng):
        move = bots.get("medium")(view, rng)
        replies.extend(rl.actions_for(view, move))
        return move

    env = rl.gym_env(rules, opponent=opponent, seat=1, **options)
    table.reset(seed=5)
    (observation, _), earned, terminated = env.reset(seed=5), 0, False
    while True:
        while replies:
            table.step(replies.pop(0))
        assert_same(observation, table.observe("player_1"))
        assert env.action_masks().tolist() == observation["action_mask"].astype(bool).tolist()
        assert (earned, terminated) == (table._cumulative_rewards["player_1"], table.game.is_over)
        if terminated:
            break
        table.step(action := any_action(observation, rng))
        observation, earned, terminated, _, _ = env.step(action)
    with pytest.raises(scopa.ScopaError, match="call reset"):
        env.step(0)


def test_the_seat_is_drawn_unless_it_is_given():
    env = rl.gym_env(variants.SCOPONE, opponent="random")
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(30)} == {0, 1, 2, 3}


def test_a_masked_action_is_replaced_and_reported_or_else_refused():
    env = rl.gym_env(seat=0)
    env.reset(seed=1)
    assert env.step(80)[4]["masked"]
    assert env.game.move_count == 2

    strict = rl.gym_env(seat=0, masked="raise")
    strict.reset(seed=1)
    with pytest.raises(scopa.IllegalMoveError, match="masked out"):
        strict.step(80)
    assert strict.game.move_count == 0


def test_an_episode_starts_from_a_position():
    state = at(["", "7H"], "7D", turn=1)
    env = rl.gym_env()
    assert env.reset(options={"state": state})[1] == {"seat": 1}
    assert env.step(scopa.Card.parse("7H").index)[2]
    with pytest.raises(scopa.ScopaError, match="seat 0 has no card left"):
        rl.gym_env(seat=0).reset(options={"state": state})
    with pytest.raises(scopa.ScopaError, match="not 'position'"):
        env.reset(options={"position": state})


def test_copies_keep_the_game():
    env = rl.gym_env(opponent="random")
    env.reset(seed=1)
    twins = [copy.copy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    assert len({(play_episode(twin, Random(2)), twin.game) for twin in twins}) == 1


def test_a_failing_opponent_is_named_and_changes_nothing():
    def dreamer(view, rng):
        raise KeyError

    env = rl.gym_env(opponent=dreamer, seat=0)
    env.reset(seed=1)
    with pytest.raises(bots.BotError, match="dreamer"):
        env.step(env.action_masks().argmax())
    assert env.game.move_count == 0


def test_an_opponent_that_listens_hears_each_round_end():
    def listener(view, rng):
        return scopa.legal_moves(view)[0]

    heard = []
    listener.on_round_end = lambda view: heard.append((view.seat, view.is_over))
    env = rl.gym_env(variants.SCOPONE, opponent=listener, seat=1)
    env.reset(seed=1)
    play_episode(env, Random(1))
    assert heard == [(0, True), (2, True), (3, True)]


def test_a_match_that_goes_nowhere_is_truncated():
    def abstainer(view, rng):
        return next(move for move in scopa.legal_moves(view) if not move.captures)

    env = rl.gym_env(ENDLESS, opponent=abstainer, episode="match")
    observation, _ = env.reset(seed=1)
    for _ in range(5_000):
        observation, _, terminated, truncated, _ = env.step(never_capture(observation))
        if truncated:
            break
    assert (terminated, truncated) == (False, True)


@pytest.mark.learning
def test_maskable_ppo_trains_with_no_wrapper():
    from sb3_contrib import MaskablePPO

    env = rl.gym_env(opponent="random", masked="raise")
    model = MaskablePPO("MultiInputPolicy", env, n_steps=64, n_epochs=1, seed=1).learn(128)
    assert len(model.ep_info_buffer) >= 5

    def policy(observation, rng):
        return model.predict(observation, action_masks=observation["action_mask"])[0]

    assert arena.compare(rl.as_bot(policy), "random", deals=2, seed=1).rounds == 4
