"""Work out a round's deck from what its record shows.

Seats play in the order in which they are dealt to, so the plays, in order, are the deck less its
table. A round that stops early leaves gaps, which are filled in a way that changes nothing seen.
"""

from collections.abc import Iterable
from random import Random

from scopa._cards import ALL, Card, CardSet
from scopa._game import declaration
from scopa._rules import Rules
from scopa.records._draft import WrittenCards, WrittenRound
from scopa.records._record import RecordReason

_MAX_SHUFFLES = 5_000


class KnownDeal:
    """The cards dealt to the players, by the order in which they are or could be played."""

    def __init__(self, rules: Rules, written: WrittenRound) -> None:
        self._rules, self._written = rules, written
        self._dealt: list[Card | None] = [None] * (len(ALL) - rules.deal.table)
        self._seen_on = dict.fromkeys(written.table.cards, written.table.line)
        self._plays = min(len(written.plays), len(self._dealt))
        for place, play in enumerate(written.plays[: self._plays]):
            if play.move.card not in self._seen_on:  # A repeat is reported when its turn comes.
                self._put(play.move.card, place, play.line)

    @property
    def unknown(self) -> CardSet:
        return ALL - CardSet(self._seen_on)

    def earlier_line(self, place: int) -> int | None:
        """If this play's card had been seen before it, the line where that was."""
        if self._dealt[place] is not None:
            return None
        return self._seen_on[self._written.plays[place].move.card]

    def add_shown_hands(self) -> None:
        """Place the cards of `Declared:` and `Hand:`, which show what is still to be played."""
        for shown in self._written.declared:
            played = [place for place in range(self._plays) if self._dealt[place] in shown.cards]
            if not played:
                problem = f"no card of the declared hand {shown.cards} has been played"
                raise self._written.fault(problem, shown.line, "declaration")
            self._fill(self._hand_with(played[0]), shown, "declaration")
        if hand := self._written.hand:
            if self._plays == len(self._dealt):
                raise self._written.fault(
                    "the round is over, so no hand is left", hand.line, "hand"
                )
            still_held = [place for place in self._hand_with(self._plays) if place >= self._plays]
            self._fill(still_held, hand, "hand")

    def _fill(self, places: Iterable[int], shown: WrittenCards, reason: RecordReason) -> None:
        places = list(places)
        if len(places) != len(shown.cards):
            problem = f"this hand must have {len(places)} cards, not {len(shown.cards)}"
            raise self._written.fault(problem, shown.line, reason)
        held = self._cards_at(places)
        if left_out := held - shown.cards:
            raise self._written.fault(f"this hand must include {left_out}", shown.line, reason)
        gaps = [place for place in places if self._dealt[place] is None]
        for place, card in zip(gaps, shown.cards - held, strict=True):
            if card in self._seen_on:
                problem = f"{card} cannot be in this hand: it is on line {self._seen_on[card]}"
                raise self._written.fault(problem, shown.line, reason)
            self._put(card, place, shown.line)

    def deck(self) -> list[Card]:
        """All 40 cards in dealing order. No hand that was begun in silence becomes declarable."""
        gaps = [place for place, card in enumerate(self._dealt) if card is None]
        begun = {
            self._hand_with(place) for place in gaps if self._hand_with(place)[0] < self._plays
        }
        spare, rng = list(self.unknown), Random(0)
        for _ in range(_MAX_SHUFFLES):
            stand_ins = iter(spare)
            dealt = [next(stand_ins) if card is None else card for card in self._dealt]
            hands = (CardSet(dealt[place] for place in places) for places in begun)
            if not any(declaration(self._rules, hand).points for hand in hands):
                first_deal = self._rules.players * self._rules.deal.hand
                return [*dealt[:first_deal], *self._written.table.cards, *dealt[first_deal:]]
            rng.shuffle(spare)
        problem = "a hand that is in play here must have been declared: add a line Declared:"
        raise self._written.fault(problem, self._written.plays[-1].line, "declaration")

    def _hand_with(self, place: int) -> range:
        """The places of all the cards in one hand."""
        players = self._rules.players
        one_deal = players * self._rules.deal.hand
        deal_start = place - place % one_deal
        return range(deal_start + place % players, deal_start + one_deal, players)

    def _cards_at(self, places: Iterable[int]) -> CardSet:
        return CardSet(card for place in places if (card := self._dealt[place]) is not None)

    def _put(self, card: Card, place: int, line: int) -> None:
        self._dealt[place], self._seen_on[card] = card, line
