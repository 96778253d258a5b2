"""Scopa as a mini-game: the host game keeps its own loop, and the table never blocks it."""

from random import Random

import scopa
from scopa import bots

HERO, INNKEEPER = 0, 1


class TavernTable:
    """One round for a stake. The host calls `update` every frame, and `play` on a click."""

    def __init__(self, rng: Random) -> None:
        self.state = scopa.new_round(seed=rng.getrandbits(128))
        self.to_animate = list(scopa.events(None, self.state, seat=HERO))
        self._rng = rng

    def play(self, move: scopa.Move, seat: int = HERO) -> None:
        before, self.state = self.state, scopa.apply(self.state, move, seat=seat)
        self.to_animate += scopa.events(before, self.state, seat=HERO)

    def update(self) -> scopa.Event | None:
        """Give the next thing to animate. The innkeeper moves once there is nothing left."""
        view = scopa.observe(self.state, INNKEEPER)
        if not self.to_animate and scopa.legal_moves(view):
            self.play(bots.get("easy")(view, self._rng), INNKEEPER)
        return self.to_animate.pop(0) if self.to_animate else None


def main() -> None:
    rng, gold = Random(5), 20
    table = TavernTable(rng)
    for frame in range(1000):  # The host's loop: weather, music and the rest would go here too.
        match table.update():
            case scopa.Swept(seat=seat):
                print(f"Frame {frame}: the tavern {'cheers' if seat == HERO else 'groans'}.")
            case scopa.RoundScored(score=score):
                gold += 5 * score.rules.margin(score.points, HERO)
                print(f"Frame {frame}: {score.points}. You leave with {gold} gold.")
                return
            case None:  # Stand in for the player's click.
                table.play(bots.get("hard")(scopa.observe(table.state, HERO), rng))


if __name__ == "__main__":
    main()
