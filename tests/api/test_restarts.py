import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from nightcap_api.runtime.access.guests import Guest as Token
from nightcap_core import Night, Place, find_game
from nightcap_replays import open_store
from tests.servers import Guest, Server, eventually, finish, ok


def stored_night(db, started_seconds_ago, people=2, homies=0):
    at = int(1000 * (time.time() - started_seconds_ago))
    places = [Place(f"Guest {n}", f"guest-{n}") for n in range(people)]
    places += [Place("Gus", homie="hard")] * homies
    night = Night.open(find_game("drink-exchange"), "guest-0", places, at=at)
    night = night.submit("guest-0", {"type": "start"}, at=at)
    with open_store(db) as store:
        store.append(night.id, 0, night.records)
    return night.id


def autopilot_records(db, night):
    with open_store(db) as store:
        return [record for record in store.verify(night).records if record.by == "autopilot"]


def test_nothing_acknowledged_is_lost_to_a_kill(db):
    acknowledged = {}

    def play(guest):
        with suppress(httpx.TransportError, RuntimeError):
            while True:
                for command in "pause", "resume":
                    acknowledged[guest.night] = ok(guest.send({"type": command}))["seq"]

    with Server(db, "--no-rate-limit") as server, ThreadPoolExecutor(6) as pool:
        hosts = [server.table(1, homies=["easy"])[0] for _ in range(6)]
        playing = [pool.submit(play, host) for host in hosts]
        eventually(lambda: len(acknowledged) == 6 and min(acknowledged.values()) > 10)
        server.kill()
        for guest in playing:
            guest.result()
        server.start()
        for host in hosts:
            assert host.view()["seq"] - acknowledged[host.night] in (0, 1)


def test_a_restart_keeps_orders_tokens_keys_and_deadlines(db):
    with Server(db) as server:
        ada, bo = server.table(homies=["easy", "hard"])
        ok(ada.send({"type": "set_options", "options": {"timer": 300}}, key="timer"))
        before = ok(ada.order(beer=4))
        server.kill()
        server.start()
        assert (
            ok(ada.send({"type": "set_options", "options": {"timer": 300}}, key="timer")) == before
        )
        assert server.health()["timers"] == 1
        assert finish([ada, bo])["table"]["history"][0]["orders"][0] == {"beer": 4}


def test_a_deadline_missed_while_down_gets_a_grace_period_and_fires_once(db):
    night = stored_night(db, started_seconds_ago=3600)
    started = 1000 * time.time()
    with Server(db, settings="grace_seconds=2") as server:
        # Nobody asks for the night, so only its timer can have loaded it.
        fired = eventually(lambda: autopilot_records(db, night))
        assert [record.seat for record in fired] == [0, 1]
        assert fired[0].at >= started + 2000
        view = Guest(server, {"night": night}).view()
        assert (view["table"]["round"], view["table"]["history"][0]["autopilot"]) == (2, [0, 1])
        assert view["deadline"] == fired[-1].at + 48_000
    assert autopilot_records(db, night) == fired


def test_views_show_the_deadline_that_the_grace_period_gives(db):
    night = stored_night(db, started_seconds_ago=3600)
    started = 1000 * time.time()
    with Server(db, settings="grace_seconds=500") as server:
        view = Guest(server, {"night": night}).view()
        assert view["waiting"] == [0, 1]
        assert view["deadline"] >= started + 500_000


def test_a_pause_keeps_what_is_left_of_the_grace_period(db):
    night, token = stored_night(db, started_seconds_ago=3600), Token.new("guest-0")
    with open_store(db) as store:
        store.commit([token.key])
    with Server(db, settings="grace_seconds=3") as server:
        host = Guest(server, {"night": night, "token": token.token})
        promised = host.view()["deadline"]
        ok(host.send({"type": "pause"}))
        left = promised - 1000 * time.time()
        time.sleep(left / 1000 + 0.1)
        resumed = 1000 * time.time()
        assert ok(host.send({"type": "resume"}))["deadline"] >= resumed + left - 1
        assert eventually(lambda: autopilot_records(db, night))[0].at >= resumed + left - 1


def test_a_night_that_another_program_writes_is_read_afresh(db):
    night_id = stored_night(db, started_seconds_ago=0, people=1, homies=1)
    with Server(db) as server, open_store(db) as store:
        watcher = Guest(server, {"night": night_id})
        assert watcher.view()["table"]["round"] == 1
        night = store.read(night_id)
        after = night.submit("guest-0", {"type": "autopilot"}, prompt="order-1-0")
        store.append(night_id, night.seq, after.records[night.seq :])
        assert watcher.view()["table"]["round"] == 2
