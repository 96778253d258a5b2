"""The values that describe a game in progress. They hold data; the rules live elsewhere."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from scopa._core.cards.card import DECK, Card
from scopa._core.cards.cardset import ALL, EMPTY, CardSet, masks_of, union
from scopa._core.cards.choice import Choice
from scopa._core.checks import not_constructed_by_users, wrong_type
from scopa._core.game.events import Captured, Chosen, Cut, Dealt, LeftoversAwarded, Swept
from scopa._core.game.frozen import sealed
from scopa._core.game.log import Declaration, Opening, Play
from scopa._core.game.sheet import RoundScore
from scopa._core.notebook import Pictured
from scopa._core.rules.rules import Rules

Phase: TypeAlias = Literal["cut", "play", "over"]
Entry: TypeAlias = (
    Cut | Opening | Chosen | Declaration | Play | Captured | Swept | Dealt | LeftoversAwarded
)
Deck: TypeAlias = tuple[Card | None, ...]
"""Cards in dealing order, with `None` for each that is unknown."""


class Hidden(NamedTuple):
    """What a round knows of its cards, beyond where they now lie."""

    deck: Deck  # Its end, at least from where the stock begins. Replays deal from it again.
    told: CardSet = ALL  # The cards known apart from being played, which `undo` does not forget.


class Standing(NamedTuple):
    """The match so far. A round carries it only where some part asks for the facts of the game."""

    totals: tuple[int, ...]
    scores: tuple[RoundScore, ...]


@dataclass(frozen=True, kw_only=True, slots=True, init=False, repr=False, eq=False)
class Public(Pictured):
    """What every seat can see.

    Attributes:
        rules: The variant being played.
        dealer: The seat that dealt.
        turn: The seat to play. Once the round is over, the seat that led it.
        table: The cards face up in the middle.
        piles: The captured cards, by side.
        scopas: The number of scopas, by side.
        last_capturer: The seat that captured last, if any.
        wild: The value that the matta was declared to have, if it has been.
        phase: `"cut"` until the leader has answered the cut, then `"play"`, and then `"over"`.
        plays_made: How many cards have been played in this round.
        move_count: The number of moves and choices so far, rising through the whole match.
    """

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
    _shown: CardSet = field(repr=False)  # Every card that was declared in this round.
    _log: tuple[Entry, ...] = field(repr=False)  # All that has happened in it, in order.
    _standing: Standing | None = field(repr=False, hash=False)

    @property
    def is_over(self) -> bool:
        """Whether every card of the round has been played."""
        return self.phase == "over"

    @property
    def history(self) -> tuple[Play, ...]:
        """Who played what, in order."""
        return tuple([entry for entry in self._log if type(entry) is Play])

    @property
    def chosen(self) -> tuple[Chosen, ...]:
        """The choices made in this round, in order. One that was waived leaves no trace."""
        return tuple([entry for entry in self._log if type(entry) is Chosen])

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        """The hands declared in this round, in order."""
        if self._shown is EMPTY:
            return ()
        made = [entry for entry in self._log if type(entry) is Declaration]
        return tuple([_with_wild(shown, self) for shown in (*self._opening.declarations, *made)])

    @property
    def sweeps(self) -> tuple[Captured, ...]:
        """The capture that made each scopa, in order. Its `card` lies face up in the pile.

        The dealer's 15 has no card, and a 30 is listed twice. Scopas given to `position` are not
        listed.
        """
        dealt = [
            Captured(seat=award.seat, card=None, cards=CardSet(award.cards))
            for award in self._opening.awards
            for _ in range(award.scopas)
        ]
        played = [
            Captured(seat=play.seat, card=play.move.card, cards=play.move.captures)
            for play, following in pairwise(self._log)
            if type(following) is Swept and type(play) is Play
        ]
        return (*dealt, *played)

    @property
    def cut(self) -> Card | None:
        """The card seen at the cut. The leader knows it, and so do all once it is tabled."""
        first = self._log[0]
        return first.card if type(first) is Cut else None

    @property
    def _opening(self) -> Opening:
        for entry in self._log:
            if type(entry) is Opening:
                return entry
        return Opening(self.table, self.piles, self.scopas)  # At the cut, nothing is dealt yet.


def _with_wild(shown: Declaration, state: Public) -> Declaration:
    """A hand that was declared by choice may have left the matta's value to its first move."""
    if shown.wild or not state.wild or state.rules._moves.matta not in shown.cards:
        return shown
    return Declaration(shown.seat, shown.cards, points=shown.points, wild=state.wild)


@not_constructed_by_users
@sealed
@dataclass(frozen=True, kw_only=True, slots=True)
class RoundState(Public):
    """A whole round at one moment, hidden cards included. Send players a `View` instead.

    It comes from `new_round`, `position` and `apply`. In a game that you `follow`, the hands and
    the stock hold only the cards that are known to be there.

    Attributes:
        hands: The cards held, by seat.
        stock: The cards still to be dealt, next card first.
        unknown: The cards that are in some hand or the stock, but not known where. A dealt game
            has none.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> len(state.hands[0]), len(state.table), len(state.stock), state.turn
        (3, 4, 30, 0)
    """

    hands: tuple[CardSet, ...]
    stock: tuple[Card, ...]
    unknown: CardSet
    _hidden: Hidden = field(repr=False, compare=False)

    @property
    def key(self) -> Hashable:
        """A value that is equal for equal positions, however they were reached.

        Where a rule part asks for the facts of the game, the way there is part of the position.
        """
        cards = tuple(masks_of((*self.hands, *self.piles, self.table)))
        shown: Hashable = None
        past: Hashable = None
        if self._shown:
            shown = face_up(self), declared_points(self), _live_wild_value(self)
        if self.rules._needs_facts:
            past = _past(self)
        return (
            self.rules,
            cards,
            self.dealer,
            self.turn,
            self.last_capturer,
            self.scopas,
            self.stock,
            shown,
            opening_points(self) if self.rules.deal.category else None,
            winner_at_the_deal(self),
            past,
        )


@not_constructed_by_users
@sealed
@dataclass(frozen=True, kw_only=True, slots=True)
class View(Public):
    """All that one seat knows, and nothing else. It is safe to send to that seat's player.

    It comes from `observe`.

    Attributes:
        seat: Whose view it is, or `None` for a spectator.
        hand: That seat's cards. A spectator has none.
        face_up: By seat, the cards that everyone can see because they were declared.
        hand_sizes: The number of cards held, by seat.
        stock_size: The number of cards still to be dealt.
        totals: The match totals by side, or `None` for a round played by itself.
        winner: The side that has won the match, or `None` until then and in such a round.
        conceded: The side that gave the match up, if one did. Nobody can then move.
        claimed: The side that ended the match by claiming it, if one did.
        round_index: Which round of its match this is, from 0. Equality ignores it.

    Examples:
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> view.hand_sizes, view.stock_size, len(view.unseen)
        ((3, 3), 30, 33)
    """

    seat: int | None
    hand: CardSet
    face_up: tuple[CardSet, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    totals: tuple[int, ...] | None
    winner: int | None
    conceded: int | None
    claimed: int | None
    round_index: int = field(compare=False)

    @property
    def unseen(self) -> CardSet:
        """The cards that are in other hands or the stock, and not face up."""
        return ALL - union((self.hand, self.table, *self.piles, *self.face_up))

    @property
    def key(self) -> Hashable:
        """Names the information set: it is equal for views whose seat has seen just the same.

        The order of the plays counts, as it hints at the other hands.
        """
        cards = masks_of((self.hand, self.table, *self.piles))
        seats = self.seat, self.dealer, self.turn, self.last_capturer
        match = self.totals, self.conceded, self.claimed
        return self.rules, *cards, *seats, _past(self), *match


@not_constructed_by_users
@sealed
@dataclass(frozen=True, kw_only=True, slots=True)
class MatchState(Pictured):
    """A match at one moment, with the secret that its deals come from.

    It comes from `new_match`, `follow`, `apply` and `next_round`.

    Attributes:
        round: The round being played, or the one just finished.
        rounds: The finished rounds, including `round` once it is over.
        scores: The score of each finished round.
        totals: The points so far, by side.
        winner: The side that has won, or `None`. After a concession among level rivals, nobody has.
        conceded: The side that gave the match up, if one did. `round` stays as it then stood.
        claimed: The side that ended the match by claiming it, if one did. `round` and `totals`
            stay as they stood. After a false claim, that side has `conceded` too.

    Examples:
        >>> match = scopa.new_match(seed=7)
        >>> match.totals, match.is_over
        ((0, 0), False)
    """

    round: RoundState
    rounds: tuple[RoundState, ...]
    scores: tuple[RoundScore, ...]
    totals: tuple[int, ...]
    winner: int | None
    conceded: int | None
    claimed: int | None
    _seed: int | None = field(repr=False, compare=False)  # A followed match has none.

    @property
    def rules(self) -> Rules:
        """The variant being played."""
        return self.round.rules

    @property
    def is_over(self) -> bool:
        """Whether it has been won or conceded."""
        return self.winner is not None or self.conceded is not None

    @property
    def move_count(self) -> int:
        """The number of moves and choices made in the rounds of the whole match."""
        return self.round.move_count


State = TypeVar("State", RoundState, MatchState)


def round_of(state: object, name: str = "state") -> RoundState:
    if not isinstance(state, RoundState | MatchState):
        raise wrong_type(name, "a RoundState or a MatchState", state)
    return state.round if isinstance(state, MatchState) else state


def has_ended(game: MatchState | View) -> bool:
    """Whether the match is over. A view's `is_over` is about its round."""
    return game.winner is not None or game.conceded is not None


def known_hands(state: Public) -> Sequence[CardSet]:
    """By seat, the cards that it is known to hold."""
    if isinstance(state, RoundState):
        return state.hands
    assert isinstance(state, View)
    return [state.hand if seat == state.seat else shown for seat, shown in enumerate(state.face_up)]


def movers_hand(state: Public) -> CardSet:
    return state.hand if isinstance(state, View) else known_hands(state)[state.turn]


def hand_sizes(state: Public) -> tuple[int, ...]:
    """By seat, how many cards are held, known or not."""
    if state.phase == "cut":
        return tuple(int(seat == state.turn) for seat in range(state.rules.players))
    return state.rules._schedule.hand_sizes[state.dealer][state.plays_made]


def stock_size(state: Public) -> int:
    schedule = state.rules._schedule
    if state.phase == "cut":
        return len(DECK) - 1
    return schedule.plays - schedule.deal_at[state.plays_made].stop


def is_known(state: RoundState, seat: int) -> bool:
    """Whether all of a seat's hand is."""
    return state.unknown is EMPTY or len(state.hands[seat]) == hand_sizes(state)[seat]


def is_followed(state: RoundState) -> bool:
    """Whether its cards come from being shown, even if by now they all have been."""
    return state._hidden.told != ALL


def dealt_size(state: Public) -> int:
    """How many cards each player was given in the present deal."""
    return len(state.rules._schedule.deal_at[state.plays_made]) // state.rules.players


def plays_left(state: Public) -> int:
    return state.rules._schedule.plays - state.plays_made


def cut_answer(state: Public) -> Choice | None:
    """What the leader chose at the cut, if this round began with one."""
    return state.chosen[0].choice if type(state._log[0]) is Cut and state.phase != "cut" else None


def most_earlier_rounds(view: View) -> int:
    """By the count of moves. It is the round's index, unless earlier choices swell the count."""
    if view.totals is None:
        return 0
    earlier_moves = view.move_count - view.plays_made - len(view.chosen)
    return max(earlier_moves, 0) // view.rules._schedule.plays


def _past(state: Public) -> tuple[object, ...]:
    return state._log, state._standing


def _live_wild_value(state: RoundState) -> int | None:
    """The matta's value, as long as it still makes a difference."""
    matta = state.rules.declarations.wild_card if state.rules.declarations else None
    if matta is None or matta in union(state.piles) or state.wild == matta.value:
        return None
    return state.wild


def face_up(state: RoundState) -> tuple[CardSet, ...]:
    return tuple([hand & state._shown for hand in state.hands])


def declared_points(state: Public) -> tuple[int, ...]:
    points = [0] * state.rules.sides
    for declaration in state.declarations:
        points[declaration.seat % len(points)] += declaration.points
    return tuple(points)


def opening_points(state: Public) -> tuple[int, ...]:
    points = [0] * state.rules.sides
    for award in state._opening.awards:
        points[award.seat % len(points)] += award.points
    return tuple(points)


def winner_at_the_deal(state: Public) -> int | None:
    """The side to which the opening table gave the match, if it did."""
    for award in state._opening.awards:
        if award.wins_match:
            return award.seat % state.rules.sides
    return None
