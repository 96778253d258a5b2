"""The entries of a round's log that are not events themselves."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scopa._core.cards.card import DECK
from scopa._core.cards.cardset import Cards, CardSet, as_set, from_mask, union
from scopa._core.cards.move import Move
from scopa._core.checks import require_int
from scopa._core.plugins.dealing import Award


@dataclass(frozen=True, slots=True)
class Play:
    """One entry of a round's history.

    Attributes:
        seat: Who played.
        move: What they played.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> scopa.apply(state, scopa.legal_moves(state)[0]).history
        (Play(seat=0, move=Move.parse(...)),)
    """

    seat: int
    move: Move


@dataclass(frozen=True, slots=True, init=False)
class Declaration:
    """A hand that was declared and shown. Only Cirulla and its relatives have any.

    Args:
        seat: Who declared it.
        cards: The whole hand, as it was dealt.
        points: What it scored.
        wild: The value that the matta took, if the hand held it. Where a hand is declared by
            choice and several values would do, it is `None` until that turn's move names one.

    Examples:
        >>> scopa.Declaration(0, "2D 2S 7H", points=10, wild=2).cards
        CardSet.parse('2D 2S 7H')
    """

    seat: int
    cards: CardSet
    points: int
    wild: int | None

    def __init__(self, seat: int, cards: Cards, *, points: int, wild: int | None = None) -> None:
        object.__setattr__(self, "seat", require_int(seat, "seat"))
        object.__setattr__(self, "cards", as_set(cards, "cards"))
        object.__setattr__(self, "points", require_int(points, "points"))
        object.__setattr__(self, "wild", None if wild is None else require_int(wild, "wild", 1, 10))


class Opening(NamedTuple):
    """What everyone could see before the first play: after the deal, or in a position."""

    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None = None
    declarations: tuple[Declaration, ...] = ()
    awards: tuple[Award, ...] = ()  # What became of the table that was dealt.

    @property
    def dealt_table(self) -> CardSet:
        """Where the round began with a deal, the cards first laid, even if they were then taken."""
        return union((self.table, *self.piles))


def shared_play(seat: int, move: Move) -> Play:
    """The same plays recur all the time, and finding one is quicker than building it."""
    return _play(seat, move.card.index, move.captures._mask, move.wild)


@lru_cache(maxsize=1 << 14)
def _play(seat: int, card: int, taken: int, wild: int | None) -> Play:
    return Play(seat, Move(DECK[card], from_mask(taken), wild=wild))
