"""The options that the commands share, and what they name."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, get_args

import click

import scopa
from scopa import DECK, CardSet, NotationError, Style
from scopa._cli.files import load_save
from scopa._cli.terminal import one_line
from scopa._core.cards import notations_at, read_cards, short_name, the_cards
from scopa._core.checks import short_repr
from scopa._core.rules import usual_sides
from scopa._core.saves import Change, outermost_first, own_classes, with_changes
from scopa._core.words import join_words, say

Command = Callable[..., Any]

_SHORTHANDS = {
    "cut": "deal.cut=true",
    "optional-declarations": "declarations.optional=true",
    "calling-out": "end.claim=true",
}
_RULES_OPTIONS = (
    click.option(
        "--rules",
        "preset",
        metavar="NAME",
        help="A preset (see `scopa rules`), your own module:NAME, or a saved rules file. "
        "[default: scopa]",
    ),
    click.option("--players", type=int, help="How many play, from two to six."),
    click.option("--sides", type=int, help="How many sides the players form."),
    click.option("--target", type=int, help="The points that end the match."),
)
with_option = click.option(
    "--with",
    "extras",
    metavar="PATH=VALUE",
    multiple=True,
    help="A house rule, such as capture.max_cards=2, or one of cut, optional-declarations and "
    "calling-out. Repeat it for more.",
)
deck_option = click.option(
    "--deck",
    type=click.Choice(get_args(scopa.Style)),
    help="The deck's style. [default: the rules' own]",
)
game_option = click.option(
    "--game",
    "number",
    type=click.IntRange(min=1),
    metavar="N",
    help="Only this game of a file of records, counted from 1.",
)
parts_option = click.option(
    "--rules",
    "parts",
    metavar="MODULE:NAME",
    callback=lambda context, option, name: own_parts(name),
    help="Your own rules, if the game was played under rule parts that you wrote.",
)


def rules_options(command: Command) -> Command:
    for option in reversed((*_RULES_OPTIONS, with_option)):
        command = option(command)
    return command


def language_option(command: Command) -> Command:
    """Add `--language`, and run the command in that language."""

    @click.option(
        "--language",
        metavar=f"[{'|'.join(scopa.languages())}]",
        help="The language to read. [default: en]",
    )
    @wraps(command)
    def in_language(language: str | None, **arguments: Any) -> Any:
        with nullcontext() if language is None else scopa.language(language):
            return command(**arguments)

    return in_language


def build_rules(
    preset: str | None, deck: str | None = None, extras: Sequence[str] = (), **changes: int | None
) -> scopa.Rules:
    given = {name: value for name, value in {**changes, "style": deck}.items() if value is not None}
    rules = _find_rules(preset or "scopa")
    if not extras:
        return rules.replace(**given)
    if "optional-declarations" in extras and rules.declarations is None:
        raise click.UsageError(say("these rules have no declarations"))
    wanted = {name.replace("target", "end.points"): str(value) for name, value in given.items()}
    for extra in extras:
        path, is_given, text = map(str.strip, _SHORTHANDS.get(extra, extra).partition("="))
        if not is_given:
            raise click.UsageError(f"--with takes PATH=VALUE, such as deal.cut=true, not {extra!r}")
        if wanted.setdefault(path.lower(), text) != text:
            raise click.UsageError(f"{path} is given twice, as {wanted[path.lower()]} and {text}")
    if wanted.get("players", "").isdecimal():
        wanted.setdefault("sides", str(usual_sides(int(wanted["players"]))))
    listed = sorted(
        (Change(path, path, text) for path, text in wanted.items()), key=outermost_first
    )
    try:
        return with_changes(rules, listed, own_classes(rules))
    except scopa.RulesError as error:
        raise click.UsageError(f"--with {error.field}: {error}") from error


def _find_rules(name: str) -> scopa.Rules:
    if is_import(name):
        rules = import_named(name)
        if not isinstance(rules, scopa.Rules):
            raise click.ClickException(
                f"{name} must be a scopa.Rules, such as variants.SCOPA.with_scoring(...), "
                f"not {short_repr(rules)}"
            )
        return rules
    if re.search(r"[/\\]|\.json$", name, re.IGNORECASE) or ("." in name and os.path.isfile(name)):
        saved: scopa.Rules = load_save(Path(name), scopa.Rules)[0]
        return saved
    return scopa.variants.get(name)


def is_import(name: str) -> bool:
    return bool(re.fullmatch(r"[\w.]+:[\w.]+", name)) and not os.path.isfile(name)


def import_named(name: str) -> Any:
    """What `module:NAME` names. Only ever pass it text from the command line."""
    if ".py:" in name:
        raise click.ClickException(f"name the module, not its file: {name.replace('.py:', ':')}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        return resolve_name(name)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise click.ClickException(f"cannot load {name}: {cause}") from error


def own_parts(name: str | None) -> tuple[type, ...]:
    """The classes of the user's parts in `module:NAME`, which a game under them needs to load."""
    if name is None:
        return ()
    if not is_import(name):
        raise click.UsageError(
            say("a saved game has its own rules: here --rules takes only your own module:NAME")
        )
    return own_classes(_find_rules(name))


def side_counts(text: str, sides: int, subject: str) -> list[int]:
    numbers = re.split(r"[\s,;]+", text.strip())
    if len(numbers) != sides or not all(re.fullmatch("-?[0-9]{1,4}", n) for n in numbers):
        example = ",".join(["2", *["0"] * (sides - 1)])
        problem = say("give a whole number for each side, as in {example}", example=example)
        raise click.UsageError(say("{heading}: {details}", heading=subject, details=problem))
    return [int(number) for number in numbers]


def typed_cards(text: str, deck: Style, letters: Style | None) -> CardSet:
    """Cards in either alphabet, unless `letters` says which, provided that they read one way."""
    readings, faults = [], []
    for notation in notations_at(deck, letters):
        try:
            readings.append(CardSet(DECK[index] for index in read_cards(text, notation)))
        except NotationError as error:
            faults.append(error)
    if not readings:
        raise faults[0]
    if other := next((cards for cards in readings if cards != readings[0]), None):
        raise two_meanings(readings[0], other, deck)
    return readings[0]


def two_meanings(first: CardSet, other: CardSet, deck: Style) -> NotationError:
    cards = [min(first - other), min(other - first)]
    problem = say(
        "this could hold {the_cards}: write {cards}, or pass --deck",
        the_cards=join_words((the_cards([card], deck) for card in cards), "or"),
        cards=join_words((short_name(card, deck) for card in cards), "or"),
    )
    return NotationError(problem)


def refuse_changes(command: click.Command, changes: dict[str, Any]) -> None:
    """For a match that is taken up again."""
    flags = {option.name: option.opts[0] for option in command.params}
    if given := [flags[name] for name, value in changes.items() if value not in (None, ())]:
        problem = say(
            "a saved match has its own rules and deck, so leave out {options}",
            options=join_words(given),
        )
        raise click.UsageError(problem)


def resume_command(command: list[str], preset: str | None) -> str:
    """It is shown outside any sentence, so that no invisible mark is copied with it."""
    if preset and is_import(preset):
        command = [*command, "--rules", preset]
    if scopa.current_language() != "en":
        command = [*command, "--language", scopa.current_language()]
    return one_line(shlex.join(command))
