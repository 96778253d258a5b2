"""Score a round that was played with real cards. Only one side has to list its pile."""

import scopa

ours = """
    settebello, sei di denari, asso di denari, re di denari, due di denari
    sette di coppe, tre di coppe, fante di coppe, cavallo di coppe
    6S 5S 4S KS, 7C 2C 3C JC QC KC
"""
score = scopa.score_piles([ours, None], scopas=[2, 1])
print(score.explain(["Us", "Them"]))

totals = [before + points for before, points in zip([8, 7], score.points, strict=True)]
winner = scopa.variants.SCOPA.winner(totals)
print(f"Match: {totals}.", "Play on." if winner is None else f"{['We', 'They'][winner]} win.")
