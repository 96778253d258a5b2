"""Each catalogue is complete, current and well formed. See `scripts/update_catalogues.py`."""

import ast
import gettext
import io
import re
from runpy import run_path
from string import Formatter
from types import SimpleNamespace

import pytest

import scopa
from scopa import render, variants
from scopa._core.words import catalogue
from tests.support import ROOT

script = SimpleNamespace(**run_path(str(ROOT / "scripts" / "update_catalogues.py")))
each_language = pytest.mark.parametrize("code", scopa.languages()[1:])


@pytest.fixture(scope="module")
def sentences():
    return script.template()


def entries(code):
    return [entry for entry in script.read(script.LOCALE / f"{code}.po") if entry.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_babel_finds_just_the_sentences_that_python_does(sentences):
    found = set()
    for path in script.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            places = isinstance(node, ast.Call) and script.KEYWORDS.get(ast.unparse(node.func))
            english = [node.args[place - 1] for place in places or ()]
            assert not any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in english), path
            if english and all(isinstance(text, ast.Constant) for text in english):
                found.add(tuple(text.value for text in english))
    assert found == {forms(entry.id) for entry in sentences if entry.id}


@each_language
def test_it_has_the_sentences_of_the_source_and_no_others(code, sentences):
    assert {forms(entry.id) for entry in entries(code)} == {
        forms(entry.id) for entry in sentences if entry.id
    }


@each_language
def test_every_sentence_is_translated_and_none_is_fuzzy(code):
    assert [e.id for e in entries(code) if e.fuzzy or not all(forms(e.string))] == []


@each_language
def test_translations_have_the_placeholders_of_the_english(code):
    for entry in entries(code):
        wanted = set().union(*map(placeholders, forms(entry.id)))
        optional = {"n"} if entry.pluralizable else set()  # A form may spell its number out.
        for text in forms(entry.string):
            assert placeholders(text) | optional == wanted | optional, text


@each_language
def test_the_compiled_catalogue_is_that_of_its_source(code):
    words = catalogue.load(code).words
    for entry in entries(code):
        if entry.pluralizable:
            counts = (0, 1, 2, 5, 21, 100)
            assert {words.ngettext(*entry.id, n) for n in counts} == set(entry.string)
        else:
            assert words.gettext(entry.id) == entry.string


def test_the_template_has_every_sentence(sentences):
    template = script.read(script.LOCALE / "scopa.pot")
    assert {forms(entry.id) for entry in template} == {forms(entry.id) for entry in sentences}


def test_fuzzy_and_empty_entries_are_not_compiled():
    text = '#, fuzzy\nmsgid "a"\nmsgstr "x"\n\nmsgid "b"\nmsgstr ""\n\nmsgid "c"\nmsgstr "z"\n'
    words = gettext.GNUTranslations(io.BytesIO(script.compiled(text)))
    assert list(map(words.gettext, "abc")) == ["a", "b", "z"]


def test_a_new_language_starts_with_every_sentence_and_an_update_changes_nothing(sentences):
    text = script.updated_text(script.started("pl"), sentences)
    started = script.read_po(io.StringIO(text))
    assert (len(started), started.num_plurals > 2) == (len(sentences), True)
    assert not re.search(r"(?m)^#:.*:\d", text)
    assert script.updated_text(started, sentences) == text


@pytest.mark.parametrize(
    ("code", "style", "card", "name"),
    [
        ("it", "italian", "7D", "sette di denari"),
        ("it", "french", "7D", "sette di quadri"),
        ("it", "french", "QH", "donna di cuori"),
        ("es", "spanish", "7D", "siete de oros"),
        ("es", "spanish", "JC", "sota de bastos"),
        ("fr", "french", "7D", "sept de carreau"),
        ("fr", "italian", "AS", "as d'épées"),
        ("fr", "tunisian", "JH", "dame de cœur"),
    ],
)
def test_cards_have_their_native_names(code, style, card, name):
    with scopa.language(code):
        assert scopa.Card.parse(card).name(style) == name


@each_language
def test_no_article_needs_a_contraction(code):
    """`a {the_card}` would read "a el as" where Spanish has "al as"."""
    prepositions = {"it": "a|di|da|in|su", "es": "a|de", "fr": "à|de", "pt": "a|de|em|por"}.get(
        code, "(?!)"
    )
    for entry in entries(code):
        for text in forms(entry.string):
            assert not re.search(rf"\b({prepositions}) \{{the_", text)


@pytest.mark.parametrize(
    ("code", "alone", "as_a_team"),
    [
        ("it", "B vince la partita.", "B & D vincono la partita."),
        ("es", "B gana la partida.", "B & D ganan la partida."),
        ("fr", "B gagne la partie.", "B & D gagnent la partie."),
    ],
)
def test_a_team_takes_a_plural_verb(code, alone, as_a_team):
    for rules, sentence in ((variants.SCOPA, alone), (variants.SCOPONE, as_a_team)):
        match = scopa.new_match(rules)
        happened = scopa.events(match, scopa.concede(match, 0), seat=None)
        with scopa.language(code):
            assert render.text(happened, names=list("ABCD")[: rules.players]).endswith(sentence)
