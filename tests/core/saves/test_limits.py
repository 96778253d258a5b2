"""Past a limit a document is refused before the work is done, and is never written."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import scopa
from scopa import parts, variants
from scopa._core.parts import capture
from scopa._core.saves import limits
from tests.support import random_steps


def with_bonuses(number):
    return scopa.Rules(scoring=[parts.Bonus(f"b{n}", "7D") for n in range(number)])


def test_too_many_parts_are_refused_before_any_is_read():
    document = scopa.to_dict(with_bonuses(limits.MAX_PARTS))
    assert scopa.from_dict(document) == with_bonuses(limits.MAX_PARTS)
    document["data"]["scoring"].insert(0, "not a part")
    with pytest.raises(scopa.LoadError, match="more than 1000 scoring parts"):
        scopa.from_dict(document)
    with pytest.raises(scopa.ScopaError, match=r"too large to save.*1000 scoring parts"):
        scopa.to_json(with_bonuses(limits.MAX_PARTS + 1))


def test_too_much_scoring_is_refused_before_any_round_is_played():
    document = scopa.to_dict(scopa.new_match(with_bonuses(500), seed=1))
    document["data"]["rounds"] *= 201
    with pytest.raises(scopa.LoadError, match="201 rounds of 500 scoring parts"):
        scopa.from_dict(document)


def test_nested_empty_lists_are_refused_unparsed(monkeypatch):
    text = "[" + ",".join(["[" * 25 + "]" * 25] * 30_000) + "]"
    monkeypatch.delattr(json, "loads")
    with pytest.raises(scopa.LoadError, match="more than 500000 values"):
        scopa.from_json(text)


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_VALUES", 500), ("MAX_LENGTH", 5000), ("MAX_CATEGORIES", 12)]
)
def test_saving_stops_where_loading_would(monkeypatch, limit, value):
    steps = list(random_steps(scopa.new_match(seed=1)))[::6]
    texts = [scopa.to_json(match) for match in steps]
    monkeypatch.setattr(limits, limit, value)

    def works(call, argument):
        try:
            call(argument)
        except scopa.ScopaError:
            return False
        return True

    saved = [works(scopa.to_json, match) for match in steps]
    assert saved == [works(scopa.from_json, text) for text in texts]
    assert set(saved) == {True, False}


@pytest.mark.parametrize("preset", [variants.QUINDICI, variants.CIRULLA])
def test_a_crowded_history_is_checked_without_listing_its_moves(preset, monkeypatch):
    state = scopa.new_round(preset.replace(capture=preset.capture.replace(optional=True)), seed=1)
    while not state.is_over:
        laid = scopa.select(state, max(state.hands[state.turn])).moves[0]
        state = scopa.apply(state, laid)
    sizes, search = [], capture.groups_totalling

    def counting(total, cards):
        sizes.append(len(cards))
        return search(total, cards)

    monkeypatch.setattr("scopa._core.parts.capture.groups_totalling", counting)
    assert scopa.from_json(scopa.to_json(state)) == state
    assert len(state.table) == 40
    assert 0 < max(sizes) <= 12


def test_the_package_works_from_a_zip(tmp_path):
    source = Path(scopa.__file__).parent
    shutil.copytree(source, tmp_path / "in/scopa", ignore=shutil.ignore_patterns("__pycache__"))
    archive = shutil.make_archive(tmp_path / "scopa", "zip", tmp_path / "in")
    code = (
        f"import sys; sys.path.insert(0, {archive!r}); import scopa\n"
        "with scopa.language('it'): print(scopa.DECK[0].name('french'))\n"
        "print('.zip' in scopa.__file__, scopa.json_schema()['type'])"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.splitlines() == ["asso di quadri", "True object"]
