"""`scopa rules`."""

import click

import scopa
from scopa._cli.common import build_rules, deck_option, say


@click.command()
@click.argument("name", required=False)
@click.option("--players", type=int, help="Describe it for this many players.")
@deck_option
def rules(name: str | None, players: int | None, deck: str | None) -> None:
    """List the presets, or describe one."""
    if name:
        text = build_rules(name, deck, players=players).describe()
        say(click.wrap_text(text, preserve_paragraphs=True))
        return
    if players is not None or deck:
        raise click.UsageError("name a preset to describe, as in: scopa rules cirulla --players 2")
    for preset in scopa.variants.names():
        found = scopa.variants.get(preset)
        say(f"{preset:<21}{found.players} players, to {found.target}, {found.style} deck")
