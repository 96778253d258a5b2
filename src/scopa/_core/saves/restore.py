"""From shapes back to states. Each history is played again and must lead to what was saved."""

import re
from collections import deque
from dataclasses import fields
from random import Random
from typing import Any, TypeVar

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet, union
from scopa._core.cards.choice import CLAIM, TABLE
from scopa._core.checks import require_int, require_ints, require_list
from scopa._core.errors import LoadError, ScopaError
from scopa._core.game.ending import after_claim, after_concession, as_stored, concede, conceded_to
from scopa._core.game.events import Captured, Chosen, Dealt, Event, RoundScored
from scopa._core.game.frozen import evolve
from scopa._core.game.match import apply, new_match, next_round, open_totals, round_of
from scopa._core.game.past import State, rewind, rewind_plays
from scopa._core.game.piles import disjoint_union
from scopa._core.game.score import match_winner, tally
from scopa._core.game.state import (
    MatchState,
    Opening,
    RoundState,
    Standing,
    View,
    cut_answer,
    is_at_the_cut,
    most_earlier_rounds,
    plays_made,
)
from scopa._core.game.view import observe, sample_state
from scopa._core.input.positions import position
from scopa._core.rules.rules import Rules, needs_facts, offers_of, schedule_of
from scopa._core.saves.codec import agree, blaming, read_cards
from scopa._core.saves.limits import check_rounds
from scopa._core.saves.scores import checked_score
from scopa._core.saves.shapes import (
    SavedMatch,
    SavedMatchRound,
    SavedPosition,
    SavedRound,
    SavedStanding,
    SavedView,
    saved_position,
)

Game = TypeVar("Game", MatchState, View)

_POSITION = tuple(field.name for field in fields(SavedPosition))


def restore_round(saved: SavedRound, path: str) -> RoundState:
    with blaming(f"{path}.dealer"):
        require_int(saved.dealer, "dealer", 0, saved.rules.players - 1)
    start = _position(saved.rules, saved.dealer, saved.start, f"{path}.start")
    standing = _standing(saved.rules, saved.standing, f"{path}.standing")
    state = _follow(evolve(start, _standing=standing), saved, path)
    _agree_on_position(saved, state, path, "the history")
    return state


def restore_match(saved: SavedMatch, path: str) -> MatchState:
    if not re.fullmatch(r"-?[0-9]{1,155}", saved.seed) or int(saved.seed).bit_length() > 512:
        raise LoadError("expected a whole number of up to 512 bits, as text", f"{path}.seed")
    if not saved.rounds:
        raise LoadError("a match has at least one round", f"{path}.rounds")
    rules = saved.rules
    check_rounds(len(saved.rounds), len(rules.scoring), f"{path}.rounds")
    with blaming(f"{path}.starting_totals"):
        open_totals(rules, saved.starting_totals)
    with blaming(f"{path}.first_dealer"):
        require_int(saved.first_dealer or 0, "first_dealer", 0, rules.players - 1)
    match = None
    for number, played in enumerate(saved.rounds):
        where = f"{path}.rounds[{number}]"
        match = _play_round(_deal(saved, match, played, where), played, where)
    assert match is not None
    if saved.claimed is not None:
        with blaming(f"{path}.claimed"):
            match = apply(match, CLAIM)
    elif saved.conceded is not None:
        with blaming(f"{path}.conceded"):
            match = concede(match, saved.conceded, to=saved.conceded_to)
    match = _with_saved_result(saved, match)
    _agree_on_concession(saved, match, path)
    agree(saved, match, ("totals", "winner", "conceded", "claimed"), path, "the rounds")
    return match


def _deal(
    saved: SavedMatch, so_far: MatchState | None, played: SavedMatchRound, path: str
) -> MatchState:
    deck = None if played.deck is None else read_cards(played.deck, f"{path}.deck")
    with blaming(path):
        if so_far is not None:
            return next_round(so_far, deck=deck)
        seed, totals = int(saved.seed), saved.starting_totals
        return new_match(
            saved.rules, seed=seed, totals=totals, dealer=saved.first_dealer, deck=deck
        )


def _play_round(match: MatchState, played: SavedMatchRound, path: str) -> MatchState:
    agree(played, match.round, ("dealer",), path, "the rules")
    source = "the seed" if played.deck is None else "the deck"
    _agree_on_position(played.start, match.round, f"{path}.start", source)
    match = _follow(match, played, path)
    _agree_on_position(played, match.round, path, "the history")
    return match


def restore_view(saved: SavedView, path: str) -> View:
    """A view is valid if some state gives it: draw one, check it, and observe it."""
    _check_view_fields(saved, path)
    rules, given = saved.rules, dict(vars(saved))
    opening = Opening(**vars(given.pop("start")))
    del given["conceded_to"]
    standing = _standing(rules, given.pop("standing"), f"{path}.standing")
    chosen = tuple(Chosen(**vars(made)) for made in given.pop("chosen"))
    view = View(**given, sweeps=(), chosen=chosen, _opening=opening, _standing=standing)
    with blaming(path):
        drawn = sample_state(view, Random(0))
        _position(rules, view.dealer, saved_position(drawn), path)
    if cut_answer(view) is not None:
        _check_cut(drawn, path)
    start = _position(rules, view.dealer, saved_position(rewind(drawn)), f"{path}.start")
    state = _follow(evolve(start, _standing=standing), saved, path)
    with blaming(path):
        seen = _with_saved_result(saved, _within_match(observe(state, view.seat), saved, path))
    seen = evolve(seen, round_index=_round_index(seen, given.pop("round_index"), path))
    agree(saved, seen, given, path, "the other fields")
    _agree_on_concession(saved, seen, path)
    return seen


def _round_index(view: View, saved: int | None, path: str) -> int:
    most = most_earlier_rounds(view)
    if saved is None:
        return most
    if not (offers_of(view.rules).any and 0 < saved < most):
        raise LoadError("this contradicts the count of moves", f"{path}.round_index")
    return saved


def _check_cut(drawn: RoundState, path: str) -> None:
    """Enough for the round to be wound back to its cut."""
    rules, start = drawn.rules, rewind_plays(drawn)
    _position(rules, drawn.dealer, saved_position(start), f"{path}.start")
    if not offers_of(rules).cut or is_at_the_cut(start) or plays_made(start):
        raise LoadError("this round did not begin with a cut", f"{path}.chosen[0]")
    tabled = cut_answer(drawn) == TABLE
    place = union([start.table, *start.piles]) if tabled else start.hands[start.turn]
    if drawn.cut not in place:
        raise LoadError("this contradicts the answer to the cut", f"{path}.cut")


def _with_saved_result(saved: SavedMatch | SavedView, game: Game) -> Game:
    ended_early = game.claimed is not None or game.conceded is not None
    return as_stored(game) if ended_early and saved.winner != game.winner else game


def _agree_on_concession(saved: SavedMatch | SavedView, game: MatchState | View, path: str) -> None:
    if saved.conceded_to != conceded_to(game):
        problem = "this is only for a concession to another side than the best placed"
        raise LoadError(problem, f"{path}.conceded_to")


def _check_view_fields(saved: SavedView, path: str) -> None:
    """Enough for a state to be drawn from it."""
    rules = saved.rules
    with blaming(f"{path}.seat"):
        rules.side_of(saved.seat or 0)
    with blaming(f"{path}.totals"):
        if saved.totals is not None:
            require_ints(saved.totals, "totals", rules.sides)
            if any(saved.hand_sizes):
                open_totals(rules, saved.totals)
    with blaming(f"{path}.conceded"):
        require_int(saved.conceded or 0, "conceded", 0, rules.sides - 1)
    with blaming(f"{path}.face_up"):
        require_list(saved.face_up, "face_up", rules.players)
    with blaming(f"{path}.hand_sizes"):
        for size in require_list(saved.hand_sizes, "hand_sizes", rules.players, each="seat"):
            require_int(size, "each size", 0)
    if saved.stock_size not in schedule_of(rules).current:
        raise LoadError("no deal of these rules leaves such a stock", f"{path}.stock_size")
    if len(saved.history) > 40:
        raise LoadError("a round has at most 40 plays", f"{path}.history")
    for index, entry in enumerate(saved.history):
        with blaming(f"{path}.history[{index}].seat"):
            rules.side_of(entry.seat)


def _within_match(view: View, saved: SavedView, path: str) -> View:
    """Add the saved totals and concession to a lone round's view, and work out the winner."""
    rules, totals = view.rules, saved.totals
    if totals is None:
        return view
    if needs_facts(rules):
        if view._standing is None:
            raise LoadError("this field is missing", f"{path}.standing")
        gained = tally(view).points if view.is_over else (0,) * rules.sides
        if totals != tuple(map(sum, zip(view._standing.totals, gained, strict=True))):
            raise LoadError("this contradicts the standing", f"{path}.totals")
    winner = match_winner(view, tally(view), totals) if view.is_over else None
    if saved.claimed is not None and offers_of(rules).claim and _is_in_play(view):
        return after_claim(evolve(view, totals=totals))
    if winner is None and saved.conceded is not None:
        return after_concession(evolve(view, totals=totals), saved.conceded, saved.conceded_to)
    return evolve(view, totals=totals, winner=winner)


def _is_in_play(view: View) -> bool:
    return not view.is_over and not is_at_the_cut(view)


def _standing(rules: Rules, saved: SavedStanding | None, path: str) -> Standing | None:
    if saved is None:
        return None
    if not needs_facts(rules):
        raise LoadError("no part of these rules asks for the facts of the game", path)
    with blaming(f"{path}.totals"):
        totals = require_ints(saved.totals, "totals", rules.sides)
    scores = (checked_score(rules, s, f"{path}.scores[{i}]") for i, s in enumerate(saved.scores))
    return Standing(totals, tuple(scores))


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


def _position(rules: Rules, dealer: int, saved: SavedPosition, path: str) -> RoundState:
    given: dict[str, Any] = {name: getattr(saved, name) for name in _POSITION}
    given["stock"] = read_cards(saved.stock, f"{path}.stock")
    try:
        move_count = require_int(given.pop("move_count"), "move_count", 0)
        return evolve(position(rules, dealer=dealer, **given), move_count=move_count)
    except ScopaError as error:
        if error.facts.get("places") == ():  # A save has no `rest` to suggest.
            raise LoadError(f"{error.facts['cards']} must be somewhere", path) from error
        field = (error.field or "").partition(".")[0]
        is_saved = field.partition("[")[0] in _POSITION
        raise LoadError(str(error), f"{path}.{field}" if is_saved else path) from error


def _follow(state: State, saved: SavedRound | SavedMatchRound | SavedView, path: str) -> State:
    """Make the saved plays and choices, each choice before the play that its count says."""
    plays, made = deque(enumerate(saved.history)), deque(enumerate(saved.chosen))
    while plays or made:
        if made and (not plays or made[0][1].plays_made <= plays_made(round_of(state))):
            index, entry = made.popleft()
            with blaming(f"{path}.chosen[{index}]"):
                if entry.choice == CLAIM or entry.plays_made != plays_made(round_of(state)):
                    raise ScopaError("this choice does not fit the history")
                state = apply(state, entry.choice, seat=entry.seat)
        else:
            index, play = plays.popleft()
            with blaming(f"{path}.history[{index}]"):
                state = apply(state, play.move, seat=play.seat)
    return state


def _agree_on_position(saved: SavedPosition, state: RoundState, path: str, source: str) -> None:
    actual = saved_position(state)
    if any(getattr(saved, name) != getattr(actual, name) for name in _POSITION):
        # An impossible position, such as one with a card twice, has a plainer cause to report.
        checked = saved_position(_position(state.rules, state.dealer, saved, path))
        agree(checked, actual, _POSITION, path, source)
