"""What format 4 added. Running this module writes its stored files, until it is released."""

import json

import jsonschema
import pytest

import scopa
from examples.house_rules import FOUR_OF_A_RANK, FourOfARank
from scopa import variants
from scopa._core.saves.formats import VERSION
from tests.choices import CUT, KEEP
from tests.support import DATA, after

FOLDER = DATA / "format-4"
FOLLOWED = scopa.reveal(after(scopa.follow(variants.SCOPA, "AD 5S QH KS"), "4D"), 0, "2H 3C")
AT_THE_CUT = scopa.reveal(scopa.follow(CUT, "AD 5S QH KS"), 0, "7D")
SAVED_VALUES = {
    "followed-match": FOLLOWED,
    "followed-round": FOLLOWED.round,
    "followed-cut": AT_THE_CUT,
    "followed-round-after-a-cut": after(scopa.apply(AT_THE_CUT, KEEP), "4D").round,
    "won-at-the-deal": scopa.follow(FOUR_OF_A_RANK, "5D 5H 5S 5C"),
    "rules": variants.SCOPA.with_last_play(leftovers="nobody"),
    "events": scopa.events(None, scopa.new_round(variants.CHKOBBA, seed=1), seat=0),
}


@pytest.mark.parametrize("name", SAVED_VALUES)
def test_stored_files_open_whole_and_fit_the_schema(name):
    text = (FOLDER / f"{name}.json").read_bytes()
    assert scopa.from_json(text, parts=[FourOfARank]) == SAVED_VALUES[name]
    assert json.loads(text) == scopa.to_dict(SAVED_VALUES[name])
    jsonschema.validate(json.loads(text), scopa.json_schema())


def test_a_change_to_the_format_needs_a_new_version_with_stored_files():
    """If this fails, raise VERSION, and store that version's schema and a file of what it adds."""
    folders = sorted(path.name for path in DATA.glob("format-*"))
    assert folders == [f"format-{version}" for version in range(1, VERSION + 1)]
    assert scopa.json_schema() == json.loads((DATA / f"schema-{VERSION}.json").read_bytes())


def test_a_loaded_game_still_knows_which_cards_were_revealed():
    loaded = scopa.from_json(scopa.to_json(FOLLOWED))
    assert str(scopa.undo(loaded, 0).round.hands[0]) == "2H 3C"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, value in SAVED_VALUES.items():
        (FOLDER / f"{name}.json").write_text(scopa.to_json(value) + "\n", "utf-8")
    (DATA / f"schema-{VERSION}.json").write_text(json.dumps(scopa.json_schema()) + "\n", "utf-8")
