"""Environments for learning, and the way back from a policy to a bot. It needs the extra `rl`."""

from scopa._core.extras import require_extra

require_extra("rl", "scopa.rl", "pettingzoo", "gymnasium", "numpy")

import gymnasium  # noqa: E402

from scopa.rl._actions import actions_for  # noqa: E402
from scopa.rl._encoding import encode  # noqa: E402
from scopa.rl._env import env  # noqa: E402
from scopa.rl._gym import gym_env  # noqa: E402
from scopa.rl._layout import layout  # noqa: E402
from scopa.rl._policy import as_bot  # noqa: E402
from scopa.rl._vector import vector_env  # noqa: E402

gymnasium.register("Scopa-v0", "scopa.rl:gym_env", vector_entry_point="scopa.rl._vector:make_vec")

__all__ = ["actions_for", "as_bot", "encode", "env", "gym_env", "layout", "vector_env"]
