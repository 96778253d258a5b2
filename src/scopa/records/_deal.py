"""Work out a round's deck from what its record shows.

Seats play in the order in which they are dealt to, so the plays, in order, are the deck less its
table. A round that stops early leaves gaps, which are filled in a way that changes nothing seen.
"""

from collections.abc import Iterable
from random import Random

from scopa import Card, CardSet, Rules
from scopa._core.cards import ALL, DECLARE, KEEP, TABLE
from scopa._core.game import deck_with_cut, must_be_declared, table_to_redeal
from scopa._core.plugins import BUILT_IN
from scopa._core.rules import offers_of, schedule_of
from scopa.records._draft import WrittenCards, WrittenRound
from scopa.records._record import RecordReason

_MAX_SHUFFLES = 5_000


class KnownDeal:
    """The cards dealt to the players, by the order in which they are or could be played."""

    def __init__(self, rules: Rules, written: WrittenRound) -> None:
        self._rules, self._written = rules, written
        self._dealt: list[Card | None] = [None] * schedule_of(rules).plays
        self._seen_on = dict.fromkeys(written.table.cards, written.table.line)
        self._place_of_cut = 0  # Of a stand-in for it, if the record does not name it.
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
        """Place the cards of `Declared:`, `Hand:` and `Cut:`, which may be still to be played."""
        for shown in self._written.declared:
            played = [place for place in range(self._plays) if self._dealt[place] in shown.cards]
            if not played and self._has_just_declared():
                played = [self._plays]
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
        for made in self._written.chosen if offers_of(self._rules).declare else ():
            if made.choice == DECLARE and not self._is_known(made.plays_made):
                problem = "the plays do not show all of this declared hand: add a line Declared:"
                raise self._written.fault(problem, made.line, "declaration")
        if offers_of(self._rules).cut:
            self._place_cut()

    def _has_just_declared(self) -> bool:
        is_last = (made for made in self._written.chosen if made.plays_made == self._plays)
        return self._plays < len(self._dealt) and any(made.choice == DECLARE for made in is_last)

    def _is_known(self, place: int) -> bool:
        """Whether every card of a hand is."""
        return place >= len(self._dealt) or all(self._dealt[p] for p in self._hand_with(place))

    def _place_cut(self) -> None:
        """A kept card needs no line while it is still hidden: one of the stand-ins is then it."""
        written, first_hand = self._written, self._hand_with(0)
        answer = written.chosen[0] if written.chosen else None
        if answer is None or answer.plays_made or answer.choice not in (KEEP, TABLE):
            problem = "the round starts with the cut: add a line Choice: keep, or Choice: table"
            raise written.fault(problem, written.table.line, "must-choose")
        gaps = [place for place in first_hand if self._dealt[place] is None]
        if written.cut is None:
            if answer.choice == TABLE or not gaps:
                raise written.fault("add a line Cut: with the card", answer.line, "cut")
            self._place_of_cut = gaps[0]
            return
        (card,) = written.cut.cards
        if answer.choice == KEEP and gaps and card not in self._seen_on:
            self._put(card, gaps[0], written.cut.line)
        if answer.choice == KEEP and card not in self._cards_at(first_hand):
            problem = f"{card} was kept, so it must be in the leader's first hand"
            raise written.fault(problem, written.cut.line, "cut")
        if answer.choice == TABLE and card not in written.table.cards:
            problem = f"{card} was tabled, so it must be among the cards of Table:"
            raise written.fault(problem, written.cut.line, "cut")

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
        spare, rng, deck = list(self.unknown), Random(0), None
        for _ in range(_MAX_SHUFFLES):
            stand_ins = iter(spare)
            dealt = [next(stand_ins) if card is None else card for card in self._dealt]
            hands = (CardSet(dealt[place] for place in places) for places in begun)
            if not any(must_be_declared(self._rules, hand) for hand in hands):
                deck = self._with_table(tuple(dealt))
                if not self._stand_ins_call_for_redeal(deck):
                    break
            rng.shuffle(spare)
        if deck is None:
            problem = "a hand that is in play here must have been declared: add a line Declared:"
            raise self._written.fault(problem, self._written.plays[-1].line, "declaration")
        return list(deck)

    def _with_table(self, dealt: tuple[Card, ...]) -> tuple[Card, ...]:
        rules, table, cut = self._rules, self._written.table.cards, self._written.cut
        first_deal = rules.players * schedule_of(rules).sizes[0]
        hands, stock = dealt[:first_deal], dealt[first_deal:]
        if not offers_of(rules).cut:
            return (*hands, *table, *stock)
        card = dealt[self._place_of_cut] if cut is None else min(cut.cards)
        return deck_with_cut(rules, card, hands, table, stock)

    def _stand_ins_call_for_redeal(self, deck: tuple[Card, ...]) -> bool:
        """Only a cut or a user's deal looks beyond the table, so that others could do better."""
        rules = self._rules
        looks_at_hands = offers_of(rules).cut or type(rules.deal) not in BUILT_IN
        first_deal = self._dealt[: rules.players * schedule_of(rules).sizes[0]]
        return looks_at_hands and None in first_deal and table_to_redeal(rules, deck) is not None

    def _hand_with(self, place: int) -> range:
        """The places of all the cards in one hand."""
        players, start = self._rules.players, 0
        for size in schedule_of(self._rules).sizes:
            end = start + players * size
            if place < end:
                break
            start = end
        return range(start + place % players, end, players)

    def _cards_at(self, places: Iterable[int]) -> CardSet:
        return CardSet(card for place in places if (card := self._dealt[place]) is not None)

    def _put(self, card: Card, place: int, line: int) -> None:
        self._dealt[place], self._seen_on[card] = card, line
