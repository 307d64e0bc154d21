"""No night can stall, and nobody is locked out."""

import time

import pytest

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
