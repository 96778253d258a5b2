"""Decide which game each piece of a text belongs to, whatever is wrong with the games.

A tag after a round starts the next game. The comments and titles just before it are held back until
then, because only that tag shows that they stand above a game and not within one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scopa._checks import short_repr
from scopa.records._scanner import Scanner
from scopa.records._syntax import Fault, Piece
from scopa.records._titles import is_title, setting_in


def pieces_by_game(scanner: Scanner) -> Iterator[tuple[int, Piece]]:
    """Each piece, with the number of its game."""
    game, has_tags, has_round = 1, False, False
    held: list[Piece] = []
    last_line = 0  # That of the last piece that was not held.
    for scanned in scanner:
        piece = _classified(scanned, after_a_round=has_round)
        if piece.kind in ("comment", "title"):
            held.append(piece)
            continue
        if piece.kind == "tag" and has_round:
            closing = _closing_comments(held, last_line, piece.line)
            yield from ((game, comment) for comment in held[:closing])
            held = held[closing:]
            # The game that ends here checks that none of these could be its missing plays.
            yield from ((game, title) for title in held if _is_plain_title(title))
            game, has_tags, has_round = game + 1, False, False
            scanner.begin_game()
        if piece.kind == "tag" and not has_tags:
            yield from ((game, above) for above in held if not _is_plain_title(above))
        else:
            yield from ((game, _with_no_tags_below(each, has_tags, has_round)) for each in held)
        yield game, piece
        has_tags = has_tags or piece.kind == "tag"
        has_round = has_round or (piece.kind == "text" and piece.fault is None)
        held, last_line = [], piece.line
    yield from ((game, _with_no_tags_below(each, has_tags, has_round)) for each in held)


def _classified(piece: Piece, *, after_a_round: bool) -> Piece:
    """Text may be a title, or a setting that lacks its brackets."""
    if piece.kind != "text" or piece.fault is not None:
        return piece
    if name := setting_in(piece.text):
        problem = (
            f'{short_repr(piece.text)} looks like a setting: write it as a tag, [Name "text"], '
            "or as a comment, between { and }"
        )
        # Every game names its rules, so those start one. Other settings spoil the game below them.
        return replace(piece, kind="tag" if name == "rules" else "title", fault=Fault(problem))
    if is_title(piece.text, after_a_round=after_a_round):
        return replace(piece, kind="title")
    return piece


def _is_plain_title(piece: Piece) -> bool:
    return piece.kind == "title" and piece.fault is None


def _closing_comments(held: Sequence[Piece], last_line: int, tag_line: int) -> int:
    """How many of the pieces between two games are comments on the first.

    Those on its last line are. So are those right under it, unless the tags come right under them.
    """
    on_last_line = touching = 0
    for piece in held:
        if piece.kind != "comment" or piece.line > last_line + 1:
            return touching
        if piece.line == last_line and on_last_line == touching:
            on_last_line += 1
        touching, last_line = touching + 1, piece.line + piece.more_lines
    return touching if tag_line > last_line + 1 else on_last_line


def _with_no_tags_below(piece: Piece, has_tags: bool, has_round: bool) -> Piece:
    """What was taken for a title is then a fault."""
    if not _is_plain_title(piece):
        return piece
    if has_round and not any(map(str.isalpha, piece.text)):
        return replace(piece, kind="text")  # It may be a move number on a line of its own.
    text = short_repr(piece.text)
    if not has_tags:
        fault = Fault(f'expected a tag such as [Rules "scopa"], not {text}', "tag")
    elif not has_round:
        fault = Fault(f"expected Table: and its cards, not {text}")
    else:
        fault = Fault(f"{text} is not a play: a comment goes between {{ and }}")
    return replace(piece, fault=fault)
