"""Measure bots against each other."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from itertools import combinations

from scopa._checks import require_int, require_list, require_type, wrong_type
from scopa._errors import ScopaError
from scopa._game import resolve_seed
from scopa._rules import CLASSIC, Rules, require_rules
from scopa.arena._deals import Outcome, Pairing
from scopa.arena._results import Comparison, Standings
from scopa.arena._statistics import Ratio
from scopa.arena._workers import outcomes, workers
from scopa.bots import get
from scopa.bots._seating import Bot, name_of, require_bot

Progress = Callable[[int, int], object]


def compare(
    a: Bot | str,
    b: Bot | str,
    *,
    rules: Rules = CLASSIC,
    deals: int,
    seed: int,
    jobs: int = 1,
    executor: Executor | None = None,
    matches: bool = False,
    progress: Progress | None = None,
) -> Comparison:
    """Play each deal from every side, and report how much better `a` does than `b`.

    A side's seats are all played by one bot. With three or more sides, each bot takes its turn
    alone against the other.

    Args:
        a: A bot, or the name of a reference bot.
        b: Its opponent.
        rules: The variant.
        deals: How many different deals. The interval narrows with the square root of this.
        seed: Fixes the deals and, separately, the bots' randomness.
        jobs: How many processes to use. The result is the same for any number, provided that
            the bots depend on the view and the `rng` alone.
        executor: Use this, such as a cluster's, in place of processes. It is left running. Set
            `jobs` to its number of workers if that is above eight.
        matches: Play a whole match from each deal, rather than one round.
        progress: Called with the deals done and the deals in all, after each one.

    Raises:
        BotError: A bot raised an exception or gave an illegal move.
        ScopaError: A bot cannot be sent to a worker.

    Examples:
        >>> from scopa import arena
        >>> arena.compare("medium", "random", deals=100, seed=1).interval[0] > 0
        True
    """
    pair = (_entrant(a), _entrant(b))
    return _run([pair], rules, deals, seed, jobs, executor, matches, progress)[0]


def round_robin(
    bots: Sequence[Bot | str] | Mapping[str, Bot | str],
    *,
    rules: Rules = CLASSIC,
    deals: int,
    seed: int,
    jobs: int = 1,
    executor: Executor | None = None,
    matches: bool = False,
    progress: Progress | None = None,
) -> Standings:
    """Compare every pair of bots, on the same deals.

    Args:
        bots: Two or more bots or names of reference bots, or a dict of them by name.
        rules: The variant.
        deals: How many deals for each pair.
        seed: As in `compare`.
        jobs: As in `compare`.
        executor: As in `compare`.
        matches: As in `compare`.
        progress: As in `compare`, counting the deals of all pairs.

    Raises:
        ScopaError: Two bots have the same name, or for any cause that `compare` has.

    Examples:
        >>> from scopa import arena
        >>> print(arena.round_robin(["random", "easy", "medium"], deals=50, seed=1))
        margin against  medium ...
    """
    if isinstance(bots, Mapping):
        entrants = [(str(name), _entrant(bot)[1]) for name, bot in bots.items()]
    else:
        entrants = [_entrant(bot) for bot in require_list(bots, "bots")]
    totals = {name: 0.0 for name, _ in entrants}
    if len(totals) < max(2, len(entrants)):
        raise ScopaError("give two or more bots with different names; a dict can name them")
    pairs = list(combinations(entrants, 2))
    results = _run(pairs, rules, deals, seed, jobs, executor, matches, progress)
    for result in results:
        totals[result.names[0]] += result.margin
        totals[result.names[1]] -= result.margin
    ranking = sorted(totals, key=lambda name: -totals[name])
    return Standings(ranking=tuple(ranking), comparisons=tuple(results))


def _entrant(bot: Bot | str) -> tuple[str, Bot]:
    return (bot, get(bot)) if isinstance(bot, str) else (name_of(bot), require_bot(bot, "a bot"))


def _run(
    pairs: Sequence[tuple[tuple[str, Bot], tuple[str, Bot]]],
    rules: Rules,
    deals: int,
    seed: int,
    jobs: int,
    executor: Executor | None,
    matches: bool,
    progress: Progress | None,
) -> list[Comparison]:
    settings = require_rules(rules), resolve_seed(seed), require_type(matches, bool, "matches")
    deals, jobs = require_int(deals, "deals", 1), require_int(jobs, "jobs", 1)
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function (done, total)", progress)
    results: list[Comparison] = []
    with workers(jobs, executor) as pool:
        for (name_a, a), (name_b, b) in pairs:
            summary = _Summary()
            for outcome in outcomes(
                Pairing((a, b), (name_a, name_b), *settings), deals, jobs, pool
            ):
                summary.add(outcome)
                if progress:
                    progress(deals * len(results) + summary.deals, deals * len(pairs))
            results.append(summary.report((name_a, name_b)))
    return results


class _Summary:
    def __init__(self) -> None:
        self.deals = self._rounds = 0
        self._margin, self._wins = Ratio(), Ratio()
        self._categories: dict[str, Ratio] = defaultdict(Ratio)
        self._seconds, self._moves = [0.0, 0.0], [0, 0]

    def add(self, outcome: Outcome) -> None:
        self.deals += 1
        self._rounds += outcome.rounds
        self._margin.add(Fraction(outcome.margin), outcome.rounds)
        self._wins.add(outcome.wins, outcome.games)
        for name, lead in outcome.categories.items():
            self._categories[name].add(lead, outcome.rounds)
        for bot, (seconds, moves) in enumerate(outcome.timings):
            self._seconds[bot] += seconds
            self._moves[bot] += moves

    def report(self, names: tuple[str, str]) -> Comparison:
        margin = self._margin.estimate()
        return Comparison(
            names=names,
            deals=self.deals,
            rounds=self._rounds,
            margin=margin.mean,
            interval=margin.interval,
            win_rate=self._wins.share(),
            categories={name: ratio.estimate() for name, ratio in self._categories.items()},
            seconds_per_move=(self._seconds[0] / self._moves[0], self._seconds[1] / self._moves[1]),
        )
