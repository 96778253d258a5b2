"""Deal a round."""

from collections.abc import Callable, Sequence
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
)
from scopa._core.cards.choice import TABLE, Choice
from scopa._core.cards.citing import Citer
from scopa._core.checks import require_int
from scopa._core.errors import IllegalMoveError, PluginError, PositionError, ScopaError
from scopa._core.game.drafts import RoundDraft
from scopa._core.game.events import Cut
from scopa._core.game.frozen import draft_class, evolve, freeze
from scopa._core.game.log import Opening
from scopa._core.game.shuffle import decks, resolve_seed
from scopa._core.game.state import Deck, Hidden, RoundState
from scopa._core.plugins.dealing import Award
from scopa._core.plugins.guard import ask_awards, ask_redeal
from scopa._core.rules.rules import CLASSIC, Rules, require_rules
from scopa._core.words.phrases import phrase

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


def shuffled_deck(rules: Rules, seed: int, round_number: int) -> tuple[Card, ...]:
    """The first shuffle that calls for no redeal."""
    for deck in islice(decks(seed, round_number), _MAX_REDEALS):
        if table_to_redeal(rules, deck) is None:
            return deck
    part = type(rules.deal).__name__
    raise PluginError(f"{part}.calls_for_redeal: it refused {_MAX_REDEALS:,} deals in a row")


def table_to_redeal(rules: Rules, deck: Deck) -> CardSet | None:
    """The opening table, if it calls for a redeal. With a cut, that of either answer."""
    for cards in (deck, _with_cut_tabled(rules, deck)) if rules._offers.cut else (deck,):
        table, places = split_deck(rules, cards)
        hands = deal_round_robin(places[: rules._schedule.deals[0].stop], rules.players, 0)
        if ask_redeal(rules.deal, table, hands):
            return table
    return None


def _with_cut_tabled(rules: Rules, deck: Deck) -> Deck:
    """The deck with its first card moved to where it is dealt to the table."""
    cut, *rest = deck
    rest.insert(rules._schedule.deals[0].stop, cut)
    return tuple(rest)


def split_deck(rules: Rules, deck: Deck) -> tuple[CardSet, Deck]:
    """The opening table, and the cards for the hands by place."""
    start = rules._schedule.deals[0].stop
    stop = start + rules.deal.table
    return from_mask(mask_of(filter(None, deck[start:stop]))), deck[:start] + deck[stop:]


def join_deck(rules: Rules, table: CardSet, places: Sequence[Card | None]) -> Deck:
    """The reverse of `split_deck`."""
    start, unlaid = rules._schedule.deals[0].stop, [None] * (rules.deal.table - len(table))
    return (*places[:start], *table, *unlaid, *places[start:])


def deal(rules: Rules, deck: tuple[Card, ...], dealer: int) -> RoundState:
    """A round's first state, from the deck as it was shuffled."""
    if not rules._offers.cut:
        return _deal_out(rules, deck, dealer)
    return _at_the_cut(rules, deck, dealer, deck[0], stock=deck[1:])


def deal_as_seen(rules: Rules, deck: Deck, dealer: int, cut: Card | None = None) -> RoundState:
    """A round's first state, from the cards as they came out, as far as they are known.

    With a cut, that is how they lay once it was answered. So they do not say what the other answer
    would have dealt, and the state at the cut holds just the card that was seen.
    """
    if not rules._offers.cut:
        return _deal_out(rules, deck, dealer)
    return _at_the_cut(rules, deck, dealer, cut, stock=())


def _at_the_cut(
    rules: Rules, deck: Deck, dealer: int, cut: Card | None, stock: tuple[Card, ...]
) -> RoundState:
    state = _start(rules, Opening(EMPTY, (EMPTY,) * rules.sides, (0,) * rules.sides), dealer, 0)
    state.phase, state._log = "cut", (Cut(seat=state.turn, card=cut),)
    state.hands, state.stock = deal_round_robin([cut], rules.players, state.turn), stock
    state.unknown = EMPTY if stock else ALL - state.hands[state.turn]
    state._hidden = Hidden(deck)
    return freeze(state, RoundState)


def deal_after_the_cut(state: RoundState, answer: Choice) -> RoundState:
    """The first hands and the table, as a round that has no past."""
    rules, deck = state.rules, state._hidden.deck
    if state.unknown:
        after = _deal_out(rules, _with_cut_in_place(state, answer), state.dealer)
        return evolve(after, _hidden=Hidden(after._hidden.deck, state._hidden.told))
    after = _deal_out(
        rules, _with_cut_tabled(rules, deck) if answer == TABLE else deck, state.dealer
    )
    return evolve(after, _hidden=state._hidden)  # The deck as it was shuffled can be cut again.


def _with_cut_in_place(state: RoundState, answer: Choice) -> Deck:
    """A deck as it came out, which must have the cut card where this answer puts it."""
    rules, cut = state.rules, state.cut
    table, places = split_deck(rules, state._hidden.deck)
    if len(table) < rules.deal.table:
        raise IllegalMoveError(phrase("the opening table is not known yet"), "invalid-choice")
    if cut is None:
        return state._hidden.deck
    card, hand = Citer(rules.style, None).cards([cut]), places_held(rules, 0, 0)
    if answer == TABLE and cut not in table:
        problem = phrase("{card} is not on the opening table, so it was kept", card=card)
        raise IllegalMoveError(problem, "invalid-choice")
    if answer == TABLE or cut in (places[place] for place in hand):
        return state._hidden.deck
    gap = next((place for place in hand if places[place] is None), None)
    if gap is None or cut in state._hidden.deck:
        problem = phrase("{card} is not in the leader's hand, so it was not kept", card=card)
        raise IllegalMoveError(problem, "invalid-choice")
    return join_deck(rules, table, (*places[:gap], cut, *places[gap + 1 :]))


def _deal_out(rules: Rules, deck: Deck, dealer: int) -> RoundState:
    table, places = split_deck(rules, deck)
    return begin(rules, opening_of(rules, table, dealer), places, dealer)


def opening_of(rules: Rules, table: CardSet, dealer: int) -> Opening:
    """How things stand once the table that was dealt has been awarded."""
    awards = ask_awards(rules.deal, table, dealer, rules)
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
    table = opening.dealt_table
    if len(table) != rules.deal.table:
        return ()
    dealt = opening_of(rules, table, dealer)
    return dealt.awards if (dealt.piles, dealt.scopas) == (opening.piles, opening.scopas) else ()


def begin(rules: Rules, opening: Opening, to_play: Deck, dealer: int) -> RoundState:
    """A state with no past, outside any match, from the cards of the places still to be played."""
    made = rules._schedule.plays - len(to_play)
    state = _start(rules, opening, dealer, made)
    state._log, state._hidden = (opening,), Hidden(to_play)
    state.phase = "play" if to_play else "over"
    deal_hands(state, to_play)
    state.unknown = EMPTY
    if not all(to_play):
        state.unknown = ALL - opening.dealt_table - CardSet(filter(None, to_play))
    return freeze(state, RoundState)


def _start(rules: Rules, opening: Opening, dealer: int, plays_made: int) -> RoundDraft:
    state = _new_draft()
    state.rules, state.dealer, state.turn = rules, dealer, (dealer + 1 + plays_made) % rules.players
    state.table, state.piles, state.scopas = opening.table, opening.piles, opening.scopas
    state.last_capturer, state.wild, state._shown = opening.last_capturer, None, EMPTY
    for shown in opening.declarations:
        state.wild, state._shown = shown.wild or state.wild, state._shown | shown.cards
    state.plays_made, state.move_count, state._standing = plays_made, 0, None
    return state


def deal_hands(state: RoundDraft, to_play: Deck) -> None:
    """Deal out the present deal's share of the cards still to be played. The rest are the stock."""
    in_hands = state.rules._schedule.deal_at[state.plays_made].stop - state.plays_made
    state.hands = deal_round_robin(to_play[:in_hands], state.rules.players, state.turn)
    state.stock = tuple(filter(None, to_play[in_hands:]))


def places_held(rules: Rules, plays_made: int, step: int) -> range:
    """The places of the cards now held by the seat that is so many steps after the one to play."""
    return range(plays_made + step, rules._schedule.deal_at[plays_made].stop, rules.players)


def in_playing_order(hands: Sequence[CardSet], turn: int, held: int) -> Deck:
    """The reverse of dealing, where the hands hold so many cards between them, known or not."""
    cards = [iter(hand) for hand in hands]
    return tuple(next(cards[(turn + step) % len(hands)], None) for step in range(held))
