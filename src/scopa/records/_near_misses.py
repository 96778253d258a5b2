"""Notice a setting under the wrong name, which would otherwise pass for free text."""

import re
from contextlib import suppress

from scopa import RulesError, variants
from scopa._core.cards import STYLES, normalise
from scopa._core.checks import near_miss

# Each setting, and its other names in English, Italian, Spanish, French, Portuguese and Arabic.
_NAMES = {
    "Rules": "variant regole reglas règles regras variante القواعد",
    "Players": "giocatori jugadores joueurs jogadores اللاعبون",
    "Sides": "teams squadre equipos bandos équipes camps الفرق",
    "Target": "obiettivo traguardo objetivo objectif meta الهدف",
    "Totals": "totali totales totaux totais المجاميع",
    "Dealer": "mazziere repartidor donneur carteador الموزع",
    "Leader": "",
    "PlaysBefore": "",
    "Position": "posizione posición posição الوضع",
    "Deck": "mazzo baraja paquet baralho",
}
_SETTINGS = {normalise(word): tag for tag, more in _NAMES.items() for word in (tag, *more.split())}
_VALUES = {
    "Players": "[2-6]",
    "Sides": "[2-6]",
    "Target": "[1-9][0-9]*",
    "Totals": r"-?[0-9]++([\s,;:/–-]++[0-9]++)+",
    "Dealer": "[0-5]",
    "Leader": "[0-5]",
    "PlaysBefore": "[0-9]+",
    "Position": r".*\bhands\s*[:=].*",
    "Deck": "|".join(STYLES),
}
_PARTS = ("deal", "capture", "declarations", "last_play", "scoring", "end")


def setting_meant(name: str, text: str) -> str | None:
    """The set-up tag that a name is near to, if the text would do as its value."""
    first, dot, path = name.partition(".")
    word = near_miss(normalise(first), _SETTINGS)
    if dot and word and _SETTINGS[word] == "Rules":
        return f"Rules.{path}"
    if dot:
        return f"Rules.{name}" if first.casefold() in _PARTS else None
    return _SETTINGS[word] if word and _fits(_SETTINGS[word], text.strip()) else None


def _fits(tag: str, text: str) -> bool:
    if tag != "Rules":
        return bool(re.fullmatch(_VALUES[tag], text, re.IGNORECASE))
    with suppress(RulesError):
        return bool(variants.get(text))
    return False
