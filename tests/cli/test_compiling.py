"""The command explains a wait for the compiler, once, and only to a terminal."""

import sys

import pytest

from scopa import bots
from scopa._cli.main import run
from scopa._compiled.jit import entry

NOTICE = "it takes a while to start"


@pytest.fixture
def slow_master(monkeypatch):
    """A master that compiles two small functions, which no cache can hold, on its first move."""
    source = {}
    exec("def one(): return 1\ndef two(): return 2", source)
    functions = [entry(source["one"]), entry(source["two"])]

    def choose(self, view, rng):
        assert [function() for function in functions] == [1, 2]
        return bots.get("random")(view, rng)

    monkeypatch.setattr(bots.Master, "__call__", choose)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("is_terminal", [False, True])
def test_the_arena_says_once_that_it_compiles(slow_master, capsys, monkeypatch, is_terminal, jobs):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert run(["arena", "master", "random", "--deals", "2", "--jobs", jobs]) == 0
    assert capsys.readouterr().err.count(NOTICE) == is_terminal
    assert run(["arena", "master", "random", "--deals", "2", "--jobs", jobs]) == 0
    assert NOTICE not in capsys.readouterr().err
