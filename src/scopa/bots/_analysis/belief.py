"""Who probably holds what, from how the deal has been played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from scopa import Card, RoundState, View, sample_state
from scopa._core.cards import cards_in, from_mask, mask_of, union
from scopa._core.checks import require_int, require_type
from scopa._core.extras import require_extra
from scopa._core.game import dealt_size, known_hands, rules_out_hands, with_hidden_cards
from scopa.bots._analysis.level import level_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SAMPLES, _MAX_STATES = 2000, 1_000_000
_DOUBT = 0.01  # The share of a belief that is left to the even guess, for what no sample showed.

World: TypeAlias = tuple[int, ...]  # By seat, a hand as a mask.
Chances: TypeAlias = tuple[Mapping[Card, float], ...]


def beliefs(view: View, *, level: str | None = None) -> tuple[Mapping[Card, float], ...]:
    """Who probably holds what. A view always gets the same beliefs.

    A hand is believed in as far as a player of that seat's style would have made the same plays
    from it, so one who left the settebello seldom holds a seven.

    Args:
        view: Any seat's view, or a spectator's.
        level: `"master"` reads the plays, and is the default wherever it can serve, as for `hints`.
            `"expert"` takes any rules and needs no extra, but reads no play: it is the even guess
            among the deals that fit the view, as `sample_state` draws them.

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
    level = level_for(require_type(view, View, "view").rules, level)
    even = _even_guess(view)
    if level == "expert" or not _hides_a_begun_hand(view):
        return even
    read = _shares(_read_worlds(view, Random(0), _SAMPLES))
    return tuple(map(_with_doubt, read, even))


def believed_states(
    view: View, rng: Random, count: int, *, level: str | None = None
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
    level, count = _checked(view, rng, count, level)
    if level == "expert" or view.phase == "cut":
        return tuple(sample_state(view, rng) for _ in range(count))
    return tuple(_dealt(view, world, rng) for world in _read_worlds(view, rng, count))


def believed_hands(
    view: View, rng: Random, count: int, *, level: str | None = None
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

    level, count = _checked(view, rng, count, level)
    draw = _even_worlds if level == "expert" or view.phase == "cut" else _read_worlds
    return np.array(draw(view, rng, count), np.int64).reshape(count, view.rules.players)


def _checked(view: View, rng: Random, count: int, level: str | None) -> tuple[str, int]:
    level = level_for(require_type(view, View, "view").rules, level)
    require_type(rng, Random, "rng")
    return level, require_int(count, "count", 0, _MAX_STATES)


def _even_worlds(view: View, rng: Random, count: int) -> list[World]:
    return [tuple(map(mask_of, sample_state(view, rng).hands)) for _ in range(count)]


def _read_worlds(view: View, rng: Random, count: int) -> list[World]:
    from scopa.bots import _master

    return _master.worlds(view, rng.getrandbits(62), count)


def _dealt(view: View, world: World, rng: Random) -> RoundState:
    hands = list(map(from_mask, world))
    stock = list(view.unseen - union(hands))
    rng.shuffle(stock)
    return with_hidden_cards(view, hands, stock, rng)


def _hides_a_begun_hand(view: View) -> bool:
    """Whether some seat has played from a hand that is still hidden."""
    sizes = zip(view.hand_sizes, known_hands(view), strict=True)
    return bool(view.history) and any(len(known) < size < dealt_size(view) for size, known in sizes)


def _even_guess(view: View) -> Chances:
    """Every unseen card is as likely as any other, unless the rules leave some hands out."""
    if rules_out_hands(view):
        return _shares(_even_worlds(view, Random(0), _SAMPLES))
    guess = []
    for size, known in zip(view.hand_sizes, known_hands(view), strict=True):
        hidden = size - len(known)
        chances = {card: hidden / len(view.unseen) for card in view.unseen if hidden}
        guess.append(dict.fromkeys(known, 1.0) | chances)
    return tuple(guess)


def _with_doubt(read: Mapping[Card, float], even: Mapping[Card, float]) -> dict[Card, float]:
    cards = sorted({*read, *even})
    return {card: (1 - _DOUBT) * read.get(card, 0) + _DOUBT * even.get(card, 0) for card in cards}


def _shares(worlds: Sequence[World]) -> Chances:
    """By seat, the share of the worlds in which it holds each card."""
    shares = []
    for hands in zip(*worlds, strict=True):
        held = Counter(card for hand in hands for card in cards_in(hand))
        shares.append({card: held[card] / len(worlds) for card in sorted(held)})
    return tuple(shares)
