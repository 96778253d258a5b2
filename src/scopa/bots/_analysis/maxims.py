"""The usual tips, and the theory of Scopone, as reasons for one move over another.

Each maxim gives a cause if our move follows it and theirs does not. It does not say which move is
better: that is for the search.
"""

from collections.abc import Callable

from scopa import CardSet, View, unpaired
from scopa._core.cards import EMPTY
from scopa.bots._analysis.effects import Effects
from scopa.bots._analysis.reason import Cause, Reason, reason
from scopa.bots._evaluation import is_plain

_SEVEN, _HIGHEST = 7, 10


def against_sweeps(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """Leave the next player fewer cards to sweep with."""
    fewer, more = ours.sweepers, theirs.sweepers
    if fewer is None or not more or len(more) <= len(fewer):
        return None
    if is_plain(view.rules) and not view.table and not ours.next_is_known:
        return Cause(_lead("safe-lead", view, ours), _lead("risky-lead", view, theirs))
    if theirs.next_is_known:
        offer = reason("gives-sweep", move=theirs.move)
    else:
        offer = reason("offers-sweep", move=theirs.move, total=theirs.table_total, count=len(more))
    if fewer:
        return Cause(reason("fewer-sweeps", move=ours.move, other=theirs.move), offer)
    return Cause(_why_no_sweep(view, ours), offer)


def _lead(kind: str, view: View, lead: Effects) -> Reason:
    return reason(kind, move=lead.move, held=_held(view, lead), chance=lead.sweep_chance)


def _held(view: View, move: Effects) -> int:
    return len(view.hand.of_rank(move.move.card.rank))


def _why_no_sweep(view: View, move: Effects) -> Reason:
    total = move.table_total
    if is_plain(view.rules) and total > _HIGHEST:
        return reason("eleven", move=move.move, total=total)
    if is_plain(view.rules) and total and not view.unseen.of_rank(total):
        return reason("counted", move=move.move, total=total)
    return reason("no-sweep", move=move.move)


def pairing(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """The leader's side unpairs ranks. The dealer's side keeps them paired, or pairs them anew."""
    now = set(unpaired(view))

    def told(kind: str, move: Effects, ranks: set[int]) -> Reason:
        return reason(kind, move=move.move, ranks=tuple(sorted(ranks)))

    ours_adds, theirs_adds = len(ours.unpaired) - len(now), len(theirs.unpaired) - len(now)
    if _is_dealers_side(view):
        unpairs = told("unpairs-for-rivals", theirs, theirs.unpaired - now)
        if ours_adds < min(theirs_adds, 0):
            pairs = told("pairs-again", ours, now - ours.unpaired)
            less = reason("pairs-less", move=theirs.move, other=ours.move)
            return Cause(pairs, unpairs if theirs_adds > 0 else less)
        if ours.unpaired == now and theirs_adds > 0:
            return Cause(reason("keeps-paired", move=ours.move), unpairs)
        return None
    pairs = told("pairs-for-rivals", theirs, now - theirs.unpaired)
    if ours_adds > max(theirs_adds, 0):
        unpairs = told("unpairs", ours, ours.unpaired - now)
        less = reason("unpairs-less", move=theirs.move, other=ours.move)
        return Cause(unpairs, pairs if theirs_adds < 0 else less)
    if ours.unpaired == now and theirs_adds < 0:
        return Cause(reason("keeps-unpaired", move=ours.move), pairs)
    return None


def whirlwind(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """After a sweep or on an anchor, a rival with nothing to take must lay a card down."""
    if not (ours.kept and (ours.sweeps or ours.anchors)):
        return None
    if ours.takers() != EMPTY or not theirs.takers():
        return None
    return Cause(reason("whirlwind", move=ours.move), reason("no-whirlwind", move=theirs.move))


def anchor(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """Keep on the table a card whose last twins you hold."""
    if not ours.anchors or theirs.anchors:
        return None
    keeps = reason("anchor", move=ours.move, cards=CardSet([min(ours.anchors)]))
    return Cause(keeps, reason("no-anchor", move=theirs.move))


def safe_card(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """Lay down the last card of a rank. With more of it in hand, it is an anchor."""
    if not (ours.laid and theirs.laid) or _held(view, ours) > 1:
        return None
    if view.unseen.of_rank(ours.move.card.rank) or not view.unseen.of_rank(theirs.move.card.rank):
        return None
    return Cause(reason("safe-card", move=ours.move), reason("unsafe-card", move=theirs.move))


def answer(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """If a rival has taken the card that your partner laid down, lay one of that rank."""
    partner, side = (view.turn + 2) % 4, view.turn % 2
    laid = (play.move for play in view.history if play.seat == partner and not play.move.captures)
    ranks = {move.card.rank for move in laid if move.card in view.piles[1 - side]}
    rank = ours.move.card.rank
    if not ours.laid or rank not in ranks or not view.unseen.of_rank(rank):
        return None
    if theirs.move.card.rank in ranks:
        return None
    answers = reason("answers", move=ours.move, rank=rank)
    return Cause(answers, reason("no-answer", move=theirs.move, rank=rank))


def long_rank(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """Lay down a rank of which you hold more. On an empty table, that is the safe lead."""
    if not (view.table and ours.laid and theirs.laid) or _held(view, ours) <= _held(view, theirs):
        return None
    if not view.unseen.of_rank(ours.move.card.rank):
        return None
    signals = reason("long-rank", move=ours.move, held=_held(view, ours))
    return Cause(signals, reason("short-rank", move=theirs.move, held=_held(view, theirs)))


def sevens(view: View, ours: Effects, theirs: Effects) -> Cause | None:
    """The leader's side spends a seven on a sum. The dealer's side waits for one to fall."""

    def by_a_sum(move: Effects) -> bool:
        return len(move.won.of_rank(_SEVEN)) == 1 and len(move.move.captures) > 1

    if not view.unseen.of_rank(_SEVEN):
        return None
    if not _is_dealers_side(view) and by_a_sum(ours) and not theirs.won.of_rank(_SEVEN):
        spends = reason("seven-by-sum", move=ours.move)
        return Cause(spends, reason("no-seven-by-sum", move=theirs.move))
    if _is_dealers_side(view) and theirs.laid.of_rank(_SEVEN) and ours.move.card.rank != _SEVEN:
        return Cause(reason("seven-waits", move=ours.move), reason("seven-laid", move=theirs.move))
    return None


def _is_dealers_side(view: View) -> bool:
    return view.turn % 2 == view.dealer % 2


SCOPONE_MAXIMS: tuple[Callable[[View, Effects, Effects], Cause | None], ...] = (
    pairing,
    sevens,
    whirlwind,
    anchor,
    answer,
    long_rank,
    safe_card,
)
