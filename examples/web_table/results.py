"""What is kept of a finished match. It is written once, so no later change of seats alters it."""

from game import Game
from logbook import Logbook
from messages import Message

import scopa
from scopa import records


def result_of(game: Game, logbook: Logbook, present: tuple[str, ...]) -> Message:
    match, scores = game.match, game.match.scores
    seatings = [logbook.names_at(step, present) for step in range(game.steps)]
    tags = {  # Everyone who held each seat, in order.
        f"Seat{seat}": " / ".join(dict.fromkeys(names))
        for seat, names in enumerate(zip(*seatings, strict=True))
    }
    return {
        "names": seatings[-1],
        "winner": match.winner,
        "totals": match.totals,
        "resigner": logbook.resigner or _side_that_resigned(match, seatings[-1]),
        "claimer": None if match.claimed is None else seatings[-1][match.round.turn],
        "is_outright": bool(scores) and scores[-1].outright_winner is not None,
        "record": records.write(match, tags=tags),
    }


def _side_that_resigned(match: scopa.MatchState, names: tuple[str, ...]) -> str | None:
    if match.conceded is None or match.claimed is not None:
        return None
    return " & ".join(names[match.conceded :: match.rules.sides])


def without_record(result: Message) -> Message:
    return {name: value for name, value in result.items() if name != "record"}


def counted(match: scopa.MatchState) -> list[tuple[str, int]]:
    """After a claim, the points that its side was sure of: those left if a rival took the rest."""
    side, state = match.claimed, match.round
    if side is None:
        return []
    sure = {line.title: line.category.points[side] for line in scopa.tally(state).lines()}
    for rival in set(range(match.rules.sides)) - {side}:
        piles = [None if other == rival else pile for other, pile in enumerate(state.piles)]
        for line in scopa.score_piles(piles, rules=match.rules).lines():
            if line.category.name not in ("scopas", "declarations"):
                sure[line.title] = min(sure[line.title], line.category.points[side])
    return [(title, points) for title, points in sure.items() if points]
