"""Which choices are open. `turn.choose` makes one, and `match` settles a claim."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import CLAIM, DECLARE, KEEP, TABLE, Choice
from scopa._core.checks import wrong_type
from scopa._core.game.declaring import declarable, has_declared
from scopa._core.game.events import Chosen
from scopa._core.game.facts import facts_of
from scopa._core.game.log import Play
from scopa._core.game.state import (
    MatchState,
    Public,
    RoundState,
    View,
    has_ended,
    is_known,
    movers_hand,
)
from scopa._core.game.unseen import UNSEEN, unless_it_looks
from scopa._core.plugins.choosing import ChoiceRule
from scopa._core.plugins.guard import ask_offers


class _Cut(ChoiceRule):
    choices, owed = (KEEP.name, TABLE.name), True


class _Declaring(ChoiceRule):
    choices = (DECLARE.name,)

    def offers(self, choice: str, hand: CardSet, facts: Public) -> bool:
        """Declaring shows the hand, so one that is unknown must first be revealed."""
        if hand is UNSEEN or has_declared(facts, hand):
            return False
        return declarable(facts, hand).points > 0


class _CallingOut(ChoiceRule):
    choices = (CLAIM.name,)


_CUT, _DECLARING, _CALLING_OUT = _Cut(), _Declaring(), _CallingOut()


def choices(game: RoundState | MatchState | View) -> tuple[Choice, ...]:
    """The decisions other than a card that are open to the seat to play. No preset has any.

    `apply` makes one, and the same seat is then still to play. While a choice is owed, such as the
    cut's, only those that settle it are open, and `legal_moves` is empty. Any other is waived by
    playing a card. That leaves no trace, so no other seat can tell that it was open.

    Args:
        game: A round, a match, or a seat's view. Only a match, or a view of one, can be claimed.

    Returns:
        The choices. There are none once the round or match is over, or if it is not the view's
            turn.

    Examples:
        >>> rules = variants.CHKOBBA.with_deal(cut=True)
        >>> scopa.choices(scopa.new_round(rules, seed=1))
        (Choice('keep'), Choice('table'))
    """
    if isinstance(game, View):
        if not game.rules._offers.any or game.seat != game.turn or has_ended(game):
            return ()
        return open_choices(game, game.hand, in_match=game.totals is not None)
    if isinstance(game, MatchState):
        return () if game.is_over else open_choices(game.round, None, in_match=True)
    if isinstance(game, RoundState):
        return open_choices(game, None, in_match=False)
    raise wrong_type("game", "a RoundState, a MatchState or a View", game)


def open_choices(state: Public, hand: CardSet | None, *, in_match: bool) -> tuple[Choice, ...]:
    """Those that turn on an unknown hand may be open, so they are listed, and are not owed."""
    if not state.rules._offers.any:
        return ()
    answers = list(_answers(state, hand, _choosers(state, in_match=in_match)))
    owed = tuple(choice for part, choice, is_open in answers if part.owed and is_open)
    return owed or tuple(choice for _, choice, is_open in answers if is_open is not False)


def owed_choices(state: Public, hand: CardSet | None = None) -> tuple[Choice, ...]:
    """Those of which the seat to play must make one before it plays a card."""
    parts = [part for part in _choosers(state) if part.owed]
    return tuple(choice for _, choice, is_open in _answers(state, hand, parts) if is_open)


def choices_that_read_the_hand(state: Public) -> dict[Choice, bool]:
    """Each that is open only to some hands, and whether it is then owed."""
    answers = _answers(state, UNSEEN, _choosers(state))
    return {choice: part.owed for part, choice, is_open in answers if is_open is None}


def _choosers(state: Public, *, in_match: bool = False) -> list[ChoiceRule]:
    if state.phase != "play":
        return [_CUT] if state.phase == "cut" else []
    offers = state.rules._offers
    switched = ((_DECLARING, offers.declare), (_CALLING_OUT, offers.claim and in_match))
    return [*(part for part, is_on in switched if is_on), *offers.parts]


def _answers(
    state: Public, hand: CardSet | None, parts: Sequence[ChoiceRule]
) -> Iterator[tuple[ChoiceRule, Choice, bool | None]]:
    """Whether each choice is open to a hand, which by default is that of the seat to play.

    The answer is `None` if it turns on cards that are unknown. A part offers nothing more in a turn
    in which one of its choices has been made.
    """
    if not parts:
        return
    if hand is None:
        is_unknown = isinstance(state, RoundState) and not is_known(state, state.turn)
        hand = UNSEEN if is_unknown else movers_hand(state)
    this_turn = takewhile(lambda entry: type(entry) is not Play, reversed(state._log))
    made = {entry.choice.name for entry in this_turn if type(entry) is Chosen}
    users = state.rules._offers.parts
    facts = facts_of(state) if parts[-1] in users else None
    for part in parts:
        for name in part.choices if made.isdisjoint(part.choices) else ():
            if part in users:
                yield part, Choice(name), unless_it_looks(ask_offers, part, name, hand, facts)
            else:  # The library's own parts read the state, which spares building the facts.
                yield part, Choice(name), part.offers(name, hand, state)


def usual_choice(view: View) -> Choice | None:
    """The answer for a player who was not asked: the first that is owed, or else to declare."""
    open_now = choices(view)
    if open_now and owed_choices(view, view.hand):
        return open_now[0]
    return DECLARE if DECLARE in open_now else None
