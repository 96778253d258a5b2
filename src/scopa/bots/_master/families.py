"""Which network plays which rules. scripts/train_master.py learns the weights."""

from functools import lru_cache
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scopa import Rules, variants
from scopa._compiled.kernel import Plan, compile_rules, greedy_policy
from scopa._core.rules import without_choices
from scopa._core.worth import worth_under
from scopa.bots._evaluation import NOISE
from scopa.bots._master.network import Correction, Model, Network

WEIGHTS = Path(__file__).with_name("weights")
_CAUTION = 1.8  # Without a network, play fears a sweep as this many scopas. Tuned by playing off.
_NO_NETWORK = Network.new()

# Each family has one network. The order of its rules is one of that network's inputs.
FAMILIES: dict[str, tuple[Rules, ...]] = {
    "scopa": (variants.SCOPA,),
    "cousins": (variants.CHKOBBA, variants.NAPOLA, variants.RE_BELLO),
    "aces": (variants.ASSO_PIGLIA_TUTTO, variants.SCOPA_D_ASSI, variants.SBARAZZINA),
    "fifteens": (variants.QUINDICI, variants.ESCOBA, variants.UNDICI),
    "escopa": (variants.ESCOPA,),
    "a-perdere": (variants.A_PERDERE,),
    "three": (variants.SCOPA.replace(players=3),),
    "pairs": (variants.SCOPA_PARTNERS, variants.CHKOBBA.replace(players=4)),
    "escoba-pairs": (variants.ESCOBA.replace(players=4),),
    "cirulla": (variants.CIRULLA,),
    "scopone": (variants.SCOPONE, variants.SCOPONE_SCIENTIFICO),
}

# How far it takes two games apart to differ in each of these, on the scale of the cards' worths.
_DIFFERENCES = {"total": 4.0, "declares": 2.0, "ace": 2.0}
_DIFFERENCES |= dict.fromkeys(("equal", "sums", "matta", "hand", "table"), 0.1)
_LONG_HAND = 6
# A network is of no use if the cards that it wants are too unlike those that the rules reward.
# The first limit is on the cosine of their worths, and the second on the share that is unrewarded.
_LEAST_LIKENESS, _MOST_WASTED = 0.5, 0.15


class Learned(NamedTuple):
    """Rules that a network has learned."""

    family: str
    variant: int
    rules: Rules


def new_model(rules: Rules, network: Network = _NO_NETWORK, variant: int = 0) -> Model:
    plan, scoring = compile_rules(rules)
    return Model(
        plan=plan,
        scoring=scoring,
        learned=network is not _NO_NETWORK,
        network=network,
        variant=variant,
        correction=Correction.new(),
        greedy=greedy_policy(rules),
        cautious=greedy_policy(rules, _CAUTION),
    )


def read_network(path: Path) -> Network:
    network = Network.aligned()
    with np.load(path, allow_pickle=False) as stored:
        for name in Network.dtype.names:
            layer = getattr(network, name)
            layer[:] = stored[name].reshape(layer.shape)
    return network


@lru_cache(maxsize=32)
def nearest(rules: Rules) -> Learned | None:
    """The learned rules that are most like these, unless none is like them enough to help."""
    rules = without_choices(rules)
    plan, _ = compile_rules(rules)
    every = [
        Learned(family, variant, learned)
        for family, members in FAMILIES.items()
        for variant, learned in enumerate(members)
        if (learned.players, learned.sides) == (rules.players, rules.sides)
    ]
    by_play = {each: _distance_in_play(plan, compile_rules(each.rules)[0]) for each in every}
    best, least = None, inf
    for each in sorted(every, key=by_play.__getitem__):
        if by_play[each] >= least:  # Worths take a moment to learn, so stop when none can win.
            break
        distance = by_play[each] + _distance_in_scoring(rules, each.rules)
        if distance < least:
            best, least = each, distance
    return best


def _kind_of_game(plan: Plan) -> tuple[bool, ...]:
    """A network from another kind was no better than none, or has not been shown to be."""
    return plan.lowest_wins, plan.fifteen, plan.may_be_equal != 0, plan.hand >= _LONG_HAND


def _distance_in_play(plan: Plan, other: Plan) -> float:
    if _kind_of_game(plan) != _kind_of_game(other):
        return inf
    return sum(
        weight
        for name, weight in _DIFFERENCES.items()
        if getattr(plan, name) != getattr(other, name)
    )


def _distance_in_scoring(rules: Rules, other: Rules) -> float:
    if worth_under(rules).scopa != worth_under(other).scopa:
        return inf
    ours, theirs = np.array(worth_under(rules).cards), np.array(worth_under(other).cards)
    is_alike = ours @ theirs > _LEAST_LIKENESS * np.linalg.norm(ours) * np.linalg.norm(theirs)
    wasted = ((theirs - ours) * np.sign(theirs)).clip(min=0).sum() / np.abs(theirs).sum()
    return float(np.abs(ours - theirs).sum()) if is_alike and wasted <= _MOST_WASTED else inf


@lru_cache(maxsize=32)
def model_for(rules: Rules, opponent: str | None = None) -> Model:
    """The model for any rules that the kernel runs, with the nearest network if there is one.

    Choices are made outside the kernel, where every seat gives the usual answer.
    """
    rules = without_choices(rules)
    learned = nearest(rules)
    if learned is None:
        model = new_model(rules)
    else:
        model = new_model(rules, read_network(WEIGHTS / f"{learned.family}.npz"), learned.variant)
        # A card's worth is the swing from a rival's pile to ours, so each pile has half.
        points = np.subtract(worth_under(rules).cards, worth_under(learned.rules).cards) / 2
        model.correction.points[:] = points
        model.correction.cards = sum(1 << card for card in np.flatnonzero(points).tolist())
    model.greedy.noise = NOISE.get(opponent or "", 0)
    return model
