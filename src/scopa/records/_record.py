"""What reading gives: a record, or an error that says where and why there is none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from scopa import CardSet, MatchState, Move, RoundState, Rules, ScopaError, View, tally
from scopa._core.checks import not_constructed_by_users
from scopa._core.errors import Reason
from scopa._core.game import round_of
from scopa._core.words import printable
from scopa.records._tag_names import is_setup_tag
from scopa.records._values import VALUES_TAG, read_values

Key = TypeVar("Key")
RecordReason: TypeAlias = (
    Reason
    | Literal["syntax", "tag", "table", "hand", "declaration", "cut", "ambiguous", "short", "limit"]
)


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Record:
    """One game, read from text.

    Attributes:
        tags: Every tag's text, by name, in the order written. Looking one up ignores case.
        comments: The comments, by the number of plays that come before them in the record.
        game: The round or the match, for `scopa.replay`, `bots.review` and the like. If its last
            round stops early, it is a followed game, in which some cards are `unknown`.
        view: The view of a seat whose present hand the record gives, or else `None`. Of several,
            it is that of the seat to play, or else the last.

    Examples:
        >>> from scopa import records
        >>> (record,) = records.read('[Rules "scopa"] \\n Table: AD 5S QH KS \\n Hand: 6H 4D 2C')
        >>> print(*scopa.legal_moves(record.view))
        2C 4D 6HxAD+5S
    """

    tags: Mapping[str, str]
    comments: Mapping[int, str]
    game: RoundState | MatchState
    view: View | None

    @property
    def rules(self) -> Rules:
        """The variant, with any house rules."""
        return self.game.rules

    @property
    def free_tags(self) -> dict[str, str]:
        """The tags that do not set the game up. `write` takes them with any other game."""
        return {name: text for name, text in self.tags.items() if not is_setup_tag(name)}

    @property
    def values(self) -> dict[Move, tuple[float, float]]:
        """In a [valued position](../records.md#valued-positions), each move's value and error.

        It is empty for any other record. A tag that does not fit the position raises `ScopaError`.
        """
        return read_values(self.tags[VALUES_TAG], self.view) if VALUES_TAG in self.tags else {}

    @property
    def unknown(self) -> CardSet:
        """The cards that the record never shows. There are none if every round is finished."""
        return round_of(self.game).unknown

    @property
    def rounds(self) -> tuple[RoundState, ...]:
        """The finished rounds."""
        if isinstance(self.game, MatchState):
            return self.game.rounds
        return (self.game,) if self.game.is_over else ()

    @property
    def totals(self) -> tuple[int, ...]:
        """By side, the points of the finished rounds, added to any starting totals."""
        if isinstance(self.game, MatchState):
            return self.game.totals
        return tally(self.game).points if self.game.is_over else (0,) * self.rules.sides


class RecordError(ScopaError):
    """Text is not a record, or it tells of a game that cannot have been played.

    Attributes:
        line: The line at fault, counted from 1 at the start of the text.
        round: The round, counted from 1 within its game, or `None` outside any round.
        reason: For an impossible play, one of `IllegalMoveError`'s reasons or `"ambiguous"`.
            Otherwise `"syntax"`, `"tag"`, `"table"`, `"hand"`, `"declaration"`, `"cut"`,
            `"limit"`, or `"short"` for a round that lacks plays and is not the last.
        facts: It has `part`, the class's name, if a rule part of your own was not given.

    Examples:
        >>> from scopa import records
        >>> try:
        ...     next(records.read('[Rules "scopa"] \\n Table: AD 5S QH KS \\n 4D 6HxQH'))
        ... except records.RecordError as error:
        ...     print(error.line, error.round, error.reason)
        3 1 invalid-capture
    """

    def __init__(
        self, message: str, line: int, reason: RecordReason, round: int | None = None, **facts: Any
    ) -> None:
        super().__init__(message, line, reason, round, **facts)
        self.line, self.reason, self.round = line, reason, round

    def __str__(self) -> str:
        in_round = "" if self.round is None else f", round {self.round}"
        return f"line {self.line}{in_round}: {printable(self.args[0])}"


RecordError.__module__ = "scopa.records"  # Tracebacks should show the name that users import.


class FrozenTexts(Mapping[Key, str]):
    """A mapping to text that cannot change, and so can be hashed."""

    def __init__(self, texts: Mapping[Key, str]) -> None:
        self._texts = dict(texts)

    def __getitem__(self, key: Key) -> str:
        return self._texts[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def __hash__(self) -> int:
        return hash(frozenset(self._texts.items()))

    def __repr__(self) -> str:
        return repr(self._texts)


class Tags(FrozenTexts[str]):
    """Tags by name, in any case."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        super().__init__(texts)
        self._spellings = {name.casefold(): name for name in texts}

    def __getitem__(self, key: str) -> str:
        return self._texts[self._spellings.get(str(key).casefold(), key)]
