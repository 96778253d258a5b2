"""Tell moves and events in words."""

from collections.abc import Iterable, Sequence

import scopa
from scopa import render
from scopa._cli.common import say


def describe_move(move: scopa.Move, style: scopa.Style) -> str:
    words = render.text(move.card, style=style)
    words += (
        f" takes {render.text(move.captures, style=style)}" if move.captures else " to the table"
    )
    return words if move.wild is None else f"{words}, with the matta as {move.wild}"


def tell(events: Iterable[scopa.Event], rules: scopa.Rules, names: Sequence[str]) -> None:
    sides = [" & ".join(names[side :: rules.sides]) for side in range(rules.sides)]

    def show(cards: scopa.Card | scopa.CardSet) -> str:
        return render.text(cards, style=rules.style)

    for event in events:
        match event:
            case scopa.Dealt(dealer=dealer, table=table):
                say(
                    f"Dealt by {names[dealer]}" + (f", table {show(table)}" if table else ""), "dim"
                )
            case scopa.Declared(declaration=shown):
                say(f"{names[shown.seat]} declared {show(shown.cards)} for {shown.points}", "bold")
            case scopa.Played(seat=seat, card=card):
                say(f"{names[seat]} played {show(card)}")
            case scopa.Captured(seat=seat, card=card, cards=cards):
                say(f"  {'and' if card else names[seat]} took {show(cards)}")
            case scopa.Swept():
                say("  Scopa!", "bold magenta")
            case scopa.LeftoversAwarded(side=side, cards=cards):
                say(f"Left over for {sides[side]}: {show(cards)}")
            case scopa.RoundScored(score=score, totals=totals):
                say("\n" + render.text(score, names=names))
                if totals:
                    standing = ", ".join(f"{s} {t}" for s, t in zip(sides, totals, strict=True))
                    say(f"Match: {standing}\n", "bold")
            case scopa.MatchWon(side=side):
                say(f"{sides[side]} won the match.", "bold")
