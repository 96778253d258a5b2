"""Taking, changing, leaving and coming back to a seat."""

import json
import sqlite3
import time
from contextlib import closing

import scopa
from tests.examples.web_support import played_on
from tests.support import DATA


def names(table):
    return [player["short_name"] for player in table["players"]]


def test_seats_and_names_before_the_start(serve, join):
    server = serve()
    made = server.open(players=4, name="Anna")
    host = join(server, **made)
    guest, other_tab = (join(server, made["room"], browser="guest's") for _ in range(2))
    token = guest.reply_to(type="sit", seat=1, name=" ＡNNA ")["token"]
    assert other_tab.notice() == {"type": "seated", "token": token}
    assert other_tab.reply_to(type="sit", seat=2, name="Again")["type"] == "refused"
    host.wait_for(lambda table: names(table) == ["Anna", "ＡNNA (2)", "Bot 3", "Bot 4"])

    assert "only the host" in guest.reply_to(type="start")["error"]
    assert "not free" in guest.reply_to(type="move", seat=0)["error"]
    guest.send(type="move", seat=2)
    guest.send(type="rename", name="bot 2")
    host.wait_for(lambda table: names(table) == ["Anna", "Bot 2", "bot 2 (2)", "Bot 4"])
    host.send(type="move", seat=2)
    other_tab.wait_for(lambda table: table["seat"] == 0)
    host.send(type="leave")
    assert guest.wait_for(lambda table: table["is_host"])["players"][2]["free"]
    assert join(server, **made).table["seat"] is None


def test_the_host_admits_whoever_wants_a_seat_in_mid_game(serve, join):
    server = serve()
    room = server.plant(scopa.new_match(), {0: "Anna"})
    host, first, second = join(server, room, "Anna"), join(server, room), join(server, room)

    def knock(client, name):
        client.send(type="sit", seat=1, name=name)
        table = host.wait_for(lambda table: name in [knock["name"] for knock in table["knocks"]])
        return table["knocks"][-1]["number"]

    host.send(type="answer", knock=knock(first, "Bea"), admit=False)
    assert "did not admit" in first.notice()["error"]
    assert first.table["view"]["hand"] == ""
    knock(first, "Beatrice")
    host.send(type="answer", knock=knock(second, "Carlo"), admit=True)
    assert second.notice()["type"] == "seated"
    assert "not free" in first.notice()["error"]
    assert second.wait_for(lambda table: table["seat"] == 1)["view"]["hand"]

    second.send(type="leave")
    host.wait_for(lambda table: table["players"][1]["free"])
    knock(first, "Bice")
    host.send(type="leave")
    assert first.notice()["type"] == "seated"


def test_a_bot_stands_in_for_whoever_is_gone_or_slow(serve, join):
    server = serve("--away", 0.2)
    room = server.plant(scopa.new_match(), {0: "Anna", 1: "Bea"})
    bea = join(server, room, "Bea")
    assert bea.wait_for(lambda table: table["can_play"])["is_host"]
    anna = join(server, room, "Anna")
    bea.play()
    assert anna.wait_for(lambda table: table["can_play"])["is_host"]

    # Anna is back but does not play, so in time Bea can have a bot make that one move.
    assert bea.wait_for(lambda table: table["can_hurry"])["view"]["move_count"] == 2
    bea.send(type="hurry", move_count=2)
    bea.play()
    assert anna.wait_for(lambda table: table["view"]["move_count"] == 4)["can_play"]


def test_sheets_resigning_and_a_rematch(serve, join):
    server = serve()
    room = server.plant(played_on(scopa.new_match(seed=1), 35), {0: "Anna", 1: "Bea"})
    anna, bea = join(server, room, "Anna"), join(server, room, "Bea", language="it-IT")
    bea.play()
    for _ in range(2):
        anna.send(type="dismiss", sheets=1, deal=True)
    assert anna.wait_for(lambda table: table["round"] == 1)["sheets_read"] == 1
    assert bea.wait_for(lambda table: table["round"] == 1)["sheets_read"] == 0
    titles = [client.reply_to(type="sheet", round=0)["lines"][0]["title"] for client in (anna, bea)]
    assert titles == ["Cards", "Carte"]

    bea.send(type="resign")
    assert anna.wait_for(lambda table: table["conceded"] == 1)["view"]["winner"] == 0
    anna.send(type="rematch")
    waiting = bea.wait_for(lambda table: table["players"][0]["wants_rematch"])
    assert waiting["match_number"] == 0
    bea.send(type="rematch")
    again = anna.wait_for(lambda table: table["match_number"] == 1)
    assert (names(again), again["view"]["totals"], again["sheets"]) == (["Anna", "Bea"], [0, 0], 0)


def serve_stored(serve, version):
    server = serve()
    server.kill()
    for table in ("rooms", "matches"):
        server.sql(f"DROP TABLE {table}")
    stored = DATA / f"web-table-{version}" / "tables.sql"
    with closing(sqlite3.connect(server.database)) as database:
        database.executescript(stored.read_text(encoding="utf-8"))
    return server.start()


def test_a_database_that_release_1_2_wrote_keeps_who_did_what(serve, join):
    server = serve_stored(serve, 2)
    ((room,),) = server.sql("SELECT key FROM rooms")
    bea = join(server, room, "Bea")
    assert (names(bea.table), bea.table["view"]["hand"]) == (["Anna", "Bea", "Bot 3"], "4S 5S")
    assert [play["name"] for play in bea.table["plays"][2:]] == ["Anna", "Bea", "Carlo"]
    assert [result["resigner"] for result in bea.table["missed_results"]] == ["Anna"]
    anna = join(server, room, "Anna")
    anna.send(type="play", move="JD", move_count=4)
    assert bea.wait_for(lambda table: table["can_play"])["view"]["move_count"] == 5


def test_a_database_that_release_1_1_wrote_opens_and_plays_on(serve, join):
    server = serve_stored(serve, 1)
    ((room, save),) = server.sql("SELECT key, save FROM rooms")
    bea = join(server, room, json.loads(save)["meta"]["players"][1]["token"])
    assert (names(bea.table), bea.table["view"]["hand"]) == (["Anna", "Bea"], "6D 7H")
    assert [play["name"] for play in bea.table["plays"][1:]] == ["Anna", "Bea", "Anna"]
    assert bea.play()["view"]["move_count"] == 4


def test_whoever_was_gone_stays_so_when_the_last_player_drops_and_returns(serve, join):
    server = serve("--away", 2.5, "--pause", 60)
    room = server.plant(scopa.new_match(), {0: "Anna", 1: "Bea"})
    bea = join(server, room, "Bea")
    bea.wait_for(lambda table: table["is_host"])
    bea.socket.close()
    time.sleep(2.2)
    assert join(server, room, "Bea").table["is_host"]


def test_a_request_from_a_second_tab_is_granted_with_no_refusal(serve, join):
    server = serve()
    room = server.plant(scopa.new_match(), {0: "Anna"})
    host = join(server, room, "Anna")
    _, tab = (join(server, room, browser="one") for _ in range(2))
    tab.send(type="sit", seat=1, name="Bea")
    (knock,) = host.wait_for(lambda table: table["knocks"])["knocks"]
    host.send(type="answer", knock=knock["number"], admit=True)
    assert tab.notice()["type"] == "seated"


def test_a_swap_turns_down_the_request_for_that_seat(serve, join):
    server = serve("--away", 0.2)
    made = server.open()
    host, bea, carlo = join(server, **made), join(server, made["room"]), join(server, made["room"])
    bea.reply_to(type="sit", seat=1, name="Bea")
    bea.socket.close()
    host.wait_for(lambda table: table["players"][1]["presence"] == "gone")
    carlo.send(type="sit", seat=1, name="Carlo")
    host.wait_for(lambda table: table["knocks"])
    host.send(type="move", seat=1)
    assert "not free" in carlo.notice()["error"]


def test_a_hurried_bot_plays_a_card_after_its_choice(serve, join):
    server = serve("--away", 0.2)
    rules = scopa.variants.SCOPA.replace(deal=scopa.parts.Deal(cut=True))
    room = server.plant(scopa.new_match(rules), {0: "Anna", 1: "Bea"})
    join(server, room, "Anna")
    bea = join(server, room, "Bea")
    bea.wait_for(lambda table: table["can_hurry"])
    bea.send(type="hurry", move_count=0)
    assert bea.wait_for(lambda table: table["can_play"])["view"]["move_count"] == 2


def test_a_sheet_names_those_who_played_it_after_a_resignation_between_rounds(serve, join):
    server = serve()
    room = server.plant(played_on(scopa.new_match(seed=1), 36), {0: "Anna", 1: "Bea"})
    anna = join(server, room, "Anna")
    join(server, room, "Bea").send(type="leave")
    anna.wait_for(lambda table: table["players"][1]["free"])
    anna.send(type="resign")
    assert anna.reply_to(type="sheet", round=0)["names"] == ["Anna", "Bea"]


def test_a_result_says_who_called_out(serve, join):
    server = serve()
    rules = scopa.variants.SCOPA.replace(end=scopa.parts.Target(11, claim=True))
    anna = join(server, server.plant(scopa.new_match(rules, totals=[8, 3]), {0: "Anna"}), "Anna")
    anna.send(type="choose", choice="claim", move_count=0)
    result = anna.wait_for(lambda table: table["result"])["result"]
    assert (result["claimer"], result["winner"]) == ("Anna", 1)


def test_no_clock_runs_for_a_player_who_keeps_nobody_waiting(serve, join):
    server = serve("--away", 0.5)
    room = server.plant(scopa.new_match(seed=1), {0: "Anna", 1: "Bea"})
    join(server, room, "Anna")
    time.sleep(2.5)  # Longer than she could think if Bea were there.
    assert not join(server, room, "Anna").table["is_keeping_others_waiting"]


def test_every_finished_match_is_kept_as_it_ended(serve, join):
    server = serve()
    room = server.plant(played_on(scopa.new_match(seed=1), 36), {0: "Anna", 1: "Bea"})
    anna, bea = join(server, room, "Anna"), join(server, room, "Bea")
    for request in ("resign", "rematch"):
        bea.send(type=request)
    anna.wait_for(lambda table: table["players"][1]["wants_rematch"])
    record = server.fetch(f"/rooms/{room}/record")[1]
    anna.send(type="rename", name="Zed")
    anna.send(type="leave")
    table = bea.wait_for(lambda table: table["players"][0]["free"])
    assert (table["match_number"], table["players"][1]["wants_rematch"]) == (0, False)
    assert (
        table["result"]["names"] == bea.reply_to(type="sheet", round=0)["names"] == ["Anna", "Bea"]
    )

    for request in ("rematch", "resign"):
        bea.send(type=request)
    bea.wait_for(lambda table: table["matches"] == 2)
    server.kill()
    results = join(server.start(), room).reply_to(type="matches")["results"]
    assert [result["names"] for result in results] == [["Anna", "Bea"], ["Bot 1", "Bea"]]
    assert server.fetch(f"/rooms/{room}/record?match=0")[1] == record
    assert '"Bot 1"' in server.fetch(f"/rooms/{room}/record")[1]


def test_a_host_comes_back_in_another_browser_as_the_same_person(serve, join):
    server = serve("--away", 600)
    room = server.plant(scopa.new_match(seed=1), {0: "Anna", 1: "Bea"})
    bea, anna = join(server, room, "Bea"), join(server, room)
    anna.send(type="sit", seat=0, name="")  # At once, as a page does after a restart.
    (knock,) = bea.wait_for(lambda table: table["knocks"])["knocks"]
    assert (knock["name"], knock["is_return"]) == ("Anna", True)
    bea.send(type="answer", knock=knock["number"], admit=True)
    assert anna.notice()["token"] != "Anna"
    table = anna.wait_for(lambda table: table["seat"] == 0)
    assert (names(table), table["is_host"], table["news"]) == (["Anna", "Bea"], True, [])


def test_a_turn_of_a_finished_match_can_be_played_again_by_its_player(serve, join):
    server = serve()
    match = played_on(scopa.new_match(seed=1), 5)
    over, going = (server.plant(m, {0: "Anna", 1: "Bea"}) for m in (scopa.concede(match, 0), match))
    table = join(server, **server.open(room=over, token="Bea", move_count=3, start=True)).table
    assert (table["seat"], table["can_play"], table["can_hint"]) == (1, True, True)
    assert table["view"]["hand"] == str(played_on(scopa.new_match(seed=1), 3).round.hands[1])
    for room, token, turn in [(over, "Bea", 2), (over, "Eve", 3), (going, "Bea", 3)]:
        assert server.try_to_open(room=room, token=token, move_count=turn)[0] == 400


def test_a_database_that_release_2_0_wrote_keeps_its_finished_matches(serve, join):
    server = serve_stored(serve, 3)
    ((room,),) = server.sql("SELECT key FROM rooms")
    (result,) = join(server, room, "Bea").reply_to(type="matches")["results"]
    assert (result["names"], result["resigner"]) == (["Anna", "Bea"], "Bea")
    assert "Conceded: side 1" in server.fetch(f"/rooms/{room}/record?match=0")[1]
