"""Play the games of a vector environment. This mirrors `Draft`, and tests hold it to that."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from scopa.fast._native import (
    END,
    HANDS,
    MOVES,
    NOBODY,
    RANDOM,
    TURN,
    Floats,
    Ints,
    Plan,
    below,
    card_of,
    choose,
    deal_by,
    entry,
    find_moves,
    inner,
    is_over,
    lowest,
    play,
    reseed,
    score,
    taken_by,
    unsigned,
    wild_of,
    without_lowest,
)
from scopa.rl._actions import ACTIONS, STOP, TAKE, WILD

_SEATS = 6
NO_CARD = -1
NO_ACTION = -1

# One game, and what the environment keeps beside it. Sets of cards are masks.
SLOT = np.dtype(
    [
        ("game", np.int64, END),
        ("random", np.int64, (1,)),  # This game's own generator, so threads change no result.
        ("seat", np.int64),  # Whose observation is shown.
        # The move being chosen.
        ("chosen", np.int64),  # A card's index, or NO_CARD.
        ("picked", np.int64),
        ("wild", np.int64),  # The matta's value, or 0.
        # The legal actions: a bit for each, counted from PLAY, TAKE and STOP.
        ("may_play", np.int64),
        ("may_take", np.int64),
        ("may_say", np.int64),
        # The round so far. Plays are numbered from 1, and 0 means not yet.
        ("plays", np.int64),
        ("played", np.int64, _SEATS),
        ("last_played", np.int64, _SEATS),
        ("taken", np.int64, _SEATS),
        ("played_when", np.uint8, 40),
        ("taken_when", np.uint8, 40),
        ("totals", np.float32, _SEATS),  # By side, scaled as they are shown.
    ],
    align=True,
)
Slot: TypeAlias = Any
Slots: TypeAlias = np.ndarray[Any, Any]


class Seating(NamedTuple):
    self_play: bool
    seat: int  # The learner's, or NOBODY to draw one for each episode.


class Finished(NamedTuple):
    """Rounds that are over, a row for each."""

    games: Ints
    points: Ints  # By side.
    winners: Ints  # The side that wins the match outright, or NOBODY.


@inner
def _note_play(slot: Slot, seat: int, move: int) -> None:
    card, taken = card_of(move), taken_by(move)
    slot.plays += 1
    slot.played[unsigned(seat)] |= 1 << card
    slot.last_played[unsigned(seat)] = 1 << card
    slot.taken[unsigned(seat)] |= taken
    slot.played_when[unsigned(card)] = slot.plays
    while taken:
        slot.taken_when[unsigned(lowest(taken))] = slot.plays
        taken = without_lowest(taken)


@inner
def _play(plan: Plan, slot: Slot, move: int) -> None:
    _note_play(slot, slot.game[TURN], move)
    play(plan, slot.game, move)


@inner
def _begin_turn(plan: Plan, seating: Seating, policy: Floats, slot: Slot, work: Ints) -> None:
    """Let the opponents play, until the learner is to choose a card or the round is over."""
    game = slot.game
    if not seating.self_play:
        work[RANDOM] = slot.random[0]
        while game[TURN] != slot.seat and not is_over(game):
            _play(plan, slot, choose(plan, game, work, policy))
        slot.random[0] = work[RANDOM]
    elif not is_over(game):
        slot.seat = game[TURN]
    slot.chosen, slot.picked, slot.wild = NO_CARD, 0, 0
    slot.may_play, slot.may_take, slot.may_say = game[unsigned(HANDS + slot.seat)], 0, 0


@inner
def _narrow(plan: Plan, slot: Slot, action: int, work: Ints) -> int:
    """Take a legal action. Write the moves still left from `work[MOVES]` on, and count them."""
    if action < TAKE:
        slot.chosen = action
    elif action < STOP:
        slot.picked |= 1 << action - TAKE
    elif action >= WILD:
        slot.wild = action - WILD + 1
    left = 0
    for i in range(find_moves(plan, slot.game, work)):
        move = work[unsigned(MOVES + i)]
        taken = taken_by(move)
        fits = taken == slot.picked if action == STOP else taken & slot.picked == slot.picked
        fits &= (card_of(move) == slot.chosen) & (slot.wild == 0 or wild_of(move) == slot.wild)
        work[unsigned(MOVES + left)] = move
        left += fits  # Every move is written, and kept by moving on: a branch costs more.
    return left


@inner
def _offer_choice(slot: Slot, left: int, work: Ints) -> None:
    """Pick what all the moves left take, and allow the actions that tell them apart."""
    slot.picked = taken_by(work[MOVES])
    for i in range(left):
        slot.picked &= taken_by(work[MOVES + i])
    slot.may_play, slot.may_take, slot.may_say = 0, 0, 0
    for i in range(left):
        move = work[MOVES + i]
        if wild_of(move) != slot.wild:
            slot.may_say |= 1 << WILD - STOP + wild_of(move) - 1
        elif taken_by(move) == slot.picked:
            slot.may_say |= 1
        else:
            slot.may_take |= taken_by(move) & ~slot.picked


@entry
def first_refused(slots: Slots, actions: Ints) -> int:
    """The first game whose action is not legal, or -1. A finished game ignores its action."""
    for i in range(len(slots)):
        slot, action = slots[i], actions[i]
        if 0 <= action < TAKE:
            legal = slot.may_play >> action & 1
        elif TAKE <= action < STOP:
            legal = slot.may_take >> action - TAKE & 1
        elif STOP <= action < ACTIONS:
            legal = slot.may_say >> action - STOP & 1
        else:
            legal = 0
        if not legal and not is_over(slot.game):
            return i
    return -1


@entry
def advance(
    plan: Plan,
    scoring: Ints,
    seating: Seating,
    policy: Floats,
    slots: Slots,
    games: Ints,
    actions: Ints,
    work: Ints,
    finished: Finished,
) -> int:
    """Take an action in each of these games, and go on to the learner's next choice.

    A round that has just begun is given NO_ACTION. Gives the number of rounds that finish.
    """
    count = 0
    for i in range(len(games)):
        slot = slots[games[i]]
        if is_over(slot.game):
            continue
        if actions[i] != NO_ACTION:
            left = _narrow(plan, slot, actions[i], work)
            if left > 1:
                _offer_choice(slot, left, work)
                continue
            _play(plan, slot, work[MOVES])
        _begin_turn(plan, seating, policy, slot, work)
        if is_over(slot.game):
            finished.games[count] = games[i]
            finished.winners[count] = score(plan, scoring, slot.game, finished.points[count])
            count += 1
    return count


@entry
def deal_rounds(
    plan: Plan, seating: Seating, slots: Slots, games: Ints, dealers: Ints, work: Ints
) -> None:
    """Deal a round in each of these games. The dealer NOBODY starts a new episode."""
    for i in range(len(games)):
        slot, dealer = slots[games[i]], dealers[i]
        work[RANDOM] = slot.random[0]
        if dealer == NOBODY:
            dealer = plan.players - 1
            slot.seat = below(work, plan.players) if seating.seat == NOBODY else seating.seat
        deal_by(plan, slot.game, work, dealer)
        slot.random[0] = work[RANDOM]
        _forget_plays(slot)


@entry
def recall_plays(slots: Slots, game: int, seats: Ints, moves: Ints) -> None:
    """Note who played what before a position that has been put in its slot."""
    slot = slots[game]
    _forget_plays(slot)
    for i in range(len(moves)):
        _note_play(slot, seats[i], moves[i])


@inner
def _forget_plays(slot: Slot) -> None:
    slot.plays = 0
    for seat in range(_SEATS):
        slot.played[seat] = slot.last_played[seat] = slot.taken[seat] = 0
    for card in range(40):
        slot.played_when[card] = slot.taken_when[card] = 0


@entry
def seed_games(slots: Slots, seed: int, first: int) -> None:
    for i in range(len(slots)):
        reseed(slots[i].random, seed, first + i)
