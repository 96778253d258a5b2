"""The parts that `Rules` is made of, and the protocols for writing your own.

Every built-in part is frozen, checks its arguments, and has `replace(**changes)`.
"""

from scopa._core.parts.capture import Capture
from scopa._core.parts.deal import Deal, LastPlay
from scopa._core.parts.declarations import Declarations
from scopa._core.parts.primiera import MostSevens, Primiera
from scopa._core.parts.scoring import Bonus, MostCards, MostCoins, Napola, Scopas
from scopa._core.parts.target import Target
from scopa._core.plugins.choosing import ChoiceRule
from scopa._core.plugins.dealing import Award, DealRule
from scopa._core.plugins.protocols import CaptureRule, DeclarationRule, EndRule, ScoringRule

__all__ = [
    "Award",
    "Bonus",
    "Capture",
    "CaptureRule",
    "ChoiceRule",
    "Deal",
    "DealRule",
    "DeclarationRule",
    "Declarations",
    "EndRule",
    "LastPlay",
    "MostCards",
    "MostCoins",
    "MostSevens",
    "Napola",
    "Primiera",
    "Scopas",
    "ScoringRule",
    "Target",
]
