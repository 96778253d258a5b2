"""`scopa quiz`."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import click

import scopa
from scopa import ScopaError, Style, arena, render
from scopa._cli.common import (
    build_rules,
    deck_option,
    language_option,
    own_parts,
    refuse_changes,
    rules_options,
)
from scopa._cli.files import numbered_games
from scopa._cli.menu import chosen_move, menu
from scopa._cli.questions import THEMES, Question, from_records
from scopa._cli.telling import names_in, show_hint, show_view
from scopa._cli.terminal import ask, command_named, show, show_error, show_wrapped
from scopa._core.game import all_rounds, evolve
from scopa._core.words import say
from scopa.records import Record

T = TypeVar("T")
_COUNT = "count"


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@rules_options
@deck_option
@click.option(
    "--theme",
    type=click.Choice([*THEMES, _COUNT]),
    help="Keep to one kind of reason. count drills the unpaired ranks.",
)
@click.option(
    "--questions", "most", type=click.IntRange(1, 10**6), default=10, help="How many. [default: 10]"
)
@click.option("--seat", type=int, help="Whose mistakes in FILE. [default: the file's, or 0]")
@click.option("--seed", type=int, help="Fixes the order of the positions.")
@language_option
def quiz(
    file: Path | None,
    deck: Style | None,
    theme: str | None,
    most: int,
    seat: int | None,
    seed: int | None,
    **variant: Any,
) -> None:
    """Practise on positions in which one idea is clearly best.

    With FILE, a save or a file of records, it asks about your own mistakes in it.
    """
    if file is None:
        rules = build_rules(deck=deck, **variant)
        games = [_in_style(record, rules.style) for record in arena.positions(rules)]
        deck = rules.style
        Random(seed).shuffle(games)
    else:
        preset = variant.pop("preset")
        refuse_changes(quiz, {**variant, "deck": deck})
        games = [record for _, record in numbered_games(file, own_parts(preset), None)]
    answers: list[bool] = []
    with suppress(EOFError, KeyboardInterrupt):
        for number, put in enumerate(islice(_questions(games, theme, seat, deck), most), start=1):
            show("\n" + say("Question {number}", number=number), "bold")
            answers.append(put())
        if not answers:
            show_wrapped(
                say("There is no position here with one clearly better move to ask about.")
            )
            return
    show("\n" + say("Score: {right} of {asked}", right=sum(answers), asked=len(answers)), "bold")


def _in_style(record: Record, style: Style) -> Record:
    if record.view is None or record.rules.style == style:
        return record
    return replace(record, view=evolve(record.view, rules=record.rules.replace(style=style)))


def _questions(
    games: Iterable[Record], theme: str | None, seat: int | None, deck: Style | None
) -> Iterator[Callable[[], bool]]:
    if theme == _COUNT:
        rounds = (played for record in games for played in all_rounds(record.game))
        for played in rounds:
            if states := [state for state in scopa.replay(played) if scopa.unpaired(state)]:
                yield partial(_ask_for_the_count, states[len(states) * 2 // 3], deck)
        return
    for question in from_records(games, seat):
        if theme is None or question.is_about(theme):
            yield partial(_ask_for_a_move, question)


def _ask_for_a_move(question: Question) -> bool:
    view = question.view
    names = names_in({}, view.rules.players, view.seat)
    for play in view.history[-view.rules.players :]:
        show(f"{names[play.seat]} {render.text(play.move, rules=view.rules)}", "dim")
    show_view(view, names)
    labels = menu(view)
    for label in labels.values():
        show(label)
    move = _answer(say("Your move") + ": ", partial(chosen_move, view=view))
    best, is_right = question.hints[0], move in question.right
    show(say("Right.") if is_right else say("There is a better move."), "bold")
    for hint in question.hints:
        if hint is best or (hint.move == move and not is_right):
            show_hint(labels[hint.move], hint, view.rules, names)
    if question.played is not None:
        played = render.text(question.played, rules=view.rules)
        show(say("In the game you played {move}.", move=played))
    return is_right


def _ask_for_the_count(state: scopa.RoundState, deck: Style | None) -> bool:
    for play in state.history:
        if play.move.captures:
            show("  " + render.text(play.move, style=deck or state.rules.style))
    typed = _answer(say("Which ranks are unpaired? Type them from 1 to 10") + ": ", _ranks)
    is_right = typed == set(scopa.unpaired(state))
    count = say("Unpaired: {ranks}", ranks=" ".join(map(str, scopa.unpaired(state))))
    show(f"{say('Right.')} {count}" if is_right else count, "bold")
    return is_right


def _ranks(line: str) -> set[int]:
    words = re.split(r"[\s,;]+", line.strip(" ,;."))
    if not set(words) <= set(map(str, range(1, 11))):
        raise ScopaError(say("Type numbers from 1 to 10, with spaces between them."))
    return set(map(int, words))


def _answer(prompt: str, read: Callable[[str], T]) -> T:
    while command_named(line := ask(prompt), ["quit"]) != "quit":
        try:
            return read(line)
        except (ScopaError, click.ClickException) as error:
            show_error(error)
    raise EOFError
