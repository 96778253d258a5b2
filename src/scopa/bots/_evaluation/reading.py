"""Who is likely to hold each rank in Scopone, by what they have led and what they have left."""

from collections.abc import Iterator
from random import Random

from scopa import Card, CardSet, RoundState, View, sample_state
from scopa._core.game import evolve

RANKS = range(1, 11)

# What a play does to the odds that its player holds a rank. Fitted to the true hands.
_MISSED_SWEEP, _LEFT_SEVEN, _COULD_HAVE_TAKEN = 0.02, 0.33, 0.85
_LAID, _TOOK_WITH = 1.7, 0.55
_LEFT_AS_TOTAL = 2.3  # A total is safer to leave for whoever holds the cards that sweep it.


def _ranks_that_take(table: CardSet) -> set[int]:
    totals = 1  # Bit t is set if some of the cards add up to t.
    for card in table:
        totals |= totals << card.rank
    return {rank for rank in RANKS if totals >> rank & 1}


def shares(view: View) -> dict[int, dict[int, float]]:
    """By other seat and rank, the chance that an unseen card of that rank is in that hand."""
    odds = {seat: row for seat, row in _odds(view).items() if seat != view.seat}
    out = {rank: len(view.unseen.of_rank(rank)) for rank in RANKS}
    for _ in range(2):  # Scale in turn, so that each hand has its size and each card one place.
        for seat, row in odds.items():
            scale = view.hand_sizes[seat] / (sum(row[rank] * out[rank] for rank in RANKS) or 1)
            for rank in RANKS:
                row[rank] *= scale
        for rank in RANKS:
            total = sum(row[rank] for row in odds.values()) or 1
            for row in odds.values():
                row[rank] /= total
    return odds


def _odds(view: View) -> dict[int, dict[int, float]]:
    odds, table = {seat: dict.fromkeys(RANKS, 1.0) for seat in range(4)}, view.table
    for play in reversed(view.history):
        card, taken, row = play.move.card, play.move.captures, odds[play.seat]
        left, table = table, table | taken if taken else table - {card}
        if play.seat == view.seat:
            continue
        row[card.rank] *= _TOOK_WITH if taken else _LAID
        if taken == table:
            continue
        for cards, factor in ((table, _MISSED_SWEEP), (left, _LEFT_AS_TOTAL)):
            if (total := sum(each.rank for each in cards)) in RANKS:
                row[total] *= factor
        if card.rank != 7 and table.of_rank(7):
            row[7] *= _LEFT_SEVEN
        for rank in _ranks_that_take(table) - {card.rank}:
            row[rank] *= _COULD_HAVE_TAKEN
    return odds


def likely_worlds(view: View, rng: Random) -> Iterator[RoundState]:
    """Ways to deal the unseen cards, in which each goes more often where its rank is likely."""
    by_seat, world, cards = shares(view), sample_state(view, rng), list(view.unseen)
    seats = list(by_seat)
    while True:
        rng.shuffle(cards)
        hands: dict[int, list[Card]] = {seat: [] for seat in seats}
        for card in cards:
            room = (1 - len(hands[seat]) / (view.hand_sizes[seat] or 1) for seat in seats)
            weights = [
                by_seat[seat][card.rank] * free for seat, free in zip(seats, room, strict=True)
            ]
            hands[rng.choices(seats, weights)[0]].append(card)
        yield evolve(world, hands=tuple(CardSet(hands.get(seat, view.hand)) for seat in range(4)))
