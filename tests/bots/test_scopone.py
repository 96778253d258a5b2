"""The count of unpaired ranks, and how `hard` plays Scopone."""

from collections import Counter
from random import Random

import pytest

import scopa
from scopa import bots, variants
from tests.support import after, at, random_steps


def test_the_count_follows_the_sums():
    piles, table = ["KD KH", "KS KC"], "2D 4D 3D 5D 4S 5S"
    state = at(["6H JH QH", "AH AS AC"], table, piles=piles, rest="stock")
    counts, replies = [scopa.unpaired(state)], ["AC", "ASxAH", "AH"]
    for move in ["6Hx2D+4D", "JHx3D+5D", "QHx4S+5S"]:
        state = after(state, move, replies.pop())
        counts.append(scopa.unpaired(state))
    assert counts == [(), (2, 4, 6), (2, 3, 4, 5, 6, 8), (2, 3, 6, 8, 9)]


def test_the_count_is_the_same_from_any_side():
    for match in list(random_steps(scopa.new_match(variants.SCOPONE, seed=1)))[:37]:
        taken = Counter(card.rank for pile in match.round.piles for card in pile)
        odd = tuple(sorted(rank for rank, count in taken.items() if count % 2))
        assert {scopa.unpaired(x) for x in (match, match.round, scopa.observe(match, None))} == {
            odd
        }
    with pytest.raises(scopa.ScopaError, match="RoundState"):
        scopa.unpaired("7D")


def hards_move(state):
    return bots.get("hard")(scopa.observe(state, state.turn), Random(0))


def test_hard_leads_a_rank_of_which_it_holds_the_most():
    for seed in range(40):
        state = scopa.new_round(variants.SCOPONE_SCIENTIFICO, seed=seed)
        held = Counter(card.rank for card in state.hands[0])
        assert held[hards_move(state).card.rank] == max(held.values())


def test_hard_answers_its_partners_lead():
    """Where a rival has swept the lead, and the third hand has that rank and no three alike."""
    answers = []
    for seed in range(300):
        state = scopa.new_round(variants.SCOPONE_SCIENTIFICO, seed=seed)
        lead = hards_move(state)
        state = scopa.apply(state, lead)
        state = scopa.apply(state, hards_move(state))
        held = Counter(card.rank for card in state.hands[2])
        if not state.table and held[lead.card.rank] and max(held.values()) < 3:
            answers.append(hards_move(state).card.rank == lead.card.rank)
    assert len(answers) > 10
    assert all(answers)
