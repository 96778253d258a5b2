"""`scopa arena`."""

import json
import math
import os
import sys
from dataclasses import asdict
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from scopa import bots
from scopa._cli.common import build_rules, rules_options, save, say
from scopa.arena import round_robin


@click.command()
@click.argument("entrants", metavar="BOT BOT...", nargs=-1, required=True)
@rules_options
@click.option("--deals", default=200, show_default=True, help="Deals for each pair of bots.")
@click.option(
    "--seed", default=0, show_default=True, help="Fixes the deals and the bots' randomness."
)
@click.option("--jobs", "-j", default=1, show_default=True, help="Processes to use.")
@click.option("--matches", is_flag=True, help="Play whole matches, not single rounds.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def arena(
    entrants: tuple[str, ...],
    deals: int,
    seed: int,
    jobs: int,
    matches: bool,
    as_json: bool,
    **variant: Any,
) -> None:
    """Compare two or more bots.

    Each BOT is random, easy, medium, hard, expert, master, or your own module:function.
    """
    if len(entrants) < 2:
        raise click.UsageError("name at least two bots")
    rules = build_rules(**variant)
    field = {name + "'" * entrants[:i].count(name): _find(name) for i, name in enumerate(entrants)}
    console = Console(stderr=True, quiet=not sys.stderr.isatty())
    # No refresh thread: worker processes are forked while the bar is up.
    with Progress(
        console=console,
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Playing")

        def progress(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total, refresh=done % (total // 200 + 1) == 0)

        try:
            table = round_robin(
                field,
                rules=rules,
                deals=deals,
                seed=seed,
                jobs=jobs,
                matches=matches,
                progress=progress,
            )
        except bots.BotError as error:
            path = Path(f"scopa-bot-error-{error.seed}.json")
            save(path, error.view)
            raise click.ClickException(
                f"{error} (view saved in {path}; rng seed {error.seed})"
            ) from error
    if as_json:
        click.echo(json.dumps(_finite(asdict(table)), indent=2))
    else:
        say(str(table if len(entrants) > 2 else table.comparisons[0]))


def _find(name: str) -> bots.Bot:
    if ":" not in name:
        return bots.get(name)
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        bot: bots.Bot = resolve_name(name)
    except Exception as error:
        raise click.ClickException(
            f"cannot load {name}: {type(error).__name__}: {error}"
        ) from error
    return bot


def _finite(data: Any) -> Any:
    """JSON has no infinity, so the unbounded interval of a single deal becomes nulls."""
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, tuple):
        return [_finite(value) for value in data]
    return None if isinstance(data, float) and math.isinf(data) else data
