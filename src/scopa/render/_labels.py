"""The words that text and pictures share."""

from collections.abc import Sequence

from scopa import Card, CardSet, Rules, Style, Suit, View
from scopa._core.cards import cards_text, choice_text, points_text, short_name, sweeps_text, union
from scopa._core.checks import require_list
from scopa._core.game import has_ended
from scopa._core.rules import offers_of
from scopa._core.words import comma_list, isolated, printable, say


def in_order(cards: CardSet, sort: str) -> list[Card]:
    """A set is already in order of value."""
    return sorted(cards, key=lambda card: list(Suit).index(card.suit) if sort == "suit" else 0)


def seat_names(rules: Rules, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return [say("Seat {seat}", seat=seat) for seat in range(rules.players)]
    names = require_list(names, "names", rules.players, each="seat")
    return [isolated(printable(name)) for name in names]


def side_names(rules: Rules, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return [say("Side {side}", side=side) for side in range(rules.sides)]
    seats = seat_names(rules, names)
    return [" & ".join(seats[side :: rules.sides]) for side in range(rules.sides)]


def side_summary(view: View, side: int, style: Style | None = None, *, total: bool = True) -> str:
    style = style or view.rules.style
    pile = comma_list([cards_text(len(view.piles[side])), sweeps_text(view.scopas[side], style)])
    if total and view.totals is not None:
        pile = say(
            "{pile}, {points} in the match", pile=pile, points=points_text(view.totals[side])
        )
    if side == view.claimed:
        pile = say("{pile}, claimed the match", pile=pile)
    return say("{pile}, conceded", pile=pile) if side == view.conceded else pile


def seat_roles(view: View, seat: int) -> str:
    roles = [say("dealer")] if seat == view.dealer else []
    if is_to_play(view, seat):
        roles.append(say("to keep or table the cut") if view.phase == "cut" else say("to play"))
    own_choices = offers_of(view.rules).own
    roles += dict.fromkeys(
        choice_text(made.choice)
        for made in view.chosen
        if made.seat == seat and made.choice in own_choices
    )
    return comma_list(roles)


def is_to_play(view: View, seat: int) -> bool:
    return seat == view.turn and not view.is_over and not has_ended(view)


def stock_note(view: View, style: Style) -> str:
    matta = view.rules.declarations.wild_card if view.rules.declarations else None
    if matta and view.wild and matta not in union(view.piles):
        card = short_name(matta, style)
        return say(
            "Stock: {n}; {card} counts as {value}", n=view.stock_size, card=card, value=view.wild
        )
    return say("Stock: {n}", n=view.stock_size)
