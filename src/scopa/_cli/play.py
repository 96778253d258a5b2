"""`scopa play`: set a match up, or take a saved one up again."""

from pathlib import Path
from typing import Any

import click

import scopa
from scopa import bots
from scopa._cli.common import (
    build_rules,
    deck_option,
    language_option,
    own_parts,
    refuse_changes,
    resume_command,
    rules_options,
)
from scopa._cli.files import KeptFile, load_save, require_new
from scopa._cli.sitting import Sitting
from scopa._cli.terminal import show, show_wrapped
from scopa._core.words import say

_USUAL_LEVEL = "medium"


@click.command()
@rules_options
@deck_option
@click.option(
    "--level",
    type=click.Choice(bots.names()),
    help="The opponents' level. A partner is always hard. [default: the save's, or medium]",
)
@click.option("--seat", type=int, help="Your seat. Seat 0 leads first. [default: the save's, or 0]")
@click.option("--seed", type=int, help="Repeat the same deals and the same replies.")
@click.option(
    "--save",
    "save_to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save to this new file at every turn.",
)
@click.option(
    "--resume",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Go on with a saved match, and keep saving to it.",
)
@language_option
def play(
    level: str | None,
    seat: int | None,
    seed: int | None,
    save_to: Path | None,
    resume: Path | None,
    preset: str | None,
    **changes: Any,
) -> None:
    """Play a match against bots."""
    if save_to and save_to != resume:
        require_new(save_to)
    file = KeptFile(resume) if resume else None
    if resume:
        match, meta = _resumed(resume, preset, changes)
    else:
        match, meta = scopa.new_match(build_rules(preset, **changes), seed=seed), None
    meta = {} if meta is None else meta
    # Another program's `meta` may be any JSON. It is kept, and added to only if it has fields.
    settings = meta if isinstance(meta, dict) else {}
    settings["level"] = level = level or _saved_level(settings)
    settings["seat"] = seat = _saved_seat(settings, match.rules) if seat is None else seat

    sitting = Sitting(match, seat=seat, level=level, seed=seed, meta=meta, file=file)
    if save_to:
        sitting.save_to(save_to)
    sitting.run()
    if sitting.match.is_over:
        return
    if sitting.file is None:
        show(say("Bye."))
        return
    command = ["scopa", "play", "--resume", str(sitting.file.path)]
    if settings is not meta:
        command += ["--level", level, "--seat", str(seat)]
    show(say("Go on with:") + " " + resume_command(command, preset))


def _resumed(
    path: Path, own_rules: str | None, changes: dict[str, Any]
) -> tuple[scopa.MatchState, Any]:
    refuse_changes(play, changes)
    match, meta = load_save(path, scopa.MatchState, own_parts(own_rules))
    if own_rules and build_rules(own_rules) != match.rules:
        show_wrapped(say("The match goes on under the rules that it was saved with."), "dim")
    return match, meta


def _saved_level(settings: dict[str, Any]) -> str:
    level = settings.get("level", _USUAL_LEVEL)
    if level not in bots.names():
        raise click.ClickException(say("the level in the save is not one of ours: pass --level"))
    return str(level)


def _saved_seat(settings: dict[str, Any], rules: scopa.Rules) -> int:
    seat = settings.get("seat", 0)
    if type(seat) is not int or seat not in range(rules.players):
        raise click.ClickException(say("the seat in the save is not at this table: pass --seat"))
    return seat
