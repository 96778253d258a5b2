"""A round and a match: deal, moves, play and score, then views, events and replays."""

from scopa._game.choose import Selection, resolve_move, select
from scopa._game.deal import dealer_scopas, new_round, shuffled_deck
from scopa._game.event_kinds import (
    Captured,
    Conceded,
    Dealt,
    Declared,
    Event,
    LeftoversAwarded,
    MatchWon,
    Played,
    RoundScored,
    Swept,
    rules_of,
)
from scopa._game.facts import Facts
from scopa._game.frozen import evolve
from scopa._game.happenings import events
from scopa._game.history import Declaration, Play
from scopa._game.match import (
    apply,
    concede,
    conceded_to,
    new_match,
    next_dealer,
    next_round,
    open_totals,
    round_of,
    starting_totals,
    winner_by_concession,
)
from scopa._game.moves import captures, declaration, legal_moves, moves_of_card, with_wild_value
from scopa._game.past import State, all_rounds, deck_of, replay, rewind, undo
from scopa._game.piles import by_index, disjoint_union
from scopa._game.score import (
    count,
    count_with_the_rest,
    match_winner,
    primiera,
    score_piles,
    score_round,
    tally,
)
from scopa._game.set_up import position
from scopa._game.sheet import RoundScore, ScoreLine, totals_text
from scopa._game.shuffle import decks, derive_seed, resolve_seed
from scopa._game.state import (
    MatchState,
    Opening,
    Public,
    RoundState,
    Standing,
    View,
    declared_points,
    known_hands,
)
from scopa._game.turn import is_scopa, play
from scopa._game.view import observe, sample_state

__all__ = [
    "Captured",
    "Conceded",
    "Dealt",
    "Declaration",
    "Declared",
    "Event",
    "Facts",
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
    "Standing",
    "State",
    "Swept",
    "View",
    "all_rounds",
    "apply",
    "by_index",
    "captures",
    "concede",
    "conceded_to",
    "count",
    "count_with_the_rest",
    "dealer_scopas",
    "deck_of",
    "decks",
    "declaration",
    "declared_points",
    "derive_seed",
    "disjoint_union",
    "events",
    "evolve",
    "is_scopa",
    "known_hands",
    "legal_moves",
    "match_winner",
    "moves_of_card",
    "new_match",
    "new_round",
    "next_dealer",
    "next_round",
    "observe",
    "open_totals",
    "play",
    "position",
    "primiera",
    "replay",
    "resolve_move",
    "resolve_seed",
    "rewind",
    "round_of",
    "rules_of",
    "sample_state",
    "score_piles",
    "score_round",
    "select",
    "shuffled_deck",
    "starting_totals",
    "tally",
    "totals_text",
    "undo",
    "winner_by_concession",
    "with_wild_value",
]
