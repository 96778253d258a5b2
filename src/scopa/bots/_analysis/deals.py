"""The ways that the hidden hands may be filled, weighted by how well they explain the play."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb, prod
from random import Random
from typing import NamedTuple

from scopa._cards import cards_in, union
from scopa._game import View, sample_state
from scopa.bots._analysis.reading import Reading, readings, turns_to_read

_MAX_LISTED = 5000  # With more ways than this to fill the hands, they are sampled.
_SAMPLES, _SWAPS_BETWEEN, _WARM_UP = 1500, 10, 50

Hands = dict[int, Sequence[int]]  # The card indices of the seats whose plays tell something.


class Deals(NamedTuple):
    """Ways to fill the hands that there is evidence on. Other hands are drawn from the rest."""

    hands: list[Hands]
    weights: list[float]
    is_complete: bool


def weighted_deals(view: View, level: str, rng: Random) -> Deals:
    turns = turns_to_read(view)
    if level == "master" and turns:
        from scopa.bots import _master

        worlds = _master.worlds(view, rng.getrandbits(62), _SAMPLES)
        hands: list[Hands] = [
            {seat: [card.index for card in cards_in(world[seat])] for seat in turns}
            for world in worlds
        ]
        return Deals(hands, [1.0] * len(hands), is_complete=False)

    read, unseen = readings(view, turns), [card.index for card in view.unseen]
    sizes = {seat: view.hand_sizes[seat] for seat in read}
    if _ways(len(unseen), list(sizes.values())) > _MAX_LISTED:
        hands = list(_wander(view, read, rng))
        return Deals(hands, [1.0] * len(hands), is_complete=False)
    hands = list(_every_deal(unseen, sizes))
    weights = [prod(read[seat].likelihood(deal[seat]) for seat in read) for deal in hands]
    return Deals(hands, weights, is_complete=True)


def _ways(cards: int, sizes: Sequence[int]) -> int:
    return prod(comb(cards - sum(sizes[:place]), size) for place, size in enumerate(sizes))


def _every_deal(cards: Sequence[int], sizes: Mapping[int, int]) -> Iterator[Hands]:
    if not sizes:
        yield {}
        return
    (seat, size), *others = sizes.items()
    for hand in combinations(cards, size):
        rest = [card for card in cards if card not in hand] if others else []
        for deal in _every_deal(rest, dict(others)):
            yield {seat: hand, **deal}


def _wander(view: View, read: Mapping[int, Reading], rng: Random) -> Iterator[Hands]:
    """Swap two unseen cards again and again, keeping each swap by the Metropolis rule."""
    start = sample_state(view, rng)
    elsewhere = view.unseen - union(start.hands[seat] for seat in read)
    cards = [card.index for seat in read for card in start.hands[seat]]
    owners: list[int | None] = [seat for seat in read for _ in start.hands[seat]]
    places = {
        seat: slice(owners.index(seat), owners.index(seat) + view.hand_sizes[seat]) for seat in read
    }
    in_hands = len(cards)
    cards += [card.index for card in elsewhere]
    owners += [None] * len(elsewhere)
    likelihoods = {seat: read[seat].likelihood(cards[places[seat]]) for seat in read}

    for sample in range(-_WARM_UP, _SAMPLES):
        for _ in range(_SWAPS_BETWEEN):
            one, other = rng.randrange(in_hands), rng.randrange(len(cards))
            if owners[one] == owners[other]:
                continue
            cards[one], cards[other] = cards[other], cards[one]
            changed = {
                seat: read[seat].likelihood(cards[places[seat]])
                for seat in (owners[one], owners[other])
                if seat is not None
            }
            if rng.random() < prod(new / likelihoods[seat] for seat, new in changed.items()):
                likelihoods.update(changed)
            else:
                cards[one], cards[other] = cards[other], cards[one]
        if sample >= 0:
            yield {seat: cards[place] for seat, place in places.items()}
