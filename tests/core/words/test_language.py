import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import scopa
from scopa import parts, variants
from tests.support import at

SEVEN = scopa.Card.parse("7D")


@pytest.mark.parametrize(
    ("code", "style", "name"),
    [
        ("it", "french", "sette di quadri"),
        ("it-IT", "spanish", "sette di denari"),
        ("it_IT.UTF-8", "french", "sette di quadri"),
        ("it_IT@euro", "french", "sette di quadri"),
        ("it_IT.ISO8859-15@euro", "french", "sette di quadri"),
        ("it-Latn-IT-u-nu-latn", "french", "sette di quadri"),
        ("es-419", "italian", "siete de oros"),
        ("C.UTF-8", "italian", "seven of coins"),
        ("en_GB", "italian", "seven of coins"),
        ("ES", "italian", "siete de oros"),
        ("fr", "tunisian", "sept de carreau"),
    ],
)
def test_language_and_deck_are_separate(code, style, name):
    with scopa.language(code):
        assert (SEVEN.name(style), str(SEVEN)) == (name, "7D")
    assert SEVEN.name("italian") == "sette di denari"


@pytest.mark.parametrize("code", ["de", "", "italian", "it-", "it.", "de_IT.UTF-8", "../it", None])
def test_any_other_language_is_refused(code):
    with pytest.raises(scopa.ScopaError):
        scopa.language(code)


def test_it_holds_for_one_thread_or_task_alone():
    async def speak(code):
        with scopa.language(code):
            await asyncio.sleep(0)
            return scopa.current_language()

    async def both():
        return await asyncio.gather(speak("it"), speak("fr"))

    assert asyncio.run(both()) == ["it", "fr"]
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        with scopa.language("it"):
            assert pool.submit(scopa.current_language).result() == "en"


def test_the_outer_language_comes_back_after_an_exception():
    with scopa.language("fr"):
        with pytest.raises(KeyError), scopa.language("it"):
            raise KeyError
        assert scopa.current_language() == "fr"
    assert SEVEN.name("italian") == "sette di denari"


def test_one_object_may_be_entered_again_nested_and_by_tasks_in_any_order():
    italian = scopa.language("it")

    async def speak(outer, turns):
        with scopa.language(outer):
            with italian, italian:
                for _ in range(turns):
                    await asyncio.sleep(0)
                inside = scopa.current_language()
            return inside, scopa.current_language()

    async def both():
        return await asyncio.gather(speak("es", 1), speak("fr", 3))

    assert asyncio.run(both()) == [("it", "es"), ("it", "fr")]
    assert (italian(scopa.current_language)(), scopa.current_language()) == ("it", "en")


def refusal():
    with pytest.raises(scopa.IllegalMoveError) as caught:
        scopa.resolve_move(at(["5D", "KS"], "AD 4S 5C 5H"), "5DxAD+4S", style="french")
    return caught.value


def test_a_refusal_is_worded_for_whoever_reads_it():
    english = pickle.loads(pickle.dumps(refusal()))
    with scopa.language("it"):
        italian = refusal()
        assert str(english) == str(italian)
    assert str(english) == "5♦ must take 5♥ or 5♣: an equal card comes before a sum"
    assert not {"must", "or", "equal"} & set(str(italian).split())
    assert (italian.reason, str(italian.facts["move"])) == ("invalid-capture", "5DxAD+4S")
    assert list(map(str, english.facts["options"])) == ["5Dx5H", "5Dx5C"]


def test_errors_for_programmers_and_saves_do_not_change():
    def outputs():
        with pytest.raises(scopa.RulesError) as caught:
            parts.Deal(redeal="queens")
        return str(caught.value), caught.value.field, scopa.to_json(scopa.new_match(seed=1))

    with scopa.language("fr"):
        french = outputs()
    assert french == outputs()


def test_a_newcomer_is_told_that_denari_are_coins():
    assert "coins (denari)" in variants.SCOPA.describe()
    assert "scopa" not in variants.ESCOBA.describe().lower()
