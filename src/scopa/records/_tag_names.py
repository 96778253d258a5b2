"""Which tags set a game up. Any other is free text."""

_RULES_TAGS = ("rules", "players", "sides", "target")
SETUP_TAGS = (*_RULES_TAGS, "totals", "dealer", "leader", "playsbefore", "deck", "position")


def is_setup_tag(name: str) -> bool:
    return name.casefold() in SETUP_TAGS or is_house_rule(name)


def is_rules_tag(name: str) -> bool:
    return name.casefold() in _RULES_TAGS or is_house_rule(name)


def is_house_rule(name: str) -> bool:
    return name.casefold().startswith("rules.")
