"""Small networks that value positions between two sides, and play by their values.

A network estimates the margin that a side will gain from just after its move: all points but the
scopas already made. scripts/train_master.py learns the weights.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scopa import variants
from scopa._rules import Rules
from scopa.bots._master.inputs import INPUTS, MAX_ACTIVE, list_inputs
from scopa.fast._native import (
    HANDS,
    MOVES,
    SCOPAS,
    TURN,
    Floats,
    Ints,
    Plan,
    compile_rules,
    copy_game,
    entry,
    find_moves,
    inner,
    is_over,
    new_game,
    play,
    score,
    unsigned,
)

WEIGHTS = Path(__file__).with_name("master.npy")

# The presets that each network learns. Its weights are one row of the file.
FAMILIES = (
    ("scopa",),
    ("scopa-partners", "scopone", "scopone-scientifico"),
    (
        "quindici",
        "escoba",
        "chkobba",
        "asso-piglia-tutto",
        "scopa-d-assi",
        "napola",
        "re-bello",
        "a-perdere",
    ),
)

# A row holds two hidden layers of rectifiers, then one linear output.
WIDE, NARROW = 160, 32
SECOND = INPUTS * WIDE
SECOND_BIAS = SECOND + NARROW * WIDE
OUTPUT = SECOND_BIAS + NARROW
SIZE = OUTPUT + NARROW


class Model(NamedTuple):
    """Compiled rules, and the network that plays them."""

    plan: Plan
    scoring: Ints
    net: Floats
    variant: int  # The preset's place in its family.
    sign: int  # -1 if the lowest score wins.


def new_model(rules: Rules, net: Floats, variant: int) -> Model:
    return Model(*compile_rules(rules), net, variant, -1 if rules.end.lowest_wins else 1)


def _round_key(rules: Rules) -> object:
    """All that decides how a round is played and scored, once it is dealt."""
    plan, scoring = compile_rules(rules)
    rows = tuple(sorted(map(tuple, scoring.tolist())))
    return plan._replace(redeal=0, dealer_fifteen=False), rows, rules.end.lowest_wins


@cache
def _models() -> dict[object, Model]:
    models = {}
    for family, weights in zip(FAMILIES, np.load(WEIGHTS, allow_pickle=False), strict=True):
        net = aligned(SIZE)
        net[:] = weights
        for variant, rules in enumerate(map(variants.get, family)):
            models[_round_key(rules)] = new_model(rules, net, variant)
    return models


def model_for(rules: Rules) -> Model | None:
    """The model for these rules, if a network has learned them."""
    return _models().get(_round_key(rules))


@inner
def forward(net: Floats, active: Ints, count: int, hidden: Floats) -> float:
    """The network's output. Both hidden layers are left in `hidden`, the wide one first."""
    zero = np.float32(0)
    for j in range(WIDE):
        hidden[j] = zero
    for i in range(0, count, 4):
        a, b = WIDE * active[unsigned(i)], WIDE * active[unsigned(i + 1)]
        c, d = WIDE * active[unsigned(i + 2)], WIDE * active[unsigned(i + 3)]
        for j in range(WIDE):
            hidden[j] += (
                net[unsigned(a + j)]
                + net[unsigned(b + j)]
                + net[unsigned(c + j)]
                + net[unsigned(d + j)]
            )
    for j in range(WIDE):
        hidden[j] = np.maximum(hidden[j], zero)
    output = zero
    for k in range(NARROW):
        total = net[SECOND_BIAS + k]
        for j in range(WIDE):
            total += hidden[j] * net[unsigned(SECOND + WIDE * k + j)]
        hidden[WIDE + k] = np.maximum(total, zero)
        output += hidden[WIDE + k] * net[OUTPUT + k]
    return float(output)


def aligned(size: int) -> Floats:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    room = np.zeros(size + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][:size]


Scratch = tuple[Ints, Ints, Ints, Floats]


def new_scratch() -> Scratch:
    """Room for a game, the network's inputs, a score, and the hidden layers."""
    return (
        new_game(),
        np.zeros(MAX_ACTIVE, np.int64),
        np.zeros(2, np.int64),
        aligned(WIDE + NARROW),
    )


@entry
def value_after(model: Model, game: Ints, move: int, scratch: Scratch) -> float:
    """The round's final margin that the mover may expect from a move, as `rules.margin` counts."""
    after, active, points, hidden = scratch
    seat = game[TURN]
    side = seat & 1
    copy_game(game, after)
    play(model.plan, after, move)
    if is_over(after):
        score(model.plan, model.scoring, after, points)
        return float(model.sign * (points[side] - points[1 - side]))
    hand = game[unsigned(HANDS + seat)] ^ 1 << (move >> 40)
    count = list_inputs(model.plan, model.variant, after, side, hand, active)
    scopas = after[SCOPAS + side] - after[SCOPAS + 1 - side]
    return float(model.sign * (scopas + forward(model.net, active, count, hidden)))


@entry
def best_move(model: Model, game: Ints, work: Ints, scratch: Scratch) -> int:
    count = find_moves(model.plan, game, work)
    choice, most = work[MOVES], -1e9
    for i in range(count if count > 1 else 0):
        value = value_after(model, game, work[MOVES + i], scratch)
        if value > most:
            choice, most = work[MOVES + i], value
    return int(choice)
