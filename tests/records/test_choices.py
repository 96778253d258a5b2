"""Records of games with choices or a new kind of deal."""

from itertools import islice

import pytest

import scopa
from examples import house_rules
from scopa import records
from tests.choices import ALL_RULES, CLAIM, EVENTFUL_SEED, EVERYTHING, OWN_PARTS
from tests.core.game.test_deal_rules import SELF_TAKING, UNEVEN
from tests.support import DATA, random_steps

NEW_RULES = ALL_RULES | UNEVEN | {"ace": SELF_TAKING, "low table": house_rules.LOW_TABLE}
PARTS = [*OWN_PARTS, house_rules.LowTable]
STORED = DATA / "records-2" / "claimed.scopa"
*_, BEFORE_THE_CLAIM = islice(
    random_steps(scopa.new_match(EVERYTHING, seed=EVENTFUL_SEED), EVENTFUL_SEED), 60
)
CLAIMED = scopa.apply(BEFORE_THE_CLAIM, CLAIM)

AT_THE_CUT = '[Rules "chkobba"]\n[Rules.deal.cut "true"]\nTable: 2D 3H 5S KC\n'


def read(text):
    (record,) = records.read(text, parts=PARTS)
    return record


@pytest.mark.parametrize("rules", NEW_RULES.values(), ids=NEW_RULES)
def test_every_stopping_point_comes_back_as_the_mover_saw_it(rules):
    for match in islice(random_steps(scopa.new_match(rules, seed=3), 3), 48):
        text = records.write(match, hand=True)
        record = read(text)
        assert record.game.rounds == match.rounds
        assert record.unknown == (record.view or scopa.observe(match, None)).unseen
        if not match.round.is_over:
            assert record.view == scopa.observe(match, match.round.turn)
        assert records.write(record.game, tags=record.tags, hand=True) == text
        public = read(records.write(match)).game
        assert scopa.observe(public, None) == scopa.observe(match, None)


def test_a_kept_cut_is_not_written_while_it_is_secret():
    rules = ALL_RULES["cut"]
    kept = scopa.apply(scopa.new_round(rules, seed=1), scopa.Choice("keep"))
    assert str(kept.cut) not in records.write(kept)
    assert str(kept.cut) not in records.write(scopa.new_round(rules, seed=1))


def test_the_stored_record_opens_whole_and_is_still_written_so():
    game = read(STORED.read_text("utf-8")).game
    assert scopa.observe(game, None) == scopa.observe(CLAIMED, None)
    assert game.rounds == CLAIMED.rounds
    assert records.write(CLAIMED) == STORED.read_text("utf-8")


@pytest.mark.parametrize("lines", ["Cut: 5S\nChoice: table", "CHOICE : Table.\r\ncut: 5s"])
def test_the_cut_is_read_as_people_type_it(lines):
    assert read(AT_THE_CUT + lines).game.cut == scopa.Card.parse("5S")


def test_a_cut_that_is_not_written_stays_unknown():
    assert read(AT_THE_CUT + "Choice: table").game.cut is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (AT_THE_CUT + "7D", "must-choose"),
        (AT_THE_CUT + "Cut: 7D\nChoice: table", "cut"),
        (AT_THE_CUT + "Cut: 5S\nChoice: keep", "cut"),
        (AT_THE_CUT + "Cut: 5S 2D\nChoice: table", "cut"),
        (AT_THE_CUT + "Choice: keep\nChoice: declare", "invalid-choice"),
        (AT_THE_CUT + "Choice: keep\n7H\nChoice: claim", "invalid-choice"),
        ('[Rules "scopa"]\nTable: 2D 3H 5S KC\nChoice: keep', "invalid-choice"),
    ],
)
def test_a_choice_that_cannot_be_is_named(text, reason):
    with pytest.raises(records.RecordError) as caught:
        read(text)
    assert caught.value.reason == reason


if __name__ == "__main__":
    STORED.parent.mkdir(exist_ok=True)
    STORED.write_text(records.write(CLAIMED), "utf-8")
