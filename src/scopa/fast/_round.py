"""The kernel's turn. It mirrors the Python engine, and tests hold it to that."""

from scopa.fast._deal import deal_hands, seat_after, side_of
from scopa.fast._declare import declaration, declared_matta, matta_in_move
from scopa.fast._jit import Ints, inner, lowest, select, unsigned
from scopa.fast._layout import (
    DEALER,
    DECLARED,
    END,
    HANDS,
    LAST_CAPTURER,
    NEXT,
    NOBODY,
    PILES,
    SCOPAS,
    SHOWN,
    SPENT,
    TABLE,
    TURN,
    WILD,
    card_of,
    taken_by,
    wild_of,
)
from scopa.fast._moves import sweep_counts
from scopa.fast._plan import CLEARS, Plan


@inner
def is_over(game: Ints) -> bool:
    return bool(game[unsigned(HANDS + game[TURN])] == 0)


@inner
def copy_game(source: Ints, target: Ints) -> None:
    for i in range(END):
        target[i] = source[i]


@inner
def is_scopa(plan: Plan, game: Ints, move: int) -> bool:
    """Whether a legal move, not yet made, sweeps the table for a scopa, the last play aside."""
    table = game[TABLE]
    if (taken_by(move) != table) | (table == 0):
        return False
    if plan.ace != CLEARS:
        return True
    return sweep_counts(plan, card_of(move), table, matta_in_move(plan, game, move))


@inner
def _declare(plan: Plan, game: Ints, seat: int, move: int) -> None:
    hand = game[unsigned(HANDS + seat)]
    if not game[unsigned(SPENT + seat)]:
        points, values = declaration(plan, hand)
        if points:
            game[DECLARED + side_of(plan, seat)] += points
            game[SHOWN] |= hand
        if values:
            game[WILD] = wild_of(move) or lowest(values)
    game[unsigned(SPENT + seat)] |= 1 << card_of(move)


@inner
def play(plan: Plan, game: Ints, move: int) -> None:
    """Make a legal move in place."""
    seat, table = game[TURN], game[TABLE]
    card, taken, side = 1 << card_of(move), taken_by(move), side_of(plan, seat)
    if plan.declares:
        _declare(plan, game, seat, move)

    # The card leaves the hand. Once every hand is empty, deal again if there is a stock.
    game[unsigned(HANDS + seat)] ^= card
    game[TURN] = seat_after(plan, seat)
    last_play = False
    if is_over(game):
        last_play = game[NEXT] == END
        if not last_play:
            deal_hands(plan, game)

    # It captures, perhaps for a scopa, or else it stays on the table.
    game[unsigned(PILES + side)] |= select(taken != 0, taken | card, 0)
    game[LAST_CAPTURER] = select(taken != 0, seat, game[LAST_CAPTURER])
    left = select(taken != 0, table ^ taken, table | card)
    swept = (left == 0) & (plan.last_scopa | (not last_play))
    if plan.ace == CLEARS and swept:
        swept = sweep_counts(plan, card_of(move), table, declared_matta(plan, game))
    game[unsigned(SCOPAS + side)] += int(swept)

    # The leftovers go to their heir.
    if last_play:
        heir = game[DEALER] if plan.leftovers_to_dealer else game[LAST_CAPTURER]
        if heir != NOBODY:
            game[PILES + side_of(plan, heir)] |= left
            left = 0
    game[TABLE] = left
