"""Count the piles."""

from collections.abc import Sequence
from typing import cast

from scopa._cards import ALL, EMPTY, Cards, CardSet, as_set
from scopa._checks import require_ints, require_list, wrong_type
from scopa._errors import PositionError, ScopaError
from scopa._game.piles import by_index, checked_scopas, disjoint_union
from scopa._game.sheet import RoundScore
from scopa._game.state import MatchState, RoundState, View, declared_points
from scopa._plugins import Category, ask_score
from scopa._rules import CLASSIC, DECLARATIONS, Rules, require_rules
from scopa.parts import _BUILT_IN


def score_round(state: RoundState) -> RoundScore:
    """The score of a finished round.

    Args:
        state: The round. A match scores its own rounds, in `match.scores`.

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

    Examples:
        >>> scopa.tally(scopa.new_round(seed=7)).points
        (0, 0)
    """
    if isinstance(state, MatchState):
        state = state.round
    elif not isinstance(state, RoundState | View):
        raise wrong_type("state", "a RoundState, a MatchState or a View", state)
    return count(state.rules, state.piles, state.scopas, declared_points(state))


def score_piles(
    piles: Sequence[Cards | None],
    *,
    scopas: Sequence[int] | None = None,
    rules: Rules = CLASSIC,
    declared: Sequence[int] | None = None,
) -> RoundScore:
    """Score a round that was played with real cards.

    Args:
        piles: The captured cards, by side. One pile may be `None`, meaning all the others.
        scopas: The number of scopas, by side.
        rules: The variant. It must have as many sides as there are piles.
        declared: Points for declarations by side, where the rules have them.

    Raises:
        PositionError: A card is missing or in two piles, or a count is impossible.
        NotationError: Something is not a card, or is named twice in one pile.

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
        raise PositionError("only one pile may stand for the rest")
    named = [EMPTY if p is None else as_set(p, f"piles[{i}]") for i, p in enumerate(given)]
    rest = ALL - disjoint_union(by_index("piles", named))
    if rest and all(pile is not None for pile in given):
        raise PositionError(f"no pile has {rest}")
    full = tuple(rest if p is None else cards for p, cards in zip(given, named, strict=True))
    points = (0,) * sides if declared is None else require_ints(declared, "declared", sides, 0)
    if any(points) and rules.declarations is None:
        raise PositionError("these rules have no declarations")
    return count(rules, full, checked_scopas(scopas, full), points)


def match_winner(score: RoundScore, totals: Sequence[int]) -> int | None:
    """Who has won once a round is scored and added to the totals."""
    outright = score.outright_winner
    return score.rules.winner(totals) if outright is None else outright


def count(
    rules: Rules, piles: tuple[CardSet, ...], scopas: tuple[int, ...], declared: tuple[int, ...]
) -> RoundScore:
    """Ask each scoring part in turn. Only users' parts need their answers checked."""
    categories = [
        cast(Category, part.score(piles, scopas))
        if type(part) in _BUILT_IN
        else ask_score(part, piles, scopas)
        for part in rules.scoring
    ]
    if rules.declarations is not None:
        categories.append(Category(name=DECLARATIONS, points=declared))
    return RoundScore(rules=rules, categories=tuple(categories))
