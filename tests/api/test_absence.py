"""No night can stall, and nobody is locked out."""

import re
import time

import pytest

from nightcap_api.runtime.live.waiting import Wait
from nightcap_core.night.absence import Awaited
from nightcap_replays.log import logfile
from tests.servers import Guest, Server, abandoned_lobby, eventually, finish, ok, refusal


def move_in(guest, seat_pass):
    return guest.spectator.post("/move-ins", {"pass": seat_pass})


def test_the_autopilot_orders_for_a_locked_phone(server):
    ada, _ = server.table(options={"timer": 10})
    deadline = ada.view()["prompts"][0]["deadline"]
    ok(ada.order(wine=1))
    with ada.stream() as views:
        table = next(view for view in views if view["table"]["round"] == 2)["table"]
    assert 1000 * time.time() >= deadline
    assert table["history"][0]["autopilot"] == [1]


def test_one_person_alone_has_no_timer(server):
    (ada,) = server.table(1, homies=["easy"])
    assert ada.view()["prompts"][0]["deadline"] is None


def test_without_a_timer_the_host_plays_on_past_a_leaver(server):
    ada, bo = server.table(options={"timer": None})
    assert refusal(bo.send({"type": "autopilot", "seat": 0})) == (403, "not_host")
    assert ok(ada.send({"type": "autopilot", "seat": 1}))["waiting"] == [0]
    assert ok(ada.send({"type": "remove_guest", "seat": 1}))["seats"][1]["homie"] == "normal"
    assert ok(ada.order())["waiting"] == [0]
    assert refusal(bo.order("order-2-1")) == (403, "not_seated")


def test_a_seat_moves_to_another_browser_with_its_secrets_and_its_role(server):
    ada, bo = server.table()
    tip = ada.view()["table"]["tip"]
    assert refusal(bo.post("/passes", {"seat": 0})) == (403, "not_host")
    seat_pass = ok(ada.post("/passes", {"seat": 0}), 201)["pass"]
    laptop = Guest(server, ok(move_in(ada, f"{seat_pass[:5]}-{seat_pass[5:]}".lower()), 201))
    view = laptop.view()
    assert (laptop.seat, view["hosting"], view["table"]["tip"]) == (0, True, tip)
    assert (ada.view()["yours"], ada.view()["table"]["tip"]) == ([], None)
    assert refusal(move_in(ada, seat_pass)) == (409, "pass_spent")
    assert refusal(move_in(server.open(), seat_pass)) == (404, "no_such_pass")


def test_the_host_gives_a_lost_seat_back(server):
    ada, bo = server.table()
    ok(ada.send({"type": "remove_guest", "seat": 1}))
    back = Guest(server, ok(move_in(bo, ok(ada.post("/passes", {"seat": 1}), 201)["pass"]), 201))
    assert back.view()["seats"][1] == {"name": "Guest 1", "homie": None}


def test_a_pass_grows_old(db):
    with Server(db, settings="pass_seconds=-1") as server:
        ada = server.open()
        seat_pass = ok(ada.post("/passes", {"seat": 0}), 201)["pass"]
        assert refusal(move_in(ada, seat_pass)) == (409, "pass_spent")


def test_the_host_cannot_move_in_with_a_homie_to_read_its_secrets(server):
    ada = server.open(homies=["normal"])
    assert refusal(ada.post("/passes", {"seat": 1})) == (422, "not_a_guest")
    ok(ada.send({"type": "start"}))
    assert refusal(ada.post("/passes", {"seat": 1})) == (422, "not_a_guest")


QUICKLY = "away_seconds=0.6, limits=None"
TAKE_OVER = {"type": "take_over"}


@pytest.fixture(scope="module")
def watchful(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("watchful") / "nights.db", settings=QUICKLY) as running:
        yield running


def test_the_role_is_offered_once_the_host_is_gone_whatever_the_timer_does(watchful):
    ada, bo = watchful.table()
    stranger = Guest(watchful, {"night": ada.night, "token": watchful.open().token})
    with bo.socket() as socket:
        while not (socket.next() and socket.view["host_away"]):
            pass
        assert socket.view["away"] == [0]
        ok(bo.order())
        assert refusal(stranger.send(TAKE_OVER)) == (403, "not_seated")
        view = ok(bo.send(TAKE_OVER))
        assert (view["host"], view["host_away"], view["absent_host"]) == (1, False, 0)

        back = ada.view()
        assert (back["hosting"], back["absent_host"], back["away"]) == (False, 0, [])
        view = ok(ada.send(TAKE_OVER))
        assert (view["host"], view["absent_host"]) == (0, None)
        assert refusal(bo.send(TAKE_OVER)) == (409, "host_present")
    finish([ada, bo])
    assert logfile.load(ada.get("/log").content).night.over


@pytest.mark.parametrize("way", ["stream", "socket"])
def test_a_connected_host_is_never_replaced(watchful, way):
    ada, bo = abandoned_lobby(watchful, code=None)
    with getattr(ada, way)():
        time.sleep(1.5)
        assert not bo.view()["host_away"]
        assert refusal(bo.send(TAKE_OVER)) == (409, "host_present")
    eventually(lambda: bo.view()["host_away"])


def test_an_open_socket_whose_heartbeats_stop_is_a_dead_phone(watchful):
    ada, bo = watchful.table()
    with ada.socket(heartbeats=True) as socket:
        eventually(lambda: bo.view()["host_away"])

        def back():
            socket.connection.send("{}")
            return not bo.view()["host_away"]

        eventually(back)


def test_a_guest_picks_the_next_game_when_the_host_is_gone(watchful):
    ada, bo = watchful.table()
    finish([ada, bo])
    eventually(lambda: bo.view()["host_away"])
    ada.night = bo.night = ok(bo.send({"type": "rematch", "game": "beer-run-mini"}))["rematch"]
    assert bo.view()["hosting"]
    assert ok(ada.send(TAKE_OVER))["hosting"]


def test_a_restart_gives_the_host_time_to_come_back(db):
    with Server(db) as server:
        _, bo = abandoned_lobby(server)
        assert refusal(bo.send(TAKE_OVER)) == (409, "host_present")


def test_after_a_restart_the_host_is_told_when_a_dead_phones_seat_is_free(db):
    with Server(db) as server:
        ada, bo = abandoned_lobby(server)
        assert re.search(
            r"since it started.* in \d+ seconds", ada.post("/passes", {"seat": 1}).text
        )
        bo.view()
        assert "still here" in ada.post("/passes", {"seat": 1}).text


def claim(guest, seat):
    return ok(guest.post("/claims", {"seat": seat}), 201)


def test_a_name_gives_a_seat_only_once_the_host_allows_it_and_no_secret(watchful):
    ada, bo, cy = watchful.table(3, options={"timer": None})
    ok(bo.order(beer=3))
    older, asked = claim(ada.spectator, 1), claim(ada.spectator, 1)
    assert ada.view()["claims"] == [{"id": asked["id"], "seat": 1, "allowed": False}]
    answer = f"/claims/{asked['id']}", {"allow": True}
    assert refusal(move_in(ada, asked["pass"])) == (404, "no_such_pass")
    assert refusal(cy.post(*answer)) == (403, "not_host")
    assert refusal(ada.post(f"/claims/{older['id']}", {"allow": True})) == (404, "no_such_claim")
    with bo.stream():
        assert refusal(ada.post(*answer)) == (409, "guest_present")
    eventually(lambda: ada.post(*answer).is_success)
    assert ok(ada.post(*answer))["allowed"]
    assert refusal(move_in(ada, older["pass"])) == (404, "no_such_pass")
    view = Guest(watchful, ok(move_in(ada, asked["pass"]), 201)).view()
    assert (view["yours"], view["veiled"], view["table"]["your_orders"]) == ([1], [1], [])
    assert (view["seats"][1]["name"], view["claims"]) == ("Guest 1", [])


def test_a_seats_own_device_allows_or_refuses_a_claim(server):
    ada, bo = server.table(homies=["easy"])
    ok(bo.order(beer=3))
    assert refusal(ada.spectator.post("/claims", {"seat": 1})) == (422, "not_a_guest")
    refused = claim(ada.spectator, bo.seat)
    ok(bo.post(f"/claims/{refused['id']}", {"allow": False}))
    assert ada.view()["claims"] == []
    asked = claim(ada.spectator, bo.seat)
    ok(bo.post(f"/claims/{asked['id']}", {"allow": True}))
    assert refusal(move_in(ada, refused["pass"])) == (404, "no_such_pass")
    new = Guest(server, ok(move_in(ada, asked["pass"]), 201))
    assert new.view()["table"]["your_orders"][0]["units"] == {"beer": 3}
    ok(ada.send({"type": "remove_guest", "seat": new.seat}))
    assert refusal(new.post("/claims", {"seat": new.seat})) == (403, "kept_out")


def test_behind_a_locked_door_a_pass_alone_leads_to_its_night_and_no_claim_is_taken(server):
    ada = server.open()
    ok(ada.send({"type": "set_door", "locked": True}))
    assert refusal(ada.spectator.post("/claims", {"seat": 0})) == (403, "door_locked")
    seat_pass = ok(ada.post("/passes", {"seat": 0}), 201)["pass"]
    found = ok(server.http.post("/v1/passes/find", json={"pass": seat_pass.lower()}))
    assert found == {"night": ada.night}
    wrong = server.http.post("/v1/passes/find", json={"pass": "B" * 10})
    assert refusal(wrong) == (404, "no_such_pass")


@pytest.fixture(scope="module")
def brisk(tmp_path_factory):
    waits = "away_seconds=0.6, reach_seconds=0.4, call_seconds=0.2, homie_pace=0, limits=None"
    with Server(tmp_path_factory.mktemp("brisk") / "nights.db", settings=waits) as running:
        yield running


def glance(guest):
    """Opens the page, and closes it."""
    with guest.socket(screen=True, heartbeats=True) as socket:
        socket.next()


@pytest.mark.parametrize("timer", [None, 600])
def test_the_table_goes_on_without_a_closed_page_and_the_log_verifies(brisk, timer):
    ada, bo = brisk.table(options={"timer": timer}, seed="gone")
    glance(bo)
    with ada.socket(screen=True) as socket:
        socket.next()
        while (view := socket.view)["phase"] != "over":
            if view["prompts"]:
                socket.send({"type": "autopilot"}, view["prompts"][0]["key"])
            else:
                socket.next()
    records = logfile.load(ada.get("/log").content).night.records
    answers = [one for one in records if one.prompt and one.seat == 1]
    assert {(one.by, one.guest) for one in answers} == {("autopilot", None)}
    assert len(answers) == 8


def test_whoever_comes_back_plays_on_and_a_silent_program_is_waited_for(brisk):
    ada, bo, program = brisk.table(3, options={"timer": None})
    glance(bo)
    with ada.socket(screen=True) as socket:
        ok(ada.order())
        eventually(lambda: ada.view()["away"] == [1, 2])
        time.sleep(0.8)
        assert (ada.view()["waiting"], ada.view()["goes_on_at"]) == ([1, 2], None)
        ok(program.order())
        while not (socket.next() and socket.view["table"]["round"] == 2):
            pass
        with bo.socket(screen=True) as back:
            back.next()
            assert (back.view["on_autopilot"], len(back.view["prompts"])) == ([], 1)
            ok(ada.order()), ok(program.order())
            time.sleep(0.8)
            assert ok(bo.order("order-2-1", beer=1))["table"]["round"] == 3


def test_no_night_goes_on_in_a_pause_or_with_nobody_there(brisk):
    paused, empty = (brisk.table(options={"timer": None}) for _ in range(2))
    for ada, _ in paused, empty:
        ok(ada.order())
    ok(paused[0].send({"type": "pause"}))
    for guest in *empty, paused[1]:
        glance(guest)
    with paused[0].socket(screen=True), empty[0].spectator.socket(screen=True):
        time.sleep(1.5)
        assert [ada.spectator.view()["waiting"] for ada, _ in (paused, empty)] == [[1], [1]]
        assert ok(paused[0].send({"type": "resume"}))["goes_on_at"]
        eventually(lambda: paused[0].view()["table"]["round"] == 2)


def test_the_call_begins_when_the_opening_ends_or_is_skipped(brisk):
    ada = brisk.open(options={"timer": None})
    glance(ada.invite("Bo"))
    with ada.socket(screen=True):
        ok(ada.send({"type": "start", "opening": 120}))
        ok(ada.order())
        time.sleep(1.2)
        assert (ada.view()["waiting"], ada.view()["goes_on_at"]) == ([1], None)
        ok(ada.send({"type": "skip_opening", "for_all": True}))
        eventually(lambda: ada.view()["table"]["round"] == 2)


def test_each_absence_has_one_call_and_a_locked_shared_device_costs_one_wait():
    wait, gone = Wait(), frozenset(["tablet"])

    def after(now, *keys, timed=True, lead_in=0, unreached=gone):
        wait.update(Awaited(keys, gone, lead_in, timed), unreached, now, 8000)
        return wait.due, wait.shown

    assert after(0, "a", "b") == after(3000, "a", "b") == after(4000, "b") == (8000, 8000)
    assert after(20_000, "c") == (21_000, None)
    assert after(30_000, "d", lead_in=5) == (36_000, None)
    assert after(31_000, "d", unreached=frozenset()) == (None, None)
    assert after(50_000, "e", timed=False) == (70_000, 70_000)
