"""Point to the certain effect behind a difference between two moves."""

from functools import lru_cache

from scopa import DECK, CardSet, Move, Rules, View
from scopa._core.cards import ALL, EMPTY
from scopa._core.worth import worth_under
from scopa.bots._analysis.effects import Effects
from scopa.bots._analysis.maxims import against_sweeps
from scopa.bots._analysis.reason import Cause, Reason, reason
from scopa.parts import Scopas

_KEY_SHARE = 0.5  # A card is named for a category if it is worth this share of its best card there.


def in_category(view: View, name: str, ours: Effects, theirs: Effects) -> Cause | None:
    """Why our move scores more than theirs in a category."""
    more, less = {"move": ours.move, "category": name}, {"move": theirs.move, "category": name}
    if ours.earns(name) > max(theirs.earns(name), 0):
        return Cause(reason("earns", **more, points=ours.earns(name)), reason("earns-less", **less))
    if name == Scopas.name:
        return _of_sweeps(view, ours, theirs)
    if name in ours.secured - theirs.secured:
        return Cause(reason("secures", **more), reason("fails-to-secure", **less))
    key = _key_cards(view.rules, name)
    if key == ALL:
        return _of_cards_won(ours, theirs) or _of_replies(ours, theirs)
    if len(key & ours.won) > len(key & theirs.won):
        cards = key & (ours.won - theirs.won)
        taken = cards - {ours.move.card}
        wins = reason("wins-cards", **more, cards=taken) if taken else reason("banks", **more)
        return Cause(wins, reason("misses-cards", **less, cards=cards))
    if key & theirs.laid and not key & ours.laid and theirs.laid <= ours.kept:
        lays = reason("lays-prize" if len(key) == 1 else "lays", **less)
        return Cause(reason("keeps", **more, kept=theirs.laid), lays)
    return _of_exposure(key, ours, theirs) or _of_preparation(key, ours, theirs)


def in_general(ours: Effects, theirs: Effects) -> Cause | None:
    """For a lead that is spread over the categories."""
    return (
        _of_cards_won(ours, theirs)
        or _of_replies(ours, theirs)
        or _of_preparation(ALL, ours, theirs)
    )


def never_left_unsaid(view: View, move: Effects) -> list[Reason]:
    """A scopa, or laying down a card that is a point by itself, such as the settebello."""
    if move.sweeps:
        return [reason("sweeps", move=move.move)]
    names = worth_under(view.rules).by_category if move.laid else ()
    prizes = (name for name in names if _key_cards(view.rules, name) == move.laid)
    return [reason("lays-prize", move=move.move, category=name) for name in prizes]


@lru_cache(maxsize=256)
def _key_cards(rules: Rules, name: str) -> CardSet:
    """The cards that bring the most points in a category, as its own part scores them."""
    worths = worth_under(rules).by_category.get(name, ())
    if rules.end.lowest_wins:
        worths = tuple(-worth for worth in worths)
    if max(worths, default=0) <= 0:
        return EMPTY
    return CardSet(card for card in DECK if worths[card.index] >= _KEY_SHARE * max(worths))


def _of_sweeps(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    if ours.sweeps and not theirs.sweeps:
        return Cause(reason("sweeps", move=ours.move), reason("misses-sweep", move=theirs.move))
    return against_sweeps(view, ours, theirs)


def _of_cards_won(ours: Effects, theirs: Effects) -> Cause | None:
    count, fewer = len(ours.won), len(theirs.won)
    if count <= fewer or 1 in (count, fewer):
        return None
    more = {"move": ours.move, "other": theirs.move, "count": count, "other_count": fewer}
    less = {"move": theirs.move, "other": ours.move, "count": fewer, "other_count": count}
    if fewer:
        return Cause(reason("wins-more", **more), reason("wins-fewer", **less))
    return Cause(reason("captures", **more), reason("takes-nothing", **less))


def _of_replies(ours: Effects, theirs: Effects) -> Cause | None:
    fewer, more = ours.takers(), theirs.takers()
    if fewer is None or more is None or len(more) <= len(fewer):
        return None
    if not (ranks := tuple(sorted({card.rank for card in more} - {card.rank for card in fewer}))):
        return None
    shuts = reason("shuts-out", move=ours.move, takers=ranks)
    return Cause(shuts, reason("opens", move=theirs.move, takers=ranks))


def _of_exposure(key: CardSet, ours: Effects, theirs: Effects) -> Cause | None:
    for card in key & ours.table & theirs.table - theirs.laid:
        alone = CardSet([card])
        fewer, more = ours.takers(alone), theirs.takers(alone)
        if fewer is not None and more is not None and len(more) > len(fewer):
            shields = reason("shields", move=ours.move, other=theirs.move, cards=alone)
            return Cause(shields, reason("exposes", move=theirs.move, other=ours.move, cards=alone))
    return None


def _of_preparation(key: CardSet, ours: Effects, theirs: Effects) -> Cause | None:
    def haul(move: Move) -> int:
        return len(key & (move.captures | {move.card}))

    best = max(ours.follow_ups, key=haul, default=None)
    if best is None or haul(best) <= max(map(haul, theirs.follow_ups), default=0):
        return None
    kept = CardSet([best.card])
    prepares = reason("prepares", move=ours.move, kept=kept, cards=best.captures)
    return Cause(prepares, reason("prepares-less", move=theirs.move, other=ours.move))
