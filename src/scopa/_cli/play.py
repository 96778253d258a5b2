"""`scopa play`."""

import os
import shlex
from pathlib import Path
from random import Random
from typing import Any

import click

import scopa
from scopa import bots, render
from scopa._cli.common import build_rules, deck_option, rules_options, save, say
from scopa._cli.files import load_save
from scopa._cli.story import describe_move, tell
from scopa._cli.terminal import one_line as plain

_PARTNER = "hard"
_HELP = "Type a number or a card, or: hint, undo, save [FILE], rules, quit."


@click.command()
@rules_options
@deck_option
@click.option(
    "--level",
    type=click.Choice(bots.names()),
    default="medium",
    show_default=True,
    help="The opponents' level. A partner is always hard.",
)
@click.option("--seat", default=0, show_default=True, help="Your seat. Seat 0 leads first.")
@click.option("--seed", type=int, help="Repeat the same deals and the same replies.")
@click.option(
    "--save",
    "save_to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save to this new file at every turn.",
)
@click.option(
    "--resume",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Go on with a saved match, and keep saving to it.",
)
def play(
    level: str,
    seat: int,
    seed: int | None,
    save_to: Path | None,
    resume: Path | None,
    **variant: Any,
) -> None:
    """Play a match against bots."""
    if resume and any(value is not None for value in variant.values()):
        raise click.UsageError("a saved match has its own rules, so --resume cannot change them")
    if save_to and save_to != resume:
        _require_new(save_to)
    match = (
        load_save(resume, scopa.MatchState)[0]
        if resume
        else scopa.new_match(build_rules(**variant), seed=seed)
    )
    game = _Game(match, seat, level, seed, save_to or resume)
    try:
        game.run()
    except (KeyboardInterrupt, EOFError):
        say()
    if not game.match.is_over:
        game.keep()
        options = f" --level {level}" + (f" --seat {seat}" if seat else "")
        say(
            f"Go on with: scopa play --resume {plain(shlex.quote(str(game.path)))}{options}"
            if game.path
            else "Bye."
        )


def _require_new(path: Path) -> None:
    if os.path.exists(path):
        raise click.ClickException(f"{path} already exists: choose another name, or --resume it")


class _Game:
    def __init__(
        self, match: scopa.MatchState, seat: int, level: str, seed: int | None, path: Path | None
    ) -> None:
        self.match, self.seat, self.seed, self.path = match, seat, seed, path
        self.rules = rules = match.rules
        allies = [rules.side_of(other) == rules.side_of(seat) for other in range(rules.players)]
        if level == "master":
            bots.get(level)
            from scopa import fast

            if not fast.supports(rules):
                raise click.ClickException("master cannot play these rules: use --level expert")
        self.bots = [bots.get(_PARTNER if ally else level) for ally in allies]
        self.names = [f"{'Partner' if ally else 'Rival'} {i}" for i, ally in enumerate(allies)]
        self.names[seat] = "You"

    def run(self) -> None:
        if self.path:
            save(self.path, self.match)
        say("The match is already over." if self.match.is_over else _HELP, "dim")
        if not self.match.round.history:
            tell(scopa.events(None, self.match, seat=self.seat), self.rules, self.names)
        while not self.match.is_over:
            turn = self.match.round.turn
            if self.match.round.is_over:
                self._advance(scopa.next_round(self.match))
            elif turn == self.seat:
                self.keep()
                self._ask()
            else:
                rng = Random(None if self.seed is None else f"{self.seed}/{self.match.move_count}")
                move = self.bots[turn](scopa.observe(self.match, turn), rng)
                self._advance(scopa.apply(self.match, move))
        self.keep()

    def keep(self) -> None:
        """Save, if there is a file. A failure must not end the match."""
        try:
            if self.path:
                save(self.path, self.match)
        except click.ClickException as error:
            self.path = None
            say(f"{plain(error.format_message())}. To save elsewhere, type: save FILE")

    def _advance(self, after: scopa.MatchState) -> None:
        before, self.match = self.match, after
        tell(scopa.events(before, after, seat=self.seat), self.rules, self.names)

    def _ask(self) -> None:
        view, before = scopa.observe(self.match, self.seat), self.match
        say(f"\n{render.text(view, names=self.names)}\n")
        for number, move in enumerate(scopa.legal_moves(view), 1):
            say(f"{number:>3}) {describe_move(move, self.rules.style)}")
        while self.match is before:
            try:
                self._obey(input("> ").strip(), view)
            except scopa.AmbiguousMoveError as error:
                numbers = (str(scopa.legal_moves(view).index(m) + 1) for m in error.candidates)
                say(f"That card has several moves: choose {' or '.join(numbers)}.")
            except scopa.IllegalMoveError:
                say("That is not one of your moves.")
            except scopa.NotationError as error:
                say(f"{plain(str(error))}. {_HELP}")
            except click.ClickException as error:
                say(plain(error.format_message()))

    def _obey(self, line: str, view: scopa.View) -> None:
        moves = {str(number): move for number, move in enumerate(scopa.legal_moves(view), 1)}
        word, _, argument = line.partition(" ")
        match word.lower():
            case "" | "help" | "?":
                say(_HELP)
            case "quit" | "q" | "exit":
                raise EOFError
            case "rules":
                say(self.rules.describe())
            case "hint" | "h":
                numbers = {move: number for number, move in moves.items()}
                for hint in bots.hints(view)[:5]:
                    words = describe_move(hint.move, self.rules.style)
                    say(f"{numbers[hint.move]:>3}) {words}  ({hint.worth:+.2f})")
            case "undo" | "u":
                self._undo()
            case "save":
                name = os.path.expanduser(argument.strip().strip("\"'"))
                self._save_as(Path(name) if name else self.path)
            case _ if line.isdigit() and line not in moves:
                say(f"Choose a number from 1 to {len(moves)}.")
            case _:
                move = moves.get(line) or scopa.resolve_move(view, line, style=self.rules.style)
                self._advance(scopa.apply(self.match, move))

    def _undo(self) -> None:
        *earlier, _ = scopa.replay(self.match)
        turns = [m for m in earlier if m.round.turn == self.seat and not m.round.is_over]
        if not turns:
            raise click.ClickException("There is nothing to undo.")
        self.match = turns[-1]

    def _save_as(self, path: Path | None) -> None:
        if path is None:
            raise click.ClickException("Name a file, as in: save game.json")
        if path != self.path:
            _require_new(path)
        save(path, self.match)
        self.path = path
        say(f"Saved to {plain(str(path))}, and saving there at every turn.")
