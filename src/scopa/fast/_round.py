"""The kernel's deal and play. It mirrors the Python engine, and tests hold it to that."""

from scopa._cards import ALL_MASK
from scopa.fast._jit import Ints, below, inner, lowest, popcount, unsigned
from scopa.fast._layout import (
    ACES,
    DEALER,
    END,
    HANDS,
    KINGS,
    LAST_CAPTURER,
    NEXT,
    PILES,
    SCOPAS,
    STOCK,
    TABLE,
    THREE_OF_A_KIND,
    TURN,
    Plan,
)
from scopa.fast._moves import is_scopa, total_of


@inner
def is_over(game: Ints) -> bool:
    return bool(game[unsigned(HANDS + game[TURN])] == 0)


@inner
def side_of(plan: Plan, seat: int) -> int:
    return seat & 1 if plan.sides == 2 else seat % plan.sides


@inner
def copy_game(source: Ints, target: Ints) -> None:
    for i in range(END):
        target[i] = source[i]


@inner
def shuffle(game: Ints, start: int, work: Ints) -> None:
    for i in range(start, END - 1):
        j = unsigned(i + below(work, END - i))
        game[unsigned(i)], game[j] = game[j], game[unsigned(i)]


@inner
def _deal_hands(plan: Plan, game: Ints) -> None:
    seat, top = game[DEALER], game[NEXT]
    for i in range(top, top + plan.players * plan.hand):
        seat = 0 if seat + 1 == plan.players else seat + 1
        game[unsigned(HANDS + seat)] |= 1 << game[unsigned(i)]
    game[NEXT] = top + plan.players * plan.hand


@inner
def _calls_for_redeal(plan: Plan, table: int) -> bool:
    if plan.redeal == THREE_OF_A_KIND:
        for rank in range(10):
            if popcount(table & 15 << 4 * rank) >= 3:
                return True
    kings, aces = popcount(table >> 36), popcount(table & 15)
    return (plan.redeal == KINGS and kings >= 3) or (plan.redeal == ACES and aces >= 2)


@inner
def deal(plan: Plan, game: Ints, work: Ints) -> None:
    """Shuffle and deal a round, with the last seat as dealer."""
    for i in range(STOCK):
        game[i] = 0
    for i in range(40):
        game[STOCK + i] = i
    first = STOCK + plan.players * plan.hand
    while True:
        shuffle(game, STOCK, work)
        table = 0
        for i in range(first, first + plan.table):
            table |= 1 << game[unsigned(i)]
        if not _calls_for_redeal(plan, table):
            break
    game[DEALER], game[NEXT], game[LAST_CAPTURER], game[TABLE] = plan.players - 1, STOCK, -1, table
    _deal_hands(plan, game)
    game[NEXT] += plan.table
    total = total_of(table) if plan.dealer_fifteen else 0
    if total == 15 or total == 30:
        side = side_of(plan, plan.players - 1)
        game[PILES + side], game[SCOPAS + side] = table, total // 15
        game[TABLE], game[LAST_CAPTURER] = 0, plan.players - 1


@inner
def redeal_hidden(plan: Plan, game: Ints, viewer: int, work: Ints) -> None:
    """Shuffle the other seats' hands into the stock, and give them as many cards back."""
    top = game[NEXT]
    for seat in range(plan.players):
        hand = 0 if seat == viewer else game[HANDS + seat]
        while hand:
            top -= 1
            game[unsigned(top)] = lowest(hand)
            hand &= hand - 1
    shuffle(game, top, work)
    for seat in range(plan.players):
        if seat != viewer:
            hand = 0
            for _ in range(popcount(game[HANDS + seat])):
                hand |= 1 << game[unsigned(top)]
                top += 1
            game[HANDS + seat] = hand


@inner
def give_hands(game: Ints, hands: Ints) -> None:
    """Give each seat its hand, and put the cards left over in the stock, in order."""
    stock = ALL_MASK ^ game[TABLE]
    for seat in range(len(hands)):
        game[HANDS + seat] = hands[seat]
        stock ^= hands[seat] ^ game[PILES + seat]
    for i in range(game[NEXT], END):
        game[i] = lowest(stock)
        stock &= stock - 1


@inner
def play(plan: Plan, game: Ints, move: int) -> None:
    """Make a legal move in place."""
    seat, table = game[TURN], game[TABLE]
    card, taken, side = 1 << (move >> 40), move & ALL_MASK, side_of(plan, seat)
    turn = 0 if seat + 1 == plan.players else seat + 1
    game[unsigned(HANDS + seat)] ^= card
    game[TURN] = turn

    last_play = False
    if not game[unsigned(HANDS + turn)]:
        last_play = game[NEXT] == END
        if not last_play:
            _deal_hands(plan, game)

    captured = -int(taken != 0)  # All ones or all zeros, in place of a branch.
    game[unsigned(PILES + side)] |= (taken | card) & captured
    game[LAST_CAPTURER] += (seat - game[LAST_CAPTURER]) & captured
    left = table ^ taken | card & ~captured
    if not left and (plan.last_scopa or not last_play) and is_scopa(plan, move >> 40, table):
        game[unsigned(SCOPAS + side)] += 1

    if last_play:
        heir = game[DEALER] if plan.leftovers_to_dealer else game[LAST_CAPTURER]
        if heir >= 0:
            game[PILES + side_of(plan, heir)] |= left
            left = 0
    game[TABLE] = left
