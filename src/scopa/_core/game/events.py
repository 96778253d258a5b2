"""The things that can happen in a game."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import Choice
from scopa._core.game.log import Declaration
from scopa._core.game.sheet import RoundScore
from scopa._core.rules.rules import Rules


class Told:
    """An event from `events` knows its rules, so that it reads in that game's own words.

    Events of different games are not equal. One that is built by hand has no rules, and can be
    compared with those of any game.
    """

    _rules: Rules | None = None

    def _values(self: Any) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__dataclass_fields__)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        if self._rules and other._rules and self._rules != other._rules:
            return False
        return self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())


@dataclass(frozen=True, kw_only=True, eq=False)
class Captured(Told):
    """Table cards went to a pile, along with the card that took them.

    Attributes:
        seat: Who took them.
        card: The card played, or `None` when cards of the opening table are taken.
        cards: The cards taken from the table. There are none when an ace takes itself.

    Examples:
        >>> state = scopa.new_round(deck=scopa.DECK)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("2D", "2S")), seat=1)[1]
        Captured(seat=0, card=Card.parse('2D'), cards=CardSet.parse('2S'))
    """

    seat: int
    card: Card | None
    cards: CardSet


@dataclass(frozen=True, kw_only=True, eq=False)
class Chosen(Told):
    """A choice that was made. It is an event, and an entry of a round's `chosen`.

    Attributes:
        seat: Who made it.
        choice: What they chose.
        plays_made: How many cards had been played in the round by then.

    Examples:
        >>> state = scopa.new_round(variants.SCOPA.with_deal(cut=True))
        >>> scopa.apply(state, scopa.Choice("keep")).chosen
        (Chosen(seat=0, choice=Choice('keep'), plays_made=0),)
    """

    seat: int
    choice: Choice
    plays_made: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Cut(Told):
    """The leader cut the deck, and saw its first card. `Chosen` and `Dealt` come in the next step.

    Attributes:
        seat: The leader.
        card: The card, if the observing seat is the leader.

    Examples:
        >>> rules = variants.SCOPA.with_deal(cut=True)
        >>> scopa.events(None, scopa.new_round(rules, deck=scopa.DECK), seat=1)
        (Cut(seat=0, card=None),)
    """

    seat: int
    card: Card | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Dealt(Told):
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Declared(Told):
    """A hand was declared and shown, just before its first card was played.

    Attributes:
        declaration: The seat, its cards and their points.

    Examples:
        >>> print(scopa.Declared(declaration=scopa.Declaration(0, "AD 2H 3S", points=3)))
        Declared(declaration=Declaration(seat=0, cards=CardSet.parse('AD 2H 3S'), points=3, ...))
    """

    declaration: Declaration


@dataclass(frozen=True, kw_only=True, eq=False)
class Played(Told):
    """A card left a hand. Unless `Captured` follows, it stays on the table.

    Attributes:
        seat: Who played it.
        card: The card.
        wild: The matta's value, if the hand was declared by choice and left it to this move.

    Examples:
        >>> state = scopa.new_round(deck=scopa.DECK)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("AD")), seat=1)
        (Played(seat=0, card=Card.parse('AD')),)
    """

    seat: int
    card: Card
    wild: int | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class Swept(Told):
    """A scopa was scored. The dealer's 30 gives two of these.

    Attributes:
        seat: Who scored it.

    Examples:
        >>> state = scopa.position(hands=["7D", "KD"], table="7H", rest="piles", last_capturer=1)
        >>> scopa.events(state, scopa.apply(state, scopa.Move("7D", "7H")), seat=1)[-1]
        Swept(seat=0)
    """

    seat: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Scored(Told):
    """A part of your own gave points during play, or for the opening table.

    They are part of the round's score, and not extra to it.

    Attributes:
        side: The side whose points changed.
        category: The category's name.
        points: The change, which may be negative.

    Examples:
        >>> scopa.Scored(side=0, category="picchiata", points=1).points
        1
    """

    side: int
    category: str
    points: int


@dataclass(frozen=True, kw_only=True, eq=False)
class LeftoversAwarded(Told):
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


@dataclass(frozen=True, kw_only=True, eq=False)
class RoundScored(Told):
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Claimed(Told):
    """A seat claimed the match. `MatchWon` follows, or `Conceded` if the claim was false.

    Attributes:
        seat: Who claimed it.
        total: Its side's total, with the points of this round that are certain.

    Examples:
        >>> match = scopa.new_match(variants.SCOPA.with_end(claim=True), totals=[9, 0])
        >>> scopa.events(match, scopa.apply(match, scopa.Choice("claim")), seat=0)
        (Claimed(seat=0, total=9), Conceded(side=0), MatchWon(side=1))
    """

    seat: int
    total: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Conceded(Told):
    """A side gave the match up. `MatchWon` follows, unless its best placed rivals are level.

    Attributes:
        side: The side that conceded.

    Examples:
        >>> match = scopa.new_match()
        >>> scopa.events(match, scopa.concede(match, 0), seat=0)
        (Conceded(side=0), MatchWon(side=1))
    """

    side: int


@dataclass(frozen=True, kw_only=True, eq=False)
class MatchWon(Told):
    """The match is won.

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
    Dealt
    | Declared
    | Played
    | Captured
    | Swept
    | LeftoversAwarded
    | RoundScored
    | Conceded
    | MatchWon
    | Cut
    | Chosen
    | Scored
    | Claimed
)
"""Any of the events. Their fields may grow, so match them by keyword.

Examples:
    >>> isinstance(scopa.Swept(seat=0), scopa.Event)
    True
"""


def told_under(rules: Rules, event: Event) -> Event:
    told = copy(event)
    object.__setattr__(told, "_rules", rules)
    return told


def rules_of(event: Event) -> Rules | None:
    return event.score.rules if isinstance(event, RoundScored) else event._rules
