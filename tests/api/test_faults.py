"""A store that fails, and an operator's work beside a running server."""

import resource
import socket
import sqlite3
from contextlib import closing

import pytest

from nightcap_replays import open_store
from tests.servers import Server, abandoned_lobby, eventually, finish, ok, refusal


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


def test_a_purged_night_leaves_the_server_too(server):
    ada, bo = server.table()
    with bo.stream() as views, open_store(server.db) as store:
        next(views)
        store.purge([ada.night])
        assert refusal(ada.order("order-1-0")) == refusal(ada.get()) == (404, "no_such_night")
        assert list(views) == []


def test_a_night_that_is_abandoned_for_a_week_ends(db):
    with Server(db, settings="abandoned_check_seconds=0.1") as server:
        fresh, (old, _) = server.open(), abandoned_lobby(server, hours=7 * 24 + 1)
        eventually(lambda: old.view()["ended_early"])
        assert fresh.view()["phase"] == "lobby"
    with open_store(db) as store:
        assert store.verify(old.night).records[-1].by == "autopilot"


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
            for _ in range(3000):
                seq = ok(host.send({"type": "hand_over", "seat": 0}))["seq"]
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
