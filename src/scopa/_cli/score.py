"""`scopa score`."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import add
from typing import Any, TypeVar

import click

import scopa
from scopa import CardSet, RoundScore, Suit, parts
from scopa._cli.common import build_rules, deck_option, language_option, rules_options, side_counts
from scopa._cli.files import read_text
from scopa._cli.piles import Entry, Pile, PileReader
from scopa._cli.terminal import ask, has_keyboard, show, show_error, show_wrapped
from scopa._core.cards import EMPTY, sweeps_title, the_cards
from scopa._core.game import by_index, disjoint_union, open_totals, totals_text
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
@click.option("--totals", metavar="N,N", help="The match so far, by side, to add this round to.")
@language_option
def score(
    piles: tuple[str, ...],
    file: str | None,
    scopas: str | None,
    declared: str | None,
    totals: str | None,
    **variant: Any,
) -> None:
    """Score a round played with real cards.

    Give each side's pile, such as "7D 6H re di coppe" or "Us: 7D 6H". One pile may be "rest".
    With none given, they are asked for. Suits may be D, H, S, C or the deck's own letters.
    With --deck, they are that deck's. For the primiera alone, give each side's best cards.
    """
    if piles and file:
        raise click.UsageError(say("give the piles as arguments or in a file, not both"))
    rules, letters = build_rules(**variant), variant["deck"]
    sweeps = None if scopas is None else side_counts(scopas, rules.sides, "--scopas")
    points = None if declared is None else side_counts(declared, rules.sides, "--declared")
    so_far = None if totals is None else side_counts(totals, rules.sides, "--totals")
    match = open_totals(rules, so_far or [0] * rules.sides)
    if piles or file or not has_keyboard():
        reader = PileReader(letters, rules)
        entries = [Entry(say("pile {n}", n=n), text) for n, text in enumerate(piles, start=1)]
        found = reader.read_all(entries) if piles else reader.read_file(_text_of(file), rules.sides)
        result = _count(found, reader, rules, sweeps, points)
        if result and so_far and (after := _carried(match, *result)):
            show_wrapped(
                say("For the next round:") + f" --totals {','.join(map(str, after))}", "dim"
            )
        return
    with suppress(EOFError):
        while match:  # At a keyboard, round after round until the match is won.
            reader = PileReader(letters, rules)
            found = [_ask_pile(reader, side) for side in range(rules.sides)]
            if not _are_best_cards([reader.cards_of(pile) for pile in found]):
                sweeps = sweeps or _ask_counts(sweeps_title(rules.style), rules.sides)
                if rules.declarations:
                    points = points or _ask_counts(say("Points for declarations"), rules.sides)
            try:
                if result := _count(found, reader, rules, sweeps, points):
                    match = _carried(match, *result)
            except click.ClickException as error:
                show_error(error)
            sweeps = points = None


def _carried(before: Sequence[int], score: RoundScore, names: list[str]) -> tuple[int, ...]:
    """Tell the match's totals, and give them unless it is won."""
    totals = tuple(map(add, before, score.points))
    show(say("Match: {totals}", totals=totals_text(names, totals)), "bold")
    winner = score.outright_winner
    if (winner := score.rules.winner(totals) if winner is None else winner) is None:
        return totals
    show(say("Winner: {name}", name=names[winner]), "bold")
    return ()


def _text_of(name: str | None) -> str:
    name = name or "-"
    if name == "-" and sys.stdin is None:
        raise click.ClickException(say("standard input is closed: give the piles as arguments"))
    with click.open_file(name, "rb") as file:
        return read_text(file, "<stdin>" if name == "-" else name)


def _count(
    piles: list[Pile],
    reader: PileReader,
    rules: scopa.Rules,
    scopas: list[int] | None,
    declared: list[int] | None,
) -> tuple[RoundScore, list[str]] | None:
    """Show the sheet. Give the score and the sides' names, if it is that of a whole round."""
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
    primiera = next((part for part in rules.scoring if isinstance(part, parts.Primiera)), None)
    score = None
    try:
        if primiera and _are_best_cards(cards):
            best = [pile or EMPTY for pile in cards]
            disjoint_union(by_index("piles", best))
            alone = RoundScore(rules=rules, categories=(primiera.score(best, [0] * len(best)),))
            show(alone.explain(names).rpartition("\n")[0])  # It has no total.
            show_wrapped(say("The rest of the score needs the whole piles."))
        else:
            score = scopa.score_piles(cards, rules=rules, scopas=scopas, declared=declared)
            show(score.explain(names))
    except scopa.PositionError as error:
        raise click.ClickException(_for_a_player(error, names, rules.style)) from error
    for note in reader.notes:
        show_wrapped(note, "dim")
    return None if score is None else (score, names)


def _are_best_cards(piles: Sequence[CardSet | None]) -> bool:
    return any(piles) and all(pile is not None and len(pile) <= len(Suit) for pile in piles)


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


def _ask_pile(reader: PileReader, side: int) -> Pile:
    prompt = say('Cards of side {side}, or "{rest}":', side=side, rest=say("rest"))
    return _ask_until_read(prompt, reader.read_alone)


def _ask_counts(subject: str, sides: int) -> list[int]:
    none = ",".join(["0"] * sides)
    prompt = say("{subject}, by side [{usual}]:", subject=subject, usual=none)
    return _ask_until_read(prompt, lambda text: side_counts(text, sides, subject), none)


def _ask_until_read(prompt: str, read: Callable[[str], T], usual: str = "") -> T:
    while True:
        try:
            if answer := ask(f"{prompt} ") or usual:
                return read(answer)
        except (scopa.NotationError, click.UsageError) as error:
            show_error(error)
