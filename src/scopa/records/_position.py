"""A position as one line, such as `turn:1/hands:xx,4CKD7H/table:4DQHKS/piles:,AD5S6H/stock:30`.

Each field has a name, so that a person can type them in any order and leave out the usual ones.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from scopa import DECK, Card, Declaration, RoundState, Rules, ScopaError
from scopa._core.cards import Notation, read_cards
from scopa._core.checks import english_list, short_repr
from scopa._core.game import hand_sizes, stock_in_order, stock_size
from scopa._core.input import position
from scopa._core.rules import offers_of

_FIELDS = ("turn", "totals", "last", "scopas", "declared", "stock", "hands", "table", "piles")
_FIELD = re.compile(r"\s*+([a-z]++)\s*+[:=](.*)", re.DOTALL)
_RUN = re.compile(r"(?:[a2-7jqk][dhsc]|x)++")  # Cards with nothing between them.
_DECLARATION = re.compile(r"\s*+([0-5])-([^-]++)-([0-9]{1,9})(?:-([0-9]{1,2}))?\s*+")
_MAX_LENGTH = 2_000


class Position(NamedTuple):
    state: RoundState
    totals: tuple[int, ...] | None


def position_text(state: RoundState, totals: Sequence[int] | None) -> str:
    """The piles come last, so that a line which is cut short cannot pass for another position."""
    piles = [_run(pile) for pile in state.piles]
    if not state.unknown and state.piles[-1]:
        piles[-1] = "rest"
    stock = list(takewhile(bool, stock_in_order(state)))
    fields = {
        "turn": state.turn,
        "totals": totals and _numbers(totals),
        "last": state.last_capturer,
        "scopas": _numbers(state.scopas) if any(state.scopas) else None,
        "declared": ",".join(map(_declaration_text, state.declarations)) or None,
        "stock": _run(stock, stock_size(state)) if stock else None,
        "hands": ",".join(map(_run, state.hands, hand_sizes(state))),
        "table": _run(state.table),
        "piles": ",".join(piles) if any(piles) else None,
    }
    if not stock and state.unknown:
        fields["stock"] = stock_size(state)
    return "/".join(f"{name}:{value}" for name, value in fields.items() if value is not None)


def _run(cards: Iterable[Card | None], size: int = 0) -> str:
    known = list(map(str, cards))
    return "".join(known) + "x" * (size - len(known))


def _numbers(numbers: Sequence[int]) -> str:
    return ",".join(map(str, numbers))


def _declaration_text(shown: Declaration) -> str:
    return f"{shown.seat}-{_run(shown.cards)}-{shown.points}" + f"-{shown.wild}" * bool(shown.wild)


def read_position(text: str, rules: Rules, notation: Notation) -> Position:
    fields = _fields_of(text)
    hands = [_cards(hand, notation) for hand in fields["hands"].split(",")]
    table = _known(fields["table"], notation)
    stock = _cards(fields.get("stock", ""), notation)
    piles = _piles(fields.get("piles", "," * (rules.sides - 1)), notation, [*hands, table, stock])
    turn = whole_number(fields.get("turn", "0"))
    plays_made = len(table) + sum(map(len, piles)) - rules.deal.table
    is_at_the_cut = offers_of(rules).cut and plays_made == -rules.deal.table
    if any(dropwhile(bool, stock)):
        raise ScopaError("in the stock, the cards that are known come first")
    state = position(
        rules,
        hands=[list(filter(None, hand)) for hand in hands],
        table=table,
        stock=list(filter(None, stock)),
        piles=piles,
        scopas=whole_numbers(fields["scopas"]) if "scopas" in fields else None,
        turn=turn,
        last_capturer=whole_number(fields["last"]) if "last" in fields else None,
        dealer=(turn - 1 - (0 if is_at_the_cut else plays_made)) % rules.players,
        declarations=list(_declarations(fields.get("declared", ""), notation)),
        rest="unknown",
    )
    given = [*map(len, hands), len(stock) if "stock" in fields else stock_size(state)]
    if given != (due := [*hand_sizes(state), stock_size(state)]):
        raise ScopaError(
            f"by the table and the piles, the hands hold {_numbers(due[:-1])} cards and the stock "
            f"{due[-1]}, not {_numbers(given[:-1])} and {given[-1]}: write x for an unknown card"
        )
    return Position(state, tuple(whole_numbers(fields["totals"])) if "totals" in fields else None)


def _fields_of(text: str) -> dict[str, str]:
    if len(text) > _MAX_LENGTH:
        raise ScopaError(f"a position has at most {_MAX_LENGTH} characters")
    fields: dict[str, str] = {}
    for part in filter(str.strip, text.lower().split("/")):
        found = _FIELD.fullmatch(part)
        if not found or found[1] not in _FIELDS:
            names = english_list([f"{name}:" for name in _FIELDS], "or")
            raise ScopaError(f"after a slash comes {names}, not {short_repr(part)}")
        if found[1] in fields:
            raise ScopaError(f"{found[1]}: is given twice")
        fields[found[1]] = found[2].strip()
    if not {"hands", "table"} <= fields.keys():
        raise ScopaError("a position needs both hands: and table:")
    return fields


def _cards(text: str, notation: Notation) -> list[Card | None]:
    """In order, with `None` for each that is unknown. A number alone stands for so many of them."""
    if re.fullmatch("[0-9]{1,2}", text.strip()):
        return [None] * int(text)
    words = text.replace(",", " ").split()
    spaced = " ".join(re.sub("x|..", r"\g<0> ", w) if _RUN.fullmatch(w) else w for w in words)
    known, *others = (
        [DECK[index] for index in read_cards(stretch.strip(" -"), notation)]
        for stretch in re.split(r"\bx\b", spaced)
    )
    return [*known, *(card for cards in others for card in (None, *cards))]


def _known(text: str, notation: Notation) -> list[Card]:
    cards = _cards(text, notation)
    if None in cards:
        raise ScopaError(f"only a hand or the stock can have unknown cards: {short_repr(text)}")
    return list(filter(None, cards))


def _piles(text: str, notation: Notation, others: list[Sequence[Card | None]]) -> list[list[Card]]:
    written = [pile.strip() for pile in text.split(",")]
    piles = [[] if pile == "rest" else _known(pile, notation) for pile in written]
    if "rest" in written:
        named = {card for cards in (*others, *piles) for card in cards}
        if None in named or written.count("rest") > 1:
            raise ScopaError("one pile can be the rest only if every other card is given")
        piles[written.index("rest")] = [card for card in DECK if card not in named]
    return piles


def _declarations(text: str, notation: Notation) -> Iterator[Declaration]:
    for entry in filter(str.strip, text.split(",")):
        if not (found := _DECLARATION.fullmatch(entry)):
            problem = "write a declaration as seat-cards-points, and then any value of the matta"
            raise ScopaError(f"{problem}, not {short_repr(entry)}")
        seat, cards, points, wild = found.groups()
        yield Declaration(
            int(seat), _known(cards, notation), points=int(points), wild=int(wild) if wild else None
        )


def whole_numbers(text: str) -> list[int]:
    return list(map(whole_number, re.split(r"(?<=\d)(?:-| - |[\s,;:/–]+)", text.strip())))


def whole_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,15}", text.strip()):
        raise ScopaError(f"expected a whole number of up to 15 digits, not {short_repr(text)}")
    return int(text)
