"""The playout policies that users of `scopa.fast.kernel` can make."""

from collections.abc import Callable
from numbers import Real
from typing import cast

from scopa import DECK, Card, Rules, ScopaError
from scopa._compiled import kernel as _kernel
from scopa._compiled.jit import array_of
from scopa._core.checks import require_int, short_repr, wrong_type
from scopa.fast._handles import Policy

_MOST_WORTH = 10**6


def greedy(
    rules: Rules,
    *,
    noise: int = 0,
    card_worth: Callable[[Card], float] | None = None,
    scopa_worth: float | None = None,
) -> Policy:
    """Make a policy that takes the most valuable capture, or lays the cheapest card. Python only.

    Args:
        rules: The variant whose scoring gives the worths, as it does for the `medium` bot.
        noise: The percentage of moves chosen uniformly at random. With 100, all are.
        card_worth: Your own worth for each card, within a million either way.
        scopa_worth: Your own worth for a scopa, on the same scale. Give both or neither.

    Returns:
        The policy, for `play_out`.

    Raises:
        RulesError: The kernel cannot run one of the parts.
        ScopaError: A number is out of range, or only one of the two worths is given.

    Examples:
        >>> from scopa.fast import kernel
        >>> mostly_medium = kernel.greedy(variants.SCOPA, noise=10)
        >>> most_cards = kernel.greedy(variants.SCOPA, card_worth=lambda card: 1, scopa_worth=0)
    """
    _kernel.compile_rules(rules)
    if card_worth is None and scopa_worth is None:
        policy = _kernel.greedy_policy(rules)
    elif card_worth is None or scopa_worth is None:
        raise ScopaError("give both card_worth and scopa_worth, as they share a scale, or neither")
    elif not callable(card_worth):
        raise wrong_type("card_worth", "a function of a card", card_worth)
    else:
        worths = [_worth(card_worth(card), f"the worth of {card}") for card in DECK]
        policy = _kernel.Policy.new(worths=[*worths, 0], scopa=_worth(scopa_worth, "scopa_worth"))
    policy.noise = require_int(noise, "noise", 0, 100)
    return Policy._around(array_of(policy))


def _worth(value: object, name: str) -> float:
    if not isinstance(value, Real):
        raise wrong_type(name, "a number", value)
    number = cast(float, value)
    if not abs(number) <= _MOST_WORTH:  # Written so as to refuse NaN too.
        raise ScopaError(f"{name} must be within a million either way, not {short_repr(value)}")
    return float(number)
