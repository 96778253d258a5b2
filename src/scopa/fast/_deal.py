"""The kernel's dealing. It mirrors the Python engine, and tests hold it to that."""

from scopa._cards import ALL_MASK
from scopa._errors import RulesError
from scopa.fast._declare import could_hold
from scopa.fast._jit import Ints, below, inner, lowest, popcount, unsigned
from scopa.fast._layout import (
    DEALER,
    END,
    HANDS,
    LAST_CAPTURER,
    NEXT,
    NOBODY,
    PILES,
    SCOPAS,
    SHOWN,
    SPENT,
    STOCK,
    TABLE,
    TURN,
)
from scopa.fast._plan import ACES, KINGS, NO_REDEAL, THREE_OF_A_KIND, Plan
from scopa.fast._values import of_rank, total_of, without_lowest

_MAX_DRAWS = 200_000


@inner
def side_of(plan: Plan, seat: int) -> int:
    return seat & 1 if plan.sides == 2 else seat % plan.sides  # Dividing is slow.


@inner
def seat_after(plan: Plan, seat: int) -> int:
    return 0 if seat + 1 == plan.players else seat + 1


@inner
def shuffle(game: Ints, start: int, work: Ints) -> None:
    """Shuffle the cards from this place to the end of the stock."""
    for i in range(start, END - 1):
        j = unsigned(i + below(work, END - i))
        game[unsigned(i)], game[j] = game[j], game[unsigned(i)]


@inner
def deal_hands(plan: Plan, game: Ints) -> None:
    seat, top = game[DEALER], game[NEXT]
    for i in range(top, top + plan.players * plan.hand):
        seat = seat_after(plan, seat)
        game[unsigned(HANDS + seat)] |= 1 << game[unsigned(i)]
    game[NEXT] = top + plan.players * plan.hand
    if plan.declares:
        for seat in range(plan.players):
            game[unsigned(SPENT + seat)] = 0


@inner
def _calls_for_redeal(plan: Plan, table: int) -> bool:
    if plan.redeal == KINGS:
        return popcount(table & of_rank(10)) >= 3
    if plan.redeal == ACES:
        return popcount(table & of_rank(1)) >= 2
    if plan.redeal == THREE_OF_A_KIND:
        most = 0
        for rank in range(1, 11):
            most = max(most, popcount(table & of_rank(rank)))
        return most >= 3
    if plan.redeal == NO_REDEAL:
        return False
    raise RulesError("the compiled kernel has no code for this test for a redeal")


@inner
def _dealer_scopas(plan: Plan, table: int) -> int:
    least = most = total_of(table & ~plan.matta)
    if table & plan.matta:
        least, most = least + 1, most + 10
    if least <= 30 <= most:
        return 2
    return 1 if least <= 15 <= most else 0


@inner
def deal_by(plan: Plan, game: Ints, work: Ints, dealer: int) -> None:
    """Shuffle and deal a round. `game[STOCK:]` is then the deck that `new_round` deals alike."""
    for i in range(STOCK):
        game[i] = 0
    for card in range(40):
        game[STOCK + card] = card
    first = STOCK + plan.players * plan.hand
    while True:
        shuffle(game, STOCK, work)
        table = 0
        for i in range(first, first + plan.table):
            table |= 1 << game[unsigned(i)]
        if not _calls_for_redeal(plan, table):
            break
    game[DEALER], game[TURN] = dealer, seat_after(plan, dealer)
    game[TABLE], game[LAST_CAPTURER], game[NEXT] = table, NOBODY, STOCK
    deal_hands(plan, game)
    game[NEXT] += plan.table
    scopas = _dealer_scopas(plan, table) if plan.dealer_fifteen else 0
    if scopas:
        side = side_of(plan, dealer)
        game[PILES + side], game[SCOPAS + side] = table, scopas
        game[TABLE], game[LAST_CAPTURER] = 0, dealer


@inner
def deal(plan: Plan, game: Ints, work: Ints) -> None:
    """Shuffle and deal a round, with the last seat as dealer."""
    deal_by(plan, game, work, plan.players - 1)


@inner
def _hidden_from(viewer: int, game: Ints, seat: int) -> int:
    return 0 if seat == viewer else int(game[HANDS + seat] & ~game[SHOWN])


@inner
def _shuffle_hidden(plan: Plan, game: Ints, viewer: int, work: Ints) -> None:
    """Shuffle the hidden hands into the stock, and give each seat as many cards back."""
    top = game[NEXT]
    for seat in range(plan.players):
        hand = _hidden_from(viewer, game, seat)
        while hand:
            top -= 1
            game[unsigned(top)] = lowest(hand)
            hand = without_lowest(hand)
    shuffle(game, top, work)
    for seat in range(plan.players):
        hidden = _hidden_from(viewer, game, seat)
        hand = game[HANDS + seat] ^ hidden
        for _ in range(popcount(hidden)):
            hand |= 1 << game[unsigned(top)]
            top += 1
        game[HANDS + seat] = hand


@inner
def _fits_declarations(plan: Plan, game: Ints, viewer: int) -> bool:
    for seat in range(plan.players):
        if seat != viewer and not could_hold(plan, game, seat, game[HANDS + seat]):
            return False
    return True


@inner
def redeal_hidden(plan: Plan, game: Ints, viewer: int, work: Ints) -> bool:
    """Deal afresh what the viewer (or NOBODY) cannot see, uniformly among the deals that fit.

    Gives false if no deal was found that fits the declarations. The game can still be played.
    """
    for _ in range(_MAX_DRAWS):
        _shuffle_hidden(plan, game, viewer, work)
        if not plan.declares or _fits_declarations(plan, game, viewer):
            return True
    return False


@inner
def give_hands(game: Ints, hands: Ints) -> None:
    """Give each seat its hand, and put the cards left over in the stock, in order."""
    stock = ALL_MASK ^ game[TABLE]
    for seat in range(len(hands)):
        game[HANDS + seat] = hands[seat]
        stock ^= hands[seat] ^ game[PILES + seat]
    for i in range(game[NEXT], END):
        game[i] = lowest(stock)
        stock = without_lowest(stock)
