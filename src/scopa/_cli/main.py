"""The group of commands, and the one place where errors become messages."""

import io
import sys

import click

import scopa
from scopa._cli.arena import arena
from scopa._cli.engine import engine
from scopa._cli.follow import follow
from scopa._cli.play import play
from scopa._cli.quiz import quiz
from scopa._cli.record import record
from scopa._cli.replay import replay
from scopa._cli.review import review
from scopa._cli.rules import rules
from scopa._cli.score import score
from scopa._cli.terminal import notice_of_compiling, report_failure


@click.group(
    commands=[play, follow, score, arena, replay, record, review, quiz, rules, engine],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(scopa.__version__)
@click.pass_context
def cli(context: click.Context) -> None:
    """Play, score and study Scopa and its family."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run(arguments: list[str] | None = None) -> int:
    _prepare_streams()
    if sys.stdout is None:
        return _fail("standard output is closed", 1)
    try:
        with notice_of_compiling():
            return int(cli.main(arguments, prog_name="scopa", standalone_mode=False) or 0)
    except click.Abort:
        return _fail("interrupted", 130)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except OSError as error:
        _drop_unwritable_output()
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except (scopa.ScopaError, ImportError) as error:
        return _fail(str(error), 1)


def _prepare_streams() -> None:
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    # A sign that the encoding lacks is written by name, as a letter could stand for another card.
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, "namereplace"),
        (sys.stderr, "namereplace"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _drop_unwritable_output() -> None:
    """Otherwise Python would try a full disk again as it exits, and report it a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        sys.stdout = io.StringIO()


def _fail(message: str, status: int) -> int:
    report_failure(message)
    return status
