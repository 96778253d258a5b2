"""Another program, spoken to a line at a time, that cannot block or flood its owner."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Condition, Thread
from typing import IO

from scopa._core.checks import short_repr
from scopa._core.words import printable

MAX_ANSWER_BYTES = 1_000
_ERROR_TAIL_BYTES = 2_000
_GRACE_SECONDS = 0.5


class ProgramFault(Exception):
    """The program broke the protocol. The message says what it did, without a subject."""


class ProgramMissing(ProgramFault):
    """There is no such program, or it cannot be run."""


class ProgramSilent(ProgramFault):
    """It ended, or ran out of time, without an answer."""


class Program:
    """A running program. A thread tends each of its streams, as any of the three can block."""

    def __init__(self, command: Sequence[str], cwd: str | None = None) -> None:
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                start_new_session=True,
            )
        except OSError as error:
            raise ProgramMissing(f"could not be started: {error.strerror or error}") from error
        self._input: SimpleQueue[bytes | None] = SimpleQueue()
        self._output, self._output_ended, self._output_changed = b"", False, Condition()
        self._error_tail = b""
        self._error_reader = Thread(target=self._read_errors, args=[self._process.stderr])
        for thread in (
            Thread(target=self._write_input, args=[self._process.stdin]),
            Thread(target=self._read_output, args=[self._process.stdout]),
            self._error_reader,
        ):
            thread.daemon = True
            thread.start()

    @property
    def error_tail(self) -> str:
        """The end of what it has written to its standard error, made safe to print."""
        lines = self._error_tail.decode(errors="replace").strip().expandtabs().splitlines()
        return "\n".join(map(printable, lines))

    def send(self, line: str) -> None:
        self._input.put(f"{line}\n".encode())

    def ask(self, line: str, seconds: float) -> str:
        """Send a line, and wait for exactly one in return."""
        with self._output_changed:
            if self._output:
                raise ProgramFault(f"wrote {_quoted(self._output)} when nothing was asked")
            self.send(line)
            if not self._output_changed.wait_for(self._has_answered, seconds):
                unended = f" ({_quoted(self._output)} has no line end)" if self._output else ""
                raise ProgramSilent(f"gave no answer within {seconds:g} s{unended}")
            output, self._output = self._output, b""
        if len(output) > MAX_ANSWER_BYTES:
            raise ProgramFault(f"wrote more than {MAX_ANSWER_BYTES} bytes: {_quoted(output)}")
        answer, line_end, surplus = output.partition(b"\n")
        if not line_end:
            raise self._how_it_ended()
        if surplus:
            raise ProgramFault(f"answered with more than one line: {_quoted(output)}")
        return answer.decode("utf-8-sig", errors="replace").strip()

    def _has_answered(self) -> bool:
        return self._output_ended or b"\n" in self._output

    def _how_it_ended(self) -> ProgramSilent:
        try:
            status = self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return ProgramSilent("closed its output without answering")
        if status < 0:
            return ProgramSilent(f"was killed by signal {-status} without answering")
        return ProgramSilent(f"exited with status {status} without answering")

    def close(self) -> None:
        """End its input, give it a moment to finish, and then kill what is left."""
        self._input.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        self.kill()

    def kill(self) -> None:
        """End it at once, with whatever is in its process group. Windows has no such groups."""
        self._input.put(None)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(RuntimeError):  # The garbage collector may call this in that very thread.
            self._error_reader.join(_GRACE_SECONDS)

    def _write_input(self, pipe: IO[bytes]) -> None:
        with pipe, suppress(OSError):  # If it has stopped reading, `ask` finds out why.
            while unsent := self._input.get():
                while unsent:
                    unsent = unsent[pipe.write(unsent) :]

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._output_ended:
                chunk = pipe.read(MAX_ANSWER_BYTES + 1)
                with self._output_changed:
                    self._output += chunk
                    self._output_ended = not chunk or len(self._output) > MAX_ANSWER_BYTES
                    self._output_changed.notify()

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(1 << 16):
                self._error_tail = (self._error_tail + chunk)[-_ERROR_TAIL_BYTES:]


def _quoted(output: bytes) -> str:
    return short_repr(output.decode(errors="replace"))
