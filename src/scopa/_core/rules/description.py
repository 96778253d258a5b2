"""The paragraph of `Rules.describe` that no part is responsible for."""

from scopa._core.cards.names import SUIT_NAMES, Style, Suit, suit_name
from scopa._core.cards.spelling import rank_name
from scopa._core.words.phrases import join_words, marked, say


def describe_setting(players: int, sides: int, direction: str, style: Style) -> str:
    if sides == players and direction == "clockwise":
        seating = marked("{players} players (no teams) play clockwise.")
    elif sides == players:
        seating = marked("{players} players (no teams) play anticlockwise.")
    elif direction == "clockwise":
        seating = marked("{players} players in {sides} sides, seated alternately, play clockwise.")
    else:
        seating = marked(
            "{players} players in {sides} sides, seated alternately, play anticlockwise."
        )
    deck = say(
        "The 40 cards are in {suits}. They count from 1 to 7, and {the_faces} count 8, 9 and 10.",
        suits=join_words(map(_with_native_name, Suit, SUIT_NAMES[style], [style] * 4)),
        the_faces=join_words(rank_name(rank, style, definite=True) for rank in (8, 9, 10)),
    )
    return f"{say(seating, players=players, sides=sides)} {deck}"


def _with_native_name(suit: Suit, native: str, style: Style) -> str:
    """A newcomer needs to be told that the denari on the box are coins."""
    name = suit_name(suit, style)
    return f"{name} ({native})" if style in ("italian", "spanish") and name != native else name
