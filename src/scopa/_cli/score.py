"""`scopa score`."""

import codecs
import re
import sys
from collections.abc import Iterator
from typing import IO, Any

import click

import scopa
from scopa._cli.common import build_rules, deck_option, rules_options, say
from scopa._cli.terminal import one_line as plain


@click.command()
@click.argument("piles", nargs=-1)
@rules_options
@deck_option
@click.option(
    "--file", "-f", type=click.File("rb"), help="Read the piles, one a line; - is standard input."
)
@click.option("--scopas", metavar="N,N", help="The number of scopas, by side.")
@click.option("--declared", metavar="N,N", help="Points for declarations, by side.")
def score(
    piles: tuple[str, ...],
    file: IO[bytes] | None,
    scopas: str | None,
    declared: str | None,
    **variant: Any,
) -> None:
    """Score a round played with real cards.

    Give each side's pile, such as "7D 6H re di coppe" or "Us: 7D 6H". One pile may be "rest".
    With none given, they are asked for. Suits are D, H, S, C, unless --deck is given: then they
    are that deck's own letters.
    """
    if piles and file:
        raise click.UsageError("give the piles as arguments or in a file, not both")
    rules = build_rules(**variant)
    if piles:
        entries = [(f"pile {number}", pile) for number, pile in enumerate(piles, 1)]
    elif file or not sys.stdin.isatty():
        entries = list(_lines((file or sys.stdin.buffer).read()))
    else:
        entries = [("", _ask(side, variant["deck"])) for side in range(rules.sides)]
        scopas = scopas or _ask_counts("Scopas", rules.sides)
        if rules.declarations:
            declared = declared or _ask_counts("Points for declarations", rules.sides)
    if len(entries) != rules.sides:
        raise click.ClickException(
            f"found {len(entries)} piles for {rules.sides} sides: give one for each side "
            '(it may be "rest"), or change --players or --sides'
        )
    names, cards = [], []
    for side, (where, text) in enumerate(entries):
        try:
            name, pile = _pile(text, variant["deck"])
        except scopa.NotationError as error:
            raise click.ClickException(f"{where}: {error}") from error
        names.append(name or f"Side {side}")
        cards.append(pile)
    _check_cards(cards, names, variant["deck"])
    counts = {"scopas": _counts(scopas, "--scopas"), "declared": _counts(declared, "--declared")}
    say(scopa.score_piles(cards, rules=rules, **counts).explain(names))
    letter_c = any(re.search(r"\b[1-7ajqk]c\b", text, re.I) for _, text in entries)
    if letter_c and not variant["deck"] and rules.style in ("italian", "spanish"):
        clubs, cups = (suit.label(rules.style) for suit in (scopa.Suit.BATONS, scopa.Suit.CUPS))
        say(f"C was read as {clubs}. For {cups}, pass --deck {rules.style}.", "dim")


def _lines(data: bytes) -> Iterator[tuple[str, str]]:
    try:
        text = data.decode(
            "utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
        )
    except UnicodeDecodeError as error:
        raise click.ClickException(
            f"the piles are not UTF-8 text (at byte {error.start}): save the file as UTF-8"
        ) from error
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield f"line {number}", line


def _pile(text: str, style: scopa.Style | None) -> tuple[str, scopa.CardSet | None]:
    name, _, cards = text.rpartition(":")
    is_rest = cards.strip().strip(",;").lower() == "rest"
    return plain(name), None if is_rest else scopa.CardSet.parse(cards, style=style)


def _ask(side: int, style: scopa.Style | None) -> str:
    while True:
        text: str = click.prompt(f'Cards of side {side}, or "rest"')
        try:
            _pile(text, style)
        except scopa.NotationError as error:
            say(plain(str(error)))
        else:
            return text


def _ask_counts(what: str, sides: int) -> str:
    def checked(text: str) -> str:
        if len(_counts(text, "This") or ()) != sides:
            raise click.UsageError(f"Give {sides} numbers")
        return text

    return str(click.prompt(f"{what} by side", default=",".join("0" * sides), value_proc=checked))


def _check_cards(
    piles: list[scopa.CardSet | None], names: list[str], style: scopa.Style | None
) -> None:
    """Name a doubled or missing card in the deck's words: its letters may mean other cards."""
    missing = []
    for card in scopa.DECK:
        word = card.name(style) if style else str(card)
        holders = [name for name, pile in zip(names, piles, strict=True) if pile and card in pile]
        if len(holders) > 1:
            raise click.ClickException(f"{word} is in the piles of {' and '.join(holders)}")
        missing += [word] * (not holders)
    if missing and all(pile is not None for pile in piles):
        raise click.ClickException(f"no pile has {', '.join(missing)}")


def _counts(text: str | None, option: str) -> list[int] | None:
    if text is None:
        return None
    if not re.fullmatch(r"\s*[0-9]{1,4}([\s,;]+[0-9]{1,4})*\s*", text):
        raise click.UsageError(f"{option} takes a whole number for each side, as in 2,0")
    return [int(number) for number in re.findall("[0-9]+", text)]
