"""Call a rule part, and hold its answer to the protocol. A fault names the part."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet, as_set, from_mask, mask_of
from scopa._core.checks import (
    require_int,
    require_ints,
    require_list,
    require_type,
    wrong_type,
)
from scopa._core.errors import PluginError, RulesError, ScopaError
from scopa._core.plugins.choosing import ChoiceRule
from scopa._core.plugins.dealing import Award, DealRule
from scopa._core.plugins.options import BUILT_IN
from scopa._core.plugins.protocols import CaptureRule, Category, EndRule, ScoringRule
from scopa._core.plugins.vetting import asks_for_facts, cannot_do_without_facts
from scopa._core.words.phrases import Phrase, printable

T = TypeVar("T")

MOST_AWARDED_SCOPAS = 10
NO_GAME = object()
"""Stands for the facts in a call that has no game behind it, such as `score_piles`."""


def ask(
    part: object, method: str, accept: Callable[[Any], T], *arguments: object, facts: object = None
) -> T:
    """Call `part.method(*arguments)`, and pass the answer through `accept`.

    Where the rules need them, `facts` are the game's, or `NO_GAME`. They go to a method that asks.
    """
    extra = {}
    if facts is not None and asks_for_facts(part, method):
        if facts is not NO_GAME:
            extra["facts"] = facts
        elif cannot_do_without_facts(part, method):
            raise RulesError(
                f"{type(part).__name__}.{method} asks for the facts of a game, which cards or "
                "totals alone cannot give: play the round, or read its record"
            )
    try:
        return accept(getattr(part, method)(*arguments, **extra))
    except Exception as error:
        cause = error if isinstance(error, ScopaError) else f"{type(error).__name__}: {error}"
        raise PluginError(f"{type(part).__name__}.{method}: {cause}") from error


def ask_text(part: object, method: str, *arguments: object, facts: object = None) -> str:
    """Words for a player. A part's name may come from a stranger's save, so they are made safe."""

    def accept(answer: object) -> str:
        if isinstance(answer, Phrase):
            return answer
        lines = require_type(answer, str, "the answer").expandtabs().split("\n")
        return "\n".join(map(printable, lines))

    return ask(part, method, accept, *arguments, facts=facts)


def ask_captures(part: CaptureRule, card: Card, table: Sequence[Card], facts: object) -> set[int]:
    """Each group as a mask. On an empty table, that may be the card's own."""

    def accept(groups: Any) -> set[int]:
        masks, on_table = (
            {mask_of(as_set(group, "a group")) for group in groups},
            mask_of(table or [card]),
        )
        for mask in masks:
            if absent := mask & ~on_table:
                raise ScopaError(f"offered {from_mask(absent)}, which is not on the table")
        return masks

    return ask(part, "captures", accept, card, tuple(table), facts=facts)


def ask_is_scopa(part: CaptureRule, card: Card, table: Sequence[Card], facts: object) -> bool:
    if type(part) in BUILT_IN:
        return part.is_scopa(card, table)
    return ask(part, "is_scopa", _yes_or_no, card, table, facts=facts)


def ask_score(
    part: ScoringRule, piles: tuple[CardSet, ...], scopas: tuple[int, ...], facts: object
) -> Category:
    if type(part) in BUILT_IN:
        return cast(Category, part.score(piles, scopas))

    def accept(answer: Any) -> Category:
        sides = len(piles)
        if not isinstance(answer, Category):
            return Category(name=part.name, points=require_ints(answer, "points", sides))
        cards = require_list(answer.cards, "cards", sides) if answer.cards else ()
        return Category(
            name=part.name,
            points=require_ints(answer.points, "points", sides),
            counts=require_ints(answer.counts, "counts", sides) if answer.counts else (),
            cards=tuple(as_set(group, "cards") for group in cards),
            tied=require_type(answer.tied, bool, "tied"),
            outright_winner=side_or_none(answer.outright_winner, sides),
        )

    return ask(part, "score", accept, piles, scopas, facts=facts)


def ask_redeal(part: DealRule, table: CardSet, hands: tuple[CardSet, ...]) -> bool:
    if type(part) in BUILT_IN:
        return part.calls_for_redeal(table, hands)
    return ask(part, "calls_for_redeal", _yes_or_no, table, hands)


def ask_awards(part: DealRule, table: CardSet, dealer: int, rules: Any) -> tuple[Award, ...]:
    """Each award's cards are a `CardSet`."""
    if type(part) in BUILT_IN:
        return tuple(part.awards(table, dealer, rules))

    def accept(answer: Any) -> tuple[Award, ...]:
        if isinstance(answer, Award) or answer is None:
            raise wrong_type("the answer", "a list of parts.Award, which may be empty", answer)
        awards, left = [], table
        for given in require_list(answer, "the answer"):
            award = _checked_award(require_type(given, Award, "each award"), left, rules)
            if award.points and part.category is None:
                raise ScopaError("it gives points, so set the part's category to a name for them")
            awards.append(award)
            left -= CardSet(award.cards)
        return tuple(awards)

    return ask(part, "awards", accept, table, dealer, rules)


def _checked_award(award: Award, table: CardSet, rules: Any) -> Award:
    cards = as_set(award.cards, "an award's cards", rules.style)
    if absent := cards - table:
        raise ScopaError(f"awarded {absent}, which is not on the table")
    if require_int(award.scopas, "an award's scopas", 0, MOST_AWARDED_SCOPAS) and not cards:
        raise ScopaError("a scopa needs cards to be taken: give points instead")
    seat = require_int(award.seat, "an award's seat", 0, rules.players - 1)
    points = require_int(award.points, "an award's points")
    wins = require_type(award.wins_match, bool, "an award's wins_match")
    return Award(seat, cards, int(award.scopas), points, wins)


def ask_offers(part: ChoiceRule, choice: str, hand: CardSet, facts: object) -> bool:
    return ask(part, "offers", _yes_or_no, choice, hand, facts)


def _yes_or_no(answer: object) -> bool:
    return require_type(answer, bool, "the answer")


def ask_winner(part: EndRule, totals: tuple[int, ...], facts: object) -> int | None:
    return ask(part, "winner", lambda side: side_or_none(side, len(totals)), totals, facts=facts)


def ask_claim(part: EndRule, totals: tuple[int, ...], side: int) -> bool:
    return ask(part, "claim_holds", _yes_or_no, totals, side)


def side_or_none(winner: object, sides: int) -> int | None:
    return None if winner is None else require_int(winner, "the winner", 0, sides - 1)
