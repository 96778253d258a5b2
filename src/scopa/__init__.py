"""The rules of Scopa and its family: `legal_moves`, `apply` and `score_round` over frozen values.

Examples:
    >>> rng = random.Random(1)
    >>> state = scopa.new_round(seed=7)
    >>> while not state.is_over:
    ...     state = scopa.apply(state, rng.choice(scopa.legal_moves(state)))
    >>> len(scopa.score_round(state).points)
    2
"""

from scopa import parts, variants
from scopa._cards.card import DECK, Card
from scopa._cards.cardset import Cards, CardSet
from scopa._cards.move import Move
from scopa._cards.names import Rank, Style, Suit
from scopa._errors import (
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
from scopa._game.choose import Selection, resolve_move, select
from scopa._game.deal import new_round
from scopa._game.events import (
    Captured,
    Dealt,
    Declared,
    Event,
    LeftoversAwarded,
    MatchWon,
    Played,
    RoundScored,
    Swept,
    events,
)
from scopa._game.match import apply, new_match, next_round
from scopa._game.moves import captures, legal_moves
from scopa._game.position import position
from scopa._game.replay import replay
from scopa._game.score import score_piles, score_round, tally
from scopa._game.sheet import RoundScore, ScoreLine
from scopa._game.state import Declaration, MatchState, Play, RoundState, View
from scopa._game.view import observe, sample_state
from scopa._json.api import from_dict, from_json, json_schema, to_dict, to_json
from scopa._rules import Rules
from scopa.parts._primiera import primiera
from scopa.parts._protocols import Category

__version__ = "1.0.0"

__all__ = [
    "DECK",
    "AmbiguousMoveError",
    "Captured",
    "Card",
    "CardSet",
    "Cards",
    "Category",
    "Dealt",
    "Declaration",
    "Declared",
    "Event",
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
    "Selection",
    "Style",
    "Suit",
    "Swept",
    "View",
    "WrongTypeError",
    "apply",
    "captures",
    "events",
    "from_dict",
    "from_json",
    "json_schema",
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
    "sample_state",
    "score_piles",
    "score_round",
    "select",
    "tally",
    "to_dict",
    "to_json",
    "variants",
]
