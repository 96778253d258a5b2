"""Read cards as people type them. A card here is its index, `4 * (value - 1) + suit`."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache

from scopa._core.cards import vocabulary
from scopa._core.cards.alphabets import Letters, Notation
from scopa._core.cards.names import RANK_LETTERS, Style, has_queen_as_eight
from scopa._core.cards.spelling import RANK_MARKS, canonical, name_in_language, short_form
from scopa._core.checks import require_type, short_repr
from scopa._core.errors import NotationError
from scopa._core.words.catalogue import Language, chosen_language
from scopa._core.words.phrases import Phrase, join_words, marked, phrase

_MAX_LENGTH = 10_000
# Patterns are compiled on first use, to keep `import scopa` quick.
# Accents and vowel signs, byte-order marks, zero-width and direction marks, and emoji selectors.
_IGNORED = (
    "[\u0300-\u036f\u00ad\u200b-\u200f\u202a-\u202e"
    "\u2060\u2066-\u2069\u061c\u0640\u064b-\u065f\ufe0e\ufe0f\ufeff]"
)
_SPACES = r"[^\S\r\n]+"
_RANK_FIRST = rf"(?P<rank>[0-9]+|[a-z])(?P<suit>.|{'|'.join(vocabulary.SUIT_CODES)})"
_SUIT_FIRST = r"(?P<suit>\D)(?P<rank>[0-9]+|[a-z])"
_CANONICAL = {canonical(index): index for index in range(40)}


def normalise(text: str, style: Style | None = None) -> str:
    """Fold case, accents and odd spaces away, and turn whole names into short forms."""
    if len(require_type(text, str, "text")) > _MAX_LENGTH:
        raise NotationError(phrase("the text is longer than {limit} characters", limit=_MAX_LENGTH))
    text = _folded(text)
    for nickname, short in vocabulary.NICKNAMES.items():
        text = re.sub(rf"\b({nickname})\b", short, text)
    if language := chosen_language.get():
        pattern, shorts = _translated_names(language, style)
        text = pattern.sub(lambda name: shorts[name[1]], text)
    return text


def _folded(text: str) -> str:
    if not text.isascii():
        text = re.sub(
            _IGNORED, "", unicodedata.normalize("NFKD", text.translate(vocabulary.GLYPHS))
        )
    return re.sub(_SPACES, " ", text.casefold().replace("’", "'").replace("œ", "oe"))


@lru_cache(maxsize=64)
def _translated_names(
    language: Language, style: Style | None
) -> tuple[re.Pattern[str], dict[str, str]]:
    """The catalogue's names for the cards, so that a new language is read as well as written."""
    decks: tuple[Style, ...] = ("italian", "french", style or "italian")
    ranks, suits = RANK_MARKS["italian"].lower(), vocabulary.NAME_CODES
    shorts = {
        _folded(name_in_language(index, deck, definite=definite)): ranks[index // 4]
        + suits[index % 4]
        for deck in decks
        for index in range(40)
        for definite in (False, True)
    }
    names = "|".join(map(re.escape, sorted(shorts, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)و?({names})(?!\w)"), shorts  # An Arabic "and" joins the next word.


def read_card(text: str, notation: Notation) -> int:
    found = read_cards(text, notation)
    if len(found) != 1:
        raise NotationError(
            phrase("expected one card, but {text} names {n}", text=short_repr(text), n=len(found))
        )
    return found[0]


def read_cards(text: str, notation: Notation) -> list[int]:
    """Read a list of different cards, in the order written."""
    deck, letters = notation
    if letters is None and (cards := _if_canonical(text)):
        return cards
    cards, written = [], []
    for rank, suit in _ranks_and_suits(text, notation):
        suit_index = _suit_index(rank, suit, letters)
        card = 4 * (_value(rank, suit, letters or _implied_style(suit, deck)) - 1) + suit_index
        if card in cards:
            raise NotationError(phrase("{card} is named twice", card=_shown(card, deck)))
        cards.append(card)
        written.append((rank, suit))
    _refuse_a_mixture(written, letters)
    return cards


def require_one_alphabet(texts: Iterable[str], notation: Notation) -> None:
    """For cards that were written together, but are read apart."""
    written = (card for text in texts for card in _ranks_and_suits(text, notation))
    _refuse_a_mixture(written, notation.letters)


def _refuse_a_mixture(written: Iterable[tuple[str, str]], letters: Letters | None) -> None:
    """Whoever writes `3ba` may well mean cups by `7c`. No other letter has two meanings."""
    if letters in vocabulary.LOCAL_LETTERS:
        return
    by_suit = {suit: rank + suit for rank, suit in written}
    latin = [card for suit, card in by_suit.items() if suit in vocabulary.LATIN_CODES]
    if latin and "c" in by_suit:
        problem = marked(
            "{card} and {other} are in different alphabets, so C could be cups or clubs: "
            "write {cups} or {clubs}"
        )
        card, rank = by_suit["c"], by_suit["c"].removesuffix("c")
        raise NotationError(
            phrase(problem, card=card, other=latin[0], cups=rank + "co", clubs=rank + "ba")
        )


def _ranks_and_suits(text: str, notation: Notation) -> Iterator[tuple[str, str]]:
    for part in re.split(r"[,;\r\n]", normalise(text, notation.deck).replace("'", "' ")):
        words = deque(part.rstrip().removesuffix(".").split())
        while words:
            yield _next_rank_and_suit(words, notation)


def _if_canonical(text: object) -> list[int]:
    """Programs nearly always write the canonical letters, which need no grammar."""
    if type(text) is not str or len(text) > _MAX_LENGTH:
        return []
    words = text.split(" ")
    cards = [_CANONICAL[word] for word in words if word in _CANONICAL]
    return cards if len(set(cards)) == len(words) else []


def _shown(card: int, style: Style | None) -> str:
    return short_form(card, style) if style else canonical(card)


def _suit_letters(letters: Letters | None) -> dict[str, int]:
    return vocabulary.LOCAL_LETTERS.get(letters, vocabulary.LETTERS)


def _next_rank_and_suit(words: deque[str], notation: Notation) -> tuple[str, str]:
    while len(words) > 1 and words[0] in vocabulary.FILLERS:
        words.popleft()
    word = words.popleft()
    if len(words) > 1 and words[0] in vocabulary.LINKS:
        words.popleft()
        return word, words.popleft()
    if words and words[0] in vocabulary.SUITS:
        return word, words.popleft()
    # Only now, because "as" and "re" are both a rank's name and a whole card in two letters.
    if compact := _compact(word, notation.letters):
        return compact
    if words and len(words[0]) == 1 and words[0].isalpha():
        return word, words.popleft()
    example = _shown(_CANONICAL["7D"], notation.own_style)
    if word in vocabulary.RANKS:
        raise NotationError(
            phrase("{text} needs a suit, as in {card}", text=short_repr(word), card=example)
        )
    raise NotationError(
        phrase(
            "{text} is not a card: write a rank and a suit, as in {card}",
            text=short_repr(word),
            card=example,
        )
    )


def _compact(word: str, letters: Letters | None) -> tuple[str, str] | None:
    """Split a card that is one word. The rank comes first, unless only the other order fits."""
    marks = {*_suit_letters(letters), *vocabulary.FRENCH_SUITS, *vocabulary.SUIT_CODES}
    rank_first, suit_first = re.fullmatch(_RANK_FIRST, word), re.fullmatch(_SUIT_FIRST, word)
    if rank_first and rank_first["suit"] in marks:
        return rank_first["rank"], rank_first["suit"]
    if suit_first and suit_first["suit"] in marks:
        return suit_first["rank"], suit_first["suit"]
    if rank_first and not word.isdigit() and word not in vocabulary.RANKS:
        return rank_first["rank"], rank_first["suit"]  # For the error about its suit.
    return None


def _suit_index(rank: str, suit: str, letters: Letters | None) -> int:
    for known in (vocabulary.SUITS, vocabulary.SUIT_CODES, _suit_letters(letters)):
        if suit in known:
            return known[suit]
    problems = {
        "italian": marked(
            "{suit} after {rank} is not a suit: the italian deck's letters are {letters}"
        ),
        "spanish": marked(
            "{suit} after {rank} is not a suit: the spanish deck's letters are {letters}"
        ),
    }
    usual = marked("{suit} after {rank} is not a suit: the suit letters are {letters}")
    raise NotationError(
        phrase(
            problems.get(str(letters), usual),
            suit=short_repr(suit),
            rank=short_repr(rank),
            letters=", ".join(_suit_letters(letters)).upper(),
        )
    )


def _implied_style(suit: str, deck: Style | None) -> Style | None:
    """The deck that a suit's word or sign belongs to, where that is certain."""
    if suit in vocabulary.FRENCH_SUITS:
        return deck if has_queen_as_eight(deck) else "french"
    if suit in vocabulary.BRAZILIAN_SUITS and (
        deck == "brazilian" or suit not in vocabulary.SPANISH_SUITS
    ):
        return "brazilian"
    if suit in vocabulary.SPANISH_SUITS:
        return None if suit == "oro" and deck != "spanish" else "spanish"  # Italians say it too.
    if deck == "italian" and suit in vocabulary.ITALIAN_SUITS:
        return deck
    return deck if suit in vocabulary.SUIT_CODES and deck in vocabulary.LOCAL_LETTERS else None


def _value(rank: str, suit: str, style: Letters | None) -> int:
    """`style` is the deck that the words belong to. An error offers only ranks that it reads."""
    if suit in vocabulary.SUIT_CODES and rank in vocabulary.LATIN_FACE_LETTERS:
        return vocabulary.LATIN_FACE_LETTERS[rank]
    if style == "italian" and rank in ("10", "diez") and suit in vocabulary.SPANISH_SUITS:
        raise NotationError(
            phrase("a 10 is the king in Italy and the knave in Spain: name the card instead")
        )
    if value := vocabulary.LOCAL_RANKS.get(style, {}).get(rank, vocabulary.RANKS.get(rank)):
        return value
    marks = RANK_MARKS["brazilian" if style == "portuguese" else style] if style else RANK_LETTERS
    if rank == "donna":
        if suit in vocabulary.FRENCH_SUITS:
            return 9
        problem = marked("'donna' is the 8 in some packs and the 9 in others: write {faces}")
        raise NotationError(phrase(problem, faces=Phrase(join_words, list(marks[7:9]), "or")))
    faces = Phrase(join_words, list(marks[7:]))
    if rank in vocabulary.SPANISH_FACES:
        problem = marked(
            "the 40-card deck has no {rank}: after the 7 come {faces} "
            "(a Spanish pack's 10, 11 and 12, if you name that deck)"
        )
        raise NotationError(phrase(problem, rank=short_repr(rank), faces=faces))
    if rank.isdigit() or rank in vocabulary.EIGHT_TO_TEN:
        problem = marked("the 40-card deck has no {rank}: after the 7 come {faces}")
        raise NotationError(phrase(problem, rank=short_repr(rank), faces=faces))
    ranks = " ".join(marks)
    raise NotationError(
        phrase("{rank} is not a rank: the ranks are {ranks}", rank=short_repr(rank), ranks=ranks)
    )
