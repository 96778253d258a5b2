"""What happened between two states, for a user interface to animate."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from scopa._cards import EMPTY, Card, CardSet, union
from scopa._errors import ScopaError
from scopa._game.deal import dealer_scopas
from scopa._game.match import apply, next_round, round_of
from scopa._game.moves import legal_moves
from scopa._game.score import tally
from scopa._game.sheet import RoundScore
from scopa._game.state import Declaration, MatchState, RoundState
from scopa._game.view import observe


@dataclass(frozen=True, kw_only=True)
class Dealt:
    """Fresh hands were dealt.

    Attributes:
        dealer: The seat that dealt.
        hand: The observing seat's new cards. A spectator sees none.
        table: The cards dealt to the table, which only an opening deal has.

    Examples:
        >>> scopa.events(None, scopa.new_round(deck=scopa.DECK), seat=None)
        (Dealt(dealer=1, hand=CardSet.parse(''), table=CardSet.parse('2S 2C 3D 3H')),)
    """

    dealer: int
    hand: CardSet
    table: CardSet


@dataclass(frozen=True, kw_only=True)
class Declared:
    """A hand was declared and shown, just before its first card was played.

    Attributes:
        declaration: The seat, its cards and their points.

    Examples:
        >>> print(scopa.Declared(declaration=scopa.Declaration(0, "AD 2H 3S", points=3)))
        Declared(declaration=Declaration(seat=0, cards=CardSet.parse('AD 2H 3S'), points=3, ...))
    """

    declaration: Declaration


@dataclass(frozen=True, kw_only=True)
class Played:
    """A card left a hand. Unless `Captured` follows, it stays on the table.

    Attributes:
        seat: Who played it.
        card: The card.

    Examples:
        >>> state = scopa.new_round(deck=scopa.DECK)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("AD")), seat=1)
        (Played(seat=0, card=Card.parse('AD')),)
    """

    seat: int
    card: Card


@dataclass(frozen=True, kw_only=True)
class Captured:
    """Table cards went to a pile, along with the card that took them.

    Attributes:
        seat: Who took them.
        card: The card played, or `None` when the dealer takes the opening table.
        cards: The cards taken from the table.

    Examples:
        >>> state = scopa.new_round(deck=scopa.DECK)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("2D", "2S")), seat=1)[1]
        Captured(seat=0, card=Card.parse('2D'), cards=CardSet.parse('2S'))
    """

    seat: int
    card: Card | None
    cards: CardSet


@dataclass(frozen=True, kw_only=True)
class Swept:
    """A scopa was scored. The dealer's 30 gives two of these.

    Attributes:
        seat: Who scored it.

    Examples:
        >>> state = scopa.position(hands=["7D", "KD"], table="7H", rest="piles", last_capturer=1)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("7D", "7H")), seat=1)[-1]
        Swept(seat=0)
    """

    seat: int


@dataclass(frozen=True, kw_only=True)
class LeftoversAwarded:
    """The cards left after the last play went to a pile.

    Attributes:
        side: The side that got them.
        cards: The cards.

    Examples:
        >>> state = scopa.position(hands=["", "KD"], table="", turn=1, rest="piles",
        ...                        last_capturer=0)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("KD")), seat=0)[1]
        LeftoversAwarded(side=0, cards=CardSet.parse('KD'))
    """

    side: int
    cards: CardSet


@dataclass(frozen=True, kw_only=True)
class RoundScored:
    """The round is over.

    Attributes:
        score: Its score.
        totals: The new match totals, or `None` for a round played by itself.

    Examples:
        >>> state = scopa.position(hands=["", "KD"], table="", turn=1, rest="piles",
        ...                        last_capturer=0)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("KD")), seat=0)[-1].score.points
        (4, 0)
    """

    score: RoundScore
    totals: tuple[int, ...] | None


@dataclass(frozen=True, kw_only=True)
class MatchWon:
    """The match is over.

    Attributes:
        side: The winner.

    Examples:
        >>> match = scopa.new_match(variants.SCOPA.replace(target=1), seed=7)
        >>> while not match.is_over:
        ...     before, match = match, scopa.apply(match, scopa.legal_moves(match)[0])
        >>> scopa.events(before, match, seat=None)[-1] == scopa.MatchWon(side=match.winner)
        True
    """

    side: int


Event: TypeAlias = (
    Dealt | Declared | Played | Captured | Swept | LeftoversAwarded | RoundScored | MatchWon
)
"""Any of the events. Their fields may grow, so match them by keyword.

Examples:
    >>> isinstance(scopa.Swept(seat=0), scopa.Event)
    True
"""


def events(
    before: RoundState | MatchState | None, after: RoundState | MatchState, *, seat: int | None
) -> tuple[Event, ...]:
    """What a seat saw happen in one step, in order.

    Args:
        before: The earlier state, or `None` for the opening deal.
        after: The state one `apply` or one `next_round` later.
        seat: Who is watching, or `None` for a spectator. A deal shows only this seat's cards.

    Raises:
        ScopaError: The states are not consecutive.

    Examples:
        >>> state = scopa.new_round(deck=scopa.DECK)
        >>> for event in scopa.events(state, scopa.apply(state, scopa.Move("2D", "2C")), seat=1):
        ...     match event:
        ...         case scopa.Captured(seat=who, cards=cards):
        ...             print("seat", who, "takes", cards)
        seat 0 takes 2C
    """
    new = round_of(after, "after")
    hand = observe(after, seat).hand
    if before is None:
        if new.history:
            raise ScopaError("before=None is for the opening deal, but a card has been played")
        return tuple(_opening(new, hand))
    old = round_of(before, "before")
    if isinstance(before, MatchState) and old.is_over and not before.is_over:
        if next_round(before) == after:
            return tuple(_opening(new, hand))
    elif new.history and _leads_to(before, after):
        return (*_move(old, new, hand), *_ending(after))
    raise ScopaError("before and after are not consecutive states of one game")


def _leads_to(before: RoundState | MatchState, after: RoundState | MatchState) -> bool:
    move = round_of(after).history[-1].move
    return move in legal_moves(before) and apply(before, move) == after


def _opening(state: RoundState, hand: CardSet) -> Iterator[Event]:
    taken = union(state.piles)
    by_dealer = not state.table and len(taken) == state.rules.deal.table
    scopas = dealer_scopas(state.rules, taken) if by_dealer else 0
    yield Dealt(dealer=state.dealer, hand=hand, table=taken if scopas else state.table)
    if scopas:
        yield Captured(seat=state.dealer, card=None, cards=taken)
        yield from [Swept(seat=state.dealer)] * scopas


def _move(old: RoundState, new: RoundState, hand: CardSet) -> Iterator[Event]:
    seat, move = old.turn, new.history[-1].move
    for declaration in new.declarations[len(old.declarations) :]:
        yield Declared(declaration=declaration)
    yield Played(seat=seat, card=move.card)
    if move.captures:
        yield Captured(seat=seat, card=move.card, cards=move.captures)
    if new.scopas != old.scopas:
        yield Swept(seat=seat)
    if len(new.stock) < len(old.stock):
        yield Dealt(dealer=new.dealer, hand=hand, table=EMPTY)
    left = old.table - move.captures if move.captures else old.table | {move.card}
    for side, pile in enumerate(new.piles):
        if left & pile:
            yield LeftoversAwarded(side=side, cards=left)


def _ending(state: RoundState | MatchState) -> Iterator[Event]:
    if round_of(state).is_over:
        totals = state.totals if isinstance(state, MatchState) else None
        yield RoundScored(score=tally(state), totals=totals)
    if isinstance(state, MatchState) and state.winner is not None:
        yield MatchWon(side=state.winner)
