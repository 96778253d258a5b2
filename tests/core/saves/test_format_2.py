"""What format 2 added. Its stored files never change."""

import json
from functools import cache

import jsonschema
import pytest

import scopa
from examples.house_rules import PICCHIATA, Picchiata
from scopa import variants
from tests.support import DATA, random_steps

FOLDER = DATA / "format-2"
META = {"names": ["Zoë", "<b>"], "clock": 1.5, "level": None}


@cache
def saved_values():
    dealt = scopa.new_match(variants.UNDICI, seed=1, dealer=0, deck=scopa.DECK)
    *_, ended = (m for m in random_steps(dealt) if len(m.rounds) == 1 and m.round.is_over)
    second = list(random_steps(scopa.next_round(ended, deck=scopa.DECK)))[3]
    conceded = scopa.concede(second, 1)
    watched = list(random_steps(scopa.new_match(PICCHIATA, seed=1)))[45]
    return {
        "rules": variants.UNDICI,
        "match": conceded,
        "view": scopa.observe(conceded, 0),
        "events": scopa.events(second, conceded, seat=0),
        "round-with-facts": watched.round,
        "view-with-facts": scopa.observe(watched, 1),
        "card-with-meta": scopa.Card.parse("7D"),
    }


def document_of(name):
    return scopa.to_dict(saved_values()[name], meta=META if "meta" in name else None)


@pytest.mark.parametrize("name", saved_values())
def test_stored_files_open_whole_and_fit_the_schema(name):
    text = (FOLDER / f"{name}.json").read_bytes()
    assert scopa.from_json(text, parts=[Picchiata]) == saved_values()[name]
    assert json.loads(text)["data"] == document_of(name)["data"]
    assert json.loads(text)["version"] == 2
    jsonschema.validate(json.loads(text), scopa.json_schema())


@pytest.mark.parametrize(
    ("name", "field", "value", "path"),
    [
        ("match", "conceded", 5, "$.data.conceded"),
        ("match", "conceded", 0, "$.data.winner"),
        ("match", "first_dealer", 1, "$.data.rounds[0].dealer"),
        ("view", "conceded", 0, "$.data.winner"),
        ("view-with-facts", "standing", None, "$.data.standing"),
        ("view-with-facts", "totals", [1, 1], "$.data.totals"),
    ],
)
def test_they_must_agree_with_the_rest(name, field, value, path):
    document = document_of(name)
    document["data"][field] = value
    with pytest.raises(scopa.LoadError) as caught:
        scopa.from_dict(document, parts=[Picchiata])
    assert caught.value.path == path


def looped():
    meta = []
    meta.append(meta)
    return meta


@pytest.mark.parametrize(
    ("meta", "cause"),
    [
        ("x" * 70_000, "larger than 64 KiB"),
        (looped(), "nested"),
        ({"a": {1: 2}}, "keys in meta must be text"),
        ([float("nan")], "plain JSON"),
        ({"card": scopa.DECK[0]}, "plain JSON"),
    ],
    ids=range(5),
)
def test_meta_that_would_not_read_back_is_refused(meta, cause):
    with pytest.raises(scopa.ScopaError, match=cause):
        scopa.to_json(scopa.DECK[0], meta=meta)
