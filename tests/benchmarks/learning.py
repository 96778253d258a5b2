"""Measure the learning environments and their peers: python -m tests.benchmarks.learning [PART ...]

Each ratio is the median over short batches that alternate with a yardstick, in CPU time. Players
act at random. Peers play other card games, so they give a scale and not a race. Those that are not
installed are skipped: pip install rlcard open_spiel pgx
"""

import sys
import time
from importlib.util import find_spec
from random import Random
from statistics import median, quantiles

import numpy as np

from scopa import rl, variants
from tests.benchmarks.baseline import plain_rounds_per_second

BATCHES, GAMES = 15, 1024


def plain_cards_per_second():
    return 36 * plain_rounds_per_second(30)


def compare(label, speed, yardstick=plain_cards_per_second, name="the plain engine's cards"):
    speed()  # Compile, and warm the caches.
    pairs = [(speed(), yardstick()) for _ in range(BATCHES)]
    low, ratio, high = quantiles([ours / theirs for ours, theirs in pairs])
    print(
        f"{label}: {median(ours for ours, _ in pairs):,.0f} steps/s, "
        f"{ratio:.2f} times {name} (quartiles {low:.2f} to {high:.2f})"
    )


def by_episodes(play_episode, least_steps=700):
    """Time a function that plays one episode and counts its steps, the choice of actions too."""
    rng = Random(1)

    def speed():
        steps, start = 0, time.process_time()
        while steps < least_steps:
            steps += play_episode(rng)
        return steps / (time.process_time() - start)

    return speed


def pettingzoo_speed(env):
    def play_episode(rng):
        env.reset(seed=rng.getrandbits(32))
        steps = 0
        for _ in env.agent_iter():
            observation, _, done, _, _ = env.last()
            env.step(None if done else rng.choice(observation["action_mask"].nonzero()[0]))
            steps += not done
        return steps

    return by_episodes(play_episode)


def gymnasium_speed(env):
    def play_episode(rng):
        (observation, _), steps, done = env.reset(seed=rng.getrandbits(32)), 0, False
        while not done:
            action = rng.choice(observation["action_mask"].nonzero()[0])
            observation, _, done, _, _ = env.step(action)
            steps += 1
        return steps

    return by_episodes(play_episode)


def random_actions(masks, rng):
    return (masks * rng.integers(1, 2**15, masks.shape, np.int16)).argmax(axis=1)


def by_batches(step, masks, clock=time.process_time, steps=40):
    """Time a function from many games' actions to their next masks, the choice left out."""
    rng = np.random.default_rng(1)

    def speed():
        nonlocal masks
        spent = 0.0
        for _ in range(steps):
            actions, start = random_actions(masks, rng), clock()
            masks = step(actions)
            spent += clock() - start
        return steps * len(masks) / spent

    return speed


def vector_speed(rules=variants.SCOPA, games=GAMES, clock=time.process_time, **options):
    envs = rl.vector_env(rules, games, **options)
    observations, _ = envs.reset(seed=1)
    speed = by_batches(lambda a: envs.step(a)[0]["action_mask"], observations["action_mask"], clock)
    for _ in range(10 if games == GAMES else 0):  # Let the games drift out of step, as in use.
        speed()
    return speed


def less_the_policy():
    """Against a policy in Python whose own time is left out, as the caller's is in self-play."""
    thinking = 0.0

    def policy(seen, rng):
        nonlocal thinking
        start = time.perf_counter()
        actions = seen["action_mask"].argmax(axis=1)
        thinking += time.perf_counter() - start
        return actions

    return vector_speed(opponent=policy, clock=lambda: time.process_time() - thinking)


def single():
    compare("env", pettingzoo_speed(rl.env()))
    compare("env, layout 2", pettingzoo_speed(rl.env(version=2)))
    compare("gym_env against medium", gymnasium_speed(rl.gym_env()))


def vector():
    compare("vector_env against medium", vector_speed())
    compare("vector_env, self-play", vector_speed(opponent=None))
    against_own = vector_speed(opponent=lambda seen, rng: seen["action_mask"].argmax(axis=1))
    self_play = vector_speed(opponent=None)
    compare("vector_env, a trivial opponent", against_own, self_play, "self-play")
    compare("the same, less the policy's time", less_the_policy(), self_play, "self-play")
    compare("vector_env, layout 2", vector_speed(version=2))
    compare("vector_env, matches", vector_speed(episode="match"))
    for name in ("quindici", "scopone", "cirulla"):
        compare(f"vector_env, {name}", vector_speed(variants.get(name)))


def threads():
    """By the wall clock, so this needs two idle cores."""
    for games in (GAMES, 8 * GAMES):
        one, two = (vector_speed(games=games, clock=time.perf_counter, threads=n) for n in (1, 2))
        compare(f"two threads, {games} games", two, one, "one")


def rlcard_speed(name):
    import rlcard

    env = rlcard.make(name, {"seed": 1})

    def play_episode(rng):
        (state, _), steps = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return by_episodes(play_episode)


def openspiel_speed(name):
    from open_spiel.python import rl_environment

    env = rl_environment.Environment(name)

    def play_episode(rng):
        step, steps = env.reset(), 0
        while not step.last():
            legal = step.observations["legal_actions"][step.observations["current_player"]]
            step = env.step([rng.choice(legal)])
            steps += 1
        return steps

    return by_episodes(play_episode)


def pgx_speed(name):
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, key = pgx.make(name), jax.random.PRNGKey(1)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, GAMES))

    @jax.jit
    def advance(state, actions, key):
        key, used = jax.random.split(key)
        step_all = jax.vmap(auto_reset(env.step, env.init))
        return step_all(state, actions, jax.random.split(used, GAMES)), key

    def step(actions):
        nonlocal state, key
        state, key = jax.block_until_ready(advance(state, actions, key))
        return np.asarray(state.legal_action_mask)

    return by_batches(step, np.asarray(state.legal_action_mask), steps=10)


def peers():
    for package, speed, games in (
        ("rlcard", rlcard_speed, ("leduc-holdem", "uno")),
        ("open_spiel", openspiel_speed, ("leduc_poker", "hearts")),
        ("pgx", pgx_speed, ("leduc_holdem", "sparrow_mahjong")),
    ):
        if find_spec(package) is None:
            print(f"{package} is not installed")
            continue
        for game in games:
            compare(f"{package}, {game}", speed(game))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (single, vector, threads, peers)}
    for part in sys.argv[1:] or parts:
        parts[part]()
