"""`scopa follow`: start a match with real cards, or take its record up again."""

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import click

import scopa
from scopa import MatchState, Rules, ScopaError, Style, records
from scopa._cli.common import (
    build_rules,
    deck_option,
    language_option,
    own_parts,
    refuse_changes,
    resume_command,
    rules_options,
    side_counts,
    typed_cards,
)
from scopa._cli.files import SEAT_TAG, KeptFile, numbered_games, read_text, seat_in
from scopa._cli.notes import notes_of, replayed
from scopa._cli.scorer import Scorer
from scopa._cli.telling import names_in
from scopa._cli.terminal import ask, one_line, show, show_error, show_wrapped
from scopa._core.game import all_rounds, was_dealt, with_step
from scopa._core.words import say

_OVERLOOKED = "Overlooked"  # A tag that this command keeps for itself.
_TITLES = re.compile(r"(?:[^\[{\n]*+\n)*+")


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@rules_options
@deck_option
@click.option("--seat", type=int, help="Your seat. [default: the record's, or 0]")
@click.option("--dealer", type=int, help="Who deals first. [default: the last, so seat 0 leads]")
@click.option("--names", metavar="A,B", help="The players' names, by seat.")
@click.option("--totals", metavar="N,N", help="A score to start from, by side.")
@language_option
def follow(
    file: Path | None, seat: int | None, names: str | None, deck: Style | None, **setup: Any
) -> None:
    """Follow a match played with real cards, and keep its score.

    The match is kept in FILE as a record, after every play. If FILE exists, the match goes on from
    it. By default it is named by the date and the time.
    """
    book, match = _Book(file or _new_path()), None
    if book.file.path.exists():
        match = book.resume(setup)
    dealer, totals = setup.pop("dealer"), setup.pop("totals")
    rules = match.rules if match else build_rules(deck=deck, **setup)
    seat = seat_in(book.tags) if seat is None else seat
    rules.side_of(seat)
    book.tags[SEAT_TAG] = str(seat)
    for number, name in enumerate(_names(names, rules.players)):
        book.tags[f"Seat{number}"] = name
    with suppress(KeyboardInterrupt, EOFError):
        match = match or _first_round(rules, deck, dealer, totals)
        players = names_in(book.tags, rules.players, seat)
        scorer = Scorer(match, players, seat, deck, book.keep)
        scorer.overlooked = _OVERLOOKED in book.tags
        scorer.run()
    show()
    if book.is_kept:
        command = ["scopa", "follow", str(book.file.path)] + ["--deck", deck or ""] * bool(deck)
        show(say("Go on with:") + " " + resume_command(command, setup["preset"]))


def _names(names: str | None, players: int) -> list[str]:
    listed = [] if names is None else [name.strip() for name in names.split(",")]
    if names is not None and len(listed) != players:
        raise click.UsageError(say("give a name for each of the {n} seats", n=players))
    return listed


def _first_round(
    rules: Rules, letters: Style | None, dealer: int | None, score: str | None
) -> MatchState:
    totals = None if score is None else side_counts(score, rules.sides, "--totals")
    scopa.new_match(rules, dealer=dealer, totals=totals)  # Refuse these before anything is typed.
    while True:
        try:
            table = ask(say("Table") + ": ") if rules.deal.table else ""
            cards = typed_cards(table, rules.style, letters)
            return scopa.follow(rules, cards, dealer=dealer, totals=totals)
        except ScopaError as error:
            show_error(error)


class _Book:
    """The file of the record. Whatever else was written in it is kept."""

    def __init__(self, path: Path) -> None:
        self.file, self.is_kept = KeptFile(path), False
        self.tags: dict[str, str] = {}
        self._titles, self._comments = "", dict[int, str]()

    def resume(self, setup: dict[str, Any]) -> MatchState:
        path = self.file.path
        refuse_changes(follow, {name: value for name, value in setup.items() if name != "preset"})
        with path.open("rb") as file:
            text = read_text(file, path)
        found = [record for _, record in numbered_games(path, own_parts(setup["preset"]), None)]
        record, first = found[0], all_rounds(found[0].game)[0]
        if len(found) > 1 or not record.tags or not was_dealt(first):
            problem = say("{file} must be the record of one game, from its deal", file=path)
            raise click.ClickException(problem)
        self.tags = record.free_tags
        titles = _TITLES.match(text)
        self._titles, self._comments = titles[0] if titles else "", dict(record.comments)
        if isinstance(record.game, MatchState):
            return record.game
        like = scopa.new_match(record.rules, dealer=first.dealer)
        return replayed(like, notes_of(with_step(like, record.game)), record.rules).match

    def keep(self, scorer: Scorer) -> None:
        """A failure must not end the match, so it goes on in a new file."""
        self.tags.pop(_OVERLOOKED, None)
        if scorer.overlooked:
            self.tags[_OVERLOOKED] = "a capture, so the rules here make capturing optional"
        plays = sum(played.plays_made for played in all_rounds(scorer.match))
        comments: dict[int, str] = {}
        for place, comment in sorted(self._comments.items()):  # Some plays may have been undone.
            last = min(place, plays)
            comments[last] = f"{comments[last]}\n{comment}" if last in comments else comment
        text = records.write(scorer.match, tags=self.tags, comments=comments, hand=True)
        try:
            self.file.write(self._titles + text)
        except click.ClickException as error:
            if not self.is_kept:
                raise
            show_error(error)
            self.file, self.is_kept = KeptFile(_new_path()), False
            self.keep(scorer)
        if not self.is_kept:
            show_wrapped(say("The record is kept in {file}.", file=one_line(self.file.path)), "dim")
        self.is_kept = True


def _new_path() -> Path:
    stem = f"scopa-{datetime.now():%Y-%m-%d-%H%M}"
    paths = (Path(f"{stem}-{n}.txt" if n > 1 else f"{stem}.txt") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
