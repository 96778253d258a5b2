"""The plain HTTP requests: the choices, the cards, a new table and a match's record."""

from contextlib import suppress
from typing import get_args

import house
from hall import Hall
from limits import MAX_MESSAGE, Allowance
from messages import Malformed, Message, Refused, field, read_message
from snapshot import aim
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from thinkers import levels

import scopa
from scopa import render

IN_PAIRS = ("scopa-partners", "scopone", "scopone-scientifico")  # The page promises a partner.


async def options(request: Request) -> Response:
    presets = {name: _preset(name) for name in scopa.variants.names()}
    return JSONResponse({"presets": presets, "decks": get_args(scopa.Style), "levels": levels()})


def _preset(name: str) -> Message:
    rules, seatings = scopa.variants.get(name), []
    for players in (4,) if name in IN_PAIRS else (2, 3, 4, 6):
        with suppress(scopa.RulesError):
            seatings.append(rules.replace(players=players).players)
    return {
        "players": rules.players,
        "seatings": seatings,
        "deck": rules.style,
        "aim": aim(rules),
        "house": house.offered(rules),
    }


async def card_picture(request: Request) -> Response:
    name = request.path_params["card"]
    try:
        card = None if name == "back" else scopa.Card.parse(name)
        picture = render.svg(card, style=request.path_params["style"])
    except scopa.ScopaError:
        return Response(status_code=404)
    return Response(picture, media_type="image/svg+xml", headers={"cache-control": "max-age=86400"})


async def create_room(request: Request) -> Response:
    hall: Hall = request.app.state.hall
    try:
        wish = read_message(await _start_of_body(request))
        name, starts = field(wish, "name", str), field(wish, "start", bool, False)
        preset, level, match, seat = (_again if "room" in wish else _afresh)(hall, wish)
    except (Refused, scopa.ScopaError) as error:
        return _refusal(error, 400)
    if not hall.has_space():
        return _refusal(Refused("every table is taken: try again later"), 503)
    if not _allowance_of(request).take():
        return _refusal(Refused("you have opened too many tables: wait a minute"), 429)

    room = hall.open(preset, level, match)
    host = room.seats.add(seat, name)
    host.sheets_read = len(match.scores)
    if starts:
        room.start()
    room.changed()
    return JSONResponse({"room": room.key, "token": host.token})


def _afresh(hall: Hall, wish: Message) -> tuple[str, str, scopa.MatchState, int]:
    """The preset, the level, the match and the host's seat."""
    preset, level = scopa.variants.get(field(wish, "preset", str)), field(wish, "level", str)
    rules = preset.replace(players=field(wish, "players", int), style=field(wish, "deck", str))
    rules = house.with_house_rules(rules, field(wish, "house", list, []))
    if level not in levels():
        raise Malformed(f"the level is one of {', '.join(levels())}")
    match = scopa.new_match(rules, seed=hall.settings.seed)
    return _name_of(preset, rules.players), level, match, 0


def _again(hall: Hall, wish: Message) -> tuple[str, str, scopa.MatchState, int]:
    """Likewise, for one of a player's turns in a match that has just ended."""
    room, turn = hall.find(field(wish, "room", str)), field(wish, "move_count", int)
    player = room and room.seats.with_token(field(wish, "token", str))
    if room and player and room.match.is_over:
        for match in scopa.replay(room.match):
            is_their_turn = not match.round.is_over and match.round.turn == player.seat
            if match.move_count == turn and is_their_turn:
                return room.preset, room.level, match, player.seat
    raise Refused("that position is no longer there")


async def record(request: Request) -> Response:
    hall: Hall = request.app.state.hall
    room = hall.find(request.path_params["room"])
    wanted = request.query_params.get("match")
    for result in reversed(room.finished if room else []):
        if room and wanted in (None, str(result["number"])):
            headers = {"content-disposition": f'attachment; filename="{room.preset}.txt"'}
            return PlainTextResponse(result["record"], headers=headers)
    return PlainTextResponse("There is no finished match at that table.", 404)


async def _start_of_body(request: Request) -> bytes:
    body = b""
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_MESSAGE:
                break
    return body


def _name_of(preset: scopa.Rules, players: int) -> str:
    """Its own name, whichever alias it was asked for by."""
    if preset is scopa.variants.SCOPA_PARTNERS and players < preset.players:
        return "scopa"
    return next(name for name in scopa.variants.names() if scopa.variants.get(name) is preset)


def _allowance_of(request: Request) -> Allowance:
    """The new tables that are left to this address."""
    allowances: dict[str, Allowance] = request.app.state.allowances
    for address in [address for address in allowances if allowances[address].is_unused()]:
        del allowances[address]
    a_minute = request.app.state.hall.settings.tables_a_minute
    address = request.client.host if request.client else ""
    return allowances.setdefault(address, Allowance(a_minute, a_minute / 60))


def _refusal(error: Exception, status: int) -> Response:
    return JSONResponse({"error": str(error)}, status)
