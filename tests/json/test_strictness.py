import json
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scopa
from tests.support import DATA

TEXTS = {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(DATA.glob("format-1/*.json"))
}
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
        ("round", ["version"], 2, r"\$\.version: format version 2 is newer"),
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
def test_any_edit_is_refused_or_loads_exactly_as_written(place, junk):
    document = edited(*place, junk)
    try:
        value = scopa.from_dict(document)
    except scopa.LoadError:
        return
    assert scopa.to_dict(value) == document
