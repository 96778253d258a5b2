"""Every reason is read back, and checked against the position through the public API alone."""

import re
from collections import Counter
from random import Random

import pytest

import scopa
from examples.scopa_frac import SCOPA_FRAC
from scopa import bots, variants
from scopa._cards import move_text, the_cards
from tests.support import after, at, finished, random_steps


class Claim:
    """A hint, the one that it is compared with, and the true state."""

    def __init__(self, state, ranked, hint):
        self.state, self.rules, self.view = state, state.rules, scopa.observe(state, state.turn)
        self.side, self.hint = state.rules.side_of(state.turn), hint
        self.is_first = hint is ranked[0]
        self.other = ranked[min(1, len(ranked) - 1)] if self.is_first else ranked[0]
        self.ours, self.theirs = (scopa.apply(state, h.move) for h in (hint, self.other))

    def won(self, after):
        return after.piles[self.side] - self.state.piles[self.side]

    def swept(self, after):
        return after.scopas != self.state.scopas

    def named(self, text):
        return {card for card in scopa.DECK if the_cards([card], self.rules.style) in text}

    def points(self, score, title):
        return next(line.category.points for line in score.lines() if line.title == title)

    def sweepers(self, after):
        """The cards that do sweep, over many deals of the unseen cards."""
        move, rng, cards = after.history[-1].move, Random(1), set()
        for _ in range(200 if len(self.view.unseen) > 6 else 20):
            world = scopa.apply(scopa.sample_state(self.view, rng), move)
            for reply in scopa.legal_moves(world):
                if (
                    reply.captures == world.table
                    and scopa.apply(world, reply).scopas != world.scopas
                ):
                    cards.add(reply.card)
        return cards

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

    def ranks(self, word):
        return self.is_first == (word == "better")


def leaves_sweep(c, total, n):
    sweepers = c.sweepers(c.ours) - ({scopa.Card.parse("7H")} if c.rules.declarations else set())
    plain_total = sum(card.value for card in c.ours.table)
    with_matta = (
        c.rules.declarations and "7H" in c.view.unseen | c.ours.table | c.state.hands[c.ours.turn]
    )
    return with_matta or (int(total), int(n)) == (plain_total, len(sweepers))


CHECKS = {
    r"It is the only legal move": lambda c: len(scopa.legal_moves(c.state)) == 1,
    r"It clears the table, for 1 \w+": lambda c: c.swept(c.ours) and not c.swept(c.theirs),
    r"It passes up 1 \w+, which MOVE makes": lambda c: c.swept(c.theirs) and not c.swept(c.ours),
    r"It leaves the next player no sweep, unlike MOVE": lambda c: (
        c.sweepers(c.theirs) and not c.sweepers(c.ours)
    ),
    r"It leaves a total of (\d+), and (\d+) cards? that sweeps? it \w+ still out": leaves_sweep,
    r"It secures (.+)": lambda c, title: (
        c.always_scores(c.ours, title) and not c.always_scores(c.state, title)
    ),
    r"MOVE secures (.+), and this does not": lambda c, title: (
        c.always_scores(c.theirs, title) and not c.always_scores(c.ours, title)
    ),
    r"It wins (\d+|no) cards?, and MOVE wins (\d+)": lambda c, ours, theirs: (
        (int(ours.replace("no", "0")), int(theirs)) == (len(c.won(c.ours)), len(c.won(c.theirs)))
    ),
    r"It wins (the .+), toward (.+)": lambda c, cards, title: (
        c.named(cards) <= c.won(c.ours) - c.won(c.theirs) and c.bears_on(c.named(cards), title)
    ),
    r"MOVE wins (the .+), toward (.+), and this does not": lambda c, cards, title: (
        c.named(cards) <= c.won(c.theirs) - c.won(c.ours) and c.bears_on(c.named(cards), title)
    ),
    r"It keeps back (the .+), which counts for (.+)": lambda c, card, title: (
        c.named(card) == {c.other.move.card} != {c.hint.move.card}
        and c.bears_on(c.named(card), title)
    ),
    r"It lays down (the .+), which counts for (.+)": lambda c, card, title: (
        c.named(card) == {c.hint.move.card}
        and not c.hint.move.captures
        and c.bears_on(c.named(card), title)
    ),
    r"On .+, it is about \d+\.\d points (better|worse) than MOVE": lambda c, word: c.ranks(word),
    r"With best play, it does (better|worse) than MOVE on .+": lambda c, word: (
        c.hint.exact and c.ranks(word)
    ),
    r"With best play, it ends the round on the same margin as MOVE": lambda c: (
        c.hint.exact and c.hint.margin == c.other.margin
    ),
    r"In points, it is too close to MOVE to call": lambda c: (
        abs(c.hint.margin - c.other.margin)
        <= max(0.05, 2 * c.hint.gap_error, 2 * c.other.gap_error)
    ),
    r"In all, it is about (\S+) points (better|worse) than MOVE": lambda c, points, word: (
        c.ranks(word) and abs(float(points) - abs(c.hint.margin - c.other.margin)) <= 0.051
    ),
    r"It is likelier than MOVE to (keep|give up) the last capture": lambda c, _: (
        not c.view.stock_size
    ),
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
    """Check every reason in a position, and give the patterns that were met."""
    ranked, met = bots.hints(scopa.observe(state, state.turn), level=level, **budget), []
    for hint in ranked:
        claim = Claim(state, ranked, hint)
        assert hint.reasons
        for reason in hint.reasons:
            other = re.escape(move_text(claim.other.move, state.rules.style))
            found = {p: re.fullmatch(p.replace("MOVE", other) + r"\.", reason) for p in CHECKS}
            (pattern,) = [pattern for pattern in found if found[pattern]]
            assert CHECKS[pattern](claim, *found[pattern].groups()), (reason, hint.move, state)
            met.append(pattern)
    return met


@pytest.mark.parametrize(("rules", "level"), GAMES.values(), ids=GAMES)
def test_every_reason_is_true(rules, level):
    met = Counter()
    for state in list(random_steps(scopa.new_round(rules, seed=4)))[2:-1:3]:
        met.update(check(state, level, iterations=150, effort=0.2))
    assert len(met) >= 6


def reasons(state, **options):
    ranked = bots.hints(scopa.observe(state, state.turn), **options)
    return {str(hint.move): " ".join(hint.reasons) for hint in ranked}


def test_a_table_that_can_be_swept_is_pointed_out():
    state = at(["2H JS", "KC KH"], "5C", rest="stock", piles=["AD AH", "JD JH"])
    said = reasons(state)
    assert "It leaves a total of 7, and 4 cards that sweep it are still out." in said["2H"]
    assert "It leaves the next player no sweep" in said["JS"]


def test_the_sixth_coin_secures_the_coins():
    state = at(
        ["4H KS", "2C 3C"], "4D 4S QH", rest="stock", piles=["AD 2D 3D 5D 6D 6H", "JD QD KD KH"]
    )
    assert "It secures Coins." in reasons(state)["4Hx4D"]


def test_taking_the_lead_in_coins_does_not_secure_them():
    piles = ["AD 2D 3D 6H", "JD QD KD KH"]
    said = reasons(at(["4H KS", "2C 3C"], "4D 4S QH", rest="stock", piles=piles))["4Hx4D"]
    assert "It wins the four of coins, toward Coins." in said
    assert "secures" not in said


def test_the_last_capture_is_pointed_out():
    state = list(random_steps(scopa.new_round(seed=15)))[32]
    assert (str(state.hands[0]), str(state.table)) == ("4D QS", "2H 3H 7S")
    said = reasons(state)
    assert "to keep the last capture" in said["QSx2H+7S"]
    assert "to give up the last capture" in said["4D"]
    assert finished(after(state, "QSx2H+7S")).last_capturer == 0


def test_reasons_are_in_the_players_language():
    with scopa.language("it"):
        said = reasons(at(["7H KS", "2C 3C"], "7D", rest="stock"), iterations=100)
    assert "Settebello" in said["7Hx7D"]
    assert not {"It", "the", "and"} & set(" ".join(said.values()).split())
