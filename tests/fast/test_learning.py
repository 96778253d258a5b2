"""What a user's compiled search needs: policies by seat, chosen worlds, keys and observations."""

from collections import Counter
from itertools import pairwise
from random import Random

import numba
import numpy as np
import pytest

import scopa
from scopa import bots, rl, variants
from scopa._core.cards.cardset import mask_of
from scopa.fast import kernel
from tests.support import after, at, random_steps

GAMES = {
    "scopa": variants.SCOPA,
    "three": variants.QUINDICI.replace(players=3),
    "cirulla": variants.CIRULLA.replace(capture=variants.CIRULLA.capture.replace(optional=True)),
}


def room_for(rules, version):
    size = max(block.stop for block in rl.layout(rules, version=version).values())
    return np.empty(size, np.float32), np.empty(95 if version == 3 else 91, np.int8)


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_encode_writes_what_rl_does_at_every_step_of_every_move(rules, version):
    start = scopa.new_match(rules, seed=22, totals=[3] + [1] * (rules.sides - 1))
    steps = [match for match in random_steps(start, 22) if not match.rounds]
    game, (observation, mask) = kernel.load(start), room_for(rules, version)
    for match, following in pairwise(steps):
        view, move = scopa.observe(match, match.round.turn), following.round.history[-1].move
        actions = np.array(rl.actions_for(view, move))
        for each in (game, kernel.load(view)):
            for done in range(len(actions)):
                assert kernel.encode(each, actions[:done], observation, mask) == -1
                expected = rl.encode(view, actions[:done], version=version)
                np.testing.assert_equal({"observation": observation, "action_mask": mask}, expected)
            assert kernel.encode(each, actions, observation, mask) == kernel.from_move(move)
        kernel.play(game, kernel.from_move(move))


@pytest.mark.parametrize(
    ("actions", "size", "words"),
    [([0], 545, "masked out"), ([22, 61, 60], 545, "go on after"), ([], 544, "lengths of one")],
)
def test_encode_refuses_what_it_cannot_do(actions, size, words):
    game, out = kernel.load(at(["6S", "KS"], "6D 6H")), np.empty(size, np.float32)
    with pytest.raises(scopa.ScopaError, match=words):
        kernel.encode(game, np.array(actions, np.int64), out, np.empty(91, np.int8))


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_keys_are_equal_just_where_views_are(rules):
    keys = {}
    for seed in range(6):  # The same deal, played in several ways.
        for state in list(random_steps(scopa.new_round(rules, seed=1), seed))[:14]:
            for seat in (0, 1):
                view, game = scopa.observe(state, seat), kernel.load(state)
                key = kernel.key(game, seat)
                kernel.deal_hidden(game, seat, kernel.new_rng(seed))
                assert keys.setdefault(view.key, key) == key == kernel.key(game, seat)
    assert len(set(keys.values())) == len(keys) > 100


def test_the_order_of_play_is_lost_by_a_playout_and_comes_back_with_restore():
    start = kernel.load(scopa.new_round(seed=1))
    game = kernel.copy(start)
    kernel.play_out(game, kernel.greedy(variants.SCOPA), kernel.new_rng(1))
    with pytest.raises(scopa.ScopaError, match="order of play"):
        kernel.key(game, 0)
    kernel.restore(game, start)
    assert kernel.key(game, 0) == kernel.key(start, 0)


def test_seats_can_have_different_policies_in_compiled_code():
    @numba.njit
    def margin(game, first, second, rng):
        while not kernel.is_over(game):
            policy = second if kernel.turn(game) else first
            kernel.play(game, kernel.policy_move(game, policy, rng))
        return kernel.margin(game, 0)

    greedy, aimless = (kernel.greedy(variants.SCOPA, noise=noise) for noise in (0, 100))
    games = [kernel.load(scopa.new_round(seed=seed)) for seed in range(100)]
    assert np.mean([margin(game, greedy, aimless, kernel.new_rng(1)) for game in games]) > 1
    with pytest.raises(scopa.ScopaError, match="round is over"):
        kernel.policy_move(games[0], greedy, kernel.new_rng(1))


def test_chosen_hands_are_dealt_and_the_rest_is_shuffled_into_the_stock():
    state = scopa.new_round(seed=1)
    hands = np.array([mask_of(state.hands[0]), mask_of(state.stock[:3])])
    nexts = set()
    for seed in range(5):
        game, rng = kernel.load(state), kernel.new_rng(seed)
        kernel.deal_hands(game, hands, rng)
        assert [kernel.hand(game, seat) for seat in (0, 1)] == hands.tolist()
        for _ in range(6):
            kernel.play(game, kernel.legal_moves(game)[0])
        nexts.add(kernel.hand(game, 0))
        kernel.play_out(game, kernel.greedy(state.rules), rng)
        assert kernel.pile(game, 0) ^ kernel.pile(game, 1) == 2**40 - 1
    assert len(nexts) == 5


def test_compiled_code_may_loop_over_the_rows_of_many_worlds():
    @numba.njit
    def rivals_hands(game, worlds, rng):
        held = []
        for hands in worlds:
            kernel.deal_hands(game, hands, rng)
            held.append(kernel.hand(game, 1))
        return held

    view = scopa.observe(scopa.new_round(seed=1), 0)
    worlds = bots.believed_hands(view, Random(1), 5)
    assert rivals_hands(kernel.load(view), worlds, kernel.new_rng(1)) == worlds[:, 1].tolist()


@pytest.mark.parametrize("other", ["KS QS", "KS QS 7D", "KS QS 2C", "KS QS JS JC"])
def test_hands_that_do_not_fit_are_refused_and_change_nothing(other):
    state = at(["2C 3C 4C", "AH 4H 5H"], "7D QH 6H 6D", rest="stock", last_capturer=None)
    game, hands = (
        kernel.load(state),
        np.array([mask_of(state.hands[0]), mask_of(scopa.CardSet(other))]),
    )
    with pytest.raises(scopa.ScopaError, match="hand"):
        kernel.deal_hands(game, hands, kernel.new_rng(1))
    assert kernel.hand(game, 1) == mask_of(state.hands[1])


@pytest.mark.parametrize("level", ["expert", "master"])
def test_believed_hands_follow_the_beliefs_and_fit_the_game(level):
    hands = ["KS 2C 3C", "AH 4H 5H", "JS JC JH"]
    state = at(
        hands, "7D QH 6H 6D", variants.SCOPA.replace(players=3), rest="stock", last_capturer=None
    )
    view = scopa.observe(after(state, "2C"), 1)
    worlds, game = bots.believed_hands(view, Random(1), 4000, level=level), kernel.load(view)
    for row in worlds[:50]:
        kernel.deal_hands(game, row, kernel.new_rng(1))
    for seat, chances in enumerate(bots.beliefs(view, level=level)):
        held = Counter(c for hand in worlds[:, seat] for c in scopa.DECK if hand >> c.index & 1)
        assert {card: held[card] / 4000 for card in chances} == pytest.approx(chances, abs=0.04)
