"""The cache of compiled code never runs stale code, and never stops a program."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.core import caching, serialize

import scopa
from scopa._compiled.jit import cache

CALLER = """
from scopa._compiled.jit import entry
from callee import get
@entry
def call(): return get()
"""
CALLEE = """
from scopa._compiled.jit import inner
@inner
def get(): return {answer}
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Imports a small compiled program as a new process would. Its cache is in `tmp_path`."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    (tmp_path / "caller.py").write_text(CALLER)

    def start(answer=1):
        (tmp_path / "callee.py").write_text(CALLEE.format(answer=answer))
        cache.fingerprint.cache_clear()
        for name in ("callee", "caller"):
            spec = importlib.util.spec_from_file_location(name, tmp_path / f"{name}.py")
            monkeypatch.setitem(sys.modules, name, importlib.util.module_from_spec(spec))
            spec.loader.exec_module(sys.modules[name])
        call = sys.modules["caller"].call
        return call(), "cached" if call.stats.cache_hits else "compiled"

    yield start
    cache.fingerprint.cache_clear()


def test_cached_code_is_dropped_when_a_function_that_it_calls_changes(start):
    assert [start(1), start(1), start(22)] == [(1, "compiled"), (1, "cached"), (22, "compiled")]


def change_the_middle(data):
    middle = len(data) // 2
    return data[:middle] + bytes(byte ^ 255 for byte in data[middle:][:40]) + data[middle + 40 :]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-20], change_the_middle],
    ids=["emptied", "cut", "changed"],
)
def test_a_damaged_cache_is_made_again(start, tmp_path, pattern, damage):
    start()
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(damage(file.read_bytes()))
    assert [start(), start()] == [(1, "compiled"), (1, "cached")]


def test_a_cache_that_cannot_be_written_is_done_without(start, monkeypatch):
    def disk_is_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", disk_is_full)
    assert [start(), start()] == [(1, "compiled"), (1, "compiled")]


def test_after_a_failed_write_no_other_signatures_code_is_run(start, tmp_path, monkeypatch):
    def disk_is_full(*_):
        raise OSError(28, "No space left on device")

    def half_of(number):
        start()
        half = sys.modules["caller"].half
        return half(number), bool(half.stats.cache_hits)

    (tmp_path / "caller.py").write_text(f"{CALLER}@entry\ndef half(number): return number / 2\n")
    assert half_of(3) == (1.5, False)
    (index,) = tmp_path.rglob("*half*.nbi")
    index.unlink()  # So the next signature is given the first one's file.
    with monkeypatch.context() as patch:
        patch.setattr(caching.IndexDataCacheFile, "_save_data", disk_is_full)
        assert half_of(3.5) == (1.75, False)
    assert [half_of(3.5), half_of(3.5)] == [(1.75, False), (1.75, True)]


def test_the_kernel_runs_from_a_zip_file(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "*.npy", "*.npz")
    shutil.copytree(Path(scopa.__file__).parent, tmp_path / "tree" / "scopa", ignore=ignored)
    archive = shutil.make_archive(str(tmp_path / "packed"), "zip", tmp_path / "tree")
    code = (
        "import scopa; from scopa.fast import kernel; assert 'packed.zip' in kernel.__file__;"
        "print(kernel.below(kernel.new_rng(1), 1), kernel.turn(kernel.load(scopa.new_round())))"
    )
    environment = {**os.environ, "PYTHONPATH": archive, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=tmp_path)
    assert output.split() == [b"0", b"0"]


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_a_constant_from_another_folder_is_never_stale(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "*.npz")
    package = shutil.copytree(Path(scopa.__file__).parent, tmp_path / "scopa", ignore=ignored)
    (package / "fast" / "_trial.py").write_text(
        "from scopa._core.cards.trial import ANSWER\nfrom scopa._compiled.jit import entry\n"
        "@entry\ndef get(): return ANSWER\n"
    )
    code = "from scopa.fast._trial import get; print(get(), len(get.stats.cache_hits))"
    for answer, output in ((1, "1 0\n"), (1, "1 1\n"), (22, "22 0\n")):
        (package / "_core/cards/trial.py").write_text(f"ANSWER = {answer}\n")
        assert python(code, PYTHONPATH=str(tmp_path)).stdout == output


def fail(*_):
    raise TypeError("this Numba is different")


@pytest.mark.parametrize(
    "change",
    [
        lambda patch: patch.delattr(caching, "FunctionCache"),
        lambda patch: patch.delattr(serialize, "dumps"),
        lambda patch: patch.setattr(caching.Cache, "__init__", fail),
        lambda patch: [patch.setattr(caching.Cache, n, fail) for n in ("load_overload", "flush")],
        lambda patch: patch.setattr(caching.CompileResultCacheImpl, "reduce", fail),
    ],
    ids=range(5),
)
def test_other_insides_of_numba_lead_to_plain_compiling(start, monkeypatch, change):
    monkeypatch.delitem(sys.modules, "scopa._compiled.jit.forgiving_cache", raising=False)
    change(monkeypatch)
    assert [start(), start()] == [(1, "compiled"), (1, "compiled")]


def test_with_the_compiler_switched_off_the_error_says_so(tmp_path):
    (tmp_path / "game.txt").write_text('[Rules "scopa"]\nTable: AD 5S QH KS\nHand: 2C 3C 4C')
    code = f"""
from scopa._cli.main import run
print(run(["arena", "master", "easy", "--deals=1", "--forfeit"]))
print(run(["review", {str(tmp_path / "game.txt")!r}]))
import scopa.fast
"""
    result = python(f"import os; os.chdir({str(tmp_path)!r})" + code, NUMBA_DISABLE_JIT="1")
    assert result.stdout.startswith("1\n")
    assert "Advice from expert" in result.stdout
    assert result.stderr.splitlines()[0].count("unset NUMBA_DISABLE_JIT") == 1
    assert result.stderr.splitlines()[-1].startswith("ImportError: the kernel cannot run")


def test_a_part_that_was_linked_into_one_function_still_serves_another(tmp_path):
    (tmp_path / "linked.py").write_text(
        """
import numba, numpy as np
from scopa._compiled.jit import entry, outlined
@outlined
def last(unused, numbers): return numbers[-1] + numbers[0]
@entry
def whole(numbers): return last(0, numbers)
@numba.njit
def plain(numbers): return last(0, numbers)
print(whole(np.arange(1, 5)), plain(np.arange(1, 8)))
"""
    )
    assert python("import linked", PYTHONPATH=str(tmp_path)).stdout.split() == ["5", "8"]
