import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from nightcap_core.registry import newest_games
from tests.servers import Guest, Server, eventually, finish, ok

BEER = {"type": "order", "units": {"beer": 1}}


def closed_with(phone):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            phone.next()
    return closed.value.rcvd.code


def test_a_command_is_answered_after_its_view_and_everyone_hears_of_it(server):
    ada, bo = server.table()
    with ada.socket() as adas, bo.spectator.socket() as anyones:
        assert adas.next() == {"view": ada.view()}
        assert anyones.next() == {"view": bo.spectator.view()}
        answer = adas.send(BEER, "order-1-0", id="first")
        assert answer == {"id": "first", "seq": ada.view()["seq"]}
        assert adas.view == ada.view()
        assert anyones.next() == {"view": bo.spectator.view()}


def test_a_repeat_adds_nothing_whichever_way_it_comes(server):
    ada, _ = server.table()
    with ada.socket() as phone:
        seq = ok(ada.send(BEER, "order-1-0"))["seq"]
        assert phone.send(BEER, "order-1-0")["seq"] == seq
        assert phone.send({"type": "pause"}, key="once")["seq"] == seq + 1
        assert phone.send({"type": "resume"})["seq"] == seq + 2
        assert ok(ada.send({"type": "pause"}, key="once"))["seq"] == seq + 2


@pytest.mark.parametrize(
    "body",
    [
        {"command": {"type": "order", "units": {"beer": 999}}, "prompt": "order-1-1"},
        {"command": {"type": "order", "units": {"beer": "1"}}, "prompt": "order-1-1"},
        {"command": BEER, "prompt": "order-1-0"},
        {"command": {"type": "end"}},
        {"command": {"type": "end"}, "colour": "red"},
    ],
)
def test_a_refusal_is_the_same_problem_as_over_http(server, body):
    _, bo = server.table()
    with bo.socket() as phone:
        assert phone.send(**body) == {"id": 1, "problem": bo.post("/commands", body).json()}
        assert "seq" in phone.send(BEER, "order-1-1")


@pytest.mark.parametrize("message", ["", "{", "[]", "[" * 10_000, b"{}"])
def test_a_message_that_is_no_command_is_refused_and_the_socket_stays(server, message):
    ada, _ = server.table()
    with ada.socket() as phone:
        phone.next()
        phone.connection.send(message)
        told = phone.next()
        assert (told["id"], told["problem"]["status"]) == (None, 400)
        assert "seq" in phone.send(BEER, "order-1-0")


def test_a_spectator_cannot_command_and_a_message_has_a_limit(server):
    with server.open().spectator.socket() as phone:
        assert phone.send({"type": "start"})["problem"]["code"] == "token_needed"
        phone.connection.send(" " * (256 * 1024 + 1))
        assert closed_with(phone) == 1009


@pytest.mark.parametrize(
    ("night", "hello", "code"),
    [
        (None, {"token": "x"}, "bad_token"),
        (None, {"x": 1}, "bad_field"),
        ("x", {}, "no_such_night"),
    ],
)
def test_a_bad_start_is_told_why_and_closed(server, night, hello, code):
    with Guest(server, {"night": night or server.open().night}).socket(**hello) as phone:
        assert phone.next()["problem"]["code"] == code
        assert closed_with(phone) == 1008


@pytest.mark.parametrize("game", newest_games())
def test_changes_add_up_to_the_whole_view(server, game):
    defaults = ok(server.http.get(f"/v1/games/{game}/1"))["options"]
    ada = server.open(game=game, options={"rounds": 3} if "rounds" in defaults else {})
    with ada.socket(changes=True, deflate=True) as phone:
        assert "view" in phone.next()
        names = ("Bo", "Cy", "Di")[: newest_games()[game].max_seats - 1]
        guests = [ada, *map(ada.invite, names)]
        seq = phone.send({"type": "start"})["seq"]
        while phone.until(seq)["phase"] != "over":
            assert phone.view == ada.view()
            guest = guests[phone.view["waiting"][0]]
            seq = ok(guest.send({"type": "autopilot"}, guest.prompt()))["seq"]
        phone.send({"type": "rematch"})
        assert phone.view == ada.view()
        assert phone.view["rematch"]


def test_only_large_messages_are_deflated_and_only_on_request(server):
    small, large = server.open(), server.open(game="beer-run-party", homies=["easy"] * 98)
    for guest, deflate, kind in (small, True, str), (large, False, str), (large, True, bytes):
        with guest.socket(deflate=deflate) as phone:
            assert isinstance(phone.connection.recv(20), kind)


def test_silence_is_pinged_on_request_and_a_mute_client_is_dropped(db):
    with Server(db, settings="ping_seconds=0.1, patience_seconds=1") as server:
        ada = server.open()
        with ada.socket(pings=True) as phone:
            assert [[*phone.next()] for _ in range(3)] == [["view"], ["ping"], ["ping"]]
        with connect(f"ws{server.url[4:]}/v1/nights/{ada.night}/socket", proxy=None) as mute:
            assert json.loads(mute.recv(20))["problem"]["code"] == "no_hello"


def test_a_client_that_stops_reading_holds_up_nobody_and_is_dropped(db):
    with Server(db, settings="patience_seconds=1") as server, ExitStack() as stack:
        ada, bo = server.table()
        raw = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        raw.sendall(
            b"GET /v1/nights/%b/socket HTTP/1.1\r\nHost: bar\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n" % ada.night.encode()
        )
        assert raw.recv(12) == b"HTTP/1.1 101"
        raw.sendall(b"\x81\x82\0\0\0\0{}")
        assert server.health()["streams"] == 1
        assert finish([ada, bo])["winners"]
        eventually(lambda: server.health()["streams"] == 0)


def test_sockets_have_the_limits_of_streams_and_requests(db):
    limits = "limits=Limits(guest_requests=Rate(4, 0.001), streams=1)"
    with Server(db, settings=limits) as server:
        ada = server.open()
        with ada.socket() as phone:
            phone.next()
            with ada.socket() as second:
                assert second.next()["problem"]["code"] == "too_many_streams"
                assert closed_with(second) == 1013
            answers = [phone.send({"type": "shuffle"}) for _ in range(5)]
            assert [one.get("problem", {}).get("status") for one in answers] == [None] * 4 + [429]


def test_sigterm_closes_sockets_and_exits_cleanly(db):
    with Server(db) as server, server.open().socket() as phone:
        phone.next()
        assert server.stop() == 0
        assert closed_with(phone) in (1001, 1012)
        assert server.errors.read_text() == ""


def test_closed_sockets_leave_memory(db):
    with Server(db, settings="idle_seconds=0.4") as server:
        baseline = server.health()
        with server.open().socket() as phone:
            phone.next()
            assert server.health()["streams"] == 1
        eventually(lambda: server.health() == baseline)


def test_the_largest_drawing_fits_a_message_and_is_sent_to_a_screen_once(server):
    strokes = [[5, 399, 399]] * 6000
    guests = server.table(3, game="napkin-art", options={"timer": None})
    with guests[0].spectator.socket(changes=True) as tv:
        sizes = []
        tv.next()
        for number in range(7):
            guest = next(one for one in guests if one.view()["prompts"])
            prompt = guest.view()["prompts"][0]
            free = {"sketch": {"strokes": strokes[number:]}, "say": {"text": f"title {number}"}}
            command = {"type": prompt["kind"], **free.get(prompt["kind"], {})}
            with guest.socket() as phone:
                seq = phone.send(prompt.get("choices", [command])[0], prompt["key"])["seq"]
            while tv.view["seq"] < seq:
                sizes.append(len(json.dumps(tv.next(), separators=",:")))
        assert tv.view == guests[0].spectator.view()
    # The first drawing, and after its vote the second.
    assert [size // 10_000 for size in sizes if size > 10_000] == [7, 7]
