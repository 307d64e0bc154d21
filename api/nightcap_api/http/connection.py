"""What uvicorn has no setting for: a deadline for a request's head, and a problem for a bad one."""

import asyncio

import h11
import msgspec
from litestar.exceptions import HTTPException
from uvicorn.protocols.http.h11_impl import H11Protocol

from nightcap_api.http.errors import MEDIA_TYPE, problem_of
from nightcap_api.settings import MAX_HEAD_BYTES


class Connection(H11Protocol):
    patience_seconds: float
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait(True)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._wait(False)

    def data_received(self, data: bytes) -> None:
        # h11 limits a head only while it is incomplete, so it gets no more than fits at first.
        room = MAX_HEAD_BYTES - len(self.conn.trailing_data[0])
        if 0 < room < len(data) and self.conn.our_state is h11.IDLE:
            super().data_received(data[:room])
            data = data[room:]
        if not self.transport.is_closing():
            super().data_received(data)
        # With no answer under way, this was a part of a head, or of a body that was refused.
        self._wait(self.conn.our_state in (h11.IDLE, h11.DONE))

    def send_400_response(self, msg: str) -> None:
        too_long = len(self.conn.trailing_data[0]) >= MAX_HEAD_BYTES
        problem = problem_of(HTTPException(status_code=431 if too_long else 400))
        body = msgspec.json.encode(problem)
        head = (
            f"HTTP/1.1 {problem.status} {problem.title}\r\ncontent-type: {MEDIA_TYPE}\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()

    def _wait(self, waiting: bool) -> None:
        if waiting and self._deadline is None:
            self._deadline = self.loop.call_later(self.patience_seconds, self.transport.abort)
        elif not waiting and self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
