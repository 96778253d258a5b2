import re
import subprocess
import sys

import pytest

from scopa import variants
from tests.support import ROOT, at

pytestmark = pytest.mark.learning


def test_training_improves_the_policy_and_takes_it_to_the_arena():
    def margin_after(updates):
        script = ROOT / "examples" / "train_policy.py"
        command = [sys.executable, "-X", "utf8", script, f"--updates={updates}", "--deals=30"]
        output = subprocess.check_output(command, encoding="utf-8")
        assert "learner against medium: 30 deals" in output
        return float(re.search(r"^margin +(\S+) ±", output, re.M)[1])

    assert margin_after(50) > margin_after(1) + 0.5


@pytest.mark.parametrize("rules", [variants.SCOPA, variants.CIRULLA.replace(players=3)])
def test_the_openspiel_game_passes_openspiels_own_test(rules):
    import pyspiel

    from examples.openspiel_game import Game

    pyspiel.random_sim_test(Game(rules), num_sims=2, serialize=False, verbose=False)


def test_openspiels_ismcts_plays_a_round_and_finds_a_plain_best_move():
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    from examples.openspiel_game import Game, play_against_random

    game = Game()
    assert play_against_random(game, 3, seed=1) == play_against_random(game, 3, seed=1)

    state = game.new_initial_state()
    state.round = at(["7H KS", "7C 3C"], "7D")
    evaluator = mcts.RandomRolloutEvaluator(random_state=np.random.RandomState(1))
    action = ismcts.ISMCTSBot(game, evaluator, 4.0, 30).step(state)
    assert state.action_to_string(0, action) == "play 7H"
