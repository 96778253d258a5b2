"""All that one browser is sent about a table, built from its seat's view and public facts."""

from collections.abc import Iterable

from door import Visitor
from messages import Message
from results import counted
from room import Room
from seats import Player
from telling import card_names, plays, sheet_lines

import scopa
from scopa import parts, render


def snapshot(room: Room, visitor: Visitor) -> Message:
    view, rules, player = room.view(visitor.seat), room.match.rules, visitor.player
    can_play = bool(scopa.legal_moves(view) or scopa.choices(view))
    is_host = player is not None and player is room.seats.host
    keeps_door = player is not None and player is room.seats.doorkeeper
    declarations = _coming_declarations(room.match) if can_play else []
    return {
        "type": "table",
        "seat": visitor.seat,
        "known_by": visitor.known_by,
        "started": room.started,
        "preset": room.preset,
        "aim": aim(rules),
        "rules": rules.describe(),
        "capture_rule": rules.capture.describe(rules.style),
        "players": [_player(room, seat) for seat in range(rules.players)],
        "match_number": room.match_number,
        "round": len(room.game.rounds) - 1,
        "round_over": view.is_over,
        "view": scopa.to_dict(view)["data"],
        "card_names": card_names(scopa.CardSet(scopa.DECK) - view.unseen, rules),
        "sweeps": [_sweep_cards(view, side) for side in range(rules.sides)],
        "wild_values": _wild_values(view, declarations),
        "declaring": _declaring(declarations, rules),
        "may_declare": _declaring(_offered_declarations(room.match) if can_play else [], rules),
        "events": scopa.to_dict(room.game.rounds[-1][-1])["data"],
        "plays": plays(room, -1),
        "sheet": sheet_lines(scopa.tally(view), rules) if view.is_over else [],
        "sheets": len(room.match.scores),
        "sheets_read": player.sheets_read if player else 0,
        "conceded": view.conceded,
        "result": room.result(),
        "counted": counted(room.match),
        "matches": len(room.finished),
        "missed_results": player.missed_results if player else [],
        "news": _news(room, player),
        "can_play": can_play,
        "choices": [str(choice) for choice in scopa.choices(view)],
        "is_keeping_others_waiting": can_play and room.is_nearly_held_up,
        "can_hint": can_play and room.gives_hints,
        "can_hurry": player is not None and not can_play and room.is_held_up,
        "is_host": is_host,
        "knocks": [knock._asdict() for knock in room.door.knocks()] if keeps_door else [],
        "doorkeeper": room.seats.doorkeeper and room.seats.doorkeeper.name,
        "knocking": visitor.knock is not None,
        "away_seconds": room.settings.away,
    }


def aim(rules: scopa.Rules) -> Message:
    lowest_wins = isinstance(rules.end, parts.Target) and rules.end.lowest_wins
    return {"target": rules.target, "lowest_wins": lowest_wins}


def _news(room: Room, player: Player | None) -> list[Message]:
    """What people have done since the viewer last played, or lately for a spectator."""
    since = player.news_from if player else room.game.steps - room.seats.count
    return [entry._asdict() for entry in room.logbook.entries if entry.steps >= since]


def _player(room: Room, seat: int) -> Message:
    player, name, level = room.seats.at(seat), room.seats.names()[seat], room.level_of(seat)
    presence = room.seats.presence(player) if player else None
    is_awaited = player is not None and presence == "away"
    return {
        "name": name if player else f"{name} ({level})",
        "short_name": name,
        "level": level,
        "free": player is None,
        "side": room.match.rules.side_of(seat),
        "is_host": player is not None and player is room.seats.host,
        "presence": presence,
        "seconds_left": room.seats.seconds_until_gone(player) if player and is_awaited else None,
        "wants_rematch": player is not None and player.wants_rematch,
    }


def _sweep_cards(view: scopa.View, side: int) -> list[str]:
    """A card to show for each scopa. The dealer's has no card of its own, so it shows one taken."""
    return [
        str(sweep.card or next(iter(sweep.cards)))
        for sweep in view.sweeps
        if view.rules.side_of(sweep.seat) == side
    ]


def _coming_declarations(match: scopa.MatchState) -> list[scopa.Declaration]:
    """What the next play will declare, for each value that the matta may be given."""
    if match.rules.declarations is None:
        return []
    one_for_each_value = {move.wild: move for move in scopa.legal_moves(match)}
    return _declared_by(one_for_each_value.values(), match)


def _offered_declarations(match: scopa.MatchState) -> list[scopa.Declaration]:
    return _declared_by({scopa.Choice("declare")} & set(scopa.choices(match)), match)


def _declared_by(
    actions: Iterable[scopa.Move | scopa.Choice], match: scopa.MatchState
) -> list[scopa.Declaration]:
    steps = (scopa.events(match, scopa.apply(match, action), seat=None) for action in actions)
    return [each.declaration for step in steps for each in step if isinstance(each, scopa.Declared)]


def _declaring(declarations: list[scopa.Declaration], rules: scopa.Rules) -> Message | None:
    if not declarations:
        return None
    return {"points": declarations[0].points, "why": render.text(declarations[0], rules=rules)}


def _wild_values(view: scopa.View, coming: list[scopa.Declaration]) -> dict[str, list[int]]:
    """The matta, with the value that it has or those that it is about to be given."""
    values = sorted(shown.wild for shown in (*view.declarations, *coming) if shown.wild)
    if not values or view.rules.declarations is None:
        return {}
    return {str(view.rules.declarations.wild_card): values}
