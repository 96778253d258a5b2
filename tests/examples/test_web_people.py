"""In a browser: who did what, and how seats are asked for, freed and given up."""

import time
from contextlib import closing

import pytest

import scopa
from scopa import records, variants
from tests.examples.web_pages import PHONE, PLAYABLE, Cable, capture, enter, expect, take_turn, tap
from tests.examples.web_support import played_on

pytestmark = pytest.mark.browser
FRIENDS = {0: "Anna", 1: "Bea"}


@pytest.fixture
def sit(new_page):
    def sit(server, room, *tokens):
        return [enter(new_page(PHONE), server.address, room, token) for token in tokens]

    return sit


def go(page, *steps):
    for step in steps:
        tap(page, step)


def test_the_result_and_the_record_keep_the_name_of_a_winner_who_left(serve, sit):
    server = serve()
    room = server.plant(played_on(scopa.new_match(seed=1), 4), FRIENDS)
    anna, bea = sit(server, room, "Anna", "Bea")
    go(bea, "#menu", "#open-resign", "#confirm")
    expect(anna, "#result").to_contain_text("You win!")
    go(anna, "#menu", "#open-leave", "#confirm")
    expect(bea, "#notes").to_contain_text("Anna has left the table.")
    server.kill()
    server.start()
    bea.reload()
    expect(bea, ".verdict b").to_contain_text("Anna")
    record = next(records.read(server.fetch(f"/rooms/{room}/record")[1]))
    assert (record.tags["Seat0"], record.tags["Seat1"]) == ("Anna", "Bea")


def test_a_latecomer_is_not_credited_with_earlier_plays(serve, sit):
    server = serve()
    room = server.plant(played_on(scopa.new_match(seed=1), 2), {0: "Anna"})
    anna, carlo = sit(server, room, "Anna", None)
    tap(carlo, "#ask")
    carlo.fill("#asking-name", "Carlo")
    tap(carlo, "#sit-1")
    tap(anna, ".knock .primary")
    expect(anna, "#notes").to_contain_text("Carlo has taken a seat.")
    take_turn(anna)
    take_turn(carlo)
    tap(anna, "#recent")
    expect(anna, "#panel .plays li >> nth=0").to_contain_text("Carlo played")
    expect(anna, "#panel .plays li >> nth=2").to_contain_text("Bot 2 played")
    go(anna, "#close", "#menu", "#open-resign", "#confirm")
    anna.wait_for_selector("#result")
    assert '"Bot 2 / Carlo"' in server.fetch(f"/rooms/{room}/record")[1]


def test_a_request_for_an_absent_players_seat_survives_a_reload_and_can_be_cancelled(serve, sit):
    server = serve("--away", 600)
    room = server.plant(scopa.new_match(seed=1), FRIENDS)
    anna, bea = sit(server, room, "Anna", None)
    tap(anna, "#menu")
    go(bea, "#ask", "#sit-1")
    expect(anna, "#panel .knock").to_be_visible()
    tap(bea, "#withdraw")
    expect(anna, ".knock").to_have_count(0)
    go(bea, "#ask", "#sit-1")
    bea.wait_for_selector("#withdraw")
    bea.reload()
    expect(bea, "#status").to_have_text("Waiting for Anna to admit you.")
    capture(anna, "knock-in-the-menu")
    tap(anna, "#panel .knock .primary")
    expect(bea, "#hand .card").to_have_count(3)
    (former,) = sit(server, room, "Bea")
    expect(former, "#hand .card").to_have_count(0)


@pytest.mark.parametrize("started", [False, True])
def test_the_host_frees_the_seat_of_whoever_is_away(serve, sit, started):
    server = serve("--away", 600)
    made = server.open()
    host, guest = sit(server, made["room"], made["token"], None)
    tap(guest, "#name-done")
    expect(host, "#seat-1").to_contain_text("Player")
    if started:
        go(host, "#start", "#game #menu")
    expect(host, "#free-1").to_have_count(0)
    guest.close()
    go(host, "#free-1", "#confirm")
    expect(host, "#seat-1").to_contain_text("Bot 2")


def test_only_the_partner_who_resigned_is_named(serve, sit):
    server = serve()
    match = scopa.new_match(variants.SCOPA_PARTNERS, seed=1)
    anna, carlo = sit(server, server.plant(match, {0: "Anna", 2: "Carlo"}), "Anna", "Carlo")
    go(anna, "#menu", "#open-resign")
    expect(anna, "#leave-instead").to_be_visible()
    tap(anna, "#confirm")
    expect(carlo, ".verdict p").to_have_text("Resigned: Anna")


def test_among_three_a_resignation_is_warned_of_and_names_no_winner_at_level_scores(serve, sit):
    server = serve()
    match = scopa.new_match(variants.SCOPA.replace(players=3), seed=1)
    anna, bea = sit(server, server.plant(match, FRIENDS), "Anna", "Bea")
    go(anna, "#menu", "#open-resign")
    expect(anna, "#panel").to_contain_text("The match ends now for everyone.")
    expect(anna, "#leave-instead").to_be_visible()
    tap(anna, "#confirm")
    expect(bea, ".verdict h2").to_have_text("Nobody wins.")


def test_a_slow_player_is_warned_and_told_and_no_clock_runs_at_an_empty_table(serve, sit, join):
    server = serve("--away", 2.5)
    room = server.plant(scopa.new_match(seed=1), FRIENDS)
    join(server, room)  # A spectator, so that the table is open.
    time.sleep(8)  # Longer than anyone may think or be away.
    with_bea = join(server, room, "Bea").table
    assert (with_bea["players"][0]["presence"], with_bea["can_hurry"]) == ("away", False)
    assert not join(server, room, "Anna").table["is_keeping_others_waiting"]
    anna, bea = sit(server, room, "Anna", "Bea")
    expect(anna, "#notes").to_contain_text("They may ask a bot to move for you.")
    go(bea, "#hurry", "#confirm")
    for page in (anna, bea):
        expect(page, "#notes").to_contain_text("A bot moved for Anna.")


def test_a_result_waits_for_whoever_was_away_at_the_rematch(serve, sit):
    server = serve("--away", 0.2, "--pause", 60)
    room = server.plant(scopa.new_match(seed=1), FRIENDS)
    (anna,) = sit(server, room, "Anna")
    go(anna, "#menu", "#open-resign", "#confirm", "#rematch")
    anna.wait_for_selector(PLAYABLE)
    (bea,) = sit(server, room, "Bea")
    expect(bea, "#panel").to_contain_text("You win!")
    capture(bea, "missed")
    tap(bea, "#next")
    expect(bea, "#panel").to_be_hidden()


def test_no_sheet_is_skipped_behind_an_older_one(serve, sit, join):
    server = serve()
    room = server.plant(played_on(scopa.new_match(seed=1), 35), FRIENDS)
    (anna,) = sit(server, room, "Anna")
    clients = [join(server, room, name) for name in FRIENDS.values()]
    clients[1].play()
    anna.wait_for_selector("#sheet")
    clients[1].send(type="dismiss", sheets=1, deal=True)
    for play in range(36):
        clients[(play + 1) % 2].play()
    expect(anna, "#next").to_have_text("Later round")
    tap(anna, "#next")
    expect(anna, "#panel-title").to_have_text("Round 2")


def test_the_invited_friend_is_a_partner_and_a_double_tap_is_no_error(serve, sit, join):
    server = serve()
    made = server.open(preset="scopa-partners", players=4)
    friend, other = sit(server, made["room"], None, None)
    friend.dblclick("#name-done")
    expect(friend, "#seat-0").to_contain_text("your partner")
    other.dblclick("#sit-1")
    expect(other, "#seat-1").to_contain_text("you")
    for page in (friend, other):
        expect(page, ".trouble:visible").to_have_count(0)
    hasty = join(server, made["room"])
    hasty.reply_to(type="sit", seat=3, name="Hasty")
    hasty.send(type="sit", seat=3, name="Hasty")
    hasty.send(type="move", seat=3)
    assert hasty.reply_to(type="ping") == {"type": "pong"}


def test_leaving_on_a_dead_connection_does_not_seem_to_work(serve, new_page):
    server = serve("--away", 600)
    room = server.plant(scopa.new_match(seed=1), FRIENDS)
    with closing(Cable(server.port)) as cable:
        anna = enter(new_page(PHONE), cable.address, room, "Anna")
        go(anna, "#menu", "#open-leave")
        cable.is_cut = True
        tap(anna, "#confirm")
        expect(anna, "#panel .trouble").to_contain_text("Connection lost")
        cable.is_cut = False
        expect(anna, ".trouble:visible, #panel progress").to_have_count(0)
        tap(anna, "#confirm")
        expect(anna, "#seat-0").to_contain_text("Bot 1")
        cable.is_cut = True
        expect(anna, ".trouble:visible").to_contain_text("Connection lost")
        tap(anna, "#menu")  # The banner does not cover it.


def test_leaving_opens_no_old_sheet(serve, sit):
    server = serve()
    room = server.plant(scopa.next_round(played_on(scopa.new_match(seed=1), 36)), FRIENDS)
    (anna,) = sit(server, room, "Anna")
    go(anna, "#menu", "#open-leave", "#confirm")
    anna.wait_for_selector("#ask")
    expect(anna, "#panel").to_be_hidden()


def test_pairs_are_offered_for_four_only(serve, new_page, join):
    server, page = serve(), new_page(PHONE)
    page.goto(f"http://{server.address}/")
    expect(page, "#players option").to_have_text(["4"])
    made = server.open(preset="scopa-partners", players=3)
    assert join(server, **made).table["preset"] == "scopa"
