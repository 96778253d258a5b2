"""Every reason is read back, and checked against the position through the public API alone."""

import json
import pickle
import re
from collections import Counter
from math import comb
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
        self.best, self.worst, self.card = ranked[0], ranked[-1], self.hint and self.hint.move.card
        self.laid = self.ours and self.card in self.ours.table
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
        return self.repliers(after, lambda _, reply: reply.captures & set(cards))

    def ranks_that_take(self):
        return {card.rank for card in self.takers(self.ours)}

    def after_best(self):
        return scopa.apply(self.state, self.best.move)

    def changed(self, *, to_unpaired):
        before, after = (set(scopa.unpaired(state)) for state in (self.state, self.ours))
        return sorted(after - before if to_unpaired else before - after)

    @property
    def deals(self):
        return self.state.turn % 2 == self.state.dealer % 2

    def anchors(self):
        kept, out = self.ours.hands[self.state.turn], self.view.unseen
        return {c for c in self.ours.table if kept.of_rank(c.rank) and not out.of_rank(c.rank)}

    def partner_laid(self, rank):
        partners = [p.move for p in self.state.history if p.seat == (self.state.turn + 2) % 4]
        return any(move.card.rank == rank and not move.captures for move in partners)

    def holds(self):
        return self.laid and len(self.view.hand.of_rank(self.card.rank)) == self["held"]

    def table_total(self):
        return sum(card.value for card in self.ours.table)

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


def lead(c):
    out, size = c.view.unseen, len(c.state.hands[c.ours.turn]) or 3
    chance = 1 - comb(len(out - out.of_rank(c.card.rank)), size) / comb(len(out), size)
    return not c.state.table and c.holds() and c["chance"] == pytest.approx(chance)


def counts(c):
    return (len(c.won(c.ours)), len(c.won(c.theirs))) == (c["count"], c["other_count"])


def unpairs(c):
    return c["ranks"] == c.changed(to_unpaired=True) != []


def pairs(c):
    return c["ranks"] == c.changed(to_unpaired=False) != []


def is_worse(c):
    return not c.is_first and c.other is c.best and c.gap < 0


CHECKS = {
    "only-move": lambda c: len(scopa.legal_moves(c.state)) == 1,
    "sweeps": lambda c: c.swept(c.ours),
    "misses-sweep": lambda c: not c.swept(c.ours),
    "no-sweep": lambda c: not c.sweepers(c.ours),
    "offers-sweep": leaves_sweep,
    "gives-sweep": lambda c: c.sweepers(c.ours) & set(c.state.hands[c.ours.turn]),
    "fewer-sweeps": lambda c: len(c.sweepers(c.ours)) < len(c.sweepers(c.theirs)),
    "eleven": lambda c: c.table_total() == c["total"] > 10 and not c.sweepers(c.ours),
    "counted": lambda c: c.table_total() == c["total"] and not c.view.unseen.of_rank(c["total"]),
    "safe-lead": lead,
    "risky-lead": lead,
    "secures": lambda c: (
        c.always_scores(c.ours, c["category"]) and not c.always_scores(c.state, c["category"])
    ),
    "fails-to-secure": lambda c: not c.always_scores(c.ours, c["category"]),
    **dict.fromkeys(["captures", "takes-nothing", "wins-more", "wins-fewer"], counts),
    "wins-cards": lambda c: c.cards <= c.won(c.ours) and c.bears_on(c.cards, c["category"]),
    "banks": lambda c: c.card in c.won(c.ours) and c.bears_on({c.card}, c["category"]),
    "misses-cards": lambda c: not c.cards & c.won(c.ours) and c.bears_on(c.cards, c["category"]),
    "keeps": lambda c: scopa.Card.parse(c["kept"]) in c.view.hand - {c.card},
    "lays": lambda c: c.laid and c.bears_on({c.card}, c["category"]),
    "lays-prize": lambda c: c.laid and str(c.card) == "7D",
    "exposes": lambda c: len(c.takers(c.ours, c.cards)) > len(c.takers(c.theirs, c.cards)),
    "shields": lambda c: len(c.takers(c.ours, c.cards)) < len(c.takers(c.theirs, c.cards)),
    "opens": lambda c: set(c["takers"]) <= c.ranks_that_take(),
    "shuts-out": lambda c: not set(c["takers"]) & c.ranks_that_take(),
    "prepares": prepares,
    "prepares-less": lambda c: c.theirs.hands[c.state.turn],
    "last-capture": lambda c: not c.view.stock_size,
    "loses-last-capture": lambda c: not c.view.stock_size,
    "unpairs": lambda c: unpairs(c) and not c.deals and c.is_first,
    "unpairs-for-rivals": lambda c: unpairs(c) and c.deals and not c.is_first,
    "pairs-again": lambda c: pairs(c) and c.deals and c.is_first,
    "pairs-for-rivals": lambda c: pairs(c) and not c.deals and not c.is_first,
    "unpairs-less": lambda c: len(scopa.unpaired(c.ours)) < len(scopa.unpaired(c.theirs)),
    "pairs-less": lambda c: len(scopa.unpaired(c.ours)) > len(scopa.unpaired(c.theirs)),
    "keeps-paired": lambda c: c.deals and scopa.unpaired(c.ours) == scopa.unpaired(c.state),
    "keeps-unpaired": lambda c: not c.deals and scopa.unpaired(c.ours) == scopa.unpaired(c.state),
    "whirlwind": lambda c: c.is_first and not c.takers(c.ours),
    "no-whirlwind": lambda c: c.takers(c.ours) and not c.takers(c.after_best()),
    "anchor": lambda c: c.is_first and set(c.cards) <= c.anchors(),
    "no-anchor": lambda c: not c.anchors(),
    "safe-card": lambda c: (
        c.laid and not (c.view.unseen | c.view.hand - {c.card}).of_rank(c.card.rank)
    ),
    "unsafe-card": lambda c: c.laid and c.view.unseen.of_rank(c.card.rank),
    "answers": lambda c: c.laid and c.card.rank == c["rank"] and c.partner_laid(c["rank"]),
    "no-answer": lambda c: c.card.rank != c["rank"] and c.partner_laid(c["rank"]),
    "long-rank": lambda c: c.holds() and c["held"] > 1,
    "short-rank": lambda c: c.holds(),
    "seven-by-sum": lambda c: c.won(c.ours).of_rank(7) and len(c.hint.move.captures) > 1,
    "no-seven-by-sum": lambda c: not c.won(c.ours).of_rank(7) and not c.deals,
    "seven-waits": lambda c: c.deals and c.ours.hands[c.state.turn].of_rank(7),
    "seven-laid": lambda c: c.deals and c.laid and c.card.rank == 7,
    "category-solved": lambda c: c.hint.exact and c.is_first,
    "category-lost": lambda c: c.hint.exact and is_worse(c),
    "category-gap": lambda c: c.is_first and c["gap"] >= 0.1,
    "category-loss": lambda c: is_worse(c) and c["gap"] >= 0.1,
    "margin-gap": lambda c: c.is_first and c["gap"] == pytest.approx(c.gap),
    "margin-loss": lambda c: is_worse(c) and c["gap"] == pytest.approx(-c.gap),
    "same": lambda c: abs(c.gap) < 0.1 and c.card.rank == c.other.move.card.rank,
    "all-equal": lambda c: c.hint.margin - c.worst.margin < 0.1,
    "equal": lambda c: abs(c.gap) < 0.1,
    "equal-solved": lambda c: c.hint.exact and c.gap == 0,
    "too-close": lambda c: c.gap <= c.other.gap_error,
    "may-be-level": is_worse,
    "not-judged": lambda c: c.is_first,
}
MAXIMS = {"unpairs", "unpairs-for-rivals", "pairs-again", "keeps-paired", "whirlwind", "anchor"}
MAXIMS |= {"safe-card", "answers", "long-rank", "seven-by-sum", "seven-waits", "counted", "eleven"}
GAMES = {
    "scopa": (variants.SCOPA, "expert"),
    "scopa-master": (variants.SCOPA, "master"),
    "three": (variants.SCOPA.replace(players=3), "expert"),
    "scopone-master": (variants.SCOPONE, "master"),
    "scientifico": (variants.SCOPONE_SCIENTIFICO, "expert"),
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
        assert len(given) <= 3
        assert hint is ranked[0] or not set(hint.reasons) & set(ranked[0].reasons)
        for reason in given:
            assert reason["facts"]["move"] == str(hint.move)
            assert CHECKS[reason["kind"]](Claim(state, ranked, reason["facts"])), (reason, state)
            assert not any(
                map(str.isdigit, re.findall(r"\S(?=de\b|co\b|sp\b|ba\b)", reason["text"]))
            )
            met.append(reason["kind"])
        if scopa.apply(state, hint.move).scopas != state.scopas:
            assert given[0]["facts"] == {"move": str(hint.move)}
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
    assert "The knave of swords leaves 13 on the table, and no card can sweep more" in said["JS"]


def test_the_sixth_coin_secures_the_coins():
    state = at(
        ["4H KS", "2C 3C"], "4D 4S QH", rest="stock", piles=["AD 2D 3D 5D 6D 6H", "JD QD KD KH"]
    )
    assert "The four of cups secures Coins." in reasons(state)["4Hx4D"]


def test_taking_the_lead_in_coins_does_not_secure_them():
    piles = ["AD 2D 3D 6H", "JD QD KD KH"]
    said = reasons(at(["4H KS", "2C 3C"], "4D 4S QH", rest="stock", piles=piles))["4Hx4D"]
    assert "takes the four of coins, toward Coins." in said
    assert "secures" not in said


def test_the_last_capture_is_pointed_out():
    state = list(random_steps(scopa.new_round(seed=15)))[32]
    assert (str(state.hands[0]), str(state.table)) == ("4D QS", "2H 3H 7S")
    said = reasons(state)
    assert (
        "The knight of swords keeps the last capture more often than the four" in said["QSx2H+7S"]
    )
    assert "The four of coins gives up the last capture" in said["4D"]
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
    assert set(said.values()) == {
        "The king of cups is about as good as any other move.",
        "The king of swords comes to the same as the king of cups.",
    }


def test_the_best_move_is_held_against_the_best_different_idea():
    said = reasons(scopa.new_round(variants.SCOPONE, seed=9), level="master")
    assert "secures Settebello" in next(iter(said.values()))
    assert "about as good" not in next(iter(said.values()))


@pytest.mark.parametrize("level", ["expert", "master"])
def test_the_published_case_is_told_as_unpairing(level):
    hands = ["AH 2D 3H 4S 5C 6D 7H JS KC", "QD 2H 3S 4C 5D 6H 7C JC KD"]
    hands += ["QC AS 2S 3C 4D 5H 6S JD KS", "AD AC 2C 3D 4H 5S 6C 7D QS"]
    state = scopa.position(variants.SCOPONE, hands=hands, table="7S JH QH KH")
    move, said = next(iter(reasons(after(state, "AH", "QDxQH"), level=level).items()))
    assert move == "QCxAH+JH"
    assert "The knight of batons unpairs 1, 8 and 9, against the dealer's side." in said


def test_a_lead_on_the_empty_table_comes_with_its_chance_of_a_sweep():
    state = scopa.new_round(variants.SCOPONE_SCIENTIFICO, seed=1)
    ranked = bots.hints(scopa.observe(state, 0), level="master")
    given = [each for hint in ranked for each in json.loads(hint.to_json())["reasons"]]
    chances = {
        each["facts"]["held"]: each["facts"]["chance"] for each in given if "lead" in each["kind"]
    }
    assert chances == pytest.approx({1: 146 / 203, 2: 49 / 87, 3: 1 / 3})


@pytest.mark.parametrize("hand", ["7D KS", "7D 7H", "7D"])
def test_laying_down_the_settebello_is_always_mentioned(hand):
    rival = " ".join(["2C", "3C"][: len(hand.split())])
    said = reasons(at([hand, rival], "QH QS", rest="stock" if " " in hand else "piles"), effort=0.1)
    assert said["7D"].startswith(
        "The seven of coins is left on the table, with Settebello at stake"
    )


def test_every_maxim_of_scopone_is_met_and_is_true():
    met = set()
    for seed in range(6):
        start = scopa.new_round(variants.SCOPONE, seed=seed)
        for state in list(scopa.replay(bots.play_round(["hard"] * 4, start, Random(0))))[:26]:
            ranked = bots.hints(scopa.observe(state, state.turn), level="master", effort=0.05)
            for each in (r for hint in ranked for r in json.loads(hint.to_json())["reasons"]):
                if each["kind"] in MAXIMS:
                    assert CHECKS[each["kind"]](Claim(state, ranked, each["facts"])), (each, state)
                    met.add(each["kind"])
    assert met == MAXIMS
