"""Positions whose moves have values: the shipped ones, and how to make more."""

import gzip
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from scopa import (
    MatchState,
    RoundState,
    Rules,
    ScopaError,
    bots,
    choices,
    legal_moves,
    observe,
    records,
    replay,
    variants,
)
from scopa._core.checks import english_list, wrong_type
from scopa._core.game import all_rounds, is_known
from scopa._core.rules import CLASSIC, require_rules, without_choices
from scopa.records import Record

SHIPPED = ("scopa", "scopa-partners", "quindici", "scopone")
EFFORT = 4.0


def positions(rules: Rules = CLASSIC) -> tuple[Record, ...]:
    """The shipped valued positions of a game. They are model-labelled, by the master.

    Args:
        rules: Those of `scopa`, `scopa-partners`, `quindici` or `scopone`, with any deck or target.

    Returns:
        Records that stop at a seat's turn, with a `view` and `values`.

    Raises:
        ScopaError: None are shipped for these rules.

    Examples:
        >>> from scopa import arena
        >>> first = arena.positions()[0]
        >>> set(first.values) == set(scopa.legal_moves(first.view))
        True
    """
    for name in SHIPPED:
        if is_same_game(require_rules(rules), variants.get(name)):
            return _shipped(name)
    raise ScopaError(
        f"positions are shipped only for {english_list(SHIPPED, 'and')}: "
        "make some for these rules, with arena.value_positions or scopa review --positions"
    )


@cache
def _shipped(name: str) -> tuple[Record, ...]:
    packed = files("scopa.arena").joinpath("_valued", f"{name}.txt.gz").read_bytes()
    return tuple(records.read(gzip.decompress(packed)))


def is_same_game(rules: Rules, other: Rules) -> bool:
    """Whether a round's moves are worth the same under both."""
    if rules.end.lowest_wins != other.end.lowest_wins:
        return False
    return without_choices(rules.replace(style=other.style, end=other.end)) == without_choices(
        other
    )


def value_positions(
    games: Iterable[RoundState | MatchState | Record], *, effort: float = EFFORT
) -> Iterator[str]:
    """Make valued positions, for `exam` and `scopa quiz`.

    A value is the margin of the round that the move leads to, by the strongest level of
    `bots.hints` that can serve. It takes no account of a match's score.

    Args:
        games: A finished game gives each turn that had several moves and no open choice. An
            unfinished one gives the turn at which it stops, if that hand is known.
        effort: As for `bots.hints`.

    Returns:
        The text of a record for each position. Join them to make a file.

    Examples:
        >>> from scopa import arena
        >>> print(*arena.value_positions([scopa.new_round(seed=7)], effort=0.1))
        [Rules "scopa"]
        [Players "2"]
        [MoveValues "...
    """
    for game in games:
        for state in _turns(game):
            ranked = bots.hints(observe(state, state.turn), effort=effort)
            values = {hint.move: (hint.margin, hint.gap_error) for hint in ranked}
            yield records.write(state, values=values)


def _turns(game: RoundState | MatchState | Record) -> Iterator[RoundState]:
    game = game.game if isinstance(game, Record) else game
    if not isinstance(game, RoundState | MatchState):
        raise wrong_type("each game", "a RoundState, a MatchState or a Record", game)
    rounds = all_rounds(game)
    states = (state for each in rounds for state in replay(each)) if game.is_over else rounds[-1:]
    for state in states:
        if is_known(state, state.turn) and len(legal_moves(state)) > 1 and not choices(state):
            yield state
