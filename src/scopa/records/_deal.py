"""Work out what a record shows of a round's deck.

Seats play in the order in which they are dealt to, so the plays, in order, are the deck less its
table. A round that stops early leaves gaps, and those cards stay unknown.
"""

from bisect import bisect_left

from scopa import Card, CardSet, Rules
from scopa._core.cards import DECLARE
from scopa._core.checks import count_of
from scopa._core.game import cards_by_place, places_held
from scopa._core.rules import schedule_of
from scopa.records._draft import WrittenCards, WrittenHand, WrittenRound
from scopa.records._record import RecordReason


class KnownDeal:
    """The cards that are known to have been dealt to each hand.

    Attributes:
        repeats: By each play whose card had been seen before it, the line where that was.
    """

    def __init__(self, rules: Rules, written: WrittenRound, dealer: int) -> None:
        self._rules, self._written, self._dealer = rules, written, dealer
        self._places = range(written.first_place, schedule_of(rules).plays)
        self._held: dict[range, list[Card]] = {self._hand_with(place): [] for place in self._places}
        self._seen_on = dict.fromkeys(written.table.cards, written.table.line)
        self._played: dict[Card, int] = {}
        self.repeats: dict[int, int] = {}
        given = () if written.position is None else cards_by_place(written.position)
        for place, card in zip(self._places, given, strict=False):
            if card is not None:
                self._held[self._hand_with(place)].append(card)
                self._seen_on[card] = written.table.line
        for place, play in zip(self._places, written.plays, strict=False):
            card = play.move.card
            if card in given and card not in self._played:  # The engine checks whose it is.
                self._played[card] = place
            elif card in self._seen_on:
                self.repeats[place] = self._seen_on[card]
            else:
                self._held[self._hand_with(place)].append(card)
                self._seen_on[card], self._played[card] = play.line, place
        for shown in written.declared:
            self._add_declared(shown)
        for hand in written.hands:
            self._add_hand(hand)

    def by_place(self) -> list[Card | None]:
        cards = {hand: iter(held) for hand, held in self._held.items()}
        return [next(cards[self._hand_with(place)], None) for place in self._places]

    def _add_declared(self, shown: WrittenCards) -> None:
        now = self._written.plays_made
        places = [self._played[card] for card in shown.cards if card in self._played]
        if any((made.choice, made.plays_made) == (DECLARE, now) for made in self._written.chosen):
            places += [now] if now in self._places else []
        if not places:
            problem = f"no card of the declared hand {shown.cards} has been played"
            raise self._written.fault(problem, shown.line, "declaration")
        self._fill(self._hand_with(places[0]), shown, "declaration")

    def _add_hand(self, hand: WrittenHand) -> None:
        if (now := hand.plays_made) not in self._places:
            raise self._written.fault("the round is over, so no hand is left", hand.line, "hand")
        to_play = (self._dealer + 1 + now) % self._rules.players
        step = 0 if hand.seat is None else (hand.seat - to_play) % self._rules.players
        self._fill(places_held(self._rules, now, step), hand, "hand")

    def _fill(self, places: range, shown: WrittenCards, reason: RecordReason) -> None:
        """These cards are all that a hand holds from its first place here."""
        if len(places) != len(shown.cards):
            problem = f"this hand must have {count_of(len(places), 'card')}, not {len(shown.cards)}"
            raise self._written.fault(problem, shown.line, reason)
        if not places:
            return
        held = self._held[self._hand_with(places[0])]
        still_held = CardSet(
            card for card in held if self._played.get(card, places[0]) >= places[0]
        )
        if left_out := still_held - shown.cards:
            raise self._written.fault(f"this hand must include {left_out}", shown.line, reason)
        for card in shown.cards - still_held:
            if card in self._seen_on:
                problem = f"{card} cannot be in this hand: it is on line {self._seen_on[card]}"
                raise self._written.fault(problem, shown.line, reason)
            held.append(card)
            self._seen_on[card] = shown.line

    def _hand_with(self, place: int) -> range:
        """The places of all the cards in one hand."""
        deal, players = schedule_of(self._rules).deal_at[place], self._rules.players
        hand = deal[place % players :: players]
        return hand[bisect_left(hand, self._written.first_place) :]
