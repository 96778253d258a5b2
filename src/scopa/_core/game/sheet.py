"""A round's score, and how it reads."""

from collections.abc import Sequence
from dataclasses import dataclass

from scopa._core.cards.wording import points_text
from scopa._core.checks import not_constructed_by_users, require_choice, require_list
from scopa._core.notebook import Pictured
from scopa._core.plugins.guard import ask_text
from scopa._core.plugins.protocols import Category
from scopa._core.rules.rules import WON_AT_THE_DEAL, Rules
from scopa._core.words.phrases import capitalised, comma_list, join_words, marked, printable, say


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class ScoreLine:
    """One line of a score sheet, in words.

    Attributes:
        title: The category's heading, in the language in force.
        details: What was counted, by side.
        category: The figures behind the words.

    Examples:
        >>> line = scopa.score_piles(["7D 7H", None]).lines()[1]
        >>> line.title, line.details, line.category.points
        ('Coins', ('1 card', '9 cards'), (0, 1))
    """

    title: str
    details: tuple[str, ...]
    category: Category


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class RoundScore(Pictured):
    """The score of a round, from `score_round`, `tally` or `score_piles`.

    Attributes:
        rules: The rules that it was counted by.
        categories: Each category, with what was counted.

    Examples:
        >>> scopa.score_piles(["7D 7H 7S 7C", None]).points
        (2, 2)
    """

    rules: Rules
    categories: tuple[Category, ...]

    @property
    def points(self) -> tuple[int, ...]:
        """The points of the round, by side."""
        return tuple(map(sum, zip(*[c.points for c in self.categories], strict=True)))

    @property
    def outright_winner(self) -> int | None:
        """The side that wins the match outright, whatever the totals, if any does."""
        return next(
            (c.outright_winner for c in self.categories if c.outright_winner is not None), None
        )

    def category(self, name: str) -> Category:
        """One category by name, such as `"coins"`.

        Args:
            name: The scoring part's name.

        Returns:
            The category.

        Raises:
            ScopaError: These rules have no such category.
        """
        by_name = {category.name: category for category in self.categories}
        return by_name[require_choice(name, "the category", list(by_name))]

    def lines(self) -> tuple[ScoreLine, ...]:
        """Each category in words, for laying out a score sheet of your own.

        Returns:
            A line for each category.
        """
        style, sides = self.rules.style, range(self.rules.sides)
        parts = {part.name: part for part in self.rules.scoring}
        lines = []
        for category in self.categories:
            title, details = say("Declarations"), ["" for _ in sides]
            if category.name == self.rules.deal.category:
                title = capitalised(printable(category.name))
            if category.name == WON_AT_THE_DEAL:
                title = say("Opening table")
            if part := parts.get(category.name):
                title = ask_text(part, "title", style)
                details = [ask_text(part, "explain", category, side, style) for side in sides]
            lines.append(ScoreLine(title=title, details=tuple(details), category=category))
        return tuple(lines)

    def explain(self, names: Sequence[str] | None = None) -> str:
        """Each point, each tie and the arithmetic, as text.

        Args:
            names: What to call each side. By default `Side 0`, `Side 1` and so on.

        Returns:
            The lines, in the language in force.

        Examples:
            >>> print(scopa.score_piles(["AD 2D 3D 4D 7D", None]).explain(["Us", "Them"]))
            Cards: 1 point to Them
              Us: 5 cards
              Them: 35 cards
            Coins: tied, so nobody scores
            ...
            Total: Us 1, Them 2
        """
        names = side_names(self.rules, names)
        text = []
        for line in self.lines():
            verdict = _verdict(line.category, names)
            text.append(say("{heading}: {details}", heading=line.title, details=verdict))
            text += [
                "  " + say("{heading}: {details}", heading=name, details=details)
                for name, details in zip(names, line.details, strict=True)
                if details
            ]
        text.append(say("Total: {totals}", totals=totals_text(names, self.points)))
        return "\n".join(map(printable, text))


def side_names(rules: Rules, names: Sequence[str] | None) -> tuple[str, ...]:
    if names is None:
        return tuple(say("Side {side}", side=side) for side in range(rules.sides))
    return tuple(map(printable, require_list(names, "names", rules.sides, each="side")))


def totals_text(names: Sequence[str], totals: Sequence[int]) -> str:
    """As a player would say them: "Anna 3, Bruno 4", but not "Side 0 3"."""
    ends_in_number = any(name[-1:].isdigit() for name in names)
    form = marked("{number} for {side}") if ends_in_number else marked("{side} {number}")
    return comma_list(say(form, side=name, number=n) for name, n in zip(names, totals, strict=True))


def _verdict(category: Category, names: Sequence[str]) -> str:
    awards = [
        say("{points} to {side}", points=points_text(points), side=name)
        for name, points in zip(names, category.points, strict=True)
        if points
    ]
    if category.outright_winner is not None:
        awards.append(say("the match outright to {side}", side=names[category.outright_winner]))
    if awards:
        return join_words(awards)
    return say("tied, so nobody scores") if category.tied else say("nobody scores")
