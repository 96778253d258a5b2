"""Rules whose parts ask for facts, for the bots to cope with."""

from dataclasses import dataclass
from itertools import pairwise

import scopa
from scopa import parts, variants


@dataclass(frozen=True)
class Picchiata(parts.ScoringRule):
    name = "picchiata"

    def score(self, piles, scopas, facts):
        points = [0] * len(piles)
        for laid, reply in pairwise(facts.history):
            if not laid.move.captures and reply.move.captures == {laid.move.card}:
                points[facts.rules.side_of(reply.seat)] += 1
        return points


@dataclass(frozen=True)
class WeightedSweeps(parts.ScoringRule):
    name = "scopas"

    def score(self, piles, scopas, facts):
        points = [0] * len(piles)
        for sweep in facts.sweeps:
            points[facts.rules.side_of(sweep.seat)] += 1 + len(sweep.cards)
        return points


@dataclass(frozen=True)
class LeadersAce(parts.CaptureRule):
    def captures(self, card, table, facts):
        assert len(facts.history) == facts.plays_made
        return parts.Capture(ace="sweeps" if facts.history else "plain").captures(card, table)


@dataclass(frozen=True)
class TwoRounds(parts.EndRule):
    def winner(self, totals, facts):
        alone = totals.count(max(totals)) == 1
        return totals.index(max(totals)) if len(facts.scores) >= 2 and alone else None


@dataclass(frozen=True)
class KingBreaksTies(parts.EndRule):
    def winner(self, totals, facts):
        if max(totals) < 11:
            return None
        if totals.count(max(totals)) == 1:
            return totals.index(max(totals))
        return next(s for s, pile in enumerate(facts.piles) if scopa.Card.parse("KD") in pile)


WITH_FACTS = {
    "picchiata": variants.SCOPA.with_scoring(Picchiata()),
    "only-picchiata": variants.SCOPA.replace(scoring=[Picchiata()]),
    "weighted": variants.SCOPA.with_scoring(WeightedSweeps()),
    "leaders-ace": variants.SCOPA.replace(capture=LeadersAce()),
    "two-rounds": variants.SCOPA.replace(end=TwoRounds()),
    "king-breaks-ties": variants.SCOPA.replace(end=KingBreaksTies()),
}


def dealt(rules, hands, table):
    """A fresh two-player round that starts with these cards."""
    first, second = (list(scopa.CardSet(hand)) for hand in hands)
    top = [card for pair in zip(first, second, strict=True) for card in pair]
    top += scopa.CardSet(table)
    return scopa.new_round(rules, deck=[*top, *(card for card in scopa.DECK if card not in top)])
