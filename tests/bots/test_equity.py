import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import product
from random import Random

import pytest

from examples.scopone_de_trente import SCOPONE_DE_TRENTE
from scopa import parts, variants
from scopa.bots._evaluation import experience
from scopa.bots._evaluation.equity import Equity, win_chance
from scopa.bots._evaluation.experience import Experience, Result, experience_under
from tests.bots.house_rules import WITH_FACTS
from tests.support import ROOT


@dataclass(frozen=True)
class FiveClear(parts.EndRule):
    def winner(self, totals):
        second, first = sorted(totals)[-2:]
        return totals.index(first) if first - second >= 5 else None


def test_every_preset_has_stored_results_whatever_its_target_or_deck(monkeypatch):
    monkeypatch.delattr(experience, "learn")
    for name in variants.names():
        rules = variants.get(name).replace(target=77, style="spanish")
        assert experience_under(rules).results.total() >= 500


@pytest.mark.parametrize(
    "rules",
    [
        variants.SCOPA,
        variants.SCOPA.replace(players=3),
        variants.SCOPA.replace(target=1_000_000),
        variants.SCOPA.replace(end=FiveClear()),
        variants.CIRULLA,
        SCOPONE_DE_TRENTE,
        WITH_FACTS["two-rounds"],
    ],
)
def test_chances_add_up_and_rise_with_the_lead(rules):
    rest = (0,) * (rules.sides - 2)
    chances = []
    for lead in range(5):
        by_side = [win_chance(rules, (lead, 2, *rest), side, 0) for side in range(rules.sides)]
        assert sum(by_side) == pytest.approx(1)
        chances.append(by_side[0])
    assert chances == sorted(set(chances))


def test_a_decided_match_is_certain():
    assert [win_chance(variants.SCOPA, (12, 11), side, 0) for side in (0, 1)] == [1, 0]
    assert [win_chance(variants.A_PERDERE, (21, 11), side, 0) for side in (0, 1)] == [0, 1]


def test_the_edge_goes_to_the_right_seat():
    leader_wins = Experience(Counter([Result((2, 1, 0), None)]))
    equity = Equity(variants.SCOPA.replace(players=3), leader_wins)
    assert [equity.chance((9, 9, 9), 1, dealer) for dealer in (0, 1, 2)] == [1, 0, 0]
    third_wins_outright = Experience(Counter([Result((2, 1, 0), 2)]))
    equity = Equity(variants.SCOPA.replace(players=3), third_wins_outright)
    assert [equity.chance((0, 0, 0), side, 0) for side in (0, 1, 2)] == [1, 0, 0]


def simulated(rules, totals, matches=1500):
    """Side 0's wins when it leads first, with whole rounds drawn from the learned results."""
    rng, wins = Random(1), 0
    results = list(experience_under(rules).results.elements())
    for _ in range(matches):
        now, leader, winner = list(totals), 0, None
        while winner is None:
            points, outright = rng.choice(results)
            for place, gained in enumerate(points):
                now[(leader + place) % rules.sides] += gained
            winner = (
                rules.end.winner(now) if outright is None else (leader + outright) % rules.sides
            )
            if rules.deal.leader == "rotates":
                leader += 1
        wins += winner == 0
    return wins / matches


@pytest.mark.parametrize("name", ["scopa", "scopa-partners", "a-perdere", "napola", "cirulla"])
def test_the_model_agrees_with_drawing_whole_matches(name):
    rules = variants.get(name)
    for ours, theirs in product([0.2, 0.6, 0.9], [0, 0.7]):
        totals = int(ours * rules.target), int(theirs * rules.target)
        modelled = win_chance(rules, totals, 0, rules.players - 1)
        assert modelled == pytest.approx(simulated(rules, totals), abs=0.04)


def test_the_script_learns_a_store_that_loads(tmp_path):
    out = tmp_path / "experience.json"
    script = ROOT / "scripts" / "learn_equity.py"
    subprocess.run(
        [sys.executable, script, "--rounds=2", "--bot=random", f"--out={out}"], check=True
    )
    stored = experience.read_store(out.read_bytes())
    assert stored.keys() == experience._stored().keys()
    assert {each.results.total() for each in stored.values()} == {2}
