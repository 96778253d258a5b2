import json
from dataclasses import dataclass
from functools import cache

import attrs
import jsonschema
import pytest

import scopa
from scopa import parts, variants
from tests.support import DATA, finished, random_steps

VALIDATOR = jsonschema.Draft202012Validator(scopa.json_schema())
SAVED = sorted(DATA.glob("format-1/*.json"))


@cache
def saved_values():
    """What the files under tests/data/format-1 hold."""
    steps = list(random_steps(scopa.new_match(variants.CIRULLA, seed=4)))
    middle = next(m for m in steps if m.rounds and m.round.wild and m.round.stock)
    ending = scopa.events(steps[-2], steps[-1], seat=0)
    return {
        "card": scopa.Card.parse("7D"),
        "cards": scopa.CardSet("AD KC"),
        "move": scopa.Move.parse("3CxAD+2S@2"),
        "rules": variants.CHKOBBA,
        "round": middle.round,
        "match": middle,
        "view": scopa.observe(middle, 1),
        "score": middle.scores[0],
        "event": ending[0],
        "events": ending,
    }


@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_files_saved_by_each_format_still_open_whole(path):
    assert scopa.from_json(path.read_bytes()) == saved_values()[path.stem]


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_what_format_1_could_hold_keeps_its_shape(path):
    document = json.loads(path.read_bytes())
    assert scopa.to_dict(saved_values()[path.stem])["data"] == document["data"]
    VALIDATOR.validate(document)


def test_there_is_a_saved_file_of_every_kind():
    kinds = {json.loads(path.read_bytes())["kind"] for path in DATA.glob("format-*/*.json")}
    assert kinds == set(scopa.json_schema()["properties"]["kind"]["enum"])


@pytest.mark.parametrize("preset", variants.names())
def test_everything_round_trips_and_fits_the_schema(preset):
    steps = list(random_steps(scopa.new_match(variants.get(preset), seed=1)))
    happenings = {
        type(e): e
        for a, b in zip([None, *steps], steps, strict=False)
        for e in scopa.events(a, b, seat=0)
    }
    for value in (
        steps[-1],
        steps[9].round,
        scopa.observe(steps[50], 1),
        scopa.observe(steps[-1].round, None),
        steps[-1].scores[0],
        tuple(happenings.values()),
    ):
        assert (
            scopa.from_json(scopa.to_json(value)) == scopa.from_dict(scopa.to_dict(value)) == value
        )
        VALIDATOR.validate(json.loads(scopa.to_json(value)))


def test_the_schema_is_valid_and_refuses_a_bad_card():
    VALIDATOR.check_schema(scopa.json_schema())
    document = scopa.to_dict(scopa.new_round(seed=1))
    document["data"]["hands"][0] = "8D"
    assert not VALIDATOR.is_valid(document)


def test_a_resumed_match_deals_the_same_later_rounds():
    match = scopa.new_match()
    assert finished(scopa.from_json(scopa.to_json(match))) == finished(match)


@attrs.frozen
class Wrapped(parts.CaptureRule):
    inner: parts.Capture
    banned: scopa.CardSet
    suits: tuple[scopa.Suit, ...] = ()

    def captures(self, card, table):
        return [] if card in self.banned else self.inner.captures(card, table)


@dataclass(frozen=True)
class Flat(parts.ScoringRule):
    name: str = "<flat> ♦"
    points: int | None = 1

    def score(self, piles, scopas):
        return [self.points] * len(piles)


def test_users_parts_load_only_from_the_classes_passed_in():
    capture = Wrapped(parts.Capture(fewest=True), scopa.CardSet("7D"), (scopa.Suit.CUPS,))
    match = finished(scopa.new_match(scopa.Rules(capture=capture).with_scoring(Flat()), seed=1))
    text = scopa.to_json(match)
    VALIDATOR.validate(json.loads(text))
    assert scopa.from_json(text, parts=[Wrapped, Flat]) == match
    with pytest.raises(scopa.LoadError, match=r"scoring\[5\]\.custom: .*'Flat' needs its class"):
        scopa.from_json(text, parts=[Wrapped])


def test_a_part_that_would_not_load_is_refused_when_saving():
    class Plain(parts.EndRule):
        def winner(self, totals):
            return None

    with pytest.raises(scopa.ScopaError, match="Plain must be a frozen attrs class or dataclass"):
        scopa.to_json(scopa.Rules(end=Plain()))
    with pytest.raises(scopa.ScopaError, match="Flat cannot be saved"):
        scopa.to_json(variants.SCOPA.with_scoring(Flat(points="one")))
