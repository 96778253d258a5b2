"""Point to the certain effect behind a difference between two moves."""

from functools import cache

from scopa import DECK, CardSet, Move, View
from scopa._core.cards import EMPTY
from scopa._core.worth import worth_under
from scopa.bots._analysis.effects import Effects
from scopa.bots._analysis.reason import Reason, reason
from scopa.parts import Scopas

_KEY_SHARE = 0.5  # A card is named for a category if it is worth this share of its best card there.


class Causes:
    """Finds the causes for one view. `more` is the move that scores more, and `less` the other."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.effects = cache(lambda move: Effects(view, move))

    def in_category(self, name: str, more: Move, less: Move) -> list[Reason]:
        ours, theirs = self.effects(more), self.effects(less)
        if ours.earns(name) > max(theirs.earns(name), 0):
            return [reason("earns", move=more, points=ours.earns(name), category=name)]
        if name == Scopas.name:
            return _of_sweeps(ours, theirs)
        if name in ours.secured - theirs.secured:
            return [reason("secures", move=more, other=less, category=name)]
        key = self._key_cards(name)
        if len(key) == len(DECK):
            return _of_cards_won(ours, theirs) or _of_replies(ours, theirs)
        if len(key & ours.won) > len(key & theirs.won):
            cards = key & (ours.won - theirs.won)
            return [reason("wins-cards", move=more, cards=cards, category=name)]
        if key & theirs.laid and not key & ours.laid and more.card != less.card:
            return [reason("lays", cards=theirs.laid, category=name)]
        return _of_exposure(key, ours, theirs) or _of_preparation(key, ours, theirs)

    def in_general(self, more: Move, less: Move) -> list[Reason]:
        """For a lead that is spread over the categories."""
        ours, theirs = self.effects(more), self.effects(less)
        return (
            _of_cards_won(ours, theirs)
            or _of_replies(ours, theirs)
            or _of_preparation(CardSet(DECK), ours, theirs)
        )

    def _key_cards(self, name: str) -> CardSet:
        """The cards that bring the most points in a category, as its own part scores them."""
        rules = self._view.rules
        worths = worth_under(rules).by_category.get(name, ())
        if rules.end.lowest_wins:
            worths = tuple(-worth for worth in worths)
        if max(worths, default=0) <= 0:
            return EMPTY
        return CardSet(card for card in DECK if worths[card.index] >= _KEY_SHARE * max(worths))


def _of_sweeps(ours: Effects, theirs: Effects) -> list[Reason]:
    if ours.sweeps and not theirs.sweeps:
        return [reason("sweeps", move=ours.move)]
    if not theirs.sweepers or len(theirs.sweepers) <= len(ours.sweepers or EMPTY):
        return []
    offer = reason(
        "offers-sweep", move=theirs.move, total=theirs.table_total, count=len(theirs.sweepers)
    )
    return [offer, reason("no-sweep", move=ours.move)] if ours.sweepers == EMPTY else [offer]


def _of_cards_won(ours: Effects, theirs: Effects) -> list[Reason]:
    count, other_count = len(ours.won), len(theirs.won)
    if count <= other_count:
        return []
    if not other_count:
        return [reason("captures", move=ours.move, other=theirs.move)]
    facts = {"count": count, "other_count": other_count}
    return [reason("wins-more", move=ours.move, other=theirs.move, **facts)]


def _of_replies(ours: Effects, theirs: Effects) -> list[Reason]:
    everything = CardSet(DECK)
    fewer, more = ours.takers(everything), theirs.takers(everything)
    if fewer is None or more is None or more <= fewer:
        return []
    facts = {"count": more, "other_count": fewer}
    return [reason("offers-captures", move=theirs.move, other=ours.move, **facts)]


def _of_exposure(key: CardSet, ours: Effects, theirs: Effects) -> list[Reason]:
    for card in key & theirs.table:
        alone = CardSet([card])
        fewer, more = ours.takers(alone), theirs.takers(alone)
        if fewer is not None and more is not None and more > fewer:
            return [reason("exposes", move=theirs.move, cards=alone, count=more)]
    return []


def _of_preparation(key: CardSet, ours: Effects, theirs: Effects) -> list[Reason]:
    def haul(move: Move) -> int:
        return len(key & (move.captures | {move.card}))

    best = max(ours.follow_ups, key=haul, default=None)
    if best is None or haul(best) <= max(map(haul, theirs.follow_ups), default=0):
        return []
    return [reason("prepares", move=ours.move, kept=CardSet([best.card]), cards=best.captures)]
