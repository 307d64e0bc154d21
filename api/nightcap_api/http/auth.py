"""One request: who sent it, and its path, query and body, read strictly."""

import asyncio
import codecs
import re
from contextlib import nullcontext
from typing import Any, Self, TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar import Request

from nightcap_api.http.connection import ARRIVED
from nightcap_api.http.errors import HttpError, unauthorized
from nightcap_api.runtime.guests import Guest
from nightcap_api.runtime.idempotency import Retry
from nightcap_api.runtime.limits import address_of
from nightcap_api.runtime.services import Bar
from nightcap_api.settings import MAX_BODY_BYTES
from nightcap_core import Malformed, strict_json
from nightcap_core.text import quoted

T = TypeVar("T")
AnyRequest = Request[Any, Any, Any]

_BEARER = re.compile(r"bearer +([!-~]{1,256})", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]{1,15}")
_AT_ONCE = nullcontext()


class Call:
    def __init__(self, request: AnyRequest) -> None:
        self._scope, self._receive = request.scope, request.receive
        self._headers = dict(self._scope["headers"])
        client = self._scope["client"]
        self.bar: Bar = self._scope["litestar_app"].state["bar"]
        self.address = address_of(client[0] if client else "")
        self.guest: Guest | None = None

    @classmethod
    async def admitted(cls, request: AnyRequest) -> Self:
        call = cls(request)
        bar, token = call.bar, call._token()
        guest = bar.guests.remembered(token) if token else None
        # The guest's own allowance comes first, so that one runaway client spares the party's.
        if guest is not None:
            bar.rates.guest_requests.take(guest.id)
        bar.rates.requests.take(call.address)
        call.guest = guest or (await bar.guests.with_token(token) if token else None)
        return call

    @property
    def guest_id(self) -> str | None:
        return self.guest.id if self.guest else None

    def known_guest(self) -> str:
        if self.guest is None:
            raise unauthorized("token_needed", "Send your token as `Authorization: Bearer TOKEN`.")
        return self.guest.id

    def path(self, name: str) -> str:
        return str(self._scope["path_params"][name])

    def query(self, name: str) -> str | None:
        pairs = parse_qsl(self._scope["query_string"].decode("latin-1"), keep_blank_values=True)
        values = [value for key, value in pairs if key == name]
        if len(values) > 1:
            raise Malformed("bad_query", f"Give `{name}` once.")
        return values[0] if values else None

    def number(self, name: str) -> int | None:
        text = self.query(name)
        if text is not None and not _NUMBER.fullmatch(text):
            raise Malformed(
                "bad_query", f"`{name}` must be a whole number of up to 15 digits: {quoted(text)}."
            )
        return None if text is None else int(text)

    def retry(self, body: object) -> Retry | None:
        key = self.header(b"idempotency-key")
        return None if key is None else Retry.of(key, self.guest, self._scope["path"], body)

    def header(self, name: bytes) -> str | None:
        value = self._headers.get(name)
        return None if value is None else value.decode("latin-1")

    async def json(self, decoder: msgspec.json.Decoder[T]) -> T:
        body = (await self.body()).removeprefix(codecs.BOM_UTF8)
        if not body:
            raise Malformed("bad_json", "This route needs a JSON body, and got none.")
        return strict_json.decode(body, decoder)

    async def body(self, limit: int = MAX_BODY_BYTES) -> bytes:
        seconds = self.bar.settings.patience_seconds
        body = bytearray()
        _check_size(int(self._headers.get(b"content-length", 0)), limit)
        try:
            async with _AT_ONCE if ARRIVED in self._scope["state"] else asyncio.timeout(seconds):
                while (message := await self._receive())["type"] == "http.request":
                    body += message["body"]
                    _check_size(len(body), limit)
                    if not message["more_body"]:
                        return bytes(body)
        except TimeoutError:
            pass
        detail = f"The body did not arrive whole within {seconds:g} seconds."
        raise HttpError(408, "body_incomplete", detail, {"connection": "close"})

    def _token(self) -> str | None:
        header = self.header(b"authorization")
        if header is None:
            return None
        if found := _BEARER.fullmatch(header):
            return found[1]
        raise unauthorized("bad_token", "The Authorization header must read `Bearer TOKEN`.")


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HttpError(
            413, "body_too_large", f"This route takes a body of {limit:,} bytes at most."
        )
