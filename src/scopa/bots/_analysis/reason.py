"""A reason is a kind and its facts. It is put into words only when it is read."""

from typing import Any, NamedTuple

from scopa import CardSet, Choice, Move, View, tally
from scopa._core.cards import CLAIM, DECLARE, KEEP, TABLE, points_text, sweeps_text, the_cards
from scopa._core.game import moves_of_card
from scopa._core.words import (
    capitalised,
    marked,
    number_text,
    percent_text,
    printable,
    say,
    say_count,
)

_SENTENCES = {
    "only-move": marked("{move} is the only legal move."),
    "too-many": marked("There are too many moves to look into this one."),
    "gains-most": marked("Of the many moves, {move} gains the most at once."),
    "sweeps": marked("{move} clears the table, for {sweep}."),
    "earns": marked("{move} scores {points} at once, for {category}."),
    "secures": marked("{move} secures {category}, and {other} does not."),
    "wins-cards": marked("{move} puts {cards} in the pile, toward {category}."),
    "wins-more": marked("{move} wins {count} cards, and {other} only {other_count}."),
    "captures": marked("{move} captures, and {other} does not."),
    "lays": marked("Laying down {cards} risks a card that counts for {category}."),
    "no-sweep": marked("{move} leaves the next player no sweep."),
    "prepares": marked("{move} keeps {kept} in hand, which could then take {cards}."),
    "last-capture": marked("{move} keeps the last capture more often than {other}."),
    "match": marked(
        "{move} has a chance of {chance} to win the match, while {other} has {other_chance}."
    ),
    "category-solved": marked("With best play, {move} does better than {other} on {category}."),
    "category-gap": marked("On {category}, {move} gains about {gap} points more than {other}."),
    "margin-gap": marked("In all, {move} gains about {gap} points more than {other}."),
    "equal": marked("{move} and {other} are about equal."),
    "equal-solved": marked("With best play, {move} and {other} end the round on the same margin."),
    "equal-for-match": marked("For the match, {move} and {other} are about equal."),
    "too-close": marked("It is not certain that {move} is better than {other}."),
    "not-judged": marked("This position is too hard to judge, so the ranking is only a guess."),
    "true-claim": marked("Claiming wins: the side is sure of {points}, and needs {target}."),
    "false-claim": marked("Claiming loses: the side is sure of {points}, but needs {target}."),
    "declares": marked("Declaring scores {points}, and shows the hand."),
    "keeps-cut": marked("A card that is kept joins the hand, in secret."),
    "tables-cut": marked("A card that is tabled is there for anyone to take."),
    "choice": marked("This choice is valued by the best play that can follow it."),
}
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
        words = {name: _in_words(name, fact, view) for name, fact in self.facts}
        return capitalised(_sentence(self.kind, dict(self.facts).get("count", 0), view, words))

    def as_data(self, view: View) -> dict[str, Any]:
        facts = {
            name: str(fact) if isinstance(fact, Move | CardSet) else fact
            for name, fact in self.facts
        }
        return {"kind": self.kind, "facts": facts, "text": self.text(view)}


def reason(kind: str, **facts: object) -> Reason:
    return Reason(kind, tuple(facts.items()))


def _sentence(kind: str, count: int, view: View, words: dict[str, str]) -> str:
    match kind:
        case "offers-sweep":
            return say_count(
                count,
                "{move} leaves a total of {total}, and {n} card that sweeps it is still out.",
                "{move} leaves a total of {total}, and {n} cards that sweep it are still out.",
                **words,
            )
        case "exposes":
            return say_count(
                count,
                "{move} leaves {cards} where {n} card that is still out can take it.",
                "{move} leaves {cards} where {n} cards that are still out can take it.",
                **words,
            )
        case "offers-captures":
            return say_count(
                count,
                "{move} leaves a capture for {n} card that is still out, and {other} for "
                "{other_count}.",
                "{move} leaves a capture for {n} cards that are still out, and {other} for "
                "{other_count}.",
                **words,
            )
    return say(_SENTENCES[kind], sweep=sweeps_text(1, view.rules.style), **words)


def _in_words(name: str, fact: Any, view: View) -> str:
    match name:
        case "move" | "other":
            return move_name(fact, view)
        case "cards" | "kept":
            return the_cards(fact, view.rules.style)
        case "category":
            lines = tally(view).lines()
            return printable(next(line.title for line in lines if line.category.name == fact))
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
