"""Learn a linear policy by REINFORCE in self-play, then take it to the arena. Needs extra `rl`."""

import sys
from random import Random

import numpy as np

from scopa import arena, rl

EPISODES = int(sys.argv[1]) if len(sys.argv) > 1 else 12_000
RATE = 0.01

env, blocks = rl.env(), rl.layout()
# The chance of an action depends on how many cards of each value lie on the table.
weights = np.zeros((env.action_space("player_0").n, 11))


def features(observation: dict[str, np.ndarray]) -> np.ndarray:
    table = observation["observation"][blocks["table"]]
    return np.append(table.reshape(10, 4).sum(axis=1), 1)


def chances(observation: dict[str, np.ndarray]) -> np.ndarray:
    logits = np.where(observation["action_mask"], weights @ features(observation), -np.inf)
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()


def learner(observation: dict[str, np.ndarray], rng: Random) -> int:
    return int(chances(observation).argmax())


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
            odds = chances(observation)
            action = rng.choice(len(odds), p=odds)
            slopes[agent] += np.outer(
                (np.arange(len(odds)) == action) - odds, features(observation)
            )
            env.step(action)


if __name__ == "__main__":
    train(EPISODES, np.random.default_rng(1))
    print(arena.compare(rl.as_bot(learner), "random", deals=300, seed=2))
