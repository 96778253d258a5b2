"""Ask the engine what some cards could do, if a seat held them."""

from collections.abc import Iterator, Sequence

from scopa import CardSet, Move, RoundState
from scopa._core.game import card_moves, evolve
from scopa._core.rules import needs_facts


def suppose(
    state: RoundState, seat: int, pool: CardSet
) -> Iterator[tuple[RoundState, Sequence[Move]]]:
    """The moves of every card in the pool, with states in which that seat may make them.

    Other hands may hold the same cards, so only the public outcome of such a move means anything.
    """

    def holding(cards: CardSet) -> RoundState:
        return evolve(
            state, turn=seat, hands=(*state.hands[:seat], cards, *state.hands[seat + 1 :])
        )

    if not needs_facts(state.rules):
        all_at_once = holding(pool)
        yield all_at_once, card_moves(all_at_once)
        return
    # The facts count the cards still to be played, so the hand must keep its size.
    hand = state.hands[seat]
    for card in pool:
        supposed = holding(hand if card in hand else CardSet([card, *list(hand)[1:]]))
        yield supposed, [move for move in card_moves(supposed) if move.card == card]
