import re
import socket
import time

import pytest

from tests.servers import Server

BODY = b'{"game": "drink-exchange", "name": "Ada"}'
OFFER = (
    b"POST /v1/nights HTTP/1.1\r\nHost: bar\r\nConnection: Upgrade, HTTP2-Settings\r\n"
    b"Upgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQAoAAAAAIAAAAA\r\n"
)
SIZED = OFFER + b"Content-Length: %d\r\n\r\n" % len(BODY)
CHUNKED = OFFER + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(BODY), BODY)
LAST = b"GET /health HTTP/1.1\r\nHost: bar\r\nConnection: close\r\n\r\n"


def answers_to(server, *packets):
    with socket.create_connection(("127.0.0.1", server.port), 10) as client:
        for packet in packets:
            client.sendall(packet)
            time.sleep(0.1)
        return client.makefile("rb").read()


@pytest.mark.parametrize(
    "packets",
    [[SIZED + BODY], [SIZED, BODY], [SIZED[:-1], SIZED[-1:] + BODY], [CHUNKED]],
    ids=["whole", "head first", "split head", "chunked"],
)
def test_an_offer_of_http2_is_declined_and_its_body_is_read(server, packets):
    answers = answers_to(server, *packets, *packets, LAST)
    assert (answers.count(b"201 Created"), answers.count(b"200 OK")) == (2, 1)
    assert "upgrade" not in server.errors.read_text()


@pytest.mark.parametrize("path", [b"/health", b"/", b"/n/abc"])
def test_monitors_and_link_previews_may_ask_for_the_head_alone(server, path):
    head, answer, _ = answers_to(
        server, b"HEAD %b HTTP/1.1\r\nHost: bar\r\n\r\n" % path, LAST
    ).split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200")
    assert answer.startswith(b"HTTP/1.1 200")


def test_the_rest_of_a_refused_body_cannot_hold_a_connection(db):
    head = b"POST /v1/nights HTTP/1.1\r\nHost: bar\r\nContent-Length: 999999\r\n\r\n"
    with Server(db, settings="patience_seconds=1") as server:
        assert b"body_too_large" in answers_to(server, head, b"{")


def test_a_late_body_gets_one_answer_and_a_body_in_parts_is_read(db):
    head = b"POST /v1/nights HTTP/1.1\r\nHost: bar\r\nContent-Length: %d\r\n\r\n" % len(BODY)
    with Server(db, settings="patience_seconds=2") as server:
        answers = answers_to(server, head, BODY[:9], BODY[9:], head, BODY[:9])
        assert re.findall(rb"HTTP/1.1 (\d+)", answers) == [b"201", b"408"]
        assert b"body_incomplete" in answers
