"""What cards are written in. One letter can mean two suits: C is clubs, but also coppe."""

from typing import Literal, NamedTuple, TypeAlias

from scopa._core.cards.names import STYLES, Style
from scopa._core.checks import require_choice

Letters: TypeAlias = Style | Literal["portuguese"]
"""A deck's own letters. Brazil has two sets: those printed, and the initials of its words."""


class Notation(NamedTuple):
    deck: Style | None = None  # The deck on the table, which says what a sign or a name means.
    letters: Letters | None = None  # What single letters mean, if they are not the library's.

    @property
    def own_style(self) -> Style | None:
        """The deck, if the letters are its own."""
        return self.deck if self.letters else None


def notation_of(style: Style | None) -> Notation:
    """For a caller's `style=`, which names both the deck and the letters."""
    style = require_choice(style, "style", (*STYLES, None))
    return Notation(style, style)


def notations_at(deck: Style, style: Style | None) -> list[Notation]:
    """All that a person may be typing in, at a table with this deck, unless `style` is given."""
    notations = [Notation(deck)] if style is None else [notation_of(style)]
    if style is None and deck != "french":
        notations.append(notation_of(deck))
    if (style or deck) == "brazilian":
        notations.append(Notation("brazilian", "portuguese"))
    return notations
