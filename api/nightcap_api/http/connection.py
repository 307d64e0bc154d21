"""What uvicorn leaves out: limits on heads and slow clients, declining an upgrade, fewer writes."""

import asyncio

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from nightcap_api.http import errors
from nightcap_api.settings import MAX_HEAD_BYTES

ARRIVED = "arrived"
"""In a request's state, once all of its body is here."""


class _OneWrite:
    """Holds a success's head until its body comes, as each write costs a system call."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head = transport, b""
        self.close, self.is_closing = transport.close, transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 2"):
            self._head = data
        else:
            self._transport.writelines((self._head, data))
            self._head = b""


class Connection(HttpToolsProtocol):
    patience_seconds: float
    _head_bytes: int | None = 0
    """None while a body is being read."""
    _head_timer: asyncio.TimerHandle | None = None
    _read_timer: asyncio.TimerHandle | None = None
    _declined: bytes | None = None
    """The head that was just read, without its offer to upgrade."""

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
            self._parse(data)
            return
        room = MAX_HEAD_BYTES - self._head_bytes
        self._head_bytes += min(room, len(data))
        self._parse(data[:room])
        if self.transport.is_closing():
            return
        if self._head_bytes == MAX_HEAD_BYTES:
            detail = f"A request's line and headers have {MAX_HEAD_BYTES:,} bytes at most."
            self._refuse(errors.HttpError(431, "head_too_large", detail))
        elif len(data) > room:
            self.data_received(data[room:])
        elif self._head_bytes and self._head_timer is None:
            self._head_timer = self._drop_later()

    def _parse(self, data: bytes) -> None:
        """Java's client offers HTTP/2 by default, and the parser skips such a request's body."""
        self._unset_keepalive_if_required()
        while True:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                self._refuse(errors.HttpError(400, "bad_http", "That is no valid HTTP request."))
                return
            except httptools.HttpParserUpgrade as offer:
                if self._declined is None:
                    return
                data, self._declined = self._declined + data[offer.args[0] :], None
                self.parser = httptools.HttpRequestParser(self)

    def _head_without_upgrade(self) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join(lines) + b"\r\n\r\n"

    def on_headers_complete(self) -> None:
        if self.parser.should_upgrade() and b"upgrade" in dict(self.headers):
            self._declined = self._head_without_upgrade()
            return
        self._head_bytes = None
        if self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None
        super().on_headers_complete()
        if self.scope["method"] == "POST":
            self.cycle.transport = _OneWrite(self.transport)  # type: ignore[assignment]

    def on_message_complete(self) -> None:
        if self._declined is None:
            self._head_bytes = 0
            self.scope["state"][ARRIVED] = True
            super().on_message_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        # The rest of a refused request's body would switch off uvicorn's idle timer for good.
        if self._head_bytes is None and self._head_timer is None and self.cycle.response_complete:
            self._head_timer = self._drop_later()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._read_timer = self._drop_later()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._read_timer is not None:
            self._read_timer.cancel()

    def _drop_later(self) -> asyncio.TimerHandle:
        return self.loop.call_later(self.patience_seconds, self.transport.abort)

    def _refuse(self, error: errors.HttpError) -> None:
        problem, body = error.problem, msgspec.json.encode(error.problem)
        head = (
            f"HTTP/1.1 {problem.status} {problem.title}\r\ncontent-type: {errors.MEDIA_TYPE}\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()
