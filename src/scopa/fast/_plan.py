"""Turn `Rules` into the numbers that the kernel runs on, or refuse them by name."""

from typing import NamedTuple, TypeVar

import numpy as np

from scopa import parts
from scopa._cards import mask_of
from scopa._checks import short_repr
from scopa._errors import RulesError
from scopa._plugins import options_beyond
from scopa._rules import Rules, require_rules
from scopa.fast._jit import Ints

T = TypeVar("T")

FIRST, FREE, NEVER = range(3)
PLAIN, SWEEPS, CLEARS = range(3)
KINGS, THREE_OF_A_KIND, ACES, NO_REDEAL = range(4)
_EQUALS = {"first": FIRST, "free": FREE, "never": NEVER}
_ACES = {"plain": PLAIN, "sweeps": SWEEPS, "clears": CLEARS}
_REDEALS = {"kings": KINGS, "three-of-a-kind": THREE_OF_A_KIND, "aces": ACES, "never": NO_REDEAL}

# Each scoring part is a row with these columns. SCALE is the first of ten, one for each rank.
KIND, NEEDED, POINTS, WINS_MATCH, CAP, FOUR_SUITS, BEST_FIRST, THEN_SIXES, SCALE = range(9)
FOR_SCOPAS, FOR_CARDS, FOR_COINS, FOR_BONUS, FOR_NAPOLA, FOR_PRIMIERA, FOR_SEVENS = range(7)
_KINDS: dict[type, int] = {
    parts.Scopas: FOR_SCOPAS,
    parts.MostCards: FOR_CARDS,
    parts.MostCoins: FOR_COINS,
    parts.Bonus: FOR_BONUS,
    parts.Napola: FOR_NAPOLA,
    parts.Primiera: FOR_PRIMIERA,
    parts.MostSevens: FOR_SEVENS,
}

# Every option that the kernel follows, or that cannot change a single round. Any other part is
# refused, and so is any other option unless it is at its default.
_KNOWN_OPTIONS: dict[type, set[str]] = {
    Rules: {"players", "sides", "style", "direction"}
    | {"deal", "capture", "declarations", "last_play", "scoring", "end"},
    parts.Deal: {"hand", "table", "redeal", "leader", "dealer_fifteen"},
    parts.Capture: {"equal", "sums", "fifteen", "total", "fewest", "max_cards", "optional", "ace"},
    parts.Declarations: {"three_of_a_kind", "low", "low_pair", "wild_card"},
    parts.LastPlay: {"scopa", "leftovers"},
    parts.Scopas: set(),
    parts.MostCards: set(),
    parts.MostCoins: set(),
    parts.Bonus: {"name", "cards", "points", "wins_match"},
    parts.Napola: {"name", "cap"},
    parts.Primiera: {"name", "scale", "four_suits", "compare"},
    parts.MostSevens: {"name", "then_sixes"},
}
_NO_DECLARATIONS = parts.Declarations(three_of_a_kind=0, low=0)


class Plan(NamedTuple):
    """The rules of play, as numbers. Most fields are the options of the same name."""

    players: int
    sides: int
    hand: int
    table: int
    redeal: int
    dealer_fifteen: bool
    equal: int
    sums: bool
    fifteen: bool
    total: int
    fewest: bool
    max_cards: int  # 40 where there is no limit.
    optional: bool
    ace: int
    last_scopa: bool
    leftovers_to_dealer: bool
    declares: bool
    three_of_a_kind: int
    low: int
    low_pair: int
    matta: int  # The wild card as a mask, or 0.


def compile_rules(rules: Rules) -> tuple[Plan, Ints]:
    """The plan of play, and a row for each scoring part. How the match ends plays no part."""
    _check_options(require_rules(rules), Rules)
    deal = _known(rules.deal, parts.Deal)
    capture = _known(rules.capture, parts.Capture)
    last_play = _known(rules.last_play, parts.LastPlay)
    declares = rules.declarations is not None
    declarations = _known(rules.declarations, parts.Declarations) if declares else _NO_DECLARATIONS
    plan = Plan(
        players=rules.players,
        sides=rules.sides,
        hand=deal.hand,
        table=deal.table,
        redeal=_choice(deal, "redeal", _REDEALS),
        dealer_fifteen=deal.dealer_fifteen,
        equal=_choice(capture, "equal", _EQUALS),
        sums=capture.sums,
        fifteen=capture.fifteen,
        total=capture.total,
        fewest=capture.fewest,
        max_cards=capture.max_cards or 40,
        optional=capture.optional,
        ace=_choice(capture, "ace", _ACES),
        last_scopa=last_play.scopa,
        leftovers_to_dealer=_choice(
            last_play, "leftovers", {"last-capturer": False, "dealer": True}
        ),
        declares=declares,
        three_of_a_kind=declarations.three_of_a_kind,
        low=declarations.low,
        low_pair=declarations.low_pair,
        matta=0 if declarations.wild_card is None else mask_of([declarations.wild_card]),
    )
    return plan, np.array([_scoring_row(part) for part in rules.scoring])


def _scoring_row(part: object) -> Ints:
    if type(part) not in _KINDS:
        raise _refusal(type(part).__name__)
    _check_options(part, type(part))
    row = np.zeros(SCALE + 10, np.int64)
    row[KIND] = _KINDS[type(part)]
    match part:
        case parts.Bonus():
            row[NEEDED] = mask_of(part.cards)
            row[POINTS] = part.points
            row[WINS_MATCH] = part.wins_match
        case parts.Napola():
            row[CAP] = part.cap
        case parts.Primiera():
            row[FOUR_SUITS] = part.four_suits
            row[BEST_FIRST] = _choice(part, "compare", {"total": False, "best-first": True})
            row[SCALE:] = part.scale
        case parts.MostSevens():
            row[THEN_SIXES] = part.then_sixes
    return row


def _known(part: object, kind: type[T]) -> T:
    """The part, if it is exactly of this class. A subclass may do anything."""
    if type(part) is not kind:
        raise _refusal(type(part).__name__)
    _check_options(part, kind)
    return part


def _check_options(part: object, kind: type) -> None:
    for option in options_beyond(part, _KNOWN_OPTIONS[kind]):
        if not option.startswith("_"):  # Those are caches.
            raise _option_refusal(part, option)


def _choice(part: object, option: str, codes: dict[str, T]) -> T:
    if getattr(part, option) not in codes:
        raise _option_refusal(part, option)
    return codes[getattr(part, option)]


def _option_refusal(part: object, option: str) -> RulesError:
    return _refusal(f"{type(part).__name__}({option}={short_repr(getattr(part, option))})")


def _refusal(what: str) -> RulesError:
    return RulesError(f"the compiled kernel cannot run {what}: only the Python engine has it")
