"""What is decided and what is still at stake, in a round between two sides.

A card more never hurts in a built-in category. So one is decided if it ends alike whichever side
gets all the cards that are left. From then on, suits and counts no longer matter to it.
"""

from typing import Annotated, Any

import numpy as np

from scopa._compiled.jit import Ints, Struct, Structs, inner, outlined
from scopa._compiled.kernel.game import Game
from scopa._compiled.kernel.plan import (
    FOR_BONUS,
    FOR_NAPOLA,
    FOR_PRIMIERA,
    FOR_SCOPAS,
    Plan,
    ScoringPart,
)
from scopa._compiled.kernel.random import mix
from scopa._compiled.kernel.scoring import ALL_SUITS, contest_key, napola
from scopa._core.cards import ALL_MASK


class Stakes(Struct):
    """All that the piles mean for the rest of the round."""

    won: Annotated[Ints, 2]  # By side, the points of the categories that are decided.
    scopa: int  # The points for each scopa.
    cards: int  # Those whose suit may still matter. Any others of one rank are alike.
    key: np.uint64  # A hash of how the open categories stand.


@inner
def _note(stakes: Stakes, index: int, standing: int, cards: int) -> None:
    key: Any = mix(stakes.key + np.uint64(64 * standing + index + 1))
    stakes.key, stakes.cards = key, stakes.cards | cards


@inner
def _note_primiera(stakes: Stakes, index: int, part: ScoringPart, first: int, second: int) -> None:
    """Only each suit's best cards count, and a card matters if it would better either side's."""
    first_suits, second_suits, first_best, second_best, better = 0, 0, 0, 0, 0
    for i in range(10):
        shift = 4 * part.ranks[i]
        better |= (ALL_SUITS & ~(first_suits & second_suits)) << shift
        first_best |= first & (ALL_SUITS & ~first_suits) << shift
        second_best |= second & (ALL_SUITS & ~second_suits) << shift
        first_suits |= first >> shift & ALL_SUITS
        second_suits |= second >> shift & ALL_SUITS
    _note(stakes, index, first_best, better)
    _note(stakes, index, second_best, 0)


@inner
def _weigh_contest(stakes: Stakes, index: int, part: ScoringPart, first: int, second: int) -> None:
    left = ALL_MASK ^ first ^ second
    ours, theirs = contest_key(part, first), contest_key(part, second)
    if ours > theirs and ours > contest_key(part, second | left):
        stakes.won[0] += 1
    elif theirs > ours and theirs > contest_key(part, first | left):
        stakes.won[1] += 1
    elif part.kind == FOR_PRIMIERA:
        _note_primiera(stakes, index, part, first, second)
    else:
        _note(stakes, index, ours - theirs, part.cards)


@inner
def _weigh_set(stakes: Stakes, index: int, part: ScoringPart, side: int, game: Game) -> None:
    """A bonus or a napola, which each side makes or misses by itself."""
    pile, at_best = game.piles[side], ALL_MASK ^ game.piles[1 - side]
    if part.kind == FOR_NAPOLA:
        least, most, points = napola(part, pile), napola(part, at_best), 1
    else:
        least, most = int(part.cards & ~pile == 0), int(part.cards & ~at_best == 0)
        points = part.points
    if least == most and not (part.wins_match and most):
        stakes.won[side] += least * points
    else:
        _note(stakes, index, 2 * (pile & part.cards) + side, part.cards)


@outlined
def weigh_stakes(plan: Plan, scoring: Structs, game: Game, stakes: Stakes) -> None:
    stakes.won[0] = stakes.won[1] = stakes.scopa = 0
    stakes.cards, stakes.key = plan.matta, np.uint64(0)
    for index in range(len(scoring)):
        part = scoring[index]
        if part.kind == FOR_SCOPAS:
            stakes.scopa += 1
        elif part.kind in (FOR_BONUS, FOR_NAPOLA):
            for side in range(2):
                _weigh_set(stakes, index, part, side, game)
        else:
            _weigh_contest(stakes, index, part, game.piles[0], game.piles[1])
