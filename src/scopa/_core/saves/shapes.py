"""The shape in which each state is saved. `formats` says which fields may be left out."""

from dataclasses import dataclass, fields
from typing import Any, NewType

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import Choice
from scopa._core.game.deal import deal, shuffled_deck
from scopa._core.game.ending import conceded_to
from scopa._core.game.following import was_dealt
from scopa._core.game.log import Declaration, Play
from scopa._core.game.match import all_rounds, totals_before
from scopa._core.game.rewind import deck_as_seen, rewind, stock_in_order
from scopa._core.game.sheet import RoundScore
from scopa._core.game.state import Deck, MatchState, Public, RoundState, View, most_earlier_rounds
from scopa._core.plugins.protocols import Category
from scopa._core.rules.rules import Rules
from scopa._core.saves.codec import UNKNOWN_CARD
from scopa._core.saves.limits import check_rounds

CardsInOrder = NewType("CardsInOrder", str)
Seed = NewType("Seed", str)  # As text, because JavaScript would round the number.


@dataclass(frozen=True)
class SavedStanding:
    totals: tuple[int, ...]
    scores: tuple[tuple[Category, ...], ...]


@dataclass(frozen=True)
class SavedChoice:
    seat: int
    choice: Choice
    plays_made: int


@dataclass(frozen=True)
class SavedOpening:
    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    declarations: tuple[Declaration, ...]


@dataclass(frozen=True)
class SavedPosition:
    turn: int
    hands: tuple[CardSet, ...]
    table: CardSet
    stock: CardsInOrder
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    declarations: tuple[Declaration, ...]
    move_count: int
    unknown: CardSet


@dataclass(frozen=True)
class _Played(SavedPosition):
    dealer: int
    start: SavedPosition
    history: tuple[Play, ...]
    chosen: tuple[SavedChoice, ...]
    deck: CardsInOrder | None  # Unless the start, or the match's seed, says how it was dealt.
    told: CardSet


@dataclass(frozen=True)
class SavedRound(_Played):
    rules: Rules
    standing: SavedStanding | None


@dataclass(frozen=True)
class SavedMatchRound(_Played):
    pass


@dataclass(frozen=True)
class SavedMatch:
    totals: tuple[int, ...]
    winner: int | None
    seed: Seed | None  # A followed match has none.
    starting_totals: tuple[int, ...]
    rounds: tuple[SavedMatchRound, ...]
    rules: Rules
    first_dealer: int | None  # Unless it is the last seat.
    from_position: bool  # Whether the first round was set up, and not dealt.
    conceded: int | None
    conceded_to: int | None  # Unless it is the best placed side.
    claimed: int | None


@dataclass(frozen=True)
class SavedView:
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
    start: SavedOpening
    history: tuple[Play, ...]
    rules: Rules
    conceded: int | None
    conceded_to: int | None  # Unless it is the best placed side.
    claimed: int | None
    standing: SavedStanding | None
    chosen: tuple[SavedChoice, ...]
    cut: Card | None
    round_index: int | None  # Only where the count of moves does not show it.


@dataclass(frozen=True)
class SavedScore:
    points: tuple[int, ...]
    outright_winner: int | None
    categories: tuple[Category, ...]
    rules: Rules


def _copy(cls: Any, source: object, **given: Any) -> Any:
    """A shape, with each field that is not given taken from the source's of the same name."""
    copied = {f.name: getattr(source, f.name) for f in fields(cls) if f.name not in given}
    return cls(**copied, **given)


def _in_order(deck: Deck) -> str:
    return " ".join(UNKNOWN_CARD if card is None else str(card) for card in deck)


def saved_position(state: RoundState, cls: type = SavedPosition, **given: Any) -> Any:
    stock = stock_in_order(state) if state.stock else ()
    return _copy(cls, state, stock=_in_order(stock), **given)


def _saved_standing(state: Public) -> SavedStanding | None:
    if state._standing is None:
        return None
    scores = tuple(score.categories for score in state._standing.scores)
    return SavedStanding(state._standing.totals, scores)


def saved_choices(state: Public) -> tuple[SavedChoice, ...]:
    return tuple(_copy(SavedChoice, made) for made in state.chosen)


def _saved_play(
    cls: type, state: RoundState, start: RoundState, has_deck: bool, **given: Any
) -> Any:
    return saved_position(
        state,
        cls,
        start=saved_position(start),
        chosen=saved_choices(state),
        deck=_in_order(deck_as_seen(start)) if has_deck else None,
        told=state._hidden.told,
        **given,
    )


def saved_round(state: RoundState) -> Any:
    start = rewind(state)
    has_deck = start.phase == "cut" and bool(start.unknown)  # That position lacks the table.
    return _saved_play(SavedRound, state, start, has_deck, standing=_saved_standing(state))


def _saved_match_round(played: RoundState, seed: int | None, number: int) -> Any:
    rules, start = played.rules, rewind(played)
    has_deck = number > 0 or was_dealt(played)
    if has_deck and seed is not None and not start.unknown:
        by_seed = deal(rules, shuffled_deck(rules, seed, number), played.dealer)
        has_deck = deck_as_seen(start) != deck_as_seen(by_seed)
    return _saved_play(SavedMatchRound, played, start, has_deck)


def saved_match(match: MatchState) -> Any:
    rounds = all_rounds(match)
    check_rounds(len(rounds), len(match.rules.scoring), "$.data.rounds")
    dealer = rounds[0].dealer
    return _copy(
        SavedMatch,
        match,
        seed=None if match._seed is None else str(match._seed),
        from_position=not was_dealt(rounds[0]),
        starting_totals=totals_before(match),
        rounds=tuple(_saved_match_round(r, match._seed, n) for n, r in enumerate(rounds)),
        first_dealer=None if dealer == match.rules.players - 1 else dealer,
        conceded_to=conceded_to(match),
    )


def saved_view(view: View) -> Any:
    return _copy(
        SavedView,
        view,
        start=_copy(SavedOpening, view._opening),
        chosen=saved_choices(view),
        standing=_saved_standing(view),
        conceded_to=conceded_to(view),
        round_index=None if view.round_index == most_earlier_rounds(view) else view.round_index,
    )


def saved_score(score: RoundScore) -> Any:
    return _copy(SavedScore, score)
