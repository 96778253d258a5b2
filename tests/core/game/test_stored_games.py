"""A change in deals, move order or scoring shows as a diff in tests/data/playthroughs.txt.

If the change corrects a wrong result, rewrite the file: python -m tests.core.game.test_stored_games
"""

import scopa
from scopa import variants
from tests.support import DATA

STORED = DATA / "playthroughs.txt"


def perft(state, depth):
    moves = scopa.legal_moves(state)
    return len(moves) if depth == 1 else sum(perft(scopa.apply(state, m), depth - 1) for m in moves)


def playthrough(name):
    match = scopa.new_match(variants.get(name), seed=2024)
    depths = range(1, 5 if match.rules.deal.hand > 3 else 9)
    yield f"{name} perft {[perft(match.round, depth) for depth in depths]}"
    while not match.is_over:
        match = scopa.next_round(match) if match.round.is_over else match
        state = match.round
        hands, stock = " | ".join(map(str, state.hands)), " ".join(map(str, state.stock))
        yield f"  deal {hands} / {state.table} / {stock}".rstrip()
        while moves := scopa.legal_moves(match):
            match = scopa.apply(match, moves[match.move_count * 7 % len(moves)])
        yield "  play " + " ".join(str(entry.move) for entry in match.round.history)
        yield "  " + ", ".join(f"{c.name} {c.points}" for c in match.scores[-1].categories)
    yield f"  totals {match.totals}, winner {match.winner}"


def all_lines():
    return [line for name in variants.names() for line in playthrough(name)]


def test_playthroughs_and_move_counts_are_unchanged():
    assert all_lines() == STORED.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    STORED.write_text("\n".join(all_lines()) + "\n", encoding="utf-8")
