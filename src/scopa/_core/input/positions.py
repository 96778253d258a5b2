"""Set up a round in mid-play. This is the boundary where a set-up becomes a valid state."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import ALL, EMPTY, Cards, CardSet, as_sequence, as_set, union
from scopa._core.cards.names import Style
from scopa._core.checks import (
    count_of,
    english_list,
    require_choice,
    require_int,
    require_list,
    require_type,
)
from scopa._core.errors import PositionError
from scopa._core.game.deal import awards_behind, begin, deal, in_playing_order, resolve_dealer
from scopa._core.game.following import with_told
from scopa._core.game.log import Declaration, Opening
from scopa._core.game.piles import by_index, checked_scopas, disjoint_union
from scopa._core.game.state import Deck, RoundState, dealt_size, is_known
from scopa._core.game.turn import heir_of
from scopa._core.rules.declaration_cache import NOT_DECLARED, Verdict
from scopa._core.rules.rules import CLASSIC, Rules, offers_of, require_rules, schedule_of


def position(
    rules: Rules = CLASSIC,
    *,
    hands: Sequence[Cards],
    table: Cards,
    stock: Cards = "",
    piles: Sequence[Cards] | None = None,
    scopas: Sequence[int] | None = None,
    turn: int = 0,
    last_capturer: int | None = None,
    dealer: int | None = None,
    declarations: Sequence[Declaration] = (),
    rest: Literal["stock", "piles", "unknown"] | None = None,
) -> RoundState:
    """Set up a round in mid-play, with an empty history. Redeal rules do not apply.

    Args:
        rules: The variant. By default, classic Scopa for two.
        hands: Cards by seat. Seats that have played since the dealer hold one card fewer. For the
            cut, give the leader one card, and put all the others in the stock.
        table: The cards on the table.
        stock: The cards still to be dealt, in dealing order. They must make whole deals.
        piles: The captured cards, by side.
        scopas: The number of scopas, by side.
        turn: The seat to play.
        last_capturer: The seat that captured last. Captured cards need one.
        dealer: The seat that dealt. By default, the last.
        declarations: The hands declared so far.
        rest: Where the unnamed cards go. `"piles"` shares them out among the sides. `"stock"`
            adds as many whole deals as it can to the stock, and shares out any others.
            `"unknown"` leaves them somewhere in the hands and the stock, as in a followed game.

    Returns:
        The round.

    Raises:
        PositionError: No game could have this position. The message gives the causes.

    Examples:
        >>> state = scopa.position(hands=["", "3D"], table="AH AC AS", turn=1, last_capturer=0,
        ...                        rest="piles")
        >>> print(*scopa.legal_moves(state))
        3DxAH+AS+AC
    """
    dealer = resolve_dealer(require_rules(rules), dealer)
    turn = require_int(turn, "turn", 0, rules.players - 1, PositionError)
    if last_capturer is not None:
        last_capturer = require_int(last_capturer, "last_capturer")
    held = _groups(hands, "hands", rules.players, rules.style)
    won = (
        [EMPTY] * rules.sides
        if piles is None
        else _groups(piles, "piles", rules.sides, rules.style)
    )
    table, stock = as_set(table, "table", rules.style), as_sequence(stock, "stock", rules.style)

    places = by_index("hands", held) | {"table": table, "stock": CardSet(stock)}
    unnamed = list(ALL - disjoint_union(places | by_index("piles", won)))
    if require_choice(rest, "rest", ("stock", "piles", "unknown", None)) is None and unnamed:
        missing = CardSet(unnamed)
        message = f'{missing} must be somewhere: try rest="stock" or "piles"'
        raise PositionError(message, cards=missing, places=())
    if rest == "stock":
        extra = max(0, _largest_stock(rules, held, len(stock) + len(unnamed)) - len(stock))
        stock, unnamed = (*stock, *unnamed[:extra]), unnamed[extra:]
    for pair in range(0, len(unnamed), 2) if rest != "unknown" else ():
        won[((last_capturer or 0) + pair // 2) % rules.sides] |= CardSet(unnamed[pair : pair + 2])

    shown = [
        require_type(d, Declaration, "each declaration")
        for d in require_list(declarations, "declarations")
    ]
    opening = Opening(
        table, tuple(won), checked_scopas(rules, scopas, won), last_capturer, tuple(shown)
    )
    if offers_of(rules).cut and not opening.dealt_table:
        return _at_the_cut(rules, held, stock, dealer, turn, opening)
    out = len(ALL - opening.dealt_table)
    if rest == "unknown" and unnamed:
        _refuse(_faults_of_known_cards(rules, held, len(stock), out, dealer, turn))
    else:
        _refuse(_deal_faults(rules, held, len(stock), dealer, turn))
    schedule = schedule_of(rules)
    in_hands = schedule.deal_at[schedule.plays - out].stop - schedule.plays + out
    to_play = (*in_playing_order(held, turn, in_hands), *stock, *[None] * out)[:out]
    state = checked_start(rules, opening, to_play, dealer)
    return with_told(state, union([*held, CardSet(stock)])) if state.unknown else state


def checked_start(rules: Rules, opening: Opening, to_play: Deck, dealer: int) -> RoundState:
    """The round that begins so, if its captures and declarations could have come about."""
    checked_scopas(rules, opening.scopas, opening.piles)
    require_int(opening.last_capturer or 0, "last_capturer", 0, rules.players - 1, PositionError)
    opening = opening._replace(awards=awards_behind(rules, opening, dealer))
    state = begin(rules, opening, to_play, dealer)
    _refuse(chain(_capture_faults(state), _declaration_faults(state)))
    return state


class _Fault(NamedTuple):
    field: str
    problem: str


def _refuse(faults: Iterable[_Fault]) -> None:
    if found := list(faults):
        raise PositionError("; ".join(fault.problem for fault in found), field=found[0].field)


def _at_the_cut(
    rules: Rules,
    hands: Sequence[CardSet],
    stock: tuple[Card, ...],
    dealer: int,
    turn: int,
    opening: Opening,
) -> RoundState:
    deck = (*hands[turn], *stock)
    if turn != (dealer + 1) % rules.players or len(hands[turn]) != 1 or len(deck) != len(ALL):
        problem = "at the cut, the leader is to play and holds one card, and the stock the others"
        raise PositionError(problem, field="hands")
    if opening.last_capturer is not None or any(opening.scopas) or opening.declarations:
        raise PositionError("at the cut, nothing has been captured or declared")
    return deal(rules, deck, dealer)


def _groups(groups: Sequence[Cards], name: str, length: int, deck: Style) -> list[CardSet]:
    entries = require_list(
        groups, name, length, PositionError, "seat" if name == "hands" else "side"
    )
    return [as_set(cards, f"{name}[{index}]", deck) for index, cards in enumerate(entries)]


def _largest_stock(rules: Rules, hands: Sequence[CardSet], cards: int) -> int:
    """The most of so many cards that a stock can hold, beside these hands if possible."""
    deals, held = _hands_by_stock(rules), max(map(len, hands))
    if offers_of(rules).cut and (held, cards) == (1, len(ALL) - 1):
        return cards
    possible = [stock for stock in deals if stock <= cards]
    return max([stock for stock in possible if deals[stock] >= held] or possible)


def _hands_by_stock(rules: Rules) -> dict[int, int]:
    """By the stock that each deal leaves, the size of its hands."""
    schedule = schedule_of(rules)
    stocks = (schedule.plays - places.stop for places in schedule.deals)
    return dict(zip(stocks, schedule.sizes, strict=True))


def _deal_faults(
    rules: Rules, hands: Sequence[CardSet], stock: int, dealer: int, turn: int
) -> Iterator[_Fault]:
    sizes, deals, leader = [len(hand) for hand in hands], _hands_by_stock(rules), dealer + 1
    have_played = {
        (leader + step) % rules.players for step in range((turn - leader) % rules.players)
    }
    due = [sizes[turn] - (seat in have_played) for seat in range(rules.players)]
    most = deals.get(stock, max(deals.values()))
    if max(sizes) > most:
        yield _Fault("hands", f"hands hold at most {most} cards, not {max(sizes)}")
    elif sizes != due:
        yield _Fault(
            "hands",
            f"hands of {sizes} cards do not fit turn={turn} and dealer={dealer}: "
            "the seats that have played since the dealer hold one card fewer than the others",
        )
    if stock not in deals:
        wanted = english_list(sorted(deals), "or")
        yield _Fault("stock", f"stock must be whole deals, so {wanted} cards, not {stock}")
    if stock and not any(sizes):
        yield _Fault("hands", "hands cannot all be empty while there is a stock to deal")


def _faults_of_known_cards(
    rules: Rules, hands: Sequence[CardSet], stock: int, out: int, dealer: int, turn: int
) -> Iterator[_Fault]:
    """The number of cards that are still out says how far the round has come."""
    schedule = schedule_of(rules)
    if (made := schedule.plays - out) < 0:
        yield _Fault("table", f"the table and the piles hold at least {rules.deal.table} cards")
        return
    if turn != (due := (dealer + 1 + made) % rules.players):
        yield _Fault("turn", f"with {out} cards still out it is seat {due}'s turn, not {turn}'s")
    for seat, (hand, size) in enumerate(zip(hands, schedule.hand_sizes[dealer][made], strict=True)):
        if len(hand) > size:
            yield _Fault("hands", f"seat {seat} holds {count_of(size, 'card')}, not {len(hand)}")
    if stock > (most := schedule.plays - schedule.deal_at[made].stop):
        yield _Fault("stock", f"the stock holds {most} cards, not {stock}")


def _capture_faults(state: RoundState) -> Iterator[_Fault]:
    rules, last = state.rules, state.last_capturer
    heir = heir_of(rules, state.dealer, last) if state.is_over else None
    if heir is not None and state.table:
        yield _Fault(
            "table",
            "table must be empty once the round is over, as the leftovers have been awarded",
        )
    if last is not None and not state.piles[last % rules.sides]:
        yield _Fault(
            "last_capturer", f"last_capturer is seat {last}, but its side has captured nothing"
        )
    if last is None:
        heir_side = None if heir is None else heir % rules.sides
        if any(pile for side, pile in enumerate(state.piles) if side != heir_side):
            yield _Fault(
                "last_capturer", "last_capturer must be given, as there are captured cards"
            )


def _declaration_faults(state: RoundState) -> Iterator[_Fault]:
    disjoint_union(by_index("declarations", [shown.cards for shown in state.declarations]))
    played = union((state.table, *state.piles))
    for index, shown in enumerate(state.declarations):
        seat = require_int(
            shown.seat, f"declarations[{index}].seat", 0, len(state.hands) - 1, PositionError
        )
        points, wilds = _verdict(state.rules, shown)
        left = shown.cards - played
        is_pending = _awaits_its_move(state, shown)
        values = (None,) if not wilds or (is_pending and len(wilds) > 1) else wilds
        if not points or points != shown.points or shown.wild not in values:
            yield _Fault(
                f"declarations[{index}]",
                f"declarations[{index}] is not what these rules make of {shown.cards}",
            )
        elif (left == shown.cards and not is_pending) or (
            left and (left != state.hands[seat] or not is_known(state, seat))
        ):
            yield _Fault(
                f"declarations[{index}]",
                f"declarations[{index}] must have a card played, and any others must be "
                f"all that seat {seat} holds",
            )


def _verdict(rules: Rules, shown: Declaration) -> Verdict:
    if rules._declared is None or len(shown.cards) not in schedule_of(rules).sizes:
        return NOT_DECLARED
    if rules._declared.sees_facts:  # Those of its time are gone, so it is taken on trust.
        return Verdict(shown.points, (shown.wild,) if shown.wild else ())
    return rules._declared.verdict(shown.cards)


def _awaits_its_move(state: RoundState, shown: Declaration) -> bool:
    """Whether the seat to play has just chosen to declare this hand."""
    hand = state.hands[state.turn]
    is_fresh = len(hand) == dealt_size(state)
    is_theirs = shown.seat == state.turn and shown == state.declarations[-1] and shown.cards == hand
    return offers_of(state.rules).declare and is_fresh and is_theirs
