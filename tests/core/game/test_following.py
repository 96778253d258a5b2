"""A game whose cards are unknown until they are shown."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scopa
from examples import house_rules as house
from scopa import bots, records, render, variants
from tests.choices import ALL_RULES, CUT, DECLARE, KEEP, OPTIONAL, OWN_PARTS, TABLE
from tests.core.game.test_clues import BOAST, NO_LOW_LEADER, SEVEN_MUST_BET, USERS_PARTS
from tests.core.game.test_deal_rules import SELF_TAKING, UNEVEN
from tests.support import after, finished, house_rules, random_steps

RULES = {name: variants.get(name) for name in variants.names()} | ALL_RULES | UNEVEN
RULES |= {"ace": SELF_TAKING, "boast": BOAST, "bet": SEVEN_MUST_BET, "redeal": NO_LOW_LEADER}
RULES |= {"low table": house.LOW_TABLE, "picchiata": house.PICCHIATA, "flor": house.FLOR_EN_LA_MESA}
PARTS = [*OWN_PARTS, *USERS_PARTS, house.LowTable, house.Picchiata, house.FlorEnLaMesa]
GAME = scopa.follow(variants.SCOPA, "AD 5S QH KS")


def opening_table(steps):
    dealt = next(step for step in steps if step.round.phase != "cut").round
    return scopa.CardSet([*dealt.table, *(card for pile in dealt.piles for card in pile)])


def alongside(rules, seed, seat, count):
    """Each step of a dealt match, beside the match as one seat follows it."""
    steps = list(islice(random_steps(scopa.new_match(rules, seed=seed), seed), count + 1))
    game = scopa.follow(rules, opening_table(steps))
    for number, dealt in enumerate(steps[:-1]):
        now, later = dealt.round, steps[number + 1].round
        if len(game.round.hands[seat]) < len(now.hands[seat]):
            game = scopa.reveal(game, seat, now.hands[seat])
        yield dealt, game
        if now.is_over:
            game = scopa.next_round(game, table=opening_table(steps[number + 1 :]))
            continue
        action = later.chosen[-1].choice if later.chosen != now.chosen else later.history[-1].move
        if action == TABLE or len(later.declarations) > len(now.declarations):
            game = scopa.reveal(game, now.turn, now.hands[now.turn])
        assert action in (*scopa.legal_moves(game), *scopa.choices(game))
        game = scopa.apply(game, action)


def check_alongside(rules, seed, count):
    seat = seed % rules.players
    for number, (dealt, game) in enumerate(alongside(rules, seed, seat, count)):
        view = scopa.observe(dealt, seat)
        assert scopa.observe(game, seat) == view
        assert game.round.unknown == view.unseen
        if number % 7 == seed % 7:
            assert scopa.from_json(scopa.to_json(game), parts=PARTS) == game
            assert scopa.from_json(scopa.to_json(view), parts=PARTS) == view
            assert list(scopa.replay(game))[-1] == game
            assert list(scopa.replay(view))[-1] == view
            assert scopa.events(None, game, seat=seat) == scopa.events(None, dealt, seat=seat)
            (record,) = records.read(records.write(game, hand=True), parts=PARTS)
            assert scopa.observe(record.game, None) == scopa.observe(dealt, None)
            assert record.game.round.hands == game.round.hands


@pytest.mark.parametrize("name", RULES)
def test_a_seat_sees_what_it_would_in_the_dealt_game(name):
    for seed in (1, 2):
        check_alongside(RULES[name], seed, 55)


@settings(max_examples=40)
@given(house_rules().filter(lambda rules: isinstance(rules, scopa.Rules)), st.integers(0, 999))
def test_so_it_does_under_any_house_rules(rules, seed):
    check_alongside(rules, seed, 30)


def test_a_finished_round_is_the_whole_round():
    dealt, game = next(p for p in alongside(variants.CIRULLA, 5, 0, 40) if p[0].round.is_over)
    assert game == dealt
    assert [step.round.hands for step in scopa.replay(game)] == [
        step.round.hands for step in scopa.replay(dealt)
    ]


@pytest.mark.parametrize("name", ["scopa", "scopone", "cut", "doubling"])
def test_every_listed_move_of_an_unknown_hand_can_be_applied(name):
    game = finished(scopa.follow(RULES[name], "AD 5S QH KS").round, seed=3)
    assert (game.is_over, len(game.history), game.unknown) == (True, 36, set())


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("QH", "QH is on the table"),
        ("AD", "AD has already been captured"),
        ("2H", "2H is in another player's hand"),
        ("KDxQH", "KD must take KS"),
    ],
)
def test_what_cannot_have_happened_is_refused_with_its_cause(move, cause):
    game = after(scopa.reveal(GAME, 0, "2H 3C 6D"), "6DxAD+5S")
    for attempt in (lambda: after(game, move), lambda: scopa.resolve_move(game, move)):
        with pytest.raises(scopa.IllegalMoveError, match=cause):
            attempt()


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("2H 3C", "has 3 cards, not 2"), ("2H 3C QH", "QH is on the table"), ("2H 3C 4D", "another")],
)
def test_so_is_a_hand(cards, cause):
    with pytest.raises(scopa.PositionError, match=cause):
        scopa.reveal(scopa.reveal(GAME, 1, "4D 4H 4S"), 0, cards)


@pytest.mark.parametrize(
    ("table", "cause"), [("AD 5S QH", "starts with 4 cards, not 3"), ("KD KH KS 2C", "redeal")]
)
def test_so_is_a_table(table, cause):
    with pytest.raises(scopa.PositionError, match=cause):
        scopa.follow(variants.SCOPA, table)


def test_a_hand_can_be_corrected_unless_it_was_shown():
    corrected = scopa.reveal(scopa.reveal(GAME, 0, "2H 3C 4D"), 0, "2H 3C 4S")
    assert corrected == scopa.reveal(GAME, 0, "2H 3C 4S")
    shown = after(
        scopa.reveal(scopa.follow(variants.CIRULLA, "7D JD QH KS"), 0, "AS 2S 3S"),
        "AS" + "x7D+JD+QH+KS",
    )
    with pytest.raises(scopa.PositionError, match="must include 3S"):
        scopa.reveal(shown, 0, "2S 4S")


def test_a_hand_that_had_to_be_declared_cannot_come_out_in_silence():
    rules = variants.SBARAZZINA
    game = after(scopa.follow(rules, "7D JD QH KS"), "2D", "6D", "3D", "4D")
    with pytest.raises(scopa.IllegalMoveError, match=r"2D\+2H\+3D had to be declared"):
        after(game, "2Hx2D")
    with pytest.raises(scopa.PositionError, match="had to be declared"):
        scopa.reveal(game, 0, "2H")
    assert not any(move.card.value <= 4 for move in scopa.legal_moves(game))


def test_a_hand_must_be_revealed_to_be_declared():
    game = scopa.follow(OPTIONAL, "7D JD QH KS")
    assert scopa.choices(game) == ()
    with pytest.raises(scopa.IllegalMoveError, match="give its cards first"):
        scopa.apply(game, DECLARE)
    assert scopa.tally(scopa.apply(scopa.reveal(game, 0, "2D 2S 7H"), DECLARE)).points == (10, 0)


def test_the_cut_must_be_where_its_answer_puts_it():
    game = scopa.follow(CUT, "AD 5S QH KS")
    assert (game.round.phase, game.round.table) == ("cut", set())
    assert str(scopa.apply(scopa.reveal(game, 0, "7D"), KEEP).round.hands[0]) == "7D"
    for card, answer in (("7D", TABLE), ("5S", KEEP)):
        with pytest.raises(
            scopa.IllegalMoveError, match="not kept" if answer == KEEP else "was kept"
        ):
            scopa.apply(scopa.reveal(game, 0, card), answer)


def test_undo_forgets_a_card_that_was_only_played_and_keeps_a_hand_that_was_revealed():
    game = after(scopa.reveal(GAME, 0, "2H 3C 4D"), "4D")
    assert scopa.undo(after(game, "2S"), 1) == game
    into_the_next_deal = after(game, "2S", "2Hx2S", "QSxQH", "3C", "KCxKS")
    undone = scopa.undo(scopa.reveal(into_the_next_deal, 0, "KD KH JC"), 0)
    assert undone == after(game, "2S", "2Hx2S", "QSxQH")


def test_an_unknown_hand_has_no_view_and_a_followed_match_deals_nothing_itself():
    with pytest.raises(scopa.PositionError, match="seat 1 is not known"):
        scopa.observe(GAME, 1)
    game = GAME
    while not game.round.is_over:
        game = scopa.apply(game, scopa.legal_moves(game)[0])
    with pytest.raises(scopa.ScopaError, match="give the new table"):
        scopa.next_round(game)
    assert scopa.next_round(game, table="2D 2S 7H KC").round.dealer == 0


def test_the_other_calls_take_it():
    game = after(scopa.reveal(GAME, 0, "2H 3C 6D"), "6DxAD+5S")
    assert scopa.select(game, "KD").addable == scopa.CardSet("KS")
    assert scopa.concede(game, 1).winner == 0
    assert scopa.tally(game).category("cards").counts == (3, 0)
    assert "svg" in game._repr_svg_()
    assert "six of coins" in render.text(scopa.events(GAME, game, seat=None))
    view = scopa.observe(after(game, "4S"), 0)
    assert bots.get("hard")(view, Random(1)) in scopa.legal_moves(view)


def test_a_record_invents_no_card():
    (record,) = records.read('[Rules "scopa"]\nTable: AD 5S QH KS\n4D')
    assert record.game == after(GAME, "4D").round
    assert "Hand" not in records.write(record.game, hand=True)
