"""Dealing a round, and dealing its hidden cards afresh."""

from scopa._compiled.jit import Ints, inner, lowest, outlined, popcount, unsigned
from scopa._compiled.kernel.declare import could_hold
from scopa._compiled.kernel.game import END, MOST_SEATS, NOBODY, Game, seat_after, side_of
from scopa._compiled.kernel.plan import ACES, ANY_ACE, KINGS, THREE_OF_A_KIND, Plan
from scopa._compiled.kernel.random import Rng, below
from scopa._compiled.kernel.values import of_rank, total_of, without_lowest
from scopa._core.cards import ALL_MASK

_MAX_DRAWS = 200_000


@inner
def shuffle(game: Game, start: int, rng: Rng) -> None:
    """Shuffle the cards from this place to the end of the stock."""
    stock = game.stock
    for i in range(start, END - 1):
        j = unsigned(i + below(rng, END - i))
        stock[unsigned(i)], stock[j] = stock[j], stock[unsigned(i)]


@inner
def deal_hands(plan: Plan, game: Game) -> None:
    seat, top = game.dealer, game.top
    game.top = top + plan.players * plan.upcoming[unsigned(top)]
    for i in range(top, game.top):
        seat = seat_after(plan, seat)
        game.hands[unsigned(seat)] |= 1 << game.stock[unsigned(i)]
    if plan.declares:
        for seat in range(MOST_SEATS):
            game.spent[seat] = 0


@inner
def _calls_for_redeal(plan: Plan, table: int) -> bool:
    aces = popcount(table & of_rank(1))
    failed = (
        KINGS * (popcount(table & of_rank(10)) >= 3) | ACES * (aces >= 2) | ANY_ACE * (aces >= 1)
    )
    if plan.redeal & THREE_OF_A_KIND:
        for rank in range(1, 11):
            failed |= THREE_OF_A_KIND * (popcount(table & of_rank(rank)) >= 3)
    return failed & plan.redeal != 0


@inner
def _dealer_scopas(plan: Plan, table: int) -> int:
    least = most = total_of(table & ~plan.matta)
    if table & plan.matta:
        least, most = least + 1, most + 10
    if least <= 30 <= most:
        return 2
    return 1 if least <= 15 <= most else 0


@inner
def deal(plan: Plan, game: Game, dealer: int, rng: Rng) -> None:
    """Shuffle and deal a round. `game.stock` is then the deck that `new_round` deals alike."""
    for i in range(MOST_SEATS):
        game.hands[i] = game.piles[i] = game.scopas[i] = game.declared[i] = game.spent[i] = 0
    game.shown = game.secret = game.wild = 0
    for card in range(END):
        game.stock[card] = card
    first = plan.players * plan.upcoming[0]
    while True:
        shuffle(game, 0, rng)
        table = 0
        for i in range(first, first + plan.table):
            table |= 1 << game.stock[unsigned(i)]
        if not _calls_for_redeal(plan, table):
            break
    game.dealer, game.turn = dealer, seat_after(plan, dealer)
    game.table, game.last_capturer, game.top = table, NOBODY, 0
    deal_hands(plan, game)
    game.top += plan.table
    scopas = _dealer_scopas(plan, table) if plan.dealer_fifteen else 0
    if scopas:
        side = side_of(plan, dealer)
        game.piles[side], game.scopas[side] = table, scopas
        game.table, game.last_capturer = 0, dealer


@inner
def _hidden_from(viewer: int, game: Game, seat: int) -> int:
    return 0 if seat == viewer else int(game.hands[seat] & ~game.shown)


@inner
def _shuffle_hidden(plan: Plan, game: Game, viewer: int, rng: Rng) -> None:
    """Shuffle the hidden hands into the stock, and give each seat as many cards back."""
    top = game.top
    for seat in range(plan.players):
        hand = _hidden_from(viewer, game, seat)
        while hand:
            top -= 1
            game.stock[unsigned(top)] = lowest(hand)
            hand = without_lowest(hand)
    shuffle(game, top, rng)
    for seat in range(plan.players):
        hidden = _hidden_from(viewer, game, seat)
        hand = game.hands[seat] ^ hidden
        for _ in range(popcount(hidden)):
            hand |= 1 << game.stock[unsigned(top)]
            top += 1
        game.hands[seat] = hand


@inner
def _fits_declarations(plan: Plan, game: Game, viewer: int) -> bool:
    for seat in range(plan.players):
        if seat != viewer and not could_hold(plan, game, seat, game.hands[seat]):
            return False
    return True


@outlined
def redeal_hidden(plan: Plan, game: Game, viewer: int, rng: Rng) -> bool:
    """Deal afresh what the viewer (or NOBODY) cannot see, uniformly among the deals that fit.

    Gives false if no deal was found that fits the declarations. The game can still be played.
    """
    for _ in range(_MAX_DRAWS):
        _shuffle_hidden(plan, game, viewer, rng)
        if not plan.declares or _fits_declarations(plan, game, viewer):
            return True
    return False


@inner
def give_hands(game: Game, hands: Ints) -> None:
    """Give each seat its hand, and put the cards left over in the stock, in order."""
    stock = ALL_MASK ^ game.table
    for seat in range(len(hands)):
        game.hands[seat] = hands[seat]
        stock ^= hands[seat] ^ game.piles[seat]
    for i in range(game.top, END):
        game.stock[i] = lowest(stock)
        stock = without_lowest(stock)
