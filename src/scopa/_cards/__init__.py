"""Cards, sets of cards, moves, and how they are written. Nothing here knows any rules."""
