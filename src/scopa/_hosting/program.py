"""Another program, spoken to a line at a time, that cannot block, flood or outlive its owner."""

import os
import subprocess
import sys
import weakref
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

# A killed owner cleans nothing up, so a watcher does the killing. It reads the number of the
# program's session, and waits for a byte or for the owner's end of the pipe to close. A wrapper
# such as `timeout` leaves the program's process group, but only a daemon leaves its session.
_WATCHER = f"""
import contextlib, os, sys, time
session = int(sys.stdin.readline())
if not sys.stdin.read(1):
    time.sleep({_GRACE_SECONDS})
with contextlib.suppress(OSError):
    os.killpg(session, 9)
for name in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else []):
    with contextlib.suppress(OSError):
        if os.getsid(int(name)) == session:
            os.killpg(os.getpgid(int(name)), 9)
"""


class ProgramFault(Exception):
    """The program broke the protocol. The message says what it did, without a subject."""


class ProgramMissing(ProgramFault):
    """There is no such program, or it cannot be run."""


class ProgramSilent(ProgramFault):
    """It ended, or ran out of time, without an answer."""


class Program:
    """A running program. A thread tends each of its streams, as any of the three can block."""

    def __init__(self, command: Sequence[str], cwd: str | None = None) -> None:
        self._owner = os.getpid()
        self._watcher = _start_watcher()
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
            self._end_watcher()
            raise ProgramMissing(f"could not be started: {error.strerror or error}") from error
        if self._watcher is not None and self._watcher.stdin is not None:
            self._watcher.stdin.write(b"%d\n" % self._process.pid)
        self._input: SimpleQueue[bytes | None] = SimpleQueue()
        self._output, self._output_ended, self._output_changed = b"", False, Condition()
        self._error_tail = b""
        _RUNNING.add(self)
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
        if os.getpid() == self._owner:
            self._input.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
            self.kill()

    def kill(self) -> None:
        """End it at once, with any processes that it started."""
        self._input.put(None)
        self._end_watcher(b"!")
        self._process.kill()
        self._process.wait()
        with suppress(RuntimeError):  # The garbage collector may call this in that very thread.
            self._error_reader.join(_GRACE_SECONDS)

    def _end_watcher(self, last_words: bytes = b"") -> None:
        watcher, self._watcher = self._watcher, None
        if watcher is not None:
            watcher.communicate(last_words)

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

    def release_pipes(self) -> None:
        """In a forked child, let go of the pipes whose closing tells of the owner's end."""
        for process in (self._process, self._watcher):
            if process is not None and process.stdin is not None:
                process.stdin.close()


def _start_watcher() -> subprocess.Popen[bytes] | None:
    if os.name != "posix":
        return None
    return subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _WATCHER],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
    )


def _quoted(output: bytes) -> str:
    return short_repr(output.decode(errors="replace"))


def _release_all_pipes() -> None:
    for program in _RUNNING:
        program.release_pipes()


_RUNNING: weakref.WeakSet[Program] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_release_all_pipes)
