import copy
import pickle
from random import Random

import numpy as np
import pytest
from gymnasium.vector import VectorEnv
from gymnasium.wrappers import vector as wrappers
from hypothesis import assume, given, settings

import scopa
from scopa import bots, parts, rl, variants
from scopa._core.worth import worth_under
from tests.rl.playing import ENDLESS, OPTIONAL, any_actions, assert_same, never_capture
from tests.support import SEATINGS, at, house_rules, random_steps

medium = bots.get("medium")


def row(observations, game):
    return {name: array[game] for name, array in observations.items()}


def dealt_round(envs, game):
    """The round that the kernel has just dealt, for the engine to play."""
    packed = envs._batches[0]._slots["game"][game]
    deck = [scopa.DECK[index] for index in packed["stock"]]
    return {"deck": deck, "dealer": int(packed["dealer"])}


def follow_deal(env, envs, game, episode):
    deal = scopa.new_match if episode == "match" else scopa.new_round
    dealt = dealt_round(envs, game)
    assert dealt["dealer"] == env.rules.players - 1
    env.reset(options={"state": deal(env.rules, **dealt)})


def hold_self_play_equal(rules, games, steps, **options):
    """Step both kinds of environment alike, and count the episodes that end."""
    envs, rng = rl.vector_env(rules, games, opponent=None, **options), np.random.default_rng(1)
    tables, episode = [rl.env(rules, **options) for _ in range(games)], options.get("episode")
    (observations, info), episodes = envs.reset(seed=1), 0
    for game, env in enumerate(tables):
        follow_deal(env, envs, game, episode)
    for _ in range(steps):
        for game, env in enumerate(tables):
            assert env.agent_selection == f"player_{info['seat'][game]}"
            assert_same(row(observations, game), env.last()[0])
        actions = any_actions(observations, rng)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        for game, env in enumerate(tables):
            agent, before = env.agent_selection, env.game
            env.step(actions[game])
            assert info["rewards"][game].tolist() == list(env.rewards.values())
            assert (rewards[game], terminated[game]) == (env.rewards[agent], env.game.is_over)
            assert not truncated[game]
            if terminated[game]:
                episodes += 1
                assert_same(info["final_obs"][game], env.observe(agent))
                follow_deal(env, envs, game, episode)
            elif episode == "match" and len(env.game.rounds) > len(before.rounds):
                between = scopa.apply(before, env.game.rounds[-1].history[-1].move)
                deck = dealt_round(envs, game)["deck"]
                env.game = scopa.next_round(between, deck=deck)
    return episodes


@pytest.mark.parametrize("name", SEATINGS)
def test_every_preset_and_seating_equals_the_plain_environment(name):
    assert hold_self_play_equal(SEATINGS[name], games=2, steps=60, version=2) >= 2


@settings(max_examples=25)
@given(house_rules(choices=False))
def test_house_rules_equal_the_plain_environment(rules):
    assume(isinstance(rules, scopa.Rules))
    hold_self_play_equal(rules, games=1, steps=60, version=2)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("reward", ["margin", "win"])
def test_every_kind_of_action_equals_the_plain_environment(reward, version):
    assert hold_self_play_equal(OPTIONAL, games=12, steps=90, reward=reward, version=version) >= 12


@pytest.mark.parametrize("reward", ["margin", "win"])
@pytest.mark.parametrize(
    "rules",
    [
        variants.SCOPA.replace(players=3, end=parts.Target(4, lead=2)),
        variants.get("scopa-partners").replace(target=5),
        variants.A_PERDERE.replace(target=5),
        variants.SCOPA.with_scoring(parts.Bonus("pair", "AD 2D", wins_match=True)),
    ],
)
def test_matches_equal_the_plain_environment(rules, reward):
    assert hold_self_play_equal(rules, games=3, steps=170, episode="match", reward=reward) >= 3


def plays_since(done, observation, rules):
    """Read from layout 2 the card and captures of each play after the first `done`."""
    blocks, vector = rl.layout(rules, version=2), observation["observation"]
    played, taken = (np.rint(40 * vector[blocks[name]]) for name in ("played_when", "taken_when"))
    for number in range(done + 1, int(played.max()) + 1):
        (card,) = np.flatnonzero(played == number)
        yield scopa.DECK[card], {scopa.DECK[index] for index in np.flatnonzero(taken == number)}


def opponents_moves(rules, opponent, games):
    """Play a round in each game, checking the learner's side of it against the engine.

    Yields each view that an opponent had, with the move that it chose.
    """
    envs = rl.vector_env(rules, games, opponent=opponent, seat=1, autoreset="next-step", version=2)
    states, rng = [scopa.new_round(rules, seed=n) for n in range(games)], np.random.default_rng(1)
    (observations, _), rewards = envs.reset(seed=1, options={"state": states}), np.zeros(games)
    playing, drafts = dict(enumerate(states)), [[] for _ in states]
    while playing:
        actions = any_actions(observations, rng)
        for game, state in list(playing.items()):
            seen = row(observations, game)
            for card, captures in plays_since(len(state.history), seen, rules):
                move, drafts[game] = scopa.Move(card, captures), []
                if state.turn != 1:
                    yield scopa.observe(state, state.turn), move
                state = playing[game] = scopa.apply(state, move)
            assert_same(seen, rl.encode(scopa.observe(state, 1), drafts[game], version=2))
            drafts[game].append(actions[game])
            if state.is_over:
                assert rewards[game] == rules.margin(scopa.score_round(state).points, 1)
                del playing[game]
        observations, rewards, _, _, _ = envs.step(actions)


def worth_of(move, view):
    worth = worth_under(view.rules).cards
    total = sum(worth[card.index] for card in (move.card, *move.captures))
    return total if move.captures else -total


@pytest.mark.parametrize("name", ["scopa", "scopone", "quindici", "sbarazzina", "a-perdere"])
def test_the_medium_opponent_plays_as_the_medium_bot(name):
    for view, move in opponents_moves(variants.get(name), "medium", games=5):
        # Among moves of equal worth, the two may differ.
        assert worth_of(move, view) == pytest.approx(worth_of(medium(view, Random(1)), view))


@pytest.mark.parametrize(("opponent", "at_random"), [("random", 1), ("easy", 2 / 3)])
def test_the_weaker_opponents_stray_as_often_as_their_bots(opponent, at_random):
    strayed, expected = 0, 0
    for view, move in opponents_moves(variants.SCOPONE, opponent, games=30):
        strayed += move != medium(view, Random(1))
        expected += at_random * (1 - 1 / len(scopa.legal_moves(view)))
    assert strayed == pytest.approx(expected, rel=0.1)


def trace(envs, steps=60, rng_seed=1, observations=None):
    rng, seen = np.random.default_rng(rng_seed), []
    observations = observations or envs.reset(seed=7)[0]
    for _ in range(steps):
        observations, rewards, terminated, _, info = envs.step(any_actions(observations, rng))
        arrays = [*observations.values(), rewards, terminated, info["seat"], info["rewards"]]
        finals = [final["observation"] for final in info.get("final_obs", ()) if final]
        seen.append([array.tobytes() for array in arrays + finals])
    return seen


@pytest.mark.parametrize("episode", ["round", "match"])
def test_the_seed_fixes_everything_whatever_the_threads(episode):
    rules = variants.SCOPA.replace(target=3)
    one, many, most = (
        trace(rl.vector_env(rules, 7, opponent="easy", episode=episode, threads=threads))
        for threads in (1, 3, 9)
    )
    assert one == many == most


def test_games_seeds_and_resets_all_differ():
    envs = rl.vector_env(variants.SCOPONE, 50)
    starts = [envs.reset(seed=1), envs.reset(), envs.reset(seed=2)]
    assert len({game.tobytes() for seen, _ in starts for game in seen["observation"]}) == 150
    assert set(starts[0][1]["seat"]) == {0, 1, 2, 3}


def test_copies_keep_the_games():
    envs = rl.vector_env(num_envs=4, episode="match", threads=2)
    observations, _ = envs.reset(seed=1)
    twins = [copy.copy(envs), copy.deepcopy(envs), pickle.loads(pickle.dumps(envs)), envs]
    first, *others = (trace(twin, 30, observations=observations) for twin in twins)
    assert others == [first] * 3


@pytest.mark.parametrize("episode", ["round", "match"])
def test_games_start_from_positions(episode):
    rules = variants.CIRULLA
    start = scopa.new_match(rules, seed=3, totals=[49, 50])
    states = [state for state in random_steps(start) if not state.round.is_over][:36]
    states = states if episode == "match" else [state.round for state in states]
    envs = rl.vector_env(rules, len(states), opponent=None, episode=episode, version=2, threads=2)
    observations, info = envs.reset(options={"state": states})
    for game, state in enumerate(states):
        view = scopa.observe(state, game % 4)
        assert info["seat"][game] == view.turn
        assert_same(row(observations, game), rl.encode(view, version=2))
    assert envs.step(observations["action_mask"].argmax(axis=1))[2][-1]


def test_states_that_do_not_fit_are_refused():
    envs, state = rl.vector_env(num_envs=2, seat=0), at(["", "7H"], "7D", turn=1)
    with pytest.raises(scopa.ScopaError, match="seat 0 has no card left"):
        envs.reset(options={"state": state})
    with pytest.raises(scopa.ScopaError, match="must have 2 entries"):
        envs.reset(options={"state": [state]})
    with pytest.raises(scopa.ScopaError, match="call reset"):
        envs.step([0, 0])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda actions: [*actions[:3], 80], "action 80 is masked out in game 3"),
        (lambda actions: [*actions[:3], actions[3] + 64], "masked out in game 3"),
        (lambda actions: [*actions[:3], actions[3] - 64], "masked out in game 3"),
        (lambda actions: [10**30] * 4, "whole numbers"),
        (lambda actions: actions + 0.5, "whole numbers"),
        (lambda actions: None, "whole numbers"),
        (lambda actions: [1, [2, 3]], "whole numbers"),
        (lambda actions: actions[:3], r"shape \(4,\)"),
    ],
)
def test_bad_actions_are_refused_and_change_no_game(spoil, message):
    envs = rl.vector_env(num_envs=4, threads=2)
    observations, _ = envs.reset(seed=1)
    untouched = copy.copy(envs)
    with pytest.raises(scopa.ScopaError, match=message):
        envs.step(spoil(observations["action_mask"].argmax(axis=1)))
    assert trace(envs, 3, 1, observations) == trace(untouched, 3, 1, observations)


def test_a_match_that_goes_nowhere_is_truncated():
    envs = rl.vector_env(ENDLESS, 1, opponent=None, episode="match")
    observations, _ = envs.reset(seed=1)
    for _ in range(10_000):
        observations, _, terminated, truncated, info = envs.step(never_capture(observations))
        if truncated[0]:
            break
    assert (terminated[0], truncated[0], info["_final_obs"][0]) == (False, True, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("autoreset", ["same-step", "next-step"])
def test_gymnasium_wrappers_count_the_episodes(autoreset):
    envs = rl.vector_env(num_envs=3, autoreset=autoreset)
    assert isinstance(envs, VectorEnv)
    wrapped, rng = (
        wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(envs)),
        np.random.default_rng(1),
    )
    (observations, _), episodes = wrapped.reset(seed=1), 0
    for _ in range(50):
        assert observations in envs.observation_space
        observations, rewards, terminated, _, infos = wrapped.step(any_actions(observations, rng))
        for game in np.flatnonzero(terminated):
            episodes += 1
            statistics = infos[game].get("final_info", {}).get("episode") or infos[game]["episode"]
            assert statistics["r"] == rewards[game]
            assert 18 <= statistics["l"] < 25
            assert observations["action_mask"][game].any() == (autoreset == "same-step")
    assert episodes == 6
