import io
import pickle
import re

import pytest

import scopa
from scopa import records, variants
from scopa.records import _scanner, _syntax
from tests.records.samples import EXAMPLE, MATCH, OPENING, ROUND, TAGS, one
from tests.support import ROOT

CIRULLA = '[Rules "cirulla"]\n[Players "2"]\nTable: 5S QH KS KD\n'


def test_a_round_that_stops_early_gives_the_view_of_the_seat_to_play():
    state = scopa.position(hands=["4D 4C KD", "6H 2C 3C"], table="AD 5S QH KS", rest="stock")
    for move in ("4D", "6HxAD+5S"):
        state = scopa.apply(state, scopa.Move.parse(move))
    record = one(EXAMPLE)
    assert record.view == scopa.observe(state, 0)
    assert (record.rules, record.rounds, record.totals) == (variants.SCOPA, (), (0, 0))
    assert record.tags == {"Rules": "scopa", "Players": "2", "Event": "Sunday at the club"}
    assert record.comments == {2: "too greedy?"}
    assert record.unknown == record.view.unseen


@pytest.mark.parametrize(
    "change",
    [
        str.lower,
        str.upper,
        str.encode,
        io.StringIO,
        str.rstrip,
        lambda text: text.encode("utf-8-sig"),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n  "),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: "Games, as played\n[Club night] 2026\n=====\n\n" + text,
        lambda text: re.sub('"(.*)"', r"“\1”", text),
        lambda text: text.replace("]\n[", "] ["),
        lambda text: text.replace("4D 6HxAD+5S", "1. 4♦, 2. 6♥ × 5♠ + A♦;"),
        lambda text: text.replace("6HxAD+5S", "\n6H"),
        lambda text: text.replace("too greedy", "too\nTable: greedy"),
        lambda text: text.replace("AD 5S QH KS", "asso di denari, 5S, QH, KS {dealt}"),
        lambda text: text.replace('[Players "2"]', '[Leader "0"] [Dealer "1"]'),
    ],
)
def test_it_is_read_however_it_was_typed_or_saved(change):
    record = one(change(EXAMPLE))
    assert record.view == one(EXAMPLE).view
    assert " ".join(record.tags["Event"].lower().split()) == "sunday at the club"


@pytest.mark.parametrize(
    ("deck", "body"),
    [
        ("Italian", "Table: Ad 5s Cc Rs\n4d 6cxAd+5s\nHand: 4b Rd"),
        ("spanish", "Table: 1o 5e 11c 12e\n4o 6cx1o+5e\nHand: 4b 12o"),
        ("tunisian", "Table: AD 5S JH KS\n4D 6HxAD+5S\nHand: 4C KD"),
    ],
)
def test_a_tag_names_the_deck_whose_letters_are_used(deck, body):
    record = one(f'{TAGS}[Deck "{deck}"]\n{body}')
    assert record.view == one(EXAMPLE).view
    assert one(records.write(record.game, tags=record.tags, hand=True)).view == record.view


@pytest.mark.parametrize("totals", ["9 10", "9-10", "9, 10", "9 - 10", "9–10"])
def test_tags_set_the_totals_and_the_leader(totals):
    view = one(f'[Totals "{totals}"]\n[Leader "1"]\n{EXAMPLE}').view
    assert (view.totals, view.seat, view.dealer) == ((9, 10), 1, 0)


@pytest.mark.parametrize(("leader", "dealer"), [(0, 3), (1, 0), (2, 1), (3, 2)])
def test_the_seat_before_the_leader_deals(leader, dealer):
    for tags in (f'[Leader "{leader}"]', f'[Leader "{leader}"][Dealer "{dealer}"]'):
        game = one(f'[Players "4"]{tags}{OPENING}').game
        assert (game.turn, game.dealer) == (leader, dealer)


def test_several_rounds_make_a_match_without_a_tag():
    text = records.write(MATCH).replace('[Totals "0 0"]\n', "")
    assert (one(text).rounds, one(text).game.winner) == (MATCH.rounds, MATCH.winner)


def test_files_may_be_joined_with_their_marks_and_titles():
    text = f"{ROUND}\ufeffGame 2\n{EXAMPLE}\n-----\n\ufeff{ROUND}{OPENING}{ROUND}"
    assert [len(record.rounds) for record in records.read(text)] == [1, 0, 1, 0, 1]
    assert list(records.read(" \n")) == []


def test_reading_is_lazy():
    file = io.StringIO(ROUND * 1000 + "nonsense")
    assert next(records.read(file)).game == MATCH.rounds[0]
    assert file.tell() < 2 * len(ROUND)


@pytest.mark.parametrize(
    ("text", "line", "round", "reason", "words"),
    [
        (OPENING + "4D\n6HxQH", 4, 1, "invalid-capture", "seat 1 cannot play 6HxQH"),
        (OPENING + "4Dx4S", 3, 1, "not-on-table", "4S"),
        (OPENING + "lay KD", 3, 1, "must-capture", "KS"),
        (OPENING + "lay KDxKS", 3, 1, "syntax", "takes nothing"),
        (OPENING + "4D\n4D", 4, 1, "not-in-hand", "already on line 3"),
        (OPENING + "QH", 3, 1, "not-in-hand", "already on line 2"),
        (OPENING + "4Dx5S\n4D", 3, 1, "invalid-capture", "4D"),
        (OPENING + "4D@2", 3, 1, "invalid-wild", "wild"),
        (TAGS + "Table: 6D 6H AS 2S\n6S", 3, 1, "ambiguous", "6Sx6D or 6Sx6H"),
        (OPENING + "4D 8D", 3, 1, "syntax", "8d"),
        (OPENING + "4D\n...", 4, 1, "syntax", "not a play"),
        (OPENING + f"4D\noops\n{ROUND}", 4, 1, "syntax", "oops"),
        (OPENING + "4D {open\n6H {shut}", 3, 1, "syntax", "no closing }"),
        (OPENING + "4D shut}", 3, 1, "syntax", "not a play"),
        (OPENING + "4D\nTable: 2D 3D 4D 5D", 4, 1, "short", "only 1 of its 36"),
        (OPENING + "Hand: 2D 3D", 3, 1, "hand", "must have 3 cards, not 2"),
        (OPENING + "Hand: 2D 3D KS", 3, 1, "hand", "KS .* on line 2"),
        (OPENING + "Hand: 2D 3D 4D\n4D", 4, 1, "hand", "already ended"),
        (OPENING + "Conceded: 2", 3, 1, "syntax", "from 0 to 1"),
        (OPENING + "Conceded: 0 to 2", 3, 1, "syntax", "from 0 to 1"),
        (OPENING + "Conceded: side 1 to side 1", 3, 1, "syntax", "to itself"),
        (OPENING + "Conceded: 1\n4D", 4, 1, "match-over", "concession"),
        (OPENING + "2D\nDeclared: 2D 2H 2S", 4, 1, "declaration", "no hand to declare"),
        (CIRULLA + "Declared: 2D 2H 2S", 4, 1, "declaration", "has been played"),
        (CIRULLA + "3C\nDeclared: 3C 4D 7H", 4, 1, "ambiguous", "@1"),
        (TAGS + "Table: AD 5S QH", 2, 1, "table", "4 cards, not 3"),
        (TAGS + "Table: KD KH KS AD", 2, 1, "table", "redeal"),
        (TAGS + "Table: KD KD", 2, 1, "syntax", "twice"),
        (TAGS + "4D", 2, None, "syntax", "expected Table:"),
        (TAGS, 1, None, "syntax", "no round"),
        (ROUND + "7D", 11, 1, "round-over", "after the round's last play"),
        (ROUND + "Hand: 7D", 11, 1, "hand", "over"),
        (f"{ROUND}Conceded 1\n{ROUND}", 11, 1, "syntax", "not a play"),
        (f"{ROUND}Tabel: AD 5S QH KS\n{ROUND}", 11, 1, "syntax", "not a play"),
        (ROUND + "the end", 11, 1, "syntax", "comment goes between"),
        (ROUND + "Round 2\nTable: AD 5S QH KS", 11, 1, "syntax", "comment goes between"),
        (ROUND + "Table: AD 5S QH KS\n4Dx5S", 12, 2, "invalid-capture", "4D"),
        (f'[Target "1"]\n{ROUND}Table: AD 5S QH KS', 12, 2, "match-over", "has won"),
        (f'[Target "1"]\n{ROUND}Conceded: 0', 12, 1, "match-over", "was over"),
        ("Table: AD 5S QH KS\n" + ROUND, 1, None, "tag", "starts with its tags"),
        ("Dear Anna", 1, None, "tag", "expected a tag"),
        ('[Event "x"]\nTable:', 1, None, "tag", "names its rules"),
        ("[Players 4]\n" + OPENING, 1, None, "syntax", "write each tag"),
        ('Anna: [Dealer "0"]\n' + OPENING, 1, None, "syntax", "write each tag"),
        (TAGS + OPENING, 2, None, "tag", "already on line 1"),
        ('\n[Rules "scopon"]\nTable:', 2, None, "tag", "did you mean scopone"),
        (f'{TAGS}[Players "5"]\nTable:', 2, None, "tag", "deal evenly"),
        (f'{TAGS}[Players "two"]\nTable:', 2, None, "tag", "whole number"),
        (f'{TAGS}[Totals "11 3"]\nTable:', 2, None, "tag", "already won"),
        (f'{TAGS}[Dealer "2"]\nTable:', 2, None, "tag", "from 0 to 1"),
        (f'{TAGS}[Dealer "0"]\n[Leader "0"]\nTable:', 3, None, "tag", "after the dealer"),
        (f'{TAGS}[Deck "tarot"]\nTable:', 2, None, "tag", "'italian'"),
        (f'{TAGS}[Rules.capture.optinal "true"]\nTable:', 2, None, "tag", "optinal"),
        (f'{TAGS}[Rules.scoring.9.cap "6"]\nTable:', 2, None, "tag", "no '9'"),
        (f'{TAGS}[Rules.deal.hand "0"]\n[Target "5"]\nTable:', 2, None, "tag", "from 1 to 20"),
        (f'{TAGS}[Event "caffè"]'.encode("latin-1"), 2, None, "syntax", "UTF-8"),
        (EXAMPLE.encode("utf-16"), 1, None, "syntax", "UTF-8"),
        (EXAMPLE.encode("utf-16-le"), 1, None, "syntax", "UTF-8"),
    ],
    ids=lambda value: "" if len(str(value)) > 16 else None,
)
def test_a_fault_gives_its_line_round_and_reason(text, line, round, reason, words):
    with pytest.raises(records.RecordError, match=words) as caught:
        list(records.read(text))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.round, error.reason) == (line, round, reason)
    assert str(error).startswith(f"line {line}, round {round}: " if round else f"line {line}: ")


def test_the_games_before_a_fault_are_given():
    games = records.read(ROUND + ROUND + OPENING + "QH")
    assert next(games) == next(games)
    with pytest.raises(records.RecordError, match="line 23"):
        next(games)


@pytest.mark.parametrize("text", [None, 7, ROOT, io.BytesIO(b""), [EXAMPLE]])
def test_what_is_not_text_is_refused_at_the_call(text):
    with pytest.raises(scopa.WrongTypeError):
        records.read(text)


def test_each_limit_is_an_error(monkeypatch):
    long_match = records.write(MATCH)
    monkeypatch.setattr(_syntax, "_MAX_ROUNDS", 2)
    with pytest.raises(scopa.ScopaError, match="at most 2 rounds"):
        records.write(MATCH)
    monkeypatch.setattr(_scanner, "MAX_GAME", 50_000)
    assert len(list(records.read(ROUND * 250))) == 250
    for text in (
        io.StringIO("x" * 1_000_000),
        OPENING + "{}\n" * 20_000,
        "".join(f'[T{number} ""]\n' for number in range(1001)),
        long_match,
    ):
        with pytest.raises(records.RecordError) as caught:
            list(records.read(text))
        assert caught.value.reason == "limit"


def test_the_specifications_examples_are_records():
    page = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
    plain, house = map(one, re.findall(r"^```text\n(.*?)^```", page, re.S | re.M))
    assert records.write(plain.game, tags=plain.tags, comments=plain.comments, hand=True) in page
    assert house.rules == variants.SCOPA.replace(
        capture=scopa.parts.Capture(optional=True), deal=scopa.parts.Deal(redeal="never")
    ).with_scoring(scopa.parts.Primiera(four_suits=True), scopa.parts.Napola(cap=6))
