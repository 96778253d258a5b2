"""Deal a round."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import (
    ALL,
    EMPTY,
    Cards,
    CardSet,
    as_sequence,
    deal_round_robin,
    from_mask,
    mask_of,
    union,
)
from scopa._core.checks import require_int
from scopa._core.errors import PluginError, PositionError, ScopaError
from scopa._core.game.drafts import RoundDraft
from scopa._core.game.events import Captured
from scopa._core.game.frozen import draft_class, freeze
from scopa._core.game.shuffle import decks, resolve_seed
from scopa._core.game.state import Opening, RoundState
from scopa._core.plugins.dealing import Award
from scopa._core.plugins.guard import ask_awards, ask_redeal
from scopa._core.rules.rules import CLASSIC, Rules, require_rules
from scopa._core.rules.schedule import CUT_STOCK

Deck = tuple[Card, ...]

_MAX_REDEALS = 2_000
_new_draft: Callable[[], RoundDraft] = draft_class(RoundState)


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

    Returns:
        The round, with the first hands dealt. Where the rules have a cut, that comes first.

    Raises:
        PositionError: The deck lacks a card or calls for a redeal, or there is no such seat.
        PluginError: A deal of your own calls for one redeal after another.

    Examples:
        >>> print(scopa.new_round(deck=scopa.DECK).hands[0])
        AD AS 2D
    """
    dealer = resolve_dealer(require_rules(rules), dealer)
    if deck is None:
        return deal(rules, shuffled_deck(rules, resolve_seed(seed), 0), dealer)
    if seed is not None:
        raise ScopaError("give a seed or a deck, not both")
    return deal(rules, require_deck(rules, deck), dealer)


def require_deck(rules: Rules, deck: Cards) -> tuple[Card, ...]:
    cards = as_sequence(deck, "deck", rules.style)
    if missing := ALL - CardSet(cards):
        raise PositionError(f"the deck lacks {missing}", field="deck", cards=missing, places=())
    if (table := table_to_redeal(rules, cards)) is not None:
        raise PositionError(
            f"this deck calls for a redeal: the table would be {table}", field="deck"
        )
    return cards


def resolve_dealer(rules: Rules, dealer: int | None) -> int:
    last = rules.players - 1
    return last if dealer is None else require_int(dealer, "dealer", 0, last, PositionError)


def shuffled_deck(rules: Rules, seed: int, round_number: int) -> Deck:
    """The first shuffle that calls for no redeal."""
    for deck in islice(decks(seed, round_number), _MAX_REDEALS):
        if table_to_redeal(rules, deck) is None:
            return deck
    part = type(rules.deal).__name__
    raise PluginError(f"{part}.calls_for_redeal: it refused {_MAX_REDEALS:,} deals in a row")


def table_to_redeal(rules: Rules, deck: Deck) -> CardSet | None:
    """The opening table, if it calls for a redeal. With a cut, that of either answer."""
    for cards in (deck, with_cut_tabled(rules, deck)) if rules._offers.cut else (deck,):
        hands, table, _ = _lay_out(rules, cards, dealer=rules.players - 1)
        if ask_redeal(rules.deal, table, hands):
            return table
    return None


def with_cut_tabled(rules: Rules, deck: Deck) -> Deck:
    """The deck with its first card moved to where it is dealt to the table."""
    cut, *rest = deck
    rest.insert(rules.players * rules._schedule.sizes[0], cut)
    return tuple(rest)


def deal(rules: Rules, deck: Deck, dealer: int) -> RoundState:
    """A round's first state: the cut, if there is one, or else the deal."""
    if not rules._offers.cut:
        return deal_out(rules, deck, dealer)
    hands = deal_round_robin(deck[:1], rules.players, dealer + 1)
    return begin(rules, _opening(rules, EMPTY, ()), hands, deck[1:], dealer)


def deal_out(rules: Rules, deck: Deck, dealer: int) -> RoundState:
    hands, table, stock = _lay_out(rules, deck, dealer)
    opening = _opening(rules, table, ask_awards(rules.deal, table, dealer, rules))
    return begin(rules, opening, hands, stock, dealer)


def _lay_out(rules: Rules, deck: Deck, dealer: int) -> tuple[tuple[CardSet, ...], CardSet, Deck]:
    """The first hands, the table and the stock."""
    to_hands = rules.players * rules._schedule.sizes[0]
    to_stock = to_hands + rules.deal.table
    hands = deal_round_robin(deck[:to_hands], rules.players, dealer + 1)
    return hands, from_mask(mask_of(deck[to_hands:to_stock])), deck[to_stock:]


def deal_again(rules: Rules, stock: Deck, dealer: int) -> tuple[tuple[CardSet, ...], Deck]:
    """Fresh hands by seat, dealt one card at a time from the dealer's next, and the cards left."""
    needed = rules.players * rules._schedule.upcoming[len(stock)]
    return deal_round_robin(stock[:needed], rules.players, dealer + 1), stock[needed:]


def gather_hands(hands: Sequence[Iterable[Card]], dealer: int) -> Deck:
    """The reverse of dealing: cards in an order that deals these hands."""
    from_leader = [*hands[dealer + 1 :], *hands[: dealer + 1]]
    return tuple(card for lap in zip(*from_leader, strict=True) for card in lap)


def _opening(rules: Rules, table: CardSet, awards: tuple[Award, ...]) -> Opening:
    """How things stand once the table that was dealt has been awarded."""
    piles, scopas, last_capturer = [EMPTY] * rules.sides, [0] * rules.sides, None
    for award in awards:
        if taken := CardSet(award.cards):
            side = award.seat % rules.sides
            piles[side] |= taken
            scopas[side] += award.scopas
            table, last_capturer = table - taken, award.seat
    return Opening(table, tuple(piles), tuple(scopas), last_capturer, awards=awards)


def awards_behind(rules: Rules, opening: Opening, dealer: int) -> tuple[Award, ...]:
    """The deal's awards, if a position that was set up is just what they leave."""
    table = union((opening.table, *opening.piles))
    if len(table) != rules.deal.table:
        return ()
    dealt = _opening(rules, table, ask_awards(rules.deal, table, dealer, rules))
    return dealt.awards if (dealt.piles, dealt.scopas) == (opening.piles, opening.scopas) else ()


def begin(
    rules: Rules,
    opening: Opening,
    hands: tuple[CardSet, ...],
    stock: Deck,
    dealer: int,
    turn: int | None = None,
) -> RoundState:
    """A state with no history yet, outside any match. By default the leader is to play."""
    state = _new_draft()
    state.rules, state.dealer = rules, dealer
    state.turn = (dealer + 1) % rules.players if turn is None else turn
    state.hands, state.stock = hands, stock
    state.cut = min(hands[state.turn], default=None) if len(stock) == CUT_STOCK else None
    state.table, state.piles, state.scopas = opening.table, opening.piles, opening.scopas
    state.last_capturer, state.declarations = opening.last_capturer, opening.declarations
    state.history, state.chosen, state.move_count, state._standing = (), (), 0, None
    state.sweeps = tuple(_sweeps(opening.awards)) if opening.awards else ()
    state._opening, state._opening_stock = opening, stock
    return freeze(state, RoundState)


def _sweeps(awards: Iterable[Award]) -> Iterator[Captured]:
    for award in awards:
        yield from [Captured(seat=award.seat, card=None, cards=CardSet(award.cards))] * award.scopas
