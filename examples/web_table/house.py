"""The house rules that a host can choose. Each asks the players for a decision."""

from collections.abc import Callable, Iterable

from messages import Malformed

import scopa


def offered(rules: scopa.Rules) -> list[str]:
    """Those that make sense with a preset."""
    return [name for name in _CHANGES if _applied(rules, name)]


def with_house_rules(rules: scopa.Rules, names: Iterable[object]) -> scopa.Rules:
    for name in names:
        if not isinstance(name, str) or name not in offered(rules):
            raise Malformed(f"the house rules for this game are {', '.join(offered(rules))}")
        rules = _applied(rules, name) or rules
    return rules


_CHANGES: dict[str, Callable[[scopa.Rules], scopa.Rules]] = {
    "cut": lambda rules: rules.with_deal(cut=True),
    "optional-declarations": lambda rules: rules.with_declarations(optional=True),
    "calling-out": lambda rules: rules.with_end(claim=True),
}


def _applied(rules: scopa.Rules, name: str) -> scopa.Rules | None:
    if name == "optional-declarations" and rules.declarations is None:
        return None
    try:
        return _CHANGES[name](rules)
    except scopa.RulesError:  # Such as a cut, where no card is dealt to the table.
        return None
