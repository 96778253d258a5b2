"""A position as one line."""

from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scopa
from scopa import bots, records, variants
from scopa.testing._checks import random_action
from tests.records.samples import one
from tests.support import DATA

PUBLIC = ("table", "piles", "scopas", "turn", "last_capturer", "dealer", "declarations")
LINE = "turn:1/last:0/scopas:1,0/stock:0/hands:x,4CKD/table:4DQHKS/piles:{},{}".format(
    "ADAHASAC2D2H2S2C3D3H3S3C4H4S5D5H", "5S5C6D6H6S6C7D7H7S7CJDJHJSJCQDQSQC"
).replace("QC", "QCKH")
OPENING = "hands:4CKD7H,xxx/table:AD5SQHKS"


def record_of(line, more=""):
    return one(f'[Rules "scopa"]\n[Position "{line}"]\n{more}')


def played(game, steps, seed):
    rng = Random(seed)
    while steps and not game.is_over and not getattr(game, "round", game).is_over:
        game, steps = scopa.apply(game, random_action(game, rng)), steps - 1
    return game


def set_up(state):
    given = {name: getattr(state, name) for name in (*PUBLIC, "hands", "stock")}
    return scopa.position(state.rules, **given)


@pytest.mark.parametrize("name", variants.names())
@pytest.mark.parametrize("steps", [5, 14, 27, 33])
def test_a_position_and_its_plays_are_read_back(name, steps):
    start = set_up(played(scopa.new_round(variants.get(name), seed=steps), steps, 1))
    match = scopa.new_match(start.rules, start=start, totals=range(1, start.rules.sides + 1))
    for game in (start, played(start, 2, 2), played(start, 40, 2), played(match, 2, 3)):
        record = one(records.write(game, comments={0: "so"}))
        assert (record.game, dict(record.comments)) == (game, {0: "so"})
        assert records.write(record.game, tags=record.tags) == records.write(game)


@pytest.mark.parametrize("name", variants.names())
@pytest.mark.parametrize("steps", [1, 14, 27])
def test_a_view_is_written_with_no_hidden_card_and_can_be_played_on(name, steps):
    match = played(scopa.new_match(variants.get(name), seed=steps), steps, 1)
    view = scopa.observe(match, match.round.turn)
    text = records.write(view)
    assert not any(str(card) in text for card in view.unseen)
    seen = one(text).view
    for field in (*PUBLIC, "hand", "hand_sizes", "face_up", "totals"):
        assert getattr(seen, field) == getattr(view, field)
    assert scopa.legal_moves(seen) == scopa.legal_moves(view)

    end = played(match, 40, 2)
    plays = " ".join(str(play.move) for play in end.round.history[view.plays_made :])
    assert one(text + plays).totals == end.totals


def test_a_scopone_ending_fits_in_a_short_url():
    state = set_up(played(scopa.new_round(variants.SCOPONE, seed=3), 20, 1))
    match = scopa.new_match(state.rules, start=state, totals=(10, 10))
    line = one(records.write(match)).tags["Position"]
    assert len(line) <= 160
    assert quote(line, safe="/:,") == line


@pytest.mark.parametrize(
    "typed",
    [
        "Table: AD, 5S, QH, KS / Hands: 4c kd 7h, x x x",
        "hands=4♣ K♦ 7♥,3/table=Ade 5sp Cco Rsp/turn=0/stock=30/",
    ],
)
def test_it_is_read_as_people_type_it(typed):
    assert record_of(typed).game == record_of(OPENING).game


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hands:4CKD,xxx/table:AD5SQHKS", "the hands hold 3,3 cards and the stock 30, not 2,3"),
        (OPENING + "/stock:24", "the stock 30, not 3,3 and 24"),
        (OPENING + "/stock:x2D", "known come first"),
        (OPENING + "/tabel:2D", "not 'tabel:2d'"),
        (OPENING + "/table:2D", "given twice"),
        (OPENING + "/piles:,rest", "only if every other card is given"),
        (OPENING + "/totals:11,0", "already won"),
        (OPENING.replace("AD", "KD"), "KD is in both"),
        (OPENING.replace("AD", "x"), "only a hand or the stock"),
        ("table:AD5SQHKS", "needs both"),
        (OPENING + " " * 2000, "at most 2000"),
    ],
)
def test_a_fault_is_named(line, cause):
    with pytest.raises(records.RecordError, match=cause) as caught:
        record_of(line)
    assert (caught.value.line, caught.value.reason) == (2, "tag")


def test_other_tags_must_agree_with_it():
    assert record_of(OPENING, '[Totals "9 9"]').totals == (9, 9)
    with pytest.raises(records.RecordError, match="not those of the tag Totals"):
        record_of(OPENING + "/totals:1,2", '[Totals "9 9"]')
    with pytest.raises(records.RecordError, match="the dealer is seat 1"):
        record_of(OPENING, '[Dealer "0"]')


def test_a_play_must_fit_the_hands_given():
    assert record_of(OPENING, "7H 2D").game.hands[0] == scopa.CardSet("4C KD")
    for plays in ("2D", "7H 4C", "7H 2D 7H"):
        with pytest.raises(records.RecordError) as caught:
            record_of(OPENING, plays)
        assert caught.value.reason == "not-in-hand"


def test_a_line_that_is_cut_short_is_refused():
    view = record_of(LINE).view
    line = one(records.write(view)).tags["Position"]
    for end in range(len(line)):
        with pytest.raises(records.RecordError):
            record_of(line[:end])


@pytest.mark.parametrize("gap", ["", "\n", "\nThe next one\n", '\n[Event "next"]\n'])
def test_positions_follow_one_another(gap):
    text = f'[Rules "scopa"] [Position "{OPENING}"]\n'
    first, second = records.read(text + gap + text)
    assert first.game == second.game
    assert "Event" not in first.tags


def test_a_position_gets_advice():
    assert str(bots.hints(record_of(LINE).view)[0].move) in ("4Cx4D", "KDxKS")


@settings(max_examples=400)
@given(
    st.sampled_from([LINE, OPENING + "/totals:3,4/declared:0-4CKD7H-3"]),
    st.lists(
        st.tuples(st.integers(0, 150), st.integers(0, 3), st.text("x:/,-07ADKS é", max_size=3))
    ),
)
def test_a_damaged_line_is_refused_or_is_a_position_that_can_be_written(line, edits):
    for place, length, text in edits[:3]:
        line = line[:place] + text + line[place + length :]
    try:
        game = record_of(line).game
    except records.RecordError:
        return
    again = one(records.write(game, hand=True)).game
    assert getattr(again, "round", again) == getattr(game, "round", game)


def test_an_overlooked_capture_is_blamed_on_the_play_that_took_the_card():
    text = '[Rules "escoba"]\nTable: KH QS QC 7S\n5D\n5HxKH'
    with pytest.raises(records.RecordError, match=r"5D is read as 5DxKH.*write lay 5D") as caught:
        one(text)
    assert caught.value.line == 3
    mended = '[Rules.capture.optional "true"]\n' + text.replace("5D", "lay 5D")
    assert one(mended).game.table == scopa.CardSet("5D 7S QS QC")


def test_a_hand_that_names_its_seat_shows_up_a_missing_play():
    with pytest.raises(records.RecordError, match="must have 3 cards, not 2"):
        one('[Rules "scopa"]\nTable: AD 5S QH KS\n4D\nHand 1: 4C KD')


@pytest.mark.parametrize(("name", "totals"), [("position", (9, 10)), ("followed", (0, 0))])
def test_stored_records_of_format_3_open(name, totals):
    game = one((DATA / "records-3" / f"{name}.scopa").read_text("utf-8")).game
    view = scopa.observe(game, 0)
    assert (str(view.hand), str(view.table)) == ("2H 3C", "AD 4D 5S QH KS")
    assert (view.turn, view.stock_size, view.totals) == (1, 30, totals)
