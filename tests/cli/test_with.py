"""`--with` changes one option, as the `with_` methods do."""

import pytest

import scopa
from scopa.variants import CIRULLA, ESCOBA, SCOPA, SCOPONE


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ("--rules escoba --with capture.max_cards=2", ESCOBA.with_capture(max_cards=2)),
        ("--rules scopone --with deal.redeal=aces", SCOPONE.with_deal(redeal="aces")),
        ("--with declarations.optional=true", SCOPA.with_declarations(optional=True)),
        ("--with scoring.3.four_suits=true", SCOPA.with_primiera(four_suits=True)),
        ("--with end.lead=2 --target 16", SCOPA.with_end(points=16, lead=2)),
        ("--with players=3 --deck french", SCOPA.replace(players=3, style="french")),
        ("--rules cirulla --with cut", CIRULLA.with_deal(cut=True)),
        (
            "--with deal.hand=[3,4] --players 5 --with deal.table=5",
            SCOPA.with_deal(players=5, hand=(3, 4), table=5),
        ),
    ],
)
def test_only_that_option_changes(run, tmp_path, options, rules):
    assert run("play", "--save", "g.json", *options.split()).status == 0
    assert scopa.from_json((tmp_path / "g.json").read_text()).rules == rules


def test_it_serves_scoring_and_a_users_rules(run, house):
    sheet = run("score", "--rules", "house:RULES", "--with", "scoring.2.points=4", "7D", "rest").out
    assert "Settebello: 4 points to Side 0" in sheet
    assert "Kings" in sheet


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--with capture.max_card=2", "--with capture.max_card: there is no field 'max_card'"),
        ("--with captur.fewest=true", "no 'captur' there, only players, sides"),
        ("--with capture.fewest=yes", "expected true or false"),
        ("--with deal.hand=7", "do not deal evenly"),
        ("--with cat", "takes PATH=VALUE"),
        ("--with end.points=21 --target 16", "given twice, as 16 and 21"),
    ],
)
def test_a_slip_is_refused(run, options, cause):
    assert cause in run("play", *options.split()).err
