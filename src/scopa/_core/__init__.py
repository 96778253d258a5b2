"""The rules of the game, in pure Python. `scopa` and `scopa.parts` are its public faces."""
