"""Limits that uvicorn leaves out: on a request's head, and on a client that does not read."""

import asyncio

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from nightcap_api import problems
from nightcap_api.settings import MAX_HEAD_BYTES


class Connection(HttpToolsProtocol):
    patience_seconds: float
    _head_bytes: int | None = 0
    """None while a body is being read."""
    _head_timer: asyncio.TimerHandle | None = None
    _read_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_timer = self._drop_later()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for timer in self._head_timer, self._read_timer:
            if timer is not None:
                timer.cancel()

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is None:
            super().data_received(data)
            return
        room = MAX_HEAD_BYTES - self._head_bytes
        self._head_bytes += min(room, len(data))
        super().data_received(data[:room])
        if self.transport.is_closing():
            return
        if self._head_bytes == MAX_HEAD_BYTES:
            detail = f"A request's line and headers have {MAX_HEAD_BYTES:,} bytes at most."
            self._refuse(problems.HttpError(431, "head_too_large", detail))
        elif len(data) > room:
            self.data_received(data[room:])
        elif self._head_bytes and self._head_timer is None:
            self._head_timer = self._drop_later()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        if self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._read_timer = self._drop_later()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._read_timer is not None:
            self._read_timer.cancel()

    def send_400_response(self, msg: str) -> None:
        self._refuse(problems.HttpError(400, "bad_http", "That is not a valid HTTP request."))

    def _drop_later(self) -> asyncio.TimerHandle:
        return self.loop.call_later(self.patience_seconds, self.transport.abort)

    def _refuse(self, error: problems.HttpError) -> None:
        problem, body = error.problem, msgspec.json.encode(error.problem)
        head = (
            f"HTTP/1.1 {problem.status} {problem.title}\r\ncontent-type: {problems.MEDIA_TYPE}\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()
