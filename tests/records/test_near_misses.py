"""A setting under the wrong name is refused, and other tags stay free text."""

import pytest

import scopa
from scopa import records

ROUND = '[Rules "scopa"]\n{}\nTable: AD 5S QH KS\n4D'
MISSES = [
    ("Player", "3", "Players"),
    ("Giocatori", "3", "Players"),
    ("JUGADORES", "3", "Players"),
    ("Joueur", "3", "Players"),
    ("Équipes", "2", "Sides"),
    ("Taget", "21", "Target"),
    ("Total", "9 10", "Totals"),
    ("Deeler", "0", "Dealer"),
    ("Plays_Before", "36", "PlaysBefore"),
    ("Dek", "Italian", "Deck"),
    ("Rule.capture.optional", "true", "Rules.capture.optional"),
    ("capture.optional", "true", "Rules.capture.optional"),
]


@pytest.mark.parametrize(("name", "text", "meant"), MISSES)
def test_a_near_miss_whose_value_would_fit_is_refused(name, text, meant):
    with pytest.raises(records.RecordError, match=f"line 2: the tag {name} .* write {meant},"):
        next(records.read(ROUND.format(f'[{name} "{text}"]')))
    with pytest.raises(records.RecordError, match=r"line 1: .* looks like a setting"):
        list(records.read(f"{name}: {text}\n" + ROUND.format("")))


@pytest.mark.parametrize("title", ["3 giocatori", "Jugadores 3", "**Joueurs :** 3"])
def test_so_is_a_title_that_counts_the_players(title):
    with pytest.raises(records.RecordError, match="looks like a setting"):
        next(records.read(f"{title}\n" + ROUND.format("")))


@pytest.mark.parametrize(
    "tags",
    [
        '[Player "Anna"] [Giocatori "Anna e Bruno"] [Total "12"] [Deal "3"] [Team "Roma"]',
        '[Event "3"] [Site "3"] [Date "2026.01.02"] [Round "3"] [White "A"] [Black "B"]',
        '[Result "1-0"] [PlyCount "36"] [Time "3"] [Mode "OTB"] [Variant "scopa"] [Table "3"]',
        '[Players "2"] [Player "2"]',
    ],
)
def test_other_tags_are_free_text(tags):
    (record,) = records.read("Giocatori: Anna e Bruno\n" + ROUND.format(tags))
    assert record.rules == scopa.variants.SCOPA


def test_a_tag_that_would_not_be_read_again_is_not_written():
    with pytest.raises(scopa.ScopaError, match="the tag Taget sets nothing"):
        records.write(scopa.new_round(), tags={"Taget": "21"})
