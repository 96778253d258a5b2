"""The rules of Scopa and its family: `legal_moves`, `apply` and `score_round` over frozen values.

Examples:
    >>> rng = random.Random(1)
    >>> state = scopa.new_round(seed=7)
    >>> while not state.is_over:
    ...     state = scopa.apply(state, rng.choice(scopa.legal_moves(state)))
    >>> len(scopa.score_round(state).points)
    2
"""

from importlib import import_module
from typing import TYPE_CHECKING

from scopa import parts
from scopa._core.cards.card import DECK, Card
from scopa._core.cards.cardset import Cards, CardSet
from scopa._core.cards.choice import Choice
from scopa._core.cards.move import Move
from scopa._core.cards.names import Rank, Style, Suit
from scopa._core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    LoadError,
    NotationError,
    PluginError,
    PositionError,
    RulesError,
    ScopaError,
    WrongTypeError,
)
from scopa._core.game.actions import apply, legal_moves, reveal
from scopa._core.game.certainty import certain_points
from scopa._core.game.choosing import choices
from scopa._core.game.deal import new_round
from scopa._core.game.ending import concede
from scopa._core.game.events import (
    Captured,
    Chosen,
    Claimed,
    Conceded,
    Cut,
    Dealt,
    Declared,
    Event,
    LeftoversAwarded,
    MatchWon,
    Played,
    RoundScored,
    Scored,
    Swept,
)
from scopa._core.game.facts import Facts
from scopa._core.game.log import Declaration, Play
from scopa._core.game.match import follow, new_match, next_round
from scopa._core.game.moves import captures
from scopa._core.game.pairing import unpaired
from scopa._core.game.past import replay, undo
from scopa._core.game.score import primiera, score_piles, score_round, tally
from scopa._core.game.sheet import RoundScore, ScoreLine
from scopa._core.game.state import MatchState, RoundState, View
from scopa._core.game.view import observe, sample_state
from scopa._core.language import current_language, language, languages
from scopa._core.plugins.protocols import Category
from scopa._core.rules.rules import Rules

# Playing needs none of these, so each is imported when one of its names is first used.
_ON_FIRST_USE = {
    "_core.game.happenings": "events",
    "_core.input.moves": "Selection resolve_move select",
    "_core.input.positions": "position",
    "_core.saves.api": "from_dict from_json json_schema to_dict to_json",
    "variants": "variants",
}
if TYPE_CHECKING:
    from scopa import variants
    from scopa._core.game.happenings import events
    from scopa._core.input.moves import Selection, resolve_move, select
    from scopa._core.input.positions import position
    from scopa._core.saves.api import from_dict, from_json, json_schema, to_dict, to_json
else:

    def __getattr__(name: str) -> object:
        for home, names in _ON_FIRST_USE.items():
            if name in names.split():
                module = import_module(f"{__name__}.{home}")
                globals()[name] = module if name == home else getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "2.0.0"

__all__ = [
    "DECK",
    "AmbiguousMoveError",
    "Captured",
    "Card",
    "CardSet",
    "Cards",
    "Category",
    "Choice",
    "Chosen",
    "Claimed",
    "Conceded",
    "Cut",
    "Dealt",
    "Declaration",
    "Declared",
    "Event",
    "Facts",
    "IllegalMoveError",
    "LeftoversAwarded",
    "LoadError",
    "MatchState",
    "MatchWon",
    "Move",
    "NotationError",
    "Play",
    "Played",
    "PluginError",
    "PositionError",
    "Rank",
    "RoundScore",
    "RoundScored",
    "RoundState",
    "Rules",
    "RulesError",
    "ScopaError",
    "ScoreLine",
    "Scored",
    "Selection",
    "Style",
    "Suit",
    "Swept",
    "View",
    "WrongTypeError",
    "apply",
    "captures",
    "certain_points",
    "choices",
    "concede",
    "current_language",
    "events",
    "follow",
    "from_dict",
    "from_json",
    "json_schema",
    "language",
    "languages",
    "legal_moves",
    "new_match",
    "new_round",
    "next_round",
    "observe",
    "parts",
    "position",
    "primiera",
    "replay",
    "resolve_move",
    "reveal",
    "sample_state",
    "score_piles",
    "score_round",
    "select",
    "tally",
    "to_dict",
    "to_json",
    "undo",
    "unpaired",
    "variants",
]
