"""Hosting a bot: asking it for moves, blaming it for faults, and running other programs."""

from scopa._hosting.bot import (
    Bot,
    BotError,
    NotStarted,
    ask_for_card,
    first_answer,
    moves_to_choose,
    name_of,
    require_bot,
    take_turn,
    tell_round_end,
)
from scopa._hosting.external_bot import NEWEST_PROTOCOL, PLAY_ON, NoAnswer, external
from scopa._hosting.stall import require_progress, why_stalled
from scopa._hosting.table import named_bot, play_out, play_steps, round_steps, score_when_claimed
from scopa._hosting.waiver import choice_first

__all__ = [
    "NEWEST_PROTOCOL",
    "PLAY_ON",
    "Bot",
    "BotError",
    "NoAnswer",
    "NotStarted",
    "ask_for_card",
    "choice_first",
    "external",
    "first_answer",
    "moves_to_choose",
    "name_of",
    "named_bot",
    "play_out",
    "play_steps",
    "require_bot",
    "require_progress",
    "round_steps",
    "score_when_claimed",
    "take_turn",
    "tell_round_end",
    "why_stalled",
]
