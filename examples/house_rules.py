"""House rules written as parts: some that see the game through `facts`, some deals, and a call."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations

import scopa
from scopa import Card, CardSet, Facts, Rules, parts, variants


# --8<-- [start:leaders_ace]
@dataclass(frozen=True)
class LeadersAce(parts.CaptureRule):
    """An ace takes the whole of a table that holds no ace, except on the round's first play."""

    def captures(self, card: Card, table: Sequence[Card], facts: Facts) -> Iterable[CardSet]:
        usual = parts.Capture(ace="sweeps" if facts.plays_made else "plain")
        return usual.captures(card, table)


LEADERS_ACE = variants.ASSO_PIGLIA_TUTTO.replace(capture=LeadersAce())
# --8<-- [end:leaders_ace]


# --8<-- [start:picchiata]
@dataclass(frozen=True)
class Picchiata(parts.ScoringRule):
    """Taking just the card that the previous player laid down scores one point."""

    name = "picchiata"

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int], facts: Facts) -> list[int]:
        points = [0] * len(piles)
        for laid, reply in pairwise(facts.history):
            if reply.move.captures == {laid.move.card}:
                points[facts.rules.side_of(reply.seat)] += 1
        return points


PICCHIATA = variants.SCOPA.with_scoring(Picchiata())
# --8<-- [end:picchiata]


@dataclass(frozen=True)
class WeightedSweeps(parts.ScoringRule):
    """A sweep scores the number of cards in it, or else their total value, the card played too."""

    by_value: bool = False
    name = "scopas"  # So that it takes the place of the usual point for each.

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int], facts: Facts) -> list[int]:
        points = [0] * len(piles)
        for sweep in facts.sweeps:
            cards = [*sweep.cards, sweep.card] if sweep.card else list(sweep.cards)
            weight = sum(card.value for card in cards) if self.by_value else len(cards)
            points[facts.rules.side_of(sweep.seat)] += weight
        return points


WEIGHTED_SWEEPS = variants.CHKOBBA.with_scoring(WeightedSweeps())


@dataclass(frozen=True)
class CountingOrder(parts.EndRule):
    """The first side to reach 11 wins, counting scopas, cards, coins, settebello, primiera."""

    def winner(self, totals: Sequence[int], facts: Facts) -> int | None:
        score = facts.scores[-1]
        running = [total - gained for total, gained in zip(totals, score.points, strict=True)]
        for name in ("scopas", "cards", "coins", "settebello", "primiera"):
            gains = score.category(name).points
            running = [total + gained for total, gained in zip(running, gains, strict=True)]
            if (side := parts.Target(11).winner(running)) is not None:
                return side
        return None


COUNTING_ORDER = variants.SCOPA.replace(end=CountingOrder())


@dataclass(frozen=True)
class FracsTie(parts.EndRule):
    """The match is to 21. Between level totals, whoever took the king of coins last round wins."""

    def winner(self, totals: Sequence[int], facts: Facts) -> int | None:
        if max(totals) < 21:
            return None
        leaders = [side for side, total in enumerate(totals) if total == max(totals)]
        if len(leaders) > 1:
            leaders = [side for side in leaders if Card.parse("KD") in facts.piles[side]]
        return leaders[0] if leaders else None


FRACS_TIE = variants.SCOPA.replace(end=FracsTie())


# --8<-- [start:set_rounds]
@dataclass(frozen=True)
class SetRounds(parts.EndRule):
    """The higher total after a set number of rounds wins. If it is level, play goes on."""

    rounds: int

    def winner(self, totals: Sequence[int], facts: Facts) -> int | None:
        decided = len(facts.scores) >= self.rounds and totals.count(max(totals)) == 1
        return totals.index(max(totals)) if decided else None


THREE_ROUNDS = variants.SCOPA.replace(end=SetRounds(3))
# --8<-- [end:set_rounds]


# --8<-- [start:low_table]
class LowTable(parts.Deal):
    """The dealer also takes an opening table of 9 or less, for three scopas."""

    def awards(self, table: CardSet, dealer: int, rules: Rules) -> list[parts.Award]:
        if sum(card.value for card in table) <= 9:
            return [parts.Award(dealer, table, scopas=3)]
        return super().awards(table, dealer, rules)


LOW_TABLE = variants.CIRULLA.replace(deal=LowTable(redeal="aces", dealer_fifteen=True))
# --8<-- [end:low_table]


# --8<-- [start:leaders_escoba]
@dataclass(frozen=True)
class LeadersEscoba(parts.DealRule):
    """The leader takes an opening table of 15 for one escoba, or two pairs of 15 for two."""

    def awards(self, table: CardSet, dealer: int, rules: Rules) -> list[parts.Award]:
        leader, values = (dealer + 1) % rules.players, [card.value for card in table]
        if sum(values) == 15:
            return [parts.Award(leader, table, scopas=1)]
        if sum(values) == 30 and 15 in map(sum, combinations(values, 2)):
            return [parts.Award(leader, table, scopas=2)]
        return []


LEADERS_ESCOBA = variants.ESCOBA.replace(deal=LeadersEscoba())
# --8<-- [end:leaders_escoba]


class FlorEnLaMesa(parts.Deal):
    """Three or four of a suit on the opening table pay the dealer 3 or 4 points."""

    category = "flor"

    def awards(self, table: CardSet, dealer: int, rules: Rules) -> list[parts.Award]:
        most = max(len(table.of_suit(suit)) for suit in scopa.Suit)
        flor = [parts.Award(dealer, points=most)] if most >= 3 else []
        return flor + super().awards(table, dealer, rules)


FLOR_EN_LA_MESA = variants.ESCOBA.replace(deal=FlorEnLaMesa(redeal="never", dealer_fifteen=True))


# --8<-- [start:four_of_a_rank]
class FourOfARank(parts.Deal):
    """Four of a rank on the opening table win the dealer's side the match at once."""

    def awards(self, table: CardSet, dealer: int, rules: Rules) -> list[parts.Award]:
        if len({card.rank for card in table}) == 1:
            return [parts.Award(dealer, wins_match=True)]
        return super().awards(table, dealer, rules)


FOUR_OF_A_RANK = variants.CIRULLA.replace(deal=FourOfARank(redeal="aces", dealer_fifteen=True))
# --8<-- [end:four_of_a_rank]


@dataclass(frozen=True)
class BetterDeclaration(parts.ScoringRule):
    """Of the two declarations in a deal, only the better scores. Equals both score nothing."""

    name = "beaten declarations"

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int], facts: Facts) -> list[int]:
        deal_of = {play.move.card: number // 6 for number, play in enumerate(facts.history)}
        deals = {d: deal_of.get(min(d.cards), len(facts.history) // 6) for d in facts.declarations}
        points = [0, 0]
        for one, other in permutations(facts.declarations, 2):
            if deals[one] == deals[other] and self._rank(one.cards) >= self._rank(other.cards):
                points[one.seat] -= one.points
        return points

    def _rank(self, hand: CardSet) -> tuple[bool, int]:
        """Three alike comes first, and then the lower total."""
        return len({card.value for card in hand}) > 1, sum(card.value for card in hand)


BETTER_DECLARATION = variants.SBARAZZINA.with_scoring(BetterDeclaration())


# --8<-- [start:doubling]
@dataclass(frozen=True)
class Doubling(parts.ScoringRule, parts.ChoiceRule):
    """Once in a round, on its first turn, a seat may double. Every point then counts twice."""

    name = "doubled"
    choices = ("double",)
    scores_in_play = False  # It repeats the other categories, so wait for the round's end.

    def offers(self, choice: str, hand: CardSet, facts: Facts) -> bool:
        return facts.plays_made < facts.rules.players and not self.is_doubled(facts)

    def score(self, piles: Sequence[CardSet], scopas: Sequence[int], facts: Facts) -> list[int]:
        return [points * self.is_doubled(facts) for points in facts.counted]

    def is_doubled(self, facts: Facts) -> bool:
        return any(made.choice.name == "double" for made in facts.chosen)


DOUBLING = variants.SCOPA.with_scoring(Doubling())
# --8<-- [end:doubling]

if __name__ == "__main__":
    state = scopa.position(
        PICCHIATA, hands=["5D 2H 3H", "5C 2S 3S"], table="JD JH QD QH", rest="stock"
    )
    for move in ("5D", "5Cx5D"):
        state = scopa.apply(state, scopa.Move.parse(move))
    print("Picchiata:", scopa.tally(state).category("picchiata").points)
