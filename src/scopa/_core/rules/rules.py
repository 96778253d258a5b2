"""`Rules`: a variant as a value, made of parts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import reduce
from typing import Any, Literal, Self, TypeVar, Unpack

import attrs

from scopa._core.cards.card import Card
from scopa._core.cards.names import Style
from scopa._core.checks import (
    require_choice,
    require_int,
    require_ints,
    require_list,
    require_type,
    short_repr,
    wrong_type,
)
from scopa._core.errors import RulesError, ScopaError
from scopa._core.parts.capture import Capture
from scopa._core.parts.deal import Deal, LastPlay
from scopa._core.parts.declarations import Declarations
from scopa._core.parts.primiera import MostSevens, Primiera
from scopa._core.parts.scoring import Bonus, MostCards, MostCoins, Napola, Scopas
from scopa._core.parts.target import Target
from scopa._core.plugins.dealing import DealRule
from scopa._core.plugins.guard import NO_GAME, ask_text, ask_winner
from scopa._core.plugins.options import BUILT_IN, Configurable, UsualName, choice, number
from scopa._core.plugins.protocols import CaptureRule, DeclarationRule, EndRule, Part, ScoringRule
from scopa._core.plugins.vetting import asks_for_facts, require_part
from scopa._core.rules.declaration_cache import DeclarationCache
from scopa._core.rules.description import describe_setting
from scopa._core.rules.keywords import (
    CaptureOptions,
    DealOptions,
    DeclarationsOptions,
    LastPlayOptions,
    PrimieraOptions,
    TargetOptions,
)
from scopa._core.rules.move_cache import MoveCache
from scopa._core.rules.offers import Offers
from scopa._core.rules.schedule import Schedule

Points = TypeVar("Points", int, float)

DECLARATIONS = "declarations"
WON_AT_THE_DEAL = "won at the deal"  # Only the score of such a round has this category.
_SCORING = (MostCards(), MostCoins(), Bonus("settebello", "7D"), Primiera(), Scopas())


def usual_sides(players: int) -> int:
    return 2 if players in (4, 6) else players


def _sides_by_default(rules: "Rules") -> int:
    return usual_sides(require_int(rules.players, "Rules.players"))


def _scoring(scoring: Iterable[ScoringRule]) -> tuple[ScoringRule, ...]:
    return require_list(scoring, "Rules.scoring")


@attrs.frozen(kw_only=True, repr=False, cache_hash=True, getstate_setstate=False)
class Rules(Configurable):
    """A variant of Scopa. The defaults are the classic game for two.

    Start from one of `scopa.variants` and change its options with `with_deal`, `with_capture` and
    the like. `replace` changes the players, the deck, or a whole part.

    Args:
        players: From two to six, as long as the cards deal evenly.
        sides: At least two. Seat `s` is on side `s % sides`. By default four or six players make
            two sides, and others play alone.
        style: The deck's names and pictures.
        direction: Which way play goes round when a table is drawn.
        deal: How the cards are dealt.
        capture: What a played card takes.
        declarations: Which fresh hands score by being shown, if any.
        last_play: The last scopa and the leftovers.
        scoring: The categories of points. If two award the match outright, the first decides.
        end: When the match is won.

    Raises:
        RulesError: The parts make no game together.

    Examples:
        >>> rules = variants.SCOPA.replace(players=4).with_end(points=21)
        >>> rules.sides, rules.target
        (2, 21)
    """

    players: int = number(2, low=2, high=6)
    sides: int = number(attrs.Factory(_sides_by_default, takes_self=True), low=2, high=6)
    style: Style = choice("italian")
    direction: Literal["anticlockwise", "clockwise"] = choice("anticlockwise")
    deal: DealRule = Deal()
    capture: CaptureRule = Capture()
    declarations: DeclarationRule | None = None
    last_play: LastPlay = LastPlay()
    scoring: tuple[ScoringRule, ...] = attrs.field(default=_SCORING, converter=_scoring)
    end: EndRule = Target()
    _moves: MoveCache = attrs.field(init=False, eq=False)
    _declared: DeclarationCache | None = attrs.field(init=False, eq=False)
    _needs_facts: bool = attrs.field(init=False, eq=False)
    _schedule: Schedule = attrs.field(init=False, eq=False)
    _offers: Offers = attrs.field(init=False, eq=False)

    _SHORTHANDS = ("target",)

    def __attrs_post_init__(self) -> None:
        self._check_parts()
        if self.players % self.sides:
            raise RulesError(f"{self.players} players cannot form {self.sides} equal sides")
        schedule = Schedule(self.deal, self.players)
        offers = Offers(self.deal, self.declarations, self.end, parts_of(self))
        declared = matta = None
        if self.declarations is not None:
            if type(self.declarations) is Declarations and 3 not in schedule.sizes:
                raise RulesError(f"Declarations needs hands of 3 cards, not {self.deal.hand}")
            declared, matta = DeclarationCache(self.declarations), self.declarations.wild_card
        needs_facts = (
            asks_for_facts(self.capture, "captures", "is_scopa", "objection")
            or any(asks_for_facts(part, "score") for part in self.scoring)
            or asks_for_facts(self.declarations, "points")
            or asks_for_facts(self.end, "winner")
            or bool(offers.parts)
        )
        object.__setattr__(self, "_moves", MoveCache(self.capture, matta))
        object.__setattr__(self, "_declared", declared)
        object.__setattr__(self, "_needs_facts", needs_facts)
        object.__setattr__(self, "_schedule", schedule)
        object.__setattr__(self, "_offers", offers)

    def _check_parts(self) -> None:
        require_part(self.deal, DealRule, "Rules.deal")
        require_part(
            require_type(self.last_play, LastPlay, "Rules.last_play"), Part, "Rules.last_play"
        )
        require_part(self.capture, CaptureRule, "Rules.capture")
        require_part(self.end, EndRule, "Rules.end")
        require_type(self.end.lowest_wins, bool, f"{type(self.end).__name__}.lowest_wins")
        names = {WON_AT_THE_DEAL}
        if self.declarations is not None:
            require_part(self.declarations, DeclarationRule, "Rules.declarations")
            if self.declarations.wild_card is not None:
                require_type(self.declarations.wild_card, Card, "Rules.declarations.wild_card")
            names.add(DECLARATIONS)
        if not self.scoring:
            raise RulesError("nothing scores, so no match could end")
        for part in self.scoring:
            require_part(part, ScoringRule, "each of Rules.scoring")
            if require_type(part.name, str, f"{type(part).__name__}.name") in names:
                raise RulesError(f"two scoring categories are named {short_repr(part.name)}")
            names.add(part.name)
        if isinstance(self.deal.category, str) and self.deal.category in names:
            raise RulesError(f"two scoring categories are named {short_repr(self.deal.category)}")

    @property
    def target(self) -> int | None:
        """The total that ends the match, or `None` if `end` is not a `Target`."""
        return self.end.points if isinstance(self.end, Target) else None

    def replace(self, **changes: Any) -> Self:
        """A validated copy with some arguments changed.

        Args:
            **changes: Any argument of `Rules`, or `target` for the points of `end`. Giving
                `players` without `sides` resets the sides to their default.

        Returns:
            The copy.

        Raises:
            RulesError: The result makes no game.

        Examples:
            >>> variants.QUINDICI.replace(players=6, target=21).sides
            2
        """
        if "players" in changes:
            changes.setdefault(
                "sides", usual_sides(require_int(changes["players"], "Rules.players"))
            )
        if "target" in changes:
            end = changes.get("end", self.end)
            if not isinstance(end, Target):
                raise RulesError(f"{type(end).__name__} has no target to change")
            changes["end"] = end.replace(points=changes.pop("target"))
        return Configurable.replace(self, **changes)

    def with_deal(self, *, players: int | None = None, **options: Unpack[DealOptions]) -> Self:
        """A copy in which only these options of the deal change.

        Args:
            players: A new number of players, for a deal that fits no other.
            **options: Those of [`Deal`][scopa.parts.Deal].

        Returns:
            The copy.

        Examples:
            >>> variants.SCOPONE.with_deal(redeal="aces").deal
            Deal(hand=9, redeal='aces')
        """
        seating = {} if players is None else {"players": players}
        return self.replace(deal=_changed(self.deal, options), **seating)

    def with_capture(self, **options: Unpack[CaptureOptions]) -> Self:
        """A copy in which only these options of the capture change.

        Args:
            **options: Those of [`Capture`][scopa.parts.Capture].

        Returns:
            The copy.

        Examples:
            >>> variants.ESCOBA.with_capture(max_cards=2).capture
            Capture(equal='never', sums=False, fifteen=True, max_cards=2)
        """
        return self.replace(capture=_changed(self.capture, options))

    def with_declarations(self, **options: Unpack[DeclarationsOptions]) -> Self:
        """A copy in which only these options of the declarations change.

        Args:
            **options: Those of [`Declarations`][scopa.parts.Declarations]. Rules that have none
                gain them, with its defaults.

        Returns:
            The copy.

        Examples:
            >>> variants.CIRULLA.with_declarations(optional=True).declarations
            Declarations(wild_card=Card.parse('7H'), optional=True)
        """
        return self.replace(declarations=_changed(self.declarations or Declarations(), options))

    def with_last_play(self, **options: Unpack[LastPlayOptions]) -> Self:
        """A copy in which only these options of the last play change.

        Args:
            **options: Those of [`LastPlay`][scopa.parts.LastPlay].

        Returns:
            The copy.

        Examples:
            >>> variants.SCOPA.with_last_play(scopa=True).last_play
            LastPlay(scopa=True)
        """
        return self.replace(last_play=_changed(self.last_play, options))

    def with_end(self, **options: Unpack[TargetOptions]) -> Self:
        """A copy in which only these options of the match's end change.

        Args:
            **options: Those of [`Target`][scopa.parts.Target].

        Returns:
            The copy.

        Examples:
            >>> variants.A_PERDERE.with_end(lead=2).end
            Target(points=21, lead=2, lowest_wins=True)
        """
        return self.replace(end=_changed(self.end, options))

    def with_primiera(self, **options: Unpack[PrimieraOptions]) -> Self:
        """A copy in which only these options of the primiera change, whatever it is called.

        Args:
            **options: Those of [`Primiera`][scopa.parts.Primiera].

        Returns:
            The copy.

        Raises:
            RulesError: The rules have no primiera, or several.

        Examples:
            >>> variants.ESCOBA.with_primiera(four_suits=False).scoring[-1]
            Primiera(compare='best-first', name='setenta')
        """
        found = [part for part in self.scoring if isinstance(part, Primiera)]
        if len(found) != 1:
            raise RulesError(f"these rules have {len(found) or 'no'} primieras: use with_scoring")
        changed = _changed(found[0], options)
        return self.replace(scoring=[changed if p is found[0] else p for p in self.scoring])

    def with_scoring(self, *scoring: ScoringRule) -> Self:
        """A copy with more scoring parts. Each takes the place of any part with its name.

        A built-in part that is given no name takes the place of its relative, as `Primiera()` does
        that of Escoba's setenta. Name it to have both.

        Args:
            *scoring: The parts.

        Returns:
            The copy.

        Examples:
            >>> rules = variants.CHKOBBA.with_scoring(parts.Primiera(), parts.Napola())
            >>> [part.name for part in rules.scoring]
            ['cards', 'coins', 'settebello', 'scopas', 'primiera', 'napola']
        """
        places = {part.name: part for part in self.scoring}
        for part in scoring:
            require_part(part, ScoringRule, "each scoring part")
            relatives = (old.name for old in self.scoring if _stands_in_for(part, old))
            places[part.name if part.name in places else next(relatives, part.name)] = part
        return self.replace(scoring=places.values())

    def without_scoring(self, *names: str) -> Self:
        """A copy without the scoring parts of these names.

        Args:
            *names: Such as `"primiera"`.

        Returns:
            The copy.

        Raises:
            RulesError: There is no such part, or none would be left.

        Examples:
            >>> len(variants.SCOPA.without_scoring("primiera").scoring)
            4
        """
        for name in names:
            require_choice(
                name, "the part to drop", [part.name for part in self.scoring], RulesError
            )
        return self.replace(scoring=[part for part in self.scoring if part.name not in names])

    def side_of(self, seat: int) -> int:
        """The side that a seat plays for.

        Args:
            seat: From 0, in playing order.

        Returns:
            The side, from 0.
        """
        return require_int(seat, "seat", 0, self.players - 1) % self.sides

    def winner(self, totals: Sequence[int]) -> int | None:
        """Who has won at some match totals.

        Args:
            totals: By side.

        Returns:
            The side, or `None` if play goes on.

        Raises:
            RulesError: `end` asks for the `facts` of a game. Use a match's `winner` instead.

        Examples:
            >>> variants.SCOPA.winner([11, 11]), variants.SCOPA.winner([12, 11])
            (None, 0)
        """
        totals = require_ints(totals, "totals", self.sides)
        return ask_winner(self.end, totals, NO_GAME)

    def margin(self, points: Sequence[int], side: int) -> int:
        """How good a round is for a side: its points less its best rival's.

        Where the lowest score wins, it is the lowest rival's points less its own. The bots, the
        arena and learning rewards all use this measure.

        Args:
            points: A round's points by side, such as `score.points`.
            side: The side to measure for.

        Returns:
            The margin in points.

        Examples:
            >>> variants.SCOPA.margin([3, 1], 0), variants.A_PERDERE.margin([3, 1], 0)
            (2, -2)
        """
        side = require_side(self, side, "side")
        return margin_of(self, require_ints(points, "points", self.sides), side)

    def describe(self) -> str:
        """The rules in plain words, one paragraph for each part, for a help screen.

        Returns:
            The text, in the language in force.

        Examples:
            >>> print(variants.SCOPONE.describe())
            4 players in 2 sides, seated alternately, play anticlockwise. The 40 cards are ...
        """
        opening = describe_setting(self.players, self.sides, self.direction, self.style)
        paragraphs = [ask_text(part, "describe", self.style) for part in parts_of(self)]
        return "\n\n".join([opening, *paragraphs])

    def __reduce__(self) -> tuple[Any, ...]:
        # The caches stay behind: they are large, and they remember cards that were in hands.
        return _rebuild, (self._arguments(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _changed(part: Any, options: Mapping[str, object]) -> Any:
    if not isinstance(part, Configurable):  # A built-in part refuses a wrong name itself.
        cls: Any = type(part)
        declared = attrs.fields(cls) if attrs.has(cls) else fields(cls) if is_dataclass(cls) else ()
        if unknown := options.keys() - {field.name for field in declared}:
            raise RulesError(f"{cls.__name__} has no field {min(unknown)!r} to change")
        return Part.replace(part, **options)
    return part.replace(**options)


def _stands_in_for(new: ScoringRule, old: ScoringRule) -> bool:
    """Whether a part has no name of its own, and scores the same thing as another."""
    if type(new) not in BUILT_IN or not isinstance(new.name, UsualName):
        return False
    if isinstance(new, Napola):
        return isinstance(old, Napola) and old.suit is new.suit
    return isinstance(old, Primiera | MostSevens)


def _rebuild(arguments: dict[str, Any]) -> Rules:
    return Rules(**arguments)


def parts_of(rules: Rules) -> list[Any]:
    """Every part, in the order in which a round meets them."""
    in_play = (rules.deal, rules.declarations, rules.capture, rules.last_play)
    return [part for part in (*in_play, *rules.scoring, rules.end) if part is not None]


CLASSIC = Rules()


def schedule_of(rules: Rules) -> Schedule:
    return rules._schedule


def offers_of(rules: Rules) -> Offers:
    return rules._offers


def without_choices(rules: Rules) -> Rules:
    """The rules as they are for players who keep, declare and never claim."""
    changes = {
        name: part.replace(**{flag: False})
        for name, flag in (("deal", "cut"), ("declarations", "optional"), ("end", "claim"))
        if type(part := getattr(rules, name)) in BUILT_IN and getattr(part, flag)
    }
    return rules.replace(**changes) if changes else rules


def needs_facts(rules: Rules) -> bool:
    """Whether some part asks for the `facts` of the game."""
    return rules._needs_facts


def margin_of(
    rules: Rules, points: Sequence[Points], side: int, larger: Callable[[Any, Any], Any] = max
) -> Points:
    """`Rules.margin` with no checks. This is the one definition of it."""
    standings = [-score for score in points] if rules.end.lowest_wins else list(points)
    own = standings.pop(side)
    return own - reduce(larger, standings)


def margins_of(rules: Rules, points: Any, side: int) -> Any:
    """`margin_of` for a whole NumPy array, whose last axis starts with each side's points."""
    columns = [points[..., each] for each in range(rules.sides)]
    return margin_of(rules, columns, side, lambda first, second: first.clip(min=second))


def require_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise wrong_type("rules", 'a Rules, such as variants.get("scopone")', rules)
    return rules


def require_side(rules: Rules, side: object, name: str) -> int:
    number = require_int(side, name)
    if rules.sides <= number < rules.players:
        problem = f"{name} must be a side, from 0 to {rules.sides - 1}, but {number} is a seat"
        raise ScopaError(f"{problem}: rules.side_of({number}) gives its side", field=name)
    return require_int(number, name, 0, rules.sides - 1)
