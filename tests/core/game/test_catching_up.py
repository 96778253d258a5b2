"""What a client needs after it has been away."""

from dataclasses import replace
from itertools import pairwise

import pytest

import scopa
from scopa import bots
from tests.choices import EVERYTHING
from tests.core.saves.test_saves import saved_values
from tests.support import DATA, random_steps

STEPS = list(random_steps(scopa.new_match(seed=3), 3))


@pytest.mark.parametrize("steps", [STEPS, list(random_steps(scopa.new_match(EVERYTHING, seed=3)))])
@pytest.mark.parametrize("seat", [1, None])
def test_events_across_many_steps_are_those_of_each_step(steps, seat):
    steps = [None, *steps[:80], scopa.concede(steps[79], 0)]
    singly = [scopa.events(a, b, seat=seat) for a, b in pairwise(steps)]
    for start, stop in ((0, 1), (0, 50), (5, 7), (30, 45), (12, 81), (20, 20)):
        assert scopa.events(steps[start], steps[stop], seat=seat) == sum(singly[start:stop], ())


def test_a_state_that_is_not_on_the_way_is_refused():
    other = list(random_steps(scopa.new_match(seed=3), 4))[10]
    for before, later in ((STEPS[20], STEPS[10]), (other, STEPS[40]), (STEPS[1].round, STEPS[5])):
        with pytest.raises(scopa.ScopaError, match="not an earlier state"):
            scopa.events(before, later, seat=0)


def test_a_view_says_which_round_it_is_and_keeps_that_when_saved():
    views = [scopa.observe(STEPS[n], 0) for n in (0, 36, 37, 73, 74)]
    assert [view.round_index for view in views] == [0, 0, 1, 1, 2]
    assert [scopa.from_json(scopa.to_json(view)).round_index for view in views] == [0, 0, 1, 1, 2]
    assert not any("round_index" in scopa.to_dict(view)["data"] for view in views)
    assert {view.round_index for view in scopa.replay(views[3])} == {1}
    assert scopa.observe(STEPS[40].round, 0).round_index == 0


def test_a_view_that_an_older_release_saved_has_it_too():
    view = scopa.from_json((DATA / "format-1" / "view.json").read_bytes())
    assert view.round_index == len(saved_values()["match"].scores) > 0


def test_it_is_saved_where_choices_have_swollen_the_count_of_moves():
    rules = scopa.variants.SCOPA.replace(deal=scopa.parts.Deal(cut=True), target=200)
    view = scopa.observe(bots.play_match(["random"] * 2, scopa.new_match(rules, seed=1)), 0)
    assert scopa.to_dict(view)["data"]["round_index"] == view.round_index > 36
    assert scopa.from_json(scopa.to_json(view)).round_index == view.round_index


def test_a_saved_index_must_fit_the_count_of_moves():
    with pytest.raises(scopa.LoadError, match="round_index"):
        scopa.from_dict(scopa.to_dict(replace(scopa.observe(STEPS[40], 0), round_index=2)))
