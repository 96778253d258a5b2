"""List the ways to fill hidden hands."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, prod


def count_worlds(cards: int, sizes: Sequence[int]) -> int:
    return prod(comb(cards - sum(sizes[:place]), size) for place, size in enumerate(sizes))


def every_world(cards: Sequence[int], sizes: Sequence[int]) -> Iterator[list[tuple[int, ...]]]:
    """Each way to draw hands of these sizes from the cards."""
    if not any(sizes):
        yield [()] * len(sizes)
        return
    size, *other_sizes = sizes
    for hand in combinations(cards, size):
        rest = [card for card in cards if card not in hand] if any(other_sizes) else []
        for others in every_world(rest, other_sizes):
            yield [hand, *others]
