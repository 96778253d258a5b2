"""A round and a match: deal, moves, play and score, then views and replays."""

from scopa._core.game.choosing import owed_choices, usual_choice
from scopa._core.game.clues import rules_out_hands
from scopa._core.game.deal import (
    begin,
    deal_as_seen,
    join_deck,
    places_held,
    resolve_dealer,
    split_deck,
)
from scopa._core.game.declaring import declarable, has_declared, with_wild_value
from scopa._core.game.ending import after_concession, as_stored, certain_total, claim_is_true
from scopa._core.game.events import rules_of
from scopa._core.game.facts import facts_of
from scopa._core.game.following import (
    calls_for_redeal,
    possible_moves,
    require_table,
    require_whole,
    was_dealt,
    with_told,
)
from scopa._core.game.frozen import evolve
from scopa._core.game.match import (
    all_rounds,
    next_dealer,
    open_totals,
    start_match,
    totals_before,
    with_round,
    with_step,
)
from scopa._core.game.moves import card_moves, moves_of_card, moves_of_hand
from scopa._core.game.pairing import odd_ranks
from scopa._core.game.piles import by_index, disjoint_union
from scopa._core.game.rewind import (
    actions_of,
    cards_by_place,
    deck_as_seen,
    first_deal,
    stock_in_order,
)
from scopa._core.game.score import count, count_with_the_rest, match_winner, round_or_view
from scopa._core.game.sheet import totals_text
from scopa._core.game.shuffle import derive_seed, resolve_seed
from scopa._core.game.state import (
    Public,
    State,
    cut_answer,
    dealt_size,
    declared_points,
    face_up,
    hand_sizes,
    has_ended,
    is_followed,
    is_known,
    known_hands,
    opening_points,
    plays_left,
    round_of,
    stock_size,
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
    "begin",
    "by_index",
    "calls_for_redeal",
    "card_moves",
    "cards_by_place",
    "certain_total",
    "choose",
    "claim_is_true",
    "count",
    "count_with_the_rest",
    "cut_answer",
    "deal_as_seen",
    "dealt_size",
    "deck_as_seen",
    "declarable",
    "declared_points",
    "derive_seed",
    "disjoint_union",
    "evolve",
    "face_up",
    "facts_of",
    "first_deal",
    "hand_sizes",
    "has_declared",
    "has_ended",
    "is_followed",
    "is_known",
    "is_scopa",
    "join_deck",
    "known_hands",
    "match_winner",
    "moves_of_card",
    "moves_of_hand",
    "next_dealer",
    "odd_ranks",
    "open_totals",
    "opening_points",
    "owed_choices",
    "places_held",
    "play",
    "plays_left",
    "possible_moves",
    "require_table",
    "require_whole",
    "resolve_dealer",
    "resolve_seed",
    "round_of",
    "round_or_view",
    "rules_of",
    "rules_out_hands",
    "split_deck",
    "start_match",
    "stock_in_order",
    "stock_size",
    "takes_itself",
    "totals_before",
    "totals_text",
    "usual_choice",
    "was_dealt",
    "with_hidden_cards",
    "with_round",
    "with_step",
    "with_told",
    "with_wild_value",
]
