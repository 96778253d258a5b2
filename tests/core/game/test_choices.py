"""Decisions that are not a card: the cut, optional declarations, calling out, and a user's own."""

import pickle
from dataclasses import dataclass
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scopa
from scopa import bots, parts, render, testing, variants
from tests.choices import (
    ALL_RULES,
    CALLING_OUT,
    CLAIM,
    CUT,
    DECLARE,
    KEEP,
    OPTIONAL,
    OWN_PARTS,
    TABLE,
    WAGER,
)
from tests.support import after, finished, moves_of, random_steps

every_rules = pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)


def refusal(state, action, **options):
    with pytest.raises(scopa.IllegalMoveError) as caught:
        scopa.apply(state, action, **options)
    return caught.value.reason


def some_steps(rules, seed=1, count=60):
    return list(islice(random_steps(scopa.new_match(rules, seed=seed), seed), count))


@pytest.mark.parametrize("name", variants.names())
def test_no_preset_has_a_choice(name):
    for match in some_steps(variants.get(name), count=40):
        assert scopa.choices(match) == scopa.choices(match.round) == ()
    assert refusal(scopa.new_match(variants.get(name)), CLAIM) == "invalid-choice"


def test_the_cut_is_a_hand_of_one_and_is_owed():
    state = scopa.new_round(CUT, deck=(deck := shuffled(1)))
    assert (state.hands, state.table) == ((scopa.CardSet([deck[0]]), scopa.CardSet()), set())
    assert (scopa.choices(state), scopa.legal_moves(state)) == ((KEEP, TABLE), ())
    assert refusal(state, scopa.Move(deck[0])) == "must-choose"
    assert refusal(state, DECLARE) == "invalid-choice"
    assert refusal(state, KEEP, seat=1) == "not-your-turn"
    assert refusal(state, KEEP, move_count=1) == "stale"
    assert refusal(scopa.apply(state, KEEP), KEEP) == "invalid-choice"


def shuffled(seed):
    state = scopa.new_round(CUT, seed=seed)
    return [*state.hands[0], *state.stock]


def test_a_kept_cut_deals_just_as_without_one():
    kept = scopa.apply(scopa.new_round(CUT, deck=shuffled(1)), KEEP)
    plain = scopa.new_round(variants.CHKOBBA, deck=shuffled(1))
    assert (kept.hands, kept.table, kept.stock) == (plain.hands, plain.table, plain.stock)
    assert [scopa.observe(kept, seat).cut for seat in (0, 1, None)] == [shuffled(1)[0], None, None]
    assert (kept.turn, kept.history) == (0, ())


def test_a_tabled_cut_lies_face_up_and_the_hands_start_from_the_next_card():
    deck = shuffled(1)
    tabled = scopa.apply(scopa.new_round(CUT, deck=deck), TABLE)
    assert tabled.hands == (scopa.CardSet(deck[1:7:2]), scopa.CardSet(deck[2:7:2]))
    assert (tabled.table, tabled.stock) == ({deck[0], *deck[7:10]}, tuple(deck[10:]))
    assert scopa.observe(tabled, None).cut == deck[0]


@pytest.mark.parametrize("places", [(0, 7, 8), (6, 7, 8)], ids=["if tabled", "if kept"])
def test_a_deck_is_refused_if_either_answer_calls_for_a_redeal(places):
    kings = list(scopa.CardSet("KD KH KS"))
    deck = sorted(set(scopa.DECK) - set(kings), key=lambda card: (card.suit.value, card.value))
    for place, king in zip(places, kings, strict=True):
        deck.insert(place, king)
    with pytest.raises(scopa.PositionError, match="redeal"):
        scopa.new_round(CUT, deck=deck)


def cirulla(hand):
    hands = [hand, "JD QD 5H", "JH QH 5S", "JS QS 6C"]
    return scopa.position(OPTIONAL, hands=hands, table="7D KS KC KH", rest="stock")


def test_an_undeclared_matta_is_a_plain_seven_and_the_hand_stays_hidden():
    state = cirulla("7H AC 2S")
    assert scopa.choices(state) == (DECLARE,)
    played = after(state, "7Hx7D")
    assert scopa.tally(played).category("declarations").points == (0, 0)
    assert (played.chosen, played.wild, any(scopa.observe(played, 1).face_up)) == ((), None, False)
    assert scopa.choices(after(played, "5HxKH", "5SxKS", "6C")) == ()


def test_a_declared_hand_scores_and_is_shown_and_then_names_the_matta():
    declared = scopa.apply(cirulla("7H 3C 4D"), DECLARE)
    assert (declared.turn, scopa.choices(declared)) == (0, ())
    assert scopa.tally(declared).category("declarations").points == (3, 0)
    assert scopa.observe(declared, 1).face_up[0] == scopa.CardSet("7H 3C 4D")
    assert {"3C@1", "3C@2"} <= set(moves_of(declared))
    played = after(declared, "3C@2")
    assert (played.wild, len(played.declarations)) == (2, 1)
    assert scopa.events(declared, played, seat=1)[0].wild == 2


def test_a_hand_that_does_not_qualify_cannot_be_declared():
    assert refusal(cirulla("7H KD QC"), DECLARE) == "invalid-choice"


def holding(pile, totals=(9, 10)):
    """A match in which the seat to play has just these cards in its pile."""
    for seed in range(2000):
        for match in random_steps(scopa.new_match(CALLING_OUT, seed=seed, totals=totals), seed):
            state = match.round
            if state.is_over:
                break
            if state.turn == 0 and not state.scopas[0] and pile(state.piles[0]):
                return match
    raise AssertionError("no such game")


def with_coins(count):
    def fits(pile):
        is_small = len(pile) <= 14 and len(pile.of_rank(7)) == 1
        return is_small and "7D" in pile and len(pile.of_suit(scopa.Suit.COINS)) == count

    return holding(fits)


def test_a_true_claim_wins_whatever_the_others_have():
    match = with_coins(6)
    claimed = scopa.apply(match, CLAIM)
    assert scopa.certain_points(match)[0] == 2
    assert (claimed.winner, claimed.claimed, claimed.conceded) == (0, 0, None)
    assert scopa.events(match, claimed, seat=1) == (
        scopa.Claimed(seat=0, total=11),
        scopa.MatchWon(side=0),
    )
    assert (scopa.legal_moves(claimed), scopa.choices(claimed)) == ((), ())
    assert scopa.legal_moves(scopa.observe(claimed, 0)) == ()
    assert refusal(claimed, scopa.legal_moves(match)[0]) == "match-over"
    assert scopa.undo(claimed, 0) == match


def test_a_false_claim_loses_as_by_conceding():
    claimed = scopa.apply(with_coins(5), CLAIM)
    assert (claimed.winner, claimed.claimed, claimed.conceded) == (1, 0, 0)


def test_a_round_by_itself_cannot_be_claimed():
    state = scopa.new_round(CALLING_OUT, seed=1)
    assert scopa.choices(state) == scopa.choices(scopa.observe(state, 0)) == ()
    assert refusal(state, CLAIM) == "invalid-choice"


@pytest.mark.parametrize(
    "rules", [variants.SCOPA, variants.CIRULLA, variants.ESCOPA.replace(players=3)]
)
def test_certain_points_are_never_more_than_the_round_ends_with(rules):
    for seed in range(8):
        steps = list(random_steps(scopa.new_round(rules, seed=seed), seed))
        final = scopa.score_round(steps[-1]).points
        assert scopa.certain_points(steps[-1]) == final
        for state in steps:
            assert all(a <= b for a, b in zip(scopa.certain_points(state), final, strict=True))


def test_a_users_owed_choice_holds_up_the_play_until_it_is_made():
    state = scopa.new_round(WAGER, seed=1)
    for _ in range(2):
        state = scopa.apply(state, scopa.legal_moves(state)[0])
    assert [str(choice) for choice in scopa.choices(state)] == ["odd", "even"]
    assert scopa.legal_moves(state) == scopa.legal_moves(scopa.observe(state, 0)) == ()
    assert refusal(state, scopa.Move(min(state.hands[0]))) == "must-choose"
    odd, even = (scopa.apply(state, choice) for choice in scopa.choices(state))
    assert (scopa.choices(odd), odd.turn, bool(scopa.legal_moves(odd))) == ((), 0, True)
    assert len({state.key, odd.key, even.key}) == 3


@pytest.mark.parametrize("names", [(), ["a"], ("Two words",), ("claim",), ("play",), ("a", "a")])
def test_the_names_of_a_users_choices_are_checked(names):
    @dataclass(frozen=True)
    class Odd(parts.ScoringRule, parts.ChoiceRule):
        name, choices = "odd", names

        def score(self, piles, scopas):
            return [0, 0]

    with pytest.raises(scopa.PluginError, match=r"Odd\.choices"):
        variants.SCOPA.with_scoring(Odd())


@every_rules
def test_the_conformance_check_passes(rules):
    testing.check_rules(rules, rounds=2)


@every_rules
def test_replay_and_undo_step_through_choices(rules):
    steps = some_steps(rules)
    assert list(scopa.replay(steps[-1])) == steps
    for before, later in pairwise(steps):
        if not before.round.is_over:
            assert scopa.undo(later, before.round.turn) == before
    first_round = [match for match in steps if not match.rounds]
    for seat in (0, 1, None):
        views = [scopa.observe(match, seat) for match in first_round]
        assert list(scopa.replay(views[-1])) == views


@every_rules
def test_every_step_is_saved_and_shown(rules):
    steps = some_steps(rules, count=45)
    steps.append(scopa.apply(steps[-1], CLAIM) if CLAIM in scopa.choices(steps[-1]) else None)
    for before, match in pairwise([None, *filter(None, steps)]):
        events = scopa.events(before, match, seat=0)
        views = [scopa.observe(match, seat) for seat in (0, 1)]
        for value in (match, match.round, *views, events):
            assert scopa.from_json(scopa.to_json(value), parts=OWN_PARTS) == value
        assert pickle.loads(pickle.dumps(match)) == match
        assert events
        assert all(render.text(event) for event in events)
        assert render.text(views[0]) != render.text(views[1])
        assert render.svg(views[0]) != render.svg(views[1])


@every_rules
def test_a_sample_gives_its_view_back_with_the_same_choices(rules):
    for state in random_steps(scopa.new_round(rules, seed=2), 2):
        for seat in (state.turn, (state.turn + 1) % rules.players, None):
            view = scopa.observe(state, seat)
            sample = scopa.sample_state(view, Random(1))
            assert scopa.observe(sample, seat) == view
            assert scopa.choices(view) == (scopa.choices(state) if seat == state.turn else ())
    assert finished(sample).is_over


def all_that_is_shown(steps, seat):
    view = scopa.observe(steps[-1], seat)
    events = [scopa.events(a, b, seat=seat) for a, b in pairwise([None, *steps])]
    sample = scopa.sample_state(view, Random(1))
    return view, view.key, scopa.to_json(view), render.svg(view), events, sample, bots.beliefs(view)


@settings(max_examples=60)
@given(st.sampled_from(["cut", "optional", "everything"]), st.integers(0, 10**6), st.integers(0, 6))
def test_games_that_differ_only_in_what_a_seat_cannot_see_look_the_same_to_it(name, seed, length):
    """Deal the cards that seat 1 has not seen in another order, and make the same actions."""
    rules, rng = ALL_RULES[name], Random(seed)
    rules = rules.replace(deal=rules.deal.replace(redeal="never"))
    deck = rng.sample(scopa.DECK, 40)
    steps = list(islice(random_steps(scopa.new_round(rules, deck=deck), seed), length + 1))
    unseen = scopa.observe(steps[-1], 1).unseen
    others = iter(rng.sample(list(unseen), len(unseen)))
    twin = [scopa.new_round(rules, deck=[next(others) if c in unseen else c for c in deck])]
    for before, later in pairwise(steps):
        is_choice = later.history == before.history
        twin.append(
            scopa.apply(twin[-1], later.chosen[-1].choice if is_choice else later.history[-1].move)
        )
    assert twin[-1] != steps[-1]
    assert all_that_is_shown(twin, 1) == all_that_is_shown(steps, 1)


def test_a_hand_that_could_have_been_declared_looks_like_one_that_could_not():
    could, could_not = cirulla("2S 2H 2C"), cirulla("2S 6H JC")
    assert (scopa.choices(could), scopa.choices(could_not)) == ((DECLARE,), ())
    assert refusal(could, DECLARE, seat=1) == refusal(could_not, DECLARE, seat=1)
    for seat in (1, 2, None):
        one, other = (scopa.observe(after(state, "2S"), seat) for state in (could, could_not))
        assert one == other
    held = [scopa.sample_state(one, Random(n)).hands[0] for n in range(300)]
    assert any(sum(card.value for card in hand) <= 7 for hand in held)
