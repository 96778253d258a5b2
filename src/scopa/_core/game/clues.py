"""What the present deal has shown about the hands, beyond the cards that were played from them.

A hand that was begun in silence was not one that had to be declared. A choice that is open only to
some hands was open to the one that made it. The first hands called for no redeal. A sampled hand
must fit these clues, and so must one that comes to light in a followed game.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from scopa._core.cards.cardset import EMPTY, CardSet, with_card
from scopa._core.cards.choice import DECLARE, Choice, choice_text
from scopa._core.cards.citing import Citer
from scopa._core.game.choosing import choices_that_read_the_hand, open_choices, owed_choices
from scopa._core.game.declaring import declarable, has_declared
from scopa._core.game.rewind import actions_of, steps_of
from scopa._core.game.state import Public, View, dealt_size, hand_sizes, known_hands
from scopa._core.game.unseen import UNSEEN, unless_it_looks
from scopa._core.plugins.guard import ask_redeal
from scopa._core.plugins.options import BUILT_IN
from scopa._core.words.phrases import Phrase, marked, phrase


class Clue(NamedTuple):
    """One turn of a seat."""

    seat: int
    played: CardSet  # The cards that it has played since, and so also held then.
    state: Public
    choice: Choice | None  # What it chose there, or `None` if it played a card.

    def objection(self, held: CardSet) -> Phrase | None:
        """Why the seat cannot hold these cards now, if it cannot."""
        rules, hand = self.state.rules, held | self.played
        if self.choice is not None:
            if self.choice in open_choices(self.state, hand, in_match=False):
                return None
            problem, name = marked("{cards} could not choose {choice}"), self.choice
        elif not rules._offers.declare and declarable(self.state, hand).points:
            problem, name = marked("{cards} had to be declared before its first card"), DECLARE
        elif rules._offers.may_be_owed and (owed := owed_choices(self.state, hand)):
            problem, name = marked("{cards} had to make a choice, such as {choice}"), owed[0]
        else:
            return None
        cards = Citer(rules.style, None).cards(hand)
        return phrase(problem, cards=cards, choice=Phrase(choice_text, name))


def clues(state: Public) -> Sequence[Clue]:
    rules = state.rules
    if state.phase != "play":
        return ()
    if rules._offers.parts or (rules._declared and rules._declared.sees_facts):
        return _turn_by_turn(state)
    if rules.declarations is None or rules._offers.declare:
        return ()
    played = _played_since(state, rules._schedule.deal_at[state.plays_made].start)
    return [
        Clue(seat, cards, state, None)
        for seat, cards in enumerate(played)
        if cards and not has_declared(state, cards)
    ]


def rules_out_hands(view: View) -> bool:
    """Whether some ways to deal the unseen cards may not fit what has happened."""
    return bool(hidden_clues(view)) or redeal_test(view) is not None


def hidden_clues(view: View) -> list[Clue]:
    known = known_hands(view)
    return [clue for clue in clues(view) if len(known[clue.seat]) < view.hand_sizes[clue.seat]]


@lru_cache(maxsize=8)  # A search samples one view many times.
def _turn_by_turn(state: Public) -> list[Clue]:
    """A part that reads the facts must be asked with those of the turn itself."""
    found, first = [], state.rules._schedule.deal_at[state.plays_made].start
    for step, action in zip(steps_of(state), actions_of(state), strict=False):
        if step.plays_made < first or step.phase == "cut":
            continue
        played = _played_since(state, step.plays_made)[step.turn]
        owed_if_open = choices_that_read_the_hand(step)
        if isinstance(action, Choice):
            found += [Clue(step.turn, played, step, action)] * (action in owed_if_open)
        elif any(owed_if_open.values()) or _is_silent(state, step, played):
            found.append(Clue(step.turn, played, step, None))
    return found


def _is_silent(state: Public, step: Public, played: CardSet) -> bool:
    is_fresh = hand_sizes(step)[step.turn] == dealt_size(step)
    return is_fresh and state.rules.declarations is not None and not has_declared(state, played)


def _played_since(state: Public, plays_made: int) -> list[CardSet]:
    """By seat, as far as the history goes back."""
    played, history = [EMPTY] * state.rules.players, state.history
    for entry in history[max(len(history) - state.plays_made + plays_made, 0) :]:
        played[entry.seat] = with_card(played[entry.seat], entry.move.card)
    return played


def redeal_test(state: Public) -> Callable[[Sequence[CardSet]], bool] | None:
    """Whether the first hands call for a redeal, given what the seats now hold.

    There is no such test unless those hands are still in play, and the deal looks at them.
    """
    rules = state.rules
    if type(rules.deal) in BUILT_IN or state.plays_made not in rules._schedule.deals[0]:
        return None
    if state.phase == "cut" or len(state.history) < state.plays_made:
        return None
    table, played, leader = state._opening.dealt_table, _played_since(state, 0), state.dealer + 1
    if unless_it_looks(ask_redeal, rules.deal, table, (UNSEEN,) * rules.players) is not None:
        return None

    def calls_for_redeal(held: Sequence[CardSet]) -> bool:
        hands = [cards | gone for cards, gone in zip(held, played, strict=True)]
        return ask_redeal(rules.deal, table, (*hands[leader:], *hands[:leader]))

    return calls_for_redeal
