"""Declarations, as `parts.Declarations` has them."""

from scopa._compiled.jit import inner, lowest, outlined, popcount, unsigned
from scopa._compiled.kernel.game import Game, movers_hand
from scopa._compiled.kernel.move import wild_of
from scopa._compiled.kernel.plan import Plan
from scopa._compiled.kernel.values import NO_MATTA, Matta, value_of, without_lowest


@outlined
def _points(plan: Plan, hand: int, matta: Matta) -> int:
    values, total = 0, 0
    while hand:
        value = value_of(lowest(hand), matta)
        values |= 1 << value
        total += value
        hand = without_lowest(hand)
    if popcount(values) == 1 and plan.three_of_a_kind:
        return plan.three_of_a_kind
    if total > 9:
        return 0
    return plan.low + plan.low_pair if popcount(values) < 3 else plan.low


@outlined
def declaration(plan: Plan, game: Game, hand: int) -> tuple[int, int]:
    """What a whole hand is declared for, and a bit for each value of the matta that scores it."""
    is_fresh = popcount(hand) == 3 and plan.current[unsigned(game.top)] == 3
    if not plan.declares or not is_fresh or hand & game.secret:
        return 0, 0
    if not hand & plan.matta:
        return _points(plan, hand, NO_MATTA), 0
    best, values = 0, 0
    for value in range(1, 11):
        points = _points(plan, hand, Matta(plan.matta, value))
        if points > best:
            best, values = points, 0
        if points and points == best:
            values |= 1 << value
    return best, values


@inner
def declared_matta(plan: Plan, game: Game) -> Matta:
    """The matta as it stands. Until it is declared, it is a card like any other."""
    return Matta(plan.matta if game.wild else 0, game.wild)


@outlined
def matta_in_move(plan: Plan, game: Game, move: int) -> Matta:
    """The matta as it stands once the seat to play has declared, with this move."""
    hand = movers_hand(game)
    if hand & plan.matta:
        _, values = declaration(plan, game, hand)
        if values:
            return Matta(plan.matta, wild_of(move) or lowest(values))
    return declared_matta(plan, game)


@inner
def could_hold(plan: Plan, game: Game, seat: int, hand: int) -> bool:
    """Whether a seat could hold this hand, given what it has declared and what it has not."""
    face_up, spent = game.hands[seat] & game.shown, game.spent[seat]
    if face_up:
        return bool(hand == face_up)
    if not spent or not hand:
        return True
    points, _ = declaration(plan, game, hand | spent)
    return points == 0
