"""Play the games of a vector environment."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scopa._compiled.jit import Bytes, Floats, Ints, Struct, Structs, entry, inner, popcount
from scopa._compiled.kernel import (
    NOBODY,
    Draft,
    Game,
    History,
    Plan,
    Policy,
    Rng,
    begin_draft,
    below,
    choose,
    deal,
    find_moves,
    forget_plays,
    is_allowed,
    is_over,
    movers_hand,
    note_play,
    observe,
    play,
    reseed,
    score,
    take_action,
)

NO_ACTION = -1
SELF_PLAY, KERNEL, CALLER = range(3)  # Who plays the other seats.


class Slot(Struct):
    """One game, and what the environment keeps beside it."""

    game: Game
    history: History
    draft: Draft
    rng: Rng  # This game's own generator, so threads change no result.
    learner: int
    seat: int  # Whose observation is shown.


class Seating(NamedTuple):
    others: int
    seat: int  # The learner's, or NOBODY to draw one for each episode.


class Finished(NamedTuple):
    """Rounds that are over, a row for each."""

    games: Ints
    points: Ints  # By side.
    winners: Ints  # The side that wins the match outright, or NOBODY.


@inner
def _play(plan: Plan, slot: Slot, move: int) -> None:
    note_play(slot.history, slot.game.turn, move)
    play(plan, slot.game, move)


@inner
def _begin_turn(plan: Plan, seating: Seating, policy: Policy, slot: Slot, moves: Ints) -> None:
    """Play on until Python must choose a card, or the round is over."""
    game = slot.game
    while seating.others != SELF_PLAY and game.turn != slot.learner and not is_over(game):
        if seating.others == CALLER and not _is_forced(plan, game, moves):
            break
        _play(plan, slot, choose(plan, game, policy, slot.rng, moves))
    if not is_over(game):
        slot.seat = game.turn
    elif seating.others != SELF_PLAY:
        slot.seat = slot.learner
    begin_draft(slot.draft, movers_hand(game))


@inner
def _is_forced(plan: Plan, game: Game, moves: Ints) -> bool:
    return popcount(movers_hand(game)) == 1 and find_moves(plan, game, moves) == 1


@entry
def mark_refused(slots: Structs, games: Ints, actions: Ints, out: NDArray[np.bool_]) -> None:
    """Mark each place whose action is not legal. A finished game ignores its action."""
    for i in range(len(games)):
        slot = slots[games[i]]
        out[i] = not is_allowed(slot.draft, actions[i]) and not is_over(slot.game)


@entry
def opponents_games(slots: Structs, games: Ints, out: Ints) -> int:
    """List those of the games in which another seat than the learner's must act. Gives how many."""
    count = 0
    for i in range(len(games)):
        slot = slots[games[i]]
        if slot.seat != slot.learner:
            out[count] = games[i]
            count += 1
    return count


@entry
def observe_games(
    plan: Plan, version: int, slots: Structs, games: Ints, vectors: Floats, masks: Bytes
) -> None:
    """Write a row of `vectors` and of `masks` for each of these games."""
    for row in range(len(games)):
        slot, vector, mask = slots[games[row]], vectors[row], masks[row]
        observe(plan, slot.game, slot.history, slot.draft, slot.seat, version, vector, mask)


@entry
def advance(
    plan: Plan,
    scoring: Structs,
    seating: Seating,
    policy: Policy,
    slots: Structs,
    games: Ints,
    actions: Ints,
    moves: Ints,
    finished: Finished,
) -> int:
    """Take an action in each of these games, and go on to the next choice that Python must make.

    A round that has just begun is given NO_ACTION. Gives the number of rounds that finish.
    """
    count = 0
    for i in range(len(games)):
        slot = slots[games[i]]
        if is_over(slot.game):
            continue
        if actions[i] != NO_ACTION:
            if not take_action(plan, slot.game, slot.draft, actions[i], moves):
                continue
            _play(plan, slot, moves[0])
        _begin_turn(plan, seating, policy, slot, moves)
        if is_over(slot.game):
            finished.games[count] = games[i]
            score(plan, scoring, slot.game)
            finished.winners[count] = slot.game.outright_winner
            for side in range(plan.sides):
                finished.points[count, side] = slot.game.points[side]
            count += 1
    return count


@entry
def deal_rounds(plan: Plan, seating: Seating, slots: Structs, games: Ints, dealers: Ints) -> None:
    """Deal a round in each of these games. The dealer NOBODY starts a new episode."""
    for i in range(len(games)):
        slot, dealer = slots[games[i]], dealers[i]
        if dealer == NOBODY:
            dealer = plan.players - 1
            slot.learner = below(slot.rng, plan.players) if seating.seat == NOBODY else seating.seat
        deal(plan, slot.game, dealer, slot.rng)
        forget_plays(slot.history)


@entry
def seed_games(slots: Structs, games: Ints, seeds: Ints, streams: Ints) -> None:
    for i in range(len(games)):
        reseed(slots[games[i]].rng, seeds[i], streams[i])
