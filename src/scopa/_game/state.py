"""The values that describe a game in progress. They hold data; the rules live elsewhere."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from scopa._cards import ALL, Card, Cards, CardSet, Move, as_set, standing_for, union
from scopa._checks import require_int
from scopa._game.sheet import RoundScore
from scopa._notebook import Pictured
from scopa._rules import Rules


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
        wild: The value that the matta took, if the hand held it.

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


@dataclass(frozen=True, kw_only=True)
class Opening:
    """What everyone could see where the history starts. Replays begin here."""

    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    declarations: tuple[Declaration, ...]


@dataclass(frozen=True, kw_only=True)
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
        declarations: The hands declared in this round, in order.
        history: Who played what, in order.
        move_count: The number of moves so far, rising through the whole match.
    """

    rules: Rules
    dealer: int
    turn: int
    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    declarations: tuple[Declaration, ...]
    history: tuple[Play, ...]
    move_count: int
    _opening: Opening = field(repr=False, compare=False)

    @property
    def wild(self) -> int | None:
        """The value that the matta was declared to have, if it has been."""
        return next((shown.wild for shown in self.declarations if shown.wild), None)


@dataclass(frozen=True, kw_only=True)
class RoundState(Public):
    """A whole round at one moment, hidden cards included. Send players a `View` instead.

    It comes from `new_round`, `position` and `apply`. The constructor is not public.

    Attributes:
        hands: The cards held, by seat.
        stock: The cards still to be dealt, next card first.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> len(state.hands[0]), len(state.table), len(state.stock), state.turn
        (3, 4, 30, 0)
    """

    hands: tuple[CardSet, ...]
    stock: tuple[Card, ...]
    # The stock where the history starts, so that a replay shows its true order. A sampled
    # state has no true order, and leaves this empty.
    _opening_stock: tuple[Card, ...] = field(repr=False, compare=False)

    @property
    def is_over(self) -> bool:
        """Whether every card has been played."""
        return not self.hands[self.turn]._mask

    @property
    def key(self) -> Hashable:
        """A value that is equal for equal positions, however they were reached."""
        cards = [held._mask for held in (*self.hands, *self.piles, self.table)]
        seats = self.dealer, self.turn, self.last_capturer
        shown = None
        if self.declarations:
            in_play = with_wild_value(self.rules, union([*self.hands, self.table]), self.wild)
            shown = face_up(self), declared_points(self), tuple(card.value for card in in_play)
        return self.rules, *cards, *seats, self.scopas, self.stock, shown

    def _picture_subject(self) -> object:
        return _movers_view(self, self.turn)


@dataclass(frozen=True, kw_only=True)
class View(Public):
    """All that one seat knows, and nothing else. It is safe to send to that seat's player.

    It comes from `observe`. The constructor is not public.

    Attributes:
        seat: Whose view it is, or `None` for a spectator.
        hand: That seat's cards. A spectator has none.
        face_up: By seat, the cards that everyone can see because they were declared.
        hand_sizes: The number of cards held, by seat.
        stock_size: The number of cards still to be dealt.
        totals: The match totals by side, or `None` for a round played by itself.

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

    @property
    def unseen(self) -> CardSet:
        """The cards that are in other hands or the stock, and not face up."""
        return ALL - union((self.hand, self.table, *self.piles, *self.face_up))

    @property
    def is_over(self) -> bool:
        """Whether every card of the round has been played."""
        return not any(self.hand_sizes)

    @property
    def winner(self) -> int | None:
        """The side that has won the match, or `None` until then and in a round played by itself."""
        from scopa._game.score import match_winner, tally  # That module builds on this one.

        return match_winner(tally(self), self.totals) if self.is_over and self.totals else None


@dataclass(frozen=True, kw_only=True)
class MatchState(Pictured):
    """A match at one moment, with the secret that its deals come from.

    It comes from `new_match`, `apply` and `next_round`. The constructor is not public.

    Attributes:
        round: The round being played, or the one just finished.
        rounds: The finished rounds, including `round` once it is over.
        scores: The score of each finished round.
        totals: The points so far, by side.
        winner: The side that has won, or `None`.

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
    _seed: int = field(repr=False)

    @property
    def rules(self) -> Rules:
        """The variant being played."""
        return self.round.rules

    @property
    def is_over(self) -> bool:
        """Whether a side has won."""
        return self.winner is not None

    @property
    def move_count(self) -> int:
        """The number of moves made in the whole match."""
        return self.round.move_count

    def _picture_subject(self) -> object:
        return _movers_view(self, self.round.turn)


def _movers_view(state: RoundState | MatchState, seat: int) -> View:
    from scopa._game.view import observe  # That module builds on this one.

    return observe(state, seat)


def face_up(state: RoundState) -> tuple[CardSet, ...]:
    shown = union([declaration.cards for declaration in state.declarations])
    return tuple([hand & shown for hand in state.hands])


def declared_points(state: Public) -> tuple[int, ...]:
    points = [0] * state.rules.sides
    for declaration in state.declarations:
        points[declaration.seat % len(points)] += declaration.points
    return tuple(points)


def with_wild_value(rules: Rules, cards: CardSet | list[Card], wild: int | None) -> list[Card]:
    """The cards as rule parts see them, with the wild card at its declared value."""
    if wild is None or rules.declarations is None:
        return list(cards)
    matta = rules.declarations.wild_card
    return [standing_for(card, wild) if card == matta else card for card in cards]
