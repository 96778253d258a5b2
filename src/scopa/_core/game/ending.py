"""A match that ends before its points do: by a concession, or by a claim."""

from collections.abc import Sequence
from typing import TypeVar

from scopa._core.checks import require_type
from scopa._core.errors import ScopaError
from scopa._core.game.certainty import certain_points, fewest_points
from scopa._core.game.frozen import evolve
from scopa._core.game.refusals import require_open
from scopa._core.game.score import count_with_the_rest, round_or_view
from scopa._core.game.state import MatchState, View
from scopa._core.plugins.guard import ask_claim
from scopa._core.rules.rules import Rules, margin_of, require_side

Game = TypeVar("Game", MatchState, View)


def concede(match: MatchState, side: int, *, to: int | None = None) -> MatchState:
    """End a match at once, lost by one side: for a resignation, a timeout or a player who left.

    The unfinished round is not scored. With three or more sides, the winner is the best placed of
    the others by the match totals. If those are level, the match is over and nobody has won.

    Args:
        match: A match that is not over.
        side: The side that gives up. `rules.side_of(seat)` gives a player's.
        to: The side that wins, in place of the best placed.

    Returns:
        The match, with `conceded` and any `winner` set.

    Raises:
        IllegalMoveError: The match is already over.
        ScopaError: There is no such side, or it would concede to itself.

    Examples:
        >>> match = scopa.new_match(variants.SCOPA.replace(players=3), totals=[9, 2, 5])
        >>> scopa.concede(match, 0).winner, scopa.concede(match, 0, to=1).winner
        (2, 1)
    """
    require_open(require_type(match, MatchState, "match"))
    return after_concession(match, side, to)


def after_concession(game: Game, side: int, to: int | None = None) -> Game:
    assert game.totals is not None
    side = require_side(game.rules, side, "side")
    if to is None:
        first, *level = _best_placed(game.rules, game.totals, side)
        return evolve(game, conceded=side, winner=None if level else first)
    if require_side(game.rules, to, "to") == side:
        raise ScopaError("a side cannot concede to itself", field="to")
    return evolve(game, conceded=side, winner=int(to))


def _best_placed(rules: Rules, totals: Sequence[int], side: int) -> list[int]:
    """Among the rivals of a side, in playing order from it."""
    rivals = [(side + step) % rules.sides for step in range(1, rules.sides)]
    best = max(margin_of(rules, totals, rival) for rival in rivals)
    return [rival for rival in rivals if margin_of(rules, totals, rival) == best]


def after_claim(game: Game) -> Game:
    """The seat to play claims the match. Its side wins, or else loses as by conceding."""
    side = _side_to_play(game)
    ended = evolve(game, winner=side) if claim_is_true(game) else after_concession(game, side)
    return evolve(ended, claimed=side)


def claim_is_true(game: MatchState | View) -> bool:
    state, side, totals = round_or_view(game), _side_to_play(game), game.totals
    assert totals is not None

    def holds_with(points: int) -> bool:
        sure = (*totals[:side], totals[side] + points, *totals[side + 1 :])
        return ask_claim(game.rules.end, sure, side)

    # No more is certain than any one outcome gives, and a few outcomes settle most claims quickly.
    outcomes = (count_with_the_rest(state, heir) for heir in range(game.rules.sides))
    if not game.rules.end.lowest_wins and not all(holds_with(o.points[side]) for o in outcomes):
        return False
    return holds_with(certain_points(state)[side])


def certain_total(game: MatchState | View) -> int:
    """What the side to play is sure to have after this round."""
    assert game.totals is not None
    side = _side_to_play(game)
    return game.totals[side] + certain_points(game)[side]


def _side_to_play(game: MatchState | View) -> int:
    return round_or_view(game).turn % game.rules.sides


def reopened(game: Game) -> Game:
    """As it stood before a concession or a claim."""
    return evolve(game, winner=None, conceded=None, claimed=None)


def as_stored(game: Game) -> Game:
    """What a stored concession or claim means when it names no winner.

    Those formats give a tie to the next rival in playing order, and try a claim only against a
    rival's taking the rest. Stored games keep those results.
    """
    assert game.totals is not None
    side = game.conceded if game.claimed is None else game.claimed
    assert side is not None
    if game.winner == side:
        return game
    if game.claimed is not None and game.rules.target is not None:
        rivals = [rival for rival in range(game.rules.sides) if rival != side]
        outcomes = [count_with_the_rest(round_or_view(game), rival) for rival in rivals]
        if game.totals[side] + fewest_points(outcomes, side) >= game.rules.target:
            return evolve(game, winner=side, conceded=None)
    return evolve(game, conceded=side, winner=_best_placed(game.rules, game.totals, side)[0])


def conceded_to(game: MatchState | View) -> int | None:
    """The winner that a concession named, unless it is the first of the best placed anyway."""
    if game.conceded is None or game.totals is None:
        return None
    usual = _best_placed(game.rules, game.totals, game.conceded)[0]
    return None if game.winner == usual else game.winner
