"""An answer that is JSON already."""

from functools import partial
from typing import Any, TypeVar

from litestar import Response
from litestar.types import Receive, Scope, Send

T = TypeVar("T")


class Encoded(Response[T]):
    """Has its route's status and headers, and skips the work that Litestar does for any others."""

    def __init__(self, content: bytes) -> None:
        self._body = content

    def to_asgi_response(self, *_: Any, **route: Any) -> Any:
        head = {"content-type": "application/json", "content-length": str(len(self._body))}
        lines = [(key.encode(), value.encode()) for key, value in (head | route["headers"]).items()]
        return partial(
            self._send,
            {"type": "http.response.start", "status": route["status_code"], "headers": lines},
        )

    async def _send(self, start: Any, scope: Scope, receive: Receive, send: Send) -> None:
        await send(start)
        await send({"type": "http.response.body", "body": self._body, "more_body": False})
