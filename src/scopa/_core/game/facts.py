"""What a rule part may know of a game."""

from dataclasses import dataclass, field
from operator import add

from scopa._core.cards.cardset import CardSet
from scopa._core.checks import not_constructed_by_users
from scopa._core.game.events import Captured, Chosen
from scopa._core.game.log import Declaration, Play
from scopa._core.game.sheet import RoundScore
from scopa._core.game.state import Public, Standing, declared_points, opening_points, plays_left
from scopa._core.rules.rules import Rules


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Facts:
    """The public facts of a game, with no hidden card.

    A rule part gets them by adding a parameter named `facts` to `captures`, `is_scopa`,
    `objection`, `points`, `score` or `winner`. `offers` always has them. A capture or a declaration
    sees them as they are before the move.

    Attributes:
        rules: The variant being played.
        dealer: The seat that dealt.
        turn: The seat to play.
        table: The cards on the table.
        piles: The captured cards, by side.
        scopas: The number of scopas, by side.
        last_capturer: The seat that captured last, if any.
        declarations: The hands declared in this round.
        history: The plays of this round. After a `position` in mid-round, only those made since
            are known, so there are fewer than `plays_made`.
        sweeps: The capture that made each scopa, apart from any that were given to `position`.
        chosen: The choices made in this round.
        counted: By side, the round's points from declarations and the opening table and, for
            `score`, from each scoring part that comes before this one.
        plays_made: How many cards have been played in this round.
        plays_left: How many are still to be played.
        scores: The score of each finished round. Only `winner` sees this round's among them.
        totals: The match totals after those rounds. A round played by itself counts as the first
            of a match.

    Examples:
        >>> from dataclasses import dataclass
        >>> @dataclass(frozen=True)
        ... class FirstBlood(parts.ScoringRule):
        ...     name = "first blood"
        ...     def score(self, piles, scopas, facts):
        ...         takers = [play.seat for play in facts.history if play.move.captures]
        ...         return [int(takers[:1] == [seat]) for seat in (0, 1)]
        >>> state = scopa.new_round(variants.SCOPA.with_scoring(FirstBlood()), deck=scopa.DECK)
        >>> scopa.tally(scopa.apply(state, scopa.Move("2D", "2S"))).category("first blood").points
        (1, 0)
    """

    rules: Rules
    dealer: int
    turn: int
    table: CardSet
    piles: tuple[CardSet, ...]
    scopas: tuple[int, ...]
    last_capturer: int | None
    declarations: tuple[Declaration, ...]
    history: tuple[Play, ...] = field(repr=False)
    sweeps: tuple[Captured, ...] = field(repr=False)
    chosen: tuple[Chosen, ...]
    counted: tuple[int, ...]
    plays_made: int
    plays_left: int
    scores: tuple[RoundScore, ...]
    totals: tuple[int, ...]


def facts_of(state: Public, standing: Standing | None = None) -> Facts | None:
    """The facts, if any part asks for them. `standing` replaces that of the round's start."""
    rules = state.rules
    if not rules._needs_facts:
        return None
    standing = standing or state._standing or Standing((0,) * rules.sides, ())
    return Facts(
        rules=rules,
        dealer=state.dealer,
        turn=state.turn,
        table=state.table,
        piles=state.piles,
        scopas=state.scopas,
        last_capturer=state.last_capturer,
        declarations=state.declarations,
        history=state.history,
        sweeps=state.sweeps,
        chosen=state.chosen,
        counted=tuple(map(add, declared_points(state), opening_points(state))),
        plays_made=state.plays_made,
        plays_left=plays_left(state),
        scores=standing.scores,
        totals=standing.totals,
    )
