"""What format 3 added. Its stored files were written by running this module."""

import json

import jsonschema
import pytest

import scopa
from scopa import variants
from tests.support import DATA

FOLDER = DATA / "format-3"
MATCH = scopa.new_match(variants.SCOPA.replace(players=3), seed=1, totals=[9, 2, 5])
CONCEDED = scopa.concede(MATCH, 0, to=1)
SAVED_VALUES = {"match": CONCEDED, "view": scopa.observe(CONCEDED, 2)}


@pytest.mark.parametrize("name", SAVED_VALUES)
def test_stored_files_open_whole_and_fit_the_schema(name):
    text = (FOLDER / f"{name}.json").read_bytes()
    assert scopa.from_json(text) == SAVED_VALUES[name]
    assert json.loads(text) == scopa.to_dict(SAVED_VALUES[name])
    assert json.loads(text)["version"] == 3
    jsonschema.validate(json.loads(text), scopa.json_schema())


def test_a_concession_to_the_best_placed_side_needs_no_new_version():
    assert scopa.to_dict(scopa.concede(MATCH, 0, to=2)) == scopa.to_dict(scopa.concede(MATCH, 0))
    assert scopa.to_dict(scopa.concede(MATCH, 0))["version"] == 2


@pytest.mark.parametrize("name", SAVED_VALUES)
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


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, value in SAVED_VALUES.items():
        (FOLDER / f"{name}.json").write_text(scopa.to_json(value, indent=1) + "\n", "utf-8")
