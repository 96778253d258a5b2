"""`scopa review`."""

from pathlib import Path

import click

import scopa
from scopa import arena, bots, render
from scopa._cli.common import game_option, language_option, parts_option
from scopa._cli.files import numbered_games, require_new, write_text
from scopa._cli.progress import progress_bar
from scopa._cli.telling import HINTS_SHOWN, names_in, show_hint, strongest_level
from scopa._cli.terminal import show, show_wrapped
from scopa._core.game import actions_of, all_rounds, round_of, was_dealt
from scopa._core.words import capitalised, percent_text, say

_MARK_STYLES = {None: "", "inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "bold red"}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seat", type=int, help="Whose plays to judge. [default: every seat's]")
@click.option(
    "--level",
    type=click.Choice(["expert", "master"]),
    help="Who judges. [default: master, if it is installed and plays the rules]",
)
@game_option
@click.option(
    "--picture",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw the chance of winning in this new SVG file, for the first seat reviewed.",
)
@click.option(
    "--positions",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Instead, write each turn to this new file as a valued position, for an exam or a quiz.",
)
@parts_option
@language_option
def review(
    file: Path,
    seat: int | None,
    level: str | None,
    number: int | None,
    picture: Path | None,
    positions: Path | None,
    parts: tuple[type, ...],
) -> None:
    """Hold each play and choice of a save or a record against the best.

    A position, or a record that gives a hand, also gets advice on the move to make. A position
    that gives every card is solved.
    """
    if positions is not None:
        if (seat, level, picture) != (None, None, None):
            raise click.UsageError("--positions takes no --seat, --level or --picture")
        require_new(positions)
        games = [record for _, record in numbered_games(file, parts, number)]
        write_text(positions, "\n".join(arena.value_positions(games)))
        return
    if picture is not None:
        require_new(picture)
    for place, record in numbered_games(file, parts, number):
        if place > 1:
            show("\n" + say("Game {number}", number=place), "bold underline")
        judge, names = (
            level or strongest_level(record.rules),
            names_in(record.tags, record.rules.players),
        )
        if seat is not None and not 0 <= seat < len(names):
            raise click.UsageError(
                say("the seats of this game are 0 to {last}", last=len(names) - 1)
            )
        players = range(len(names)) if seat is None else [seat]
        has_plays = any(map(actions_of, all_rounds(record.game)))
        for player in players if has_plays or picture or record.view is None else ():
            with progress_bar(say("Reviewing {name}", name=names[player])) as progress:
                report = bots.review(record, player, level=judge, progress=progress)
            _tell(report, names[player], judge)
            if picture is not None:
                write_text(picture, report.svg())
                picture = None
        if (
            not was_dealt(round_of(record.game))
            and not record.unknown
            and _solve(record.game, names)
        ):
            continue
        if record.view is not None:
            _advise(record.view, judge, names)


def _tell(report: bots.Review, name: str, level: str) -> None:
    show("\n" + say("{name}, as judged by {level}", name=name, level=level), "bold")
    round_index = None
    for decision in report:
        if decision.round_index != round_index:
            round_index = decision.round_index
            show(say("Round {number}", number=round_index + 1))
        _tell_decision(decision)
    show()
    for line in report.explain().splitlines():
        show_wrapped(line)


def _tell_decision(decision: bots.Decision) -> None:
    view = decision.view
    played, best = (
        render.text(move, rules=view.rules) for move in (decision.played, decision.best)
    )
    chance = "" if decision.win_chance is None else f"{percent_text(decision.win_chance):>4}"
    show(
        f"  {len(view.history) + 1:2}. {chance} {played:18} {_remark(decision, best)}",
        _MARK_STYLES[decision.mark],
    )


def _remark(decision: bots.Decision, best: str) -> str:
    if not decision.is_judged:
        return say("Not judged.")
    if decision.played == decision.best:
        return say("Best.")
    if decision.label is not None:
        return say("{label}. Better: {move}", label=decision.label, move=best)
    return say("{move} may be a little better.", move=best)


def _solve(game: scopa.RoundState | scopa.MatchState, names: list[str]) -> bool:
    """Give each move's exact margin, or say why not."""
    try:
        solved = bots.solve(game)
    except scopa.ScopaError as error:
        show_wrapped("\n" + say("Not solved: {why}", why=error), "dim")
        return False
    if solved:
        show("\n" + say("With every card known"), "bold")
    for hint in solved:
        show_hint(render.text(hint.move, rules=game.rules), hint, game.rules, names)
    return bool(solved)


def _advise(view: scopa.View, level: str, names: list[str]) -> None:
    if view.seat != view.turn:
        show(
            "\n" + capitalised(say("it is not your turn: {name} is to play", name=names[view.turn]))
        )
        return
    show("\n" + say("Advice from {level}", level=level), "bold")
    for hint in bots.hints(view, level=level)[:HINTS_SHOWN]:
        show_hint(render.text(hint.move, rules=view.rules), hint, view.rules, names)
