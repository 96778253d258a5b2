"""The kernel's scoring. It mirrors the built-in scoring parts, and tests hold it to them."""

from scopa._cards import COINS_MASK
from scopa._errors import RulesError
from scopa.fast._jit import Ints, inner, lowest, popcount, select, unsigned
from scopa.fast._layout import DECLARED, NOBODY, PILES, SCOPAS
from scopa.fast._plan import (
    BEST_FIRST,
    CAP,
    FOR_BONUS,
    FOR_CARDS,
    FOR_COINS,
    FOR_NAPOLA,
    FOR_PRIMIERA,
    FOR_SCOPAS,
    FOR_SEVENS,
    FOUR_SUITS,
    KIND,
    NEEDED,
    POINTS,
    SCALE,
    THEN_SIXES,
    WINS_MATCH,
    Plan,
)
from scopa.fast._values import face_value, of_rank

_MISSING = -1  # The best worth in a suit of which a pile has no card.


@inner
def _best_of_suit(part: Ints, pile: int, suit: int) -> int:
    best = _MISSING
    for rank in range(10):
        held = pile & (1 << (4 * rank + suit)) != 0
        best = max(best, select(held, part[SCALE + rank], _MISSING))
    return best


@inner
def _best_first_key(a: int, b: int, c: int, d: int) -> int:
    """Sort four worths, and make them the digits of one number. Worths are at most 1000."""
    a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
    a, c, b, d = max(a, c), min(a, c), max(b, d), min(b, d)
    key = 0
    for worth in (a, max(b, c), min(b, c), d):
        key = 1024 * key + (worth - _MISSING)
    return key


@inner
def _primiera_key(part: Ints, pile: int) -> int:
    coins, cups = _best_of_suit(part, pile, 0), _best_of_suit(part, pile, 1)
    swords, batons = _best_of_suit(part, pile, 2), _best_of_suit(part, pile, 3)
    total = max(coins, 0) + max(cups, 0) + max(swords, 0) + max(batons, 0)
    lacks_a_suit = min(coins, cups, swords, batons) == _MISSING
    if total == 0 or (part[FOUR_SUITS] and lacks_a_suit):
        return 0
    return _best_first_key(coins, cups, swords, batons) if part[BEST_FIRST] else total


@inner
def _contest_key(part: Ints, pile: int) -> int:
    """The side alone with the highest key wins the point. A side with 0 is not in the contest."""
    if part[KIND] == FOR_CARDS:
        return popcount(pile)
    if part[KIND] == FOR_COINS:
        return popcount(pile & COINS_MASK)
    if part[KIND] == FOR_PRIMIERA:
        return _primiera_key(part, pile)
    if part[KIND] == FOR_SEVENS:
        sixes = popcount(pile & of_rank(6)) if part[THEN_SIXES] else 0
        return 10 * popcount(pile & of_rank(7)) + sixes
    raise RulesError("the compiled kernel has no code for one of the scoring parts")


@inner
def _score_contest(plan: Plan, part: Ints, game: Ints, points: Ints) -> None:
    best, leader, prize = 0, 0, 0
    for side in range(plan.sides):
        key = _contest_key(part, game[PILES + side])
        prize = select(key == best, 0, select(key > best, 1, prize))
        leader = select(key > best, side, leader)
        best = max(key, best)
    points[unsigned(leader)] += prize


@inner
def _napola(part: Ints, pile: int) -> int:
    first_gap = face_value(lowest(COINS_MASK & ~pile))  # Above 10 if there is none.
    run = min(first_gap - 1, part[CAP])
    return int(run) if run >= 3 else 0


@inner
def score(plan: Plan, scoring: Ints, game: Ints, points: Ints) -> int:
    """Write each side's points. Give the side that wins the match outright, or NOBODY."""
    winner = NOBODY
    for side in range(plan.sides):
        points[side] = game[DECLARED + side]
    for index in range(len(scoring)):
        part = scoring[index]
        if part[KIND] == FOR_SCOPAS:
            for side in range(plan.sides):
                points[side] += game[SCOPAS + side]
        elif part[KIND] == FOR_NAPOLA:
            for side in range(plan.sides):
                points[side] += _napola(part, game[PILES + side])
        elif part[KIND] == FOR_BONUS:
            for side in range(plan.sides):
                has_all = game[PILES + side] & part[NEEDED] == part[NEEDED]
                points[side] += select(has_all, part[POINTS], 0)
                if part[WINS_MATCH] and has_all and winner == NOBODY:
                    winner = side
        else:
            _score_contest(plan, part, game, points)
    return winner


@inner
def margin_for(plan: Plan, lowest_wins: bool, points: Ints, side: int) -> int:
    """Mirrors `Rules.margin`."""
    least = most = points[1 if side == 0 else 0]
    for rival in range(plan.sides):
        if rival != side:
            least, most = min(least, points[rival]), max(most, points[rival])
    return int(least - points[side] if lowest_wins else points[side] - most)
