"""A round and a match: deal, moves, play and score, then views and replays."""

from scopa._core.game.choosing import owed_choices, usual_choice
from scopa._core.game.deal import table_to_redeal
from scopa._core.game.declaring import (
    declarable,
    has_just_declared,
    must_be_declared,
    with_wild_value,
)
from scopa._core.game.ending import after_concession, as_stored, certain_total, claim_is_true
from scopa._core.game.events import rules_of
from scopa._core.game.facts import facts_of
from scopa._core.game.frozen import evolve
from scopa._core.game.match import next_dealer, open_totals, round_of, starting_totals
from scopa._core.game.moves import card_moves, moves_of_card
from scopa._core.game.past import (
    State,
    actions_of,
    all_rounds,
    deck_of,
    deck_with_cut,
    rewind,
    rewind_plays,
)
from scopa._core.game.score import count, count_with_the_rest, match_winner, round_or_view
from scopa._core.game.sheet import totals_text
from scopa._core.game.shuffle import decks, derive_seed, resolve_seed
from scopa._core.game.state import (
    Public,
    cut_answer,
    dealt_size,
    declared_points,
    has_ended,
    is_at_the_cut,
    known_hands,
    plays_left,
    plays_made,
)
from scopa._core.game.turn import choose, is_scopa, play, takes_itself
from scopa._core.game.view import with_hidden_cards

__all__ = [
    "Public",
    "State",
    "actions_of",
    "after_concession",
    "all_rounds",
    "as_stored",
    "card_moves",
    "certain_total",
    "choose",
    "claim_is_true",
    "count",
    "count_with_the_rest",
    "cut_answer",
    "dealt_size",
    "deck_of",
    "deck_with_cut",
    "decks",
    "declarable",
    "declared_points",
    "derive_seed",
    "evolve",
    "facts_of",
    "has_ended",
    "has_just_declared",
    "is_at_the_cut",
    "is_scopa",
    "known_hands",
    "match_winner",
    "moves_of_card",
    "must_be_declared",
    "next_dealer",
    "open_totals",
    "owed_choices",
    "play",
    "plays_left",
    "plays_made",
    "resolve_seed",
    "rewind",
    "rewind_plays",
    "round_of",
    "round_or_view",
    "rules_of",
    "starting_totals",
    "table_to_redeal",
    "takes_itself",
    "totals_text",
    "usual_choice",
    "with_hidden_cards",
    "with_wild_value",
]
