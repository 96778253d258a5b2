"""The well-known forms of the game, each a `Rules` built from `scopa.parts`.

Examples:
    >>> variants.get("Scopa a Quindici") is variants.QUINDICI
    True
"""

import re
import unicodedata
from functools import cache

from scopa._core.cards import COINS
from scopa._core.checks import english_list, require_type, short_repr
from scopa._core.errors import RulesError
from scopa._core.rules import CLASSIC, Rules
from scopa.parts import Bonus, Capture, Deal, Declarations, MostSevens, Napola, Primiera, Target

__all__ = [
    "ASSO_PIGLIA_TUTTO",
    "A_PERDERE",
    "CHKOBBA",
    "CIRULLA",
    "ESCOBA",
    "ESCOPA",
    "NAPOLA",
    "QUINDICI",
    "RE_BELLO",
    "SBARAZZINA",
    "SCOPA",
    "SCOPA_D_ASSI",
    "SCOPA_PARTNERS",
    "SCOPONE",
    "SCOPONE_SCIENTIFICO",
    "UNDICI",
    "get",
    "names",
]

_RE_BELLO = Bonus("re bello", "KD")
_ALL_COINS = Bonus("cappotto", COINS, points=0, wins_match=True)

SCOPA: Rules = CLASSIC
"""Classic Scopa for two."""

SCOPA_PARTNERS: Rules = Rules(
    players=4,
    style="french",
    direction="clockwise",
    deal=Deal(redeal="three-of-a-kind", leader="fixed"),
)
"""Scopa for two pairs, with a French deck."""

QUINDICI: Rules = SCOPA.with_capture(equal="never", sums=False, fifteen=True)
"""Scopa a Quindici: captures make 15."""

UNDICI: Rules = QUINDICI.with_capture(total=11)
"""Scopa d'Undici: captures make 11."""

SCOPONE: Rules = SCOPA.with_deal(players=4, hand=9).with_primiera(four_suits=True)
"""Two pairs, with nine cards each."""

SCOPONE_SCIENTIFICO: Rules = SCOPONE.with_deal(hand=10, table=0)
"""Two pairs, with ten cards each and an empty table."""

ESCOBA: Rules = (
    QUINDICI.replace(style="spanish", target=21)
    .with_deal(redeal="never", dealer_fifteen=True)
    .without_scoring("primiera")
    .with_scoring(Primiera(four_suits=True, compare="best-first", name="setenta"))
)
"""The Spanish game of fifteens."""

ESCOPA: Rules = (
    ESCOBA.replace(style="brazilian", target=31)
    .without_scoring("setenta")
    .with_scoring(Bonus("all coins", COINS))
)
"""The Brazilian game of fifteens, with no primiera."""

CHKOBBA: Rules = (
    Rules(style="tunisian", deal=Deal(redeal="three-of-a-kind"), end=Target(21))
    .without_scoring("primiera")
    .with_scoring(MostSevens(then_sixes=True, name="barmila"))
)
"""The Tunisian game, where sevens replace the primiera."""

ASSO_PIGLIA_TUTTO: Rules = SCOPA.with_capture(ace="sweeps")
"""An ace takes the whole table, for a scopa."""

SCOPA_D_ASSI: Rules = SCOPA.with_capture(ace="clears")
"""An ace takes the whole table, but for no scopa."""

NAPOLA: Rules = SCOPA.with_end(points=21).with_scoring(Napola(), _ALL_COINS)
"""A run of coins from the ace scores its length."""

RE_BELLO: Rules = SCOPA.with_scoring(_RE_BELLO)
"""The king of coins scores a point."""

A_PERDERE: Rules = SCOPA.with_end(points=21, lowest_wins=True)
"""The lowest score wins."""

SBARAZZINA: Rules = SCOPA_D_ASSI.with_scoring(_RE_BELLO).replace(
    declarations=Declarations(three_of_a_kind=7, low=2, low_pair=1), target=41
)
"""Scopa d'assi with declarations and the re bello."""

CIRULLA: Rules = Rules(
    players=4,
    style="french",
    deal=Deal(redeal="aces", dealer_fifteen=True),
    capture=Capture(equal="free", fifteen=True, ace="sweeps"),
    declarations=Declarations(wild_card="7H"),
    end=Target(51),
).with_scoring(
    Primiera(four_suits=True),
    Bonus("grande", "JD QD KD", points=5),
    Napola(cap=6, name="piccola"),
    _ALL_COINS,
)
"""The Ligurian game, with free captures, declarations and a wild card."""

_PRESETS = {
    "scopa": SCOPA,
    "scopa-partners": SCOPA_PARTNERS,
    "quindici": QUINDICI,
    "scopone": SCOPONE,
    "scopone-scientifico": SCOPONE_SCIENTIFICO,
    "escoba": ESCOBA,
    "chkobba": CHKOBBA,
    "asso-piglia-tutto": ASSO_PIGLIA_TUTTO,
    "scopa-d-assi": SCOPA_D_ASSI,
    "napola": NAPOLA,
    "re-bello": RE_BELLO,
    "a-perdere": A_PERDERE,
    "sbarazzina": SBARAZZINA,
    "cirulla": CIRULLA,
    "undici": UNDICI,
    "escopa": ESCOPA,
}
_ALIASES = {
    "scopa": ("classic", "classic scopa", "scopa classica"),
    "scopa-partners": ("partners", "scopa a coppie"),
    "quindici": ("scopa a quindici", "scopa di quindici", "scopa a 15", "scopa di 15", "scopa 15"),
    "undici": ("scopa d'undici", "scopa di undici", "scopa a undici", "scopa a 11", "scopa 11"),
    "scopone-scientifico": ("scientifico",),
    "escoba": ("escoba de 15", "escoba del 15", "escoba de quince", "la escoba"),
    "escopa": ("escova", "escopa de 15", "escopa de quinze"),
    "chkobba": ("chkouba", "chkoba", "shkobba", "shkuba"),
    "asso-piglia-tutto": ("scopa asso piglia tutto", "ace takes all"),
    "scopa-d-assi": ("scopa di assi",),
    "napola": ("scopa napola", "scopa con napola"),
    "a-perdere": ("scopa a perdere",),
    "sbarazzina": ("scopa sbarazzina",),
    "cirulla": ("ciapachinze",),
}


def _fold(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


@cache
def _spellings() -> dict[str, str]:
    return {_fold(alias): name for name in _PRESETS for alias in (name, *_ALIASES.get(name, ()))}


def names() -> tuple[str, ...]:
    """The names of the presets.

    Returns:
        The names that `get` takes.

    Examples:
        >>> variants.names()[:3]
        ('scopa', 'scopa-partners', 'quindici')
    """
    return tuple(_PRESETS)


def get(name: str) -> Rules:
    """Look a preset up.

    Args:
        name: One of `names()` or a well-known alias. Case, spaces and punctuation are ignored.

    Returns:
        Its rules.

    Raises:
        RulesError: There is no such preset. The message offers the nearest names.

    Examples:
        >>> variants.get("Escoba de 15").target
        21
    """
    key, spellings = _fold(require_type(name, str, "name")), _spellings()
    if key in spellings:
        return _PRESETS[spellings[key]]
    from difflib import get_close_matches  # Only a misspelling pays for this import.

    nearest = dict.fromkeys(spellings[near] for near in get_close_matches(key[:40], spellings))
    hint = (
        f"did you mean {english_list(nearest, 'or')}?"
        if nearest
        else f"try {english_list(_PRESETS, 'or')}"
    )
    raise RulesError(f"there is no variant {short_repr(name)}: {hint}")
