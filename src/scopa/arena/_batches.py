"""Share the fixtures among workers, a few batches at a time, and collect the games in order."""

import pickle
import traceback
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter

from scopa import ScopaError, new_round
from scopa.arena._tournament import Finished, Tournament, play_fixture
from scopa.arena._workers import workers
from scopa.bots import BotError, Master, luck, play_round

_FIX = (
    "define it at the top level of a module that can be imported (functools.partial can bind its "
    "arguments), or use jobs=1"
)
_BATCH_SECONDS = 0.2  # Long enough to be worth sending, and little to lose to an interruption.
_LARGEST_BATCH = 20
_BATCHES_PER_JOB = 32  # At least this many, so that the workers finish together.


@dataclass(frozen=True)
class Batch:
    games: list[Finished]
    error: ScopaError | None  # What stopped it, after those games.
    seconds_per_fixture: float


def finished_games(
    tournament: Tournament, jobs: int, executor: Executor | None
) -> Generator[Finished, None, None]:
    """Each game, in order, so that the games and the first failure are the same for any `jobs`."""
    if executor is not None:
        yield from _from_executor(tournament, jobs, executor)
    elif jobs > 1:
        _compile_once(tournament)
        with workers(min(jobs, tournament.fixtures)) as pool:
            yield from _from_executor(tournament, jobs, pool)
    else:
        for fixture in range(tournament.fixtures):
            yield from play_fixture(tournament, fixture)


def _compile_once(tournament: Tournament) -> None:
    """Let the master compile in this process, and not in every worker at once."""
    members = (bot for entrant in tournament.everyone for _, bot in entrant.members)
    if any(isinstance(bot, Master) for bot in members):
        rules = tournament.rules
        with suppress(BotError):  # The real games will report it.
            play_round([Master(effort=0.05)] * rules.players, new_round(rules, seed=0))
    if tournament.adjust_luck:
        rules = tournament.rules
        luck(play_round(["medium"] * rules.players, new_round(rules, seed=0)), 0)


def _from_executor(tournament: Tournament, jobs: int, executor: Executor) -> Iterator[Finished]:
    if isinstance(executor, ProcessPoolExecutor):
        _require_portable(tournament)
    largest = min(_LARGEST_BATCH, tournament.fixtures // (_BATCHES_PER_JOB * jobs))
    size, window = 1, max(32, 4 * jobs)
    unsent = range(tournament.fixtures)
    pending: deque[Future[Batch]] = deque()
    try:
        while unsent or pending:
            while unsent and len(pending) < window:
                pending.append(executor.submit(play_batch, tournament, unsent[:size]))
                unsent = unsent[size:]
            batch = pending.popleft().result()
            yield from batch.games
            if batch.error is not None:
                raise batch.error
            size = max(1, min(largest, int(_BATCH_SECONDS / batch.seconds_per_fixture)))
    except BrokenExecutor as error:
        raise ScopaError(
            f"a worker died. If it could not load a bot, {_FIX}; "
            'a script also needs `if __name__ == "__main__":`'
        ) from error
    except (TypeError, pickle.PicklingError) as error:
        if not isinstance(error, ScopaError):
            _require_portable(tournament)
        raise
    finally:
        for future in pending:
            future.cancel()


def play_batch(tournament: Tournament, fixtures: range) -> Batch:
    started, games, stopped_by = perf_counter(), [], None
    try:
        for fixture in fixtures:
            for finished in play_fixture(tournament, fixture):
                if finished.game is not None and finished.game.fault is not None:
                    _note_cause(finished.game.fault)
                games.append(finished)
    except ScopaError as error:
        _note_cause(error)
        stopped_by = error
    return Batch(games, stopped_by, (perf_counter() - started) / len(fixtures))


def _note_cause(error: ScopaError) -> None:
    """An error's cause does not survive the journey back from a worker, but its notes do."""
    if error.__cause__ is not None:
        error.add_note("".join(traceback.format_exception(error.__cause__)).rstrip())


def _require_portable(tournament: Tournament) -> None:
    travellers: list[tuple[str, object]] = [
        (f"the bot {name}", bot) for entrant in tournament.everyone for name, bot in entrant.members
    ]
    for name, value in [*travellers, ("a part of the rules", tournament.rules)]:
        try:
            pickle.dumps(value)
        except Exception as error:
            raise ScopaError(f"{name} cannot be sent to a worker: {_FIX}") from error
