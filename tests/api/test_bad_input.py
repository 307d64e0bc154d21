import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from nightcap_replays import open_store
from nightcap_replays.log import logfile
from tests.servers import Guest, Server, auth, finish, ok, refusal


def order(units):
    return b'{"prompt": "order-1-0", "command": {"type": "order", "units": %b}}' % units


@pytest.mark.parametrize(
    ("body", "status", "code", "named"),
    [
        (b"", 400, "bad_json", "JSON body"),
        (b"{", 400, "bad_json", "truncated"),
        (b"[]", 400, "bad_field", "object"),
        (b'{"command": {"type": "\xff"}}', 400, "bad_json", "UTF-8"),
        (b'{"command": {"type": "\\ud800 alone"}}', 400, "bad_json", "surrogate"),
        (b"[" * 10_000, 400, "too_deep", "32"),
        (b" " * 300_000, 413, "body_too_large", "262,144"),
        (b'{"command": {"type": "pause"}, "extra": 1}', 400, "bad_field", "extra"),
        (b'{"command": {"type": "dance"}}', 400, "bad_command", "dance"),
        (b'{"command": {"type": "join", "name": "X"}}', 400, "bad_command", "join"),
        (b'{"command": {"type": "order", "units": {}}}', 400, "prompt_needed", "prompt"),
        (b'{"command": {"type": "remove_guest", "seat": -1}}', 422, "no_such_seat", "-1"),
        (b'{"prompt": "x", "command": {"type": "autopilot"}}', 409, "no_such_prompt", "not open"),
        (order(b'{"beer": "7"}'), 400, "bad_command", "beer"),
        (order(b'{"beer": 1.0}'), 400, "bad_command", "beer"),
        (order(b'{"beer": true}'), 400, "bad_command", "beer"),
        (order(b'{"beer": 1%b}' % (b"0" * 30)), 400, "bad_command", "beer"),
        (order(b'{"beer": 1e999}'), 400, "bad_field", "range"),
        (order(b'{"mead": 1}'), 400, "bad_command", "mead"),
        (order(b'{"beer": 11}'), 422, "not_enough_coins", "110"),
        (order(b'{"wine": -1}'), 422, "not_enough_stock", "wine"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_command_names_its_cause_and_appends_nothing(server, body, status, code, named):
    (ada,) = server.table(1, homies=["easy"])
    before = ada.view()
    answer = server.http.post(
        f"/v1/nights/{ada.night}/commands", content=body, headers=auth(ada.token)
    )
    assert refusal(answer) == (status, code)
    assert named in answer.json()["detail"]
    assert ada.view() == before


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"command": {"type": "choose"}}, "command.type"),
        ({"command": {"type": "arrange", "order": [0, "1"]}}, "command.order[1]"),
        ({"command": {"type": "set_speed"}}, "command.speed"),
        ({"command": {"type": "set_options", "options": {"timer": 1}}}, "options.timer"),
        ({"command": {}, "prompt": 7}, "prompt"),
        ({"command": {"type": "remove_guest", "seat": 7}}, None),
    ],
)
def test_a_value_that_does_not_fit_has_its_path_in_the_problem(server, body, field):
    assert server.open().post("/commands", body).json().get("field") == field


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"game": "chess"}, 422, "unknown_game"),
        ({"name": " "}, 422, "bad_name"),
        ({"name": "a\x00b"}, 422, "bad_name"),
        ({"name": "a" * 65}, 422, "bad_name"),
        ({"name": 7}, 400, "bad_field"),
        ({"seed": ""}, 422, "bad_seed"),
        ({"homies": ["../policy.safetensors"]}, 422, "unknown_homie"),
        ({"homies": ["easy"] * 8}, 422, "too_many_seats"),
        ({"options": {"timer": 9}}, 400, "bad_options"),
        ({"options": {"timer": "40"}}, 400, "bad_options"),
        ({"options": {"rounds": 3}}, 400, "bad_options"),
    ],
)
def test_a_bad_opening_opens_nothing(server, change, status, code):
    headers = auth(server.open().token)
    body = {"game": "drink-exchange", "name": "Ada"} | change
    assert refusal(server.http.post("/v1/nights", json=body, headers=headers)) == (status, code)
    assert len(ok(server.http.get("/v1/nights", headers=headers))["nights"]) == 1


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/v1/nights/nowhere", 404, "no_such_night"),
        ("/v1/nights/%00%ff/stream", 404, "no_such_night"),
        ("/v1/codes/%27%00", 404, "no_such_code"),
        ("/v2/nights", 404, "no_such_route"),
        ("/v1/nights/NIGHT/seats", 405, "wrong_method"),
        ("/v1/nights/NIGHT/replay?step=1.0", 400, "bad_query"),
        ("/v1/nights/NIGHT/replay?step=1&step=2", 400, "bad_query"),
        ("/v1/nights/NIGHT/replay?step=0", 422, "no_such_step"),
        ("/v1/nights/NIGHT/replay?seat=%ff", 400, "bad_query"),
        ("/v1/nights?limit=101", 422, "bad_limit"),
        ("/v1/nights?cursor=x", 400, "bad_query"),
    ],
)
def test_a_bad_url(server, path, status, code):
    ada = server.open()
    answer = server.http.get(path.replace("NIGHT", ada.night), headers=auth(ada.token))
    assert refusal(answer) == (status, code)


def test_a_wrong_token_is_never_taken_for_a_spectator(server):
    ada = server.open()
    for header in b"Bearer wrong", b"Basic abc", b"Bearer \xff":
        answer = server.http.get(f"/v1/nights/{ada.night}", headers={b"Authorization": header})
        assert refusal(answer) == (401, "bad_token")
    assert refusal(ada.spectator.send({"type": "start"})) == (401, "token_needed")


def test_a_chunked_body_has_the_same_limit(server):
    answer = server.http.post("/v1/nights", content=iter([b" " * 100_000] * 3))
    assert refusal(answer) == (413, "body_too_large")


def test_a_head_has_a_limit(server):
    assert server.http.get("/health", headers={"Cookie": "a" * 30_000}).status_code == 200
    answer = server.http.get("/health", headers={"Cookie": "a" * 33_000})
    assert refusal(answer) == (431, "head_too_large")


def test_a_request_that_stops_halfway_is_dropped(db):
    def answer_to(start):
        with socket.create_connection(("127.0.0.1", server.port), 20) as client:
            client.sendall(start)
            return client.makefile("rb").read()

    with Server(db, settings="patience_seconds=0.3") as server:
        assert answer_to(b"") == answer_to(b"GET /health HTTP/1.1\r\nHo") == b""
        late = answer_to(b"POST /v1/nights HTTP/1.1\r\nHost: bar\r\nContent-Length: 9\r\n\r\n{")
        assert b"body_incomplete" in late
        assert b"bad_http" in answer_to(b"\x16\x03\x01 hello\r\n\r\n")


def test_an_imported_night_is_read_only_and_nobodys(server, db):
    guests = server.table()
    finish(guests)
    with open_store(db) as store:
        store.import_log(logfile.load(guests[0].get("/log").content))
    with Server(db) as other:
        visitor = Guest(other, {"night": guests[0].night, "token": other.open().token})
        assert (visitor.view()["imported"], visitor.view()["yours"]) == (True, [])
        assert refusal(visitor.send({"type": "rematch"})) == (409, "read_only")
        assert refusal(visitor.post("/seats", {"name": "Bo"})) == (409, "read_only")
        assert visitor.get("/log").content == guests[0].get("/log").content


def test_one_damaged_night_leaves_the_others_alone(db):
    with Server(db) as server:
        damaged, whole = server.table()[0], server.table()[0]
        server.kill()
        with closing(sqlite3.connect(db, isolation_level=None)) as sql:
            sql.execute("DROP TRIGGER records_never_change")
            sql.execute(
                "UPDATE records SET body = '{' WHERE night = ? AND seq = 2", [damaged.night]
            )
        server.start()
        assert refusal(damaged.get()) == (409, "damaged_night")
        assert ok(whole.order())["waiting"] == [1]


def test_serve_says_why_it_cannot_start(server, db):
    def complaint(*flags):
        command = [sys.executable, "-m", "nightcap_cli", "serve", *flags]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert ended.returncode == 2
        return ended.stderr

    assert "Try another --host or --port" in complaint("--db", db, "--port", str(server.port))
    assert "Another server" in complaint("--db", server.db, "--port", "0")
    db.write_text("These are my notes, and no database at all.")
    assert "not a database" in complaint("--db", db, "--port", "0")
