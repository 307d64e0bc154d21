import time

from nightcap_api.runtime.access.guests import Guest as Token
from nightcap_core import Night, Place, find_game
from nightcap_replays import open_store
from tests.servers import Guest, Server, at_once, eventually, finish, ok, refusal


def test_phones_that_come_back_together_share_one_load(db):
    with Server(db) as server:
        ada, _ = server.table()
        server.stop()
        server.start()
        assert {view["seq"] for view in at_once([ada.view] * 30)} == {3}
        assert server.metric("loads_total") == 1


def test_a_hosts_pass_to_anothers_seat_dies_with_the_role(server):
    ada, bo, cy = server.table(3)
    ok(cy.send({"type": "leave", "seat": 2}))
    seat_pass = ok(ada.post("/passes", {"seat": 2}), 201)["pass"]
    ok(ada.send({"type": "hand_over", "seat": 1}))
    ok(bo.send({"type": "remove_guest", "seat": 0}))
    for thief in ada, ada.spectator:
        assert refusal(thief.post("/move-ins", {"pass": seat_pass})) == (404, "no_such_pass")
    assert (bo.view()["yours"], bo.view()["hosting"]) == ([1], True)


def test_a_removed_guest_stays_out_until_the_host_relents_and_the_door_locks(server):
    ada = server.open()
    bo = ada.invite("Bo")
    assert ok(ada.send({"type": "remove_guest", "seat": 1}))["kept_out"] == ["Bo"]
    assert refusal(bo.post("/seats", {"name": "Not Bo"}))[0] == 403
    ok(ada.send({"type": "let_back", "index": 0}))
    assert ok(ada.send({"type": "set_door", "locked": True}))["locked"]
    assert refusal(bo.post("/seats", {"name": "Bo"}))[1] == "door_locked"
    ok(ada.send({"type": "set_door", "locked": False}))
    assert ok(bo.post("/seats", {"name": "Bo"}), 201)["seat"] == 1


def test_a_timer_keeps_its_length_after_the_clock_was_an_hour_fast(db):
    host, fast = Token.new(), int(1000 * (time.time() + 3600))
    places = [Place("Ada", host.id), Place("Bo", "bo")]
    night = Night.open(find_game("drink-exchange"), host.id, places, at=fast, options={"timer": 10})
    night = night.submit(host.id, {"type": "start"}, at=fast)
    night = night.submit("bo", {"type": "autopilot"}, prompt="order-1-1", at=fast + 9000)
    with open_store(db) as store:
        store.append(night.id, 0, night.records)
        store.commit([host.key])
    with Server(db, settings="grace_seconds=0") as server:
        ada = Guest(server, {"night": night.id, "token": host.token})
        eventually(lambda: ada.view()["table"]["round"] == 2)
        assert ada.view()["deadline"] / 1000 - time.time() < 60


def test_a_log_file_is_verified_once_however_it_is_scrubbed(db):
    with Server(db) as server:
        ada, bo = server.table()
        finish([ada, bo])
        log = ada.get("/log").content
        place = server.http.post("/v1/logs/check", content=log).headers["location"]
        for step in 3, 9, 5:
            by_place = ok(server.http.get(f"{place}/replay", params={"step": step}))
            sent = ok(server.http.post("/v1/logs/replay", content=log, params={"step": step}))
            assert (by_place, by_place["seq"]) == (sent, step)
        assert server.metric("loads_total") == 1
        assert refusal(server.http.get("/v1/logs/other/replay")) == (404, "no_such_log")
        refused = server.http.post("/v1/logs/check", content=b"\n" * 8 * 2**20)
        assert refusal(refused) == (422, "bad_log")
        assert "lines" in refused.json()["detail"]
