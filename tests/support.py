"""Helpers and independent oracles that the tests share."""

import re
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Literal, get_args, get_origin

import attrs
from hypothesis import strategies as st

import scopa
from scopa import parts, variants
from scopa._core.plugins.options import BUILT_IN, Between

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
RECIPES = re.findall(r"(?m)^\|[^|`]+\| `([^`]+)`", (ROOT / "docs/variants.md").read_text("utf-8"))


def _seatings():
    for name in variants.names():
        for players, sides in ((2, 2), (3, 3), (4, 2), (4, 4), (6, 2), (6, 3), (6, 6)):
            with suppress(scopa.RulesError):
                yield (
                    f"{name}-{players}p{sides}s",
                    variants.get(name).replace(players=players, sides=sides),
                )


SEATINGS = dict(_seatings())


def at(hands, table, rules=variants.SCOPA, **options):
    """A position, with the unnamed cards in the piles unless told otherwise."""
    return scopa.position(
        rules, hands=hands, table=table, **{"rest": "piles", "last_capturer": 1, **options}
    )


def after(state, *moves):
    for move in moves:
        state = scopa.apply(state, scopa.Move.parse(move))
    return state


def moves_of(state):
    return [str(move) for move in scopa.legal_moves(state)]


def random_steps(state, seed=0):
    """Every state of a round or match played at random and never claimed, first to last."""
    rng = Random(seed)
    yield state
    while not state.is_over:
        options = [*scopa.legal_moves(state), *scopa.choices(state)]
        options = [option for option in options if option != scopa.Choice("claim")]
        state = scopa.apply(state, rng.choice(options)) if options else scopa.next_round(state)
        yield state


def finished(state, seed=0):
    return list(random_steps(state, seed))[-1]


def first_moves(state):
    """Every state of a round in which each seat plays its first legal move."""
    yield state
    while not state.is_over:
        state = scopa.apply(state, scopa.legal_moves(state)[0])
        yield state


def deck_with_table(rules, table):
    table = list(scopa.CardSet(table))
    others, dealt = [card for card in scopa.DECK if card not in table], 3 * rules.players
    return [*others[:dealt], *table, *others[dealt:]]


def naive_captures(card, table, rule):
    """Try every subset of the table against the rule as it is worded."""
    table = list(table)
    if rule.ace != "plain" and card.value == 1 and table and all(c.value != 1 for c in table):
        return {frozenset(table)}
    equal = [{other} for other in table if other.value == card.value and rule.equal != "never"]
    groups = list(equal)
    if not (equal and rule.equal == "first"):
        for size in range(1, min(len(table), rule.max_cards or 40) + 1):
            for group in combinations(table, size):
                total = sum(other.value for other in group)
                if (rule.sums and size > 1 and total == card.value) or (
                    rule.fifteen and total + card.value == rule.total
                ):
                    groups.append(group)
    smallest = min(map(len, groups), default=0)
    return {frozenset(group) for group in groups if not rule.fewest or len(group) == smallest}


# Options whose values cannot be read off their declarations, or that are best kept small.
_SPECIAL_VALUES = {
    "Bonus.cards": [scopa.CardSet("KD"), scopa.CardSet("AD 2D")],
    "Capture.max_cards": [None, 1, 2, 3, 4],
    "Bonus.points": [0, 2, 5, -3],
    "Deal.hand": [1, 9, (6, 6, 3, 3), (3, 6, 9)],
    "Deal.redeal": ["three-of-a-kind", ("aces", "three-of-a-kind"), "any-ace", "aces", "never"],
    "Deal.table": [0, 10],
    "Declarations.wild_card": [None, scopa.Card.parse("7H"), scopa.Card.parse("AS")],
    "Primiera.scale": [(1, 0, 0, 0, 0, 0, 0, 0, 0, 0), (3, 1, 4, 1, 5, 0, 2, 5, 3, 5)],
}


def values_of(cls, field):
    """The values to try for one option of a built-in part. It fails by name if it cannot tell."""
    name = f"{cls.__name__}.{field.name}"
    usual = [] if field.default is attrs.NOTHING else [field.default]
    if name in _SPECIAL_VALUES:
        others = _SPECIAL_VALUES[name]
    elif field.name == "name":
        others = [f"house {cls.__name__}"]
    elif field.type is scopa.Suit:
        others = list(scopa.Suit)
    elif field.type is bool:
        others = [False, True]
    elif get_origin(field.type) is Literal:
        others = get_args(field.type)
    elif isinstance(field.validator, Between):
        others = range(field.validator.low, min(field.validator.high, field.validator.low + 9) + 1)
    else:
        raise NotImplementedError(f"list some values of {name} in _SPECIAL_VALUES")
    return list(dict.fromkeys([*usual, *others]))


def arguments_of(cls):
    fields = attrs.fields(cls)
    return st.fixed_dictionaries({f.name: st.sampled_from(values_of(cls, f)) for f in fields})


def _without_idle_total(arguments):
    return arguments if arguments["fifteen"] else arguments | {"total": 15}


capture_arguments = arguments_of(parts.Capture).map(_without_idle_total)
SCORING_PARTS = sorted((c for c in BUILT_IN if parts.ScoringRule in c.__mro__), key=str)


_DEALS = [
    (3, 4),
    (3, 4),
    (3, 4),
    (9, 4),
    (10, 0),
    (1, 4),
    (3, 10),
    (2, 8),
    ((6, 3), 4),
    ((3, 6, 9), 4),
]
_OFFERS_A_CHOICE = {parts.Deal: "cut", parts.Declarations: "optional", parts.Target: "claim"}


@st.composite
def house_rules(draw, declarations=True, choices=True):
    """Random house rules, or the `RulesError` that refused them."""
    hand, table = draw(st.sampled_from(_DEALS))

    def part(cls, **fixed):
        if not choices and cls in _OFFERS_A_CHOICE:
            fixed[_OFFERS_A_CHOICE[cls]] = False
        return cls(**draw(arguments_of(cls)) | fixed)

    try:
        declares = declarations and hand == 3 and draw(st.booleans())
        return scopa.Rules(
            players=draw(st.sampled_from([2, 2, 3, 4, 6])),
            deal=part(parts.Deal, hand=hand, table=table),
            capture=parts.Capture(**draw(capture_arguments)),
            declarations=part(parts.Declarations) if declares else None,
            last_play=part(parts.LastPlay),
            end=part(parts.Target, lead=draw(st.integers(1, 2))),
        ).with_scoring(*map(part, draw(st.lists(st.sampled_from(SCORING_PARTS), max_size=3))))
    except scopa.RulesError as error:
        return error
