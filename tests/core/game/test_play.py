import pytest

import scopa
from scopa import CardSet, Move, bots, parts, variants
from tests.support import after, at, finished, random_steps


def test_a_card_that_takes_nothing_stays_and_is_no_scopa():
    state = after(at(["5D", "KS"], ""), "5D")
    assert (state.table, state.scopas) == (CardSet("5D"), (0, 0))


@pytest.mark.parametrize(("counts", "scopas"), [(False, (0, 0)), (True, (0, 1))])
def test_the_last_play_is_no_scopa_unless_the_house_says_so(counts, scopas):
    rules = variants.SCOPA.replace(last_play=parts.LastPlay(scopa=counts))
    state = after(at(["", "3D"], "AH AC AS", rules, turn=1), "3DxAH+AC+AS")
    assert state.is_over
    assert state.scopas == scopas


def test_an_ace_taking_the_table_on_the_last_play_is_no_scopa():
    assert after(at(["", "AD"], "KH", variants.ASSO_PIGLIA_TUTTO, turn=1), "ADxKH").scopas == (0, 0)


def test_the_last_play_of_an_earlier_deal_is_a_scopa_and_deals_again():
    state = after(at(["", "6D"], "2H 4S", turn=1, stock="AD AH AS AC KD KH"), "6Dx2H+4S")
    assert state.scopas == (0, 1)
    assert (list(map(str, state.hands)), len(state.table), state.turn) == (
        ["AD AS KD", "AH AC KH"],
        0,
        0,
    )


@pytest.mark.parametrize(("leftovers", "side"), [("last-capturer", 0), ("dealer", 1)])
def test_leftovers_go_to_their_heir_for_no_scopa(leftovers, side):
    rules = variants.SCOPA.replace(last_play=parts.LastPlay(leftovers=leftovers))
    state = after(at(["", "2D"], "KH", rules, turn=1, last_capturer=0), "2D")
    assert CardSet("2D KH") <= state.piles[side]
    assert (len(state.table), state.scopas) == (0, (0, 0))


def test_leftovers_go_to_nobody_if_nobody_captured():
    state = scopa.new_round(scopa.Rules(capture=parts.Capture(optional=True)), seed=1)
    while not state.is_over:
        state = scopa.apply(state, Move(min(state.hands[state.turn])))
    assert (len(state.table), scopa.score_round(state).points) == (40, (0, 0))
    assert scopa.from_json(scopa.to_json(state)) == state


@pytest.mark.parametrize("seed", range(20))
def test_quindici_leftovers_total_ten_more_than_fifteens(seed):
    *_, before, end = random_steps(scopa.new_round(variants.QUINDICI, seed=seed), seed)
    (left,) = (
        e.cards
        for e in scopa.events(before, end, seat=None)
        if isinstance(e, scopa.LeftoversAwarded)
    )
    assert sum(card.value for card in left) % 15 == 10


@pytest.mark.parametrize(
    ("preset", "move", "reason", "message"),
    [
        (
            "scopa",
            "5DxAD+4S",
            "invalid-capture",
            "5D must take 5C: an equal card comes before a sum",
        ),
        ("scopa", "5D", "must-capture", "5D must take 5C"),
        (
            "scopa",
            "QDx4S",
            "invalid-capture",
            "QD must take 4S+5C: the cards taken must total 9, not 4",
        ),
        ("scopa", "5Dx5H", "not-on-table", "the table has no 5H"),
        ("scopa", "KS", "not-in-hand", "KS is not in your hand"),
        ("scopa", "7D", "not-in-hand", "7D is not in your hand"),
        ("scopa", "5Dx5C@2", "invalid-wild", "leave the wild value out: there is no choice"),
        (
            "quindici",
            "5Dx5C",
            "invalid-capture",
            "5D must take AD+4S+5C: a card takes only any cards that make 15 with it",
        ),
    ],
)
def test_illegal_moves_are_explained(preset, move, reason, message):
    with pytest.raises(scopa.IllegalMoveError) as caught:
        after(at(["5D QD", "KS KH"], "AD 4S 5C", variants.get(preset)), move)
    assert (caught.value.reason, str(caught.value)) == (reason, message)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"seat": 1}, "not-your-turn"),
        ({"seat": None}, "not-your-turn"),
        ({"seat": 2}, "not-your-turn"),
        ({"move_count": 1}, "stale"),
    ],
)
@pytest.mark.parametrize("start", [scopa.new_round, scopa.new_match])
def test_requests_are_refused_before_the_move_is_looked_at(start, options, reason):
    state, messages = start(seed=1), set()
    for move in (*scopa.legal_moves(state), *map(Move, scopa.DECK)):
        with pytest.raises(scopa.IllegalMoveError) as caught:
            scopa.apply(state, move, **options)
        messages.add((caught.value.reason, str(caught.value)))
    assert [found for found, _ in messages] == [reason]


@pytest.mark.parametrize(
    ("start", "reason"), [(scopa.new_round, "round-over"), (scopa.new_match, "match-over")]
)
def test_nothing_can_be_played_after_the_end(start, reason):
    state = finished(start(seed=1))
    assert scopa.legal_moves(state) == ()
    view = scopa.observe(state, 0)
    for call in (
        lambda: scopa.apply(state, Move("7D")),
        lambda: scopa.select(state, "7D"),
        lambda: scopa.resolve_move(view, "7D"),
    ):
        with pytest.raises(scopa.IllegalMoveError) as caught:
            call()
        assert caught.value.reason == reason


def test_the_key_ignores_the_path():
    start = at(["7D 3H 2S", "KS KH QC"], "7S 3C")
    one, other = (
        after(start, "7Dx7S", "QC", "3Hx3C", "KS"),
        after(start, "7Dx7S", "KS", "3Hx3C", "QC"),
    )
    assert one != other
    assert len({one.key, other.key, start.key}) == 2


ROUND = scopa.new_round(seed=1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: scopa.apply(ROUND, "7D"),
        lambda: scopa.apply(scopa.observe(ROUND, 0), Move("7D")),
        lambda: scopa.apply(ROUND, Move("7D"), seat=False),
        lambda: scopa.legal_moves(None),
        lambda: scopa.new_round(7),
        lambda: scopa.new_round(seed=1.5),
        lambda: scopa.new_match(totals="00"),
        lambda: scopa.score_round(scopa.new_match()),
        lambda: scopa.next_round(ROUND),
        lambda: scopa.tally(3),
        lambda: scopa.observe(ROUND, "0"),
        lambda: scopa.sample_state(ROUND, None),
        lambda: scopa.sample_state(scopa.observe(ROUND, 0), 1),
        lambda: scopa.primiera([7]),
        lambda: scopa.captures(7, ""),
        lambda: scopa.position(hands="7D", table=""),
        lambda: scopa.score_piles("7D"),
        lambda: scopa.Card.parse(7),
        lambda: scopa.replay([]),
        lambda: scopa.to_json({}),
        lambda: scopa.from_json({}),
        lambda: variants.SCOPA.replace(colour=1),
        lambda: variants.get(None),
        lambda: parts.Capture(sums="no"),
        lambda: scopa.Card.parse("7D", style=3),
        lambda: scopa.Rules(style=3),
        lambda: parts.Capture(equal=True),
        lambda: at(["7D", "KS"], "", rest=True),
        *(lambda name=name: bots.get(name)(scopa.observe(ROUND, 0), 1) for name in bots.names()),
    ],
)
def test_a_wrong_type_is_a_plain_error_at_the_call(call):
    with pytest.raises(scopa.WrongTypeError):
        call()


def test_the_key_holds_the_mattas_value_only_while_it_is_in_play():
    rules = variants.CIRULLA.replace(players=2)
    start = at(["7H AC 2D", "KD KH JS"], "5D 6D", rules, rest="stock")
    assert after(start, "7Hx5D+6D@1").key == after(start, "7Hx5D+6D@4").key
    start = at(["7H AC 2D", "KD KH JS"], "QD", rules, rest="stock")
    assert after(start, "7H@2").key != after(start, "7H@4").key
