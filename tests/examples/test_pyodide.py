"""The recipe in examples/in_pyodide.mjs, followed in a new folder."""

import shutil
import subprocess
import sys
from random import Random

import pytest

import scopa
from scopa import bots, render
from tests.support import ROOT

pytestmark = pytest.mark.node
PYODIDE = "pyodide@314"


def test_javascript_plays_the_same_round_as_python(tmp_path):
    npm, node = shutil.which("npm"), shutil.which("node")
    if npm is None or node is None:
        pytest.skip("no Node.js was found on PATH")

    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    run(sys.executable, "-m", "pip", "wheel", "--quiet", ROOT, "--wheel-dir", "wheels")
    run(npm, "install", "--no-audit", "--no-fund", "--prefix", tmp_path, PYODIDE)
    script = shutil.copy(ROOT / "examples/in_pyodide.mjs", tmp_path)
    output = run(node, script, *(f"wheels/{path.name}" for path in tmp_path.glob("wheels/*.whl")))

    state = scopa.new_round(seed=7)
    hand = next(line for line in output.splitlines() if line.startswith("Hand:"))
    assert all(str(card) in hand for card in state.hands[0])
    move = bots.Expert(iterations=100)(scopa.observe(state, 0), Random(1))
    assert f"Expert plays {move}\n" in output
    while not state.is_over:
        state = scopa.apply(state, scopa.legal_moves(state)[0])
    assert scopa.score_round(state).explain() in output
    assert "Refused: NotationError" in output
    assert render.svg("7D") in output
