"""Count the piles."""

from collections.abc import Sequence
from operator import add

from scopa._core.cards.cardset import ALL, EMPTY, Cards, CardSet, as_set, union
from scopa._core.checks import require_ints, require_list, wrong_type
from scopa._core.errors import PositionError, RulesError, ScopaError
from scopa._core.game.facts import Facts, facts_of
from scopa._core.game.frozen import evolve
from scopa._core.game.piles import by_index, checked_scopas, disjoint_union, most_scopas
from scopa._core.game.sheet import RoundScore
from scopa._core.game.state import (
    MatchState,
    Public,
    RoundState,
    Standing,
    View,
    declared_points,
    opening_points,
    winner_at_the_deal,
)
from scopa._core.parts.primiera import Primiera
from scopa._core.plugins.guard import NO_GAME, ask_score, ask_winner
from scopa._core.plugins.protocols import Category
from scopa._core.rules.rules import CLASSIC, DECLARATIONS, WON_AT_THE_DEAL, Rules, require_rules
from scopa._core.words.phrases import phrase

_CLASSIC_PRIMIERA = Primiera()


def score_round(state: RoundState) -> RoundScore:
    """The score of a finished round.

    Args:
        state: The round. A match scores its own rounds, in `match.scores`.

    Returns:
        The points, and what was counted.

    Raises:
        ScopaError: The round is not over.

    Examples:
        >>> state = scopa.new_round(seed=7)
        >>> while not state.is_over:
        ...     state = scopa.apply(state, scopa.legal_moves(state)[0])
        >>> sum(scopa.score_round(state).category("cards").counts)
        40
    """
    if not isinstance(state, RoundState):
        raise wrong_type("state", "a RoundState, such as match.round", state)
    if not state.is_over:
        raise ScopaError("the round is not over: use tally() for a running count")
    return tally(state)


def tally(state: RoundState | MatchState | View) -> RoundScore:
    """The count on the piles as they stand, for a running scoreboard.

    Args:
        state: A round, a match (for its current round), or any view.

    Returns:
        The score that the round would have if it stopped here, with the table left out.

    Examples:
        >>> scopa.tally(scopa.new_round(seed=7)).points
        (0, 0)
    """
    state = round_or_view(state)
    return count(state.rules, state.piles, state.scopas, declared_points(state), state)


def score_piles(
    piles: Sequence[Cards | None],
    *,
    scopas: Sequence[int] | None = None,
    rules: Rules = CLASSIC,
    declared: Sequence[int] | None = None,
) -> RoundScore:
    """Score a round that was played with real cards.

    Args:
        piles: The captured cards, by side. One pile may be `None`, meaning all the others. Where
            the leftovers go to nobody, give every pile, and leave those cards out.
        scopas: The number of scopas, by side.
        rules: The variant. It must have as many sides as there are piles.
        declared: Points for declarations by side, where the rules have them.

    Returns:
        The points, and what was counted.

    Raises:
        PositionError: A card is missing or in two piles, or a count is impossible.
        NotationError: Something is not a card, or is named twice in one pile.
        RulesError: A scoring part asks for the `facts` of a game, or the deal scores the
            opening table. Piles cannot give those.

    Examples:
        >>> scopa.score_piles(["settebello, 7h, 6s, asso di bastoni", None], scopas=[1, 0]).points
        (2, 3)
    """
    sides = require_rules(rules).sides
    given = require_list(piles, "piles")
    if len(given) != sides:
        raise PositionError(
            f"these rules have {sides} sides, so give {sides} piles, not {len(given)}"
        )
    if sum(pile is None for pile in given) > 1:
        raise PositionError(phrase("only one pile may stand for the rest"), field="piles")
    named = [
        EMPTY if p is None else as_set(p, f"piles[{i}]", rules.style) for i, p in enumerate(given)
    ]
    rest = ALL - disjoint_union(by_index("piles", named))
    if rules.last_play.leftovers == "nobody":
        if any(pile is None for pile in given):
            problem = phrase("the leftovers go to nobody, so no pile can stand for the rest")
            raise PositionError(problem, field="piles")
    elif rest and all(pile is not None for pile in given):
        raise PositionError(f"no pile has {rest}", field="piles", cards=rest, places=())
    full = tuple(rest if p is None else cards for p, cards in zip(given, named, strict=True))
    points = (0,) * sides if declared is None else require_ints(declared, "declared", sides, 0)
    if any(points) and rules.declarations is None:
        raise PositionError(phrase("these rules have no declarations"), field="declared")
    sweeps = checked_scopas(rules, scopas, full)
    if sum(sweeps) > (most := most_scopas(rules)):
        problem = phrase("a round has room for {most} sweeps, not {n}", most=most, n=sum(sweeps))
        raise PositionError(problem, field="scopas")
    return count(rules, full, sweeps, points)


def primiera(cards: Cards) -> int:
    """The classic primiera total: the best card of each suit, added up.

    A 7 is worth 21, a 6 18, an ace 16, a 5 15, a 4 14, a 3 13, a 2 12 and a face 10. A missing
    suit adds nothing.

    Args:
        cards: A side's pile.

    Returns:
        The total.

    Raises:
        NotationError: Something is not a card, or a card is named twice.

    Examples:
        >>> scopa.primiera("7H 7D 6C AS")
        76
    """
    return _CLASSIC_PRIMIERA._total(as_set(cards, "cards"))


def round_or_view(state: RoundState | MatchState | View) -> RoundState | View:
    if not isinstance(state, RoundState | MatchState | View):
        raise wrong_type("state", "a RoundState, a MatchState or a View", state)
    return state.round if isinstance(state, MatchState) else state


def count_with_the_rest(state: Public, heir: int) -> RoundScore:
    """The round's score if one side were given every card that is not yet captured."""
    piles = list(state.piles)
    piles[heir] |= ALL - union(piles)
    return count(state.rules, tuple(piles), state.scopas, declared_points(state), state)


def match_winner(state: Public, score: RoundScore, totals: Sequence[int]) -> int | None:
    """Who has won, once this round is scored and added to give these totals."""
    if score.outright_winner is not None:
        return score.outright_winner
    facts = None
    if state.rules._needs_facts:
        earlier = state._standing.scores if state._standing else ()
        facts = facts_of(state, Standing(tuple(totals), (*earlier, score)))
    return ask_winner(state.rules.end, tuple(totals), facts)


def count(
    rules: Rules,
    piles: tuple[CardSet, ...],
    scopas: tuple[int, ...],
    declared: tuple[int, ...],
    state: Public | None = None,
) -> RoundScore:
    """Ask each scoring part in turn.

    `state` is the game that gives the facts, to any part that asks for them.
    """
    if rules._needs_facts:
        categories = _counted_with_facts(rules, piles, scopas, state)
    else:
        categories = [ask_score(part, piles, scopas, None) for part in rules.scoring]
    if rules.declarations is not None:
        categories.append(Category(name=DECLARATIONS, points=declared))
    if rules.deal.category is not None:
        if state is None:
            raise RulesError(
                f"{type(rules.deal).__name__} scores the opening table, which piles alone cannot "
                "give: play the round, or read its record"
            )
        categories.append(Category(name=rules.deal.category, points=opening_points(state)))
    if state is not None and (winner := winner_at_the_deal(state)) is not None:
        nothing = (0,) * rules.sides
        categories.insert(0, Category(name=WON_AT_THE_DEAL, points=nothing, outright_winner=winner))
    return RoundScore(rules=rules, categories=tuple(categories))


def _counted_with_facts(
    rules: Rules, piles: tuple[CardSet, ...], scopas: tuple[int, ...], state: Public | None
) -> list[Category]:
    """Each part is told what those before it have counted."""
    facts, categories = state and facts_of(state), []
    if facts and (piles, scopas) != (facts.piles, facts.scopas):
        facts = _supposing(facts, piles, scopas)
    for part in rules.scoring:
        categories.append(ask_score(part, piles, scopas, facts or NO_GAME))
        if facts and any(categories[-1].points):
            facts = evolve(facts, counted=tuple(map(add, facts.counted, categories[-1].points)))
    return categories


def _supposing(facts: Facts, piles: tuple[CardSet, ...], scopas: tuple[int, ...]) -> Facts:
    """The facts of a game that had come to these piles."""
    captured = union(piles)
    left = 0 if captured == ALL else facts.plays_left
    return evolve(
        facts,
        piles=piles,
        scopas=scopas,
        table=facts.table - captured,
        plays_made=facts.plays_made + facts.plays_left - left,
        plays_left=left,
    )
