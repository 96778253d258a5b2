"""Each recipe in the docs changes what it names, on every preset, and nothing else."""

import ast
from contextlib import suppress
from dataclasses import dataclass
from typing import get_type_hints

import attrs
import pytest

import scopa
from scopa import parts, variants
from scopa._core.rules import keywords
from scopa.variants import CHKOBBA, CIRULLA, ESCOBA, ESCOPA, SCOPA
from tests.support import RECIPES

RELATIVES = {parts.MostSevens: (parts.Primiera, parts.MostSevens), parts.Napola: parts.Napola}


def follow(recipe, rules):
    return eval(f"rules.{recipe}", {**vars(parts), "rules": rules})


def settings(rules):
    """Every option of every part, by its name."""
    found = {name: getattr(rules, name) for name in ("players", "style", "direction")}
    played = (rules.deal, rules.capture, rules.declarations, rules.last_play, rules.end)
    for place, part in enumerate((*played, *rules.scoring)):
        found |= {(place, name): value for name, value in attrs.asdict(part or Nothing()).items()}
    return found


@attrs.frozen
class Nothing:
    pass


@pytest.mark.parametrize("recipe", [r for r in RECIPES if not r.startswith("with_scoring")])
def test_a_recipe_sets_its_options_and_no_others(recipe):
    named = {k.arg: ast.literal_eval(k.value) for k in ast.parse(recipe).body[0].value.keywords}
    fitted = 0
    for rules in map(variants.get, variants.names()):
        with suppress(scopa.RulesError):
            after = settings(follow(recipe, rules))
            if recipe.startswith("with_declarations") and rules.declarations is None:
                rules = rules.replace(declarations=parts.Declarations())
            before, fitted = settings(rules), fitted + 1
            assert before.keys() == after.keys()
            for key in (key for key in after if after[key] != before[key]):
                wanted = named[key if isinstance(key, str) else key[1]]
                assert after[key] == (tuple(wanted) if isinstance(wanted, list) else wanted)
    assert fitted >= 10
    assert follow(recipe, SCOPA) != SCOPA


@pytest.mark.parametrize("recipe", [r for r in RECIPES if r.startswith("with_scoring")])
def test_a_scoring_recipe_scores_nothing_twice_and_keeps_the_rest(recipe):
    new = eval(recipe.removeprefix("with_scoring"), vars(parts))
    related = () if "name=" in recipe else RELATIVES.get(type(new), ())
    for rules in map(variants.get, variants.names()):
        after = follow(recipe, rules)
        kept = {part for part in rules.scoring if not isinstance(part, related)}
        assert set(after.scoring) == kept | {new}
        assert after.replace(scoring=rules.scoring) == rules


@pytest.mark.parametrize(
    "name", ["Deal", "Capture", "Declarations", "LastPlay", "Primiera", "Target"]
)
def test_the_type_checker_knows_every_option(name):
    typed = get_type_hints(getattr(keywords, f"{name}Options"))
    declared = {field.name: field.type for field in attrs.fields(getattr(parts, name))}
    assert typed.keys() == declared.keys()
    assert {n for n in typed if typed[n] != declared[n]} <= {"wild_card", "scale"}  # Converted.


@pytest.mark.parametrize(
    ("rules", "part", "old"),
    [
        (ESCOBA, parts.Primiera(), "setenta"),
        (ESCOBA, parts.Primiera().replace(four_suits=True), "setenta"),
        (CHKOBBA, parts.MostSevens(), "barmila"),
        (CIRULLA, parts.Napola(), "piccola"),
    ],
)
def test_an_unnamed_part_replaces_its_relative_and_a_named_one_joins_it(rules, part, old):
    in_its_place = tuple(part if other.name == old else other for other in rules.scoring)
    assert rules.with_scoring(part).scoring == in_its_place
    named = part.replace(name=str(part.name))
    assert rules.with_scoring(named).scoring == (*rules.scoring, named)


@dataclass(frozen=True)
class Long(parts.DealRule):
    hand: int = 9


def test_a_users_part_changes_by_its_fields():
    rules = SCOPA.replace(deal=Long())
    assert rules.with_deal(hand=6).deal == Long(6)
    with pytest.raises(scopa.RulesError, match="Long has no field 'cut'"):
        rules.with_deal(cut=True)


def test_what_is_not_there_cannot_be_changed():
    with pytest.raises(scopa.WrongTypeError, match="Capture has no 'max_card'"):
        SCOPA.with_capture(max_card=2)
    with pytest.raises(scopa.RulesError, match="no primiera"):
        ESCOPA.with_primiera(four_suits=True)
