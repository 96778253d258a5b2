"""Judge a bot by what it gives up in positions whose moves have known values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from math import inf
from operator import itemgetter, sub
from statistics import fmean, stdev

from scopa import Move, Rules, ScopaError, View, bots, records
from scopa._core.checks import count_of, not_constructed_by_users, require_int, require_type
from scopa._core.game import derive_seed, round_of
from scopa._core.rules import CLASSIC
from scopa._core.saves import own_classes
from scopa._core.words import printable
from scopa._hosting import Bot, named_bot, take_turn
from scopa.arena import _positions
from scopa.arena._statistics import Estimate, student
from scopa.records import Record

_EFFORT_FOR_REASONS = 0.3


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Miss:
    """One of a bot's worst plays in an exam.

    Attributes:
        view: What the bot was shown.
        played: Its move.
        best: The best move.
        loss: The points that it gave up.
        reasons: Why its move is worse, and then why the best is better.

    Examples:
        >>> from scopa import arena
        >>> miss = arena.exam("random", positions=arena.positions()[:50]).worst[0]
        >>> miss.played != miss.best
        True
    """

    view: View
    played: Move
    best: Move
    loss: float
    reasons: tuple[str, ...]

    def __str__(self) -> str:
        heading = (
            f"Hand {self.view.hand}, table {self.view.table or 'empty'}: "
            f"{self.played} loses {self.loss:.2f}, and {self.best} is better."
        )
        return "\n  ".join([heading, *self.reasons])


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Exam:
    """How a bot did on valued positions. Printing it gives a report.

    Attributes:
        name: The bot's name.
        loss: The mean points that it gives up in a decision. Less is better.
        interval: The 95% bounds of that, over positions like these.
        worst: Its worst plays, the worst first.
        losses: What it gave up in each position.

    Examples:
        >>> from scopa import arena
        >>> print(arena.exam("medium"))
        medium: 1500 positions, 95% interval
        loss ...
    """

    name: str
    loss: float
    interval: tuple[float, float]
    worst: tuple[Miss, ...]
    losses: tuple[float, ...] = field(repr=False)
    _paper: int = field(repr=False)  # Tells one set of positions from another.

    def gain_over(self, other: "Exam") -> Estimate:
        """How much less it loses than another bot. This is sharper than the two intervals.

        Args:
            other: That bot's exam, on the same positions.

        Returns:
            The gain in points a decision.

        Raises:
            ScopaError: The positions were not the same.
        """
        if require_type(other, Exam, "other")._paper != self._paper:
            raise ScopaError("the two exams were not on the same positions")
        return _estimate(list(map(sub, other.losses, self.losses)))

    def __str__(self) -> str:
        heading = printable(f"{self.name}: {count_of(len(self.losses), 'position')}, 95% interval")
        loss = f"loss  {self.loss:.3f} ± {self.interval[1] - self.loss:.3f} points a decision"
        return "\n\n".join([f"{heading}\n{loss}", *map(str, self.worst)])


def exam(
    bot: Bot | str,
    *,
    rules: Rules | None = None,
    positions: Iterable[Record] | None = None,
    worst: int = 3,
    seed: int = 0,
) -> Exam:
    """Ask a bot for its move in each valued position, and report what it gives up.

    Args:
        bot: A bot, or the name of a reference bot.
        rules: The variant. By default it is that of the `positions`, or else Scopa.
        positions: Records to use in place of the shipped ones. Any that has no values gets them
            from `value_positions`, which is slow.
        worst: How many of its worst plays to explain.
        seed: Fixes the bot's randomness.

    Returns:
        The result.

    Raises:
        BotError: The bot raised an exception or gave an illegal move.
        ScopaError: There are no positions for these rules, or some are under other rules.

    Examples:
        >>> from scopa import arena
        >>> arena.exam("medium").loss < arena.exam("random").loss
        True
    """
    name, player = named_bot(bot, "bot", bots.get)
    worst, seed = require_int(worst, "worst", 0, 1000), require_int(seed, "seed")
    valued: Iterable[Record]
    if positions is None:
        valued = _positions.positions(CLASSIC if rules is None else rules)
    else:
        valued = _with_values(positions, rules)
    losses, misses, paper = [], list[tuple[float, Move, Record]](), 0
    for number, record in enumerate(valued):
        values = {move: value for move, (value, _) in record.values.items()}
        after = take_turn(player, name, round_of(record.game), derive_seed(seed, "exam", number))
        played = after.history[-1].move
        losses.append(max(values.values()) - values[played])
        misses = nlargest(worst, [*misses, (losses[-1], played, record)], key=itemgetter(0))
        paper = hash((paper, *values.values()))
    if not losses:
        raise ScopaError("no record gives a position with a known hand and several moves")
    loss = _estimate(losses)
    return Exam(
        name=name,
        loss=loss.mean,
        interval=loss.interval,
        worst=tuple(_explained(*miss) for miss in misses if miss[0] > 0),
        losses=tuple(losses),
        _paper=paper,
    )


def _with_values(given: Iterable[Record], rules: Rules | None) -> Iterator[Record]:
    for record in given:
        require_type(record, Record, "each of the positions")
        if rules is not None and not _positions.is_same_game(record.rules, rules):
            raise ScopaError("some of the positions are under other rules")
        if record.values:
            yield record
        else:
            texts = "".join(_positions.value_positions([record]))
            yield from records.read(texts, parts=own_classes(record.rules))


def _explained(loss: float, played: Move, record: Record) -> Miss:
    assert record.view is not None
    ranked = bots.hints(record, level="expert", effort=_EFFORT_FOR_REASONS)
    against = next(hint.reasons for hint in ranked if hint.move == played)
    reasons = (*against[:2], ranked[0].reasons[0])
    return Miss(view=record.view, played=played, best=ranked[0].move, loss=loss, reasons=reasons)


def _estimate(samples: Sequence[float]) -> Estimate:
    mean, size = fmean(samples), len(samples)
    half_width = student(size - 1) * stdev(samples) / size**0.5 if size > 1 else inf
    return Estimate(mean=mean, interval=(mean - half_width, mean + half_width))
