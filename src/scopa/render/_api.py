"""The public functions of `scopa.render`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scopa import Card, Cards, RoundScore, Style, View
from scopa._cards import STYLES, as_sequence
from scopa._checks import require_choice, wrong_type
from scopa.render._labels import printable, side_names
from scopa.render._pictures import cards_picture, score_picture, view_picture
from scopa.render._text import cards_text, view_text


def text(
    value: Card | Cards | View | RoundScore,
    *,
    style: Style | None = None,
    names: Sequence[str] | None = None,
) -> str:
    """Show cards, a view or a score as plain text.

    Cards are in the deck's own letters, which `Card.parse` reads back given the same `style`.

    Args:
        value: What to show. For a state, show a seat's view of it.
        style: The deck. By default the rules' own, or Italian for cards alone.
        names: The players' names, by seat.

    Examples:
        >>> from scopa import render
        >>> render.text("7D KH", style="french"), render.text("7D KH")
        ('7♦ K♥', '7d Rc')
    """
    style = _style(value, style)
    if isinstance(value, View):
        return view_text(value, style, names)
    if isinstance(value, RoundScore):
        lines = _restyled(value, style).explain(side_names(value.rules, names)).split("\n")
        return "\n".join(map(printable, lines))
    return cards_text(_cards(value), style)


def svg(
    value: Card | Cards | View | RoundScore,
    *,
    style: Style | None = None,
    names: Sequence[str] | None = None,
) -> str:
    """Draw cards, a view or a score as a self-contained SVG document.

    Args:
        value: What to draw. For a state, draw a seat's view of it.
        style: The deck. By default the rules' own, or Italian for cards alone.
        names: The players' names, by seat. They are escaped, and shortened to fit.

    Examples:
        >>> from scopa import render
        >>> render.svg(scopa.observe(scopa.new_round(), 0), names=["You", "Bot"])
        '<svg xmlns="http://www.w3.org/2000/svg" ...</svg>'
    """
    style = _style(value, style)
    if isinstance(value, View):
        return view_picture(value, style, names)
    if isinstance(value, RoundScore):
        return score_picture(_restyled(value, style), names)
    return cards_picture(_cards(value), style)


def _style(value: object, style: Style | None) -> Style:
    if style is None:
        return value.rules.style if isinstance(value, View | RoundScore) else "italian"
    return require_choice(style, "style", STYLES)


def _restyled(score: RoundScore, style: Style) -> RoundScore:
    return replace(score, rules=score.rules.replace(style=style))


def _cards(value: Card | Cards) -> Sequence[Card]:
    if isinstance(value, Card):
        return [value]
    if not isinstance(value, Iterable):
        raise wrong_type("value", "cards, a score or a view (observe gives one)", value)
    return as_sequence(value, "cards")
