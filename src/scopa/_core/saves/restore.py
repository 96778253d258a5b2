"""From shapes back to states. Each history is played again and must lead to what was saved."""

import re
from collections import deque
from dataclasses import fields
from types import SimpleNamespace
from typing import Any, Literal, TypeVar

from scopa._core.cards.card import DECK, Card
from scopa._core.cards.cardset import CardSet, as_sequence, union
from scopa._core.cards.choice import CLAIM, KEEP, TABLE
from scopa._core.checks import require_int, require_ints, require_list
from scopa._core.errors import LoadError, ScopaError
from scopa._core.game.actions import apply
from scopa._core.game.deal import (
    deal,
    deal_as_seen,
    in_playing_order,
    join_deck,
    require_deck,
    resolve_dealer,
    shuffled_deck,
    split_deck,
)
from scopa._core.game.ending import after_claim, after_concession, as_stored, concede, conceded_to
from scopa._core.game.events import Captured, Dealt, Event, RoundScored
from scopa._core.game.following import require_table, with_told
from scopa._core.game.frozen import evolve
from scopa._core.game.log import Opening
from scopa._core.game.match import next_dealer, open_totals, start_match, with_round
from scopa._core.game.piles import disjoint_union
from scopa._core.game.score import match_winner, tally
from scopa._core.game.state import (
    Deck,
    Hidden,
    MatchState,
    RoundState,
    Standing,
    State,
    View,
    most_earlier_rounds,
    round_of,
    stock_size,
    winner_at_the_deal,
)
from scopa._core.game.view import observe
from scopa._core.input.positions import checked_start, position
from scopa._core.rules.rules import Rules, needs_facts, offers_of, schedule_of
from scopa._core.saves.codec import agree, blaming, read_deck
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
    saved_view,
)

Game = TypeVar("Game", MatchState, View)

_POSITION = tuple(field.name for field in fields(SavedPosition))


def restore_round(saved: SavedRound, path: str) -> RoundState:
    with blaming(f"{path}.dealer"):
        require_int(saved.dealer, "dealer", 0, saved.rules.players - 1)
    if saved.deck is None:
        start = _position(saved.rules, saved.dealer, saved.start, f"{path}.start")
    else:
        with blaming(f"{path}.start.move_count"):
            move_count = require_int(saved.start.move_count, "move_count", 0)
        start = evolve(_dealt(saved.rules, saved, saved.dealer, path), move_count=move_count)
    standing = _standing(saved.rules, saved.standing, f"{path}.standing")
    return _play_round(evolve(start, _standing=standing), saved, path)


def restore_match(saved: SavedMatch, path: str) -> MatchState:
    seed = saved.seed
    if seed is not None and (
        not re.fullmatch(r"-?[0-9]{1,155}", seed) or int(seed).bit_length() > 512
    ):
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
    if saved.conceded_to != conceded_to(match):
        problem = "this is only for a concession to another side than the best placed"
        raise LoadError(problem, f"{path}.conceded_to")
    agree(saved, match, ("totals", "winner", "conceded", "claimed"), path, "the rounds")
    return match


def _deal(
    saved: SavedMatch, so_far: MatchState | None, played: SavedMatchRound, path: str
) -> MatchState:
    rules, seed = saved.rules, None if saved.seed is None else int(saved.seed)
    if so_far is None:
        dealer = resolve_dealer(rules, saved.first_dealer)
    elif so_far.is_over or not so_far.round.is_over:
        raise LoadError("no round can follow the one before this", path)
    else:
        dealer = next_dealer(rules, so_far.round.dealer)
    agree(played, SimpleNamespace(dealer=dealer), ("dealer",), path, "the rules")
    if so_far is None and saved.from_position:
        start = _position(rules, dealer, played.start, f"{path}.start")
    elif played.deck is not None:
        start = _dealt(rules, played, dealer, path)
    elif seed is not None:
        with blaming(path):
            start = deal(
                rules, shuffled_deck(rules, seed, len(so_far.rounds if so_far else ())), dealer
            )
    else:
        raise LoadError("a match with no seed needs this field", f"{path}.deck")
    return with_round(so_far, start) if so_far else start_match(start, saved.starting_totals, seed)


def _dealt(
    rules: Rules, played: SavedRound | SavedMatchRound, dealer: int, path: str
) -> RoundState:
    deck = read_deck(played.deck, f"{path}.deck")
    with blaming(path):
        if not played.start.unknown:
            return deal(rules, require_deck(rules, list(filter(None, deck))), dealer)
        return _as_seen(rules, deck, dealer, min(union(played.start.hands), default=None))


def _as_seen(rules: Rules, deck: Deck, dealer: int, cut: Card | None) -> RoundState:
    require_list(deck, "the deck", len(DECK))
    require_table(rules, split_deck(rules, deck)[0])
    return deal_as_seen(rules, deck, dealer, cut)


def _play_round(game: State, played: SavedRound | SavedMatchRound, path: str) -> State:
    start = round_of(game)
    source = "the seed" if played.deck is None else "the deck"
    _agree_on_position(played.start, start, f"{path}.start", source)
    game = _follow(with_told(game, played.told), played, path)
    _agree_on_position(played, round_of(game), path, "the history")
    return game


def restore_view(saved: SavedView, path: str) -> View:
    """Follow the round with the cards that the view knows, and observe it."""
    _check_view_fields(saved, path)
    standing = _standing(saved.rules, saved.standing, f"{path}.standing")
    move_count = saved.move_count - len(saved.history) - len(saved.chosen)
    with blaming(f"{path}.move_count"):
        require_int(move_count, "the count before this round", 0)
    with blaming(path):
        start = evolve(_first_state(saved, path), _standing=standing, move_count=move_count)
        state = _follow(start, saved, path)
        seen = _with_saved_result(saved, _within_match(observe(state, saved.seat), saved, path))
    seen = evolve(seen, round_index=_round_index(seen, saved.round_index, path))
    agree(
        saved, saved_view(seen), [field.name for field in fields(saved)], path, "the other fields"
    )
    return seen


def _first_state(saved: SavedView, path: str) -> RoundState:
    rules, opening, out = saved.rules, Opening(**vars(saved.start)), sum(saved.hand_sizes)
    if offers_of(rules).cut and out + saved.stock_size == len(DECK):
        return deal_as_seen(rules, (None,) * len(DECK), saved.dealer, saved.cut)
    hands = [
        saved.hand if seat == saved.seat else shown for seat, shown in enumerate(saved.face_up)
    ]
    played = [entry.move.card for entry in saved.history]
    to_play = (*played, *in_playing_order(hands, saved.turn, out), *[None] * saved.stock_size)
    as_sequence([*filter(None, to_play), *opening.dealt_table], "this view")
    if (
        len(to_play) + len(opening.dealt_table) != len(DECK)
        or len(to_play) > schedule_of(rules).plays
    ):
        raise LoadError("its cards do not make a deck", path)
    if offers_of(rules).cut and saved.chosen and saved.chosen[0].choice in (KEEP, TABLE):
        deck = join_deck(rules, opening.dealt_table, to_play)
        return _as_seen(rules, deck, saved.dealer, saved.cut)
    with blaming(f"{path}.start"):
        require_list(opening.piles, "piles", rules.sides)
        return checked_start(rules, opening, to_play, saved.dealer)


def _round_index(view: View, saved: int | None, path: str) -> int:
    most = most_earlier_rounds(view)
    if saved is None:
        return most
    if not (offers_of(view.rules).any and 0 < saved < most):
        raise LoadError("this contradicts the count of moves", f"{path}.round_index")
    return saved


def _with_saved_result(saved: SavedMatch | SavedView, game: Game) -> Game:
    ended_early = game.claimed is not None or game.conceded is not None
    return as_stored(game) if ended_early and saved.winner != game.winner else game


def _check_view_fields(saved: SavedView, path: str) -> None:
    """Enough for its round to be followed."""
    rules = saved.rules
    for name in ("seat", "turn", "dealer"):
        with blaming(f"{path}.{name}"):
            rules.side_of(getattr(saved, name) or 0)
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
            require_int(size, "each size", 0, len(DECK))
    with blaming(f"{path}.stock_size"):
        require_int(saved.stock_size, "stock_size", 0, len(DECK))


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
    winner = match_winner(view, tally(view), totals) if view.is_over else winner_at_the_deal(view)
    if saved.claimed is not None and offers_of(rules).claim and view.phase == "play":
        return after_claim(evolve(view, totals=totals))
    if winner is None and saved.conceded is not None:
        return after_concession(evolve(view, totals=totals), saved.conceded, saved.conceded_to)
    return evolve(view, totals=totals, winner=winner)


def _standing(rules: Rules, saved: SavedStanding | None, path: str) -> Standing | None:
    if saved is None:
        return None
    if not needs_facts(rules):
        raise LoadError("no part of these rules asks for the facts of the game", path)
    with blaming(f"{path}.totals"):
        totals = require_ints(saved.totals, "totals", rules.sides)
    scores = (checked_score(rules, s, f"{path}.scores[{i}]") for i, s in enumerate(saved.scores))
    return Standing(totals, tuple(scores))


def check_event(event: Event, path: str, rules: Rules | None = None) -> None:
    """An event has no game to be played in, so it can only be checked for sense."""
    for field in vars(event).keys() & {"seat", "side", "dealer"}:
        count = 6 if rules is None else rules.sides if field == "side" else rules.players
        with blaming(f"{path}.{field}"):
            require_int(getattr(event, field), field, 0, count - 1)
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
    stock = read_deck(given.pop("stock"), f"{path}.stock")
    rest: Literal["unknown"] | None = "unknown" if given.pop("unknown") else None
    try:
        move_count = require_int(given.pop("move_count"), "move_count", 0)
        state = position(rules, dealer=dealer, stock=list(filter(None, stock)), rest=rest, **given)
        if not all(stock):
            require_list(stock, "stock", stock_size(state))
        hidden = state._hidden if all(stock) else Hidden(stock)
        return evolve(state, move_count=move_count, _hidden=hidden)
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
        if made and (not plays or made[0][1].plays_made <= round_of(state).plays_made):
            index, entry = made.popleft()
            with blaming(f"{path}.chosen[{index}]"):
                if entry.choice == CLAIM or entry.plays_made != round_of(state).plays_made:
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
