"""Which moves are legal."""

from scopa._cards import Card, Cards, CardSet, Move, as_card, as_set
from scopa._checks import require_int, wrong_type
from scopa._errors import PositionError
from scopa._game.state import MatchState, Public, RoundState, View, with_wild_value
from scopa._plugins import ask
from scopa._rules import CLASSIC, Rules, require_rules


def legal_moves(state: RoundState | MatchState | View) -> tuple[Move, ...]:
    """Every move of the seat whose turn it is.

    The order is fixed: by the card played, in the order of `DECK`; then by the matta's value;
    then by the number of cards taken; then by those cards, in the order of `DECK`.

    Args:
        state: A round, a match, or a seat's view.

    Returns:
        The moves. There are none when the round is over, or when it is not the view's turn.

    Examples:
        >>> state = scopa.position(hands=["2D JH", "KD KH"], table="AD 3H 4S 5C 7H", rest="piles",
        ...                        last_capturer=1)
        >>> print(*scopa.legal_moves(state))
        2D JHxAD+7H JHx3H+5C JHxAD+3H+4S
    """
    if isinstance(state, RoundState):
        hand = state.hands[state.turn]
    elif isinstance(state, View):
        if state.seat != state.turn:
            return ()
        hand = state.hand
    elif isinstance(state, MatchState):
        return legal_moves(state.round)
    else:
        raise wrong_type("state", "a RoundState, a MatchState or a View", state)
    if state.rules.declarations is None:
        return state.rules._generator.moves(hand._mask, state.table._mask)
    return _moves_with_declarations(state, hand)


def captures(card: Card | str, table: Cards, rules: Rules = CLASSIC) -> tuple[CardSet, ...]:
    """The groups of table cards that a card may take, in the order of `legal_moves`.

    Args:
        card: The card played.
        table: The cards on the table.
        rules: The variant. By default, classic Scopa.

    Raises:
        PositionError: The card is on the table itself.

    Examples:
        >>> scopa.captures("4D", "AD 3H 4S 7C", variants.QUINDICI)
        (CardSet.parse('4S 7C'), CardSet.parse('AD 3H 7C'))
    """
    card, table = as_card(card, "card"), as_set(table, "table")
    if card in table:
        raise PositionError(f"{card} cannot be played: it is on the table")
    moves = require_rules(rules)._generator.moves(1 << card.index, table._mask)
    return tuple(move.captures for move in moves if move.captures)


def declaration(rules: Rules, hand: CardSet) -> tuple[int, tuple[int, ...]]:
    """What a hand is declared for, if anything, and the wild card's values that achieve it."""
    rule, known = rules.declarations, rules._generator.declared
    if rule is None or len(hand) != rules.deal.hand:
        return 0, ()
    if verdict := known.get(hand._mask):
        return verdict
    wilds = range(1, 11) if rule.wild_card in hand else (None,)
    points = {
        wild: ask(
            rule,
            "points",
            lambda n: require_int(n, "points", 0),
            with_wild_value(rules, hand, wild),
        )
        for wild in wilds
    }
    best = max(points.values())
    verdict = best, tuple(wild for wild in wilds if wild and best and points[wild] == best)
    if len(known) < 10_000:  # Room for every hand of three cards.
        known[hand._mask] = verdict
    return verdict


def _moves_with_declarations(state: Public, hand: CardSet) -> tuple[Move, ...]:
    generator, table = state.rules._generator, state.table._mask
    assert state.rules.declarations is not None
    matta = state.rules.declarations.wild_card
    if matta is None or not (hand._mask | table) >> matta.index & 1:
        return generator.moves(hand._mask, table)
    wilds = declaration(state.rules, hand)[1] or (state.wild or matta.value,)
    return tuple(
        move if len(wilds) == 1 else Move(card, move.captures, wild=wild)
        for card in hand
        for wild in wilds
        for move in generator.wild_moves(card, table, matta, wild)
    )
