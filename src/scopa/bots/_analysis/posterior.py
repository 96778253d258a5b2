"""The ways that the hidden hands may be filled, weighted by how well they explain the play."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from random import Random
from typing import NamedTuple

from scopa import View, sample_state
from scopa._core.cards import cards_in, union
from scopa.bots._analysis.likelihood import Evidence, evidence_by_seat, turns_to_read
from scopa.bots._evaluation import count_worlds, every_world

_MAX_LISTED = 5000  # With more ways than this to fill the hands, they are sampled.
_SAMPLES, _SWAPS_BETWEEN, _WARM_UP = 1500, 10, 50

Hands = dict[int, Sequence[int]]  # The card indices of the seats whose plays tell something.


class Posterior(NamedTuple):
    """Ways to fill the hands that there is evidence on. Other hands are drawn from the rest."""

    hands: list[Hands]
    weights: list[float]
    is_complete: bool

    def draw(self, rng: Random, count: int) -> list[Hands]:
        """So many equally likely ways. Those that were sampled are that already, so none recurs."""
        if self.is_complete:
            return rng.choices(self.hands, self.weights, k=count)
        return rng.sample(self.hands, count)


def posterior(view: View, level: str, rng: Random, count: int = 0) -> Posterior:
    """Every way, or else a sample from which `count` can be drawn."""
    turns, samples = turns_to_read(view), max(count, _SAMPLES)
    if level == "master" and turns:
        from scopa.bots import _master

        worlds = _master.worlds(view, rng.getrandbits(62), samples)
        hands: list[Hands] = [
            {seat: [card.index for card in cards_in(world[seat])] for seat in turns}
            for world in worlds
        ]
        return Posterior(hands, [1.0] * len(hands), is_complete=False)

    evidence, unseen = evidence_by_seat(view, turns), [card.index for card in view.unseen]
    sizes = [view.hand_sizes[seat] for seat in evidence]
    if count_worlds(len(unseen), sizes) > _MAX_LISTED:
        hands = list(_metropolis(view, evidence, rng, samples))
        return Posterior(hands, [1.0] * len(hands), is_complete=False)
    hands = [dict(zip(evidence, world, strict=True)) for world in every_world(unseen, sizes)]
    weights = [prod(evidence[seat].likelihood(deal[seat]) for seat in evidence) for deal in hands]
    return Posterior(hands, weights, is_complete=True)


def _metropolis(
    view: View, evidence: Mapping[int, Evidence], rng: Random, samples: int
) -> Iterator[Hands]:
    """Swap two unseen cards again and again, keeping each swap by the Metropolis rule."""
    start = sample_state(view, rng)
    elsewhere = view.unseen - union(start.hands[seat] for seat in evidence)
    cards = [card.index for seat in evidence for card in start.hands[seat]]
    owners: list[int | None] = [seat for seat in evidence for _ in start.hands[seat]]
    places = {
        seat: slice(owners.index(seat), owners.index(seat) + view.hand_sizes[seat])
        for seat in evidence
    }
    in_hands = len(cards)
    cards += [card.index for card in elsewhere]
    owners += [None] * len(elsewhere)
    likelihoods = {seat: evidence[seat].likelihood(cards[places[seat]]) for seat in evidence}

    for sample in range(-_WARM_UP, samples):
        for _ in range(_SWAPS_BETWEEN):
            one, other = rng.randrange(in_hands), rng.randrange(len(cards))
            if owners[one] == owners[other]:
                continue
            cards[one], cards[other] = cards[other], cards[one]
            changed = {
                seat: evidence[seat].likelihood(cards[places[seat]])
                for seat in (owners[one], owners[other])
                if seat is not None
            }
            if rng.random() < prod(new / likelihoods[seat] for seat, new in changed.items()):
                likelihoods.update(changed)
            else:
                cards[one], cards[other] = cards[other], cards[one]
        if sample >= 0:
            yield {seat: cards[place] for seat, place in places.items()}
