"""Every reason is read back, and checked against the position through the public API alone."""

import json
import pickle
import re
from collections import Counter
from random import Random

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import bots, variants
from tests.support import after, at, finished, random_steps


class Claim:
    """The facts of one reason, and the true state."""

    def __init__(self, state, ranked, facts):
        self.state, self.rules, self.view = state, state.rules, scopa.observe(state, state.turn)
        self.side, self.facts = state.rules.side_of(state.turn), facts
        hints = {str(hint.move): hint for hint in ranked}
        self.hint, self.other = (hints.get(facts.get(name)) for name in ("move", "other"))
        self.ours, self.theirs = (h and scopa.apply(state, h.move) for h in (self.hint, self.other))
        self.gap = self.other and self.hint.margin - self.other.margin
        self.is_first, self.cards = self.hint is ranked[0], scopa.CardSet(facts.get("cards", ""))

    def __getitem__(self, name):
        return self.facts[name]

    def won(self, after):
        return after.piles[self.side] - self.state.piles[self.side]

    def swept(self, after):
        return after.scopas != self.state.scopas

    def points(self, score, name):
        return score.category(name).points

    def repliers(self, after, test):
        """The cards that have such a reply, over many deals of the unseen cards."""
        move, rng, cards = after.history[-1].move, Random(1), set()
        for _ in range(200 if len(self.view.unseen) > 6 else 20):
            world = scopa.apply(scopa.sample_state(self.view, rng), move)
            cards |= {reply.card for reply in scopa.legal_moves(world) if test(world, reply)}
        return cards

    def sweepers(self, after):
        def sweeps(world, reply):
            return (
                reply.captures == world.table and scopa.apply(world, reply).scopas != world.scopas
            )

        return self.repliers(after, sweeps)

    def takers(self, after, cards=scopa.DECK):
        return len(self.repliers(after, lambda _, reply: reply.captures & set(cards)))

    def always_scores(self, after, title):
        """Even if any one rival gets every card that is left."""
        sides = range(self.rules.sides)
        for rival in set(sides) - {self.side}:
            piles = [None if side == rival else after.piles[side] for side in sides]
            if not self.points(scopa.score_piles(piles, rules=self.rules), title)[self.side]:
                return False
        return True

    def bears_on(self, cards, title):
        """Whether having each card ever changes the category's points."""
        rng, open_cards = Random(1), set(cards)
        for _ in range(400):
            piles = [set() for _ in range(self.rules.sides)]
            for card in scopa.DECK:
                rng.choice(piles).add(card)
            for card in list(open_cards):
                rest = [pile - {card} for pile in piles]
                ours, theirs = (
                    scopa.score_piles(
                        [p | {card} if s == owner else p for s, p in enumerate(rest)],
                        rules=self.rules,
                    )
                    for owner in (0, 1)
                )
                if self.points(ours, title) != self.points(theirs, title):
                    open_cards.remove(card)
            if not open_cards:
                return bool(cards)
        return False


def leaves_sweep(c):
    sweepers = c.sweepers(c.ours) - ({scopa.Card.parse("7H")} if c.rules.declarations else set())
    plain_total = sum(card.value for card in c.ours.table)
    with_matta = (
        c.rules.declarations and "7H" in c.view.unseen | c.ours.table | c.state.hands[c.ours.turn]
    )
    return with_matta or (c["total"], c["count"]) == (plain_total, len(sweepers))


def prepares(c):
    kept = scopa.Card.parse(c["kept"])
    is_held = kept in c.view.hand - {c.hint.move.card}
    return is_held and (c.ours.wild or c.cards in scopa.captures(kept, c.ours.table, c.rules))


CHECKS = {
    "only-move": lambda c: len(scopa.legal_moves(c.state)) == 1,
    "sweeps": lambda c: c.swept(c.ours),
    "no-sweep": lambda c: not c.sweepers(c.ours),
    "offers-sweep": leaves_sweep,
    "secures": lambda c: (
        [c.always_scores(state, c["category"]) for state in (c.ours, c.theirs, c.state)]
        == [True, False, False]
    ),
    "captures": lambda c: c.won(c.ours) and not c.won(c.theirs),
    "wins-more": lambda c: (
        len(c.won(c.ours)) == c["count"] > c["other_count"] == len(c.won(c.theirs))
    ),
    "wins-cards": lambda c: c.cards <= c.won(c.ours) and c.bears_on(c.cards, c["category"]),
    "lays": lambda c: c.cards <= c.view.hand and c.bears_on(c.cards, c["category"]),
    "exposes": lambda c: c.takers(c.ours, c.cards) == c["count"],
    "offers-captures": lambda c: (
        c.takers(c.ours) == c["count"] > c["other_count"] == c.takers(c.theirs)
    ),
    "prepares": prepares,
    "last-capture": lambda c: not c.view.stock_size,
    "category-solved": lambda c: c.hint.exact and c.is_first,
    "category-gap": lambda c: c.is_first and c["gap"] >= 0.1,
    "margin-gap": lambda c: c.is_first and c["gap"] == pytest.approx(c.gap),
    "equal": lambda c: abs(c.gap) < 0.1,
    "equal-solved": lambda c: c.hint.exact and c.gap == 0,
    "too-close": lambda c: c.gap <= c.other.gap_error,
    "not-judged": lambda c: True,  # It claims nothing.
}
GAMES = {
    "scopa": (variants.SCOPA, "expert"),
    "scopa-master": (variants.SCOPA, "master"),
    "three": (variants.SCOPA.replace(players=3), "expert"),
    "scopone-master": (variants.SCOPONE, "master"),
    "escoba": (variants.ESCOBA, "expert"),
    "a-perdere": (variants.A_PERDERE, "expert"),
    "cirulla": (variants.CIRULLA, "expert"),
    "frac": (SCOPA_FRAC, "expert"),
}


def check(state, level, **budget):
    """Check every reason in a position, and give the kinds that were met."""
    ranked, met = bots.hints(scopa.observe(state, state.turn), level=level, **budget), []
    for hint in ranked:
        given = json.loads(hint.to_json())["reasons"]
        assert tuple(reason["text"] for reason in given) == hint.reasons != ()
        for reason in given:
            assert CHECKS[reason["kind"]](Claim(state, ranked, reason["facts"])), (reason, state)
            assert not any(
                map(str.isdigit, re.findall(r"\S(?=de\b|co\b|sp\b|ba\b)", reason["text"]))
            )
            met.append(reason["kind"])
        if scopa.apply(state, hint.move).scopas != state.scopas:
            assert given[0 if len(ranked) > 1 else 1]["facts"] == {"move": str(hint.move)}
    return met


@pytest.mark.parametrize(("rules", "level"), GAMES.values(), ids=GAMES)
def test_every_reason_is_true(rules, level):
    met = Counter()
    for state in list(random_steps(scopa.new_round(rules, seed=4)))[2:-1:3]:
        met.update(check(state, level, effort=0.15 if level == "expert" else 0.2))
    assert len(met) >= 6


def reasons(state, **options):
    ranked = bots.hints(scopa.observe(state, state.turn), **{"level": "expert", **options})
    return {str(hint.move): " ".join(hint.reasons) for hint in ranked}


def test_a_table_that_can_be_swept_is_pointed_out():
    state = at(["2H JS", "KC KH"], "5C", rest="stock", piles=["AD AH", "JD JH"])
    said = reasons(state)
    assert (
        "The two of cups leaves a total of 7, and 4 cards that sweep it are still out."
        in said["2H"]
    )
    assert "The knave of swords leaves the next player no sweep" in said["JS"]


def test_the_sixth_coin_secures_the_coins():
    state = at(
        ["4H KS", "2C 3C"], "4D 4S QH", rest="stock", piles=["AD 2D 3D 5D 6D 6H", "JD QD KD KH"]
    )
    assert "Taking the four of coins with the four of cups secures Coins" in reasons(state)["4Hx4D"]


def test_taking_the_lead_in_coins_does_not_secure_them():
    piles = ["AD 2D 3D 6H", "JD QD KD KH"]
    said = reasons(at(["4H KS", "2C 3C"], "4D 4S QH", rest="stock", piles=piles))["4Hx4D"]
    assert "puts the four of coins in the pile, toward Coins." in said
    assert "secures" not in said


def test_the_last_capture_is_pointed_out():
    state = list(random_steps(scopa.new_round(seed=15)))[32]
    assert (str(state.hands[0]), str(state.table)) == ("4D QS", "2H 3H 7S")
    said = reasons(state)
    for move in ("QSx2H+7S", "4D"):
        assert "The knight of swords keeps the last capture more often than the four" in said[move]
    assert finished(after(state, "QSx2H+7S")).last_capturer == 0


def test_reasons_are_in_the_players_language():
    with scopa.language("it"):
        said = reasons(at(["7H KS", "2C 3C"], "7D", rest="stock"), effort=0.1)
    assert "Settebello" in said["7Hx7D"]
    assert not {"The", "the", "and"} & set(" ".join(said.values()).split())


def test_reasons_are_worded_when_they_are_read():
    view = scopa.observe(at(["7H KS", "2C 3C"], "7D", rest="stock"), 0)
    hint = pickle.loads(pickle.dumps(bots.hints(view, level="expert", effort=0.1)[0]))
    assert hint.explain().splitlines() == list(hint.reasons)
    assert hint.reasons[0] == "The seven of cups clears the table, for 1 scopa."
    with scopa.language("it"):
        assert hint.explain().splitlines() == list(
            bots.hints(view, level="expert", effort=0.1)[0].reasons
        )
        assert hint.explain().startswith("Il sette di coppe ")
        first = json.loads(hint.to_json())["reasons"][0]
    assert (first["kind"], first["facts"]) == ("sweeps", {"move": "7Hx7D"})
    assert first["text"].startswith("Il sette di coppe ")


def test_two_moves_that_hardly_differ_are_called_about_equal():
    said = reasons(at(["KH KS", "2C 3C"], "5C 6S", rest="stock"))
    assert set(said.values()) == {"The king of cups and the king of swords are about equal."}
