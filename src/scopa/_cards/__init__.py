"""Cards, sets of cards, moves, and how they are written. Nothing here knows any rules."""

from scopa._cards.card import DECK, Card, as_card, standing_for
from scopa._cards.cardset import (
    ALL,
    ALL_MASK,
    COINS_MASK,
    EMPTY,
    Cards,
    CardSet,
    as_sequence,
    as_set,
    cards_in,
    from_mask,
    mask_of,
    rank_mask,
    union,
)
from scopa._cards.move import Move, trusted_move
from scopa._cards.names import RANK_NAMES, STYLES, SUIT_NAMES, Rank, Style, Suit
from scopa._cards.notation import normalise

__all__ = [
    "ALL",
    "ALL_MASK",
    "COINS_MASK",
    "DECK",
    "EMPTY",
    "RANK_NAMES",
    "STYLES",
    "SUIT_NAMES",
    "Card",
    "CardSet",
    "Cards",
    "Move",
    "Rank",
    "Style",
    "Suit",
    "as_card",
    "as_sequence",
    "as_set",
    "cards_in",
    "from_mask",
    "mask_of",
    "normalise",
    "rank_mask",
    "standing_for",
    "trusted_move",
    "union",
]
