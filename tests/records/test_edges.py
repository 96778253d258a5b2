"""Rare characters, bad sides and the cards that a record leaves out."""

import io
import pickle

import pytest

import scopa
from scopa import records


def only(text):
    (record,) = records.read(text)
    return record


@pytest.mark.parametrize("unprintable", ["\uffff", "\U000e0001", "\U0010ffff"])
def test_an_unprintable_character_of_any_plane_comes_back(unprintable):
    tags = {"Event": f"a{unprintable}1"}
    assert only(records.write(scopa.new_round(seed=1), tags=tags)).tags["Event"] == tags["Event"]


@pytest.mark.parametrize("who", ["side 2", "side 0 to side 2", "Anna"])
def test_a_concession_by_no_side_is_refused_at_its_line(who):
    text = records.write(scopa.concede(scopa.new_match(seed=1), 0))
    lines = text.replace("Conceded: side 0", f"Conceded: {who}").splitlines()
    with pytest.raises(records.RecordError) as caught:
        only("\n".join(lines))
    assert lines[caught.value.line - 1] == f"Conceded: {who}"


def test_cards_that_are_not_named_are_dealt_alike_at_every_reading():
    text = '[Rules "scopa"]\nTable: AD 5S 3H KS\n7C'
    assert only(text).game == only(text).game


def test_a_file_in_another_encoding_is_refused_and_not_cut_short():
    file = io.TextIOWrapper(io.BytesIO(b"Table: AD 5S 3H KS\n4D {caf\xe9}"), encoding="utf-8")
    with pytest.raises(records.RecordError, match=r"(?i)not utf-8"):
        list(records.read(file))


def test_a_fault_keeps_its_place_on_the_way_to_another_process():
    with pytest.raises(records.RecordError) as caught:
        only('[Rules "scopa"]\nTable: AD 5S 3H KS\nnonsense 7C')
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.line, copy.reason, copy.round, str(copy)) == (3, "syntax", 1, str(caught.value))
