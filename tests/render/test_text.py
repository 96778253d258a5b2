import pytest

import scopa
from scopa import parts, render, variants
from tests.support import after, at

HOSTILE = ["a\x1b[2J\ud800\x9b", "{name}\x07\u202e"]
UNSAFE = set("\x1b\ud800\x9b\x07\u202e")


def told(before, later, **options):
    return render.text(scopa.events(before, later, seat=None), **options).splitlines()


def dealers_thirty():
    table = scopa.CardSet("7H 6D JD KD")
    others = [card for card in scopa.DECK if card not in table]
    return scopa.new_round(variants.CIRULLA, deck=[*others[:12], *table, *others[12:]])


def test_a_view_as_text():
    view = scopa.observe(scopa.new_round(deck=scopa.DECK), 0)
    assert render.text(view, style="french").splitlines()[-3:] == [
        "Seat 1  ## ## ##  (dealer)",
        "Table   2♠ 2♣ 3♦ 3♥",
        "Seat 0  A♦ A♠ 2♦  (to play)",
    ]


def test_a_sweep_is_told_in_the_games_own_word():
    state = at(["7D 2D", "KD KH"], "JH", variants.ESCOBA)
    assert told(state, after(state, "7DxJH"), names=["Us", "Them"]) == [
        "Us played the seven of coins and took the knave of cups.",
        "Escoba!",
    ]


@pytest.mark.parametrize(
    ("preset", "hand", "ending"),
    [
        ("cirulla", "6H 6S 7H", ["10 points: three of a kind.", "The matta counts as 6."]),
        ("cirulla", "2H 3S 4C", ["3 points: a total of 9 or less."]),
        ("sbarazzina", "2H 2S 4C", ["3 points: a total of 9 or less, with a pair."]),
    ],
)
def test_a_declaration_says_why_it_scores(preset, hand, ending):
    state = at([hand, "KD KH KS"], "", variants.get(preset).replace(players=2))
    *declared, _ = told(state, scopa.apply(state, scopa.legal_moves(state)[0]))
    assert [line[-len(end) :] for line, end in zip(declared, ending, strict=True)] == ending


def test_a_declaration_alone_gives_its_reason():
    shown = scopa.Declaration(0, "6H 6S 7H", points=10, wild=6)
    assert render.text(shown, rules=variants.CIRULLA) == "three of a kind"


def test_the_dealers_thirty_says_what_the_matta_counted_as():
    assert told(None, dealers_thirty())[1:] == [
        "Seat 3 took the opening table, as its dealer: it totals 30.",
        "The matta counts as 6.",
        "Scopa!",
        "Scopa!",
    ]


def test_an_outright_win_and_a_concession_say_so():
    score = scopa.score_piles(["AD 2D 3D 4D 5D 6D 7D JD QD KD", None], rules=variants.CIRULLA)
    ending = [scopa.RoundScored(score=score, totals=(24, 49)), scopa.MatchWon(side=0)]
    assert render.text(ending, names=["A", "B", "C", "D"]).splitlines()[1:] == [
        "The match stands at: A & C 24, B & D 49.",
        "Cappotto gives the match outright to A & C, whatever the totals.",
        "A & C won the match.",
    ]
    match = scopa.new_match()
    assert told(match, scopa.concede(match, 1)) == ["Side 1 conceded.", "Side 0 won the match."]


def test_loaded_events_are_told_alike():
    happened = scopa.events(None, dealers_thirty(), seat=0)
    loaded = scopa.from_json(scopa.to_json(happened))
    assert render.text(loaded, rules=variants.CIRULLA) == render.text(happened)
    assert render.text(loaded) == render.text(happened)


def test_names_and_parts_stay_text():
    named = (parts.Bonus(HOSTILE[0], "7D"), parts.Napola(name=HOSTILE[1]))
    rules = scopa.from_json(scopa.to_json(variants.SCOPA.with_scoring(*named)))
    state = at(["", "KD"], "", rules, turn=1)
    end = after(state, "KD")
    score = scopa.score_round(end)
    for text in (
        rules.describe(),
        score.explain(HOSTILE),
        render.text(score, names=HOSTILE),
        render.text(scopa.observe(end, 0), names=HOSTILE),
        "\n".join(told(state, end, names=HOSTILE)),
    ):
        assert not UNSAFE & set(text)
        assert "{name}\ufffd" in text
