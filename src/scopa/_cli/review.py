"""`scopa review`."""

from pathlib import Path

import click

import scopa
from scopa import bots, render
from scopa._cli.common import game_option, language_option, parts_option
from scopa._cli.files import numbered_games, require_new, write_text
from scopa._cli.progress import progress_bar
from scopa._cli.telling import names_in, show_hint
from scopa._cli.terminal import show, show_wrapped
from scopa._words import say, say_count
from scopa.records import Record

_MARK_STYLES = {None: "", "inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "bold red"}
_MOVES_ADVISED = 5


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
@parts_option
@language_option
def review(
    file: Path,
    seat: int | None,
    level: str | None,
    number: int | None,
    picture: Path | None,
    parts: tuple[type, ...],
) -> None:
    """Hold each play of a save or a record against the best.

    A record that ends with `Hand:` also gets advice on the move to make.
    """
    if picture is not None:
        require_new(picture)
    for place, record in numbered_games(file, parts, number):
        if place > 1:
            show("\n" + say("Game {number}", number=place), "bold underline")
        judge, names = level or _strongest_level(record), names_in(record)
        if seat is not None and not 0 <= seat < len(names):
            raise click.UsageError(
                say("the seats of this game are 0 to {last}", last=len(names) - 1)
            )
        for player in range(len(names)) if seat is None else [seat]:
            with progress_bar(say("Reviewing {name}", name=names[player])) as progress:
                report = bots.review(record, player, level=judge, progress=progress)
            _tell(report, names[player], judge)
            if picture is not None:
                write_text(picture, report.svg())
                picture = None
        if record.view is not None:
            _advise(record.view, judge)


def _strongest_level(record: Record) -> str:
    try:
        bots.hints(scopa.observe(record.game, None), level="master")  # Nothing to search.
    except (scopa.RulesError, ImportError):
        return "expert"
    return "master"


def _tell(report: bots.Review, name: str, level: str) -> None:
    show("\n" + say("{name}, as judged by {level}", name=name, level=level), "bold")
    if not report:
        show(say("There is no choice to judge."))
        return
    round_index = None
    for decision in report:
        if decision.round_index != round_index:
            round_index = decision.round_index
            show(say("Round {number}", number=round_index + 1))
        _tell_decision(decision)
    marks = [decision.mark for decision in report]
    show(
        say_count(
            len(report),
            "Loss per decision: {loss} points, over {n} decision.",
            "Loss per decision: {loss} points, over {n} decisions.",
            loss=f"{report.loss_per_decision:.2f}",
        )
    )
    show(
        say(
            "Inaccuracies: {inaccuracies}. Mistakes: {mistakes}. Blunders: {blunders}.",
            inaccuracies=marks.count("inaccuracy"),
            mistakes=marks.count("mistake"),
            blunders=marks.count("blunder"),
        )
    )


def _tell_decision(decision: bots.Decision) -> None:
    view = decision.view
    played, best = (
        render.text(move, rules=view.rules) for move in (decision.played, decision.best)
    )
    chance = "" if decision.win_chance is None else f"{decision.win_chance:4.0%}"
    show(
        f"  {len(view.history) + 1:2}. {chance} {played:18} {_verdict(decision, best)}",
        _MARK_STYLES[decision.mark],
    )
    if decision.mark is not None:
        hand, table = (render.text(cards, rules=view.rules) for cards in (view.hand, view.table))
        position = say("Hand: {hand}. Table: {table}.", hand=hand, table=table or "-")
        for sentence in (position, *decision.reasons):
            show_wrapped(sentence, "dim", indent=" " * 8)


def _verdict(decision: bots.Decision, best: str) -> str:
    if decision.played == decision.best:
        return say("Best.")
    facts = {"move": best, "loss": f"{decision.loss:.2f}"}
    match decision.mark:
        case "inaccuracy":
            return say("Inaccuracy: {move} is {loss} points better.", **facts)
        case "mistake":
            return say("Mistake: {move} is {loss} points better.", **facts)
        case "blunder":
            return say("Blunder: {move} is {loss} points better.", **facts)
    return say("{move} may be {loss} points better.", **facts)


def _advise(view: scopa.View, level: str) -> None:
    show("\n" + say("Advice from {level}", level=level), "bold")
    for hint in bots.hints(view, level=level)[:_MOVES_ADVISED]:
        show_hint(render.text(hint.move, rules=view.rules), hint)
