"""What a learner sees beside the game: the order of play, and a move being made of actions.

This mirrors `rl`'s `Draft`, and tests hold it to that.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from scopa import MatchState, RoundState, View
from scopa._compiled.jit import Floats, Ints, Struct, inner, lowest, unsigned
from scopa._compiled.kernel.captures import find_moves
from scopa._compiled.kernel.game import MOST_SEATS, Game
from scopa._compiled.kernel.move import card_of, taken_by, wild_of
from scopa._compiled.kernel.plan import Plan
from scopa._compiled.kernel.values import without_lowest
from scopa._compiled.layout import STOP, TAKE, WILD, scaled_totals
from scopa._core.cards import mask_of
from scopa._core.game import round_or_view

NO_CARD = -1


class Draft(Struct):
    """The move being chosen. Sets of cards are masks."""

    chosen: int  # A card's index, or NO_CARD.
    picked: int
    wild: int  # The matta's value, or 0.

    # The legal actions: a bit for each, counted from PLAY, TAKE and STOP.
    may_play: int
    may_take: int
    may_say: int


class History(Struct):
    """The round so far. Plays are numbered from 1, and 0 means not yet."""

    plays: int
    played: Annotated[Ints, MOST_SEATS]
    last_played: Annotated[Ints, MOST_SEATS]
    taken: Annotated[Ints, MOST_SEATS]
    played_when: Annotated[NDArray[np.uint8], 40]
    taken_when: Annotated[NDArray[np.uint8], 40]
    totals: Annotated[Floats, MOST_SEATS]  # The match's, by side, scaled as they are shown.


def pack_history(game: RoundState | MatchState | View) -> History:
    history = History.new()
    for number, play in enumerate(round_or_view(game).history, start=1):
        card, captures = play.move.card.index, play.move.captures
        history.plays = history.played_when[card] = number
        history.played[play.seat] |= 1 << card
        history.last_played[play.seat] = 1 << card
        history.taken[play.seat] |= mask_of(captures)
        for taken in captures:
            history.taken_when[taken.index] = number
    if not isinstance(game, RoundState) and game.totals is not None:
        history.totals[: game.rules.sides] = scaled_totals(game.rules, game.totals)
    return history


@inner
def note_play(history: History, seat: int, move: int) -> None:
    card, taken = card_of(move), taken_by(move)
    history.plays += 1
    history.played[unsigned(seat)] |= 1 << card
    history.last_played[unsigned(seat)] = 1 << card
    history.taken[unsigned(seat)] |= taken
    history.played_when[unsigned(card)] = history.plays
    while taken:
        history.taken_when[unsigned(lowest(taken))] = history.plays
        taken = without_lowest(taken)


@inner
def forget_plays(history: History) -> None:
    history.plays = 0
    for seat in range(MOST_SEATS):
        history.played[seat] = history.last_played[seat] = history.taken[seat] = 0
    for card in range(40):
        history.played_when[card] = history.taken_when[card] = 0


@inner
def begin_draft(draft: Draft, hand: int) -> None:
    draft.chosen, draft.picked, draft.wild = NO_CARD, 0, 0
    draft.may_play, draft.may_take, draft.may_say = hand, 0, 0


@inner
def is_allowed(draft: Draft, action: int) -> bool:
    if 0 <= action < TAKE:
        return draft.may_play >> action & 1 != 0
    if TAKE <= action < STOP:
        return draft.may_take >> action - TAKE & 1 != 0
    return STOP <= action < WILD + 10 and draft.may_say >> action - STOP & 1 != 0


@inner
def take_action(plan: Plan, game: Game, draft: Draft, action: int, moves: Ints) -> bool:
    """Take an action that is allowed. Give whether that settles the move, which is `moves[0]`."""
    if action < TAKE:
        draft.chosen = action
    elif action < STOP:
        draft.picked |= 1 << action - TAKE
    elif action >= WILD:
        draft.wild = action - WILD + 1
    left = 0
    for i in range(find_moves(plan, game, moves)):
        move = moves[i]
        taken = taken_by(move)
        fits = taken == draft.picked if action == STOP else taken & draft.picked == draft.picked
        fits &= (card_of(move) == draft.chosen) & (draft.wild == 0 or wild_of(move) == draft.wild)
        moves[unsigned(left)] = move
        left += fits  # Every move is written, and kept by moving on: a branch costs more.
    if left > 1:
        _offer_actions(draft, left, moves)
    return left == 1


@inner
def _offer_actions(draft: Draft, left: int, moves: Ints) -> None:
    """Pick what all the moves left take, and allow the actions that tell them apart."""
    draft.picked = taken_by(moves[0])
    for i in range(left):
        draft.picked &= taken_by(moves[i])
    draft.may_play, draft.may_take, draft.may_say = 0, 0, 0
    for i in range(left):
        move = moves[i]
        if wild_of(move) != draft.wild:
            draft.may_say |= 1 << WILD - STOP + wild_of(move) - 1
        elif taken_by(move) == draft.picked:
            draft.may_say |= 1
        else:
            draft.may_take |= taken_by(move) & ~draft.picked
