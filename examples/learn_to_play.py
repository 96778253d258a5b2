"""Learn a linear policy by REINFORCE in self-play, then take it to the arena. Needs extra `rl`."""

import sys
from random import Random

import numpy as np

from scopa import arena, rl

EPISODES = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
RATE = 0.01
VALUE, IS_COIN = np.arange(40) // 4 + 1, np.arange(40) % 4 == 0  # By card index.

env, blocks = rl.env(), rl.layout()
weights = np.zeros(15)


def features(observation: dict[str, np.ndarray]) -> np.ndarray:
    """A row for each action: what kind of card it is, crossed with what the action does to it."""
    table = observation["observation"][blocks["table"]]
    kinds = np.column_stack([np.ones(40), IS_COIN, VALUE == 7, VALUE == 6, table @ VALUE == VALUE])
    has_equal = np.isin(VALUE, VALUE[table > 0])[:, None]
    rows = np.zeros((len(observation["action_mask"]), len(weights)))
    rows[:40, :5], rows[:40, 5:10], rows[40:80, 10:] = kinds * has_equal, kinds * ~has_equal, kinds
    return rows


def chances(observation: dict[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
    logits = np.where(observation["action_mask"], rows @ weights, -np.inf)
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())


def learner(observation: dict[str, np.ndarray], rng: Random) -> int:
    return int(chances(observation, features(observation)).argmax())


def train(episodes: int, rng: np.random.Generator) -> None:
    for episode in range(episodes):
        env.reset(seed=episode)
        slopes = {agent: np.zeros_like(weights) for agent in env.agents}
        for agent in env.agent_iter():
            observation, reward, done, _, _ = env.last()
            if done:
                weights[:] += RATE * reward * slopes[agent]
                env.step(None)
                continue
            rows = features(observation)
            odds = chances(observation, rows)
            action = rng.choice(len(odds), p=odds)
            slopes[agent] += rows[action] - odds @ rows
            env.step(action)


if __name__ == "__main__":
    train(EPISODES, np.random.default_rng(1))
    print(arena.compare(rl.as_bot(learner), "random", deals=300, seed=2))
