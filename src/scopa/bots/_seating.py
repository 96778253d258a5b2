"""What the arena, the learning environments and the test kit may use of the bots' insides."""

from scopa.bots._bot import (
    Bot,
    BotError,
    NotStarted,
    moves_to_choose,
    name_of,
    require_bot,
    take_turn,
    tell_round_end,
)
from scopa.bots._stall import require_progress, why_stalled
from scopa.bots._table import named_bot, play_out, play_steps

__all__ = [
    "Bot",
    "BotError",
    "NotStarted",
    "moves_to_choose",
    "name_of",
    "named_bot",
    "play_out",
    "play_steps",
    "require_bot",
    "require_progress",
    "take_turn",
    "tell_round_end",
    "why_stalled",
]
