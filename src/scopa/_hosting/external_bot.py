"""A bot that is another program. docs/protocol.md specifies what the two say."""

import json
import os
import shlex
import time
import weakref
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from multiprocessing.util import Finalize
from random import Random
from threading import RLock, Thread
from typing import Any, Self, TypeVar

from scopa import (
    Choice,
    Move,
    NotationError,
    ScopaError,
    View,
    choices,
    legal_moves,
    tally,
    to_dict,
)
from scopa._core.checks import (
    require_amount,
    require_int,
    require_list,
    require_type,
    short_repr,
    wrong_type,
)
from scopa._core.game import usual_choice
from scopa._hosting.bot import BotError, NotStarted, moves_to_choose
from scopa._hosting.program import Program, ProgramFault, ProgramMissing, ProgramSilent
from scopa._hosting.waiver import choice_first

T = TypeVar("T")

NEWEST_PROTOCOL = 2
PLAY_ON = "play"  # The answer that waives the choices.
_MAX_SECONDS = 86_400
_IDLE_SECONDS_ON_A_WORKER = 5.0


class NoAnswer(BotError):
    """A bot's program ended, or ran out of time, and has yet to answer any request."""


class external:
    """A bot that is another program, in any language, speaking [the protocol](../protocol.md).

    The program starts at the first move, without a shell, and serves every move after it. It ends
    on `close()`, at the end of a `with` block, or with this object or this process. If this process
    is killed, the program only sees its input end, and must exit by itself. Each worker of the
    arena runs a program of its own, and threads take turns at one.

    Silence, a crash, an illegal answer or a flood of output raises a `BotError` that quotes the
    end of the program's standard error. The program is then killed, and the next move starts it
    again, so a late answer is never taken for another.

    Args:
        command: The program and its arguments, as a list.
        seconds: The time allowed for each move, at most a day.
        start_seconds: More time for the first move after each start, while the program loads.
        cwd: The folder to run it in, by default the current one. A relative path in the command
            starts from there.
        name: What reports call it. By default, its command.
        protocol: The version that it speaks. With 2 it is asked about choices. With 1 it never
            hears of them, and gets the usual answer.
        remembers: Whether it may keep anything from one game to the next. If not, the arena can
            play each deck from every side, which needs fewer deals.

    Raises:
        ScopaError: The command or a time is not valid, or there is no such folder.

    Examples:
        >>> import sys
        >>> from scopa import bots
        >>> program = '''
        ... import json, sys
        ... for message in map(json.loads, sys.stdin):
        ...     if message["type"] == "move":
        ...         print(message["moves"][0], flush=True)
        ... '''
        >>> with bots.external([sys.executable, "-c", program]) as first:
        ...     bots.play_round([first, "easy"], scopa.new_round(seed=1)).is_over
        True
    """

    _close_program: Finalize  # Set whenever a program starts.

    def __init__(
        self,
        command: Sequence[str | os.PathLike[str]],
        *,
        seconds: float = 10.0,
        start_seconds: float = 0.0,
        cwd: str | os.PathLike[str] | None = None,
        name: str | None = None,
        protocol: int = 1,
        remembers: bool = True,
    ) -> None:
        self.remembers = require_type(remembers, bool, "remembers")
        self._protocol = require_int(protocol, "protocol", 1, NEWEST_PROTOCOL)
        self._command = _require_command(command)
        self._seconds = require_amount(seconds, "seconds", _MAX_SECONDS)
        self._start_seconds = require_amount(
            start_seconds, "start_seconds", _MAX_SECONDS, may_be_zero=True
        )
        self._cwd = None if cwd is None else _require_folder(cwd)
        if name is None:
            name = shlex.join([os.path.basename(self._command[0]), *self._command[1:]])
        self.__name__ = require_type(name, str, "name")
        self._identity = os.urandom(16)
        self._is_a_workers_copy = False
        self._has_answered = False
        self._hold: Thread | None = None
        self._last_used = time.monotonic()
        self._program: Program | None = None
        self._turn = RLock()
        _BOTS[self._identity] = self

    def __call__(self, view: View, rng: Random) -> Move | Any:
        if choice := choice_first(self.choose, view, rng):
            return choice
        moves = moves_to_choose(view, rng)
        return self._ask("move", view, rng, partial(_read_move, moves), moves=list(map(str, moves)))

    def choose(self, view: View, rng: Random) -> Choice | None:
        """Ask the program about the open choices, if it speaks protocol 2.

        Args:
            view: The view of the seat to play.
            rng: The source of the request's seed.

        Returns:
            One of `scopa.choices(view)`, or `None` to play a card.
        """
        if self._protocol == 1 or not choices(require_type(view, View, "view")):
            return usual_choice(view)
        answers: dict[str, Choice | None] = {choice.name: choice for choice in choices(view)}
        if legal_moves(view):
            answers[PLAY_ON] = None
        return self._ask("choose", view, rng, partial(_read_choice, answers), choices=list(answers))

    def _ask(
        self, kind: str, view: View, rng: Random, read: Callable[[str], T], **fields: object
    ) -> T:
        seed = rng.getrandbits(32)
        request = _message(kind, **fields, seed=seed, view=to_dict(view))
        with self._turn:
            seconds = self._seconds + (self._start_seconds if self._program is None else 0)
            try:
                answer = self._running_program().ask(request, seconds)
                self._has_answered = True
                return read(answer)
            except ProgramFault as fault:
                message = f"{self.__name__} at seat {view.seat} {fault}"
                if error_tail := self._kill_program():
                    message += f"\nIts standard error ended with:\n{error_tail}"
                error = NotStarted if isinstance(fault, ProgramMissing) else BotError
                if isinstance(fault, ProgramSilent) and not self._has_answered:
                    error = NoAnswer
                raise error(message, self.__name__, view, seed) from None
            except BaseException:  # After an interruption, its answer would still be on the way.
                self._kill_program()
                raise
            finally:
                self._note_use()

    def on_round_end(self, view: View) -> None:
        """Send a round's result to the program, if it is running.

        Args:
            view: A seat's last view of the round.
        """
        points = tally(require_type(view, View, "view")).points
        result = _message("result", seat=view.seat, points=points, view=to_dict(view))
        with self._turn:
            if self._program is not None:
                self._program.send(result)

    def close(self) -> None:
        """End the program, if it is running. Another move would start it again."""
        with self._turn:
            if self._program is not None:
                self._program = None
                self._close_program()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        given = self._options().items()
        options = (f"{name}={value!r}" for name, value in given if value or name == "remembers")
        return f"external({list(self._command)!r}, {', '.join(options)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (self._identity, self._command, self._options() | {"name": self.__name__})

    def _options(self) -> dict[str, Any]:
        options = {"seconds": self._seconds, "start_seconds": self._start_seconds, "cwd": self._cwd}
        if not self.remembers:
            options["remembers"] = False
        return options if self._protocol == 1 else options | {"protocol": self._protocol}

    def _running_program(self) -> Program:
        if self._program is None:
            program, *arguments = self._command
            if self._cwd is not None and os.path.dirname(program):
                program = os.path.join(self._cwd, program)  # Windows would not look there.
            self._program = Program([program, *arguments], self._cwd)
            # Unlike `weakref.finalize`, this also runs as a worker exits, and never in a fork.
            self._close_program = Finalize(self, self._program.close, exitpriority=0)
            self._program.send(
                _message("hello", protocol="scopa", version=self._protocol, seconds=self._seconds)
            )
        return self._program

    def _note_use(self) -> None:
        """Keep a worker's copy alive between batches, but not for the whole life of a cluster."""
        self._last_used = time.monotonic()
        if self._is_a_workers_copy and not (self._hold and self._hold.is_alive()):
            self._hold = Thread(target=self._wait_until_idle, daemon=True)
            self._hold.start()

    def _wait_until_idle(self) -> None:
        while time.monotonic() - self._last_used < _IDLE_SECONDS_ON_A_WORKER:
            time.sleep(_IDLE_SECONDS_ON_A_WORKER / 5)

    def _kill_program(self) -> str:
        """Kill the program, and give the end of its standard error."""
        program, self._program = self._program, None
        if program is None:
            return ""
        self._close_program.cancel()
        program.kill()
        return program.error_tail


def _require_command(command: Sequence[str | os.PathLike[str]]) -> tuple[str, ...]:
    if isinstance(command, str):
        raise wrong_type("command", 'a list of arguments, such as ["node", "bot.js"]', command)
    arguments = tuple(
        require_type(os.fspath(part) if isinstance(part, os.PathLike) else part, str, "an argument")
        for part in require_list(command, "command")
    )
    if not arguments or not arguments[0]:
        raise ScopaError("command must name a program")
    try:
        if any(b"\0" in os.fsencode(argument) for argument in arguments):
            raise ScopaError("command cannot hold a null character")
    except UnicodeEncodeError as error:
        raise ScopaError(f"command cannot be passed to a program: {error.reason}") from error
    return arguments


def _require_folder(cwd: str | os.PathLike[str]) -> str:
    folder = os.fspath(cwd) if isinstance(cwd, os.PathLike) else cwd
    if not isinstance(folder, str):
        raise wrong_type("cwd", "a folder's path", cwd)
    if not os.path.isdir(folder):
        raise ScopaError(f"cwd must be a folder, and {folder!r} is none", field="cwd")
    return os.path.abspath(folder)


def _message(kind: str, **fields: object) -> str:
    return json.dumps({"type": kind, **fields})


def _read_choice(answers: Mapping[str, Choice | None], answer: str) -> Choice | None:
    if (name := answer.strip().lower()) not in answers:
        raise ProgramFault(
            f"answered {short_repr(answer)}, which is not one of the choices offered"
        )
    return answers[name]


def _read_move(moves: Sequence[Move], answer: str) -> Move:
    try:
        move = Move.parse(answer)
    except NotationError:
        raise ProgramFault(f"answered {short_repr(answer)}, which is not a move") from None
    if move not in moves:
        raise ProgramFault(f"answered {move}, which is not one of the moves offered")
    return move


def _arrive(identity: bytes, command: Sequence[str], options: dict[str, Any]) -> external:
    """Unpickle a bot. Every batch of work brings it again, and all share one running program."""
    bot = _BOTS.get(identity)
    if bot is None:
        bot = _BOTS[identity] = external(command, **options)
        bot._is_a_workers_copy = True
    bot._note_use()
    return bot


def _forget_programs() -> None:
    """A forked child starts programs of its own, and leaves its parent's alone."""
    for bot in _BOTS.values():
        bot._program, bot._turn = None, RLock()


_BOTS: weakref.WeakValueDictionary[bytes, external] = weakref.WeakValueDictionary()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_programs)
