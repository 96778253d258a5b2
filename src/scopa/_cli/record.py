"""`scopa record`."""

from pathlib import Path

import click

import scopa
from scopa import records
from scopa._cli.common import parts_option
from scopa._cli.files import load_save


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--hand", is_flag=True, help="End with the hand of the seat to play.")
@parts_option
def record(file: Path, hand: bool, parts: tuple[type, ...]) -> None:
    """Print a saved round or match as a record.

    A record is plain text, and holds no card that is still hidden.
    """
    game, _meta = load_save(file, scopa.MatchState | scopa.RoundState, parts)
    # As bytes, because a record is UTF-8 whatever the terminal's encoding.
    click.echo(records.write(game, hand=hand).encode(), nl=False)
