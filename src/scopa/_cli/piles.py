"""Read the piles of `scopa score`, as they are typed or saved from a spreadsheet.

A pile is `[name:] cards [# comment]`. Whatever is not counted as cards is first searched for them,
so that none is ever lost in a name or a title.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import click

import scopa
from scopa._cli.common import two_meanings
from scopa._cli.terminal import one_line
from scopa._core.cards import Notation, notations_at, read_cards
from scopa._core.checks import short_repr
from scopa._core.words import say

_MAX_LINES = 1_000
_MAX_LINE_LENGTH = 10_000
_SEPARATORS = ',;" \t'
_QUOTED_NAME = re.compile(r'\s*"(?P<name>[^"]*)"\s*:(?P<cards>.*)', re.DOTALL)
_FIRST_CELL = re.compile(r'[\s,;"]*(?P<name>[^\W\d][^,;\t:"#]*)"?[,;\t](?P<cards>[^:#]*(#.*)?)')
_WORD = re.compile(r"[^\s,;:#\"()\[\]+./-]+")
_WORDS_IN_A_CARD = 3


@dataclass(frozen=True)
class Pile:
    name: str
    readings: dict[Notation, scopa.CardSet | None]  # `None` stands for the rest.


@dataclass(frozen=True)
class Entry:
    place: str  # Such as "line 3", for errors.
    text: str


class PileReader:
    """`letters` is the deck whose own letters were asked for. Without it, the piles may be in the
    library's letters or those of the rules' deck, but all in the same.

    Attributes:
        notes: Sentences for the player, about readings that they may not have meant.
    """

    def __init__(self, letters: scopa.Style | None, rules: scopa.Rules) -> None:
        self._rules, self._notations = rules, notations_at(rules.style, letters)
        self._fitting = self._notations  # Those that can read every pile so far.
        self.notes: list[str] = []

    def read_file(self, text: str, sides: int) -> list[Pile]:
        entries = list(_entries(text))
        while len(entries) > sides and self._is_title(entries[0].text):
            self.notes.append(say("Skipped as a title: {place}.", place=entries.pop(0).place))
        return self.read_all(entries)

    def read_all(self, entries: list[Entry]) -> list[Pile]:
        # One misspelt card would pass for a name, so a first cell is one only if every row has one.
        named = [self._with_first_cell_as_name(entry.text) for entry in entries]
        in_columns = len(entries) > 1 and all(named)
        piles = []
        for entry, row in zip(entries, named, strict=True):
            try:
                piles.append(self._read(row if in_columns else entry.text))
            except scopa.NotationError as error:
                problem = str(error)
                if row and not in_columns:
                    problem = say("{problem} (a name needs a colon after it)", problem=problem)
                message = say("{heading}: {details}", heading=entry.place, details=problem)
                raise click.ClickException(message) from error
        for entry, pile in zip(entries, piles, strict=True):
            try:
                self._require_one_meaning(pile)
            except scopa.NotationError as error:
                message = say("{heading}: {details}", heading=entry.place, details=str(error))
                raise click.ClickException(message) from error
        return piles

    def read_alone(self, text: str) -> Pile:
        """A pile that is typed at a prompt, where it can be typed again."""
        pile = self._read(text)
        self._require_one_meaning(pile)
        return pile

    def cards_of(self, pile: Pile) -> scopa.CardSet | None:
        return pile.readings[self._fitting[0]]

    def _read(self, text: str) -> Pile:
        if len(text) > _MAX_LINE_LENGTH:
            raise scopa.NotationError(
                say("the text is longer than {limit} characters", limit=_MAX_LINE_LENGTH)
            )
        if quoted := _QUOTED_NAME.fullmatch(text):
            name, written = quoted["name"], quoted["cards"].partition("#")[0]
        else:
            name, _, written = self._without_comment(text).rpartition(":")
            name = name.strip(_SEPARATORS)
            self._require_no_cards(name)
        readings, faults = {}, []
        for notation in self._fitting:
            try:
                readings[notation] = None if _is_rest(written) else _cards(written, notation)
            except scopa.NotationError as error:
                faults.append(error)
        if not readings:
            raise faults[0]
        self._fitting = list(readings)
        return Pile(one_line(name), readings)

    def _require_one_meaning(self, pile: Pile) -> None:
        """Two readings that give the same score sheet are as good as one."""
        first, *others = (pile.readings[notation] for notation in self._fitting)
        for other in others:
            if first and other and other != first and self._sheet(other) != self._sheet(first):
                raise two_meanings(first, other, self._rules.style)

    def _sheet(self, cards: scopa.CardSet) -> str:
        others = [""] * (self._rules.sides - 2)
        return scopa.score_piles([cards, None, *others], rules=self._rules).explain()

    def _without_comment(self, text: str) -> str:
        """A `#` starts a comment, unless it is part of a name, as in `Team #1: 7D`."""
        before, _, after = text.partition("#")
        if ":" in before or ":" not in after or _is_rest(before) or self._cards_among(before):
            return before
        name, _, cards = text.partition(":")
        return f"{name}:{cards.partition('#')[0]}"

    def _require_no_cards(self, name: str) -> None:
        found = self._cards_among(name)
        if not found and not any(map(_is_rest, re.split("[:,;]", name)[1:])):
            return
        could_be_initials = len(found) == 1 and re.fullmatch(r"[^\W\d]{2,3}", found[0])
        if could_be_initials and not re.search("[:,;]", name):
            self.notes.append(say("{name} was read as a name.", name=short_repr(name)))
            return
        raise scopa.NotationError(
            say(
                "there are cards in {name}, before the colon: put each pile's cards after its "
                "name, or put the name in double quotes",
                name=short_repr(name),
            )
        )

    def _cards_among(self, text: str) -> list[str]:
        """Each stretch of words that names a card."""
        words, found = _WORD.findall(text[:_MAX_LINE_LENGTH]), []
        for start in range(len(words)):
            for end in range(start + 1, min(start + _WORDS_IN_A_CARD, len(words)) + 1):
                stretch = " ".join(words[start:end])
                if self._names_a_card(stretch):
                    found.append(stretch)
                    break
        return found

    def _names_a_card(self, words: str) -> bool:
        for notation in self._notations:
            with suppress(scopa.NotationError):
                return bool(read_cards(words, notation))
        return False

    def _is_title(self, text: str) -> bool:
        is_an_empty_pile = text.rstrip(_SEPARATORS).endswith(":")
        has_the_rest = any(map(_is_rest, re.split("[:,;#\t]", text)))
        return not (is_an_empty_pile or has_the_rest or self._cards_among(text))

    def _with_first_cell_as_name(self, text: str) -> str:
        """`Us,7D,7H` as `Us: 7D,7H`, or nothing if the row does not start with a name."""
        row = len(text) <= _MAX_LINE_LENGTH and _FIRST_CELL.fullmatch(text)
        if not row or _is_rest(row["name"]) or self._cards_among(row["name"]):
            return ""
        return f"{row['name']}:{row['cards']}"


def _cards(text: str, notation: Notation) -> scopa.CardSet:
    return scopa.CardSet(scopa.DECK[i] for i in read_cards(text.replace('"', " "), notation))


def _is_rest(text: str) -> bool:
    return text.replace('"', " ").strip().strip(_SEPARATORS).casefold() in ("rest", say("rest"))


def _entries(text: str) -> Iterator[Entry]:
    lines = text.splitlines()
    if len(lines) > _MAX_LINES:
        raise click.ClickException(say("a file of piles has at most {n} lines", n=_MAX_LINES))
    for number, line in enumerate(lines, start=1):
        content = line.strip().strip(_SEPARATORS)
        if content and not content.startswith(("#", "```")):
            yield Entry(say("line {n}", n=number), line)
