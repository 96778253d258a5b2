"""Scopa Frac: only aces and faces score, and a sum may be taken instead of an equal card."""

from collections.abc import Sequence
from dataclasses import dataclass

import scopa
from scopa import parts, variants


@dataclass(frozen=True)
class AcesAndFaces(parts.ScoringRule):
    """Each ace and each face card captured scores one point."""

    name = "aces and faces"

    def score(self, piles: Sequence[scopa.CardSet], scopas: Sequence[int]) -> list[int]:
        return [sum(card.value in (1, 8, 9, 10) for card in pile) for pile in piles]


SCOPA_FRAC = variants.SCOPA.with_capture(equal="free").replace(scoring=[AcesAndFaces()])

if __name__ == "__main__":
    print(SCOPA_FRAC.describe())
