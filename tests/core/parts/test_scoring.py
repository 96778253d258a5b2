import pytest

import scopa
from scopa import CardSet, parts, variants

COINS = "AD 2D 3D 4D 5D 6D 7D JD QD KD"


def points(part, *piles):
    return part.score([CardSet(pile) for pile in piles], [0] * len(piles)).points


def part_of(rules, name):
    return next(part for part in rules.scoring if part.name == name)


def test_a_strict_leader_scores_without_a_majority():
    piles = [scopa.DECK[:16], scopa.DECK[16:30], None]
    assert scopa.score_piles(piles, rules=variants.SCOPA.replace(players=3)).category(
        "cards"
    ).points == (1, 0, 0)


def test_ties_score_nothing_and_are_explained():
    score = scopa.score_piles([scopa.DECK[:20], None])
    assert score.category("cards").points == score.category("coins").points == (0, 0)
    assert "Cards: tied, so nobody scores" in score.explain()


def test_primiera_totals():
    assert [scopa.primiera(cards) for cards in ("AD 2H 3S 4C", "7H 7D 6C AS", "7D 6D KD", "")] == [
        55,
        76,
        21,
        0,
    ]


@pytest.mark.parametrize(
    ("part", "piles", "expected"),
    [
        (parts.Primiera(), ["7D 7H 6S 6C", "6D 6H 7S 7C"], (0, 0)),
        (parts.Primiera(), ["7D 7H 7S", "7C JD JH JS"], (1, 0)),
        (parts.Primiera(four_suits=True), ["7D 7H 7S", "7C JD JH JS"], (0, 1)),
        (parts.Primiera(four_suits=True), ["7D 7H 7S", "7C"], (0, 0)),
        (parts.Primiera(scale=range(1, 11)), ["7D 7H", "KD KH"], (0, 1)),
        (parts.Primiera(), ["7D 7H 6S 4C", "AD AH 7S 7C"], (0, 0)),
        (part_of(variants.ESCOBA, "setenta"), ["7D 7H 6S 4C", "AD AH 7S 7C"], (1, 0)),
        (part_of(variants.CHKOBBA, "barmila"), ["7D 7H 6S", "7S 7C"], (1, 0)),
        (part_of(variants.CHKOBBA, "barmila"), ["7D 7H 6S", "7S 7C 6C"], (0, 0)),
        (part_of(variants.CHKOBBA, "barmila"), ["7D 7H", "7S 7C 6C", "6D 6H 6S"], (0, 1, 0)),
        (parts.MostSevens(), ["7D 7H 6S", "7S 7C"], (0, 0)),
        (parts.Napola(), ["AD 2D 3D 4D 5D JD", ""], (5, 0)),
        (parts.Napola(), [COINS.replace("2D", ""), "2D"], (0, 0)),
        (parts.Napola(), ["AD 2D 4D", COINS[6:8]], (0, 0)),
        (part_of(variants.CIRULLA, "piccola"), ["", COINS], (0, 6)),
        (part_of(variants.CIRULLA, "grande"), ["JD QD KD", ""], (5, 0)),
        (part_of(variants.CIRULLA, "grande"), ["JD QD", "KD"], (0, 0)),
        (part_of(variants.RE_BELLO, "re bello"), ["", "KD"], (0, 1)),
    ],
)
def test_known_scores(part, piles, expected):
    assert points(part, *piles) == expected


@pytest.mark.parametrize(("preset", "winner"), [("napola", 1), ("cirulla", 1), ("scopa", None)])
def test_all_ten_coins_win_outright(preset, winner):
    assert scopa.score_piles([None, COINS], rules=variants.get(preset)).outright_winner == winner


def test_the_explanation_uses_the_games_words_and_shows_the_arithmetic():
    pile = ["7D 7H 6C AS", None]
    assert (
        "seven of coins 21 + seven of cups 21 + six of batons 18 + ace of swords 16 = 76"
        in scopa.score_piles(pile).explain()
    )
    titles = [line.title for line in scopa.score_piles(pile, rules=variants.ESCOBA).lines()]
    assert titles == ["Cards", "Coins", "Siete de oros", "Escobas", "Setenta"]
    assert "(lacks a suit)" in scopa.score_piles(["7D 7H", None], rules=variants.SCOPONE).explain()


@pytest.mark.parametrize(
    ("piles", "options", "cause"),
    [
        (["7D 7H", "7H"], {}, "7H is in both"),
        ([scopa.DECK[:20], scopa.DECK[21:]], {}, "no pile has 6D"),
        ([[scopa.DECK[0]] * 2, None], {}, "AD is named twice"),
        ([None, None], {}, "only one pile"),
        (["7D", "7H", None], {}, "2 sides"),
        (["7D 7H", None], {"scopas": [5, 0]}, "too many"),
        (["7D 7H", None], {"scopas": [-1, 0]}, "at least 0"),
        (["7D 7H", None], {"declared": [3, 0]}, "no declarations"),
    ],
)
def test_score_piles_names_the_fault(piles, options, cause):
    with pytest.raises(scopa.ScopaError, match=cause):
        scopa.score_piles(piles, **options)
