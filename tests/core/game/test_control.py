"""Given decks, concessions, undoing, and the past of a view."""

import copy
import pickle
from dataclasses import FrozenInstanceError
from itertools import pairwise
from random import Random

import pytest

import scopa
from scopa import bots, records, variants
from tests.support import after, at, finished, random_steps

SHUFFLED = Random(5).sample(scopa.DECK, 40)


def end_of_round(match):
    return next(step for step in random_steps(match) if step.round.is_over)


@pytest.mark.parametrize("preset", ["scopa", "scopa-partners", "escoba", "cirulla"])
def test_a_match_of_given_decks_saves_and_replays(preset):
    rules = variants.get(preset)
    first = scopa.new_match(rules, dealer=0, deck=SHUFFLED)
    assert first.round == scopa.new_round(rules, dealer=0, deck=SHUFFLED)
    steps = list(random_steps(first))[:37]
    steps += random_steps(scopa.next_round(steps[-1], deck=SHUFFLED[::-1]))
    assert steps[37].round.stock == tuple(SHUFFLED[::-1][3 * rules.players + 4 :])
    loaded = scopa.from_json(scopa.to_json(steps[-1]))
    assert list(scopa.replay(loaded)) == steps
    assert all(scopa.events(before, later, seat=0) for before, later in pairwise(steps[:80]))


def test_a_seed_fixes_the_rounds_after_a_given_deck():
    plain, scripted = scopa.new_match(seed=1), scopa.new_match(seed=1, deck=SHUFFLED)
    seconds = [scopa.next_round(end_of_round(match)).round for match in (plain, scripted)]
    assert seconds[0] == seconds[1]


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (scopa.DECK[1:], "lacks AD"),
        ([*scopa.DECK, "7D"], "7D is named twice"),
        ([*scopa.DECK[:6], *scopa.DECK[36:], *scopa.DECK[6:36]], "calls for a redeal"),
        (7, "deck must be"),
        (set(scopa.DECK), "in dealing order"),
    ],
)
def test_a_bad_deck_is_refused(deck, cause):
    with pytest.raises(scopa.ScopaError, match=cause):
        scopa.new_match(deck=deck)
    with pytest.raises(scopa.ScopaError, match=cause):
        scopa.next_round(end_of_round(scopa.new_match(seed=1)), deck=deck)


@pytest.mark.parametrize("step", [0, 5, 36, 37])
def test_a_concession_ends_the_match_everywhere(step):
    steps = list(random_steps(scopa.new_match(seed=1)))[: step + 1]
    match = scopa.concede(steps[-1], 0)
    view = scopa.observe(match, match.round.turn)
    assert (match.is_over, match.winner, match.totals) == (True, 1, steps[-1].totals)
    assert (view.winner, view.conceded) == (1, 0)
    assert scopa.legal_moves(match) == scopa.legal_moves(view) == ()
    assert scopa.events(steps[-1], match, seat=0) == (
        scopa.Conceded(side=0),
        scopa.MatchWon(side=1),
    )
    assert list(scopa.replay(scopa.from_json(scopa.to_json(match)))) == [*steps, match]
    assert scopa.from_json(scopa.to_json(view)) == view
    assert list(scopa.replay(view))[-2:] == [scopa.observe(steps[-1], view.seat), view]
    assert bots.play_match([bots.get("easy")] * 2, match) == match
    for call in (
        lambda: scopa.apply(match, scopa.Move("7D")),
        lambda: scopa.resolve_move(view, "7D"),
        lambda: scopa.concede(match, 1),
        lambda: scopa.next_round(match),
    ):
        with pytest.raises(scopa.ScopaError, match="the match is over"):
            call()


@pytest.mark.parametrize(
    ("rules", "totals", "side", "winner"),
    [
        (variants.SCOPA, [9, 2, 5], 0, 2),
        (variants.SCOPA, [4, 9, 4], 1, None),
        (variants.SCOPA, [4, 4, 0], 2, None),
        (variants.A_PERDERE, [0, 2, 5], 0, 1),
    ],
)
def test_the_best_placed_other_side_wins_a_concession(rules, totals, side, winner):
    match = scopa.new_match(rules.replace(players=3), totals=totals)
    assert scopa.concede(match, side).winner == winner


@pytest.mark.parametrize(("to", "ending"), [(1, "side 0 to side 1"), (2, "side 0")])
def test_a_concession_may_name_its_winner(to, ending):
    start = scopa.new_match(variants.SCOPA.replace(players=3), totals=[9, 2, 5])
    match = scopa.concede(start, 0, to=to)
    assert scopa.events(start, match, seat=0) == (scopa.Conceded(side=0), scopa.MatchWon(side=to))
    assert list(scopa.replay(match)) == [start, match]
    assert records.write(match).endswith(f"Conceded: {ending}\n")
    (record,) = records.read(records.write(match))
    assert (record.game.conceded, record.game.winner) == (0, to)
    for nobody in (0, 3, -1):
        with pytest.raises(scopa.ScopaError, match=r"itself|from 0 to 2"):
            scopa.concede(start, 0, to=nobody)


def test_each_scopa_is_listed_with_its_card():
    state = after(at(["7D 2D", "KD KH"], "3H 4S"), "7Dx3H+4S")
    sweep = scopa.Captured(seat=0, card=scopa.Card.parse("7D"), cards=scopa.CardSet("3H 4S"))
    for game in (state, scopa.observe(state, 1)):
        assert game.sweeps == scopa.from_json(scopa.to_json(game)).sweeps == (sweep,)
    for seed in range(60):
        end = finished(scopa.new_round(variants.CIRULLA, seed=seed))
        for side, pile in enumerate(end.piles):
            own = [sweep for sweep in end.sweeps if sweep.seat % 2 == side]
            assert len(own) == end.scopas[side]
            assert all(sweep.card in pile or sweep.seat == end.dealer for sweep in own)


@pytest.mark.parametrize("preset", ["scopa", "scopone", "cirulla"])
@pytest.mark.parametrize("seat", [None, 1])
def test_a_view_replays_as_that_seat_saw_it(preset, seat):
    steps = list(random_steps(scopa.new_match(variants.get(preset), seed=4)))[37:74]
    views = [scopa.observe(step, seat) for step in steps]
    for last in (0, 7, 20, 36):
        assert list(scopa.replay(views[last])) == views[: last + 1]


def test_a_views_key_names_what_the_seat_has_seen():
    state = scopa.new_round(variants.SCOPONE, seed=1)
    keys = {scopa.observe(step, seat).key for step in random_steps(state) for seat in (0, 1)}
    assert len(keys) == 2 * 37
    view = scopa.observe(state, 0)
    assert scopa.observe(scopa.sample_state(view, Random(1)), 0).key == view.key
    start = at(["AD 2D KD", "JH QH KH"], "")
    one, other = after(start, "AD", "JH", "2D"), after(start, "2D", "JH", "AD")
    assert one.key == other.key
    assert scopa.observe(one, 1).key != scopa.observe(other, 1).key


def test_undo_goes_back_to_the_seats_last_play():
    steps = list(random_steps(scopa.new_match(seed=1)))
    assert [scopa.undo(steps[n], 0) for n in (1, 2, 4, 37)] == [steps[n] for n in (0, 0, 2, 34)]
    with pytest.raises(scopa.ScopaError, match="nothing to undo"):
        scopa.undo(steps[1], 1)


def test_states_are_whole_frozen_values():
    match = after(scopa.new_match(deck=scopa.DECK), "AD")
    view = scopa.observe(match, 0)
    for value in (match, match.round, view, scopa.sample_state(view, Random(1))):
        assert value == copy.deepcopy(value) == pickle.loads(pickle.dumps(value))
        for name in ("rules", "is_over", "anything"):
            with pytest.raises(FrozenInstanceError):
                setattr(value, name, None)
