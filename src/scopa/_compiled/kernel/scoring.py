"""The score, as the built-in scoring parts have it."""

from scopa import RulesError
from scopa._compiled.jit import Structs, inner, lowest, outlined, popcount, select, unsigned
from scopa._compiled.kernel.game import NOBODY, Game
from scopa._compiled.kernel.plan import (
    FOR_BONUS,
    FOR_CARDS,
    FOR_COINS,
    FOR_NAPOLA,
    FOR_PRIMIERA,
    FOR_SCOPAS,
    FOR_SEVENS,
    Plan,
    ScoringPart,
)
from scopa._compiled.kernel.values import face_value, of_rank

ALL_SUITS = 0b1111
_DIGIT = 10  # The bits that hold a card's worth, which is at most 1000.


@inner
def _primiera_key(part: ScoringPart, pile: int) -> int:
    """The total of each suit's best card or, to compare best first, their worths as digits."""
    suits, total, digits = 0, 0, 0
    for i in range(10):
        found = pile >> 4 * part.ranks[i] & ALL_SUITS & ~suits
        suits |= found
        total += popcount(found) * part.worths[i]
        if part.best_first:
            for _ in range(popcount(found)):
                digits = digits << _DIGIT | part.worths[i] + 1
    if total == 0 or (part.four_suits and suits != ALL_SUITS):
        return 0
    return digits << _DIGIT * (4 - popcount(suits)) if part.best_first else total


@inner
def contest_key(part: ScoringPart, pile: int) -> int:
    """The side alone with the highest key wins the point. A side with 0 is not in the contest."""
    if part.kind == FOR_CARDS:
        return popcount(pile)
    if part.kind == FOR_COINS:
        return popcount(pile & part.cards)
    if part.kind == FOR_PRIMIERA:
        return _primiera_key(part, pile)
    if part.kind == FOR_SEVENS:
        sixes = popcount(pile & of_rank(6)) if part.then_sixes else 0
        return 10 * popcount(pile & of_rank(7)) + sixes
    raise RulesError("the compiled kernel has no code for one of the scoring parts")


@inner
def _score_contest(plan: Plan, part: ScoringPart, game: Game) -> None:
    best, leader, prize = 0, 0, 0
    for side in range(plan.sides):
        key = contest_key(part, game.piles[side])
        prize = select(key == best, 0, select(key > best, 1, prize))
        leader = select(key > best, side, leader)
        best = max(key, best)
    game.points[unsigned(leader)] += prize


@inner
def napola(part: ScoringPart, pile: int) -> int:
    first_gap = face_value(lowest(part.cards & ~pile))  # Above 10 if there is none.
    run = min(first_gap - 1, part.cap)
    return int(run) if run >= 3 else 0


@outlined
def score(plan: Plan, scoring: Structs, game: Game) -> None:
    """Set the game's `points` and `outright_winner`, by the piles as they stand."""
    game.outright_winner = NOBODY
    for side in range(plan.sides):
        game.points[side] = game.declared[side]
    for index in range(len(scoring)):
        part = scoring[index]
        if part.kind == FOR_SCOPAS:
            for side in range(plan.sides):
                game.points[side] += game.scopas[side]
        elif part.kind == FOR_NAPOLA:
            for side in range(plan.sides):
                game.points[side] += napola(part, game.piles[side])
        elif part.kind == FOR_BONUS:
            for side in range(plan.sides):
                has_all = game.piles[side] & part.cards == part.cards
                game.points[side] += select(has_all, part.points, 0)
                if part.wins_match and has_all and game.outright_winner == NOBODY:
                    game.outright_winner = side
        else:
            _score_contest(plan, part, game)


@inner
def margin(plan: Plan, game: Game, side: int) -> int:
    """A side's margin by the game's `points`, as `Rules.margin` has it."""
    points = game.points
    least = most = points[1 if side == 0 else 0]
    for rival in range(plan.sides):
        if rival != side:
            least, most = min(least, points[rival]), max(most, points[rival])
    return int(least - points[side] if plan.lowest_wins else points[side] - most)
