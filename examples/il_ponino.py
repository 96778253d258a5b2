"""Il Ponino: a side that captures all four knights doubles its scopa points."""

from collections.abc import Sequence
from dataclasses import dataclass

import scopa
from scopa import parts, variants


@dataclass(frozen=True)
class Ponino(parts.ScoringRule):
    """A side that holds all four knights scores its scopas a second time."""

    name = "ponino"

    def score(self, piles: Sequence[scopa.CardSet], scopas: Sequence[int]) -> list[int]:
        has_all = [len(pile.of_rank(scopa.Rank.QUEEN)) == 4 for pile in piles]
        return [count * doubled for count, doubled in zip(scopas, has_all, strict=True)]


IL_PONINO = variants.SCOPA.with_scoring(Ponino())

if __name__ == "__main__":
    print(scopa.score_piles(["QD QH QS QC", None], scopas=[2, 1], rules=IL_PONINO).explain())
