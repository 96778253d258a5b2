"""Find positions to ask about: those in which one idea is clearly best."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import scopa
from scopa import Move, View, bots
from scopa._cli.files import seat_in
from scopa.records import Record

_LEVEL, _CLEAR, _ERRORS = 0.1, 0.4, 2  # A gap that is as nothing, and a clear one, in points.

THEMES = {
    "sweeps": {"sweeps"},
    "safety": {"no-sweep", "fewer-sweeps", "eleven", "counted", "safe-lead", "safe-card"},
    "points": {"secures", "wins-cards", "banks", "keeps", "shields", "earns"},
    "planning": {"prepares", "last-capture", "shuts-out"},
    "pairing": {"unpairs", "keeps-unpaired", "pairs-again", "keeps-paired"},
    "sevens": {"seven-by-sum", "seven-waits"},
    "partner": {"answers", "long-rank"},
    "anchor": {"anchor", "whirlwind"},
}


class Question(NamedTuple):
    view: View
    hints: tuple[bots.Hint, ...]
    right: set[Move]
    played: Move | None = None  # In the player's own game.

    def is_about(self, theme: str) -> bool:
        return any(
            r["kind"] in THEMES[theme] for r in json.loads(self.hints[0].to_json())["reasons"]
        )


def from_records(games: Iterable[Record], seat: int | None) -> Iterator[Question]:
    """A valued position is one question. A game gives one for each of the seat's marked plays."""
    for record in games:
        if record.view is not None and record.values:
            if right := _clearly_best(record.values):
                yield Question(record.view, bots.hints(record), right)
            continue
        for decision in bots.review(record, seat_in(record.tags) if seat is None else seat):
            if decision.mark is None or scopa.choices(decision.view):
                continue
            right = _clearly_best({h.move: (h.worth, h.gap_error) for h in decision.hints})
            if right and decision.played not in right:
                yield Question(decision.view, decision.hints, right, decision.played)


def _clearly_best(values: Mapping[Move, tuple[float, float]]) -> set[Move]:
    """The best move and its equals in other suits, if all the rest are clearly worse."""
    best = max(values, key=lambda move: values[move][0])
    gaps = {move: values[best][0] - value for move, (value, _) in values.items()}
    right = {move for move in values if gaps[move] < _LEVEL and _ranks(move) == _ranks(best)}
    wrong = values.keys() - right
    is_clear = all(gaps[move] >= max(_CLEAR, _ERRORS * values[move][1]) for move in wrong)
    return right if wrong and is_clear else set()


def _ranks(move: Move) -> list[int]:
    return [card.rank for card in (move.card, *move.captures)]
