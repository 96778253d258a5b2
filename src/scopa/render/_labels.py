"""The words that text and pictures share."""

from collections.abc import Sequence

from scopa._cards import Style, cards_text, short_name, sweeps_text, union
from scopa._checks import require_list
from scopa._game import View
from scopa._rules import Rules
from scopa._words import printable, say


def seat_names(rules: Rules, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return [say("Seat {seat}", seat=seat) for seat in range(rules.players)]
    return [printable(name) for name in require_list(names, "names", rules.players)]


def side_names(rules: Rules, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return [say("Side {side}", side=side) for side in range(rules.sides)]
    seats = seat_names(rules, names)
    return [" & ".join(seats[side :: rules.sides]) for side in range(rules.sides)]


def side_summary(view: View, side: int, style: Style | None = None) -> str:
    style = style or view.rules.style
    pile = f"{cards_text(len(view.piles[side]))}, {sweeps_text(view.scopas[side], style)}"
    if view.totals is not None:
        pile = say("{pile}, match {total}", pile=pile, total=view.totals[side])
    return say("{pile}, conceded", pile=pile) if side == view.conceded else pile


def seat_roles(view: View, seat: int) -> str:
    roles = [say("dealer")] if seat == view.dealer else []
    if seat == view.turn and not view.is_over and view.conceded is None:
        roles.append(say("to play"))
    return ", ".join(roles)


def stock_note(view: View, style: Style) -> str:
    matta = view.rules.declarations.wild_card if view.rules.declarations else None
    if matta and view.wild and matta not in union(view.piles):
        card = short_name(matta, style)
        return say(
            "Stock: {n}; {card} counts as {value}", n=view.stock_size, card=card, value=view.wild
        )
    return say("Stock: {n}", n=view.stock_size)
