"""A round as it is written: read into cards and moves, but not yet played."""

from dataclasses import dataclass, field

from scopa import CardSet, Choice, Move, RoundState
from scopa.records._record import RecordError, RecordReason


@dataclass(frozen=True, slots=True)
class WrittenPlay:
    line: int
    move: Move
    lays: bool  # Whether the word "lay" came before it.


@dataclass(frozen=True, slots=True)
class WrittenCards:
    line: int
    cards: CardSet


@dataclass(frozen=True, slots=True)
class WrittenHand(WrittenCards):
    seat: int | None  # Unless it is simply that of the seat to play.
    plays_made: int


@dataclass(frozen=True, slots=True)
class WrittenChoice:
    line: int
    choice: Choice
    plays_made: int


@dataclass
class WrittenRound:
    number: int
    table: WrittenCards
    position: RoundState | None = None  # Where it starts, unless that is a deal.
    plays: list[WrittenPlay] = field(default_factory=list)
    declared: list[WrittenCards] = field(default_factory=list)
    chosen: list[WrittenChoice] = field(default_factory=list)
    cut: WrittenCards | None = None
    hands: list[WrittenHand] = field(default_factory=list)

    @property
    def first_place(self) -> int:
        """How many cards had been played before its first."""
        return 0 if self.position is None else self.position.plays_made

    @property
    def plays_made(self) -> int:
        return self.first_place + len(self.plays)

    @property
    def ends_with_a_hand(self) -> bool:
        return bool(self.hands) and self.hands[-1].seat is None

    def fault(self, message: str, line: int, reason: RecordReason) -> RecordError:
        return RecordError(message, line, reason, self.number)
