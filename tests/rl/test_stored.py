import numpy as np
import pytest

from scopa import rl, variants
from tests.rl.stored import CASES, CASES_WITH_CHOICES, record

VERSIONS = {1: CASES, 2: CASES, 3: CASES_WITH_CHOICES}
# This one ends in a false claim among level rivals. The file pays the first of them as a winner.
LAST_REWARDS = {("scopa-3p3s-match-win", 3): [0, 0, -1]}


@pytest.mark.parametrize(
    ("case", "version"), [(case, n) for n, cases in VERSIONS.items() for case in cases], ids=str
)
def test_stored_episodes_are_reproduced_byte_for_byte(case, version):
    env = rl.env(case.rules(variants), episode=case.episode, reward=case.reward, version=version)
    with np.load(case.path(version)) as file:
        stored = dict(file)
    stored["reward"][-1] = LAST_REWARDS.get((str(case), version), stored["reward"][-1])
    played = record(env, case.seed, stored["action"])
    for name in stored:
        np.testing.assert_array_equal(played[name], stored[name], name, strict=True)
    assert played["observation"].tobytes() == stored["observation"].tobytes()


@pytest.mark.parametrize("version", VERSIONS)
def test_stored_episodes_use_every_block_and_kind_of_action(version):
    blocks, actions = set(), set()
    for case in VERSIONS[version]:
        layout = rl.layout(case.rules(variants), version=version)
        with np.load(case.path(version)) as stored:
            observations = stored["observation"]
            blocks |= {name for name, block in layout.items() if observations[..., block].any()}
            actions |= set(stored["action"])
    assert blocks == set(layout)
    for kind in (range(40), range(40, 80), [80], range(81, 91)):
        assert actions & set(kind)
    assert (actions >= {91, 92, 93, 94}) == (version == 3)
