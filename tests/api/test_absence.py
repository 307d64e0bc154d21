"""No night can stall, and nobody is locked out."""

import time

from nightcap_api.runtime.access.guests import Guest as Token
from nightcap_core import Night, Place, find_game
from nightcap_replays import open_store
from tests.servers import Guest, Server, eventually, ok, refusal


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


def still_lobby(server, minutes):
    tokens = [Token.new(), Token.new()]
    places = [Place("Ada", tokens[0].id), Place("Bo", tokens[1].id)]
    at = int(1000 * (time.time() - 60 * minutes))
    night = Night.open(find_game("drink-exchange"), tokens[0].id, places, at=at)
    with open_store(server.db) as store:
        store.append(night.id, 0, night.records)
        store.commit([token.key for token in tokens])
    return [Guest(server, {"night": night.id, "token": one.token}) for one in tokens]


def test_a_guest_takes_over_once_the_host_is_gone(db):
    with Server(db) as server:
        ada, bo = still_lobby(server, minutes=3)
        stranger = Guest(server, {"night": ada.night, "token": server.open().token})
        with ada.stream() as views:
            next(views)
            assert refusal(bo.send({"type": "take_over"})) == (409, "host_present")
            assert refusal(stranger.send({"type": "take_over"})) == (403, "not_seated")
        eventually(lambda: server.health()["streams"] == 0)
        assert ok(bo.send({"type": "take_over"}))["host"] == 1


def test_a_hosts_forgotten_tab_does_not_hold_the_night_for_ever(server):
    ada, bo = still_lobby(server, minutes=11)
    with ada.stream() as views:
        next(views)
        assert ok(bo.send({"type": "take_over"}))["host"] == 1
