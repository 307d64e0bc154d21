"""A store that fails, and an operator's work beside a running server."""

import json
import resource
import socket
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from uuid import uuid4

import pytest
from websockets import ConnectionClosedOK
from websockets.sync.client import connect

from nightcap_core import Night, Place, find_game
from nightcap_replays import open_store
from nightcap_replays.store.rows import SeatPass
from tests.servers import Guest, Server, abandoned_lobby, eventually, finish, ok, refusal


def test_a_locked_file_gives_503_and_then_recovery(db):
    with Server(db) as server, closing(sqlite3.connect(db, isolation_level=None)) as other:
        ada, _ = server.table()
        before = ada.view()
        other.execute("BEGIN IMMEDIATE")
        assert refusal(ada.order(beer=1)) == (503, "store_unavailable")
        assert ada.view() == before
        other.execute("ROLLBACK")
        assert ok(ada.order(beer=2))["seq"] == before["seq"] + 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_a_disk_that_takes_no_more_gives_503_and_then_recovery(db):
    with Server(db) as server:
        (ada,) = server.table(1, homies=["easy"] * 7)
        before, unlimited = ada.view(), resource.RLIM_INFINITY
        # Room for a part of the next write, and not for all of it.
        room = db.with_name(f"{db.name}-wal").stat().st_size + 5000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, unlimited))
        assert refusal(ada.order(beer=1)) == (503, "store_unavailable")
        assert ada.view() == before
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        ok(ada.order(beer=2))
        assert finish([ada])["table"]["history"][0]["orders"][0] == {"beer": 2}
        assert ada.token not in server.errors.read_text()
    with open_store(db) as store:
        assert store.verify(ada.night).over


def test_a_purged_night_leaves_the_files_and_the_server_too(server):
    def on_disk():
        return any(b"Zebedee" in Path(server.db + end).read_bytes() for end in ("", "-wal"))

    (ada, bo), (other, _) = server.table(name="Zebedee"), server.table()
    address = f"ws://127.0.0.1:{server.port}/v1/nights/{ada.night}/socket"
    with bo.stream() as views, connect(address, proxy=None) as watching:
        next(views), watching.send("{}"), watching.recv(20)
        assert on_disk()
        with open_store(server.db) as store:
            store.purge([ada.night])
            assert not on_disk()
        # No request tells the server of it.
        assert list(views) == []
        with pytest.raises(ConnectionClosedOK):
            watching.recv(20)
    assert refusal(ada.order("order-1-0")) == refusal(ada.get()) == (404, "no_such_night")
    assert ok(other.order())["waiting"] == [1]


def test_a_repeated_request_without_a_token_stores_nothing_more(server):
    def counts():
        with closing(sqlite3.connect(server.db)) as sql:
            return [
                sql.execute(f"SELECT count(*) FROM {table}").fetchone()
                for table in ("nights", "guests_nights", "tokens", "receipts")
            ]

    join = partial(server.open().spectator.post, "/seats", {"name": "Bo"}, str(uuid4()))
    first, before = ok(join(), 201), counts()
    assert all(ok(join(), 201) == first for _ in range(200))
    assert counts() == before
    assert Guest(server, first).view()["seq"] == 2


@pytest.mark.slow
def test_after_a_week_a_night_ends_a_lobby_goes_and_so_does_an_expired_pass(db):
    with Server(db, settings="abandoned_check_seconds=0.1") as server, open_store(db) as store:
        fresh, (lobby, _) = server.open(), abandoned_lobby(server, hours=7 * 24 + 1)
        places = [Place("Ada", "ada"), Place("Bo", "bo")]
        begun = Night.open(find_game("drink-exchange"), "ada", places, code="CDFGHJ")
        begun = begun.submit("ada", {"type": "start"}).submit("ada", {"type": "pause"})
        store.append(begun.id, 0, begun.records)
        eventually(lambda: store.read(begun.id).over)
        assert store.verify(begun.id).records[-1].by == "autopilot"
        eventually(lambda: lobby.spectator.get().status_code == 404)
        assert store.commit([SeatPass("expired", fresh.night, 0, expires_at=1)]) == [None]
        eventually(lambda: store.seat_pass("expired") is None)
        assert {*store.night_ids()} == {fresh.night, begun.id}


def test_a_client_that_does_not_read_is_dropped_and_holds_up_nobody(db):
    with (
        Server(db, settings="patience_seconds=0.5, limits=None") as server,
        socket.socket() as deaf,
    ):
        host = server.open(
            game="beer-run-party", options={"own_rules": "🍺" * 2000}, homies=["easy"] * 90
        )
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(f"GET /v1/nights/{host.night}/stream HTTP/1.1\r\nHost: bar\r\n\r\n".encode())
        with host.stream() as views:
            eventually(lambda: server.health()["streams"] == 2)
            for number in range(3000):
                seq = ok(host.send({"type": "set_door", "locked": number % 2 == 0}))["seq"]
                assert next(view for view in views if view["seq"] == seq)
                if server.health()["streams"] == 1:
                    break
            assert server.health()["streams"] == 1


def test_metrics_count_records_and_refusals(db):
    with Server(db) as server:
        ada, _ = server.table()
        ada.order(beer=99)
        lines = server.http.get("/metrics").text.splitlines()
    assert "nightcap_records_total 3.0" in lines
    assert 'nightcap_problems_total{code="not_enough_coins",status="422"} 1.0' in lines
    assert {"nightcap_nights 1.0", "nightcap_timers 1.0", "nightcap_commit_seconds_count 3.0"} <= {
        *lines
    }


def test_an_evening_goes_on_after_its_second_game_and_its_newest_lobby_are_purged(server):
    (ada,), nights = server.table(1, homies=["easy"]), []
    for _ in range(3):
        finish([ada])
        nights.append(ada.night)
        ada.night = ok(ada.send({"type": "rematch"}))["rematch"]
        if len(nights) < 3:
            ok(ada.send({"type": "start"}))
    lobby, ada.night = ada.night, nights[2]
    with open_store(server.db) as store:
        store.purge([nights[1], lobby])
    ada.night = ok(ada.send({"type": "rematch"}))["rematch"]
    assert ada.view()["phase"] == "lobby"
    listed = [one["night"] for one in ok(ada.get("/evening"))["nights"]]
    assert listed == [nights[0], nights[2], ada.night]


def test_a_night_that_a_newer_nightcap_went_on_with_needs_an_upgrade(server):
    ada = server.open()
    record = {"seq": 2, "at": 0, "by": "host", "guest": None, "seat": None, "prompt": None}
    body = json.dumps(record | {"command": {"type": "dim_the_lights"}, "events": []})
    with closing(sqlite3.connect(server.db)) as sql, sql:
        sql.execute("INSERT INTO records VALUES (?, 2, ?)", [ada.night, body])
    assert refusal(ada.get()) == (409, "needs_upgrade")
