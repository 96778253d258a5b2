"""The extension point for decisions that are not a card."""

from typing import Any

from scopa._core.cards.cardset import CardSet


class ChoiceRule:
    """Lets any part offer choices. Inherit from it as well as from the part's own protocol.

    A seat makes at most one of a part's choices in a turn, before it plays its card. The part then
    gives the choice its effect, by looking for it in `facts.chosen`.

    Attributes:
        choices (tuple[str, ...]): The names of the choices, each a word in lower case. The
            library keeps `keep`, `table`, `declare`, `claim` and `play` for itself.
        owed (bool): Whether a seat that is offered any must make one before it can play. A bot
            with no `choose` then makes the first. By default, playing a card waives them.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass(frozen=True)
        ... class Boast(parts.ScoringRule, parts.ChoiceRule):
        ...     name = "boast"
        ...     choices = ("boast",)
        ...     def offers(self, choice, hand, facts):
        ...         return facts.plays_made == 0
        ...     def score(self, piles, scopas, facts):
        ...         boasters = [facts.rules.side_of(made.seat) for made in facts.chosen]
        ...         return [(1 if scopas[side] else -1) * (side in boasters) for side in (0, 1)]
        >>> scopa.choices(scopa.new_round(variants.SCOPA.with_scoring(Boast())))
        (Choice('boast'),)
    """

    __slots__ = ()

    choices: Any = ()
    owed: Any = False

    def offers(self, choice: str, hand: CardSet, facts: Any) -> bool:
        """Whether a choice is open to the seat to play.

        Args:
            choice: One of `choices`.
            hand: The seat's cards. If the answer depends on them, only that seat learns it.
            facts: The `Facts` of the game. The seat is `facts.turn`.

        Returns:
            By default, `True`: it is open on every turn.
        """
        return True
