"""Responses, as plain ASGI: most bodies are encoded already, and shared between callers."""

from collections.abc import Mapping

import msgspec
from litestar.types import Receive, Scope, Send

_JSON = "application/json"
_NO_SNIFF = (b"x-content-type-options", b"nosniff")
_PRIVATE = (b"cache-control", b"no-store")


class Answer:
    def __init__(
        self,
        body: object,
        status: int = 200,
        media_type: str = _JSON,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._status = status
        self._body = body if isinstance(body, bytes) else msgspec.json.encode(body)
        self._headers = [
            (b"content-type", media_type.encode()),
            (b"content-length", b"%d" % len(self._body)),
            _NO_SNIFF,
        ]
        if headers:
            self._headers += [(name.lower().encode(), v.encode()) for name, v in headers.items()]
        if not headers or "cache-control" not in headers:
            self._headers.append(_PRIVATE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = list(self._headers)
        await send({"type": "http.response.start", "status": self._status, "headers": headers})
        await send({"type": "http.response.body", "body": self._body, "more_body": False})
