"""Plays and score sheets as the page shows them, worded in the language in force."""

from functools import lru_cache

from game import Step
from messages import Malformed, Message
from room import Room

import scopa
from scopa import render

USUAL_POINTS = ("cards", "coins", "settebello", "primiera", "scopas")


def plays(room: Room, round_index: int) -> list[Message]:
    """Each step is told with the names of those who sat at the table then."""
    game, rules, language = room.game, room.match.rules, scopa.current_language()
    return [
        _told(step, room.names_at(number), rules, language)
        | {"news": [entry._asdict() for entry in room.logbook.after(number)]}
        for number, step in zip(game.steps_of(round_index), game.rounds[round_index], strict=True)
    ]


@lru_cache(maxsize=8192)
def _told(step: Step, names: tuple[str, ...], rules: scopa.Rules, language: str) -> Message:
    """One step: the cards that moved, its sentences, and a note on what cards cannot show."""
    told: Message = {"seat": None, "card": None, "taken": "", "scopas": 0, "leftovers": None}
    notable: list[scopa.Event] = []
    for event in step:
        match event:
            case scopa.Played(seat=seat, card=card):
                told |= {"seat": seat, "name": names[seat], "card": str(card)}
            case scopa.Captured(seat=seat, card=taker, cards=cards):
                told |= {"seat": seat, "name": names[seat], "taken": str(cards)}
                if taker is None:
                    notable.append(event)
            case scopa.Swept():
                told["scopas"] += 1
            case scopa.Declared(declaration=shown):  # Briefly, as its cards lie face up.
                why = render.text(shown, rules=rules)
                told["declared"] = {"seat": shown.seat, "name": names[shown.seat]}
                told["declared"] |= {"why": why, "points": shown.points}
            case scopa.Claimed():
                notable.append(event)
            case scopa.Chosen(choice=choice) if str(choice) in ("keep", "table"):
                notable.append(event)
            case scopa.LeftoversAwarded(side=side, cards=cards):
                told["leftovers"] = {"side": side, "cards": str(cards)}

    def sentences(events: list[scopa.Event]) -> str:
        with scopa.language(language):
            return render.text(events, names=names, rules=rules)

    return told | {
        "text": sentences([event for event in step if not isinstance(event, scopa.RoundScored)]),
        "note": sentences(notable),
        "cheer": sentences([event for event in step if isinstance(event, scopa.Swept)]),
    }


def sheet_lines(score: scopa.RoundScore, rules: scopa.Rules) -> list[Message]:
    about = {part.name: part.describe(rules.style) for part in rules.scoring}
    if rules.declarations:
        about["declarations"] = rules.declarations.describe(rules.style)
    return [
        {
            "about": about.get(line.category.name),
            "is_usual": line.category.name in USUAL_POINTS,
            "name": line.category.name,
            "title": line.title,
            "points": line.category.points,
            "details": line.details,
            "tied": line.category.tied,
            "counts": line.category.counts,
            "cards": [str(cards) for cards in line.category.cards],
            "outright_winner": line.category.outright_winner,
        }
        for line in score.lines()
    ]


def sheet(room: Room, round_index: int) -> Message:
    """A finished round's score sheet, with its plays."""
    scores = room.match.scores
    if not 0 <= round_index < len(scores):
        raise Malformed("that round has no score sheet")
    steps = zip(room.game.steps_of(round_index), room.game.rounds[round_index], strict=True)
    scored_at = next(
        number
        for number, step in steps
        if any(isinstance(event, scopa.RoundScored) for event in step)
    )
    later = scores[round_index + 1 :]
    return {
        "type": "sheet",
        "round": round_index,
        "lines": sheet_lines(scores[round_index], room.match.rules),
        "names": room.names_at(scored_at),
        "points": scores[round_index].points,
        "totals": [
            total - sum(score.points[side] for score in later)
            for side, total in enumerate(room.match.totals)
        ],
        "plays": plays(room, round_index),
        "card_names": card_names(scopa.CardSet(scopa.DECK), room.match.rules),
    }


def card_names(cards: scopa.CardSet, rules: scopa.Rules) -> dict[str, str]:
    return {str(card): card.name(rules.style) for card in cards}


def move_told(move: scopa.Move | scopa.Choice, rules: scopa.Rules) -> Message:
    if isinstance(move, scopa.Choice):
        return {"choice": str(move)}
    return {
        "move": str(move),
        "card": str(move.card),
        "taken": str(move.captures),
        "wild": move.wild,
        "text": render.text(move, rules=rules),
    }
