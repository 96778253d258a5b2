"""What a bot is, and how one is asked for a move."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from scopa import (
    Choice,
    IllegalMoveError,
    Move,
    ScopaError,
    View,
    apply,
    choices,
    legal_moves,
    observe,
    to_json,
)
from scopa._core.checks import english_list, require_type, short_repr, wrong_type
from scopa._core.game import State, round_of, usual_choice
from scopa._core.words import printable
from scopa._hosting.waiver import hosting

Bot: TypeAlias = Callable[[View, Random], Move | Choice]
"""Any callable `(view, rng)` that gives a move, or one of `scopa.choices(view)`.

Taking all randomness from `rng` makes it repeatable.

A bot need not know about choices. If it gives a card where it could declare, or no answer where a
choice is owed, the library declares or makes the first choice for it, and calls it again. To
decline a declaration, give it a method `choose(view, rng)`. That is called first whenever a choice
is open, and gives one, or `None` to play a card. A bot that hands its view to a reference bot
chooses as that one does.

If it has a method or attribute `on_round_end(view)`, then `play_round`, `play_match`, `advance` and
the arena call that with the last view of each round that they finish, once for each of its seats.

Examples:
    >>> from scopa import bots
    >>> def grabber(view, rng):
    ...     return max(scopa.legal_moves(view), key=lambda move: len(move.captures))
    >>> bots.play_round([grabber, grabber], scopa.new_round(seed=1)).is_over
    True
"""


class BotError(ScopaError):
    """A bot raised an exception, tried to exit, gave an illegal move or gave none in time.

    To reproduce it, call the bot, or its `choose`, with `error.view` and
    `random.Random(error.seed)`.

    Attributes:
        bot: The bot's name.
        view: What the bot was shown.
        seed: The seed of the `rng` that it was given, or 0 for a fault in `on_round_end`.

    Examples:
        >>> from scopa import bots
        >>> def dreamer(view, rng):
        ...     return scopa.Move("7D")
        >>> try:
        ...     bots.play_round([dreamer, dreamer], scopa.new_round(deck=scopa.DECK))
        ... except bots.BotError as error:
        ...     print(error)
        dreamer played 7D at seat 0: 7D is not in your hand
    """

    def __init__(self, message: str, bot: str, view: View, seed: int) -> None:
        super().__init__(message, bot, view, seed)
        self.bot, self.view, self.seed = bot, view, seed

    @property
    def saved(self) -> str:
        """The view as JSON, to keep or to attach to a report."""
        return to_json(self.view)


class NotStarted(BotError):
    """A bot's program could not be started."""


def name_of(bot: object) -> str:
    function = getattr(bot, "func", bot)  # A functools.partial goes by what it wraps.
    return str(getattr(function, "__name__", type(function).__name__))


def require_bot(bot: Bot, name: str) -> Bot:
    if not callable(bot) or isinstance(bot, type):
        raise wrong_type(name, 'a function (view, rng) -> Move, such as bots.get("hard")', bot)
    return bot


def moves_to_choose(view: View, rng: Random) -> tuple[Move, ...]:
    """Check a bot's arguments, and give its legal moves."""
    require_type(rng, Random, "rng")
    if moves := legal_moves(require_type(view, View, "view")):
        return moves
    if choices(view):
        raise ScopaError("there is no move to make until one of choices(view) is made")
    raise ScopaError("there is no move to choose: it is not this view's turn")


def take_turn(bot: Bot, name: str, state: State, seed: int) -> State:
    """Show the bot its view, and apply its answer: one choice, or else a move."""
    view = observe(state, round_of(state).turn)
    action = first_answer(bot, name, view, seed) or ask_for_card(bot, name, view, seed)
    try:
        return apply(state, action)
    except IllegalMoveError as error:
        verb = "chose" if isinstance(action, Choice) else "played"
        message = f"{name} {verb} {printable(str(action))} at seat {view.seat}: {error}"
        raise BotError(message, name, view, seed) from error


def first_answer(bot: Bot, name: str, view: View, seed: int) -> Move | Choice | None:
    """The bot's answer to the open choices, or `None` if it has yet to be asked for a card."""
    if not choices(view):
        return None
    choose = getattr(bot, "choose", None)
    if not callable(choose):
        return _answer_without_choose(bot, name, view, seed)
    choice = _call(choose, name, view, seed)
    if isinstance(choice, Choice) or (choice is None and legal_moves(view)):
        return choice
    wanted = (
        "a Choice or None" if legal_moves(view) else english_list(map(repr, choices(view)), "or")
    )
    message = f"{name}.choose returned {short_repr(choice)}, but it must give {wanted} here"
    raise BotError(message, name, view, seed)


def _answer_without_choose(bot: Bot, name: str, view: View, seed: int) -> Move | Choice | None:
    """Its own choice, if it gives one. It may know only moves, and then it gets the usual one."""
    is_owed = not legal_moves(view)
    with hosting(view, wants_card=False) as turn:
        try:
            answer = _call(bot, name, view, seed)
        except BotError as fault:
            if not is_owed or isinstance(fault.__cause__, BotError | SystemExit):
                raise
            answer = None  # Few bots that know only moves can cope with having none.
    if answer is None and is_owed:
        return usual_choice(view)
    action = _require_action(answer, name, view, seed)
    if isinstance(action, Choice) or turn.is_waived:
        return action
    return usual_choice(view) or action


def ask_for_card(bot: Bot, name: str, view: View, seed: int) -> Move | Choice:
    """Call a bot whose choices are waived. One of the user's may still give a choice."""
    if not choices(view):  # There is no waiver to carry, and the note of it takes time.
        return _require_action(_call(bot, name, view, seed), name, view, seed)
    with hosting(view, wants_card=True):
        return _require_action(_call(bot, name, view, seed), name, view, seed)


def _call(function: Callable[[View, Random], object], name: str, view: View, seed: int) -> object:
    try:
        return function(view, Random(seed))
    except (Exception, SystemExit) as error:
        raise _blame(error, name, view, seed) from error


def _require_action(answer: object, name: str, view: View, seed: int) -> Move | Choice:
    if isinstance(answer, Move | Choice):
        return answer
    wanted = "a Move or a Choice" if choices(view) else "a Move"
    raise BotError(f"{name} returned {short_repr(answer)}, which is not {wanted}", name, view, seed)


def tell_round_end(bot: Bot, name: str, state: State, seat: int) -> None:
    """Show a seat's last view of a round to its bot, if the bot wants it."""
    listener = getattr(bot, "on_round_end", None)
    if callable(listener):
        view = observe(state, seat)
        try:
            listener(view)
        except (Exception, SystemExit) as error:
            raise _blame(error, name, view, seed=0) from error


def _blame(error: BaseException, name: str, view: View, seed: int) -> BotError:
    if isinstance(error, BotError) and error.view is view:  # It has already said what went wrong.
        return BotError(str(error), name, view, seed)
    if isinstance(error, SystemExit):
        message = f"{name} called sys.exit({short_repr(error.code)}) at seat {view.seat}"
    else:
        message = f"{name} raised {type(error).__name__} at seat {view.seat}: {error}"
    return BotError(message, name, view, seed)
