"""The values that describe a game in progress. They hold data; the rules live elsewhere."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import ALL, EMPTY, CardSet, masks_of, union
from scopa._core.cards.choice import KEEP, TABLE, Choice
from scopa._core.checks import not_constructed_by_users
from scopa._core.game.events import Captured, Chosen
from scopa._core.game.frozen import Slotted, sealed
from scopa._core.game.log import Declaration, Play
from scopa._core.game.sheet import RoundScore
from scopa._core.plugins.dealing import Award
from scopa._core.rules.rules import Rules
from scopa._core.rules.schedule import CUT_STOCK


class Opening(NamedTuple):
    """What everyone could see before the history's first play. Replays begin here."""

    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None = None
    declarations: tuple[Declaration, ...] = ()
    awards: tuple[Award, ...] = ()  # What became of the table that was dealt.


class Standing(NamedTuple):
    """The match so far. A round carries it only where some part asks for the facts of the game."""

    totals: tuple[int, ...]
    scores: tuple[RoundScore, ...]


@dataclass(frozen=True, kw_only=True, slots=True, init=False, repr=False, eq=False)
class Public(Slotted):
    """What every seat can see.

    Attributes:
        rules: The variant being played.
        dealer: The seat that dealt.
        turn: The seat to play. Once the round is over, the seat that led it.
        table: The cards face up in the middle.
        piles: The captured cards, by side.
        scopas: The number of scopas, by side.
        sweeps: The capture that made each scopa, in order. Its `card` lies face up in the pile.
            The dealer's 15 has no card, and a 30 is listed twice. Scopas given to `position` are
            not listed.
        last_capturer: The seat that captured last, if any.
        declarations: The hands declared in this round, in order.
        history: Who played what, in order.
        chosen: The choices made in this round, in order. One that was waived leaves no trace.
        move_count: The number of moves and choices so far, rising through the whole match.
    """

    rules: Rules
    dealer: int
    turn: int
    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    sweeps: tuple[Captured, ...] = field(compare=False)  # The history settles them.
    last_capturer: int | None
    declarations: tuple[Declaration, ...]
    history: tuple[Play, ...]
    chosen: tuple[Chosen, ...]
    move_count: int
    _opening: Opening = field(repr=False, compare=False)
    _standing: Standing | None = field(repr=False, hash=False)

    @property
    def wild(self) -> int | None:
        """The value that the matta was declared to have, if it has been."""
        return next((shown.wild for shown in self.declarations if shown.wild), None)


@not_constructed_by_users
@sealed
@dataclass(frozen=True, kw_only=True, slots=True)
class RoundState(Public):
    """A whole round at one moment, hidden cards included. Send players a `View` instead.

    It comes from `new_round`, `position` and `apply`.

    Attributes:
        hands: The cards held, by seat.
        stock: The cards still to be dealt, next card first.
        cut: The card that the leader saw at the cut, where the rules have one.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> len(state.hands[0]), len(state.table), len(state.stock), state.turn
        (3, 4, 30, 0)
    """

    hands: tuple[CardSet, ...]
    stock: tuple[Card, ...]
    cut: Card | None
    # The stock where the round starts, before any cut, so that a replay shows its true order. A
    # sampled state has no true order, and leaves this empty.
    _opening_stock: tuple[Card, ...] = field(repr=False, compare=False)

    @property
    def is_over(self) -> bool:
        """Whether every card has been played."""
        return self.hands[self.turn] is EMPTY

    @property
    def key(self) -> Hashable:
        """A value that is equal for equal positions, however they were reached.

        Where a rule part asks for the facts of the game, the way there is part of the position.
        """
        cards = tuple(masks_of((*self.hands, *self.piles, self.table)))
        shown = past = None
        if self.declarations:
            shown = face_up(self), declared_points(self), _live_wild_value(self)
        if self.rules._needs_facts:
            past = self.history, self.chosen, self._standing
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
        cut: The card seen at the cut. The leader knows it, and so do all once it is tabled.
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
    cut: Card | None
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
    def is_over(self) -> bool:
        """Whether every card of the round has been played."""
        return not any(self.hand_sizes)

    @property
    def key(self) -> Hashable:
        """Names the information set: it is equal for views whose seat has seen just the same.

        The order of the plays counts, as it hints at the other hands.
        """
        cards = masks_of((self.hand, self.table, *self.piles))
        seats = self.seat, self.dealer, self.turn, self.last_capturer
        seen = self.history, self.declarations, self.scopas, self.hand_sizes, self.stock_size
        match = self.totals, self.conceded, self.claimed, self._standing
        return self.rules, *cards, *seats, *seen, self.chosen, self.cut, *match


@not_constructed_by_users
@sealed
@dataclass(frozen=True, kw_only=True, slots=True)
class MatchState(Slotted):
    """A match at one moment, with the secret that its deals come from.

    It comes from `new_match`, `apply` and `next_round`.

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
    _seed: int = field(repr=False, compare=False)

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


def has_ended(game: MatchState | View) -> bool:
    """Whether the match is over. A view's `is_over` is about its round."""
    return game.winner is not None or game.conceded is not None


def movers_hand(state: Public) -> CardSet:
    """For a view, this is its own hand: only the seat to play has any use for it."""
    if isinstance(state, RoundState):
        return state.hands[state.turn]
    assert isinstance(state, View)
    return state.hand


def stock_size(state: Public) -> int:
    if isinstance(state, RoundState):
        return len(state.stock)
    assert isinstance(state, View)
    return state.stock_size


def dealt_size(state: Public) -> int:
    """How many cards each player was given in the present deal."""
    return state.rules._schedule.current[stock_size(state)]


def is_at_the_cut(state: Public) -> bool:
    return state.rules._offers.cut and stock_size(state) == CUT_STOCK


def cut_answer(state: Public) -> Choice | None:
    """What the leader chose at the cut, if this round began with one."""
    first = state.chosen[0].choice if state.chosen else None
    return first if first in (KEEP, TABLE) else None


def plays_left(state: Public) -> int:
    if isinstance(state, RoundState):
        out = sum(map(len, state.hands)) + len(state.stock)
    else:
        assert isinstance(state, View)
        out = sum(state.hand_sizes) + state.stock_size
    return min(out, state.rules._schedule.plays)  # At the cut, the table is still in the stock.


def plays_made(state: Public) -> int:
    return state.rules._schedule.plays - plays_left(state)


def most_earlier_rounds(view: View) -> int:
    """By the count of moves. It is the round's index, unless earlier choices swell the count."""
    if view.totals is None:
        return 0
    earlier_moves = view.move_count - plays_made(view) - len(view.chosen)
    return max(earlier_moves, 0) // view.rules._schedule.plays


def _live_wild_value(state: RoundState) -> int | None:
    """The matta's value, as long as it still makes a difference."""
    matta = state.rules.declarations.wild_card if state.rules.declarations else None
    if matta is None or matta in union(state.piles) or state.wild == matta.value:
        return None
    return state.wild


def face_up(state: RoundState) -> tuple[CardSet, ...]:
    shown = [EMPTY] * len(state.hands)
    for declaration in state.declarations:
        held = state.hands[declaration.seat] & declaration.cards
        if held is not EMPTY:
            shown[declaration.seat] = held
    return tuple(shown)


def known_hands(view: View) -> list[CardSet]:
    """By seat, the cards that the view shows it to hold."""
    return [view.hand if seat == view.seat else shown for seat, shown in enumerate(view.face_up)]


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
