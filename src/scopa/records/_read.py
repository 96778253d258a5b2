"""Read the games in a text, one at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import TextIO

from scopa._core.checks import require_classes, wrong_type
from scopa.records._game_reader import read_game
from scopa.records._lines import lines_of
from scopa.records._record import Record, RecordError
from scopa.records._scanner import Scanner
from scopa.records._split import pieces_by_game


def read(
    text: str | bytes | TextIO,
    *,
    parts: Iterable[type] = (),
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Read the games in a text, each only when it is asked for.

    Every play is checked against the rules. Nothing that the text names is ever imported or run.
    [The format](../records.md) lists what is accepted, and the limits.

    Args:
        text: The text, its bytes in UTF-8, or a file that is open as text.
        parts: The classes of your own rule parts. No others are built.
        on_error: Called with each bad game's first fault, when that game's turn comes. Reading
            then goes on at the next game.

    Returns:
        An iterator of records.

    Raises:
        RecordError: Without `on_error`, the iterator raises it once it has given the games before
            the bad one.

    Examples:
        >>> from scopa import records
        >>> text = '''
        ... [Rules "scopa"]
        ... [Event "Sunday at the club"]
        ...
        ... Table: AD 5S QH KS
        ... 4D 6HxAD+5S {too greedy?}
        ... Hand: 4C KD
        ... '''
        >>> (record,) = records.read(text)
        >>> record.tags["Event"], record.comments, str(record.view.table)
        ('Sunday at the club', {2: 'too greedy?'}, '4D QH KS')
    """
    classes = require_classes(parts, "parts")
    if on_error is not None and not callable(on_error):
        raise wrong_type("on_error", "a function (error)", on_error)
    return _records(Scanner(lines_of(text)), classes, on_error)


def _records(
    scanner: Scanner, parts: tuple[type, ...], on_error: Callable[[RecordError], object] | None
) -> Iterator[Record]:
    for _, numbered in groupby(pieces_by_game(scanner), key=itemgetter(0)):
        try:
            record = read_game((piece for _, piece in numbered), parts)
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            if record is not None:
                yield record
