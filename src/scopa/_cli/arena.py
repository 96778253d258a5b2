"""`scopa arena`."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import scopa
from scopa import bots
from scopa._cli.common import build_rules, rules_options, side_counts
from scopa._cli.entrants import Programs, find_field
from scopa._cli.files import numbered_games, require_new, save
from scopa._cli.progress import progress_bar
from scopa._cli.terminal import report_failure, show
from scopa._core.saves import own_classes
from scopa.arena import Exam, Game, Standings, exam, partial_results, round_robin

_USUAL_DEALS, _MOST_DEALS_WHEN_WATCHED = 200, 100_000


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which ends a run as tidily as Ctrl-C does."""


@click.command()
@click.argument("entrants", metavar="BOT BOT...", nargs=-1, required=True)
@rules_options
@click.option(
    "--deals",
    type=int,
    help="Deals for each pair of bots, or the most with --resolution. [default: 200, or 100000]",
)
@click.option(
    "--resolution",
    type=float,
    help="Stop once a difference is shown, or is known to be under this many points a round, "
    "or with --matches this share of them.",
)
@click.option("--adjust-luck", is_flag=True, help="Take the luck of the cards out of the margin.")
@click.option("--against", metavar="BOT", help="Let each bot play this one, and not the others.")
@click.option(
    "--seed", default=0, show_default=True, help="Fixes the deals and the bots' randomness."
)
@click.option("--jobs", "-j", default=1, show_default=True, help="Processes to use.")
@click.option("--matches", is_flag=True, help="Play whole matches, not single rounds.")
@click.option("--totals", metavar="N,N", help="The score that every match starts from, by side.")
@click.option("--exam", "is_exam", is_flag=True, help="Judge each bot on valued positions instead.")
@click.option(
    "--positions",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of positions for the exam. [default: the shipped ones]",
)
@click.option("--forfeit", is_flag=True, help="A bot's fault loses it the game; the run goes on.")
@click.option(
    "--seconds", default=10.0, show_default=True, help="An external program's time for a move."
)
@click.option(
    "--start-seconds",
    default=0.0,
    show_default=True,
    help="More time for a program's first move, while it loads.",
)
@click.option(
    "--cwd",
    "folders",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder to run programs in. Give it once for all, or once for each in turn.",
)
@click.option(
    "--protocol",
    "protocols",
    multiple=True,
    type=int,
    help="2 for a program that answers choices. Give it once for all, or once for each in turn.",
)
@click.option(
    "--forgetful",
    is_flag=True,
    help="The programs keep nothing between games, so each deck can be played from every side.",
)
@click.option(
    "--records",
    "records_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each game to this new file as it ends.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def arena(
    entrants: tuple[str, ...],
    deals: int | None,
    resolution: float | None,
    adjust_luck: bool,
    against: str | None,
    seed: int,
    jobs: int,
    matches: bool,
    totals: str | None,
    is_exam: bool,
    positions: Path | None,
    forfeit: bool,
    seconds: float,
    start_seconds: float,
    folders: tuple[Path, ...],
    protocols: tuple[int, ...],
    forgetful: bool,
    records_path: Path | None,
    as_json: bool,
    **variant: Any,
) -> None:
    """Compare two or more bots, or give each an exam.

    Each BOT is random, easy, medium, hard, expert, master, your own module:function, or a
    program's command, such as "node bot.js" or ./bot. Join bots with + to make a team.
    """
    is_exam = is_exam or positions is not None
    if len(entrants) < 2 and not is_exam:
        raise click.UsageError("name at least two bots, or pass --exam")
    rules = build_rules(**variant)
    named = entrants if against is None else (*entrants, against)
    field = find_field(named, Programs(seconds, start_seconds, folders, protocols, forgetful))
    if is_exam:
        play = (deals, resolution, against, totals, records_path)
        if adjust_luck or matches or forfeit or as_json or jobs != 1 or play != (None,) * len(play):
            raise click.UsageError(
                "an exam plays no games: give it only rules, --positions and --seed"
            )
        is_given = any(variant.values())
        _examine(field, rules if is_given or positions is None else None, positions, seed)
        return
    third = None if against is None else field.popitem()[1]
    if deals is None:
        deals = _USUAL_DEALS if resolution is None else _MOST_DEALS_WHEN_WATCHED
    reported: set[str] = set()

    def on_game(game: Game) -> None:
        record(game)
        if game.fault is not None and game.fault.bot not in reported:
            reported.add(game.fault.bot)
            report_failure(f"first forfeit: {game.fault}")

    try:
        with (
            progress_bar("Playing") as progress,
            _recorder(records_path) as record,
            _tidy_termination(),
        ):
            standings = round_robin(
                field,
                rules=rules,
                deals=deals,
                seed=seed,
                jobs=jobs,
                matches=matches,
                totals=None if totals is None else side_counts(totals, rules.sides, "--totals"),
                forfeit=forfeit,
                against=third,
                resolution=resolution,
                adjust_luck=adjust_luck,
                progress=progress,
                on_game=on_game if forfeit or records_path else None,
            )
    except bots.BotError as error:
        whereabouts = _save_view(error)
        raise click.ClickException(f"{error} ({whereabouts}; rng seed {error.seed})") from error
    except KeyboardInterrupt as stop:
        finished = 0
        if so_far := partial_results(stop):
            _report(so_far, as_json)
            finished = so_far.comparisons[0].deals
        click.echo(f"scopa: interrupted after {finished} of {deals} deals", err=True)
        cause = signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT
        raise click.exceptions.Exit(128 + cause) from stop
    _report(standings, as_json)


def _examine(
    field: dict[str, bots.Bot | list[bots.Bot]],
    rules: scopa.Rules | None,
    path: Path | None,
    seed: int,
) -> None:
    """Each bot's report, and how it compares with the first."""
    parts = own_classes(rules) if rules else ()
    given = None if path is None else [record for _, record in numbered_games(path, parts, None)]
    first: Exam | None = None
    for name, bot in field.items():
        if isinstance(bot, list):
            raise click.UsageError("an exam is for one bot at a time, not for a team")
        result = replace(exam(bot, rules=rules, positions=given, seed=seed), name=name)
        show(f"{result}\n")
        if first is not None:
            gain = result.gain_over(first)
            error = gain.interval[1] - gain.mean
            show(f"{name} gains {gain.mean:+.3f} ± {error:.3f} a decision over {first.name}.\n")
        first = first or result


def _save_view(error: bots.BotError) -> str:
    """Save what the bot was shown, and say where. A failure here must not hide the bot's own."""
    path = Path(f"scopa-bot-error-{error.seed}.json")
    try:
        save(path, error.view)
    except (click.ClickException, scopa.ScopaError) as failure:
        return f"view not saved: {failure}"
    return f"view saved in {path}"


def _report(standings: Standings, as_json: bool) -> None:
    if as_json:
        click.echo(standings.to_json())
    else:
        show(str(standings if len(standings.comparisons) > 1 else standings.comparisons[0]))


@contextmanager
def _recorder(path: Path | None) -> Iterator[Callable[[Game], None]]:
    """Write each game whole as it ends, so that even a killed run leaves a file that reads."""
    if path is None:
        yield lambda game: None
        return
    require_new(path)
    with path.open("xb") as file:

        def record(game: Game) -> None:
            file.write(f"{game.to_record(hand=True)}\n".encode())
            file.flush()

        try:
            yield record
        finally:
            if file.tell() == 0:  # An empty file would only stand in the way of the next attempt.
                file.close()
                path.unlink(missing_ok=True)


@contextmanager
def _tidy_termination() -> Iterator[None]:
    def terminate(*_: object) -> None:
        raise _Terminated

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
