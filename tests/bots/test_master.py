from random import Random

import numpy as np
import pytest

import scopa
from scopa import bots, parts, testing, variants
from scopa._core.cards.cardset import mask_of
from scopa.bots import _master
from scopa.bots._master.evidence import GREEDY, Evidence
from scopa.bots._master.families import FAMILIES, WEIGHTS, model_for
from scopa.bots._master.network import new_room
from scopa.bots._master.search import Search
from tests.support import after, at, random_steps

LEARNED = [rules for members in FAMILIES.values() for rules in members]
UNLEARNED = [
    variants.SCOPA.replace(players=4, sides=4),
    variants.SCOPA.replace(players=6, sides=3),
    variants.SCOPA.without_scoring("primiera"),
    variants.SCOPA.without_scoring("scopas"),
    variants.SCOPA.with_scoring(parts.Bonus("settebello", "7D", points=-5)),
    variants.SCOPONE.replace(end=parts.Target(21, lowest_wins=True)),
    variants.SCOPONE.replace(players=2),
]
BONUS = variants.SCOPA.with_scoring(parts.Bonus("bonus", "JS", points=2))
SCOPONE_FOR_TWO = variants.SCOPONE.replace(players=2)


def view_of(state):
    return scopa.observe(state, state.turn)


def search_of(view, effort=1.0):
    return Search(model_for(view.rules), view, 1, effort)


def test_each_preset_has_its_own_model_and_the_weights_are_small():
    assert all(model_for(variants.get(name)).learned for name in variants.names())
    models = list(map(model_for, LEARNED))
    assert len({(id(model.network), model.variant) for model in models}) == len(LEARNED)
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 5_000_000


def test_each_learned_game_gets_its_own_network_with_no_correction():
    for family, members in FAMILIES.items():
        for variant, rules in enumerate(members):
            model = model_for(rules.replace(target=33, style="french"))
            assert (bots.Master.network_for(rules), model.variant) == (family, variant)
            assert not model.correction.cards


@pytest.mark.parametrize(
    ("rules", "family"),
    [
        (variants.SCOPONE.replace(capture=parts.Capture(fewest=True)), "scopone"),
        (variants.SCOPA.replace(last_play=parts.LastPlay(scopa=True)), "scopa"),
        (variants.QUINDICI.replace(players=4), "escoba-pairs"),
        (variants.A_PERDERE.replace(capture=parts.Capture(max_cards=2)), "a-perdere"),
        (BONUS, "scopa"),
        *((rules, None) for rules in UNLEARNED),
    ],
)
def test_house_rules_get_the_nearest_network_unless_it_would_mislead(rules, family):
    assert bots.Master.network_for(rules) == family
    assert model_for(rules).learned == (family is not None)


def test_the_rules_own_scoring_makes_up_what_the_network_does_not_know():
    def values(rules):
        return search_of(
            view_of(at(["JH 2C", "KD KH"], "JS JC 5H", rules, rest="stock"))
        ).by_network()

    assert (values(BONUS) - values(variants.SCOPA)).tolist() == pytest.approx([0, 2, 0])


def test_master_refuses_what_the_kernel_cannot_run():
    class Own(parts.Capture):
        pass

    rules = variants.SCOPA.replace(capture=Own())
    with pytest.raises(scopa.RulesError, match='use "expert"'):
        _master.choose(view_of(scopa.new_round(rules, seed=1)), Random(1))


@pytest.mark.parametrize("rules", LEARNED + UNLEARNED)
def test_master_is_legal_and_repeatable(rules):
    testing.check_bot(bots.Master(effort=0.02), rules=rules, rounds=1)


@pytest.mark.parametrize("rules", LEARNED + UNLEARNED)
def test_the_last_play_is_valued_at_the_true_margin(rules):
    *_, last, _ = random_steps(scopa.new_round(rules, seed=2))
    for move, estimate in _master.estimates(view_of(last), 1).items():
        points = scopa.score_round(scopa.apply(last, move)).points
        assert estimate.margin == pytest.approx(rules.margin(points, last.turn % rules.sides))


def test_more_effort_means_smaller_errors():
    view = view_of(scopa.new_round(variants.SCOPONE, seed=4))
    little, much = (search_of(view, e).estimate(only_best=False).errors for e in (0.1, 2))
    assert (much < little / 2).all()


@pytest.mark.parametrize("name", ["scopa", "scopa-partners", "scopone", "cirulla"])
def test_worlds_share_out_the_unseen_cards(name):
    for state in list(random_steps(scopa.new_round(variants.get(name), seed=3)))[::7]:
        for seat in (state.turn, 0, None):
            view = scopa.observe(state, seat)
            known = [view.hand if s == seat else cards for s, cards in enumerate(view.face_up)]
            for hands in _master.worlds(view, 1, 10):
                assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
                assert sum(hands).bit_count() == sum(view.hand_sizes)
                for hand, cards in zip(hands, known, strict=True):
                    assert hand & ~mask_of(view.unseen) == mask_of(cards)


@pytest.mark.parametrize("players", [2, 4])
def test_a_player_who_left_the_settebello_is_unlikely_to_hold_a_seven(players):
    rules = variants.SCOPA.replace(players=players)
    hands = ["KS 2C 3C", "2H 3H 4H", "5S 5C 5H", "6S 6C 6H"][:players]
    state = after(at(hands, "7D QH QS JC", rules, rest="stock", last_capturer=None), "2C")
    worlds = np.array(_master.worlds(view_of(state), 1, 1000))
    assert np.mean(worlds[:, 0] & mask_of(scopa.CardSet("7H 7S 7C")) != 0) < 0.08  # 0.18 by chance.


def test_an_odd_play_still_tells_what_was_passed_up():
    view = view_of(after(at(["KS 2C 3C", "AH 4H 5H"], "7D QH", rest="stock"), "KS"))
    worlds, by_chance = np.array(_master.worlds(view, 1, 4000)), 2 / len(view.unseen)
    assert np.mean(worlds[:, 0] & mask_of(scopa.CardSet("7H")) != 0) < 0.6 * by_chance


def test_a_hand_that_was_not_declared_is_never_one_that_had_to_be():
    hands = ["2C KS 5H", "QH JH 4H"]
    state = after(
        at(hands, "QS JC QC KC", variants.SBARAZZINA, rest="stock", last_capturer=None), "2C"
    )
    for rival, _ in _master.worlds(view_of(state), 1, 500):
        assert 2 + sum(card.value for card in scopa.DECK if rival >> card.index & 1) > 9


def chances_of_holding(hands, weights):
    return np.tensordot(weights, hands[:, :, None] >> np.arange(40) & 1, 1)


def test_drawn_worlds_agree_with_the_list_of_all_worlds():
    state, quick = scopa.new_round(variants.SCOPONE, seed=5), bots.Master(effort=0.02)
    for _ in range(24):
        state = scopa.apply(state, quick(view_of(state), Random(1)))
    listed, drawn = search_of(view_of(state), 1.5).belief, search_of(view_of(state), 1).belief
    assert listed.is_complete
    assert not drawn.is_complete
    truth = chances_of_holding(listed.hands, listed.weights)
    uniform = chances_of_holding(listed.hands, np.full(len(listed.hands), 1 / len(listed.hands)))
    assert abs(truth - uniform).max() > 0.3
    assert abs(truth - chances_of_holding(drawn.hands, drawn.weights)).max() < 0.1


@pytest.mark.parametrize(
    ("rival", "least", "most"), [(bots.get("medium"), 0.4, 1), (bots.Master(effort=0.1), 0, 0.05)]
)
def test_a_greedy_rival_is_told_from_a_strong_one(rival, least, most):
    model, chances = model_for(variants.SCOPA), []
    for seed in range(8):
        state = scopa.new_round(seed=seed)
        while state.stock:
            state = scopa.apply(state, rival(view_of(state), Random(seed)))
        chances.append(Evidence(model, view_of(state), new_room(model.plan)).styles[1, GREEDY])
    assert least <= np.mean(chances) <= most


def minimax(state, side):
    if state.is_over:
        return state.rules.margin(scopa.score_round(state).points, side)
    values = [minimax(scopa.apply(state, move), side) for move in scopa.legal_moves(state)]
    return max(values) if state.turn % 2 == side else min(values)


def ten_card_ending():
    hands, table = ["AS 2D 4H 4C 7C", "AD 5S QS KD KS"], "2S 7H"
    second = scopa.CardSet("3C 4D 5D 5C 7S JH JC QD QC")
    first = scopa.CardSet(scopa.DECK) - second - scopa.CardSet(" ".join([*hands, table]))
    return at(hands, table, SCOPONE_FOR_TWO, piles=[first, second], scopas=(3, 1), last_capturer=0)


def test_a_ten_card_ending_is_solved():
    view, best = view_of(ten_card_ending()), scopa.Move.parse("7Cx7H")
    hints = {hint.move: (hint.margin, hint.error, hint.exact) for hint in bots.hints(view)}
    assert hints[best] == hints[_master.choose(view, Random(1))] == (5, 0, True)
    assert hints[scopa.Move.parse("AS")] == (0, 0, True)


def test_the_solver_follows_the_worth_that_it_is_given():
    search = search_of(view_of(ten_card_ending()))
    margins = search.solve()
    wins_big = search.solve(lambda points, _: float(points[0] - points[1] >= 5))
    assert wins_big.tolist() == (margins >= 5).tolist()
    assert 0 < wins_big.sum() < len(wins_big)


def test_the_solver_gives_up_at_its_budget():
    state = list(random_steps(scopa.new_round(SCOPONE_FOR_TWO, seed=1)))[18]
    assert search_of(view_of(state), 0.01).solve() is None


def test_the_last_deal_of_a_close_match_is_played_for_the_match():
    rules = variants.SCOPA
    differing = 0
    for seed in range(12):
        match = scopa.new_match(rules, seed=seed, totals=(10, 10))
        for _ in range(30):
            moves = scopa.legal_moves(match)
            match = scopa.apply(match, Random(seed).choice(moves))
        view = scopa.observe(match, match.round.turn)
        hints = {hint.move: hint for hint in bots.hints(view, level="expert")}
        chosen = hints[_master.choose(view, Random(1))]
        assert chosen.worth == pytest.approx(max(hint.worth for hint in hints.values()))
        differing += len({hint.win_chance for hint in hints.values()}) > 1
    assert differing


@pytest.mark.parametrize("cards", [12, 20, 30])
@pytest.mark.parametrize("optional", [False, True])
def test_work_is_bounded_on_a_crowded_table(cards, optional):
    capture = variants.QUINDICI.capture.replace(optional=optional)
    hands = ["AD 2D 3D", "AH 2H 3H"]
    table = sorted(scopa.CardSet(scopa.DECK) - scopa.CardSet(" ".join(hands)))[:cards]
    state = at(hands, table, variants.QUINDICI.replace(capture=capture), last_capturer=0)
    search = search_of(view_of(state))
    search.estimate(only_best=False)
    assert search.work < 2_000_000
    assert _master.choose(view_of(state), Random(1)) in scopa.legal_moves(state)
