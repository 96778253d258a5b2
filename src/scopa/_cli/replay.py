"""`scopa replay`."""

from pathlib import Path

import click

import scopa
from scopa import render
from scopa._cli.common import say
from scopa._cli.files import load_games
from scopa._cli.story import tell


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seat", type=int, help="Also show this seat's view before each of its moves.")
@click.option("--step", is_flag=True, help="Wait for a key after each move.")
def replay(file: Path, seat: int | None, step: bool) -> None:
    """Tell a saved round or match, move by move."""
    saved = next(load_games(file)).game
    names = [f"Seat {number}" for number in range(saved.rules.players)]
    before = None
    for state in scopa.replay(saved):
        tell(scopa.events(before, state, seat=seat), saved.rules, names)
        view, before = scopa.observe(state, seat), state
        if scopa.legal_moves(view):
            say(f"\n{render.text(view, names=names)}\n")
        if step:
            click.pause("")
    if not saved.is_over:
        say("The save ends here.")
