"""The numbered moves that a player picks from."""

import click

import scopa
from scopa import render
from scopa._core.cards import CLAIM
from scopa._core.words import say


def menu(view: scopa.View) -> dict[scopa.Move | scopa.Choice, str]:
    """Each legal move with its number, and then each choice, in words that can be typed back."""
    moves = scopa.legal_moves(view)
    can_capture = {move.card for move in moves if move.captures}
    lines: dict[scopa.Move | scopa.Choice, str] = {}
    for number, move in enumerate(moves, start=1):
        text = render.text(move, style=view.rules.style)
        if move.card in can_capture and not move.captures:
            text = say("lay {move}", move=text)
        lines[move] = f"{number:>3}) {text}"
    for number, choice in _numbered_choices(view).items():
        lines[choice] = f"{number:>3}) {render.text(choice)}"
    if CLAIM in scopa.choices(view):  # It has no number, so that a slip cannot lose the match.
        lines[CLAIM] = f"     {render.text(CLAIM)}"
    return lines


def _numbered_choices(view: scopa.View) -> dict[int, scopa.Choice]:
    choices = [choice for choice in scopa.choices(view) if choice != CLAIM]
    return dict(enumerate(choices, start=len(scopa.legal_moves(view)) + 1))


def chosen_move(line: str, view: scopa.View) -> scopa.Move | scopa.Choice:
    if not line.isdigit():
        return scopa.resolve_move(view, line)
    numbered: list[scopa.Move | scopa.Choice] = [
        *scopa.legal_moves(view),
        *_numbered_choices(view).values(),
    ]
    actions = {str(number): action for number, action in enumerate(numbered, start=1)}
    if line not in actions:
        raise click.ClickException(say("Choose a number from 1 to {n}", n=len(actions)))
    return actions[line]
