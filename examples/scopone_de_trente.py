"""Scopone de Trente: the three lowest coins score, and together they win the match."""

from scopa import parts, variants

SCOPONE_DE_TRENTE = variants.SCOPONE.replace(target=21).with_scoring(
    parts.Bonus("ace of coins", "AD", points=1),
    parts.Bonus("two of coins", "2D", points=2),
    parts.Bonus("three of coins", "3D", points=3),
    parts.Bonus("all three", "AD 2D 3D", points=0, wins_match=True),
)

if __name__ == "__main__":
    print(SCOPONE_DE_TRENTE.describe())
