"""A person's match against bots, turn by turn."""

import os
from pathlib import Path
from random import Random

import click

import scopa
from scopa import bots
from scopa._cli.files import KeptFile, require_new, saved_text
from scopa._cli.menu import chosen_move, menu
from scopa._cli.telling import HINTS_SHOWN, show_hint, show_view, tell
from scopa._cli.terminal import ask, command_named, one_line, show, show_error, show_wrapped
from scopa._core.cards import is_label_of
from scopa._core.words import marked, say
from scopa._hosting import require_progress

_PARTNERS_LEVEL = "hard"
# Each is understood in English and in the player's language.
_COMMANDS = (
    marked("help"),
    marked("hint"),
    marked("undo"),
    marked("save"),
    marked("rules"),
    marked("concede"),
    marked("quit"),
)


class Sitting:
    def __init__(
        self,
        match: scopa.MatchState,
        *,
        seat: int,
        level: str,
        seed: int | None = None,
        meta: object = None,
        file: KeptFile | None = None,
    ) -> None:
        self.match, self.file = match, file
        self._rules = rules = match.rules
        self._seat, self._level, self._seed, self._meta = seat, level, seed, meta
        self._side = rules.side_of(seat)
        if level == "master":
            _require_master(match)
        allies = [rules.side_of(other) == self._side for other in range(rules.players)]
        self.bots = [bots.get(_PARTNERS_LEVEL if ally else level) for ally in allies]
        self._names = [
            say("Partner {seat}", seat=other) if ally else say("Rival {seat}", seat=other)
            for other, ally in enumerate(allies)
        ]
        # Translators: the subject of sentences about a named player, so it must suit their verbs.
        self._names[seat] = say("You")

    def run(self) -> None:
        """Play until the match is over or the player leaves."""
        if self.match.is_over:
            show(say("The match is already over."))
            return
        show_wrapped(_help(), "dim")
        if not (self.match.round.history or self.match.round.chosen):
            tell(scopa.events(None, self.match, seat=self._seat), self._rules, self._names)
        try:
            while not self.match.is_over:
                self._next_step()
        except (KeyboardInterrupt, EOFError):
            show()
        finally:
            self._keep()

    def save_to(self, path: Path) -> None:
        """Save now, and at every turn from now on."""
        file = self.file
        if file is None or path != file.path:
            require_new(path)
            file = KeptFile(path)
        file.write(saved_text(path, self.match, self._meta))
        self.file = file

    def _keep(self) -> None:
        """Save, if there is a file. A failure must not end the match."""
        try:
            if self.file:
                self.save_to(self.file.path)
        except click.ClickException as error:
            self.file = None
            show_error(error)
            show(say("To save elsewhere, type: {save} FILE", save=say("save")))

    def _next_step(self) -> None:
        turn = self.match.round.turn
        if self.match.round.is_over:
            require_progress(self.match)
            self._advance(scopa.next_round(self.match))
        elif turn == self._seat:
            self._keep()
            self._players_turn()
        else:
            rng = Random(None if self._seed is None else f"{self._seed}/{self.match.move_count}")
            bot, view = self.bots[turn], scopa.observe(self.match, turn)
            self._advance(scopa.apply(self.match, bot(view, rng)))

    def _advance(self, after: scopa.MatchState) -> None:
        before, self.match = self.match, after
        tell(scopa.events(before, after, seat=self._seat), self._rules, self._names)

    def _players_turn(self) -> None:
        view, before = scopa.observe(self.match, self._seat), self.match
        show_view(view, self._names)
        for line in menu(view).values():
            show(line)
        while self.match is before:
            try:
                self._obey(ask("> "), view)
            except scopa.NotationError as error:
                show_error(error)
                show_wrapped(_help(), "dim")
            except (scopa.ScopaError, click.ClickException) as error:
                show_error(error)

    def _obey(self, line: str, view: scopa.View) -> None:
        word, _, argument = line.partition(" ")
        is_a_choice = any(is_label_of(choice, line) for choice in scopa.choices(view))
        match None if is_a_choice else command_named(word, _COMMANDS):
            case "help":
                show_wrapped(_help())
            case "hint":
                self._show_hints(view)
            case "undo":
                self.match = scopa.undo(self.match, self._seat)
            case "save":
                self._save_as(os.path.expanduser(argument.strip().strip("\"'")))
            case "rules":
                show_wrapped(self._rules.describe())
            case "concede":
                self._advance(scopa.concede(self.match, self._side))
            case "quit":
                raise EOFError
            case _:
                self._advance(scopa.apply(self.match, chosen_move(line, view)))

    def _show_hints(self, view: scopa.View) -> None:
        labels = menu(view)
        for hint in bots.hints(view)[:HINTS_SHOWN]:
            show_hint(labels[hint.move], hint, view.rules, self._names)

    def _save_as(self, name: str) -> None:
        if name:
            path = Path(name)
        elif self.file:
            path = self.file.path
        else:
            raise click.ClickException(
                say("Name a file, as in: {save} game.json", save=say("save"))
            )
        self.save_to(path)
        show(say("Saved to {file}, and saving there at every turn.", file=one_line(path)))


def _require_master(match: scopa.MatchState) -> None:
    try:
        bots.Master.network_for(match.rules)
    except scopa.RulesError as error:
        problem = say("master cannot play these rules: use --level expert")
        raise click.ClickException(problem) from error


def _help() -> str:
    return say(
        "Type a number or a card, or: {hint}, {undo}, {save} [FILE], {rules}, {concede}, {quit}.",
        **{command: say(command) for command in _COMMANDS},
    )
