"""A bad game spoils no other, and is counted once."""

import io

import pytest

import scopa
from scopa import records
from scopa.records import _scanner
from tests.records.samples import EXAMPLE, OPENING, ROUND, TAGS, one

BODY = "Table: AD 5S QH KS\n4D\n"


def outcomes(text):
    """In order: each good game's record, and the line of each bad game's fault."""
    seen = []
    for record in records.read(text, on_error=lambda error: seen.append(error.line)):
        seen.append(record)
    return seen


@pytest.mark.parametrize(
    ("bad", "line"),
    [
        (OPENING + "4Dx5S\n6H\n", 3),
        (OPENING + "4D 8D\n9D\n", 3),
        (OPENING + "4D\nTable: 2D 3D 4D 5D\n", 4),
        (OPENING + "4D\noops\n", 4),
        (OPENING + "4D {open\n6H\n", 3),
        (OPENING + '4D [Note "hm"] 6H\n', 3),
        (OPENING + '4D\n[Note "hm"]\n6H\n', 4),
        (OPENING + '4D\n[Date "3"\nHand: 2C 3C 4C\n', 4),
        (ROUND + '[Result "3 1"]\n\n', 11),
        (f'{TAGS}[Event "never played"]\n\n', 2),
        (f"{TAGS}{{oops Table: AD 5S QH KS\n", 2),
        (f'[Event "no rules"]\n\n{BODY}', 1),
        (OPENING + "4D {a\n\0}\n", 4),
        (OPENING + "Dealer: 1\n4D\n", 3),
        (ROUND + "Tabel: A♦ 5♠ Q♥ K♠\n", 11),
        (f'[Rules scopa]\n[Players "2"]\n{BODY}', 1),
        (f"[Players 4]\n{TAGS}{BODY}", 1),
        (f'Game 2: [Rules "scopa"]\n{BODY}', 1),
        (f"Rules: scopa\n{BODY}", 1),
        (f'[Rules "scopon"]\n{BODY}', 1),
        (f'[Target "21"]\noops\n{TAGS}{BODY}', 2),
        (f'[Target "21"] {{oops\n{TAGS}{BODY}', 1),
        (f'[Event "{"x" * 500_000}"]\n{TAGS}{BODY}', 1),
        (OPENING + "4D" + " " * 500_000 + TAGS, 3),
        ("".join(f'[T{number} ""]\n' for number in range(1500)) + OPENING, 1001),
    ],
    ids=lambda value: "" if len(str(value)) > 4 else None,
)
@pytest.mark.parametrize("given_as", [str, str.encode, io.StringIO])
def test_reading_goes_on_at_the_next_game(bad, line, given_as):
    again = 10 + bad.count("\n") + 7 + line
    seen = outcomes(given_as(ROUND + bad + EXAMPLE + bad + ROUND))
    assert seen == [one(ROUND), 10 + line, one(EXAMPLE), again, one(ROUND)]


def test_a_whole_game_is_given_before_a_bad_tag_is_raised():
    games = records.read(f"{ROUND}[Rules scopa]\n{BODY}")
    assert next(games) == one(ROUND)
    with pytest.raises(records.RecordError, match="line 11: write each tag"):
        next(games)


def test_files_joined_with_no_line_end_give_no_game_that_lacks_a_part():
    assert outcomes(f'{OPENING}4D [Target "21"]\n{EXAMPLE}{ROUND}') == [3, 3, one(ROUND)]


def test_an_unclosed_comment_hides_no_setting_of_the_next_game():
    assert outcomes(f'{ROUND}{{rematch [Target "21"]\n{EXAMPLE}{ROUND}') == [11, 11, one(ROUND)]


def test_a_line_in_another_encoding_spoils_one_game():
    text = f'{ROUND}[Event "caffè"]\n{OPENING}{ROUND}{OPENING}{{caffè}}\n{ROUND}'
    assert outcomes(text.encode("latin-1")) == [one(ROUND), 11, one(ROUND), 26, one(ROUND)]


def test_a_file_that_cannot_be_decoded_ends_with_one_error():
    data = (ROUND * 100 + f'[Event "caffè"]\n{ROUND * 100}').encode("latin-1")
    *games, line = outcomes(io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
    assert games == [one(ROUND)] * len(games)
    assert 10 * len(games) < line <= 1001


def test_a_game_that_is_too_long_leaves_the_next_its_tags(monkeypatch):
    monkeypatch.setattr(_scanner, "MAX_GAME", 1000)
    filler = "\n" * (1000 - len(ROUND))
    seen = outcomes(f'{ROUND}{filler}[Target "21"]\n{ROUND}')
    assert (seen[0], seen[1].rules.target) == (11 + len(filler), 21)


def test_an_endless_line_is_refused_at_once():
    class Endless:
        def readline(self, size):
            return "x" * size

    with pytest.raises(records.RecordError, match="a line holds at most"):
        next(records.read(Endless()))


def test_the_handler_may_stop_the_reading():
    def stop(error):
        raise error

    with pytest.raises(records.RecordError, match="line 3"):
        next(records.read(OPENING + "QH\n" + ROUND, on_error=stop))
    with pytest.raises(scopa.WrongTypeError, match="on_error"):
        records.read(ROUND, on_error="skip")
