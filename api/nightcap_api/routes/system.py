import asyncio
from importlib.metadata import version
from typing import Annotated, Any

import segno
from litestar import Controller, Response, get, head, post
from litestar.datastructures import State
from litestar.params import JSONBody, QueryParameter

from nightcap_api import messages as m
from nightcap_api.addresses import is_local, phone_urls
from nightcap_api.http import openapi
from nightcap_api.http.auth import TheCaller, host_of
from nightcap_api.http.requests import StrictRequest
from nightcap_core import find_game

Rules = Annotated[str | None, QueryParameter(description="Describe only this game.")]

# A monitor must get its answer whatever anyone else has used.
_FREE = {"exclude_from_auth": True}
_VERSION = version("nightcap")


class System(Controller):
    @get("/health", summary="Whether people can play", security=[{}], opt=_FREE)
    async def health(self, state: State) -> m.Health:
        services = state.services
        await services.store.check()
        counts = len(services.rooms.ids()), services.rates.open_streams, len(services.timers)
        status = "full" if services.store.no_room else "ok"
        return m.Health(status, _VERSION, *counts, len(asyncio.all_tasks()))

    @head("/health", include_in_schema=False, opt=_FREE)
    async def health_alone(self, state: State) -> None:
        await state.services.store.check()

    @get("/metrics", summary="This process, for Prometheus", media_type=openapi.TEXT)
    async def metrics(self, caller: TheCaller) -> Response[str]:
        return Response(caller.services.metrics.text(), media_type="text/plain; version=0.0.4")

    @get("/openapi.json", include_in_schema=False, before_request=openapi.ready)
    async def document(self, request: StrictRequest, game: Rules = None) -> dict[str, Any]:
        app, workers = request.app, request.user.services.workers
        only = None if game is None else [find_game(game)]
        described = (
            await workers.in_thread(openapi.document, app, only) if only else app.openapi_schema
        )
        return await request.while_connected(workers.in_thread(described.to_schema))

    @get("/v1/reach", summary="Addresses at which friends can reach this server")
    async def reach(self, request: StrictRequest, state: State) -> m.Reach:
        """Anyone on another machine has a working address already, and is told no local ones."""
        public = state.services.settings.public_url
        # A bare tunnel's visitors seem to be on this machine, but they ask for another host.
        name = request.url.hostname or ""
        here = is_local(host_of(request)) and (name == "localhost" or is_local(name))
        local = phone_urls(*state.bound) if here else []
        return m.Reach([public, *local] if public else local, public)

    @post("/v1/qr", summary="A text as a QR code", status_code=200)
    async def qr_code(self, request: StrictRequest, data: JSONBody[m.AskForQr]) -> m.Qr:
        return await request.while_connected(
            request.user.services.workers.in_thread(_qr, data.text)
        )


def _qr(text: str) -> m.Qr:
    return m.Qr(["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix])
