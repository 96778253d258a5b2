"""Show what happens in a game, and what the bots think of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import scopa
from scopa import bots, render
from scopa._cli.terminal import one_line, show, show_wrapped
from scopa._core.cards import CLAIM
from scopa._core.words import comma_list, number_text, percent_text, say

HINTS_SHOWN = 5
_EMPHASIS: dict[type, str] = {
    scopa.Dealt: "dim",
    scopa.Declared: "bold",
    scopa.Swept: "bold magenta",
    scopa.RoundScored: "bold",
    scopa.Scored: "bold",
    scopa.Claimed: "bold",
    scopa.Conceded: "bold",
    scopa.MatchWon: "bold",
}


def tell(events: Sequence[scopa.Event], rules: scopa.Rules, names: Sequence[str]) -> None:
    for told in _told_together(events):
        event = told[0]
        if isinstance(event, scopa.RoundScored):
            show(f"\n{render.text(event.score, names=names)}\n")
        show_wrapped(render.text(told, names=names, rules=rules), _EMPHASIS.get(type(event), ""))
        if isinstance(event, scopa.RoundScored):
            show()
    if events and isinstance(events[-1], scopa.Conceded):
        show_wrapped(say("Nobody wins: the other sides are level."), "bold")


def _told_together(events: Iterable[scopa.Event]) -> Iterator[list[scopa.Event]]:
    """Each event alone, except that a play goes with its capture, and a claim with its outcome."""
    told: list[scopa.Event] = []
    for event in events:
        follows_its_play = isinstance(event, scopa.Captured) and event.card is not None
        follows_a_claim = bool(told) and isinstance(told[0], scopa.Claimed)
        if told and not (follows_its_play or follows_a_claim):
            yield told
            told = []
        told.append(event)
    if told:
        yield told


def show_view(view: scopa.View, names: Sequence[str]) -> None:
    show(f"\n{render.text(view, names=names)}\n")


def show_hint(label: str, hint: bots.Hint, rules: scopa.Rules, names: Sequence[str]) -> None:
    """A move as `label` words it, with what to expect from it and why."""
    margin = number_text(hint.margin, "+.2f")
    if not hint.exact:
        margin += f" ± {number_text(hint.error, '.2f')}"
    if hint.win_chance is None:
        outlook = say("Margin {margin}.", margin=margin)
    elif hint.move == CLAIM:  # It ends the match, so no margin follows from it.
        outlook = ""
    else:
        chance = percent_text(hint.win_chance)
        outlook = say(
            "Margin {margin}, chance of the match {chance}.", margin=margin, chance=chance
        )
    show(f"{label:<22} {outlook}")
    for reason in hint.reasons:
        show_wrapped(reason, "dim", indent=" " * 8)
    if len(hint.line) > 1:
        show_wrapped(line_text(hint, rules, names), "dim", indent=" " * 8)


def line_text(hint: bots.Hint, rules: scopa.Rules, names: Sequence[str]) -> str:
    """What follows a hint's move. A guess at another's card is marked."""
    mover, plays = hint.line[0].seat, []
    for play in hint.line[isinstance(hint.move, scopa.Move) :]:
        mark = "" if hint.exact or play.seat == mover else "?"
        plays.append(f"{names[play.seat]} {render.text(play.move, rules=rules)}{mark}")
    if hint.exact:
        return say("Best play from there: {plays}", plays=comma_list(plays))
    return say("Likely to follow: {plays}", plays=comma_list(plays))


def names_in(tags: Mapping[str, str], players: int, you: int | None = None) -> list[str]:
    """The players' names, by seat, from the tags `Seat0`, `Seat1` and so on."""
    usual = [
        say("You") if seat == you else say("Seat {seat}", seat=seat) for seat in range(players)
    ]
    return [one_line(tags.get(f"Seat{seat}", "")) or usual[seat] for seat in range(players)]


def strongest_level(rules: scopa.Rules) -> str:
    """Who advises: the master, if it is installed and plays these rules."""
    try:
        bots.Master.network_for(rules)
    except (scopa.RulesError, ImportError):
        return "expert"
    return "master"
