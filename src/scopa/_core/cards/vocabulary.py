"""The words and letters that people write cards with, in lower case and without accents.

A rank maps to its value, and a suit to its place in D, H, S, C.
"""

from scopa._core.cards.alphabets import Letters
from scopa._core.cards.names import RANK_LETTERS, RANK_NAMES
from scopa._core.cards.spelling import SUIT_MARKS


def _numbered(*series: str, start: int = 0) -> dict[str, int]:
    return {word: n for words in series for n, word in enumerate(words.split(), start)}


LINKS = {"of", "di", "de", "d'"}
FILLERS = {"the", "il", "lo", "la", "l'", "el", "le", "and", "e", "y", "et"}
NICKNAMES = {
    r"sette ?bello|siete (de )?velos?|siete bello": "7♦",
    r"re ?bello": "k♦",
    "sete ?belo|(سبعة )?الحية": "7♦",
}
# The words of a move, as patterns: "I play the 7 and take 3 and 4", or "I take 3 and 4 with the 7".
PLAYS = (
    "(?:i )?play|(?:io )?(?:gioco|calo|butto|metto|scarto)|(?:yo )?(?:juego|tiro|echo|pongo)"
    "|(?:je )?(?:joue|pose)|(?:eu )?(?:jogo|descarto)|العب|نلعب"
)
TAKES = (
    "(?:i )?takes?|prend[eo]|piglio|(?:se )?lleva|(?:me )?llevo|cojo|tomo|levanto"
    "|(?:je )?prends?|peg[ao]|lev[ao]|اخذ|اكل|ناكل"
)
AND = "(?:and|e|y|et) |و"
WITH = "with|con|col|coll'|avec|com"

RANKS = _numbered(
    " ".join(RANK_LETTERS.lower()),
    *(" ".join(RANK_NAMES[style]) for style in ("italian", "french", "spanish")),
    "un deux trois quatre cinq six sept valet cavalier roi",
    start=1,
) | {"1": 1, "one": 1, "uno": 1, "deuce": 2}
RANKS |= {"knave": 8, "jota": 8, "knight": 9, "regina": 9, "reina": 9, "dama": 9, "dame": 9}

# What some ranks mean in one deck only.
EIGHT_TO_TEN = _numbered(
    "8 9 10", "eight nine ten", "otto nove dieci", "ocho nueve diez", "huit neuf dix", start=8
)
SPANISH_FACES = _numbered("10 11 12", start=8)
LATIN_FACE_LETTERS = {"f": 8, "s": 8, "c": 9, "r": 10}
LOCAL_RANKS: dict[Letters | None, dict[str, int]] = {
    "italian": _numbered("f c r", start=8) | EIGHT_TO_TEN,
    "spanish": _numbered("s c r", start=8) | SPANISH_FACES,
    "french": {"donna": 9},
    "tunisian": _numbered(
        "q j", "queen jack", "regina knave", "donna fante", "reina jota", "dama", "dame valet",
        start=8,
    ),
}  # fmt: skip
LOCAL_RANKS["brazilian"] = LOCAL_RANKS["tunisian"]
LOCAL_RANKS["portuguese"] = LOCAL_RANKS["brazilian"] | _numbered("d v r", start=8)
# Only Brazil has a valete, which is its 9.
RANKS |= {"dois": 2, "quatro": 4, "sete": 7, "valete": 9, "rei": 10}

FRENCH_SUITS = _numbered(
    "diamonds hearts spades clubs",
    "diamond heart spades club",
    "quadri cuori picche fiori",
    "quadro cuore picca fiore",
    "carreau coeur pique trefle",
    "carreaux coeurs piques trefles",
    "diamantes corazones picas treboles",
    "diamante corazon pica trebol",
    "♦ ♥ ♠ ♣",
    "♢ ♡ ♤ ♧",
) | {"❤": 1}
ITALIAN_SUITS = _numbered(
    "denari coppe spade bastoni", "denaro coppa spada bastone", "danari", "ori"
)
SPANISH_SUITS = _numbered("oros copas espadas bastos", "oro copa espada basto")
BRAZILIAN_SUITS = _numbered("ouros copas espadas paus")
SUITS = (
    _numbered("coins cups swords batons", "coin cup sword baton")
    | _numbered("deniers coupes epees batons", "denier coupe epee baton")
    | ITALIAN_SUITS
    | SPANISH_SUITS
    | BRAZILIAN_SUITS
    | FRENCH_SUITS
)

LATIN_CODES = _numbered(" ".join(SUIT_MARKS["italian"]), " ".join(SUIT_MARKS["spanish"]))
# A whole name is folded to one word with one of these suits, which belong to no deck's alphabet.
NAME_CODES = ("cn", "cp", "sw", "bt")
SUIT_CODES = LATIN_CODES | _numbered(" ".join(NAME_CODES))
LETTERS = _numbered("d h s c")
LOCAL_LETTERS: dict[Letters | None, dict[str, int]] = {
    "italian": _numbered("d c s b", "o"),
    "spanish": _numbered("o c e b"),
    "portuguese": _numbered("o c e p"),
}

# Unicode has a row of 16 for each suit, with a knight between the jack and the queen.
GLYPH_ROWS = {0x1F0A0: "♠", 0x1F0B0: "♥", 0x1F0C0: "♦", 0x1F0D0: "♣"}
GLYPH_RANKS = "a 2 3 4 5 6 7 eight nine ten jack knight queen king"
GLYPHS = {
    row + column: f" {rank} {suit} "
    for row, suit in GLYPH_ROWS.items()
    for column, rank in enumerate(GLYPH_RANKS.split(), 1)
}
