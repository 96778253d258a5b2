"""`scopa score`."""

import re
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

import scopa
from scopa._cli.common import build_rules, deck_option, language_option, rules_options
from scopa._cli.files import read_text
from scopa._cli.piles import Entry, Pile, PileReader
from scopa._cli.terminal import ask, has_keyboard, show, show_error, show_wrapped
from scopa._core.cards import sweeps_title, the_cards
from scopa._core.words import join_words, say, say_count

T = TypeVar("T")


@click.command()
@click.argument("piles", nargs=-1)
@rules_options
@deck_option
@click.option(
    "--file",
    "-f",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Read the piles, one a line; - is standard input.",
)
@click.option("--scopas", metavar="N,N", help="The number of scopas, by side.")
@click.option("--declared", metavar="N,N", help="Points for declarations, by side.")
@language_option
def score(
    piles: tuple[str, ...],
    file: str | None,
    scopas: str | None,
    declared: str | None,
    **variant: Any,
) -> None:
    """Score a round played with real cards.

    Give each side's pile, such as "7D 6H re di coppe" or "Us: 7D 6H". One pile may be "rest".
    With none given, they are asked for. Suits may be D, H, S, C or the deck's own letters.
    With --deck, they are that deck's.
    """
    if piles and file:
        raise click.UsageError(say("give the piles as arguments or in a file, not both"))
    rules, letters = build_rules(**variant), variant["deck"]
    sweeps = None if scopas is None else _counts(scopas, rules.sides, "--scopas")
    points = None if declared is None else _counts(declared, rules.sides, "--declared")
    reader = PileReader(letters, rules)
    if piles:
        entries = [Entry(say("pile {n}", n=n), text) for n, text in enumerate(piles, start=1)]
        found = reader.read_all(entries)
    elif file or not has_keyboard():
        found = reader.read_file(_text_of(file or "-"), rules.sides)
    else:
        found = [_ask_pile(reader, side) for side in range(rules.sides)]
        sweeps = sweeps or _ask_counts(sweeps_title(rules.style), rules.sides)
        if rules.declarations:
            points = points or _ask_counts(say("Points for declarations"), rules.sides)
    show(_sheet(found, reader, rules, sweeps, points))
    for note in reader.notes:
        show_wrapped(note, "dim")


def _text_of(name: str) -> str:
    if name == "-" and sys.stdin is None:
        raise click.ClickException(say("standard input is closed: give the piles as arguments"))
    with click.open_file(name, "rb") as file:
        return read_text(file, "<stdin>" if name == "-" else name)


def _sheet(
    piles: list[Pile],
    reader: PileReader,
    rules: scopa.Rules,
    scopas: list[int] | None,
    declared: list[int] | None,
) -> str:
    if len(piles) != rules.sides:
        raise click.ClickException(
            say_count(
                len(piles),
                'found {n} pile for {sides} sides: give one for each side (it may be "{rest}"), '
                "or change --players or --sides",
                'found {n} piles for {sides} sides: give one for each side (it may be "{rest}"), '
                "or change --players or --sides",
                sides=rules.sides,
                rest=say("rest"),
            )
        )
    names = [pile.name or say("Side {side}", side=side) for side, pile in enumerate(piles)]
    cards = [reader.cards_of(pile) for pile in piles]
    try:
        return scopa.score_piles(cards, rules=rules, scopas=scopas, declared=declared).explain(
            names
        )
    except scopa.PositionError as error:
        raise click.ClickException(_for_a_player(error, names, rules.style)) from error


def _for_a_player(error: scopa.PositionError, names: list[str], style: scopa.Style) -> str:
    """Name sides as they were given, and cards in words: the deck's letters may mean others."""
    for side, name in enumerate(names):
        if error.field == f"scopas[{side}]":
            return say("the pile of {side} is too small for so many scopas", side=name)
    if "cards" not in error.facts:
        return str(error)
    cards = the_cards(error.facts["cards"], style)
    places = error.facts["places"]
    holders = [name for side, name in enumerate(names) if f"piles[{side}]" in places]
    if holders:
        return say(
            "{the_card} is in the piles of {sides}", the_card=cards, sides=join_words(holders)
        )
    return say_count(
        len(error.facts["cards"]),
        "{the_cards} is in no pile",
        "{the_cards} are in no pile",
        the_cards=cards,
    )


def _counts(text: str, sides: int, subject: str) -> list[int]:
    numbers = re.split(r"[\s,;]+", text.strip())
    if len(numbers) != sides or not all(re.fullmatch("[0-9]{1,4}", n) for n in numbers):
        example = ",".join(["2", *["0"] * (sides - 1)])
        problem = say("give a whole number for each side, as in {example}", example=example)
        raise click.UsageError(say("{heading}: {details}", heading=subject, details=problem))
    return [int(number) for number in numbers]


def _ask_pile(reader: PileReader, side: int) -> Pile:
    prompt = say('Cards of side {side}, or "{rest}":', side=side, rest=say("rest"))
    return _ask_until_read(prompt, reader.read_alone)


def _ask_counts(subject: str, sides: int) -> list[int]:
    none = ",".join(["0"] * sides)
    prompt = say("{subject}, by side [{usual}]:", subject=subject, usual=none)
    return _ask_until_read(prompt, lambda text: _counts(text, sides, subject), none)


def _ask_until_read(prompt: str, read: Callable[[str], T], usual: str = "") -> T:
    while True:
        try:
            if answer := ask(f"{prompt} ") or usual:
                return read(answer)
        except (scopa.NotationError, click.UsageError) as error:
            show_error(error)
