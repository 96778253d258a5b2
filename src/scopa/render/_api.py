"""The public functions of `scopa.render`."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Any, Literal, TypeVar

from scopa import (
    Card,
    Cards,
    CardSet,
    Choice,
    Declaration,
    Event,
    IllegalMoveError,
    MatchState,
    Move,
    RoundScore,
    RoundState,
    Rules,
    ScopaError,
    Style,
    View,
    language,
    observe,
)
from scopa._core.cards import STYLES, as_sequence, as_set, choice_text, move_text
from scopa._core.checks import iterate, require_choice, require_list, wrong_type
from scopa._core.game import evolve, has_declared, is_followed, is_known, round_of
from scopa._core.rules import require_rules
from scopa._core.words import chosen_language, printable, say
from scopa.render._cards import Deck, cards_picture
from scopa.render._labels import in_order, side_names
from scopa.render._sheet import score_picture
from scopa.render._story import story, why_declared
from scopa.render._table import landscape, portrait
from scopa.render._text import short_names, view_text

_SORTS: tuple[Literal["value", "suit"] | None, ...] = ("value", "suit", None)
_LAYOUTS = {"landscape": landscape, "portrait": portrait}
T = TypeVar("T")
_WANTED = "cards, a move, a score, events or a view (observe gives one)"


def text(
    value: Card
    | Cards
    | Move
    | Choice
    | Declaration
    | View
    | MatchState
    | RoundState
    | RoundScore
    | Event
    | Iterable[Event]
    | ScopaError,
    *,
    style: Style | None = None,
    names: Sequence[str] | None = None,
    rules: Rules | None = None,
    sort: Literal["value", "suit"] | None = None,
) -> str:
    """Show cards, a move, a choice, a view, a score, events or a refusal, in the language in force.

    Whatever it shows of a game, `resolve_move` reads back, given the same `style` if any. Cards and
    moves alone are read back by `Card.parse` and `Move.parse`, which need the `style` only for the
    Tunisian and Brazilian decks.

    Args:
        value: What to show. For a state, show a seat's view of it. A `Declaration` gives the
            reason that it scores, and needs `rules`.
        style: The deck. By default the rules' own, or Italian where there are none.
        names: The players' names, by seat.
        rules: The rules, for a value that does not know its own: cards, a move, or events that
            you built. Where capturing is optional, they make a move say `lay`.
        sort: The order of cards, or of a view's hands. By default a hand goes by value, and a
            list stays as it is.

    Returns:
        The text. Events are told as sentences, one to a line.

    Examples:
        >>> from scopa import render
        >>> render.text("7D KH", style="french"), render.text(scopa.Move("7D", "3H 4S"))
        ('7♦ K♥', '7de × 3co+4sp')
        >>> state = scopa.new_round(deck=scopa.DECK)
        >>> happened = scopa.events(state, scopa.apply(state, scopa.Move("2D", "2S")), seat=0)
        >>> render.text(happened, names=["You", "Bot"])
        'You played the two of coins and took the two of swords.'
    """
    value = _if_followed(value)
    rules = None if rules is None else require_rules(rules)
    style, sort = _style(value, style, rules), require_choice(sort, "sort", _SORTS)
    if isinstance(value, View):
        return view_text(value, style or value.rules.style, names, sort or "value")
    if isinstance(value, ScopaError):
        return _refusal_text(value, names)
    if isinstance(value, RoundScore):
        return _restyled(value, style).explain(side_names(value.rules, names))
    if isinstance(value, Move):
        words = move_text(value, style or "italian")
        # A user's capture rule may let a card stay, and `lay` is never wrong.
        is_optional = rules and getattr(rules.capture, "optional", True)
        return say("lay {move}", move=words) if is_optional and not value.captures else words
    if isinstance(value, Choice):
        return choice_text(value)
    if isinstance(value, Declaration):
        return why_declared(value, require_rules(rules))
    items = _items(value, style)
    if items and all(isinstance(item, Event) for item in items):
        return story(items, style, names, rules)
    return short_names(_sorted(as_sequence(items, "cards", style), sort), style or "italian")


def _refusal_text(error: ScopaError, names: Sequence[str] | None) -> str:
    if isinstance(error, IllegalMoveError) and names is not None and "turn" in error.facts:
        listed = require_list(names, "names")
        if error.facts["turn"] < len(listed):
            return say(
                "it is not your turn: {name} is to play",
                name=printable(listed[error.facts["turn"]]),
            )
    with nullcontext() if chosen_language.get() else language("en"):  # It is for a player.
        return str(error)


def _sorted(cards: Sequence[Card], sort: str | None) -> Sequence[Card]:
    return cards if sort is None else in_order(CardSet(cards), sort)


def svg(
    value: Card
    | str
    | Iterable[Card | str | None]
    | View
    | MatchState
    | RoundState
    | RoundScore
    | None,
    *,
    style: Style | None = None,
    names: Sequence[str] | None = None,
    marked: Cards = "",
    layout: Literal["landscape", "portrait"] = "landscape",
    sort: Literal["value", "suit"] | None = None,
    art: Callable[[Card | None], str] | None = None,
) -> str:
    """Draw cards, a view or a score as a self-contained SVG document.

    Cards are drawn with shapes alone, so they need no font and load in pygame.

    Args:
        value: What to draw. `None`, alone or among cards, is a card's back. For a state, draw a
            seat's view of it.
        style: The deck. By default the rules' own, or Italian for cards alone.
        names: The players' names, by seat. They are escaped, and shortened to fit.
        marked: Cards to highlight, wherever they are face up.
        layout: For a view: `"landscape"` is 760 wide, and `"portrait"` is 360, for a phone.
        sort: As for `text`.
        art: Your own pictures of the cards. It is given a card, or `None` for the back, and gives
            the picture's URL, which may be a `data:` one. A card is 2 wide to 3 high.

    Returns:
        The document. Its labels are in the language in force.

    Examples:
        >>> from scopa import render
        >>> render.svg(scopa.observe(scopa.new_round(), 0), names=["You", "Bot"])
        '<svg xmlns="http://www.w3.org/2000/svg" ...</svg>'
    """
    value = _if_followed(value)
    style = _style(value, style, None)
    sort = require_choice(sort, "sort", _SORTS)
    draw = _LAYOUTS[require_choice(layout, "layout", list(_LAYOUTS))]
    if art is not None and not callable(art):
        raise wrong_type("art", "a function that gives a card's URL", art)
    if isinstance(value, View):
        style = style or value.rules.style
        return draw(
            value, Deck(style, as_set(marked, "marked", style), art), names, sort or "value"
        )
    highlighted = as_set(marked, "marked", style)
    if isinstance(value, RoundScore):
        return score_picture(_restyled(value, style), names)
    items = (None,) if value is None else _items(value, style)
    face_up = as_sequence([item for item in items if item is not None], "cards", style)
    faces = iter(_sorted(face_up, sort))
    cards = [None if item is None else next(faces) for item in items]
    return cards_picture(cards, Deck(style or "italian", highlighted, art))


def _if_followed(value: T | RoundState | MatchState) -> T | View:
    """A followed game holds only what its user was shown, so it needs no `observe` to be safe."""
    if not isinstance(value, RoundState | MatchState):
        return value
    current = round_of(value)
    if not is_followed(current):
        raise wrong_type("value", _WANTED, value)
    known = [seat for seat, hand in enumerate(current.hands) if hand and is_known(current, seat)]
    secret = [seat for seat in known if not has_declared(current, current.hands[seat])]
    return observe(value, current.turn if current.turn in secret else next(iter(secret), None))


def notebook_picture(value: Any) -> str:
    """What a value shows of itself. A state shows the view of the seat to play, if known."""
    if isinstance(value, RoundState | MatchState):
        current = round_of(value)
        return svg(observe(value, current.turn if is_known(current, current.turn) else None))
    return svg([value.card, *value.captures] if isinstance(value, Move) else value)


def _style(value: object, style: Style | None, rules: Rules | None) -> Style | None:
    if style is not None:
        return require_choice(style, "style", STYLES)
    return rules.style if rules and not isinstance(value, View | RoundScore) else None


def _restyled(score: RoundScore, style: Style | None) -> RoundScore:
    return score if style is None else evolve(score, rules=score.rules.replace(style=style))


def _items(value: Any, style: Style | None) -> tuple[Any, ...]:
    if isinstance(value, Card | Event):
        return (value,)
    if isinstance(value, str):
        return as_sequence(value, "cards", style)
    return require_list(iterate(value, "value", _WANTED), "value")
