"""Decide which game each piece of a text belongs to, whatever is wrong with the games.

Comments, titles and tags that follow a round are held back until it is clear where they stand:
above the next game, or within this one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scopa._core.checks import short_repr
from scopa.records._scanner import Scanner
from scopa.records._syntax import ABOUT_A_CHOICE, HEADING, Fault, Piece
from scopa.records._titles import is_title, setting_in


@dataclass
class _Game:
    """What has been seen of the game that is being read."""

    number: int = 1
    has_tags: bool = False
    has_rules: bool = False
    has_position: bool = False
    has_round: bool = False
    last_line: int = 0


def pieces_by_game(scanner: Scanner) -> Iterator[tuple[int, Piece]]:
    """Each piece, with the number of its game."""
    game, holds_a_tag = _Game(), False
    held: list[Piece] = []

    def release(*, starts_a_game: bool) -> Iterator[tuple[int, Piece]]:
        nonlocal game
        closing = _closing(held, game.last_line) if starts_a_game else len(held)
        yield from _within(game, held[:closing])
        if starts_a_game:
            # The game that ends here checks that no title could be its missing plays.
            yield from ((game.number, piece) for piece in held[closing:] if _is_title(piece))
            game = _Game(game.number + 1)
            yield from _within(game, held[closing:])
        held.clear()

    for scanned in scanner:
        # A position starts the round. It needs no plays, so whatever ends its tags ends the game.
        game.has_round |= game.has_position and (
            scanned.line > game.last_line + 1 or (game.has_rules and _names_the_rules(scanned))
        )
        piece = _classified(scanned, game)
        held.append(piece)
        if piece.kind == "tag" and game.has_round and not holds_a_tag:
            scanner.begin_game()
            holds_a_tag = True
        if _names_the_rules(piece):
            is_apart = len(held) > 1 or piece.line > game.last_line + 1
            yield from release(starts_a_game=game.has_round or (game.has_rules and is_apart))
        elif piece.kind == "text":
            yield from release(starts_a_game=holds_a_tag and not _goes_on_with_a_round(piece))
        elif piece.kind == "tag" and not game.has_round:
            yield from release(starts_a_game=False)
        holds_a_tag = holds_a_tag and bool(held)
    yield from release(starts_a_game=holds_a_tag)


def _classified(piece: Piece, game: _Game) -> Piece:
    """Text may be a title, or a setting that lacks its brackets."""
    if piece.kind != "text" or piece.fault is not None:
        return piece
    if game.has_round and piece.line == game.last_line:
        return piece
    if name := setting_in(piece.text):
        problem = (
            f'{short_repr(piece.text)} looks like a setting: write it as a tag, [Name "text"], '
            "or as a comment, between { and }"
        )
        # Every game names its rules, so those start one. Other settings spoil the game below them.
        setting = replace(piece, name=name, fault=Fault(problem))
        return replace(setting, kind="tag" if name == "rules" else "title")
    if is_title(piece.text, after_a_round=game.has_round):
        return replace(piece, kind="title")
    return piece


def _is_title(piece: Piece) -> bool:
    return piece.kind == "title" and piece.fault is None


def _names_the_rules(piece: Piece) -> bool:
    return piece.kind == "tag" and piece.name.casefold() == "rules"


def _goes_on_with_a_round(piece: Piece) -> bool:
    heading = HEADING.match(piece.text)
    return piece.fault is None and not (heading and heading[1].casefold() == "table")


def _closing(between: Sequence[Piece], last_line: int) -> int:
    """How many of the pieces between two games belong to the first.

    The comments on its last line do. So do tags that hang right under it, apart from the next ones.
    """
    own = 0
    while between[own].kind == "comment" and between[own].line == last_line:
        last_line += between[own].more_lines
        own += 1
    for place, piece in enumerate(between[own:], own):
        if piece.line > last_line + 1 and any(later.kind == "tag" for later in between[place:]):
            return place
        if piece.kind != "tag" or piece.fault is not None:
            break
        last_line = piece.line
    return own


def _within(game: _Game, pieces: Sequence[Piece]) -> Iterator[tuple[int, Piece]]:
    """Add pieces to a game. A title is dropped above its tags, and is a fault anywhere else."""
    tags_follow = any(piece.kind == "tag" for piece in pieces)
    for piece in pieces:
        if not _is_title(piece):
            yield game.number, piece
        elif game.has_tags or game.has_round or not tags_follow:
            yield game.number, _misplaced(piece, game)
        game.has_tags |= piece.kind == "tag"
        game.has_rules |= _names_the_rules(piece)
        game.has_position |= piece.kind == "tag" and piece.name.casefold() == "position"
        game.has_round |= piece.kind == "text" and piece.fault is None
        game.last_line = piece.line


def _misplaced(title: Piece, game: _Game) -> Piece:
    text = short_repr(title.text)
    if not game.has_tags:
        fault = Fault(f'expected a tag such as [Rules "scopa"], not {text}', "tag")
    elif not game.has_round:
        fault = Fault(f"expected Table: and its cards, not {text}")
    elif any(map(str.isalpha, title.text)) and not ABOUT_A_CHOICE.match(title.text):
        fault = Fault(f"{text} is not a play: a comment goes between {{ and }}")
    else:
        return replace(title, kind="text")  # A choice, or a move number on a line of its own.
    return replace(title, fault=fault)
