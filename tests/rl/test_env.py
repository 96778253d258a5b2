import copy
import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given
from pettingzoo.test import api_test, seed_test

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import arena, parts, rl, testing, variants
from scopa.rl._actions import Draft

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
OPTIONAL = variants.CIRULLA.replace(
    capture=parts.Capture(equal="free", fifteen=True, optional=True)
)


def any_action(observation, rng):
    return rng.choice(np.flatnonzero(observation["action_mask"]))


def play_episode(env, rng):
    returns = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, done, _, _ = env.last()
        returns[agent] += reward
        env.step(None if done else any_action(observation, rng))
    return list(returns.values())


@pytest.mark.parametrize("episode", ["round", "match"])
@pytest.mark.parametrize(
    "rules", [variants.SCOPA, variants.CIRULLA, variants.QUINDICI.replace(players=3), SCOPA_FRAC]
)
def test_pettingzoo_conformance(rules, episode):
    api_test(rl.env(rules, episode=episode, render_mode="ansi"), num_cycles=300)
    seed_test(lambda: rl.env(rules, episode=episode), num_cycles=100)


@given(testing.states(OPTIONAL))
def test_actions_reach_exactly_the_legal_moves(state):
    def reach(draft):
        return (
            {draft.move}
            if draft.move
            else set().union(*(reach(draft.after(a)) for a in draft.actions()))
        )

    assert reach(Draft(scopa.legal_moves(state))) == set(scopa.legal_moves(state))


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
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    assert len({(tuple(play_episode(twin, Random(2))), twin.game) for twin in twins}) == 1


def test_observations_hide_other_hands_and_are_relative_to_the_seat():
    env = rl.env()
    env.reset(seed=1)
    seen = env.observe("player_1")["observation"]
    env.game = scopa.sample_state(scopa.observe(env.game, 1), Random(1))
    assert np.array_equal(env.observe("player_1")["observation"], seen)
    assert seen[rl.layout()["dealer"]].tolist() == [1, 0]
    assert np.flatnonzero(seen[rl.layout()["hand"]]).tolist() == [
        card.index for card in env.game.hands[1]
    ]


def test_layout_one_is_pinned():
    assert {name: block.stop for name, block in rl.layout().items()} == {
        "hand": 40,
        "table": 80,
        "unseen": 120,
        "chosen": 160,
        "picked": 200,
        "piles": 280,
        "played": 360,
        "last_played": 440,
        "face_up": 520,
        "hand_sizes": 522,
        "turn": 524,
        "dealer": 526,
        "last_capturer": 528,
        "scopas": 530,
        "declared": 532,
        "totals": 534,
        "stock_size": 535,
        "wild": 545,
    }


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
