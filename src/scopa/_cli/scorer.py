"""Follow a match with real cards: take each play as it is typed, and put right any slip."""

from collections.abc import Callable, Sequence

import click

import scopa
from scopa import (
    DECK,
    AmbiguousMoveError,
    CardSet,
    Choice,
    Declared,
    IllegalMoveError,
    MatchState,
    MatchWon,
    Move,
    NotationError,
    RoundScored,
    ScopaError,
    Style,
    Suit,
    bots,
    render,
)
from scopa._cli.common import typed_cards
from scopa._cli.notes import (
    Replayed,
    RoundNotes,
    deal_start,
    notes_of,
    played_in_this_deal,
    replayed,
    with_declaration,
)
from scopa._cli.telling import HINTS_SHOWN, show_hint, tell
from scopa._cli.terminal import ask, command_named, show, show_error, show_wrapped
from scopa._core.cards import EMPTY, is_label_of, normalise
from scopa._core.game import actions_of, declarable, hand_sizes, is_known, owed_choices
from scopa._core.words import capitalised, comma_list, join_words, marked, say

_COMMANDS = (
    marked("help"),
    marked("hand"),
    marked("declare"),
    marked("hint"),
    marked("out"),
    marked("plays"),
    marked("score"),
    marked("undo"),
    marked("mend"),
    marked("Table"),
    marked("quit"),
)
_MOST_READINGS = 20


class Scorer:
    """`keep` is called after every change. `letters` is the deck whose letters were asked for.

    Attributes:
        overlooked: Whether capturing is optional only because a player once missed a capture.
    """

    def __init__(
        self,
        match: MatchState,
        names: Sequence[str],
        seat: int,
        letters: Style | None,
        keep: Callable[["Scorer"], None],
    ) -> None:
        self.match, self.overlooked = match, False
        self._names, self._seat, self._letters, self._keep = names, seat, letters, keep
        self._earlier: list[tuple[MatchState, bool]] = []
        self._announced: set[CardSet] = set()  # Hands that were declared in this round.

    def run(self) -> None:
        """Go on until the player leaves. Even a finished match may still need mending."""
        show_wrapped(_help(), "dim")
        if not actions_of(self.match.round):
            self._tell(None)
        while True:
            self._keep(self)
            self._earlier.append(before := (self.match, self.overlooked))
            try:
                self._obey(ask(self._prompt()))
            except (ScopaError, click.ClickException) as error:
                self.match, self.overlooked = before
                show_error(error)
                if isinstance(error, NotationError) and not isinstance(error, AmbiguousMoveError):
                    show_wrapped(_help(), "dim")
            if self._earlier and self._earlier[-1][0] is self.match:
                self._earlier.pop()

    def _prompt(self) -> str:
        current = self.match.round
        if self.match.is_over:
            return say("The match is over.") + " > "
        if current.is_over:
            return (
                say("Next table:") + " " if current.rules.deal.table else say("Next round?") + " "
            )
        style, place = current.rules.style, {"name": self._names[current.turn]}
        hand = current.hands[self._seat] if is_known(current, self._seat) else EMPTY
        show("\n" + _labelled(say("Table"), render.text(current.table, style=style) or "-"))
        if hand:
            show(_labelled(say("Hand"), render.text(hand, style=style)))
        if owed := owed_choices(current):
            return _labelled(place["name"], join_words(map(render.text, owed), "or")) + "? "
        return say("Play {n}, {name}:", n=current.plays_made + 1, **place) + " "

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        is_between_rounds = self.match.round.is_over and not self.match.is_over
        is_a_choice = any(is_label_of(choice, line) for choice in scopa.choices(self.match))
        is_a_new_round = is_between_rounds and not line and not self.match.rules.deal.table
        match None if is_a_choice or is_a_new_round else command_named(word, _COMMANDS):
            case "help":
                show_wrapped(_help())
            case "hand":
                self._note_hand(*self._seat_and_cards(rest, self._seat))
            case "declare":
                self._declare(*self._seat_and_cards(rest, self.match.round.turn))
            case "hint":
                self._hint()
            case "out":
                self._show_cards_out()
            case "plays":
                self._show_plays()
            case "score":
                show(render.text(self.match, names=self._names))
            case "undo":
                self._undo()
            case "mend":
                self._mend(*rest.strip().partition(" ")[::2])
            case "Table" if not is_between_rounds:
                notes = notes_of(self.match)
                notes[-1].table = self._cards(rest)
                self._play_again(notes)
            case "quit":
                raise EOFError
            case command if is_between_rounds:
                table = self._cards(rest if command else line)
                self._advance(scopa.next_round(self.match, table=table))
                self._announced.clear()
            case _:
                self._play(line)

    def _advance(self, after: MatchState) -> None:
        before, self.match = self.match, with_declaration(after, self._announced)
        self._tell(before)

    def _tell(self, before: MatchState | None) -> None:
        happened = scopa.events(before, self.match if before else self.match.round, seat=None)
        tell(happened, self.match.rules, self._names)

    def _play(self, line: str) -> None:
        try:
            action = self._read_play(self.match, line)
        except IllegalMoveError as error:
            if not self._mends_itself(error):
                raise self._with_advice(error) from None
            action = self._read_play(self.match, line)
        self._advance(scopa.apply(self.match, action))

    def _read_play(self, match: MatchState, line: str) -> Move | Choice:
        try:
            return scopa.resolve_move(match, line, style=self._letters)
        except AmbiguousMoveError as error:
            taking = {move.card for move in error.candidates if move.captures}
            moves: list[Move] = [
                move
                for move in error.candidates
                if move.captures or not self.overlooked or move.card not in taking
            ]
            if len(moves) > _MOST_READINGS:
                raise
        if len(moves) == 1:
            return moves[0]
        return moves[_pick([render.text(move, rules=match.rules) for move in moves])]

    def _mends_itself(self, error: IllegalMoveError) -> bool:
        """Real players miss a capture or a declaration. The rules then have to allow for that."""
        current, rules = self.match.round, self.match.rules
        if error.reason == "must-capture":
            self._allow_overlooking()
            return True
        move = error.facts.get("move")
        if error.reason != "not-in-hand" or move is None or move.card not in current.unknown:
            return False
        hand = played_in_this_deal(current, current.turn) | {move.card}
        if not declarable(current, hand).points:
            return False
        show_wrapped(say("Was {cards} declared?", cards=render.text(hand, style=rules.style)))
        if _pick([say("yes"), say("no")]) == 0:
            self._declare(current.turn, hand)
        else:
            self._change_rules(rules.with_declarations(optional=True))
        return True

    def _change_rules(self, rules: scopa.Rules) -> None:
        self.match = replayed(self.match, notes_of(self.match), rules).match

    def _allow_overlooking(self) -> None:
        self._change_rules(self.match.rules.with_capture(optional=True))
        self.overlooked = True
        show_wrapped(say("A capture was overlooked, so the record now allows that."), "dim")

    def _with_advice(self, error: IllegalMoveError) -> ScopaError | click.ClickException:
        """Point at the play that took a card which seems to be on the real table still."""
        current, wanted = self.match.round, error.facts.get("move")
        for number, play in enumerate(current.history, start=1):
            gone = play.move.captures | {play.move.card}
            if wanted and play.move.captures and gone & wanted.captures:
                card = render.text(play.move.card, style=current.rules.style)
                advice = say(
                    "Play {n} was {move}. If that capture was overlooked, type: {command}",
                    n=number,
                    move=render.text(play.move, style=current.rules.style),
                    command=" ".join([say("mend"), str(number), say("lay {move}", move=card)]),
                )
                return click.ClickException(f"{capitalised(render.text(error))}. {advice}")
        return error

    def _cards(self, text: str) -> CardSet:
        return typed_cards(text, self.match.rules.style, self._letters)

    def _seat_and_cards(self, text: str, usual: int) -> tuple[int, CardSet]:
        who, _, cards = text.rpartition(":")
        seats = {str(seat): seat for seat in range(len(self._names))}
        seats |= {normalise(name): seat for seat, name in enumerate(self._names)} | {"": usual}
        if (seat := seats.get(normalise(who.strip()))) is None:
            last = len(self._names) - 1
            raise click.ClickException(say("the seats of this game are 0 to {last}", last=last))
        if not cards.strip():
            cards = ask(_labelled(self._names[seat], say("Hand")) + "? ")
        return seat, self._cards(cards)

    def _note_hand(self, seat: int, cards: CardSet) -> None:
        """The cards may be those still held, or the whole hand as it was dealt."""
        current, notes = self.match.round, notes_of(self.match)
        played = played_in_this_deal(current, seat)
        if not played or len(cards - played) != hand_sizes(current)[seat]:
            self._advance(scopa.reveal(self.match, seat, cards - played))
            return
        notes[-1].hands[deal_start(current), seat] = cards | played
        self._play_again(notes, lists_plays=False)

    def _declare(self, seat: int, cards: CardSet) -> None:
        current = self.match.round
        hand = cards | played_in_this_deal(current, seat)
        if not declarable(current, hand).points:
            shown = render.text(hand, style=current.rules.style)
            raise click.ClickException(say("{cards} is no hand to declare", cards=shown))
        self._announced.add(hand)
        self._note_hand(seat, cards)

    def _hint(self) -> None:
        current = self.match.round
        if not scopa.legal_moves(self.match) and not scopa.choices(self.match):
            raise click.ClickException(say("the round is over"))
        if current.turn != self._seat and not is_known(current, current.turn):
            name = self._names[current.turn]
            raise click.ClickException(say("it is not your turn: {name} is to play", name=name))
        if not is_known(current, current.turn):
            self._note_hand(*self._seat_and_cards("", current.turn))
        found = bots.hints(scopa.observe(self.match, current.turn))
        taking = {h.move.card for h in found if isinstance(h.move, Move) and h.move.captures}
        for hint in found[:HINTS_SHOWN]:
            lays = isinstance(hint.move, Move) and not hint.move.captures
            if not (self.overlooked and lays and hint.move.card in taking):
                show_hint(
                    render.text(hint.move, style=current.rules.style),
                    hint,
                    current.rules,
                    self._names,
                )

    def _show_cards_out(self) -> None:
        current = self.match.round
        for suit in Suit:
            cards = current.unknown.of_suit(suit)
            show("  " + (render.text(cards, style=current.rules.style) or "-"))
        show(say("Unpaired: {ranks}", ranks=" ".join(map(str, scopa.unpaired(current))) or "-"))

    def _show_plays(self) -> None:
        for number, play in enumerate(self.match.round.history, start=1):
            move = render.text(play.move, style=self.match.rules.style)
            show(f"{number:>3}) " + _labelled(self._names[play.seat], move))

    def _undo(self) -> None:
        del self._earlier[-1]  # The game as it stands.
        if self._earlier:
            self.match, self.overlooked = self._earlier.pop()
            self._announced &= set(self.match.round.hands)
            return
        notes = notes_of(self.match)  # What was typed before the match was resumed.
        if not notes[-1].actions and len(notes) == 1:
            raise click.ClickException(say("there is nothing to undo"))
        (notes[-1].actions or notes).pop()
        self.match = replayed(self.match, notes, self.match.rules).match

    def _mend(self, which: str, plays: str) -> None:
        """Put other plays, split by semicolons, in the place of one. A dash stands for none."""
        current = self.match.round
        numbers = [str(number) for number in range(1, current.plays_made + 1)]
        if which not in numbers or not plays.strip():
            self._show_plays()
            example = f"{say('mend')} 1 {render.text(DECK[16], style=current.rules.style)}"
            problem = say(
                "give the play's number and what it was, as in: {example}", example=example
            )
            raise click.ClickException(problem)
        old, notes = current.history[int(which) - 1], notes_of(self.match)
        actions = notes[-1].actions
        place = actions.index(old.move)
        later = actions[place + 1 :]
        del actions[place:]
        for line in filter(None, (play.strip(" -") for play in plays.split(";"))):
            try:
                actions.append(self._read_play(self._replayed(notes).match, line))
            except IllegalMoveError as error:
                if error.reason != "must-capture":
                    raise
                self._allow_overlooking()
                actions.append(self._read_play(self._replayed(notes).match, line))
        actions += later
        self._play_again(notes)

    def _replayed(self, notes: list[RoundNotes]) -> Replayed:
        notes[-1].declared |= self._announced
        return replayed(self.match, notes, self.match.rules)

    def _play_again(self, notes: list[RoundNotes], *, lists_plays: bool = True) -> None:
        """Go on from changed notes, and say what else has changed with them."""
        before, (after, left_over, fault) = self.match.round, self._replayed(notes)
        if fault is not None and not lists_plays:
            raise fault
        self.match = after
        if lists_plays or after.round.history != before.history:
            self._show_plays()
        news = [
            event
            for event in scopa.events(None, after, seat=None)[-3:]
            if after.round.is_over and isinstance(event, RoundScored | MatchWon)
        ]
        shown = [Declared(declaration=d) for d in after.round.declarations]
        tell(
            [e for e in shown if e.declaration not in before.declarations], after.rules, self._names
        )
        tell(news, after.rules, self._names)
        if fault is not None:
            show_error(fault)
            plays = comma_list(render.text(action, style=after.rules.style) for action in left_over)
            show_wrapped(say("These no longer fit, so type them again: {plays}", plays=plays))


def _labelled(heading: str, details: str) -> str:
    return say("{heading}: {details}", heading=heading, details=details)


def _pick(options: Sequence[str]) -> int:
    for number, option in enumerate(options, start=1):
        show(f"{number:>3}) {option}")
    answer = ask("? ")
    for number, option in enumerate(options, start=1):
        if answer == str(number) or normalise(answer) == normalise(option):
            return number - 1
    raise click.ClickException(say("That is not one of them, so type the play again"))


def _help() -> str:
    return say(
        "Type each card as it is played, or: {hand} CARDS, {declare} CARDS, {hint}, {out}, "
        "{plays}, {score}, {undo}, {mend} NUMBER PLAY, {table} CARDS, {quit}.",
        **{command.lower(): say(command).lower() for command in _COMMANDS},
    )
