"""What format 3 added. Its stored files never change."""

import json

import jsonschema
import pytest

import scopa
from scopa import parts, variants
from tests.choices import CLAIM, EVENTFUL_SEED, EVERYTHING
from tests.support import DATA, random_steps

FOLDER = DATA / "format-3"
MATCH = scopa.new_match(variants.SCOPA.replace(players=3), seed=1, totals=[9, 2, 5])
CONCEDED = scopa.concede(MATCH, 0, to=1)
CONCESSIONS = {"match": CONCEDED, "view": scopa.observe(CONCEDED, 2)}
STEPS = list(random_steps(scopa.new_match(EVERYTHING, seed=EVENTFUL_SEED), EVENTFUL_SEED))[:60]
CLAIMED = scopa.apply(STEPS[-1], CLAIM)
NEW_OPTIONS = variants.ESCOPA.replace(
    deal=parts.Deal(hand=(6, 3, 9), redeal=("any-ace", "kings")),
    capture=parts.Capture(ace="sweeps", ace_takes_itself=True),
).with_scoring(
    parts.MostCoins(suit="S"), parts.Napola(suit="H"), parts.Bonus("bad luck", "KS", points=-2)
)
SAVED_VALUES = CONCESSIONS | {
    "choice": CLAIM,
    "rules": NEW_OPTIONS,
    "round-at-the-cut": STEPS[0].round,
    "view-at-the-cut": scopa.observe(STEPS[0], 0),
    "claimed-match": CLAIMED,
    "claimed-view": scopa.observe(CLAIMED, 1),
    "events": (
        *scopa.events(None, STEPS[0], seat=0),
        *scopa.events(STEPS[0], STEPS[1], seat=0),
        *scopa.events(STEPS[-1], CLAIMED, seat=0),
        scopa.Played(seat=0, card=scopa.Card.parse("3C"), wild=2),
        scopa.Scored(side=1, category="picchiata", points=1),
    ),
}


@pytest.mark.parametrize("name", SAVED_VALUES)
def test_stored_files_open_whole_and_fit_the_schema(name):
    text = (FOLDER / f"{name}.json").read_bytes()
    assert scopa.from_json(text) == SAVED_VALUES[name]
    assert json.loads(text)["data"] == scopa.to_dict(SAVED_VALUES[name])["data"]
    assert json.loads(text)["version"] == 3
    jsonschema.validate(json.loads(text), scopa.json_schema())


def test_a_stored_view_late_in_a_match_with_choices_knows_its_round():
    document = json.loads((FOLDER / "late-view.json").read_bytes())
    view = scopa.from_dict(document)
    assert (view.round_index, scopa.to_dict(view)["data"]) == (36, document["data"])


def test_a_concession_to_the_best_placed_side_is_saved_as_any_other():
    assert scopa.to_dict(scopa.concede(MATCH, 0, to=2)) == scopa.to_dict(scopa.concede(MATCH, 0))


@pytest.mark.parametrize("name", CONCESSIONS)
@pytest.mark.parametrize(
    "changes",
    [
        *({"conceded_to": side} for side in (0, 2, 3, None)),
        {"conceded_to": 2, "winner": 2},
        {"conceded": None, "winner": None},
    ],
)
def test_the_side_conceded_to_must_agree_with_the_rest(name, changes):
    document = scopa.to_dict(SAVED_VALUES[name])
    document["data"] |= changes
    with pytest.raises(scopa.LoadError):
        scopa.from_dict(document)


def test_the_stored_match_has_every_built_in_choice():
    made = {made.choice.name for step in STEPS for made in step.round.chosen}
    assert made == {"keep", "table", "declare"}
