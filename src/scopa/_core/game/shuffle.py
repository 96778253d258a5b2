"""The library's own shuffle, which gives the same deck for a seed on every Python."""

import os
from collections.abc import Iterator
from itertools import count
from math import factorial

from scopa._core.cards.card import DECK, Card
from scopa._core.checks import require_int
from scopa._core.errors import ScopaError

_ORDERS = factorial(40)
_UNBIASED_BELOW = (1 << 512) // _ORDERS * _ORDERS


def _hash(text: str) -> bytes:
    import hashlib  # It loads OpenSSL, which is a twentieth of the cost of `import scopa`.

    return hashlib.sha512(text.encode()).digest()


def resolve_seed(seed: int | None) -> int:
    """The caller's seed, or 256 bits from the operating system."""
    if seed is None:
        return int.from_bytes(os.urandom(32))
    seed = require_int(seed, "seed")
    if seed.bit_length() > 512:
        raise ScopaError("seed must fit in 512 bits")
    return seed


def derive_seed(seed: int, *labels: object) -> int:
    """An unrelated 256-bit seed for each list of labels."""
    return int.from_bytes(_hash("/".join(map(str, (seed, *labels))))[:32])


def decks(seed: int, round_number: int) -> Iterator[tuple[Card, ...]]:
    """The deck for one round, then the deck for each redeal.

    Each is a hash read as the choices of a Fisher-Yates shuffle. The hash is one-way, so no
    deck gives away the seed or another deck.
    """
    for attempt in count():
        number = int.from_bytes(_hash(f"scopa/{seed}/{round_number}/{attempt}"))
        if number < _UNBIASED_BELOW:
            number %= _ORDERS
            remaining, deck = list(DECK), []
            for size in range(40, 0, -1):
                number, choice = divmod(number, size)
                deck.append(remaining.pop(choice))
            yield tuple(deck)
