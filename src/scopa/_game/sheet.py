"""A round's score, and how it reads."""

from collections.abc import Sequence
from dataclasses import dataclass

from scopa._checks import count_of, join_words, require_choice, require_list
from scopa._notebook import Pictured
from scopa._plugins import Category, ask_text
from scopa._rules import DECLARATIONS, Rules


@dataclass(frozen=True, kw_only=True)
class ScoreLine:
    """One line of a score sheet, in words. The constructor is not public.

    Attributes:
        title: The category's heading, in the deck's own names.
        details: What was counted, by side.
        category: The figures behind the words.

    Examples:
        >>> line = scopa.score_piles(["7D 7H", None]).lines()[1]
        >>> line.title, line.details, line.category.points
        ('Denari', ('1 card', '9 cards'), (0, 1))
    """

    title: str
    details: tuple[str, ...]
    category: Category


@dataclass(frozen=True, kw_only=True)
class RoundScore(Pictured):
    """The score of a round, from `score_round`, `tally` or `score_piles`.

    The constructor is not public.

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

        Raises:
            ScopaError: These rules have no such category.
        """
        by_name = {category.name: category for category in self.categories}
        return by_name[require_choice(name, "the category", list(by_name))]

    def lines(self) -> tuple[ScoreLine, ...]:
        """Each category in words, for laying out a score sheet of your own."""
        style, sides = self.rules.style, range(self.rules.sides)
        parts = {part.name: part for part in self.rules.scoring}
        lines = []
        for category in self.categories:
            title, details = DECLARATIONS.capitalize(), ["" for _ in sides]
            if part := parts.get(category.name):
                title = ask_text(part, "title", style)
                details = [ask_text(part, "explain", category, side, style) for side in sides]
            lines.append(ScoreLine(title=title, details=tuple(details), category=category))
        return tuple(lines)

    def explain(self, names: Sequence[str] | None = None) -> str:
        """Each point, each tie and the arithmetic, as text.

        Args:
            names: What to call each side. By default `Side 0`, `Side 1` and so on.

        Examples:
            >>> print(scopa.score_piles(["AD 2D 3D 4D 7D", None]).explain(["Us", "Them"]))
            Cards: 1 point to Them
              Us: 5 cards
              Them: 35 cards
            Denari: tied, so nobody scores
            ...
            Total: Us 1, Them 2
        """
        names = side_names(self.rules, names)
        text = []
        for line in self.lines():
            text.append(f"{line.title}: {_verdict(line.category, names)}")
            text += [f"  {n}: {d}" for n, d in zip(names, line.details, strict=True) if d]
        totals = (f"{name} {points}" for name, points in zip(names, self.points, strict=True))
        return "\n".join([*text, f"Total: {', '.join(totals)}"])


def side_names(rules: Rules, names: Sequence[str] | None) -> tuple[str, ...]:
    if names is None:
        return tuple(f"Side {side}" for side in range(rules.sides))
    return tuple(map(str, require_list(names, "names", rules.sides)))


def _verdict(category: Category, names: Sequence[str]) -> str:
    awards = [
        f"{count_of(points, 'point')} to {name}"
        for name, points in zip(names, category.points, strict=True)
        if points
    ]
    if category.outright_winner is not None:
        awards.append(f"{names[category.outright_winner]} wins the match")
    return join_words(awards) or ("tied, so nobody scores" if category.tied else "nobody scores")
