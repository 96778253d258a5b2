import io
import sys
from typing import NamedTuple

import pytest

from scopa._cli import main

HOUSE_RULES = '''
from dataclasses import dataclass
from scopa import parts, variants

@dataclass(frozen=True)
class Kings(parts.ScoringRule):
    """Each king scores a point."""
    name = "kings"
    def score(self, piles, scopas):
        return [len(pile.of_rank(10)) for pile in piles]

@dataclass(frozen=True)
class Nothing(parts.ScoringRule):
    name = "nothing"
    def score(self, piles, scopas):
        return [0 for pile in piles]

RULES = variants.SCOPA.with_scoring(Kings())
ENDLESS = variants.SCOPA.replace(scoring=[Nothing()])
NUMBER = 7
'''


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments, typed="", keyboard=False):
        stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
        stdin.isatty = lambda: keyboard
        monkeypatch.setattr(sys, "stdin", stdin)
        return Result(main.run(list(arguments)), *capsys.readouterr())

    return run


@pytest.fixture
def house(tmp_path):
    """A user's module of rules, in the current folder."""
    (tmp_path / "house.py").write_text(HOUSE_RULES)
    yield
    sys.modules.pop("house", None)
