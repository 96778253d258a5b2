"""A decision that is not a card."""

from dataclasses import dataclass

from scopa._core.cards.notation import normalise
from scopa._core.checks import require_type
from scopa._core.words.catalogue import available, load
from scopa._core.words.phrases import marked, printable, say


@dataclass(frozen=True, slots=True, repr=False)
class Choice:
    """A decision that is not a card, such as keeping the cut. `choices` gives those that are open.

    Args:
        name: `"keep"`, `"table"`, `"declare"`, `"claim"`, or one that a part of yours offers.

    Examples:
        >>> print(scopa.Choice("keep"))
        keep
    """

    name: str

    def __post_init__(self) -> None:
        require_type(self.name, str, "name")

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Choice({self.name!r})"


KEEP, TABLE, DECLARE, CLAIM = BUILT_IN_CHOICES = tuple(
    map(Choice, ("keep", "table", "declare", "claim"))
)
_LABELS = {
    KEEP: marked("keep"),
    # Translators: a verb, for laying the cut card on the table.
    TABLE: marked("table"),
    DECLARE: marked("declare"),
    CLAIM: marked("claim"),
}


def choice_text(choice: Choice) -> str:
    """One word, in the player's language."""
    return say(_LABELS[choice]) if choice in _LABELS else printable(choice.name)


def is_label_of(choice: Choice, text: str) -> bool:
    """Whether some text is the choice's name, or its word in any language."""
    labels = [choice.name, choice_text(choice)]
    if choice in _LABELS:
        labels += [load(code).words.gettext(_LABELS[choice]) for code in available()]
    return normalise(text).strip(' ".!\r\n') in map(normalise, labels)
