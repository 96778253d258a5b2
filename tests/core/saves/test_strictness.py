import json
from functools import reduce
from operator import getitem

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import scopa
from tests.support import DATA, house_rules

TEXTS = {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(DATA.glob("format-1/*.json"))
} | {path.stem: path.read_text("utf-8") for path in sorted(DATA.glob("format-4/followed-*.json"))}
DELETE = object()


def edited(kind, path, value):
    document = json.loads(TEXTS[kind])
    parent = reduce(getitem, path[:-1], document)
    if value is DELETE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value(parent[path[-1]]) if callable(value) else value
    return document


@pytest.mark.parametrize(
    ("kind", "path", "value", "message"),
    [
        ("round", ["version"], 9, r"\$\.version: format version 9 is newer"),
        ("round", ["data", "turn"], 2.9, r"\$\.data\.turn: expected a whole number"),
        ("round", ["data", "turn"], True, r"\$\.data\.turn: expected a whole number"),
        ("round", ["data", "turn"], DELETE, r"\$\.data\.turn: this field is missing"),
        ("round", ["data", "colour"], 1, "no field 'colour'"),
        ("round", ["data", "stock"], lambda s: s[3:], "must be somewhere"),
        ("round", ["data", "stock"], lambda s: s + " " + s[:2], r"\$\.data\.stock: .* named twice"),
        ("round", ["data", "table"], "8D", r"\$\.data\.table: '8D' is not a card"),
        ("round", ["data", "history"], lambda h: h[:-1], "contradicts the history"),
        (
            "round",
            ["data", "history", 0, "seat"],
            lambda s: s + 1,
            r"history\[0\]: it is not your turn",
        ),
        ("round", ["data", "move_count"], lambda n: n + 1, r"move_count: this contradicts"),
        ("match", ["data", "totals", 0], lambda n: n + 1, r"\$\.data\.totals: this contradicts"),
        ("match", ["data", "winner"], 0, r"\$\.data\.winner"),
        ("match", ["data", "seed"], "5", r"rounds\[0\]\.start\.hands: this contradicts the seed"),
        ("view", ["data", "stock_size"], 0, r"\$\.data"),
        ("view", ["data", "seat"], 9, r"\$\.data\.seat"),
        ("view", ["data", "declarations"], [], r"\$\.data"),
        ("score", ["data", "points", 0], 99, r"\$\.data\.points"),
        (
            "rules",
            ["data", "capture", "args", "sums"],
            "false",
            r"capture\.args\.sums: expected true or false",
        ),
        ("rules", ["data", "deal", "args", "hand"], 0, r"deal\.args\.hand: .*from 1 to 20"),
        ("rules", ["data", "capture"], {"custom": "os.system", "args": {}}, "needs its class"),
        ("rules", ["data", "capture"], {"part": "Scopas", "args": {}}, r"\$\.data\.capture"),
    ],
)
def test_faults_are_reported_with_their_path(kind, path, value, message):
    with pytest.raises(scopa.LoadError, match=message):
        scopa.from_json(json.dumps(edited(kind, path, value)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_marks_line_ends_and_key_order_do_not_matter(encoding):
    text = json.dumps(json.loads(TEXTS["match"]), sort_keys=True, indent=2).replace("\n", "\r\n")
    assert (
        scopa.from_json(text.encode(encoding))
        == scopa.from_json("\ufeff" + text)
        == scopa.from_json(TEXTS["match"])
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "nested"),
        ("[" * 40 + "]" * 40, "nested"),
        (" " * (16 * 2**20 + 1), "larger than"),
        ("[" + "0," * 600_000 + "0]", "values"),
        ('{"a": 1, "a": 2}', "twice"),
        (b"\xff\xfa{", "not JSON"),
        ("9" * 5000, "not JSON"),
        ("", "not JSON"),
        ("{}", "not a scopa document"),
    ],
    ids=range(9),
)
def test_hostile_text_is_refused(text, cause):
    with pytest.raises(scopa.LoadError, match=cause):
        scopa.from_json(text)


def test_a_dict_that_holds_itself_is_refused():
    loop = {}
    loop["data"] = [loop, loop]
    with pytest.raises(scopa.LoadError, match=r"nested|values"):
        scopa.from_dict(loop)


def test_expect_takes_classes_and_unions():
    assert isinstance(
        scopa.from_json(TEXTS["round"], expect=scopa.RoundState | scopa.MatchState),
        scopa.RoundState,
    )
    with pytest.raises(scopa.LoadError, match="expected RoundState"):
        scopa.from_json(TEXTS["view"], expect=scopa.RoundState)


def paths_in(node, path=()):
    children = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from paths_in(child, (*path, key))


PLACES = [(kind, path) for kind, text in TEXTS.items() for path in paths_in(json.loads(text))]
JUNK = st.sampled_from(
    [DELETE, None, True, "", "7D", "7Dx7H", "AD 2D 3D", [], {}, [0], [[]], 2.5, -1, 10**30]
) | st.integers(0, 41)


@settings(max_examples=1500)
@given(st.sampled_from(PLACES), JUNK)
@example(("card", ("version",)), 2)
def test_any_edit_is_refused_or_loads_exactly_as_written(place, junk):
    document = edited(*place, junk)
    try:
        value = scopa.from_dict(document)
    except scopa.LoadError:
        return
    assert document["version"] in (1, 2, 3, 4)
    assert scopa.to_dict(value) == document | {"version": 4}


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("cards", "counts", [40, -7]),
        ("cards", "counts", [40, 39]),
        ("cards", "points", [1, 0]),
        ("coins", "counts", [9, 2]),
        ("settebello", "cards", ["7D", "7D"]),
        ("settebello", "cards", ["KD", ""]),
        ("primiera", "counts", [999, 0]),
        ("primiera", "cards", []),
        ("declarations", "points", [-3, 0]),
    ],
)
def test_a_score_must_follow_from_what_it_counted(name, field, value):
    document = scopa.to_dict(scopa.score_piles(["7D 7H", None], rules=scopa.variants.CIRULLA))
    categories = document["data"]["categories"]
    index = [category["name"] for category in categories].index(name)
    categories[index][field] = value
    with pytest.raises(scopa.LoadError, match=rf"categories\[{index}\]"):
        scopa.from_dict(document)


@given(
    house_rules().filter(lambda rules: isinstance(rules, scopa.Rules)),
    st.permutations(scopa.DECK),
    st.integers(0, 40),
)
def test_every_true_score_loads(rules, deck, taken):
    piles = [deck[side : taken : rules.sides] for side in range(rules.sides - 1)]
    rest = set(deck).difference(*piles)
    score = scopa.score_piles([*piles, rest], rules=rules)
    assert scopa.from_json(scopa.to_json(score)) == score


@pytest.mark.parametrize(
    "event",
    [
        scopa.Captured(seat=0, card=scopa.Card.parse("7D"), cards=scopa.CardSet("7D")),
        scopa.Dealt(dealer=0, hand=scopa.CardSet("7D"), table=scopa.CardSet("7D")),
        scopa.RoundScored(score=scopa.score_piles(["7D", None]), totals=(1, 2, 3)),
        scopa.Swept(seat=6),
    ],
)
def test_an_impossible_event_is_refused(event):
    with pytest.raises(scopa.LoadError):
        scopa.from_json(scopa.to_json(event))


def test_a_view_cannot_play_on_after_the_match_is_won():
    document = scopa.to_dict(scopa.observe(scopa.new_match(seed=1), 0))
    document["data"]["totals"] = [99, 0]
    with pytest.raises(scopa.LoadError, match="totals: side 0 has already won"):
        scopa.from_dict(document)


def test_the_kinds_wanted_are_named():
    with pytest.raises(scopa.LoadError, match="expected View or RoundState, but"):
        scopa.from_json(TEXTS["rules"], expect=scopa.View | scopa.RoundState)
