"""`scopa replay`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

import scopa
from scopa._cli.common import game_option, language_option, parts_option
from scopa._cli.files import numbered_games
from scopa._cli.telling import names_in, show_view, tell
from scopa._cli.terminal import has_keyboard, one_line, show, show_wrapped
from scopa._core.game import is_known, round_of
from scopa._core.words import say
from scopa.records import Record


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seat", type=int, help="Also show this seat's view before each of its moves.")
@click.option("--step", is_flag=True, help="Wait for a key after each move; q stops.")
@game_option
@parts_option
@language_option
def replay(
    file: Path, seat: int | None, step: bool, number: int | None, parts: tuple[type, ...]
) -> None:
    """Tell a save or a file of records, move by move."""
    waits = step and has_keyboard() and sys.stdout.isatty()
    for place, record in numbered_games(file, parts, number):
        if seat is not None:
            record.rules.side_of(seat)  # Refuse a wrong seat before anything is told.
        if number is None and place > 1:
            show()
        if record.tags:
            _show_heading(place, record)
        for _step in _tell_by_steps(record, seat):
            if waits and click.getchar().lower() == "q":
                return


def _show_heading(number: int, record: Record) -> None:
    show(say("Game {number}", number=number), "bold")
    for name, text in record.tags.items():
        show_wrapped(say("{heading}: {details}", heading=name, details=one_line(text)), "dim")


def _tell_by_steps(record: Record, seat: int | None) -> Iterator[None]:
    """Tell a game, yielding between its steps."""
    names, comments = names_in(record.tags, record.rules.players), dict(record.comments)
    before, plays = None, 0
    for state in scopa.replay(record.game):
        if before is not None:
            yield
        events = scopa.events(before, state, seat=seat)
        tell(events, record.rules, names)
        plays += any(isinstance(event, scopa.Played) for event in events)
        if comment := comments.pop(plays, ""):
            show_wrapped(one_line(comment), "italic", indent="  ")
        before, current = state, round_of(state)
        if record.view is not None and state == record.game:
            show_view(record.view, names)
        elif seat == current.turn and is_known(current, current.turn) and scopa.legal_moves(state):
            show_view(scopa.observe(state, seat), names)
    if not record.game.is_over:
        show(say("The game is not finished."))
