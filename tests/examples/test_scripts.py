import re
import subprocess
import sys
from random import Random

import pytest

import scopa
from examples.il_ponino import IL_PONINO, Ponino
from examples.scopa_frac import SCOPA_FRAC, AcesAndFaces
from examples.scopone_de_trente import SCOPONE_DE_TRENTE
from scopa import bots, render, testing
from tests.support import ROOT

OUTPUTS = {
    "quickstart": "Side 0 wins the match, 11 to 7.",
    "custom_bot": "magpie against random: 200 deals",
    "il_ponino": "Ponino: 2 points to Side 0",
    "scopa_frac": "Each ace and each face card captured scores one point.",
    "scopone_de_trente": "wins the match outright",
    "score_real_game": "Match: [12, 9]. We win.",
    "save_and_replay": "Resumed unchanged: True",
    "mini_game": "You leave with",
}


def run(name, *arguments, typed=None):
    command = [sys.executable, "-X", "utf8", ROOT / "examples" / f"{name}.py", *arguments]
    return subprocess.check_output(command, encoding="utf-8", input=typed)


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_example_runs(name):
    assert OUTPUTS[name] in run(name)


def test_a_round_with_real_cards_is_followed_through_a_slip():
    dealt = scopa.new_round(seed=3)
    played = bots.play_round(["medium"] * 2, dealt, Random(0))
    moves = [render.text(play.move) for play in played.history]
    lines = [str(dealt.table), f"hand {dealt.hands[0]}", "nonsense", *moves]
    output = run("real_cards", typed="\n".join(lines))
    assert "Play " in output
    assert "nonsense" in output
    assert output.endswith("Totals: {} {}\n".format(*scopa.score_round(played).points))


@pytest.mark.learning
def test_the_learner_beats_random_after_a_short_lesson():
    margin, error = re.search(r"margin +(\S+) ± (\S+)", run("learn_to_play", "400")).groups()
    assert float(margin) > float(error)


def test_no_example_is_left_out():
    tests = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/*.py"))
    named = set(re.findall(r"\w+", tests))
    examples = [path for path in ROOT.glob("examples/*") if path.stem != "__pycache__"]
    assert [path.name for path in examples if path.stem not in named] == []


@pytest.mark.parametrize("rules", [IL_PONINO, SCOPA_FRAC, SCOPONE_DE_TRENTE])
def test_the_variants_conform_and_can_be_saved(rules):
    testing.check_rules(rules, rounds=2)
    assert scopa.from_json(scopa.to_json(rules), parts=[Ponino, AcesAndFaces]) == rules


def test_il_ponino_needs_all_four_knights():
    score = scopa.score_piles(["QD QH QS 2D", None], scopas=[2, 1], rules=IL_PONINO)
    assert score.category("ponino").points == (0, 0)


def test_scopa_frac_scores_aces_and_faces_alone():
    assert scopa.score_piles(["AD JD 7D KS", None], scopas=[1, 0], rules=SCOPA_FRAC).points == (
        3,
        13,
    )
    assert len(scopa.captures("5D", "AD 4S 5C", SCOPA_FRAC)) == 2


def test_scopone_de_trente_scores_the_low_coins():
    def score(pile, rules=SCOPONE_DE_TRENTE):
        return scopa.score_piles([pile, None], rules=rules)

    assert (score("AD 3D").points[0], score("AD 3D").outright_winner) == (4, None)
    assert score("AD 2D 3D").outright_winner == 0
