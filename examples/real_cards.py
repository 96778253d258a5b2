"""Keep the score of a game with real cards, and get advice. Type `hand ...`, or each play."""

from contextlib import suppress

import scopa
from scopa import bots, render, variants

game = scopa.follow(variants.SCOPA, input("Table: "))
with suppress(EOFError):
    while not game.is_over:
        try:
            if game.round.is_over:
                print(render.text(game.scores[-1]))
                game = scopa.next_round(game, table=input("Table: "))
            elif (line := input(f"Seat {game.round.turn}: ")).startswith("hand"):
                game = scopa.reveal(game, game.round.turn, line.removeprefix("hand"))
                best = bots.hints(scopa.observe(game, game.round.turn))[0]
                print(f"Play {best.move}.", *best.reasons)
            else:
                game = scopa.apply(game, scopa.resolve_move(game, line))
        except scopa.ScopaError as error:
            print(error)
print("Totals:", *game.totals)
