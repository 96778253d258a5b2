"""Who did what at a table, apart from playing cards. The match itself knows only seats."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from seats import bot_name

Deed = Literal["joined", "left", "resigned", "bot played"]


class Entry(NamedTuple):
    steps: int  # How many steps of the match had been made.
    deed: Deed
    seat: int
    name: str


class Logbook:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)

    def write(self, entry: Entry) -> None:
        """Someone who comes and goes between two steps leaves no trace, so the book stays short."""
        if entry.deed == "left":
            for earlier in self.after(entry.steps - 1):
                if (earlier.deed, earlier.seat) == ("joined", entry.seat):
                    self.entries.remove(earlier)
                    return
        self.entries.append(entry)

    def after(self, step: int) -> list[Entry]:
        """What happened between this step and the next. Steps count from 0."""
        return [entry for entry in self.entries if entry.steps == step + 1]

    def before(self, steps: int) -> "Logbook":
        return Logbook(entry for entry in self.entries if entry.steps < steps)

    def names_at(self, step: int, present: Sequence[str]) -> tuple[str, ...]:
        """Who sat where at a step: the present names, with every later change undone."""
        names = list(present)
        for entry in reversed(self.entries):
            if entry.steps > step and entry.deed == "left":
                names[entry.seat] = entry.name
            elif entry.steps > step and entry.deed == "joined":
                names[entry.seat] = bot_name(entry.seat)
        return tuple(names)

    @property
    def resigner(self) -> str | None:
        return next((entry.name for entry in self.entries if entry.deed == "resigned"), None)
