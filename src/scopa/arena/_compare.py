"""Measure bots against each other."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing

from scopa import Rules, ScopaError, new_round
from scopa._core.checks import require_amount, require_int, require_list, require_type, wrong_type
from scopa._core.game import open_totals, resolve_seed
from scopa._core.rules import CLASSIC, require_rules
from scopa._core.words import printable
from scopa._hosting import Bot, named_bot
from scopa.arena._batches import finished_games
from scopa.arena._memory import may_remember
from scopa.arena._outcome import Outcome
from scopa.arena._played import Game
from scopa.arena._results import Comparison, Standings
from scopa.arena._silence import once_answered
from scopa.arena._summary import Method, Summary
from scopa.arena._tournament import Entrant, Tournament
from scopa.bots import Master, get, luck

_MAX_DEALS = 10**12
_MAX_PROCESSES = 1_024
_MAX_RESOLUTION = 10**6
_MAX_JOBS = 100_000
_PARTIAL_RESULTS = "_arena_results"


def compare(
    a: Bot | str | Sequence[Bot | str],
    b: Bot | str | Sequence[Bot | str],
    *,
    rules: Rules = CLASSIC,
    deals: int,
    seed: int,
    jobs: int = 1,
    executor: Executor | None = None,
    matches: bool = False,
    totals: Sequence[int] | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[Game], object] | None = None,
    forfeit: bool = False,
    against: Bot | str | Sequence[Bot | str] | None = None,
    resolution: float | None = None,
    adjust_luck: bool = False,
) -> Comparison:
    """Play each deal from every side, and report how much better `a` does than `b`.

    With three or more sides, each takes its turn alone against the other. If any bot could
    [remember a deck](../guides/arena.md#bots-that-remember), each game has a new one.

    Args:
        a: A bot or the name of a reference bot, to play all the seats of a side. Or a team: a
            list with one for each seat, who change places from deal to deal.
        b: Its opponent.
        rules: The variant.
        deals: How many different deals. The interval narrows with the square root of this.
        seed: Fixes the deals and, separately, the bots' randomness.
        jobs: How many processes to use. Windows starts at most 61. The result is the same for
            any number, provided that the bots depend on the view and the `rng` alone.
        executor: Use this, such as a cluster's, in place of processes. It is left running. Set
            `jobs` to its number of workers if that is above eight.
        matches: Play a whole match from each deal, rather than one round. The verdict is then in
            matches won.
        totals: The score that every match starts from, by side.
        progress: Called with the deals done and the deals in all, after each one.
        on_game: Called with each game as it ends, in the same order for any `jobs`.
        forfeit: Let a bot's fault lose it that game, and play on, rather than stop the run. A
            fault of set-up, such as a program that never answers, still stops it.
        against: A third bot or team. Both then play it on the same deals, and the margin is how
            much better `a` does against it than `b` does.
        resolution: Stop as soon as the interval excludes zero, or lies within this many points of
            it. With `matches` it is a share of the matches: 0.05 stops once the win rate is shown
            not to be even, or to be from 45% to 55%. `deals` is then the most to play. The
            intervals are wider, so that they hold their 95% although they were watched.
        adjust_luck: Take the [luck of the cards][scopa.bots.luck] out of the margin. That narrows
            its interval and brings no bias. It needs the extra `fast`, and pays only for slow bots.

    Returns:
        The result, with 95% intervals.

    Raises:
        BotError: A bot raised an exception or gave an illegal move, and did not forfeit.
        RulesError: Luck cannot be measured under these rules. The message says why.
        ScopaError: A bot cannot be sent to a worker, or a match goes nowhere.

    Examples:
        >>> from scopa import arena
        >>> arena.compare("medium", "random", deals=100, seed=1).interval[0] > 0
        True
    """
    entrants = [_entrant(a, rules), _entrant(b, rules)]
    tournament = _tournament(
        entrants,
        rules,
        deals,
        seed,
        matches,
        totals,
        forfeit,
        on_game is not None,
        against,
        resolution,
        adjust_luck,
    )
    return _run(tournament, jobs, executor, progress, on_game).comparisons[0]


def round_robin(
    bots: Sequence[Bot | str | Sequence[Bot | str]] | Mapping[str, Bot | str | Sequence[Bot | str]],
    *,
    rules: Rules = CLASSIC,
    deals: int,
    seed: int,
    jobs: int = 1,
    executor: Executor | None = None,
    matches: bool = False,
    totals: Sequence[int] | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[Game], object] | None = None,
    forfeit: bool = False,
    against: Bot | str | Sequence[Bot | str] | None = None,
    resolution: float | None = None,
    adjust_luck: bool = False,
) -> Standings:
    """Compare every pair of bots, on the same deals.

    Args:
        bots: Two or more bots, names of reference bots or teams, or a dict of them by name.
        rules: The variant.
        deals: How many deals for each pair.
        seed: As in `compare`.
        jobs: As in `compare`.
        executor: As in `compare`.
        matches: As in `compare`.
        totals: As in `compare`.
        progress: As in `compare`, counting the deals of all pairs.
        on_game: As in `compare`.
        forfeit: As in `compare`.
        against: As in `compare`.
        resolution: As in `compare`. The run stops once every pair has its answer.
        adjust_luck: As in `compare`.

    Returns:
        The ranking, the ratings and each pair's result.

    Raises:
        ScopaError: Two bots have the same name, or for any cause that `compare` has.

    Examples:
        >>> from scopa import arena
        >>> print(arena.round_robin(["random", "easy", "medium"], deals=50, seed=1))
        margin against  medium ...
    """
    if isinstance(bots, Mapping):
        entrants = [_entrant(bot, rules, str(name)) for name, bot in bots.items()]
    else:
        entrants = [_entrant(bot, rules) for bot in require_list(bots, "bots")]
    if len(entrants) < 2 or len({entrant.name for entrant in entrants}) < len(entrants):
        raise ScopaError("give two or more bots with different names; a dict can name them")
    tournament = _tournament(
        entrants,
        rules,
        deals,
        seed,
        matches,
        totals,
        forfeit,
        on_game is not None,
        against,
        resolution,
        adjust_luck,
    )
    return _run(tournament, jobs, executor, progress, on_game)


def partial_results(error: BaseException) -> Standings | None:
    """What a run had finished when an exception ended it: Ctrl-C, a bot's fault or your own.

    Args:
        error: The exception that came out of `compare` or `round_robin`.

    Returns:
        The results of the deals that every pair had finished, or `None` if there were none.

    Raises:
        WrongTypeError: It is not an exception.

    Examples:
        >>> from scopa import arena
        >>> def lose_patience(done, total):
        ...     if done == 20:
        ...         raise KeyboardInterrupt
        >>> try:
        ...     arena.compare("medium", "easy", deals=10**6, seed=1, progress=lose_patience)
        ... except KeyboardInterrupt as stop:
        ...     print(arena.partial_results(stop).comparisons[0].deals)
        20
    """
    return getattr(require_type(error, BaseException, "error"), _PARTIAL_RESULTS, None)


def _entrant(
    given: Bot | str | Sequence[Bot | str], rules: Rules, name: str | None = None
) -> Entrant:
    if isinstance(given, str) or callable(given) or not isinstance(given, list | tuple):
        own_name, bot = named_bot(given, "a bot", get)  # type: ignore[arg-type]
        name = own_name if name is None else name
        return Entrant(name, ((name, bot),))
    seats = require_rules(rules).players // rules.sides
    if len(given) != seats:
        raise ScopaError(
            f"a team needs a bot for each seat of a side: {seats} here, not {len(given)}"
        )
    members = tuple(named_bot(bot, "each bot of a team", get) for bot in given)
    return Entrant("+".join(member for member, _ in members) if name is None else name, members)


def _told_apart(field: list[Entrant]) -> list[Entrant]:
    """The same entrants, with a prime after each name that a different bot or team already has."""
    holders: dict[str, list[object]] = {}

    def own(name: str, *bots: Bot) -> str:
        # Each look-up of the master gives a new, equal object.
        ids: list[object] = [bot if isinstance(bot, Master) else id(bot) for bot in bots]
        while holders.setdefault(printable(name), ids) != ids:
            name += "'"
        return name

    titles = [own(entrant.name, *(bot for _, bot in entrant.members)) for entrant in field]
    return [
        Entrant(title, tuple((own(name, bot), bot) for name, bot in entrant.members))
        for title, entrant in zip(titles, field, strict=True)
    ]


def _tournament(
    entrants: list[Entrant],
    rules: Rules,
    deals: int,
    seed: int,
    matches: bool,
    totals: Sequence[int] | None,
    forfeit: bool,
    keeps_games: bool,
    against: Bot | str | Sequence[Bot | str] | None,
    resolution: float | None,
    adjust_luck: bool,
) -> Tournament:
    if require_type(adjust_luck, bool, "adjust_luck"):
        luck(new_round(rules, seed=0), 0)  # It refuses rules that it cannot serve.
    if resolution is not None:
        resolution = require_amount(resolution, "resolution", _MAX_RESOLUTION, may_be_zero=True)
    if totals is not None:
        if not matches:
            raise ScopaError("totals are for whole matches: pass matches=True too")
        totals = open_totals(require_rules(rules), totals)
    field = _told_apart([*entrants, *([] if against is None else [_entrant(against, rules)])])
    return Tournament(
        entrants=tuple(field[: len(entrants)]),
        rules=require_rules(rules),
        deals=require_int(deals, "deals", 1, _MAX_DEALS),
        seed=resolve_seed(seed),
        matches=require_type(matches, bool, "matches"),
        totals=totals,
        forfeit=require_type(forfeit, bool, "forfeit"),
        keeps_games=keeps_games,
        against=None if against is None else field[-1],
        resolution=resolution,
        adjust_luck=adjust_luck,
        same_decks=not any(may_remember(bot) for entrant in field for _, bot in entrant.members),
    )


def _run(
    tournament: Tournament,
    jobs: int,
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
    on_game: Callable[[Game], object] | None,
) -> Standings:
    jobs = require_int(jobs, "jobs", 1, _MAX_PROCESSES if executor is None else _MAX_JOBS)
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function (done, total)", progress)
    if on_game is not None and not callable(on_game):
        raise wrong_type("on_game", "a function (game)", on_game)
    summary = Summary.empty([entrant.name for entrant in tournament.entrants])
    fixtures_done, legs, this_deal = 0, defaultdict[int, Outcome](Outcome), []
    method = _method_of(tournament)
    try:
        with closing(finished_games(tournament, jobs, executor)) as games:
            for finished in once_answered(games):
                if on_game is not None and finished.game is not None:
                    on_game(finished.game)
                legs[finished.leg] += finished.outcome
                if not finished.ends_fixture:
                    continue
                this_deal.append(list(legs.values()))
                legs.clear()
                fixtures_done += 1
                if len(this_deal) == len(tournament.pairs):
                    summary, this_deal = summary.plus(this_deal), []
                if progress is not None:
                    progress(fixtures_done, tournament.fixtures)
                if not this_deal and summary.is_settled(method):
                    break
    except BaseException as error:
        _attach_results(error, summary, tournament)
        raise
    return summary.report(method, complete=True)


def _method_of(tournament: Tournament) -> Method:
    against = None if tournament.against is None else tournament.against.name
    return Method(
        against,
        tournament.resolution,
        tournament.adjust_luck,
        tournament.same_decks,
        tournament.matches,
    )


def _attach_results(error: BaseException, summary: Summary, tournament: Tournament) -> None:
    is_complete = summary.deals == tournament.deals
    results = (
        summary.report(_method_of(tournament), complete=is_complete) if summary.deals else None
    )
    vars(error)[_PARTIAL_RESULTS] = results
    if results is not None and isinstance(error, KeyboardInterrupt):
        report = results.comparisons[0] if len(tournament.pairs) == 1 else results
        error.add_note(f"The arena had finished {summary.deals} of its deals:\n{report}")
