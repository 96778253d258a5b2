"""Step through a game again."""

from collections.abc import Iterator
from typing import TypeVar, overload

from scopa._cards import CardSet
from scopa._game.deal import begin
from scopa._game.match import apply, new_match, next_round, round_of, starting_totals
from scopa._game.state import MatchState, RoundState

State = TypeVar("State", RoundState, MatchState)


@overload
def replay(state: RoundState) -> Iterator[RoundState]: ...
@overload
def replay(state: MatchState) -> Iterator[MatchState]: ...
def replay(state: RoundState | MatchState) -> Iterator[RoundState | MatchState]:
    """Every state of a round or a match, from its start up to and including this one.

    Args:
        state: Finished or not. In a match, each `next_round` is a step too.

    Examples:
        >>> start = scopa.new_round(seed=7)
        >>> after = scopa.apply(start, scopa.legal_moves(start)[0])
        >>> list(scopa.replay(after)) == [start, after]
        True
    """
    round_of(state)
    if isinstance(state, MatchState):
        return _replay_match(state)
    return _steps(rewind(state), state)


def rewind(state: RoundState) -> RoundState:
    """The state where the history starts: each card played goes back to its hand."""
    rules = state.rules
    hands, stock = [list(hand) for hand in state.hands], state.stock
    for entry in reversed(state.history):
        if all(len(hand) == rules.deal.hand for hand in hands):
            in_order = hands[state.dealer + 1 :] + hands[: state.dealer + 1]
            stock = (*(card for lap in zip(*in_order, strict=True) for card in lap), *stock)
            hands = [[] for _ in hands]
        hands[entry.seat].append(entry.move.card)
    return begin(
        rules,
        state._opening,
        tuple(map(CardSet, hands)),
        state._opening_stock or stock,
        state.dealer,
        state.history[0].seat if state.history else state.turn,
        state.move_count - len(state.history),
    )


def all_rounds(match: MatchState) -> tuple[RoundState, ...]:
    return match.rounds if match.round.is_over else (*match.rounds, match.round)


def _steps(state: State, played: RoundState) -> Iterator[State]:
    yield state
    for entry in played.history:
        state = apply(state, entry.move)
        yield state


def _replay_match(match: MatchState) -> Iterator[MatchState]:
    state = new_match(match.rules, seed=match._seed, totals=starting_totals(match))
    for number, played in enumerate(all_rounds(match)):
        steps = list(_steps(next_round(state) if number else state, played))
        yield from steps
        state = steps[-1]
