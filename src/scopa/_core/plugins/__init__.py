"""What a rule part is: the protocols, the options of built-in parts, and the guard on users'."""

from scopa._core.plugins.guard import ask_score, ask_text
from scopa._core.plugins.options import BUILT_IN, each_of, options_beyond
from scopa._core.plugins.vetting import asks_for_facts

__all__ = ["BUILT_IN", "ask_score", "ask_text", "asks_for_facts", "each_of", "options_beyond"]
