"""Read cards as people type them. A card here is its index, `4 * (value - 1) + suit`."""

import re
import unicodedata
from collections import deque

from scopa._cards.names import RANK_LETTERS, RANK_NAMES, STYLES, SUIT_NAMES, Style, full_name
from scopa._checks import require_choice, require_type, short_repr
from scopa._errors import NotationError

_MAX_LENGTH = 10_000
# Byte-order marks, zero-width and direction marks, and emoji selectors.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_COMPACT = re.compile(r"([0-9]+|[a-z])(.)")
_NICKNAMES = {"settebello": 24, "rebello": 36}
_LINKS = {"of", "di", "de", "d'"}

_RANKS = {
    **{name: i + 1 for style in STYLES[:3] for i, name in enumerate(RANK_NAMES[style])},
    **{letter: i + 1 for i, letter in enumerate(RANK_LETTERS.lower())},
    **{"1": 1, "one": 1, "uno": 1, "deuce": 2, "knave": 8, "knight": 9, "regina": 9},
}
_LOCAL_RANKS: dict[Style | None, dict[str, int]] = {
    "italian": {"f": 8, "c": 9, "r": 10},
    "spanish": {"s": 8, "c": 9, "r": 10, "10": 8, "11": 9, "12": 10},
    "tunisian": {"q": 8, "queen": 8, "regina": 8, "j": 9, "jack": 9, "knave": 9, "fante": 9},
}
_ABSENT_RANKS = {"eight", "nine", "ten", "otto", "nove", "dieci", "ocho", "nueve", "diez"}

_FRENCH_SUITS = {
    name: suit
    for names in (SUIT_NAMES["french"], ("quadri", "cuori", "picche", "fiori"), "♦♥♠♣", "♢♡♤♧")
    for suit, name in enumerate(names)
} | {"❤": 1}
_SUITS = {
    name: suit
    for names in (*SUIT_NAMES.values(), ("coins", "cups", "swords", "batons"))
    for suit, name in enumerate(names)
} | {"ori": 0, "oro": 0, "danari": 0, **_FRENCH_SUITS}
_LETTERS = {"d": 0, "h": 1, "s": 2, "c": 3}
_LOCAL_LETTERS: dict[Style | None, dict[str, int]] = {
    "italian": {"d": 0, "o": 0, "c": 1, "s": 2, "b": 3},
    "spanish": {"o": 0, "c": 1, "e": 2, "b": 3},
}


def spell(index: int) -> str:
    """The canonical two letters of a card."""
    return RANK_LETTERS[index // 4] + "DHSC"[index % 4]


def normalise(text: str) -> str:
    """Fold case, odd spaces and invisible marks away."""
    if len(require_type(text, str, "text")) > _MAX_LENGTH:
        raise NotationError(f"the text is longer than {_MAX_LENGTH} characters")
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold().replace("’", "'")


def read_cards(text: str, style: Style | None) -> list[int]:
    """Read a list of different cards, in the order written."""
    require_choice(style, "style", (*STYLES, None))
    text = re.sub(r"\b(sette|re)[^\S\r\n]+bello\b", r"\1bello", normalise(text))
    cards: list[int] = []
    for phrase in re.split(r"[,;\r\n]", text.replace("'", "' ")):
        words = deque(phrase.split())
        while words:
            card = _next_card(words, style)
            if card in cards:
                raise NotationError(f"{_mention(card, style)} is named twice")
            cards.append(card)
    return cards


def _mention(card: int, style: Style | None) -> str:
    """The canonical letters, unless they could be read as another card in this style."""
    if style is None or style not in _LOCAL_RANKS:
        return spell(card)
    return full_name(card, style)


def _next_card(words: deque[str], style: Style | None) -> int:
    word = words.popleft()
    if word in _NICKNAMES:
        return _NICKNAMES[word]
    if len(words) > 1 and words[0] in _LINKS:
        words.popleft()
        return _card(word, words.popleft(), style)
    if words and words[0] in _SUITS:
        return _card(word, words.popleft(), style)
    # Only now, because "as" and "re" are both a rank's name and a whole card in two letters.
    compact = None if word.isdigit() else _COMPACT.fullmatch(word)
    if compact and (word not in _RANKS or compact[2] in _LOCAL_LETTERS.get(style, _LETTERS)):
        return _card(compact[1], compact[2], style)
    if words and len(words[0]) == 1 and words[0].isalpha():
        return _card(word, words.popleft(), style)
    if word in _RANKS:
        raise NotationError(f"{short_repr(word)} needs a suit, as in 7D or 'sette di denari'")
    raise NotationError(f"{short_repr(word)} is not a card: write a rank and a suit, as in 7D")


def _card(rank: str, suit: str, style: Style | None) -> int:
    letters = _LOCAL_LETTERS.get(style, _LETTERS)
    suit_index = _SUITS.get(suit, letters.get(suit))
    if suit_index is None:
        whose = f"the {style} deck's" if style in _LOCAL_LETTERS else "the suit"
        raise NotationError(
            f"{short_repr(suit)} after {short_repr(rank)} is not a suit: "
            f"{whose} letters are {', '.join(letters).upper()}"
        )
    return 4 * (_value(rank, suit, style) - 1) + suit_index


def _value(rank: str, suit: str, style: Style | None) -> int:
    if value := _LOCAL_RANKS.get(style, {}).get(rank, _RANKS.get(rank)):
        return value
    if rank == "donna":
        if style == "tunisian":
            return 8
        if style == "french" or suit in _FRENCH_SUITS:
            return 9
        raise NotationError("'donna' is the 8 in some packs and the 9 in others: write J or Q")
    if rank.isdigit() or rank in _ABSENT_RANKS:
        raise NotationError(
            f"the 40-card deck has no {short_repr(rank)}: after the 7 come J, Q and K"
            + (" (a Spanish pack's 10, 11 and 12)" if rank in ("10", "11", "12") else "")
        )
    raise NotationError(f"{short_repr(rank)} is not a rank: the ranks are {' '.join(RANK_LETTERS)}")
