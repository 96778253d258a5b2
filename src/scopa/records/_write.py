"""A game in the one exact form."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from scopa import (
    CardSet,
    MatchState,
    Move,
    RoundState,
    ScopaError,
    View,
    new_match,
    observe,
    replay,
)
from scopa._core.cards import CLAIM, EMPTY, union
from scopa._core.checks import require_int, require_type, short_repr, wrong_type
from scopa._core.game import (
    actions_of,
    all_rounds,
    as_stored,
    cut_answer,
    deck_as_seen,
    first_deal,
    has_declared,
    has_ended,
    is_followed,
    is_known,
    known_hands,
    opening_points,
    possible_moves,
    round_of,
    split_deck,
    totals_before,
    was_dealt,
)
from scopa._core.input import position
from scopa._core.rules import needs_facts, parts_of, schedule_of
from scopa.records._record import Tags
from scopa.records._setup import (
    Setup,
    TagError,
    refuse_near_misses,
    setup_from_tags,
    setup_to_tags,
)
from scopa.records._syntax import MAX_GAME, MAX_LINE, MAX_TAGS, TAG_NAME, escape, most_rounds
from scopa.records._tag_names import is_setup_tag
from scopa.records._values import VALUES_TAG, read_values, values_text

_LONG_LINE = 12  # Plays.


def write(
    game: RoundState | MatchState | View,
    *,
    tags: Mapping[str, str] | None = None,
    comments: Mapping[int, str] | None = None,
    hand: bool = False,
    values: Mapping[Move, tuple[float, float]] | None = None,
) -> str:
    """A round or a match as [a record](../records.md), finished or not.

    A game that began with a deal shows no seed, and no card that is still hidden unless you ask for
    `hand`. A `position` is written [as one tag](../records.md#positions), with all the cards that
    it was given. Records can be joined into one file as they are.

    Args:
        game: A round or a match. A view gives the present position, as its seat sees it.
        tags: Text of your own, by name, such as `{"Event": "Sunday"}`. A tag that the format
            uses, such as `Rules`, is written from the game, so yours must agree with it.
        comments: Text by the number of plays that come before it in the record.
        hand: End an unfinished round with the hand of the seat to play or, in a followed game,
            with each hand that is known.
        values: For each legal move, its value and the error of that. They make it a
            [valued position](../records.md#valued-positions), which shows the hand.

    Returns:
        The text, in the same letters whatever the deck or the language.

    Raises:
        ScopaError: A record cannot hold the game, a tag or a comment. The message says why.

    Examples:
        >>> from scopa import records
        >>> state = scopa.apply(scopa.new_round(deck=scopa.DECK), scopa.Move("2D", "2S"))
        >>> print(records.write(state, tags={"Event": "Sunday"}, comments={1: "safe"}))
        [Rules "scopa"]
        [Players "2"]
        [Event "Sunday"]
        <BLANKLINE>
        Table: 2S 2C 3D 3H
        2Dx2S {safe}
    """
    if values is not None:
        view = game if isinstance(game, View) else observe(game, round_of(game, "game").turn)
        tags, hand = {**(tags or {}), VALUES_TAG: values_text(values)}, True
        read_values(tags[VALUES_TAG], view)
    if isinstance(game, View):
        game = _as_a_position(game)
    current = round_of(game, "game")
    rounds = all_rounds(game)
    if len(rounds) > (most := most_rounds(game.rules)):
        raise ScopaError(f"a record holds at most {most} rounds, not {len(rounds)}")
    notes = _checked_comments(comments, sum(len(played.history) for played in rounds))
    lines = [_tag_line(name, text) for name, text in _all_tags(_setup_of(game), tags).items()]
    if len(lines) > MAX_TAGS:
        raise ScopaError(f"a record holds at most {MAX_TAGS} tags, not {len(lines)}")
    plays, hands = 0, _hands_to_show(current) if require_type(hand, bool, "hand") else {}
    for played in rounds:
        lines += ["", *_round_lines(played, plays, notes, union(hands.values()))]
        plays += len(played.history)
    lines += [f"{heading}: {cards}" for heading, cards in hands.items() if cards]
    if isinstance(game, MatchState) and game.claimed is not None:
        lines.append(f"Choice: {CLAIM}")
    if isinstance(game, MatchState) and game.conceded is not None:
        lines += _concession(game)
    text = "\n".join(lines).rstrip() + "\n"
    # The reader counts towards a game the first line of the next one.
    if len(text) > MAX_GAME - 2 * MAX_LINE or max(map(len, lines)) > MAX_LINE:
        raise ScopaError("this is too long for a record, as it would not be read again")
    return text


def _as_a_position(view: View) -> RoundState | MatchState:
    if view.phase != "play" or has_ended(view):
        raise ScopaError("a position is taken during play, after any cut: write the game instead")
    if needs_facts(view.rules) or any(opening_points(view)):
        raise ScopaError("these rules look back at the play, so write the game, not a view of it")
    public = ("table", "piles", "scopas", "turn", "last_capturer", "dealer", "declarations")
    state = position(
        view.rules,
        hands=known_hands(view),
        rest="unknown",
        **{name: getattr(view, name) for name in public},
    )
    return state if view.totals is None else new_match(view.rules, start=state, totals=view.totals)


def _hands_to_show(state: RoundState) -> dict[str, CardSet]:
    """A line that names no seat is for the one to play, and comes last."""
    hidden = [seat for seat, hand in enumerate(state.hands) if not has_declared(state, hand)]
    others = [seat for seat in hidden if seat != state.turn and is_followed(state)]
    headings = {seat: f"Hand {seat}" for seat in others} | {state.turn: "Hand"}
    return {name: state.hands[seat] for seat, name in headings.items() if is_known(state, seat)}


def _concession(match: MatchState) -> list[str]:
    """A false claim needs this line only where the claim alone would be read otherwise."""
    line = f"Conceded: side {match.conceded}"
    if as_stored(match).winner == match.winner:
        return [line] if match.claimed is None else []
    return [f"{line} to nobody" if match.winner is None else f"{line} to side {match.winner}"]


def _setup_of(game: RoundState | MatchState) -> Setup:
    first = all_rounds(game)[0]
    setup = Setup(rules=game.rules, dealer=first.dealer, totals=None, plays_before=0)
    if not was_dealt(first):
        setup = replace(setup, position=first_deal(first))
    if isinstance(game, MatchState):
        return replace(setup, totals=totals_before(game))
    if game._standing is not None:
        raise ScopaError("these rules may look back at the match, so write the match, not a round")
    plays_before = game.move_count - len(actions_of(game)) if was_dealt(game) else 0
    return replace(setup, plays_before=plays_before)


def _all_tags(setup: Setup, given: Mapping[str, str] | None) -> dict[str, str]:
    if given is not None and not isinstance(given, Mapping):
        raise wrong_type("tags", "a dict of text by name", given)
    given, names = given or {}, set()
    for name, text in given.items():
        if not TAG_NAME.fullmatch(require_type(name, str, "a tag's name")):
            raise ScopaError(
                f"{short_repr(name)} cannot name a tag: start with a letter, and go on with up "
                "to 99 letters, digits, dots, dashes or underscores"
            )
        if name.casefold() in names:
            raise ScopaError(f"the tag {name} is given twice, as case is ignored")
        names.add(name.casefold())
        require_type(text, str, f"the tag {name}")
    tags = setup_to_tags(setup)
    _require_agreement(setup, tags, {name: given[name] for name in given if is_setup_tag(name)})
    tags |= {name: text for name, text in given.items() if not is_setup_tag(name)}
    refuse_near_misses(Tags(tags))
    return tags


def _require_agreement(setup: Setup, ours: dict[str, str], theirs: dict[str, str]) -> None:
    """A record's own tags can be handed back, but none may contradict the game."""
    if not theirs:
        return
    classes = tuple({type(part) for part in parts_of(setup.rules)})
    overridden = Tags(theirs)
    merged = {name: text for name, text in ours.items() if name not in overridden} | theirs
    totals = {name: text for name, text in ours.items() if name == "Totals"}
    for candidate in (merged, totals | theirs):
        with suppress(TagError):
            if setup_from_tags(Tags(candidate), classes) == setup:
                return
    raise ScopaError(
        f"the format itself uses {', '.join(theirs)}, and what is given does not fit this game"
    )


def _checked_comments(comments: Mapping[int, str] | None, plays: int) -> dict[int, str]:
    if comments is not None and not isinstance(comments, Mapping):
        raise wrong_type("comments", "a dict of text by number of plays", comments)
    return {
        require_int(place, "a comment's place", 0, plays): require_type(text, str, "a comment")
        for place, text in (comments or {}).items()
    }


def _tag_line(name: str, text: str) -> str:
    escaped = escape(text[: MAX_LINE + 1], '"')
    return f'[{name} "{escaped}"]'


def _round_lines(
    played: RoundState, plays_before: int, comments: dict[int, str], shown: CardSet
) -> Iterator[str]:
    """`shown` has the hands that the record will end with, if any."""

    def annotated(text: str, plays: int) -> str:
        if plays not in comments:
            return text
        return f"{text} {{{escape(comments[plays][: MAX_LINE + 1], '{}')}}}"

    is_secret = played.phase == "cut" and not is_followed(played)
    if was_dealt(played):
        laid = EMPTY if is_secret else split_deck(played.rules, deck_as_seen(played))[0]
        table = f"Table: {laid}".rstrip()
        yield table if plays_before else annotated(table, 0)
    elif 0 in comments:
        yield annotated("", 0).lstrip()
    declared = union(declaration.cards for declaration in played.declarations)
    if (
        played.cut
        and cut_answer(played)
        and played.cut not in union(played.hands) - declared - shown
    ):
        yield f"Cut: {played.cut}"
    plays = [annotated(text, n) for n, text in enumerate(_play_texts(played), plays_before + 1)]
    yield from _lines_of_play(played, plays)
    for declaration in played.declarations[len(played._opening.declarations) :]:
        if declaration.cards & union(played.hands):  # The plays do not show all of it yet.
            yield f"Declared: {declaration.cards}"


def _lines_of_play(played: RoundState, plays: list[str]) -> Iterator[str]:
    """A line holds a whole deal if that is short, and otherwise one play from each seat.

    Each choice has a line of its own, before the play that it goes with.
    """
    players, breaks = played.rules.players, {made.plays_made for made in played.chosen}
    for places in schedule_of(played.rules).deals:
        breaks.update(places[:1] if len(places) <= _LONG_LINE else places[::players])
    start = played.plays_made - len(plays)
    later = sorted({start, *(place for place in breaks if place > start)})
    for first, following in pairwise([*later, played.plays_made]):
        yield from (f"Choice: {made.choice}" for made in played.chosen if made.plays_made == first)
        if line := plays[first - start : following - start]:
            yield " ".join(line)


def _play_texts(played: RoundState) -> Iterator[str]:
    for before, action in zip(replay(played), actions_of(played), strict=False):
        if isinstance(action, Move):
            yield f"lay {action}" if _declines_a_capture(before, action) else str(action)


def _declines_a_capture(state: RoundState, move: Move) -> bool:
    others = () if move.captures else possible_moves(state, move.card)
    return any(other.captures for other in others if other.wild == move.wild)
