"""Play a whole match of Scopa, with every move chosen at random."""

import random

import scopa

rng = random.Random(1)
match = scopa.new_match(seed=7)
while not match.is_over:
    if match.round.is_over:
        match = scopa.next_round(match)
    match = scopa.apply(match, rng.choice(scopa.legal_moves(match)))

for number, score in enumerate(match.scores, 1):
    print(f"Round {number}\n{score.explain()}\n")
print(f"Side {match.winner} wins the match, {max(match.totals)} to {min(match.totals)}.")
