"""From records back to states. Each history is played again and must lead to what was saved."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from itertools import islice
from random import Random
from typing import Any

from scopa._cards import DECK, EMPTY, Card, CardSet, Suit
from scopa._checks import require_int, require_ints, require_list
from scopa._errors import LoadError, ScopaError
from scopa._game import (
    Captured,
    Dealt,
    Event,
    MatchState,
    Play,
    RoundScore,
    RoundScored,
    RoundState,
    State,
    View,
    apply,
    by_index,
    count,
    disjoint_union,
    new_match,
    next_round,
    observe,
    open_totals,
    position,
    rewind,
    sample_state,
)
from scopa._json.codec import blaming, read_cards
from scopa._json.records import (
    MatchRecord,
    PlayedRecord,
    PositionRecord,
    RoundRecord,
    ScoreRecord,
    ViewRecord,
    position_record,
)
from scopa._plugins import Category, ScoringRule, side_or_none
from scopa._rules import Rules
from scopa.parts import _BUILT_IN

_POSITION = tuple(field.name for field in fields(PositionRecord))
_FIELD_NAMED = re.compile(rf"\b({'|'.join(_POSITION)})\b(\[\d+\])?")


def restore_round(record: RoundRecord, path: str) -> RoundState:
    with blaming(f"{path}.dealer"):
        require_int(record.dealer, "dealer", 0, record.rules.players - 1)
    start = _position(record.rules, record.dealer, record.start, f"{path}.start")
    state = _follow(start, record.history, path)
    _agree_on_position(record, state, path, "the history")
    return state


def restore_match(record: MatchRecord, path: str) -> MatchState:
    if not re.fullmatch(r"-?[0-9]{1,155}", record.seed) or int(record.seed).bit_length() > 512:
        raise LoadError("expected a whole number of up to 512 bits, as text", f"{path}.seed")
    if not record.rounds:
        raise LoadError("a match has at least one round", f"{path}.rounds")
    with blaming(f"{path}.starting_totals"):
        match = new_match(record.rules, seed=int(record.seed), totals=record.starting_totals)
    for number, played in enumerate(record.rounds):
        match = _continue(match, number, played, f"{path}.rounds[{number}]")
    _agree(record, match, ("totals", "winner"), path, "the rounds")
    return match


def _continue(match: MatchState, number: int, played: PlayedRecord, path: str) -> MatchState:
    with blaming(path):
        match = next_round(match) if number else match
    _agree(played, match.round, ("dealer",), path, "the rules")
    _agree_on_position(played.start, match.round, f"{path}.start", "the seed")
    match = _follow(match, played.history, path)
    _agree_on_position(played, match.round, path, "the history")
    return match


def restore_view(record: ViewRecord, path: str) -> View:
    """A view is valid if some state gives it: draw one, check it, and observe it."""
    rules, given = record.rules, dict(vars(record))
    del given["winner"]
    view = View(_opening=given.pop("start"), **given)
    with blaming(f"{path}.seat"):
        if view.seat is not None:
            rules.side_of(view.seat)
    with blaming(f"{path}.totals"):
        if view.totals is not None:
            require_ints(view.totals, "totals", rules.sides)
            if any(view.hand_sizes):
                open_totals(rules, view.totals)
    with blaming(f"{path}.face_up"):
        require_list(view.face_up, "face_up", rules.players)
    with blaming(f"{path}.hand_sizes"):
        require_ints(view.hand_sizes, "hand_sizes", rules.players, 0)
    if len(view.history) > 40:
        raise LoadError("a round has at most 40 plays", f"{path}.history")
    for index, entry in enumerate(view.history):
        with blaming(f"{path}.history[{index}].seat"):
            rules.side_of(entry.seat)
    with blaming(path):
        drawn = sample_state(view, Random(0))
        _position(rules, view.dealer, position_record(drawn), path)
    start = _position(rules, view.dealer, position_record(rewind(drawn)), f"{path}.start")
    seen = replace(observe(_follow(start, view.history, path), view.seat), totals=view.totals)
    with blaming(path):
        _agree(record, seen, [*given, "winner"], path, "the other fields")
    return seen


def check_event(event: Event, path: str) -> None:
    """An event has no rules to be played by, so it can only be checked against itself."""
    for field in vars(event).keys() & {"seat", "side", "dealer"}:
        with blaming(f"{path}.{field}"):
            require_int(getattr(event, field), field, 0, 5)
    with blaming(path):
        match event:
            case Dealt():
                disjoint_union({"hand": event.hand, "table": event.table})
            case Captured(card=Card() as card):
                disjoint_union({"card": CardSet([card]), "cards": event.cards})
            case RoundScored(totals=tuple() as totals):
                require_list(totals, "totals", event.score.rules.sides)


def restore_score(record: ScoreRecord, path: str) -> RoundScore:
    rules, sides = record.rules, record.rules.sides
    with blaming(path):
        blank = count(rules, (EMPTY,) * sides, (0,) * sides, (0,) * sides).categories
    if [c.name for c in record.categories] != [c.name for c in blank]:
        raise LoadError("these are not the categories of the rules", f"{path}.categories")
    parts = {part.name: part for part in rules.scoring}
    for index, category in enumerate(record.categories):
        where, part = f"{path}.categories[{index}]", parts.get(category.name)
        with blaming(where):
            require_list(category.points, "points", sides)
            side_or_none(category.outright_winner, sides)
            for name in ("counts", "cards"):
                require_list(getattr(category, name) or range(sides), name, sides)
            if part is None or type(part) in _BUILT_IN:
                names = [field.name for field in fields(Category)]
                _agree(category, _recount(part, category), names, where, "what was counted")
    score = RoundScore(rules=rules, categories=record.categories)
    _agree(record, score, ("points", "outright_winner"), path, "the categories")
    return score


def _recount(part: ScoringRule | None, category: Category) -> object:
    """Score a built-in category again, from piles that hold just what it says was counted."""
    sides = len(category.points)
    if part is None:
        return Category(
            name=category.name, points=require_ints(category.points, "points", sides, 0)
        )
    counts, piles = require_ints(category.counts, "counts", sides, 0), category.cards
    disjoint_union(by_index("cards", piles))
    if not piles:
        coins_first = iter(sorted(DECK, key=lambda card: card.suit is not Suit.COINS))
        piles = tuple(CardSet(islice(coins_first, size)) for size in counts)
    return part.score(piles, counts)


def _position(rules: Rules, dealer: int, record: PositionRecord, path: str) -> RoundState:
    given: dict[str, Any] = {name: getattr(record, name) for name in _POSITION}
    given["stock"] = read_cards(record.stock, f"{path}.stock")
    try:
        move_count = require_int(given.pop("move_count"), "move_count", 0)
        return replace(position(rules, dealer=dealer, **given), move_count=move_count)
    except ScopaError as error:
        message = str(error).partition(": try rest=")[0]
        field = _FIELD_NAMED.search(message)
        raise LoadError(message, f"{path}.{field[0]}" if field else path) from error


def _follow(state: State, history: Sequence[Play], path: str) -> State:
    for index, entry in enumerate(history):
        with blaming(f"{path}.history[{index}]"):
            state = apply(state, entry.move, seat=entry.seat)
    return state


def _agree_on_position(saved: PositionRecord, state: RoundState, path: str, source: str) -> None:
    actual = position_record(state)
    if any(getattr(saved, name) != getattr(actual, name) for name in _POSITION):
        # An impossible position, such as one with a card twice, has a plainer cause to report.
        checked = position_record(_position(state.rules, state.dealer, saved, path))
        _agree(checked, actual, _POSITION, path, source)


def _agree(saved: object, actual: object, names: Iterable[str], path: str, source: str) -> None:
    for name in names:
        if getattr(saved, name) != getattr(actual, name):
            raise LoadError(f"this contradicts {source}", f"{path}.{name}")
