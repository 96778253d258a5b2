"""Which choices are open. `turn.choose` makes one, and `match` settles a claim."""

from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import CLAIM, DECLARE, KEEP, TABLE, Choice
from scopa._core.checks import wrong_type
from scopa._core.game.declaring import declarable, has_just_declared
from scopa._core.game.facts import facts_of
from scopa._core.game.state import (
    MatchState,
    Public,
    RoundState,
    View,
    has_ended,
    is_at_the_cut,
    plays_made,
)
from scopa._core.plugins.guard import ask_offers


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
        if game.seat != game.turn or has_ended(game):
            return ()
        return _open_choices(game, game.hand, in_match=game.totals is not None)
    if isinstance(game, MatchState):
        if game.is_over:
            return ()
        return _open_choices(game.round, game.round.hands[game.round.turn], in_match=True)
    if isinstance(game, RoundState):
        return _open_choices(game, game.hands[game.turn], in_match=False)
    raise wrong_type("game", "a RoundState, a MatchState or a View", game)


def _open_choices(state: Public, hand: CardSet, *, in_match: bool) -> tuple[Choice, ...]:
    offers = state.rules._offers
    if not offers.any or not hand:
        return ()
    if owed := owed_choices(state, hand):
        return owed
    found = []
    if offers.declare and declarable(state, hand).points and not has_just_declared(state, hand):
        found.append(DECLARE)
    if offers.claim and in_match:
        found.append(CLAIM)
    return (*found, *_from_users_parts(state, hand, owed=False))


def owed_choices(state: Public, hand: CardSet) -> tuple[Choice, ...]:
    """Those of which the seat to play must make one before it plays a card."""
    if is_at_the_cut(state):
        return KEEP, TABLE
    return _from_users_parts(state, hand, owed=True) if hand else ()


def _from_users_parts(state: Public, hand: CardSet, *, owed: bool) -> tuple[Choice, ...]:
    """A part offers nothing more in a turn in which one of its choices has been made."""
    parts = [part for part in state.rules._offers.parts if part.owed == owed]
    if not parts:
        return ()
    facts, now = facts_of(state), plays_made(state)
    made_this_turn = {made.choice.name for made in state.chosen if made.plays_made == now}
    return tuple(
        Choice(name)
        for part in parts
        if made_this_turn.isdisjoint(part.choices)
        for name in part.choices
        if ask_offers(part, name, hand, facts)
    )


def usual_choice(view: View) -> Choice | None:
    """The answer for a player who was not asked: the first that is owed, or else to declare."""
    open_now = choices(view)
    if open_now and owed_choices(view, view.hand):
        return open_now[0]
    return DECLARE if DECLARE in open_now else None
