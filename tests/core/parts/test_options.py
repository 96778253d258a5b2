"""Walk every option of every built-in part, and hold all that depends on it to account."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scopa
from scopa import fast, parts, testing, variants
from scopa._core.plugins.options import BUILT_IN
from tests.compiled.test_differential import check_deals, check_round
from tests.support import DATA, at, capture_arguments, finished, naive_captures, values_of

VALIDATOR = jsonschema.Draft202012Validator(scopa.json_schema())
PLACES = {
    parts.Deal: "deal",
    parts.CaptureRule: "capture",
    parts.DeclarationRule: "declarations",
    parts.LastPlay: "last_play",
    parts.EndRule: "end",
}
# Where the defaults leave no room for an option to matter.
STARTS = {parts.Capture: parts.Capture(fifteen=True), parts.Bonus: parts.Bonus("bonus", "JS")}
ENGINE_ONLY = {"Deal.cut", "Declarations.optional"}  # The kernel must refuse just these.
OPTIONS = {
    f"{cls.__name__}.{field.name if field else ''}": (cls, field)
    for cls in sorted(BUILT_IN, key=str)
    for field in attrs.fields(cls) or [None]
}


def rules_with(part):
    for protocol, place in PLACES.items():
        if protocol in type(part).__mro__:
            return variants.SCOPA.replace(**{place: part})
    return variants.SCOPA.with_scoring(part)


def variations(cls, field):
    """Rules with the option at up to three values that make a game, starting with the usual one."""
    usual = STARTS.get(cls) or cls()
    found = [rules_with(usual)]
    for value in values_of(cls, field) if field else ():
        try:
            rules = rules_with(usual.replace(**{field.name: value}))
        except scopa.RulesError:
            continue
        found += [] if rules in found else [rules]
    assert len(found) > 1 or field is None, "no other value makes a game"
    return found[:4]


@pytest.fixture(params=OPTIONS)
def option(request):
    return request.param, variations(*OPTIONS[request.param])


def test_it_is_exported_and_described(option):
    name, all_rules = option
    assert name.partition(".")[0] in parts.__all__
    assert len({rules.describe() for rules in all_rules}) == len(all_rules)


def test_it_is_saved_and_fits_the_schema(option):
    for rules in option[1]:
        score = scopa.score_round(finished(scopa.new_round(rules, seed=1)))
        assert scopa.from_json(scopa.to_json(score)) == score
        VALIDATOR.validate(scopa.to_dict(rules))


def test_the_move_cache_gives_what_the_rule_does(option):
    rng = Random(1)
    for rules in option[1] if option[0].startswith("Capture") else option[1][-1:]:
        for _ in range(60):
            table = sorted(rng.sample(scopa.DECK, 3))
            for card in scopa.CardSet(scopa.DECK) - scopa.CardSet(table):
                direct = set(filter(None, rules.capture.captures(card, table)))
                assert set(scopa.captures(card, table, rules)) == direct


def test_the_kernel_agrees_or_refuses_it_by_name(option):
    name, (usual, *others) = option
    if name in ENGINE_ONLY:
        for rules in others:
            assert not fast.supports(rules)
            with pytest.raises(scopa.RulesError, match=name.replace(".", r"\(")):
                fast.simulate(rules, rounds=1, seed=1)
    for rules in [usual] if name in ENGINE_ONLY else [usual, *others]:
        assert fast.supports(rules), "teach the kernel this option, or list it in ENGINE_ONLY"
        check_deals(rules, 20)
        for seed in range(3):
            check_round(scopa.new_round(rules, seed=seed), Random(seed))


@settings(max_examples=200)
@given(capture_arguments, testing.card_sets(min_size=14, max_size=15), st.integers())
def test_one_move_on_a_crowded_table_is_judged_as_the_list_would(arguments, cards, seed):
    try:
        rules = scopa.Rules(capture=parts.Capture(**arguments))
    except scopa.RulesError:
        return
    rng = Random(seed)
    card, *table = rng.sample(list(cards), len(cards))
    other = min(scopa.CardSet(scopa.DECK) - cards)
    state = at([[card], [other]], table, rules)
    loosest = parts.Capture(equal="free", fifteen=True, total=rules.capture.total)
    groups = sorted(loosest.captures(card, table), key=str)
    tried = [*groups[:5], *rng.sample(groups, min(len(groups), 8)), (), table, table[:1]]

    def accepts(group):
        try:
            return bool(scopa.apply(state, scopa.Move(card, group)))
        except scopa.IllegalMoveError:
            return False

    accepted = [accepts(group) for group in tried]  # First, while the cache is empty.
    assert accepted == [scopa.Move(card, group) in scopa.legal_moves(state) for group in tried]


def test_undici_makes_eleven():
    groups = scopa.captures("4D", "AD 3H 4S 6C 7C", variants.get("Scopa d'Undici"))
    assert list(map(str, groups)) == ["7C", "AD 6C", "3H 4S"]
    with pytest.raises(scopa.RulesError, match="no effect without fifteen"):
        parts.Capture(total=11)


def test_a_group_that_fits_two_ways_is_one_move():
    rule, card = parts.Capture(equal="free", fifteen=True, total=14), scopa.Card.parse("7D")
    table = list(scopa.CardSet("7H 3S 4S"))
    assert len(rule.captures(card, table)) == len(naive_captures(card, table, rule)) == 2


NEW_PART = """

@built_in
@attrs.frozen(repr=False)
class TrialPart(Configurable, ScoringRule):
    name = "trial"

    def score(self, piles, scopas):
        counts = [len(pile.of_suit(Suit.SWORDS)) for pile in piles]
        return contest(self.name, counts, counts)
"""
EXPERIMENT = """
import json, pathlib, sys, jsonschema, scopa
from scopa import fast, parts
from scopa._core.parts.scoring import TrialPart

for path in pathlib.Path(sys.argv[1]).glob("format-1/*.json"):
    stored = json.loads(path.read_bytes())
    assert scopa.to_dict(scopa.from_dict(stored))["data"] == stored["data"]
option = scopa.Rules(capture=parts.Capture(idle_coins=True))
assert [len(scopa.captures(card, "7S", option)) for card in ("7H", "7D", "7C")] == [1, 0, 1]
assert fast.supports(scopa.Rules())
for rules in (option, scopa.Rules().with_scoring(TrialPart())):
    score = scopa.score_piles(["AS 2S 3S 4S 5S 6S", None], rules=rules)
    assert scopa.from_json(scopa.to_json(score)) == score
    jsonschema.validate(scopa.to_dict(score), scopa.json_schema())
    assert not fast.supports(rules)
    try:
        fast.simulate(rules, rounds=1, seed=1)
    except scopa.RulesError as error:
        print(error)
"""


def test_a_new_option_and_a_new_part_need_no_other_edit(tmp_path):
    shutil.copytree(Path(scopa.__file__).parent, tmp_path / "scopa")
    capture, scoring = (
        tmp_path / f"scopa/_core/parts/{name}.py" for name in ("capture", "scoring")
    )
    option, rule = "    fewest: bool", "        return [*groups, 0] if"
    text = capture.read_text("utf-8").replace(option, f"    idle_coins: bool = False\n{option}")
    change = "        groups = [] if self.idle_coins and card.suit.value == 'D' else groups\n"
    capture.write_text(text.replace(rule, change + rule), "utf-8")
    scoring.write_text(scoring.read_text("utf-8") + NEW_PART, "utf-8")
    command, env = (
        [sys.executable, "-c", EXPERIMENT, DATA],
        {**os.environ, "PYTHONPATH": str(tmp_path)},
    )
    first, second = subprocess.check_output(command, env=env, text=True).splitlines()
    assert ("idle_coins" in first, "TrialPart" in second) == (True, True)
