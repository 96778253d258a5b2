"""Every error that the library raises about its input."""

from typing import Any, Literal

from scopa._core.words.phrases import Phrase

Reason = Literal[
    "round-over",
    "match-over",
    "stale",
    "not-your-turn",
    "not-in-hand",
    "not-on-table",
    "must-capture",
    "invalid-capture",
    "invalid-wild",
    "must-choose",
    "invalid-choice",
]


class ScopaError(ValueError):
    """The base of every error that the library raises about its input.

    A message for a player is worded when it is read, in the language then in force. Programs
    should use the attributes, as the wording may change.

    Attributes:
        field: The argument at fault, such as `"hands[1]"`, if there is one.
        facts: The values behind the message, by name. Each subclass lists those it promises.

    Examples:
        >>> try:
        ...     scopa.score_round(scopa.new_round())
        ... except scopa.ScopaError as error:
        ...     print(error)
        the round is not over: use tally() for a running count
    """

    field: str | None = None

    def __init__(self, *args: object, field: str | None = None, **facts: Any) -> None:
        # Subclasses keep their other arguments in `args` too, so that they survive pickling.
        super().__init__(*args)
        self.field, self.facts = field, facts

    def __str__(self) -> str:
        message = self.args[0] if self.args else ""
        return message.for_reader() if isinstance(message, Phrase) else str(message)


class WrongTypeError(ScopaError, TypeError):
    """An argument has the wrong type. It is also a `TypeError`.

    Examples:
        >>> scopa.new_round("scopone")
        Traceback (most recent call last):
        scopa.WrongTypeError: rules must be a Rules, such as variants.get("scopone"), not 'scopone'
    """


class NotationError(ScopaError):
    """Text is not a card, a list of cards or a move, or it names a card twice.

    Examples:
        >>> scopa.CardSet.parse("5H 5H")
        Traceback (most recent call last):
        scopa.NotationError: 5H is named twice
    """


class RulesError(ScopaError):
    """The rules make no game, or cannot be used for what was asked.

    Examples:
        >>> variants.SCOPONE.replace(players=3)
        Traceback (most recent call last):
        scopa.RulesError: the 36 cards left after the table do not deal evenly to 3 players, ...
    """


class PluginError(RulesError):
    """A user's own rule part raised an exception or gave an impossible answer.

    Examples:
        >>> class Lopsided(parts.ScoringRule):
        ...     name = "lopsided"
        ...     def score(self, piles, scopas):
        ...         return [1]
        >>> scopa.tally(scopa.new_round(variants.SCOPA.with_scoring(Lopsided())))
        Traceback (most recent call last):
        scopa.PluginError: Lopsided.score: points must have 2 entries, one for each side, not 1
    """


class PositionError(ScopaError):
    """Cards, piles or seats that no game could have.

    If cards are in two places or in none, `facts["cards"]` has them, and `facts["places"]` the
    names of the places that hold them.

    Examples:
        >>> scopa.score_piles(["7D 7H", "7D"])
        Traceback (most recent call last):
        scopa.PositionError: 7D is in both piles[0] and piles[1]
    """


class IllegalMoveError(ScopaError):
    """A move breaks the rules. The message is fit to show to the player who sent it.

    If the seat could play but not this move, `facts["move"]` is the move refused and
    `facts["options"]` the legal moves of its card. Text that names cards in part has no `move`.
    For the last two reasons, `facts["choices"]`
    has the choices that are open. For `"not-your-turn"`, `facts["turn"]` is the seat to play.
    `render.text` words it for a player, with their deck's cards and the players' names.

    Attributes:
        reason: One of `"round-over"`, `"match-over"`, `"stale"`, `"not-your-turn"`,
            `"not-in-hand"`, `"not-on-table"`, `"must-capture"`, `"invalid-capture"`,
            `"invalid-wild"`, `"must-choose"` and `"invalid-choice"`.

    Examples:
        >>> state = scopa.position(hands=["5D", "KS"], table="AD 4S 5C", rest="piles",
        ...                        last_capturer=0)
        >>> try:
        ...     scopa.apply(state, scopa.Move.parse("5DxAD+4S"))
        ... except scopa.IllegalMoveError as error:
        ...     print(error.reason, error, sep=": ")
        invalid-capture: 5D must take 5C: an equal card comes before a sum
    """

    def __init__(self, message: str, reason: Reason, **facts: Any) -> None:
        super().__init__(message, reason, **facts)
        self.reason = reason


class AmbiguousMoveError(ScopaError):
    """What was typed fits more than one legal move.

    Attributes:
        candidates (tuple[Move, ...]): The legal moves that fit.

    Examples:
        >>> state = scopa.position(hands=["6S", "KS"], table="6D 6H", rest="piles",
        ...                        last_capturer=0)
        >>> try:
        ...     scopa.resolve_move(state, "6S")
        ... except scopa.AmbiguousMoveError as error:
        ...     print(*error.candidates)
        6Sx6D 6Sx6H
    """

    def __init__(self, message: str, candidates: tuple[Any, ...]) -> None:
        super().__init__(message, candidates)
        self.candidates = candidates


class LoadError(ScopaError):
    """A saved document is malformed, too large, too new, or contradicts itself.

    If it needs the class of a user's own rule part, `facts["part"]` is that class's name.

    Attributes:
        path: The field at fault, such as `$.data.history[3].move`. `$` is the whole document.

    Examples:
        >>> scopa.from_json('{"format": "scopa", "version": 1, "kind": "move", "data": 7}')
        Traceback (most recent call last):
        scopa.LoadError: $.data: expected text, found 7
    """

    def __init__(self, message: str, path: str = "$", **facts: Any) -> None:
        super().__init__(message, path, field=path, **facts)
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: {self.args[0]}"


# Tracebacks should show the name that users import.
for _error in (ScopaError, PluginError, *ScopaError.__subclasses__()):
    _error.__module__ = "scopa"
