import multiprocessing
import os
import signal
import subprocess
import sys
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from random import Random

import pytest

import scopa
from scopa import arena, bots, variants
from scopa.arena._statistics import Ratio
from tests.support import ROOT


def clumsy(view, rng):
    return (
        scopa.Move(min(view.unseen))
        if view.stock_size and rng.random() < 0.01
        else bots.get("random")(view, rng)
    )


def crashes(view, rng):
    raise KeyError("oops")


def dies(view, rng):
    os._exit(1)


def test_the_result_is_the_same_however_the_work_is_shared():
    def run(**options):
        return arena.compare("medium", "easy", deals=70, seed=3, **options)

    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as spawned,
    ):
        assert run() == run(jobs=2) == run(executor=threads) == run(executor=spawned)
    assert not multiprocessing.active_children()


@pytest.mark.cluster
def test_it_runs_on_a_dask_cluster():
    from dask.distributed import Client, LocalCluster

    def local(view, rng):
        return rng.choice(scopa.legal_moves(view))

    options = {"deals": 60, "seed": 3}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        executor = client.get_executor()
        assert arena.compare("hard", local, executor=executor, **options) == arena.compare(
            "hard", local, **options
        )
        with pytest.raises(bots.BotError, match="<lambda> returned None"):
            arena.compare(lambda view, rng: None, "random", executor=executor, **options)


@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (4, 2), (6, 3)])
def test_a_steady_bot_is_exactly_even_with_itself(players, sides, matches):
    rules = variants.SCOPA.replace(players=players, sides=sides)
    result = arena.compare("medium", "medium", rules=rules, deals=4, seed=1, matches=matches)
    assert (result.margin, result.interval, result.win_rate.mean) == (0, (0, 0), 0.5)


@pytest.mark.parametrize(("preset", "sign"), [("scopa", 1), ("a-perdere", -1)])
def test_the_categories_add_up_to_the_margin(preset, sign):
    result = arena.compare("medium", "random", rules=variants.get(preset), deals=60, seed=1)
    assert result.interval[0] > 0
    assert sign * sum(e.mean for e in result.categories.values()) == pytest.approx(result.margin)


def test_intervals_cover_a_true_margin_of_zero_about_95_times_in_100():
    intervals = [
        arena.compare("random", "random", deals=10, seed=seed).interval for seed in range(400)
    ]
    assert 0.92 <= sum(low <= 0 <= high for low, high in intervals) / 400 <= 0.98


def test_intervals_for_games_of_different_lengths_cover_the_true_mean():
    rng, covered = Random(1), 0
    for _ in range(600):
        ratio = Ratio()
        for _ in range(25):
            rounds = rng.randint(2, 9)
            ratio.add(Fraction(sum(rng.randint(-2, 4) for _ in range(rounds))), rounds)
        low, high = ratio.estimate().interval
        covered += low <= 1 <= high
    assert 0.92 <= covered / 600 <= 0.98


def test_the_deals_do_not_depend_on_the_bots():
    def openings(draws):
        seen = []

        def spy(view, rng):
            seen.extend([view.table] * (not view.history))
            return [rng.choice(scopa.legal_moves(view)) for _ in range(draws)][-1]

        arena.compare(spy, "easy", deals=5, seed=1)
        return seen

    assert openings(1) == openings(3)
    assert len(set(openings(1))) == 5


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_illegal_move_stops_the_run_with_a_position_that_reproduces_it(jobs):
    with pytest.raises(bots.BotError, match="clumsy played") as caught:
        arena.compare("easy", clumsy, deals=200, seed=1, jobs=jobs)
    view = scopa.from_json(caught.value.saved, expect=scopa.View)
    assert clumsy(view, Random(caught.value.seed)) not in scopa.legal_moves(view)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (crashes, "crashes raised KeyError"),
        (lambda view, rng: None, "cannot be sent to a worker: define it at the top level"),
        (dies, "a worker died"),
    ],
)
def test_other_failures_say_what_happened(bot, message):
    with pytest.raises(scopa.ScopaError, match=message):
        arena.compare(bot, "random", deals=4, seed=1, jobs=2)


def test_only_a_window_of_work_is_held_at_once():
    alive, peaks = weakref.WeakSet(), []

    class Counting(ThreadPoolExecutor):
        def submit(self, *arguments):
            alive.add(future := super().submit(*arguments))
            return future

    with Counting(1) as executor:
        arena.compare(
            "random",
            "random",
            deals=150,
            seed=1,
            jobs=4,
            executor=executor,
            progress=lambda *_: peaks.append(len(alive)),
        )
    assert len(peaks) == 150
    assert max(peaks) < 40


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_leaves_no_workers():
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from scopa import arena\n"
        "arena.compare('hard', 'hard', deals=10**6, seed=1, jobs=2, "
        "progress=lambda *_: print(flush=True))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        cwd=ROOT,
    ) as run:
        run.stdout.readline()
        os.killpg(run.pid, signal.SIGINT)
        assert b"KeyboardInterrupt" in run.communicate(timeout=60)[1]
    with pytest.raises(ProcessLookupError):
        os.killpg(run.pid, 0)


def test_a_round_robin_ranks_and_reports_progress():
    calls = []
    table = arena.round_robin(
        {"a": "random", "b": "hard", "c": "easy"},
        deals=80,
        seed=1,
        progress=lambda *c: calls.append(c),
    )
    assert table.ranking == ("b", "c", "a")
    assert calls == [(done, 240) for done in range(1, 241)]
    assert len(str(table).splitlines()) == 4


def test_a_win_rates_interval_stays_a_share():
    assert arena.compare("easy", "random", deals=1, seed=1).win_rate.interval == (0, 1)


def test_a_win_rates_interval_covers_a_rate_near_one():
    rng, covered = Random(1), 0
    for _ in range(600):
        wins = Ratio()
        for _ in range(10):
            wins.add(Fraction(sum(rng.random() < 0.95 for _ in range(2))), 2)
        low, high = wins.share().interval
        assert 0 <= low < high <= 1
        covered += low <= 0.95 <= high
    assert covered / 600 >= 0.92
