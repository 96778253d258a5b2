"""Portuguese, Arabic, a user's own catalogue, and text that runs both ways."""

import gettext
import io
import re
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

import scopa
from scopa import bots, render, variants
from scopa._core.words import catalogue
from tests.support import after, at

OPEN, CLOSE = "\u2068", "\u2069"
SEVEN = scopa.Card.parse("7D")


def own_catalogue(words, language="de"):
    """As a user would make one: from the template that is shipped."""
    with (files("scopa") / "locale" / "scopa.pot").open("rb") as template:
        entries = read_po(template)
    entries.locale, compiled = language, io.BytesIO()
    for english, translated in words.items():
        entries[english].string = translated
    write_mo(compiled, entries)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@pytest.mark.parametrize("code", ["pt", "pt-BR", "pt_BR.UTF-8"])
def test_brazil_has_its_own_words(code):
    with scopa.language(code):
        names = [scopa.Card.parse(card).name("brazilian") for card in ("AD", "JH", "QC")]
        sheet = scopa.score_piles(["7D", None], rules=variants.ESCOPA).explain()
    assert names == ["ás de ouros", "dama de copas", "valete de paus"]
    assert "Sete belo: 1 ponto" in sheet


def test_tunisia_has_its_own_words():
    with scopa.language("ar_TN"):
        names = [scopa.Card.parse(card).name("tunisian") for card in ("JD", "QD", "KD")]
        lines = scopa.score_piles(["7D", None], rules=variants.CHKOBBA).lines()
    assert names == ["مجيرة الديناري", "كوّال الديناري", "ريّ الديناري"]
    assert {"الكارطة", "ديناري", "الحيّة", "البرميلة"} < {line.title for line in lines}


def test_arabic_has_six_plural_forms():
    words = catalogue.load("ar").words
    assert [words.plural(n) for n in (0, 1, 2, 3, 11, 100)] == list(range(6))
    with scopa.language("ar"):
        piles = [scopa.DECK[:n] for n in (1, 2, 3, 11)]
        sizes = [scopa.score_piles([pile, None]).lines()[0].details[0] for pile in piles]
    assert sizes == ["ورقة واحدة", "ورقتان", "3 أوراق", "11 ورقة"]


@pytest.mark.parametrize(("code", "other", "own"), [("en", "ليلى", "Anna"), ("ar", "Anna", "ليلى")])
def test_a_name_in_another_script_is_isolated_wherever_it_is_put(code, other, own):
    start = scopa.new_match(seed=1)
    end = bots.play_match(["easy", "easy"], start)
    names = [other, own]
    with scopa.language(code):
        texts = [
            render.text(scopa.events(start, end, seat=0), names=names),
            render.text(end.scores[0], names=names),
            end.scores[0].explain(names),
            render.text(scopa.observe(start, 1), names=names),
        ]
    for text in texts:
        isolates = re.findall(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}", text)
        assert text.count(other) == "".join(isolates).count(other) > 0
        assert text.count(OPEN) == text.count(CLOSE) == len(isolates)
        assert own not in "".join(isolates)


def test_arabic_pictures_run_from_right_to_left():
    def labels(value):
        return list(
            ElementTree.fromstring(render.svg(value)).iter("{http://www.w3.org/2000/svg}text")
        )

    score, view = scopa.score_piles(["7D", None]), scopa.observe(scopa.new_round(seed=1), 0)
    english = [float(label.get("x")) for label in labels(score)[:2]]
    with scopa.language("ar"):
        for label in labels(score) + labels(view):  # resvg would ignore the attribute.
            assert (label.get("direction"), label.text[0], label.text[-1]) == (
                None,
                *"\u202b\u202c",
            )
        assert {label.get("text-anchor") for label in labels(score)} == {"end"}
        assert ElementTree.fromstring(render.svg(score)).get("direction") == "ltr"
        arabic = [float(label.get("x")) for label in labels(score)[:2]]
    assert (english[0] < english[1], arabic[0] > arabic[1]) == (True, True)


def test_a_users_catalogue_is_spoken_and_read_and_what_it_lacks_is_english():
    words = own_catalogue({"seven": "Sieben", "{rank} of coins": "Münzen-{rank}"})
    with scopa.language(words):
        assert (SEVEN.name("italian"), scopa.current_language()) == ("Münzen-Sieben", "de")
        assert scopa.Card.parse("7H").name("italian") == "Sieben of cups"
        assert scopa.Card.parse("münzen-sieben") == SEVEN
        assert scopa.score_piles(["7D 7H", None]).lines()[0].details[0] == "2 cards"
    with scopa.language(gettext.NullTranslations()):
        assert (SEVEN.name("italian"), scopa.current_language()) == ("seven of coins", "en")


def test_one_word_of_a_shipped_language_can_be_changed():
    words = own_catalogue({"{rank} of coins": "{rank} di ori"}, "it")
    with (files("scopa") / "locale" / "it.mo").open("rb") as italian:
        words.add_fallback(gettext.GNUTranslations(italian))
    with scopa.language(words):
        assert SEVEN.name("italian") == "sette di ori"


def test_a_bad_placeholder_in_a_users_catalogue_is_named():
    words = own_catalogue({"{rank} of coins": "{rang}"})
    with scopa.language(words), pytest.raises(ValueError, match="of coins' has a bad"):
        SEVEN.name("italian")


def test_a_region_with_a_catalogue_of_its_own_gets_that_one(monkeypatch):
    regional = catalogue.Language("pt_PT", own_catalogue({"seven": "SETE"}, "pt_PT"))
    monkeypatch.setattr("scopa._core.language.available", lambda: ("en", "pt", "pt_PT"))
    monkeypatch.setattr(
        "scopa._core.language.load", {"pt_PT": regional, "pt": catalogue.load("pt")}.get
    )
    for code, expected in (("pt-pt", "pt_PT"), ("pt_PT.UTF-8", "pt_PT"), ("pt-BR", "pt")):
        with scopa.language(code):
            assert scopa.current_language() == expected


def test_numbers_follow_the_language():
    report = bots.review(after(at(["7H KS", "2C 3C"], "7D", rest="stock"), "KS"), 0)
    with scopa.language("it"):
        assert re.search(r"circa \d,\d punti", report.explain())
        assert not re.search(r"\d\.\d", report.explain())


def test_a_refusal_is_told_with_the_decks_cards_and_the_players_names():
    state = at(["JH", "KD"], "JC 5S 3S")
    with pytest.raises(scopa.IllegalMoveError) as wrong:
        after(state, "JH")
    assert render.text(wrong.value) == "Fco must take Fba"
    with scopa.language("it"):  # It was raised outside the block.
        assert not re.search("[JQK]", str(wrong.value))
        with pytest.raises(scopa.NotationError, match="F, C e R"):
            scopa.resolve_move(state, "11de")
    with pytest.raises(scopa.IllegalMoveError) as early:
        scopa.apply(state, scopa.Move("KD"), seat=1)
    assert render.text(early.value, names=["Anna", "Bo"]) == "it is not your turn: Anna is to play"


def test_totals_are_said_so_that_no_two_numbers_meet():
    score = scopa.score_piles(["7D", None])
    assert score.explain().endswith("Total: 1 for Side 0, 3 for Side 1")
    assert score.explain(["Anna", "Bo"]).endswith("Total: Anna 1, Bo 3")
