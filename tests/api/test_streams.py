import socket
from contextlib import ExitStack

from tests.servers import Server, eventually, finish, ok


def test_a_stream_follows_the_night_through_its_own_guests_eyes(server):
    ada, bo = server.table()
    with ada.stream() as adas, bo.spectator.stream() as anyones:
        assert next(adas) == ada.view()
        assert next(anyones)["table"]["tip"] is None
        ok(ada.order(beer=1))
        assert next(adas) == ada.view()
        assert next(anyones) == bo.spectator.view()


def test_a_stream_always_opens_with_the_current_view(server):
    ada, bo = server.table()
    missed = ada.view()["seq"]
    now = ok(bo.order())["seq"]
    for last_seen in missed, now, now + 50, "nonsense":
        with ada.stream(**{"Last-Event-ID": str(last_seen)}) as views:
            assert next(views) == ada.view()


def test_a_quiet_stream_is_pinged(db):
    with Server(db, settings="ping_seconds=0.1") as server:
        url = f"/v1/nights/{server.open().night}/stream"
        with server.http.stream("GET", url) as answer:
            lines = answer.iter_lines()
            assert [next(lines)[:2] for _ in range(6)] == ["id", "da", "", ": ", "", ": "]


def test_sigterm_ends_open_streams_and_exits_cleanly(db):
    with Server(db) as server, socket.create_connection(("127.0.0.1", server.port), 20) as client:
        path = f"/v1/nights/{server.open().night}/stream"
        client.sendall(f"GET {path} HTTP/1.1\r\nHost: bar\r\n\r\n".encode())
        eventually(lambda: server.health()["streams"] == 1)
        assert server.stop() == 0
        assert client.makefile("rb").read().endswith(b"\r\n0\r\n\r\n")
        assert server.errors.read_text() == ""


def test_abandoned_nights_and_streams_leave_memory(db):
    with Server(db, settings="idle_seconds=0.4") as server:
        baseline = server.health()
        with ExitStack() as streams:
            hosts = [server.open() for _ in range(20)]
            played = server.table()
            for guest in *hosts, *played:
                views = streams.enter_context(guest.stream())
                assert next(views)["night"] == guest.night
                streams.callback(views.close)
            finish(played)
            busy = server.health()
            assert (busy["nights"], busy["streams"]) == (21, 22)
            assert busy["tasks"] > baseline["tasks"]
        eventually(lambda: server.health() == baseline)
        assert hosts[0].view()["yours"] == [0]
