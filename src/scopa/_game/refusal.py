"""Say why a move is illegal, from the mover's hand and the public cards alone."""

from scopa._cards import CardSet, Move
from scopa._checks import join_words
from scopa._errors import IllegalMoveError
from scopa._game.moves import declaration, legal_moves
from scopa._game.state import MatchState, RoundState, View, with_wild_value
from scopa._plugins import ask_text


def require_open(state: MatchState | View) -> None:
    if state.winner is not None:
        raise IllegalMoveError("the match is over", "match-over")


def require_turn(state: RoundState | View, seat: int | None) -> None:
    if state.is_over:
        raise IllegalMoveError("the round is over", "round-over")
    if seat != state.turn:
        who = "a spectator cannot play" if seat is None else "it is not your turn"
        raise IllegalMoveError(f"{who}: seat {state.turn} is to play", "not-your-turn")


def refusal(state: RoundState | View, move: Move) -> IllegalMoveError:
    """The error for a move that the seat whose turn it is may not make."""
    card = move.card
    hand = state.hand if isinstance(state, View) else state.hands[state.turn]
    if card not in hand:
        return IllegalMoveError(f"{card} is not in your hand", "not-in-hand")
    if absent := move.captures - state.table:
        return IllegalMoveError(f"the table has no {join_words(absent, 'or')}", "not-on-table")

    options = [legal for legal in legal_moves(state) if legal.card == card]
    wilds = list(dict.fromkeys(legal.wild for legal in options))
    if move.wild not in wilds:
        if wilds == [None]:
            return IllegalMoveError("leave the wild value out: there is no choice", "invalid-wild")
        return IllegalMoveError(
            f"your hand is declared, and its wild card must count as {join_words(wilds, 'or')}: "
            f"add the value to the move, as in {options[0]}",
            "invalid-wild",
        )

    rules = state.rules
    wild = move.wild or next(iter(declaration(rules, hand)[1]), state.wild)
    played, table, taken = (
        with_wild_value(rules, c, wild) for c in ([card], state.table, move.captures)
    )
    why = ask_text(rules.capture, "objection", played[0], table, taken)
    groups = [legal.captures for legal in options if legal.wild == move.wild]
    return IllegalMoveError(
        f"{card} {_duty(groups)}{': ' + why if why else ''}",
        "invalid-capture" if move.captures else "must-capture",
    )


def _duty(groups: list[CardSet]) -> str:
    takes = ["+".join(map(str, group)) for group in groups if group]
    if not takes:
        return "can take nothing here"
    if len(takes) > 4:
        takes[3:] = [f"one of {len(takes) - 3} other groups"]
    return f"{'must' if all(groups) else 'may only'} take {join_words(takes, 'or')}"
