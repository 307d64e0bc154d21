"""Reading a request's body strictly, and noticing when its caller has gone."""

import asyncio
import codecs
from collections.abc import Coroutine
from functools import cache
from typing import Any, TypeVar

from litestar import Request
from litestar.exceptions import HTTPException, InternalServerException
from msgspec.json import Decoder

from nightcap_api.runtime.errors import Busy
from nightcap_api.runtime.services import Caller
from nightcap_core import Malformed, strict_json

T = TypeVar("T")

_decoder = cache(Decoder)


class StrictRequest(Request[Caller, Any, Any]):
    """Litestar's own decoding would take "7" and 1.0 for whole numbers."""

    __slots__ = ()

    async def json(self) -> Any:
        kind = self.route_handler.parsed_fn_signature.parameters["data"].annotation
        return strict_json.decode((await self.body()).removeprefix(codecs.BOM_UTF8), _decoder(kind))

    async def body(self) -> bytes:
        try:
            body = await super().body()
        except InternalServerException:  # The client hung up, or `Connection` gave up on it.
            raise HTTPException(status_code=408, headers={"connection": "close"}) from None
        except HTTPException as error:
            limit = self.route_handler.resolve_request_max_body_size()
            error.extra = {"detail": f"This route takes a body of {limit:,} bytes at most."}
            raise
        if not body and "data" in self.route_handler.parsed_fn_signature.parameters:
            raise Malformed("bad_json", "This route needs a JSON body, and got none.")
        return body

    async def while_connected(self, work: Coroutine[Any, Any, T]) -> T:
        """Drops `work` if the caller hangs up first."""
        task, gone = asyncio.create_task(work), asyncio.create_task(self._hung_up())
        try:
            await asyncio.wait([task, gone], return_when=asyncio.FIRST_COMPLETED)
            if not task.done():
                raise Busy("caller_gone", "The request was dropped, since its caller has gone.")
            return task.result()
        finally:
            task.cancel()
            gone.cancel()
            del task  # Its error leads back here, a cycle that would keep an upload in memory.

    async def _hung_up(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass
