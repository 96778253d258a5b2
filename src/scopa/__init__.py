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
from scopa._cards import DECK, Card, Cards, CardSet, Move, Rank, Style, Suit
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
from scopa._game import (
    Captured,
    Dealt,
    Declaration,
    Declared,
    Event,
    LeftoversAwarded,
    MatchState,
    MatchWon,
    Play,
    Played,
    RoundScore,
    RoundScored,
    RoundState,
    ScoreLine,
    Selection,
    Swept,
    View,
    apply,
    captures,
    events,
    legal_moves,
    new_match,
    new_round,
    next_round,
    observe,
    position,
    replay,
    resolve_move,
    sample_state,
    score_piles,
    score_round,
    select,
    tally,
)
from scopa._json import from_dict, from_json, json_schema, to_dict, to_json
from scopa._plugins import Category
from scopa._rules import Rules
from scopa.parts._primiera import primiera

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
