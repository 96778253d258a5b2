"""A PettingZoo environment, and the way back from a policy to a bot. It needs the extra `rl`."""

from scopa._extras import require_extra

require_extra("rl", "scopa.rl", "pettingzoo", "gymnasium", "numpy")

from scopa.rl._encoding import LAYOUT_VERSION, layout  # noqa: E402
from scopa.rl._env import env  # noqa: E402
from scopa.rl._policy import as_bot  # noqa: E402

__all__ = ["LAYOUT_VERSION", "as_bot", "env", "layout"]
