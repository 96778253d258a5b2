"""Helpers and independent oracles that the tests share."""

from contextlib import suppress
from itertools import combinations
from pathlib import Path
from random import Random

from hypothesis import strategies as st

import scopa
from scopa import parts, variants

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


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
    """Every state of a round or match played at random, the first and last included."""
    rng = Random(seed)
    yield state
    while not state.is_over:
        moves = scopa.legal_moves(state)
        state = scopa.apply(state, rng.choice(moves)) if moves else scopa.next_round(state)
        yield state


def finished(state, seed=0):
    return list(random_steps(state, seed))[-1]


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


capture_arguments = st.fixed_dictionaries(
    {
        "equal": st.sampled_from(["first", "free", "never"]),
        "sums": st.booleans(),
        "fifteen": st.booleans(),
        "fewest": st.booleans(),
        "max_cards": st.none() | st.integers(1, 4),
        "optional": st.booleans(),
        "ace": st.sampled_from(["plain", "sweeps", "clears"]),
    }
)
_scoring_parts = st.one_of(
    st.builds(
        parts.Primiera,
        scale=st.tuples(st.integers(1, 5), *[st.integers(0, 5)] * 9),
        four_suits=st.booleans(),
        compare=st.sampled_from(["total", "best-first"]),
    ),
    st.builds(parts.MostSevens, then_sixes=st.booleans(), name=st.just("sevens")),
    st.builds(parts.Napola, cap=st.integers(3, 10)),
    st.builds(
        parts.Bonus,
        st.just("bonus"),
        st.sampled_from(["KD", "AD 2D"]),
        points=st.integers(1, 5),
        wins_match=st.booleans(),
    ),
)


@st.composite
def house_rules(draw, declarations=True):
    """Random house rules, or the `RulesError` that refused them."""
    hand, table = draw(
        st.sampled_from([(3, 4), (3, 4), (3, 4), (9, 4), (10, 0), (1, 4), (3, 10), (2, 8)])
    )
    try:
        return scopa.Rules(
            players=draw(st.sampled_from([2, 2, 3, 4, 6])),
            deal=parts.Deal(
                hand=hand,
                table=table,
                redeal=draw(st.sampled_from(["kings", "three-of-a-kind", "aces", "never"])),
                leader=draw(st.sampled_from(["rotates", "fixed"])),
                dealer_fifteen=draw(st.booleans()),
            ),
            capture=parts.Capture(**draw(capture_arguments)),
            declarations=draw(st.sampled_from([None, variants.CIRULLA.declarations]))
            if declarations
            else None,
            last_play=parts.LastPlay(
                scopa=draw(st.booleans()),
                leftovers=draw(st.sampled_from(["last-capturer", "dealer"])),
            ),
            end=parts.Target(
                draw(st.integers(1, 8)),
                lead=draw(st.integers(1, 2)),
                lowest_wins=draw(st.booleans()),
            ),
        ).with_scoring(*draw(st.lists(_scoring_parts, max_size=3)))
    except scopa.RulesError as error:
        return error
