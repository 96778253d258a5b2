"""A program that never answers is badly set up, and its games are no forfeits."""

from collections.abc import Iterable, Iterator

from scopa._hosting import BotError
from scopa.arena._tournament import Finished

_CHANCES = 4  # One game is too few: a program may fail on just that position.


def once_answered(games: Iterable[Finished]) -> Iterator[Finished]:
    """The games, held back while a program that forfeited one has yet to answer any request.

    It is judged here and not by a worker, which sees only some of the games.
    """
    answered: set[str] = set()
    silences: list[BotError] = []
    held = []
    for finished in games:
        held.append(finished)
        answered |= finished.answered
        if finished.silence is not None:
            silences.append(finished.silence)
        silences = [fault for fault in silences if fault.bot not in answered]
        if not silences:
            yield from held
            held.clear()
        elif sum(fault.bot == silences[0].bot for fault in silences) >= _CHANCES:
            break
    if silences:
        first = silences[0]
        message = f"{first.bot} never answered a request: {first}"
        raise BotError(message, first.bot, first.view, first.seed)
