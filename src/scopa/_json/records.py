"""Format 1: the shape in which each state is saved. schema.json describes the same shapes."""

from dataclasses import dataclass, fields
from typing import Any

from scopa._cards import CardSet
from scopa._game import (
    Declaration,
    MatchState,
    Opening,
    Play,
    RoundScore,
    RoundState,
    View,
    all_rounds,
    rewind,
    starting_totals,
)
from scopa._plugins import Category
from scopa._rules import Rules


@dataclass(frozen=True)
class PositionRecord:
    turn: int
    hands: tuple[CardSet, ...]
    table: CardSet
    stock: str
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    declarations: tuple[Declaration, ...]
    move_count: int


@dataclass(frozen=True)
class PlayedRecord(PositionRecord):
    dealer: int
    start: PositionRecord
    history: tuple[Play, ...]


@dataclass(frozen=True)
class RoundRecord(PlayedRecord):
    rules: Rules


@dataclass(frozen=True)
class MatchRecord:
    totals: tuple[int, ...]
    winner: int | None
    seed: str
    starting_totals: tuple[int, ...]
    rounds: tuple[PlayedRecord, ...]
    rules: Rules


@dataclass(frozen=True)
class ViewRecord:
    seat: int | None
    turn: int
    hand: CardSet
    face_up: tuple[CardSet, ...]
    hand_sizes: tuple[int, ...]
    table: CardSet
    stock_size: int
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    declarations: tuple[Declaration, ...]
    move_count: int
    totals: tuple[int, ...] | None
    winner: int | None
    dealer: int
    start: Opening
    history: tuple[Play, ...]
    rules: Rules


@dataclass(frozen=True)
class ScoreRecord:
    points: tuple[int, ...]
    outright_winner: int | None
    categories: tuple[Category, ...]
    rules: Rules


def _record(cls: Any, source: object, **given: Any) -> Any:
    copied = {f.name: getattr(source, f.name) for f in fields(cls) if f.name not in given}
    return cls(**copied, **given)


def position_record(state: RoundState, cls: type = PositionRecord, **given: Any) -> Any:
    return _record(cls, state, stock=" ".join(map(str, state.stock)), **given)


def round_record(state: RoundState, cls: type = RoundRecord) -> Any:
    return position_record(state, cls, start=position_record(rewind(state)))


def match_record(match: MatchState) -> Any:
    return _record(
        MatchRecord,
        match,
        seed=str(match._seed),
        starting_totals=starting_totals(match),
        rounds=tuple(round_record(played, PlayedRecord) for played in all_rounds(match)),
    )


def view_record(view: View) -> Any:
    return _record(ViewRecord, view, start=view._opening)


def score_record(score: RoundScore) -> Any:
    return _record(ScoreRecord, score)
