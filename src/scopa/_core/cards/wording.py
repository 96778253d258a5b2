"""Cards and sweeps as they appear in a player's sentences."""

from collections.abc import Iterable

from scopa._core.cards.card import Card
from scopa._core.cards.names import Style
from scopa._core.cards.spelling import RANK_MARKS, name_in_language, short_form
from scopa._core.words.phrases import join_words, say, say_count


def card_name(card: Card, style: Style) -> str:
    """Such as "seven of coins"."""
    return name_in_language(card.index, style)


def the_cards(cards: Iterable[Card], style: Style) -> str:
    """Such as "the ace of cups and the seven of coins"."""
    return join_words(name_in_language(card.index, style, definite=True) for card in cards)


def short_name(card: Card, style: Style) -> str:
    return short_form(card.index, style)


def rank_mark(card: Card, style: Style) -> str:
    """What the deck prints in the card's corner. Spanish packs number their faces from 10."""
    if style == "spanish" and card.rank > 7:
        return str(card.rank + 2)
    return RANK_MARKS[style][card.rank - 1]


def cards_text(number: int) -> str:
    return say_count(number, "{n} card", "{n} cards")


def points_text(number: int) -> str:
    return say_count(number, "{n} point", "{n} points")


def sweep_word(style: Style) -> str:
    """What players of this deck call a sweep."""
    if style == "spanish":
        return say("escoba")
    if style == "brazilian":
        return say("escopa")
    return say("chkobba") if style == "tunisian" else say("scopa")


def sweeps_text(number: int, style: Style) -> str:
    if style == "spanish":
        return say_count(number, "{n} escoba", "{n} escobas")
    if style == "tunisian":
        return say_count(number, "{n} chkobba", "{n} chkobbas")
    if style == "brazilian":
        return say_count(number, "{n} escopa", "{n} escopas")
    return say_count(number, "{n} scopa", "{n} scopas")


def sweeps_title(style: Style) -> str:
    if style == "spanish":
        return say("Escobas")
    if style == "brazilian":
        return say("Escopas")
    return say("Chkobbas") if style == "tunisian" else say("Scopas")
