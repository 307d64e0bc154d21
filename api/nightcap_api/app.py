"""The Litestar application."""

from typing import Any

from litestar import Litestar, Router
from litestar.config.cors import CORSConfig
from litestar.datastructures import State

from nightcap_api.http import auth, errors, openapi
from nightcap_api.http.requests import StrictRequest
from nightcap_api.routes import (
    coaching,
    evening,
    games,
    groups,
    history,
    nights,
    pages,
    replays,
    seats,
    socket,
    system,
)
from nightcap_api.runtime.services import Services
from nightcap_api.settings import MAX_BODY_BYTES

# Tokens travel in a header and never in a cookie, so a page from anywhere may be a client.
_CORS = CORSConfig(allow_origins=["*"], expose_headers=["Retry-After", "Location"], max_age=86400)


class _App(Litestar):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            await socket.night_socket(self.state.services, scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def create_app(services: Services, bound: tuple[str, int]) -> Litestar:
    controllers = system.System, games.Games, nights.Nights, seats.Seats, replays.Replays
    api = Router(
        "/",
        route_handlers=[
            *controllers,
            *groups.CONTROLLERS,
            replays.LogFiles,
            evening.Evening,
            history.History,
            coaching.Coach,
        ],
        middleware=[auth.Admission],
        dependencies={"caller": auth.provide_caller},
        request_class=StrictRequest,
        request_max_body_size=MAX_BODY_BYTES,
        response_headers={"cache-control": "no-store", "x-content-type-options": "nosniff"},
    )
    return _App(
        [api, pages.router([route.path for route in api.routes])],
        state=State({"services": services, "bound": bound}),
        lifespan=[services.running()],
        exception_handlers={Exception: errors.respond},
        cors_config=_CORS,
        openapi_config=openapi.config(),
        plugins=[openapi.StructSchemas()],
        logging_config=None,
    )
