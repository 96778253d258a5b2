"""What the arena, the learning environments and the test kit may use of the bots' insides."""

from scopa.bots._bot import Bot, BotError, moves_to_choose, name_of, require_bot, take_turn
from scopa.bots._table import play_out

__all__ = ["Bot", "BotError", "moves_to_choose", "name_of", "play_out", "require_bot", "take_turn"]
