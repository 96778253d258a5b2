"""Certain points, and matches that end early."""

from dataclasses import dataclass

import pytest

import scopa
from scopa import parts, records, render, variants
from tests.choices import CLAIM
from tests.support import random_steps

UNLUCKY = variants.SCOPA.with_scoring(parts.Bonus("bad luck", "KS", points=-2))
THREE = variants.SCOPA.replace(players=3).with_end(claim=True)


def with_the_penalty_still_out():
    match = scopa.new_match(UNLUCKY.with_end(claim=True), seed=26, totals=[10, 10])
    for _ in range(35):
        match = scopa.apply(match, scopa.legal_moves(match)[0])
    return match


def test_a_claim_cannot_win_a_match_that_must_be_lost():
    match = with_the_penalty_still_out()
    (last,) = scopa.legal_moves(match)
    assert (match.round.turn, scopa.apply(match, last).winner) == (1, 0)
    assert scopa.apply(match, CLAIM).winner == 0


@dataclass(frozen=True)
class Awkward(parts.ScoringRule):
    kind: str
    name = "awkward"

    def score(self, piles, scopas, facts):
        assert not any(pile & facts.table for pile in piles)
        assert (facts.piles, facts.scopas) == (piles, scopas)
        return [self._points(side, pile, scopas, facts) for side, pile in enumerate(piles)]

    def _points(self, side, pile, scopas, facts):
        return {
            "even pile": len(pile) % 2 == 0,
            "lone king": -(len(pile.of_rank(10)) == 1),
            "split pair": -(("KS" in pile) != ("AD" in pile)),
            "most scopas": scopas[side] == max(scopas),
            "at the end": -(facts.plays_left == 0 and "KS" in pile),
        }[self.kind] + 0


KINDS = ["even pile", "lone king", "split pair", "most scopas", "at the end"]


@pytest.mark.parametrize(
    "rules",
    [
        UNLUCKY,
        UNLUCKY.replace(players=3),
        *(scopa.Rules(scoring=[Awkward(kind)]) for kind in KINDS),
    ],
)
def test_certain_points_allow_for_penalties_and_users_parts(rules):
    for seed in range(4):
        steps = list(random_steps(scopa.new_round(rules, seed=seed), seed))
        final = scopa.score_round(steps[-1]).points
        assert scopa.certain_points(steps[-1]) == final
        for state in steps[::2]:
            assert all(a <= b for a, b in zip(scopa.certain_points(state), final, strict=True))


ENDINGS = {"concession": lambda m: scopa.concede(m, 0), "claim": lambda m: scopa.apply(m, CLAIM)}
each_ending = pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)


@each_ending
def test_nobody_wins_among_level_rivals(end):
    start = scopa.new_match(THREE, seed=1, totals=[2, 5, 5])
    match = end(start)
    view = scopa.observe(match, 0)
    assert (match.is_over, match.winner, match.conceded, view.winner) == (True, None, 0, None)
    assert scopa.events(start, match, seat=0)[-1] == scopa.Conceded(side=0)
    assert list(scopa.replay(match)) == [start, match]
    for game in (match, view):
        assert scopa.legal_moves(game) == scopa.choices(game) == ()
        assert scopa.from_json(scopa.to_json(game)) == game
    with pytest.raises(scopa.IllegalMoveError, match="the match is over"):
        scopa.apply(match, scopa.legal_moves(start)[0])
    (record,) = records.read(records.write(match))
    assert (record.game.is_over, record.game.winner) == (True, None)
    assert end(scopa.new_match(THREE, totals=[9, 5, 6])).winner == 2


@pytest.mark.parametrize(
    ("ended", "winner"),
    [
        (scopa.concede(scopa.new_match(THREE, seed=1), 0), 1),
        (scopa.apply(scopa.new_match(THREE, seed=1), CLAIM), 1),
        (scopa.apply(with_the_penalty_still_out(), CLAIM), 1),
    ],
)
def test_stored_games_keep_the_winner_that_they_have(ended, winner):
    assert ended.winner != winner
    is_true_claim = ended.claimed == winner
    for game in (ended, scopa.observe(ended, 0)):
        stored = scopa.to_dict(game)
        stored["data"] |= {"winner": winner, "conceded": None if is_true_claim else 0}
        loaded = scopa.from_dict(stored)
        assert loaded.winner == scopa.from_json(scopa.to_json(loaded)).winner == winner
    *plays, last = records.write(ended).splitlines()
    assert next(records.read("\n".join([*plays, last]))).game.winner == ended.winner
    stored = "\n".join(plays if ended.claimed is not None else [*plays, "Conceded: side 0"])
    (record,) = records.read(stored)
    assert (record.game.winner, records.write(record.game).strip()) == (winner, stored)


def test_a_seat_is_not_taken_for_a_side():
    match = scopa.new_match(variants.SCOPONE)
    for call in (
        lambda: scopa.concede(match, 3),
        lambda: scopa.concede(match, 0, to=3),
        lambda: match.rules.margin([1, 2], 3),
    ):
        with pytest.raises(scopa.ScopaError, match=r"3 is a seat: rules\.side_of\(3\)"):
            call()


def test_a_match_that_goes_on_from_a_record_is_shuffled_afresh():
    steps = random_steps(scopa.new_match(seed=1))
    text = records.write(next(match for match in steps if match.round.is_over))
    first, second = (scopa.next_round(next(records.read(text)).game) for _ in range(2))
    assert first.round.stock != second.round.stock


def test_a_list_of_the_wrong_length_is_told_whether_it_is_by_seat_or_by_side():
    rules = variants.SCOPONE
    score = scopa.score_piles(["7D", None], rules=rules)
    for each, call in [
        ("side", lambda: scopa.new_match(rules, totals=[0, 0, 0, 0])),
        ("side", lambda: score.explain(list("ABCD"))),
        ("seat", lambda: render.text(score, names=["Us", "Them"])),
        ("seat", lambda: scopa.position(rules, hands=["AD", "2D"], table="")),
    ]:
        with pytest.raises(scopa.ScopaError, match=f"one for each {each}"):
            call()
