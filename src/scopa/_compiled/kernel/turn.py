"""One turn, from top to bottom."""

from scopa._compiled.jit import inner, lowest, outlined, select, unsigned
from scopa._compiled.kernel.captures import sweep_counts
from scopa._compiled.kernel.dealing import deal_hands
from scopa._compiled.kernel.declare import declaration, matta_in_move
from scopa._compiled.kernel.game import END, NOBODY, Game, is_over, seat_after, side_of
from scopa._compiled.kernel.move import card_of, taken_by, wild_of
from scopa._compiled.kernel.plan import CLEARS, TO_DEALER, TO_NOBODY, Plan
from scopa._compiled.kernel.values import value_of


@inner
def is_scopa(plan: Plan, game: Game, move: int) -> bool:
    """Whether a legal move, not yet made, sweeps the table for a scopa, the last play aside."""
    takes_all = (taken_by(move) == game.table) & (game.table != 0)
    if plan.ace == CLEARS and takes_all:
        return sweep_counts(plan, card_of(move), game.table, matta_in_move(plan, game, move))
    return takes_all


@inner
def goes_to_pile(plan: Plan, game: Game, move: int) -> bool:
    """Whether a legal move, not yet made, sends its card to the pile."""
    if plan.ace_takes_itself and game.table == 0:
        return value_of(card_of(move), matta_in_move(plan, game, move)) == 1
    return taken_by(move) != 0


@outlined
def _declare(plan: Plan, game: Game, move: int) -> None:
    seat = unsigned(game.turn)
    if not game.spent[seat]:
        points, values = declaration(plan, game, game.hands[seat])
        if points:
            game.declared[side_of(plan, game.turn)] += points
            game.shown |= game.hands[seat]
        if values:
            game.wild = wild_of(move) or lowest(values)
    game.spent[seat] |= 1 << card_of(move)


@inner
def play(plan: Plan, game: Game, move: int) -> None:
    """Make a legal move in place."""
    seat, table, sweeps = game.turn, game.table, is_scopa(plan, game, move)
    card, taken, side = 1 << card_of(move), taken_by(move), unsigned(side_of(plan, seat))
    takes = goes_to_pile(plan, game, move)
    if plan.declares:
        _declare(plan, game, move)

    # The card leaves the hand. It captures, or else it stays on the table.
    game.hands[unsigned(seat)] ^= card
    game.piles[side] |= select(takes, taken | card, 0)
    game.last_capturer = select(takes, seat, game.last_capturer)
    game.table = select(takes, table ^ taken, table | card)
    game.turn = seat_after(plan, seat)

    # Once every hand is empty, deal again. With no stock left, the leftovers go to their heir.
    if is_over(game):
        if game.top < END:
            deal_hands(plan, game)
        else:
            sweeps &= plan.last_scopa
            heir = game.dealer if plan.leftovers == TO_DEALER else game.last_capturer
            if heir != NOBODY and plan.leftovers != TO_NOBODY:
                game.piles[side_of(plan, heir)] |= game.table
                game.table = 0
    game.scopas[side] += sweeps
