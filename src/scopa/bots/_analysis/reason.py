"""A reason is a kind and its facts. It is put into words only when it is read."""

from typing import Any, NamedTuple

from scopa import Card, CardSet, Choice, Move, View, tally
from scopa._core.cards import CLAIM, DECLARE, KEEP, TABLE, points_text, sweeps_text, the_cards
from scopa._core.game import moves_of_card
from scopa._core.words import (
    capitalised,
    join_words,
    marked,
    number_text,
    percent_text,
    printable,
    say,
    say_count,
)
from scopa.bots._analysis.sentences import SENTENCES

_CHOICES = {
    KEEP: marked("keeping the cut card"),
    TABLE: marked("tabling the cut card"),
    DECLARE: marked("declaring"),
    CLAIM: marked("claiming the match"),
}


class Reason(NamedTuple):
    kind: str
    facts: tuple[tuple[str, Any], ...]

    def text(self, view: View) -> str:
        """A sentence in the language in force, about a move from this view."""
        facts = dict(self.facts)
        told = dict(facts)
        # It stands under its move, so the card will do, unless the other move plays it too.
        if "move" in facts and facts["move"].card != getattr(facts.get("other"), "card", None):
            told["move"] = facts["move"].card
        words = {name: _in_words(name, fact, view) for name, fact in told.items()}
        return capitalised(_sentence(self.kind, facts.get("count", 0), view, words))

    def as_data(self, view: View) -> dict[str, Any]:
        facts = {
            name: str(fact) if isinstance(fact, Move | Choice | CardSet) else fact
            for name, fact in self.facts
        }
        return {"kind": self.kind, "facts": facts, "text": self.text(view)}


class Cause(NamedTuple):
    """One difference between two moves, as it is told under each."""

    better: Reason
    worse: Reason


def reason(kind: str, **facts: object) -> Reason:
    return Reason(kind, tuple(facts.items()))


def _sentence(kind: str, count: int, view: View, words: dict[str, str]) -> str:
    if kind == "offers-sweep":
        return say_count(
            count,
            "{move} leaves a total of {total}, and {n} card that sweeps it is still out.",
            "{move} leaves a total of {total}, and {n} cards that sweep it are still out.",
            **words,
        )
    return say(SENTENCES[kind], sweep=sweeps_text(1, view.rules.style), **words)


def _in_words(name: str, fact: Any, view: View) -> str:
    match name:
        case "move" if isinstance(fact, Card):
            return the_cards([fact], view.rules.style)
        case "move" | "other":
            return move_name(fact, view)
        case "cards" | "kept":
            return the_cards(fact, view.rules.style)
        case "category":
            lines = tally(view).lines()
            return printable(next(line.title for line in lines if line.category.name == fact))
        case "ranks":
            return join_words(fact)
        case "takers":
            return join_words(fact, "or")
        case "points":
            return points_text(fact)
        case "gap":
            return number_text(fact, ".1f")
        case "chance" | "other_chance":
            return percent_text(fact)
    return str(fact)


def move_name(move: Move | Choice, view: View) -> str:
    """Just the card, unless it has several moves."""
    if isinstance(move, Choice):
        return say(_CHOICES[move]) if move in _CHOICES else printable(move.name)
    style = view.rules.style
    name = the_cards([move.card], style)
    alike = [each for each in moves_of_card(view, view.hand, move.card) if each.wild == move.wild]
    if len(alike) > 1 and move.captures:
        taken = the_cards(move.captures, style)
        name = say("taking {the_cards} with {the_card}", the_cards=taken, the_card=name)
    elif len(alike) > 1:
        name = say("laying down {the_card}", the_card=name)
    if move.wild is not None:
        return say("{move} (with the matta as {value})", move=name, value=move.wild)
    return name
