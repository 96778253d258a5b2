"""Set up a round in mid-play. This is the boundary where a set-up becomes a valid state."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scopa._core.cards.cardset import ALL, EMPTY, Cards, CardSet, as_sequence, as_set, union
from scopa._core.cards.names import Style
from scopa._core.checks import english_list, require_choice, require_int, require_list, require_type
from scopa._core.errors import PositionError
from scopa._core.game.deal import awards_behind, begin, resolve_dealer
from scopa._core.game.declaring import declaration
from scopa._core.game.log import Declaration
from scopa._core.game.piles import by_index, checked_scopas, disjoint_union
from scopa._core.game.state import Opening, RoundState, is_at_the_cut
from scopa._core.game.turn import heir_of
from scopa._core.rules.declaration_cache import NOT_DECLARED
from scopa._core.rules.rules import CLASSIC, Rules, offers_of, require_rules, schedule_of
from scopa._core.rules.schedule import CUT_STOCK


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
    rest: Literal["stock", "piles"] | None = None,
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
        last_capturer = require_int(
            last_capturer, "last_capturer", 0, rules.players - 1, PositionError
        )
    held = _groups(hands, "hands", rules.players, rules.style)
    won = (
        [EMPTY] * rules.sides
        if piles is None
        else _groups(piles, "piles", rules.sides, rules.style)
    )
    table, stock = as_set(table, "table", rules.style), as_sequence(stock, "stock", rules.style)

    places = by_index("hands", held) | {"table": table, "stock": CardSet(stock)}
    unnamed = list(ALL - disjoint_union(places | by_index("piles", won)))
    if require_choice(rest, "rest", ("stock", "piles", None)) is None and unnamed:
        missing = CardSet(unnamed)
        message = f'{missing} must be somewhere: try rest="stock" or "piles"'
        raise PositionError(message, cards=missing, places=())
    if rest == "stock":
        extra = max(0, _largest_stock(rules, held, len(stock) + len(unnamed)) - len(stock))
        stock, unnamed = (*stock, *unnamed[:extra]), unnamed[extra:]
    for pair in range(0, len(unnamed), 2):
        won[((last_capturer or 0) + pair // 2) % rules.sides] |= CardSet(unnamed[pair : pair + 2])

    shown = [
        require_type(d, Declaration, "each declaration")
        for d in require_list(declarations, "declarations")
    ]
    opening = Opening(
        table=table,
        piles=tuple(won),
        scopas=checked_scopas(rules, scopas, won),
        last_capturer=last_capturer,
        declarations=tuple(shown),
    )
    if len(stock) != CUT_STOCK:
        opening = opening._replace(awards=awards_behind(rules, opening, dealer))
    state = begin(rules, opening, tuple(held), stock, dealer, turn=turn)
    if faults := [*_deal_faults(state), *_capture_faults(state), *_declaration_faults(state)]:
        raise PositionError("; ".join(fault.problem for fault in faults), field=faults[0].field)
    return state


class _Fault(NamedTuple):
    field: str
    problem: str


def _groups(groups: Sequence[Cards], name: str, length: int, deck: Style) -> list[CardSet]:
    entries = require_list(
        groups, name, length, PositionError, "seat" if name == "hands" else "side"
    )
    return [as_set(cards, f"{name}[{index}]", deck) for index, cards in enumerate(entries)]


def _largest_stock(rules: Rules, hands: Sequence[CardSet], cards: int) -> int:
    """The most of so many cards that a stock can hold, beside these hands if possible."""
    deals, held = schedule_of(rules).current, max(map(len, hands))
    possible = [stock for stock in deals if stock <= cards]
    return max([stock for stock in possible if deals[stock] >= held] or possible)


def _deal_faults(state: RoundState) -> Iterator[_Fault]:
    rules, leader = state.rules, state.dealer + 1
    sizes, schedule = [len(hand) for hand in state.hands], schedule_of(rules)
    if is_at_the_cut(state):
        if state.turn != leader % rules.players or not sizes[state.turn]:
            yield _Fault("hands", "at the cut, the leader is to play and holds the one card")
        return
    have_played = {
        (leader + step) % rules.players for step in range((state.turn - leader) % rules.players)
    }
    size = sizes[state.turn]
    due = [size - 1 if seat in have_played else size for seat in range(rules.players)]
    most = schedule.current.get(len(state.stock), max(schedule.sizes))
    if max(sizes) > most:
        yield _Fault("hands", f"hands hold at most {most} cards, not {max(sizes)}")
    elif sizes != due:
        yield _Fault(
            "hands",
            f"hands of {sizes} cards do not fit turn={state.turn} and dealer={state.dealer}: "
            "the seats that have played since the dealer hold one card fewer than the others",
        )
    if len(state.stock) not in schedule.current:
        wanted = english_list(sorted(schedule.current), "or")
        yield _Fault(
            "stock", f"stock must be whole deals, so {wanted} cards, not {len(state.stock)}"
        )
    if state.stock and not any(sizes):
        yield _Fault("hands", "hands cannot all be empty while there is a stock to deal")


def _capture_faults(state: RoundState) -> Iterator[_Fault]:
    rules, last = state.rules, state.last_capturer
    over = not any(state.hands)
    heir = heir_of(rules, state.dealer, last) if over else None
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
        is_whole_hand = len(shown.cards) in schedule_of(state.rules).sizes
        points, wilds = declaration(state.rules, shown.cards) if is_whole_hand else NOT_DECLARED
        left = shown.cards - played
        is_pending = _awaits_its_move(state, shown)
        values = (None,) if not wilds or (is_pending and len(wilds) > 1) else wilds
        if not points or points != shown.points or shown.wild not in values:
            yield _Fault(
                f"declarations[{index}]",
                f"declarations[{index}] is not what these rules make of {shown.cards}",
            )
        elif (left == shown.cards and not is_pending) or (left and left != state.hands[seat]):
            yield _Fault(
                f"declarations[{index}]",
                f"declarations[{index}] must have a card played, and any others must be "
                f"all that seat {seat} holds",
            )


def _awaits_its_move(state: RoundState, shown: Declaration) -> bool:
    """Whether the seat to play has just chosen to declare this hand."""
    hand = state.hands[state.turn]
    is_fresh = len(hand) == schedule_of(state.rules).current.get(len(state.stock))
    is_theirs = shown.seat == state.turn and shown is state.declarations[-1] and shown.cards == hand
    return offers_of(state.rules).declare and is_fresh and is_theirs
