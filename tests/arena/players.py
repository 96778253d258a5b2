"""Simple bots, and a comparison that keeps its games."""

import scopa
from scopa import arena


def first(view, rng):
    return scopa.legal_moves(view)[0]


def last(view, rng):
    return scopa.legal_moves(view)[-1]


def games_of(a, b, **options):
    games = []
    return arena.compare(a, b, seed=1, on_game=games.append, **options), games
