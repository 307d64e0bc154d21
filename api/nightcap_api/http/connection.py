"""What uvicorn has no setting for: limits on a request's arrival, problems, and lower costs."""

import asyncio
import re
from typing import Any, cast

import msgspec
from litestar.exceptions import HTTPException
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from nightcap_api.http.errors import MEDIA_TYPE, problem_of
from nightcap_api.settings import MAX_HEAD_BYTES

# Java's client offers HTTP/2 by default, and the parser would skip such a request's body.
_HTTP2 = re.compile(rb"\r\nupgrade: *h2c", re.IGNORECASE)
_HAS_BODY = re.compile(rb"\r\ncontent-length: [1-9]")


class Connection(HttpToolsProtocol):
    patience_seconds: float
    _room: int | None = MAX_HEAD_BYTES  # None while a body is being read.
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait(True)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._wait(False)

    def data_received(self, data: bytes) -> None:
        rest = b""
        if self._room is not None:
            head, gap, body = data[: self._room].partition(b"\r\n\r\n")
            data, rest = _HTTP2.sub(b"\r\nx-declined: h2c", head) + gap + body, data[self._room :]
            self._room -= len(head) + len(gap) + len(body)
        super().data_received(data)
        if self.transport.is_closing() or self.transport.get_protocol() is not self:
            self._wait(False)
        elif self._room == 0:
            self.send_400_response("")
        elif rest:
            self.data_received(rest)
        else:
            # With no answer under way, this was a part of a head.
            self._wait(self._room is None or self.cycle is None or self.cycle.response_complete)

    def on_headers_complete(self) -> None:
        self._room, earlier = None, self.cycle
        self._wait(False)
        super().on_headers_complete()
        if self.cycle is not earlier and self.scope["method"] != "HEAD":
            self.cycle.transport = cast(asyncio.Transport, _Joining(self.transport))

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # It leads back here, and the socket's protocol needs neither.

    def on_message_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(400 if msg else 431)

    def _refuse(self, status: int) -> None:
        problem = problem_of(HTTPException(status_code=status))
        body = msgspec.json.encode(problem)
        head = (
            f"HTTP/1.1 {problem.status} {problem.title}\r\ncontent-type: {MEDIA_TYPE}\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()

    def _wait(self, waiting: bool) -> None:
        if waiting and self._deadline is None:
            self._deadline = self.loop.call_later(self.patience_seconds, self._give_up)
        elif not waiting and self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None

    def _give_up(self) -> None:
        if self._room is None and not (self.cycle.response_started or self.pipeline):
            self.cycle.disconnected = True  # Its handler must send no second answer.
            self._refuse(408)
        else:
            self.transport.abort()


class _Joining:
    """Sends one response's head with the start of its body, which saves a packet."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._head is None and _HAS_BODY.search(data):
            self._head = data
        else:
            self._transport.write((self._head or b"") + data)
            self._head = b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Socket(WebSocketsSansIOProtocol):
    """Leaves less for the garbage collector, whose full run stops the server."""

    def start_keepalive(self) -> None:
        super().start_keepalive()
        # The handshake is over, and each of its headers holds a list.
        self.request.headers.clear()
        self.response.headers.clear()
        self.scope["headers"] = ()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # It leads back to its owner.
