"""Ways to play that the tests of the environments share."""

import numpy as np

from scopa import parts, variants

# Every kind of action is common here.
OPTIONAL = variants.CIRULLA.replace(
    capture=parts.Capture(equal="free", fifteen=True, optional=True)
)
# Players who never capture never score, and nobody wants to.
ENDLESS = variants.A_PERDERE.replace(capture=parts.Capture(optional=True))
STOP = 80


def any_action(observation, rng):
    return rng.choice(np.flatnonzero(observation["action_mask"]))


def any_actions(observations, rng):
    masks = observations["action_mask"]
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


def never_capture(observations):
    masks = observations["action_mask"]
    return np.where(masks[..., STOP], STOP, masks.argmax(axis=-1))


def play_episode(env, rng):
    returns = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, done, _, _ = env.last()
        returns[agent] += reward
        env.step(None if done else any_action(observation, rng))
    return list(returns.values())


def assert_same(observation, expected):
    assert observation.keys() == expected.keys()
    for name, array in expected.items():
        if observation[name].tobytes() != array.tobytes() or observation[name].dtype != array.dtype:
            np.testing.assert_array_equal(observation[name], array, name, strict=True)
