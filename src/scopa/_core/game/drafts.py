"""The fields of each state as a draft has them, so that a type checker follows the engine's edits.

These classes only describe. The drafts themselves come from `frozen.drafter`.
"""

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.game.sheet import RoundScore
from scopa._core.game.state import Entry, Hidden, Phase, RoundState, Standing
from scopa._core.rules.rules import Rules


class _PublicDraft:
    rules: Rules
    dealer: int
    turn: int
    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    wild: int | None
    phase: Phase
    plays_made: int
    move_count: int
    _shown: CardSet
    _log: tuple[Entry, ...]
    _standing: Standing | None


class RoundDraft(_PublicDraft):
    hands: tuple[CardSet, ...]
    stock: tuple[Card, ...]
    unknown: CardSet
    _hidden: Hidden


class ViewDraft(_PublicDraft):
    seat: int | None
    hand: CardSet
    face_up: tuple[CardSet, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    totals: tuple[int, ...] | None
    winner: int | None
    conceded: int | None
    claimed: int | None
    round_index: int


class MatchDraft:
    round: RoundState
    rounds: tuple[RoundState, ...]
    scores: tuple[RoundScore, ...]
    totals: tuple[int, ...]
    winner: int | None
    conceded: int | None
    claimed: int | None
    _seed: int | None
