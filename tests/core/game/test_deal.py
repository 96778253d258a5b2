from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha512
from itertools import islice

import pytest

import scopa
from scopa import CardSet, variants
from scopa._core.game.shuffle import decks
from tests.support import finished


def deck_with_table(table, rules):
    rest = list(CardSet(scopa.DECK) - CardSet(table))
    dealt = rules.players * rules.deal.hand
    return [*rest[:dealt], *CardSet(table), *rest[dealt:]]


def test_the_shuffle_is_the_documented_one():
    number, remaining = int.from_bytes(sha512(b"scopa/7/0/0").digest()), list(scopa.DECK)
    deck = []
    while remaining:
        number, choice = divmod(number, len(remaining))
        deck.append(remaining.pop(choice))
    assert scopa.new_round(seed=7) == scopa.new_round(deck=deck) == scopa.new_match(seed=7).round


def test_the_shuffle_is_unbiased():
    counts = Counter(pair for deck in islice(decks(1, 0), 8000) for pair in enumerate(deck))
    chi_square = sum((n - 200) ** 2 / 200 for n in counts.values())
    assert len(counts) == 1600
    assert abs(chi_square - 1560) < 4 * 57


def test_cards_go_round_one_at_a_time_from_the_leader():
    state = scopa.new_round(variants.SCOPA.replace(players=3), deck=scopa.DECK, dealer=0)
    assert list(map(str, state.hands)) == ["AS 2H 3D", "AD AC 2S", "AH 2D 2C"]
    assert (str(state.table), state.stock, state.turn) == ("3H 3S 3C 4D", scopa.DECK[13:], 1)


@pytest.mark.parametrize(
    ("preset", "table", "redealt"),
    [
        ("scopa", "KD KH KS 2C", True),
        ("scopa", "KD KH 5S 5C", False),
        ("scopa", "5D 5H 5S 2C", False),
        ("scopa-partners", "5D 5H 5S 2C", True),
        ("chkobba", "5D 5H 5S 2C", True),
        ("escoba", "KD KH KS 2C", False),
        ("cirulla", "AD AH 5S JC", True),
        ("cirulla", "KD KH KS 2C", False),
    ],
)
def test_which_tables_call_for_a_redeal(preset, table, redealt):
    rules = variants.get(preset)
    if redealt:
        with pytest.raises(scopa.PositionError, match="redeal"):
            scopa.new_round(rules, deck=deck_with_table(table, rules))
    else:
        assert scopa.new_round(rules, deck=deck_with_table(table, rules)).table == CardSet(table)


def test_a_redeal_keeps_three_players():
    seed = next(s for s in range(9999) if len(CardSet(next(decks(s, 0))[9:13]).of_rank(10)) >= 3)
    state = scopa.new_round(variants.SCOPA.replace(players=3), seed=seed)
    assert [len(hand) for hand in state.hands] == [3, 3, 3]
    assert len(state.table.of_rank(10)) < 3


@pytest.mark.parametrize(
    ("preset", "table", "scopas"),
    [
        ("escoba", "AD 2H 4S JC", 1),
        ("escoba", "KD KH 5S 5C", 2),
        ("escoba", "AD 2H 4S 7H", 0),
        ("scopa", "AD 2H 4S JC", 0),
        ("cirulla", "AD 2H 4S JC", 1),
        ("cirulla", "AD 2H 4S 7H", 1),
        ("cirulla", "KD KH 2S 7H", 2),
        ("cirulla", "KD 2H 3S 7H", 0),
    ],
)
def test_the_dealer_of_the_round_takes_fifteen_or_thirty(preset, table, scopas):
    rules = variants.get(preset)
    state = scopa.new_round(rules, deck=deck_with_table(table, rules), dealer=0)
    assert state.scopas == (scopas, 0)
    assert (state.piles[0] if scopas else state.table) == CardSet(table)
    assert state.last_capturer == (0 if scopas else None)
    kinds = [type(event).__name__ for event in scopa.events(None, state, seat=1)]
    assert kinds == ["Dealt", *["Captured"] * bool(scopas), *["Swept"] * scopas]


def test_the_second_rounds_dealer_takes_its_fifteen():
    seed = next(
        s for s in range(9999) if sorted(c.value for c in next(decks(s, 1))[12:16]) == [1, 2, 4, 8]
    )
    match = scopa.new_match(variants.CIRULLA, seed=seed)
    while not match.round.is_over:
        match = scopa.apply(match, scopa.legal_moves(match)[0])
    second = scopa.next_round(match).round
    assert (second.dealer, second.scopas, len(second.table)) == (0, (1, 0), 0)


def test_unseeded_matches_keep_a_large_secret_out_of_their_repr():
    first, second = scopa.new_match(), scopa.new_match()
    assert first.round != second.round
    assert first._seed.bit_length() > 200
    assert str(first._seed) not in repr(first)


def test_a_short_deck_names_what_it_lacks():
    with pytest.raises(scopa.PositionError, match="lacks KC"):
        scopa.new_round(deck=scopa.DECK[:39])


def test_threads_can_share_rules():
    def play(seed, rules):
        return finished(scopa.new_round(rules, seed=seed), seed)

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(play, range(200), [scopa.Rules()] * 200))
    assert together == [play(seed, variants.SCOPA) for seed in range(200)]
