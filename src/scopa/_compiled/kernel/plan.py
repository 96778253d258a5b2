"""Turn `Rules` into the numbers that the kernel runs on, or refuse them by name."""

from functools import lru_cache
from typing import Annotated, TypeVar

from scopa import Rules, RulesError, parts
from scopa._compiled.jit import Ints, Struct, Structs
from scopa._core.cards import ALL, mask_of
from scopa._core.checks import short_repr
from scopa._core.plugins import each_of, options_beyond
from scopa._core.rules import offers_of, require_rules, schedule_of

T = TypeVar("T")

FIRST, FREE, NEVER = range(3)
PLAIN, SWEEPS, CLEARS = range(3)
TO_LAST_CAPTURER, TO_DEALER, TO_NOBODY = range(3)
KINGS, THREE_OF_A_KIND, ACES, ANY_ACE = 1, 2, 4, 8  # The tests for a redeal, as bits.
_EVERY = -1  # The set with all its bits on.
_EQUALS = {"first": FIRST, "free": FREE, "never": NEVER}
_ACES = {"plain": PLAIN, "sweeps": SWEEPS, "clears": CLEARS}
_HEIRS = {"last-capturer": TO_LAST_CAPTURER, "dealer": TO_DEALER, "nobody": TO_NOBODY}
_REDEALS = {
    "kings": KINGS,
    "three-of-a-kind": THREE_OF_A_KIND,
    "aces": ACES,
    "any-ace": ANY_ACE,
    "never": 0,
}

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
    parts.Capture: {"equal", "sums", "fifteen", "total", "fewest", "max_cards", "optional", "ace"}
    | {"ace_takes_itself"},
    parts.Declarations: {"three_of_a_kind", "low", "low_pair", "wild_card"},
    parts.LastPlay: {"scopa", "leftovers"},
    parts.Scopas: set(),
    parts.MostCards: set(),
    parts.MostCoins: {"suit"},
    parts.Bonus: {"name", "cards", "points", "wins_match"},
    parts.Napola: {"name", "cap", "suit"},
    parts.Primiera: {"name", "scale", "four_suits", "compare"},
    parts.MostSevens: {"name", "then_sixes"},
}
_NO_DECLARATIONS = parts.Declarations(three_of_a_kind=0, low=0)


class Plan(Struct):
    """The rules of play, as numbers. Most fields are the options of the same name."""

    players: int
    sides: int
    hand: int  # The largest.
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
    ace_takes_itself: bool
    last_scopa: bool
    leftovers: int
    declares: bool
    three_of_a_kind: int
    low: int
    low_pair: int
    matta: int  # The wild card as a mask, or 0.
    lowest_wins: bool

    # By a game's `top`, the size of the hands that were last dealt, and of the next ones.
    current: Annotated[Ints, 41]
    upcoming: Annotated[Ints, 41]

    # Some options again as sets, so that the search for moves needs no branch for them.
    may_be_equal: int  # The cards that an equal card may take: all or none.
    equal_first: int  # Those that it must take in place of any group.
    special_values: int  # Bit v is set if a card of value v may have other moves than those.


class ScoringPart(Struct):
    """A scoring part's kind, and its options. Those of other kinds are 0."""

    kind: int
    cards: int
    points: int
    wins_match: bool
    cap: int
    four_suits: bool
    best_first: bool
    ranks: Annotated[Ints, 10]  # Counted from 0, and listed from the one worth most.
    worths: Annotated[Ints, 10]  # Theirs.
    then_sixes: bool


def compile_rules(rules: Rules) -> tuple[Plan, Structs]:
    """The plan of play, and each `ScoringPart`. They are shared, so leave them unchanged."""
    return _compiled(require_rules(rules))


@lru_cache(maxsize=64)
def _compiled(rules: Rules) -> tuple[Plan, Structs]:
    _check_options(rules, Rules)
    deal = _known(rules.deal, parts.Deal)
    capture = _known(rules.capture, parts.Capture)
    last_play = _known(rules.last_play, parts.LastPlay)
    declares = rules.declarations is not None
    declarations = _known(rules.declarations, parts.Declarations) if declares else _NO_DECLARATIONS
    if choosers := offers_of(rules).parts:
        raise _refusal(f"the choices of {type(choosers[0]).__name__}")
    schedule = schedule_of(rules)
    plan = Plan.new(
        players=rules.players,
        sides=rules.sides,
        hand=max(schedule.sizes),
        table=deal.table,
        redeal=sum({_code(deal, "redeal", test, _REDEALS) for test in each_of(deal.redeal)}),
        dealer_fifteen=deal.dealer_fifteen,
        equal=_choice(capture, "equal", _EQUALS),
        sums=capture.sums,
        fifteen=capture.fifteen,
        total=capture.total,
        fewest=capture.fewest,
        max_cards=capture.max_cards or 40,
        optional=capture.optional,
        ace=_choice(capture, "ace", _ACES),
        ace_takes_itself=capture.ace_takes_itself,
        last_scopa=last_play.scopa,
        leftovers=_choice(last_play, "leftovers", _HEIRS),
        declares=declares,
        three_of_a_kind=declarations.three_of_a_kind,
        low=declarations.low,
        low_pair=declarations.low_pair,
        matta=0 if declarations.wild_card is None else mask_of([declarations.wild_card]),
        lowest_wins=rules.end.lowest_wins,
    )
    for places, size in zip(schedule.deals, schedule.sizes, strict=True):
        plan.upcoming[deal.table + places.start] = plan.current[deal.table + places.stop] = size
    plan.upcoming[0] = schedule.sizes[0]  # The first hands are dealt before the table.
    plan.may_be_equal = 0 if plan.equal == NEVER else _EVERY
    plan.equal_first = _EVERY if plan.equal == FIRST else 0
    plan.special_values = _EVERY if plan.optional else 0 if plan.ace == PLAIN else 1 << 1
    scoring = ScoringPart.many(len(rules.scoring))
    for part, packed in zip(rules.scoring, scoring, strict=True):
        _pack_scoring(part, packed)
    return plan, scoring


def _pack_scoring(part: object, packed: ScoringPart) -> None:
    if type(part) not in _KINDS:
        raise _refusal(type(part).__name__)
    _check_options(part, type(part))
    packed.kind = _KINDS[type(part)]
    match part:
        case parts.Bonus():
            packed.cards, packed.points = mask_of(part.cards), part.points
            packed.wins_match = part.wins_match
        case parts.MostCoins():
            packed.cards = mask_of(ALL.of_suit(part.suit))
        case parts.Napola():
            packed.cards, packed.cap = mask_of(ALL.of_suit(part.suit)), part.cap
        case parts.Primiera():
            packed.ranks[:] = sorted(range(10), key=lambda rank: -part.scale[rank])
            packed.worths[:] = sorted(part.scale, reverse=True)
            packed.four_suits = part.four_suits
            packed.best_first = _choice(part, "compare", {"total": False, "best-first": True})
        case parts.MostSevens():
            packed.then_sixes = part.then_sixes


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
    return _code(part, option, getattr(part, option), codes)


def _code(part: object, option: str, value: str, codes: dict[str, T]) -> T:
    if value not in codes:
        raise _option_refusal(part, option)
    return codes[value]


def _option_refusal(part: object, option: str) -> RulesError:
    return _refusal(f"{type(part).__name__}({option}={short_repr(getattr(part, option))})")


def _refusal(what: str) -> RulesError:
    return RulesError(f"the compiled kernel cannot run {what}: only the Python engine has it")
