"""Who probably holds what, from how the deal has been played."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING

from scopa import DECK, Card, CardSet, RoundState, View, sample_state
from scopa._core.cards import mask_of, union
from scopa._core.checks import require_int, require_type
from scopa._core.extras import require_extra
from scopa._core.game import known_hands, with_hidden_cards
from scopa.bots._analysis.level import require_level
from scopa.bots._analysis.posterior import Hands, posterior

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_DOUBT = 0.01  # The share of a sampled belief that is spread evenly, for what no sample showed.
_MAX_STATES = 1_000_000


def beliefs(view: View, *, level: str = "expert") -> tuple[Mapping[Card, float], ...]:
    """Who probably holds what. A view always gets the same beliefs.

    Every play of the present deal is read. A hand is believed in as far as a sensible player who
    held it would have made those plays, so one who left the settebello seldom holds a seven.

    Args:
        view: Any seat's view, or a spectator's.
        level: `"expert"` takes any rules and needs no extra. `"master"` reads the plays with the
            master's judgement, where `hints` has that level.

    Returns:
        By seat, a mapping from each card that it may hold to the chance that it does. A seat's
        chances add up to the size of its hand, and cards that the view shows have the chance 1.

    Raises:
        ScopaError: There is no such level.
        RulesError: The master does not play these rules.
        ModuleNotFoundError: `"master"` was asked for without the extra `fast`.

    Examples:
        >>> from scopa import bots
        >>> state = scopa.position(hands=["KS 2C 3C", "AH 4H 5H"], table="7D QH", rest="stock",
        ...                        last_capturer=1)
        >>> rival = bots.beliefs(scopa.observe(scopa.apply(state, scopa.Move("KS")), 1))[0]
        >>> rival[scopa.Card.parse("7S")] < rival[scopa.Card.parse("JS")] / 3
        True
    """
    level = require_level(level, require_type(view, View, "view").rules)
    deals, unseen = posterior(view, level, Random(0)), view.unseen
    total = sum(deals.weights)
    held: dict[int, dict[int, float]] = {seat: defaultdict(float) for seat in deals.hands[0]}
    for hands, weight in zip(deals.hands, deals.weights, strict=True):
        for seat, hand in hands.items():
            for index in hand:
                held[seat][index] += weight

    doubt = 0 if deals.is_complete else _DOUBT
    read = {
        seat: {
            card: (1 - doubt) * weights[card.index] / total
            + doubt * view.hand_sizes[seat] / len(unseen)
            for card in unseen
        }
        for seat, weights in held.items()
    }
    # What those seats do not hold is spread evenly over the other hands and the stock.
    places_left = len(unseen) - sum(view.hand_sizes[seat] for seat in read)

    def chances(seat: int) -> Mapping[Card, float]:
        known = known_hands(view)[seat]
        if len(known) == view.hand_sizes[seat]:
            return dict.fromkeys(known, 1.0)
        if seat in read:
            return read[seat]
        share = view.hand_sizes[seat] / places_left
        return {card: share * (1 - sum(hand[card] for hand in read.values())) for card in unseen}

    return tuple(
        {card: min(chance, 1.0) for card, chance in chances(seat).items() if chance > 0}
        for seat in range(view.rules.players)
    )


def believed_states(
    view: View, rng: Random, count: int, *, level: str = "expert"
) -> tuple[RoundState, ...]:
    """Deal the unseen cards by `beliefs`, where `sample_state` deals them uniformly.

    Each call reads the plays afresh, so it is quicker to ask once for all the states of a decision.

    Args:
        view: What is known. Observing any of the states gives it back, match totals aside.
        rng: A `random.Random`.
        count: How many states, at most a million.
        level: As for `beliefs`.

    Returns:
        Whole states to play on, each as likely as the others.

    Raises:
        ScopaError: There is no such level, or the count is out of range.
        RulesError: The master does not play these rules.
        ModuleNotFoundError: `"master"` was asked for without the extra `fast`.

    Examples:
        >>> from scopa import bots
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> states = bots.believed_states(view, random.Random(1), 20)
        >>> len(states), scopa.observe(states[0], 0) == view
        (20, True)
    """
    level = require_level(level, require_type(view, View, "view").rules)
    require_type(rng, Random, "rng")
    count = require_int(count, "count", 0, _MAX_STATES)
    if view.phase == "cut":  # There is no play to read, and not every deck would do.
        return tuple(sample_state(view, rng) for _ in range(count))
    chosen = posterior(view, level, rng, count).draw(rng, count)
    return tuple(_dealt(view, hands, rng) for hands in chosen)


def believed_hands(
    view: View, rng: Random, count: int, *, level: str = "expert"
) -> "NDArray[np.int64]":
    """As `believed_states`, in bulk for compiled code. It needs the extra `fast`.

    Args:
        view: What is known.
        rng: A `random.Random`.
        count: How many worlds, at most a million.
        level: As for `beliefs`.

    Returns:
        An array by world and seat. Each hand is an integer with bit `card.index` set for each of
            its cards, so a row goes to `kernel.deal_hands`.

    Raises:
        ScopaError: There is no such level, or the count is out of range.
        RulesError: The master does not play these rules.
        ModuleNotFoundError: The extra `fast` is not installed.

    Examples:
        >>> from scopa import bots
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> bots.believed_hands(view, random.Random(1), 1000).shape
        (1000, 2)
    """
    require_extra("fast", "believed_hands", "numpy")
    import numpy as np

    level = require_level(level, require_type(view, View, "view").rules)
    require_type(rng, Random, "rng")
    count = require_int(count, "count", 0, _MAX_STATES)
    deals = posterior(view, level, rng, count)
    chosen, draws = deals.draw(rng, count), np.random.default_rng(rng.getrandbits(64))
    hands = np.tile([mask_of(known) for known in known_hands(view)], (count, 1))
    for seat in deals.hands[0]:
        hands[:, seat] = [sum(1 << index for index in deal[seat]) for deal in chosen]

    # The other hands take the unseen cards that are left, in a random order for each world.
    cards = np.array([1 << card.index for card in view.unseen], np.int64)
    is_placed = np.bitwise_or.reduce(hands, axis=1)[:, None] & cards != 0
    left, start = cards[(draws.random(is_placed.shape) + is_placed).argsort(axis=1)], 0
    for seat, (size, known) in enumerate(zip(view.hand_sizes, known_hands(view), strict=True)):
        if seat not in deals.hands[0]:
            end = start + size - len(known)
            hands[:, seat] |= left[:, start:end].sum(axis=1)
            start = end
    return hands


def _dealt(view: View, read: Hands, rng: Random) -> RoundState:
    given = {seat: CardSet(DECK[index] for index in hand) for seat, hand in read.items()}
    rest = list(view.unseen - union(given.values()))
    rng.shuffle(rest)
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        known = given.get(seat, known_hands(view)[seat])
        hands.append(known | CardSet([rest.pop() for _ in range(size - len(known))]))
    return with_hidden_cards(view, hands, rest, rng)
