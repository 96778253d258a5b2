"""Say why a move or a choice is illegal, from the mover's hand and the public cards alone."""

from collections.abc import Iterable

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import CardSet
from scopa._core.cards.choice import DECLARE, Choice, choice_text
from scopa._core.cards.citing import Citer
from scopa._core.cards.move import Move
from scopa._core.cards.names import Style
from scopa._core.checks import short_repr
from scopa._core.errors import IllegalMoveError, Reason
from scopa._core.game.choosing import choices, owed_choices
from scopa._core.game.declaring import wild_value, with_wild_value
from scopa._core.game.facts import facts_of
from scopa._core.game.moves import moves_of_card
from scopa._core.game.state import MatchState, RoundState, View, has_ended, is_known, movers_hand
from scopa._core.plugins.guard import ask_text
from scopa._core.words.phrases import Phrase, join_words, marked, phrase


def require_open(state: MatchState | View) -> None:
    if has_ended(state):
        raise IllegalMoveError(phrase("the match is over"), "match-over")


def require_turn(state: RoundState | View, seat: int | None) -> None:
    if state.is_over:
        raise IllegalMoveError(phrase("the round is over"), "round-over")
    if seat != state.turn:
        if seat is None:
            message = phrase("a spectator cannot play: seat {turn} is to play", turn=state.turn)
        else:
            message = phrase("it is not your turn: seat {turn} is to play", turn=state.turn)
        raise IllegalMoveError(message, "not-your-turn", turn=state.turn)


def require_nothing_owed(state: RoundState | View) -> None:
    if owed := owed_choices(state):
        message = phrase("you must first choose {choices}", choices=_choices_text(owed))
        raise IllegalMoveError(message, "must-choose", choices=owed)


def require_open_choice(game: RoundState | MatchState | View, choice: Choice) -> None:
    if choice in (open_now := choices(game)):
        return
    name, current = short_repr(choice.name), game.round if isinstance(game, MatchState) else game
    may_declare = choice == DECLARE and current.rules._offers.declare
    if may_declare and isinstance(current, RoundState) and not is_known(current, current.turn):
        message = phrase("a hand must be shown to be declared: give its cards first")
    elif open_now:
        message = phrase(
            "you cannot choose {name} now, only {choices}",
            name=name,
            choices=_choices_text(open_now),
        )
    else:
        message = phrase("you cannot choose {name} now: play a card", name=name)
    raise IllegalMoveError(message, "invalid-choice", choices=open_now)


def _choices_text(options: Iterable[Choice]) -> Phrase:
    return _any_of(Phrase(choice_text, choice) for choice in options)


def refusal(state: RoundState | View, move: Move, style: Style | None = None) -> IllegalMoveError:
    """The error for a move that the seat whose turn it is may not make."""
    hand = movers_hand(state)
    options = moves_of_card(state, hand, move.card) if move.card in hand else ()
    reason, message = _fault(state, move, options, Citer(state.rules.style, style))
    return IllegalMoveError(message, reason, move=move, options=options)


def _fault(
    state: RoundState | View, move: Move, options: tuple[Move, ...], cite: Citer
) -> tuple[Reason, Phrase]:
    card = cite.cards([move.card])
    if not options:
        return "not-in-hand", phrase("{card} is not in your hand", card=card)
    if absent := move.captures - state.table:
        cards = _any_of(cite.cards([other]) for other in absent)
        return "not-on-table", phrase("the table has no {cards}", cards=cards)

    wilds = list(dict.fromkeys(option.wild for option in options))
    if move.wild not in wilds:
        if wilds == [None]:
            return "invalid-wild", phrase("leave the wild value out: there is no choice")
        return "invalid-wild", phrase(
            "your hand is declared, and its wild card must count as {values}: "
            "add the value to the move, as in {move}",
            values=_any_of(map(str, wilds)),
            move=cite.move(options[0]),
        )

    groups = [option.captures for option in options if option.wild == move.wild]
    message = _duty(card, groups, cite)
    if objection := _objection(state, move):
        message = phrase("{duty}: {objection}", duty=message, objection=objection)
    return "invalid-capture" if move.captures else "must-capture", message


def _any_of(choices: Iterable[str]) -> Phrase:
    return Phrase(join_words, list(choices), "or")


def _duty(card: str, groups: list[CardSet], cite: Citer) -> Phrase:
    takes = [group for group in groups if group]
    if not takes:
        return phrase("{card} can take nothing here", card=card)
    shown = takes if len(takes) <= 4 else takes[:3]
    choices = list(map(cite.cards, shown))
    if len(shown) < len(takes):
        choices.append(phrase("one of {n} other groups", n=len(takes) - len(shown)))
    must = len(takes) == len(groups)
    duty = marked("{card} must take {groups}") if must else marked("{card} may only take {groups}")
    return phrase(duty, card=card, groups=_any_of(choices))


def _objection(state: RoundState | View, move: Move) -> str:
    rules, wild = state.rules, wild_value(state, movers_hand(state), move)

    def valued(cards: Iterable[Card]) -> list[Card]:
        return with_wild_value(rules, cards, wild)

    (card,), table, taken = valued([move.card]), valued(state.table), valued(move.captures)
    return ask_text(rules.capture, "objection", card, table, taken, facts=facts_of(state))
