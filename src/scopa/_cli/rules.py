"""`scopa rules`."""

import click

import scopa
from scopa._cli.common import build_rules, deck_option, language_option, with_option
from scopa._cli.terminal import show
from scopa._core.words import marked, say

_SUMMARIES = {
    "italian": marked("{players} players, to {target}, italian deck"),
    "french": marked("{players} players, to {target}, french deck"),
    "spanish": marked("{players} players, to {target}, spanish deck"),
    "tunisian": marked("{players} players, to {target}, tunisian deck"),
    "brazilian": marked("{players} players, to {target}, brazilian deck"),
}


@click.command()
@click.argument("name", required=False)
@click.option("--players", type=int, help="Describe it for this many players.")
@with_option
@deck_option
@language_option
def rules(name: str | None, players: int | None, extras: tuple[str, ...], deck: str | None) -> None:
    """List the presets, or describe some rules.

    NAME is a preset, your own module:NAME, or a saved rules file.
    """
    if name:
        text = build_rules(name, deck, extras, players=players).describe()
        show(click.wrap_text(text, preserve_paragraphs=True))
        return
    if players is not None or deck or extras:
        raise click.UsageError(
            say("name a preset to describe, as in: scopa rules cirulla --players 2")
        )
    for preset in scopa.variants.names():
        found = scopa.variants.get(preset)
        summary = say(_SUMMARIES[found.style], players=found.players, target=found.target)
        show(f"{preset:<21}{summary}")
