"""A round and a match: deal, moves, play and score, then views, events and replays."""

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
from scopa._game.match import apply, new_match, next_round, open_totals, round_of, starting_totals
from scopa._game.moves import captures, legal_moves
from scopa._game.piles import by_index, disjoint_union
from scopa._game.play import is_scopa, play
from scopa._game.position import position
from scopa._game.replay import State, all_rounds, replay, rewind
from scopa._game.score import count, score_piles, score_round, tally
from scopa._game.sheet import RoundScore, ScoreLine
from scopa._game.shuffle import decks, derive_seed, resolve_seed
from scopa._game.state import (
    Declaration,
    MatchState,
    Opening,
    Play,
    Public,
    RoundState,
    View,
    declared_points,
)
from scopa._game.view import observe, sample_state

__all__ = [
    "Captured",
    "Dealt",
    "Declaration",
    "Declared",
    "Event",
    "LeftoversAwarded",
    "MatchState",
    "MatchWon",
    "Opening",
    "Play",
    "Played",
    "Public",
    "RoundScore",
    "RoundScored",
    "RoundState",
    "ScoreLine",
    "Selection",
    "State",
    "Swept",
    "View",
    "all_rounds",
    "apply",
    "by_index",
    "captures",
    "count",
    "decks",
    "declared_points",
    "derive_seed",
    "disjoint_union",
    "events",
    "is_scopa",
    "legal_moves",
    "new_match",
    "new_round",
    "next_round",
    "observe",
    "open_totals",
    "play",
    "position",
    "replay",
    "resolve_move",
    "resolve_seed",
    "rewind",
    "round_of",
    "sample_state",
    "score_piles",
    "score_round",
    "select",
    "starting_totals",
    "tally",
]
