"""Deal a round."""

from collections.abc import Sequence

from scopa._cards import ALL, EMPTY, Card, Cards, CardSet, as_sequence, from_mask, mask_of
from scopa._checks import require_int
from scopa._errors import PositionError, ScopaError
from scopa._game.shuffle import decks, resolve_seed
from scopa._game.state import Opening, RoundState
from scopa._rules import CLASSIC, Rules, require_rules


def new_round(
    rules: Rules = CLASSIC,
    *,
    seed: int | None = None,
    deck: Cards | None = None,
    dealer: int | None = None,
) -> RoundState:
    """Shuffle and deal one round.

    Args:
        rules: The variant. By default, classic Scopa for two.
        seed: Gives the same deal on every Python version and platform. With neither `seed` nor
            `deck`, the deal comes from the operating system's randomness.
        deck: All 40 cards in dealing order, in place of a shuffle.
        dealer: The seat that deals. By default the last, so that seat 0 leads.

    Raises:
        PositionError: The deck lacks a card or calls for a redeal, or there is no such seat.

    Examples:
        >>> print(scopa.new_round(deck=scopa.DECK).hands[0])
        AD AS 2D
    """
    dealer = resolve_dealer(require_rules(rules), dealer)
    if deck is None:
        return shuffled_round(rules, resolve_seed(seed), 0, dealer)
    if seed is not None:
        raise ScopaError("give a seed or a deck, not both")
    cards = as_sequence(deck, "deck")
    if missing := ALL - CardSet(cards):
        raise PositionError(f"the deck lacks {missing}")
    if rules.deal._calls_for_redeal(table := _opening_table(rules, cards)):
        raise PositionError(f"this deck calls for a redeal: the table would be {table}")
    return _deal(rules, cards, dealer, 0)


def resolve_dealer(rules: Rules, dealer: int | None) -> int:
    last = rules.players - 1
    return last if dealer is None else require_int(dealer, "dealer", 0, last, PositionError)


def shuffled_round(
    rules: Rules, seed: int, round_number: int, dealer: int, move_count: int = 0
) -> RoundState:
    shuffles = decks(seed, round_number)
    deck = next(shuffles)
    while rules.deal._calls_for_redeal(_opening_table(rules, deck)):
        deck = next(shuffles)
    return _deal(rules, deck, dealer, move_count)


def deal_hands(rules: Rules, cards: Sequence[Card], dealer: int) -> tuple[CardSet, ...]:
    """Fresh hands by seat, dealt one card at a time from the seat after the dealer."""
    players = rules.players
    masks = [0] * players
    for seat, card in enumerate(cards[: players * rules.deal.hand], dealer + 1):
        masks[seat % players] |= 1 << card.index
    return tuple(map(from_mask, masks))


def _opening_table(rules: Rules, deck: Sequence[Card]) -> CardSet:
    dealt = rules.players * rules.deal.hand
    return from_mask(mask_of(deck[dealt : dealt + rules.deal.table]))


def dealer_scopas(rules: Rules, table: CardSet) -> int:
    """The scopas that the dealer scores by taking this opening table. With none, it stays."""
    wild_card = None if rules.declarations is None else rules.declarations.wild_card
    return rules.deal._dealer_scopas(table, wild_card)


def _deal(rules: Rules, deck: tuple[Card, ...], dealer: int, move_count: int) -> RoundState:
    table = _opening_table(rules, deck)
    piles, scopas, last_capturer = [EMPTY] * rules.sides, [0] * rules.sides, None
    if swept := dealer_scopas(rules, table):
        side = dealer % rules.sides
        piles[side], scopas[side], table, last_capturer = table, swept, EMPTY, dealer
    opening = Opening(
        table=table,
        piles=tuple(piles),
        scopas=tuple(scopas),
        last_capturer=last_capturer,
        declarations=(),
    )
    hands = deal_hands(rules, deck, dealer)
    stock = deck[rules.players * rules.deal.hand + rules.deal.table :]
    return begin(rules, opening, hands, stock, dealer, (dealer + 1) % rules.players, move_count)


def begin(
    rules: Rules,
    opening: Opening,
    hands: tuple[CardSet, ...],
    stock: tuple[Card, ...],
    dealer: int,
    turn: int,
    move_count: int,
) -> RoundState:
    """A state with no history yet."""
    return RoundState(
        **vars(opening),
        rules=rules,
        dealer=dealer,
        turn=turn,
        hands=hands,
        stock=stock,
        history=(),
        move_count=move_count,
        _opening=opening,
        _opening_stock=stock,
    )
